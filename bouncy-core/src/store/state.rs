//! The part of a world whose size does not depend on its storage. A new one is all zeros.

use super::{Clock, ContactBook, LogBook, ObstacleBook, SlotBook};
use crate::limits::MAX_HELD;
use crate::simd::Backend;
use crate::{Boundary, Bounds, Edge, Integrator, Vec2};
use core::ops::Range;

#[derive(Clone)]
pub(crate) struct State {
    pub settings: Settings,
    pub census: Census,
    pub ball_slots: SlotBook,
    pub obstacles: ObstacleBook,
    pub contacts: ContactBook,
    pub log: LogBook,
}

impl State {
    pub const NEW: Self = Self {
        settings: Settings {
            bounds: None,
            edges: [Boundary::WALL; 4],
            gravity: Vec2::ZERO,
            wind: Vec2::ZERO,
            drag: 0.0,
            seed: 0,
            integrator: Integrator::Exact,
            no_collisions: false,
            no_sleep: false,
            backend: Backend::Widest,
        },
        census: Census::EMPTY,
        ball_slots: SlotBook::EMPTY,
        obstacles: ObstacleBook::EMPTY,
        contacts: ContactBook::EMPTY,
        log: LogBook::EMPTY,
    };

    /// Whether a ball can meet anything but the edges.
    pub fn is_colliding(&self) -> bool {
        !self.settings.no_collisions || self.obstacles.slots.len > 0
    }
}

/// What the caller has chosen.
#[derive(Clone)]
pub(crate) struct Settings {
    pub bounds: Option<Bounds>,
    pub edges: [Boundary; 4],
    pub gravity: Vec2,
    pub wind: Vec2,
    pub drag: f32,
    pub seed: u64,
    pub integrator: Integrator,
    pub no_collisions: bool,
    pub no_sleep: bool,
    pub backend: Backend,
}

impl Settings {
    /// What an edge does, which is nothing until there is a box.
    #[inline]
    pub fn boundary(&self, edge: Edge) -> &Boundary {
        if self.bounds.is_some() { &self.edges[edge as usize] } else { &Boundary::Open }
    }
}

/// A ball that follows a pointer.
#[derive(Clone, Copy)]
pub(crate) struct Hold {
    pub slot: u32,
    pub target: Vec2,
}

/// What is known about the balls as a whole, so that a step can skip what none of them needs.
#[derive(Clone)]
pub(crate) struct Census {
    pub time: Clock,
    pub steps: u64,
    pub asleep: usize,
    /// Holds the index of every ball that is awake.
    pub awake: Range<usize>,
    pub holds: [Hold; MAX_HELD],
    pub held: usize,
    /// Balls have come, gone, been changed or fallen asleep since the tree was last made whole.
    pub reshaped: bool,
    /// Some ball has a flag that lasts only until the end of the step.
    pub marked: bool,
    /// Some ball has had spin, or met friction.
    pub spinning: bool,
    /// Some ball has had rolling resistance.
    pub rolling: bool,
    /// Some ball has had layers other than the default.
    pub layered: bool,
    /// Whether the last step was one in which balls could meet more than the edges.
    pub colliding: bool,
    /// The friction and rolling resistance of every ball, unless they have been mixed.
    pub grip: [f32; 2],
    pub has_mixed_grip: bool,
    pub mean_radius: f32,
    pub largest_gravity_scale: f32,
    /// Some ball has had a gravity scale other than one.
    pub has_scaled_gravity: bool,
    /// Balls put out of spatial order by the caller since the last sort.
    pub misplaced: usize,
    /// The leaves that each leaf had to visit just after the last sort; zero until measured.
    pub sorted_visits: f32,
    /// Visits since then that a sort would have saved.
    pub wasted_visits: f32,
    /// Seconds since sleep was last considered.
    pub since_sleep: f32,
}

impl Census {
    const EMPTY: Self = Self {
        time: Clock::ZERO,
        steps: 0,
        asleep: 0,
        awake: 0..0,
        holds: [Hold { slot: 0, target: Vec2::ZERO }; MAX_HELD],
        held: 0,
        reshaped: false,
        marked: false,
        spinning: false,
        rolling: false,
        layered: false,
        colliding: false,
        grip: [0.0; 2],
        has_mixed_grip: false,
        mean_radius: 0.0,
        largest_gravity_scale: 0.0,
        has_scaled_gravity: false,
        misplaced: 0,
        sorted_visits: 0.0,
        wasted_visits: 0.0,
        since_sleep: 0.0,
    };

    /// Forgets the balls and keeps the clock.
    pub fn clear(&mut self) {
        *self = Self { time: self.time, steps: self.steps, ..Self::EMPTY };
    }
}
