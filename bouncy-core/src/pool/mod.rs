//! Sharing a step among the caller's threads.
//!
//! The balls are cut into [`Patches`] by their number alone. A task changes only its own patch, and
//! what the tasks find is joined in the patches' order, so no result depends on who ran what.

mod crew;
mod divisible;
mod patches;
#[cfg(feature = "rayon")]
mod rayon;

pub(crate) use crew::{Crew, Lent, Origin};
pub(crate) use divisible::{Divisible, divisible};
pub(crate) use patches::{MOST_PATCHES, Patches};
#[cfg(feature = "rayon")]
pub use rayon::Rayon;

use core::fmt;

/// Threads that a caller lends to [`World::step_with`](crate::World::step_with).
///
/// A step gives the same bits and the same events with any pool, or none. The `rayon` feature
/// implements this for rayon's pools. To use another, such as a game engine's, run the tasks on it:
///
/// ```
/// use bouncy_core::{FixedWorld, Pool, Task};
///
/// /// Correct, but too slow to gain anything: a real pool keeps its threads.
/// struct Spawner;
///
/// impl Pool for Spawner {
///     fn threads(&self) -> usize {
///         4
///     }
///
///     fn run(&self, tasks: &mut [Task]) {
///         std::thread::scope(|scope| {
///             for task in tasks {
///                 scope.spawn(|| task.run());
///             }
///         });
///     }
/// }
///
/// FixedWorld::<4>::new().step_with(1.0 / 60.0, &Spawner);
/// ```
pub trait Pool: Sync {
    /// How many tasks it can run at once. With fewer than two, a step does without it.
    fn threads(&self) -> usize;

    /// Runs the tasks, in any order and on any threads. The step runs any that are left.
    ///
    /// A step calls this up to some hundreds of times, with at most
    /// [`MAX_TASKS`](crate::limits::MAX_TASKS) tasks that may each take only microseconds.
    /// It is fastest if the same thread takes the same part of the slice each time.
    fn run(&self, tasks: &mut [Task<'_>]);

    /// Runs the whole of a step, which will have up to `tasks` tasks at a time. This is where a pool
    /// can move to one of its own threads, and keep the others awake.
    fn host(&self, step: &mut Task<'_>, tasks: usize) {
        let _ = tasks;
        step.run();
    }
}

/// Some of a step's work, for a [`Pool`] to run. It can be sent to another thread.
pub struct Task<'a>(Option<&'a mut dyn Work>);

pub(crate) trait Work: Send {
    fn perform(&mut self);
}

impl<F: FnMut() + Send> Work for F {
    fn perform(&mut self) {
        self();
    }
}

impl<'a> Task<'a> {
    pub(crate) fn new(work: &'a mut dyn Work) -> Self {
        Self(Some(work))
    }

    /// Does the work, unless it has been done.
    pub fn run(&mut self) {
        if let Some(work) = self.0.take() {
            work.perform();
        }
    }
}

impl fmt::Debug for Task<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Task").field("is_done", &self.0.is_none()).finish()
    }
}
