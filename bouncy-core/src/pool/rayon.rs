//! Rayon's pools.

extern crate std;

use super::{Pool, Task};
use core::cell::Cell;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use rayon_core::{ThreadPool, Yield};

/// Looks for a task so many times before it lets other programs have the core.
const LOOKS_A_TURN: u32 = 4096;
/// It stops after some milliseconds of that. A waiting thread takes on other jobs, the caller's
/// included, so the step may itself be waiting for one that this thread has put aside.
const MOST_LOOKS: u32 = 64 * LOOKS_A_TURN;

/// The rayon pool that the calling thread is in, or else the global one. It needs the `rayon`
/// feature, which also makes any `rayon::ThreadPool` a [`Pool`].
///
/// ```
/// # let mut world = bouncy_core::FixedWorld::<4>::new();
/// world.step_with(1.0 / 60.0, &bouncy_core::Rayon);
/// ```
///
/// From a thread outside the pool, rayon must hand each step over and back. That takes some tens of
/// microseconds, and rayon allocates once in 63 times. To spare both, run the loop in
/// `ThreadPool::install`, or build the pool with `use_current_thread`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rayon;

impl Pool for Rayon {
    fn threads(&self) -> usize {
        rayon_core::current_num_threads()
    }

    fn run(&self, tasks: &mut [Task<'_>]) {
        match tasks {
            [] => {}
            [task] => task.run(),
            _ => {
                let (first, second) = tasks.split_at_mut(tasks.len().div_ceil(2));
                let (has_started, has_ended) = (AtomicBool::new(false), AtomicBool::new(false));
                rayon_core::join(
                    || {
                        self.run(first);
                        // Rayon would wait by sleeping.
                        if has_started.load(Relaxed) {
                            look_for_tasks(&has_ended);
                        }
                    },
                    || {
                        has_started.store(true, Relaxed);
                        let _even_after_a_panic = Finally(|| has_ended.store(true, Relaxed));
                        while_engaged(|| self.run(second));
                    },
                );
            }
        }
    }

    /// Rayon's idle threads soon sleep, and take longer to wake than most tasks take to run.
    fn host(&self, step: &mut Task<'_>, tasks: usize) {
        let is_over = AtomicBool::new(false);
        rayon_core::join(
            || {
                let _even_after_a_panic = Finally(|| is_over.store(true, Relaxed));
                while_engaged(|| step.run());
            },
            || stand_by(tasks.min(self.threads()).saturating_sub(1), &is_over),
        );
    }
}

impl Pool for ThreadPool {
    fn threads(&self) -> usize {
        self.current_num_threads()
    }

    fn run(&self, tasks: &mut [Task<'_>]) {
        self.install(|| Rayon.run(tasks));
    }

    fn host(&self, step: &mut Task<'_>, tasks: usize) {
        self.install(|| Rayon.host(step, tasks));
    }
}

std::thread_local! {
    /// A step may be waiting for this thread, so to stand by for one would hold it up.
    static IS_ENGAGED: Cell<bool> = const { Cell::new(false) };
}

fn while_engaged(work: impl FnOnce()) {
    let was_engaged = IS_ENGAGED.replace(true);
    let _afterwards = Finally(|| IS_ENGAGED.set(was_engaged));
    work();
}

/// Keeps some threads looking for tasks while the step lasts.
fn stand_by(threads: usize, is_over: &AtomicBool) {
    if !IS_ENGAGED.get() {
        while_engaged(|| look_together(threads, is_over));
    }
}

fn look_together(threads: usize, is_over: &AtomicBool) {
    if threads > 1 {
        let (half, is_taken) = (threads / 2, AtomicBool::new(false));
        rayon_core::join(
            || {
                // Its own first look would take the other half back, before any thread had woken for it.
                let is_waiting = |_: &u32| !is_taken.load(Relaxed) && !is_over.load(Relaxed);
                (0..LOOKS_A_TURN).take_while(is_waiting).for_each(|_| core::hint::spin_loop());
                look_together(half, is_over);
            },
            || {
                is_taken.store(true, Relaxed);
                stand_by(threads - half, is_over);
            },
        );
    } else if threads == 1 {
        look_for_tasks(is_over);
    }
}

fn look_for_tasks(is_over: &AtomicBool) {
    for look in (1..=MOST_LOOKS).take_while(|_| !is_over.load(Relaxed)) {
        if rayon_core::yield_now() != Some(Yield::Executed) && look.is_multiple_of(LOOKS_A_TURN) {
            std::thread::yield_now();
        }
        core::hint::spin_loop();
    }
}

struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}
