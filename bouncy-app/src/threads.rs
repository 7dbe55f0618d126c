//! The threads that every step of a program shares.

use std::thread::available_parallelism;

use bouncy_core::limits::MAX_TASKS;
use bouncy_core::{HeapWorld, Rayon, Report};
use rayon_core::ThreadPoolBuilder;

use crate::Failure;
use crate::limits::MAX_THREADS;

#[derive(clap::Args)]
pub struct Threads {
    /// Step large scenes on up to N threads, with the same results [default: one for each core]
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    threads: Option<usize>,
}

impl Threads {
    /// Call it once, from the thread that will take the steps.
    pub fn start(&self) -> Result<(), Failure> {
        let wanted = self.threads.unwrap_or_else(|| available_parallelism().map_or(1, usize::from));
        let count = wanted.min(MAX_TASKS);
        let pool = ThreadPoolBuilder::new().num_threads(count).use_current_thread().build_global();
        Ok(pool
            .map_err(|error| format!("cannot start {count} threads: {error}; try --threads 1"))?)
    }
}

fn count(text: &str) -> Result<usize, String> {
    let count = text.trim().parse().ok().filter(|count| (1..=MAX_THREADS).contains(count));
    count.ok_or(format!("expected a whole number from 1 to the limit of {MAX_THREADS}"))
}

/// Steps a world on those threads.
pub fn step_world(world: &mut HeapWorld, dt: f32) -> Report {
    world.step_with(dt, &Rayon)
}
