//! The public face of a world: thin methods over the engine.

mod balls;
mod events;
mod forces;
mod links;
mod measures;
mod obstacles;
mod queries;
mod settings;
mod snapshots;
mod touches;

pub use queries::{CircleHit, Ray, RayHit};
pub use settings::Integrator;
pub use snapshots::Continuation;

use crate::limits::{MAX_STEP, MIN_STEP};
use crate::step::{Engine, step_on};
use crate::storage::State;
use crate::{Pool, Report, Storage, Task};
use core::fmt;

/// Balls, obstacles, a box, and the laws that move them.
///
/// Make one as a [`FixedWorld`](crate::FixedWorld) or, with the `alloc` feature, a `HeapWorld`.
/// Both coerce to `&World` and `&mut World`, and give the same bits unless the fixed one runs out
/// of contacts. A clone continues bit for bit, and `clone_from` reuses memory.
///
/// Times are in seconds and angles in radians. Lengths and masses are in units of the caller's
/// choice, such as metres or pixels, and y may point up or down.
///
/// ```
/// use bouncy_core::{Ball, FixedWorld, World, vec2};
///
/// fn run_a_second(world: &mut World) {
///     for _ in 0..60 {
///         world.step(1.0 / 60.0);
///     }
/// }
///
/// let mut world = FixedWorld::<4>::new();
/// world.add(Ball::new(vec2(0.0, 0.0), 0.5).with_velocity(vec2(1.0, 0.0)))?;
/// let mut rewound = world.clone();
/// run_a_second(&mut world);
/// run_a_second(&mut rewound);
/// assert_eq!(world.state_hash(), rewound.state_hash());
/// # Ok::<(), bouncy_core::Error>(())
/// ```
pub struct World<S: Storage + ?Sized = dyn Storage> {
    pub(crate) state: State,
    pub(crate) storage: S,
}

impl<S: Storage + ?Sized> World<S> {
    /// Advances the world by `dt` seconds, and replaces the events of the step before.
    ///
    /// Any `dt` gives the same flights and impacts, and piles of the same stiffness. Zero moves nothing. A `dt` that is negative, NaN or above [`MAX_STEP`]
    /// is [refused](Report::refused).
    #[inline(never)]
    pub fn step(&mut self, dt: f32) -> Report {
        self.step_counting(dt, &mut 0)
    }

    /// The same as [`step`](Self::step), to the bit and with the same events in the same order, but
    /// shared among the threads of a pool.
    ///
    /// It does without the pool while fewer than 2,048 balls are awake, where balls meet only the edges,
    /// and in a build for a microcontroller. With it, a step takes about 100 kB more of stack.
    pub fn step_with(&mut self, dt: f32, pool: &dyn Pool) -> Report {
        let patches = self.state.bodies.patches_for_a_pool();
        let Some(patches) = patches.filter(|_| self.is_colliding() && pool.threads() > 1) else {
            return self.step(dt);
        };
        let mut report = Report::EMPTY;
        let mut work = || {
            report = self
                .begin_step(dt, true)
                .unwrap_or_else(|| step_on(pool, &mut self.state, self.storage.memory(), dt));
        };
        let mut step = Task::new(&mut work);
        pool.host(&mut step, patches.count());
        step.run();
        report
    }

    /// Also gives a count of the work done.
    #[inline(always)]
    pub(crate) fn step_counting(&mut self, dt: f32, work: &mut u32) -> Report {
        let colliding = self.is_colliding();
        if let Some(report) = self.begin_step(dt, colliding) {
            return report;
        }
        let mut engine = self.engine();
        *work = engine.step(dt, colliding);
        engine.report()
    }

    /// Gives the report of a step that has nothing more to do.
    #[inline(always)]
    fn begin_step(&mut self, dt: f32, colliding: bool) -> Option<Report> {
        if !(0.0..=MAX_STEP).contains(&dt) || !self.storage.reserve_for_step(colliding) {
            return Some(Report { refused: true, ..Report::EMPTY });
        }
        self.state.log.clear();
        if dt < MIN_STEP {
            self.skip_touch_events();
            return Some(Report::EMPTY);
        }
        None
    }

    /// The seconds stepped so far.
    #[must_use]
    pub fn time(&self) -> f64 {
        self.state.clock.seconds()
    }

    /// The steps taken so far, leaving out those refused or of zero length.
    #[must_use]
    pub fn steps(&self) -> u64 {
        self.state.clock.steps()
    }

    /// Whether a step does more than fly the balls among the edges.
    #[inline(always)]
    pub(crate) fn is_colliding(&self) -> bool {
        self.state.is_colliding()
            || (crate::linkage::ROOMS.is_used()
                && self.storage.annex().is_some_and(|annex| annex.book.needs_plans()))
    }

    #[cfg_attr(not(small), inline(always))]
    pub(crate) fn engine(&mut self) -> Engine<'_> {
        Engine::new(&mut self.state, self.storage.memory())
    }
}

impl<S: Storage + Clone> Clone for World<S> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), storage: self.storage.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.state.clone_from(&source.state);
        self.storage.clone_from(&source.storage);
    }
}

impl<S: Storage + ?Sized> fmt::Debug for World<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("balls", &self.len())
            .field("obstacles", &self.obstacle_count())
            .field("bounds", &self.bounds())
            .field("gravity", &self.gravity())
            .field("time", &self.time())
            .finish_non_exhaustive()
    }
}
