//! A pool that does its worst, and a record of all that a step shows.

use bouncy_core::rand_core::Rng;
use bouncy_core::{Pool, Report, SeededRng, Task, World};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;

/// Runs tasks in a random order, some twice, and leaves some to the step.
pub struct Shuffler(Mutex<(SeededRng, usize)>);

impl Shuffler {
    pub fn new(seed: u64) -> Self {
        Self(Mutex::new((SeededRng::new(seed), 0)))
    }

    /// How often it has been given tasks.
    pub fn rounds(&self) -> usize {
        self.0.lock().unwrap().1
    }
}

impl Pool for Shuffler {
    fn threads(&self) -> usize {
        2
    }

    fn run(&self, tasks: &mut [Task]) {
        let (rng, rounds) = &mut *self.0.lock().unwrap();
        *rounds += 1;
        for _ in 0..2 * tasks.len() {
            tasks[rng.next_u32() as usize % tasks.len()].run();
        }
    }
}

/// Floats are printed in full, so equal text is equal bits.
pub fn outcome(world: &World, report: Report) -> (u64, Report, u64) {
    let mut events = DefaultHasher::new();
    world.impacts().for_each(|event| format!("{event:?}").hash(&mut events));
    world.crossings().for_each(|event| format!("{event:?}").hash(&mut events));
    world.drained().for_each(|event| format!("{event:?}").hash(&mut events));
    world.touch_events().for_each(|event| format!("{event:?}").hash(&mut events));
    (world.state_hash(), report, events.finish())
}
