//! Everything that can run a scene, behind one interface.

mod baseline;
mod bouncy;
#[cfg(feature = "peers")]
mod box2d;
mod edits;
#[cfg(feature = "peers")]
mod rapier;
mod stopwatch;

use std::fmt;

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

pub use stopwatch::{PREDICTED_THREADS, Shares};

use self::bouncy::Stepper;
use crate::scene::Scene;
use crate::setup::{Disc, Setup};

/// A world in some engine, in the units of the [`Setup`] that it was built from.
pub(crate) trait Simulation {
    fn step(&mut self) -> Result<()>;

    /// The balls as the engine now has them, in the order in which they were added.
    fn discs(&mut self) -> Result<Vec<Disc>>;

    fn add(&mut self, _disc: Disc) -> Result<()> {
        bail!("this engine cannot add balls")
    }

    /// Sets the paddle's velocity along x.
    fn drive_paddle(&mut self, _velocity: f32) -> Result<()> {
        bail!("this engine has no paddle")
    }

    /// Runs the prelude, and makes ready for the edits.
    fn prepare(&mut self, setup: &Setup) -> Result<()> {
        ensure!(setup.is_for_any_engine(), "only bouncy runs preludes, edits and periodic boxes");
        Ok(())
    }

    fn counts(&self) -> Counts {
        Counts::default()
    }
}

/// What an engine says of itself, where it keeps count.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Counts {
    /// The heap memory that it holds, touched or not.
    pub allocated_bytes: Option<usize>,
    /// The timed steps in which it cut some work short.
    pub incomplete_steps: Option<usize>,
    /// The impacts in the timed steps.
    pub impacts: Option<u64>,
    /// The balls that are asleep now.
    pub asleep: Option<usize>,
    /// How its work would be shared among threads.
    pub shares: Option<Shares>,
}

/// Something to time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
pub enum Engine {
    /// bouncy at its default settings
    Bouncy,
    /// bouncy with a pool of one thread that times each task, to predict more threads
    Tasks,
    /// bouncy as it was released, built in the same way
    Released,
    /// Box2D at its default settings, with 4 substeps and no speed cap
    Box2d,
    /// Rapier at its default settings, with no speed cap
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

    /// Whether it can use more than one thread.
    pub fn has_threads(self) -> bool {
        self == Self::Bouncy || self.is_peer()
    }

    /// Whether it can run `scene` with `count` balls.
    pub fn can_run(self, scene: Scene, count: usize) -> bool {
        const MOST_FOR_A_PEER: usize = 100_000;
        match self {
            Self::Bouncy | Self::Tasks => true,
            Self::Released => !matches!(scene, Scene::Drum | Scene::Chains | Scene::Periodic),
            Self::Box2d | Self::Rapier => count <= MOST_FOR_A_PEER && scene.is_for_peers(),
            Self::EulerLoop | Self::Streaming => scene == Scene::Rain,
        }
    }

    pub(crate) fn build(self, setup: &Setup, threads: usize) -> Result<Box<dyn Simulation>> {
        Ok(match self {
            // They differ only in the core that the program was linked with.
            Self::Bouncy | Self::Released => {
                Box::new(bouncy::Bouncy::new(setup, Stepper::on(threads))?)
            }
            Self::Tasks => {
                Box::new(bouncy::Bouncy::new(setup, Stepper::Timed(Default::default()))?)
            }
            Self::EulerLoop => Box::new(baseline::EulerLoop(setup.clone())),
            Self::Streaming => Box::new(baseline::Streaming::new(setup)),
            #[cfg(feature = "peers")]
            Self::Box2d => Box::new(box2d::Box2d::new(setup, threads)?),
            #[cfg(feature = "peers")]
            Self::Rapier => Box::new(rapier::Rapier::new(setup)?),
            #[cfg(not(feature = "peers"))]
            Self::Box2d | Self::Rapier => bail!("{self} needs the `peers` feature"),
        })
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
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
