//! A pool that runs its tasks in turn and times them, which tells what more threads could gain.

use std::sync::Mutex;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The sizes of pool that are predicted.
pub const PREDICTED_THREADS: [usize; 4] = [2, 4, 8, 16];

/// Sums over the steps, in seconds.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Shares {
    /// The whole of each step.
    pub steps: f64,
    /// What was in no task.
    pub serial: f64,
    /// The longest task of each step.
    pub longest_tasks: f64,
    /// What the tasks would take on [`PREDICTED_THREADS`], if each went to the first thread that
    /// was free, and nothing else cost any time.
    pub tasks_on: [f64; PREDICTED_THREADS.len()],
    /// The number of times that the pool was given tasks.
    pub rounds: u64,
}

#[derive(Default)]
pub struct Stopwatch {
    /// With the longest task of the present step.
    sums: Mutex<(Shares, f64)>,
}

impl Stopwatch {
    pub fn end_step(&self, time: Duration) {
        let (shares, longest) = &mut *self.sums.lock().expect("no task panics");
        shares.steps += time.as_secs_f64();
        shares.serial += time.as_secs_f64();
        shares.longest_tasks += std::mem::take(longest);
    }

    pub fn shares(&self) -> Shares {
        self.sums.lock().expect("no task panics").0
    }
}

#[cfg(not(feature = "released"))]
impl bouncy_core::Pool for Stopwatch {
    fn threads(&self) -> usize {
        usize::MAX
    }

    fn run(&self, tasks: &mut [bouncy_core::Task]) {
        let (shares, longest) = &mut *self.sums.lock().expect("no task panics");
        let mut pools = [[0.0f64; 16]; PREDICTED_THREADS.len()];
        for task in tasks {
            let start = std::time::Instant::now();
            task.run();
            let time = start.elapsed().as_secs_f64();
            (shares.serial, *longest) = (shares.serial - time, longest.max(time));
            for (pool, threads) in pools.iter_mut().zip(PREDICTED_THREADS) {
                let first_free = pool[..threads].iter_mut().min_by(|a, b| a.total_cmp(b));
                *first_free.expect("a pool has threads") += time;
            }
        }
        for (sum, pool) in shares.tasks_on.iter_mut().zip(pools) {
            *sum += pool.into_iter().fold(0.0, f64::max);
        }
        shares.rounds += 1;
    }
}
