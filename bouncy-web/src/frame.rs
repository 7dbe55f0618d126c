//! What the lab answers.

use bouncy_app::Simulation;
use serde::Serialize;

use crate::triangles::{Mesh, Patch};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    pub news: Vec<News>,
    pub title: String,
    pub is_paused: bool,
    pub steps: u64,
    /// While it is paused.
    pub hash: Option<String>,
    pub cursor: &'static str,
    pub field: Option<Field>,

    /// The seconds until the next turn is due, if there is no input. It may be infinite.
    pub patience: f64,
    /// Of the canvas that these are for, in pixels.
    pub size: [f32; 2],
    pub patches: Vec<Patch>,
    /// Each is left out if it has not changed.
    pub scene: Option<Vec<Mesh>>,
    pub panels: Option<Vec<Mesh>>,
}

/// A field of the inspector. The page lays a real one over it, which brings up a phone's keyboard.
#[derive(Serialize)]
pub struct Field {
    pub id: String,
    pub name: &'static str,
    pub text: String,
    pub area: Area,
}

/// Left, top, width and height, in CSS pixels.
pub type Area = [f32; 4];

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", tag = "kind")]
pub enum News {
    /// The text of the scene that is running. A built-in scene has no key.
    Scene {
        key: Option<String>,
        name: String,
        text: String,
        is_edited: bool,
        was_typed: bool,
    },
    /// A text that is no scene. The old one runs on.
    Refused {
        key: String,
        name: String,
        text: String,
        line: Option<usize>,
        why: String,
    },
    Problem {
        why: String,
    },
    Link {
        fragment: String,
        has_restarted: bool,
    },
    Download {
        name: String,
        text: String,
    },
    TooHeavy,
    PickFile,
    Fullscreen,
    GiveUpKeyboard,
    Words {
        words: Vec<(String, Area)>,
    },
}

/// As `bouncy-run --json` gives it.
pub fn hash(simulation: &Simulation) -> String {
    format!("{:016x}", simulation.world().state_hash())
}
