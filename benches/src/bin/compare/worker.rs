//! One run, in its own process, a burst of steps at a time.
//!
//! It reads its `Setup` as a line, so that every engine starts from the very same one. It writes a
//! line when it is ready, then answers each line that it reads with a burst of steps and a line.
//! The last answer is its `Outcome`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::stdin;
use std::time::Instant;

use anyhow::{Context, Result};
use bouncy_benches::engine::{Counts, Engine};
use bouncy_benches::quality::{Quality, Stretch};
use bouncy_benches::run::{Run, check_none_lost};
use bouncy_benches::scene::Scene;
use bouncy_benches::setup::{Disc, Setup};

use memory_stats::memory_stats;
use serde::{Deserialize, Serialize};

use crate::rounds::Entry;

/// Enough turns to share the machine's moods out evenly, and few enough to keep caches warm.
pub const BURSTS: usize = 10;

/// The run whose target bounds the overlap at every step, not just at the last.
pub const WATCHED: Entry =
    Entry { scene: Scene::Gas, size: 10_000, engine: Engine::Bouncy, threads: 1 };

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    /// The time of each step, in seconds.
    pub step_times: Vec<f64>,
    /// At the last step.
    pub quality: Option<Quality>,
    /// The worst overlap at any step, for [`WATCHED`].
    pub peak_overlap: Option<f64>,
    /// Over every step, in a scene with rods.
    pub stretch: Option<Stretch>,
    pub counts: Counts,
    /// What the engine says it has allocated, or else the growth of the process's resident memory.
    pub bytes_a_ball: usize,
    /// Of the last state of the first balls, as many as the entry's size.
    pub motion_hash: u64,
}

fn resident_bytes() -> Result<usize> {
    Ok(memory_stats().context("cannot read the process's memory use")?.physical_mem)
}

pub fn serve(entry: Entry) -> Result<()> {
    let mut lines = stdin().lines();
    let mut next_line = || anyhow::Ok(lines.next().context("the comparison has ended")??);
    let setup: Setup = serde_json::from_str(&next_line()?)?;
    let resident_before = resident_bytes()?;
    rayon_core::ThreadPoolBuilder::new()
        .num_threads(entry.threads)
        .use_current_thread()
        .build_global()?;
    let mut run = Run::start_on(entry.threads, entry.engine, &setup)?;
    let mut step_times = Vec::with_capacity(setup.steps);
    for burst in 1..=BURSTS {
        println!();
        next_line()?;
        while step_times.len() < setup.steps * burst / BURSTS {
            let start = Instant::now();
            run.step()?;
            step_times.push(start.elapsed().as_secs_f64());
        }
    }
    let resident_growth = resident_bytes()?.saturating_sub(resident_before);
    let (discs, counts) = (run.discs()?, run.counts());
    let has_balls = entry.engine != Engine::Streaming;
    if has_balls {
        check_none_lost(&discs, &setup)?;
    }
    let outcome = Outcome {
        step_times,
        quality: has_balls.then(|| Quality::of(&discs, &setup)),
        peak_overlap: (entry == WATCHED).then(|| peak_overlap(entry.engine, &setup)).transpose()?,
        stretch: (!setup.rods.is_empty()).then(|| stretch(entry.engine, &setup)).transpose()?,
        counts,
        bytes_a_ball: counts.allocated_bytes.unwrap_or(resident_growth) / setup.all_discs().count(),
        motion_hash: motion_hash(&discs[..entry.size.min(discs.len())]),
    };
    println!("{}", serde_json::to_string(&outcome)?);
    Ok(())
}

/// Plays the scene again, since measuring between the timed steps would cool their caches.
fn peak_overlap(engine: Engine, setup: &Setup) -> Result<f64> {
    let mut run = Run::start(engine, setup)?;
    (0..setup.steps).try_fold(0.0, |peak, _| {
        run.step()?;
        Ok(Quality::of(&run.discs()?, setup).worst_overlap.max(peak))
    })
}

/// This too plays the scene again. The last step alone would catch the swing at one phase.
fn stretch(engine: Engine, setup: &Setup) -> Result<Stretch> {
    let mut run = Run::start(engine, setup)?;
    (0..setup.steps).try_fold(Stretch::default(), |all, _| {
        run.step()?;
        let Stretch { mean, worst } = Stretch::of(&run.discs()?, &setup.rods);
        Ok(Stretch { mean: all.mean + mean / setup.steps as f64, worst: all.worst.max(worst) })
    })
}

fn motion_hash(discs: &[Disc]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for disc in discs {
        [disc.x, disc.y, disc.vx, disc.vy].map(f32::to_bits).hash(&mut hasher);
    }
    hasher.finish()
}
