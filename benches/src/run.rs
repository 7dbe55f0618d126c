//! Plays a scene in an engine, and checks that the engine holds the balls that it was given.

use anyhow::{Result, ensure};

use crate::engine::{Counts, Engine, Simulation};
use crate::setup::{Disc, PEER_RADIUS, Setup};

/// Relative. It allows for rounding in scaling, and in working out a mass from a density.
const ROUNDING: f32 = 1e-5;

/// A scene under way.
pub struct Run {
    simulation: Box<dyn Simulation>,
    /// In the engine's lengths.
    setup: Setup,
    /// The engine's lengths over the scene's.
    scale: f32,
    steps_taken: usize,
}

impl Run {
    /// Builds `setup` and brings it to where the timing starts.
    pub fn start(engine: Engine, setup: &Setup) -> Result<Self> {
        Self::start_on(1, engine, setup)
    }

    /// The same on some threads. But for Box2D's, they are those of the rayon pool that steps it.
    pub fn start_on(threads: usize, engine: Engine, setup: &Setup) -> Result<Self> {
        let scale = if engine.is_peer() { PEER_RADIUS / setup.typical_radius } else { 1.0 };
        let scaled = setup.scaled(scale);
        let mut run = Self {
            simulation: engine.build(&scaled, threads)?,
            setup: scaled,
            scale,
            steps_taken: 0,
        };
        if engine != Engine::Streaming {
            let state = |disc: &Disc| [disc.x, disc.y, disc.vx, disc.vy, disc.radius, disc.mass];
            check_same(&run.discs()?, &setup.discs, state)?;
        }
        run.simulation.prepare(&run.setup)?;
        Ok(run)
    }

    /// Adds the balls that are due, drives the paddle, and takes a step.
    pub fn step(&mut self) -> Result<()> {
        for &disc in self.setup.arrivals.get(self.steps_taken).into_iter().flatten() {
            self.simulation.add(disc)?;
        }
        if let Some(paddle) = self.setup.paddle {
            let middle_of_step = (self.steps_taken as f32 + 0.5) * self.setup.dt;
            self.simulation.drive_paddle(paddle.velocity_at(middle_of_step))?;
        }
        self.steps_taken += 1;
        self.simulation.step()
    }

    /// The balls as they are now, in the scene's own lengths.
    pub fn discs(&mut self) -> Result<Vec<Disc>> {
        let discs = self.simulation.discs()?;
        Ok(discs.into_iter().map(|disc| disc.scaled(1.0 / self.scale)).collect())
    }

    /// What the engine says of itself.
    pub fn counts(&self) -> Counts {
        self.simulation.counts()
    }
}

/// Checks that `held`, at the end of a run, is every ball of `setup`, those that arrived included.
pub fn check_none_lost(held: &[Disc], setup: &Setup) -> Result<()> {
    let given: Vec<_> = setup.all_discs().copied().collect();
    // An edit may add balls of its own after those.
    let count = if setup.edit.is_some() { given.len().min(held.len()) } else { held.len() };
    check_same(&held[..count], &given, |disc| [disc.radius, disc.mass])
}

fn check_same<const N: usize>(
    held: &[Disc],
    given: &[Disc],
    values: impl Fn(&Disc) -> [f32; N],
) -> Result<()> {
    ensure!(held.len() == given.len(), "it holds {} balls of {}", held.len(), given.len());
    let is_close = |(a, b): (f32, f32)| (a - b).abs() <= ROUNDING * b.abs();
    for (held, given) in held.iter().zip(given) {
        let is_same = values(held).into_iter().zip(values(given)).all(is_close);
        ensure!(is_same, "it was given {given:?}, and holds {held:?}");
    }
    Ok(())
}
