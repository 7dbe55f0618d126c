//! The scene file: its contents as values, and reading and writing it.

mod document;
mod error;
mod fault;
mod forms;
mod keys;
mod link;
mod node;
mod obstacle;
mod piece;
mod polygon;
mod read;
pub(crate) mod recipe;
mod sections;
mod write;

use std::collections::BTreeMap;
use std::io::{self, BufWriter};
use std::path::Path;

use bouncy_core::{Ball, Boundary, Edge, Integrator, Vec2};

pub use error::SceneError;
pub use link::{OtherEnd, SceneAttractor, SceneLink};
pub(crate) use obstacle::Kind;
pub use obstacle::{Flipper, Hand, SceneObstacle};
pub(crate) use polygon::distance_to_segment;
use recipe::{Recipe, Spawn};

use crate::seams::Seams;
use crate::{AtomicFile, Look, Overwrite, Paint};

/// The names of [`Edge::ALL`], in order, with y growing downward.
const EDGE_NAMES: [&str; 4] = ["left", "right", "top", "bottom"];

/// What a scene file calls an edge.
pub fn edge_name(edge: Edge) -> &'static str {
    EDGE_NAMES[edge as usize]
}

/// Everything that a scene file says, checked and with its defaults filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub look: Look,
    pub settings: Settings,
    pub balls: Vec<(Ball, Paint)>,
    /// The steady forces that are not zero, by their balls' places in `balls`.
    pub forces: BTreeMap<usize, Vec2>,
    pub links: Vec<SceneLink>,
    pub attractors: Vec<SceneAttractor>,
    /// The segments, then the pegs, the arcs and the polylines.
    pub obstacles: Vec<SceneObstacle>,
    pub(crate) spawns: Vec<Spawn>,
    pub(crate) click: Recipe,
}

/// The box and the laws inside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub seed: u64,
    pub size: Vec2,
    pub gravity: Vec2,
    /// Steps per second.
    pub rate: f32,
    pub integrator: Integrator,
    pub collisions: bool,
    pub sleep: bool,
    pub drag: f32,
    pub wind: Vec2,
    pub air: f32,
    pub table_friction: f32,
    /// In the order of [`Edge::ALL`].
    pub edges: [Boundary; 4],
}

impl Settings {
    pub(crate) fn seams(&self) -> Seams {
        Seams::new(self.size, self.edges)
    }
}

impl Scene {
    pub fn parse(text: &str) -> Result<Self, SceneError> {
        read::scene(text)
    }

    /// Parses a file's bytes: UTF-8, or whatever a byte-order mark says.
    pub fn decode(bytes: &[u8]) -> Result<Self, SceneError> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        if malformed {
            let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            let error = SceneError::new("this is not UTF-8 text; save the file as UTF-8");
            return Err(error.at_line(1 + piece::line_ends(before)));
        }
        Self::parse(&text)
    }

    /// Writes the scene as a file that reads back equal to it.
    pub fn write(&self, out: &mut dyn io::Write) -> io::Result<()> {
        write::scene(self, out)
    }

    /// Writes the file whole or not at all.
    pub fn save(&self, path: &Path, overwrite: Overwrite) -> io::Result<()> {
        let mut file = BufWriter::new(AtomicFile::create(path, overwrite)?);
        self.write(&mut file)?;
        file.into_inner()?.commit()
    }
}
