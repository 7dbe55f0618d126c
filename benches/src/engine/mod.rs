//! Everything that can run a scene, behind one interface.

mod baseline;
mod bouncy;
#[cfg(feature = "peers")]
mod box2d;
#[cfg(feature = "peers")]
mod rapier;

use anyhow::Result;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::scene::{Disc, Scene, Setup};

/// A scene under way in some engine.
pub trait Simulation {
    /// Advances by one step of [`DT`](crate::DT).
    fn step(&mut self) -> Result<()>;

    /// The balls as they are now.
    fn discs(&mut self) -> Result<Vec<Disc>>;

    /// The heap memory that the engine says it holds, touched or not.
    fn allocated_bytes(&self) -> Option<usize> {
        None
    }

    /// The number of steps so far in which the engine says it cut some work short.
    fn incomplete_steps(&self) -> usize {
        0
    }
}

/// Something to time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
pub enum Engine {
    /// bouncy at its default settings
    Bouncy,
    /// Box2D at its default settings, with 4 substeps
    Box2d,
    /// Rapier at its default settings
    Rapier,
    /// The Euler loop of the tutorials, over an array of structs
    EulerLoop,
    /// A bare pass over the six arrays that flight needs: the speed of memory
    Streaming,
}

impl Engine {
    /// Whether it needs the `peers` feature.
    pub fn is_peer(self) -> bool {
        matches!(self, Self::Box2d | Self::Rapier)
    }

    /// Whether it takes part in `scene` with `count` balls.
    pub fn runs(self, scene: Scene, count: usize) -> bool {
        match self {
            Self::Bouncy => true,
            Self::Box2d | Self::Rapier => {
                count <= 100_000 && !matches!(scene, Scene::Stirred | Scene::Sleeping)
            }
            Self::EulerLoop | Self::Streaming => scene == Scene::Rain,
        }
    }

    /// Builds `setup` and brings it to where the timing of `scene` starts.
    pub fn start(self, scene: Scene, setup: &Setup) -> Result<Box<dyn Simulation>> {
        Ok(match self {
            Self::Bouncy => Box::new(bouncy::Bouncy::start(scene, setup)?),
            Self::EulerLoop => Box::new(baseline::EulerLoop(setup.clone())),
            Self::Streaming => Box::new(baseline::Streaming::new(setup)),
            #[cfg(feature = "peers")]
            Self::Box2d => Box::new(box2d::Box2d::new(setup)?),
            #[cfg(feature = "peers")]
            Self::Rapier => Box::new(rapier::Rapier::new(setup)),
            #[cfg(not(feature = "peers"))]
            Self::Box2d | Self::Rapier => anyhow::bail!("{self:?} needs the `peers` feature"),
        })
    }
}

/// The box as slabs for engines that have no box of their own: each one's centre and half size.
/// They are thick, so that no ball gets through for want of wall.
#[cfg(feature = "peers")]
fn walls(setup: &Setup) -> impl Iterator<Item = ([f32; 2], [f32; 2])> {
    const HALF_THICKNESS: f32 = 10.0;
    let (x, y) = (setup.width / 2.0, setup.height / 2.0);
    let flat = [x + 2.0 * HALF_THICKNESS, HALF_THICKNESS];
    let upright = [HALF_THICKNESS, y + 2.0 * HALF_THICKNESS];
    let lid = setup.lid.then_some(([x, setup.height + HALF_THICKNESS], flat));
    [
        ([x, -HALF_THICKNESS], flat),
        ([-HALF_THICKNESS, y], upright),
        ([setup.width + HALF_THICKNESS, y], upright),
    ]
    .into_iter()
    .chain(lid)
}
