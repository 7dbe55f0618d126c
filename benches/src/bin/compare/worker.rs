//! One run, in its own process, a burst of steps at a time.
//!
//! It writes a line when it is ready, then answers each line that it reads with a burst of steps
//! and a line. The last answer is its `Outcome`.

use std::io::stdin;

use anyhow::{Context, Result};
use bouncy_benches::STEPS;
use bouncy_benches::quality::Quality;
use cpu_time::ThreadTime;
use memory_stats::memory_stats;
use serde::{Deserialize, Serialize};

use crate::run::Entry;

/// Enough turns to share the machine's moods out evenly, and few enough to keep caches warm.
pub const BURSTS: usize = 10;

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    /// The processor time of each step, in seconds.
    pub step_times: Vec<f64>,
    /// At the last step.
    pub quality: Option<Quality>,
    pub incomplete_steps: usize,
    /// What the engine says it has allocated, or else the growth of the process's resident memory.
    pub bytes_a_ball: usize,
}

fn resident_bytes() -> Result<usize> {
    Ok(memory_stats().context("cannot read the process's memory use")?.physical_mem)
}

pub fn serve(entry: Entry) -> Result<()> {
    let setup = entry.scene.setup(entry.size);
    let resident_before = resident_bytes()?;
    let mut simulation = entry.engine.start(entry.scene, &setup)?;
    let mut step_times = Vec::with_capacity(STEPS);
    let mut turns = stdin().lines();
    for _ in 0..BURSTS {
        println!();
        turns.next().context("the comparison has ended")??;
        for _ in 0..STEPS / BURSTS {
            let start = ThreadTime::now();
            simulation.step()?;
            step_times.push(start.elapsed().as_secs_f64());
        }
    }
    let resident_growth = resident_bytes()?.saturating_sub(resident_before);
    let discs = simulation.discs()?;
    let outcome = Outcome {
        step_times,
        quality: (!discs.is_empty()).then(|| Quality::of(&discs, &setup)),
        incomplete_steps: simulation.incomplete_steps(),
        bytes_a_ball: simulation.allocated_bytes().unwrap_or(resident_growth) / setup.discs.len(),
    };
    println!("{}", serde_json::to_string(&outcome)?);
    Ok(())
}
