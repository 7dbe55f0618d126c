//! Machines: obstacles that curve, turn, shake, let balls through or sense them. The step reaches
//! this code only through [`Machinery`](crate::step::Machinery).

mod assembly;
mod drift;
mod encounter;
mod glide;
mod part;
mod rig;
mod rigged;
mod saved;

pub(crate) use drift::Drift;
pub(crate) use encounter::Encounter;
pub(crate) use part::Part;
pub(crate) use rig::{Rig, rigs_in_use, sensors_in_use};
pub(crate) use rigged::Rigged;
pub(super) use saved::Stance;

use super::{Obstacles, Other, Touch};
use crate::geometry::Outline;
use crate::simd::Lanes;
use crate::{Bounds, Layers, Vec2};

/// A ball this deep in a one-way surface is on its way through: in radii, or if more in skins.
const PASSING_DEPTH: f32 = 0.05;
const PASSING_SKINS: f32 = 12.0;
/// To a ball, two pieces are joined if they come within this many radii of each other.
const JOINED: f32 = 0.05;
/// A one-way surface stops a ball only where its normal leans this far the way that balls pass.
const LEAST_LEAN: f32 = 1e-3;
/// So that a ball among countless pieces takes bounded work.
const MOST_VISITS: u32 = 256;

impl Obstacles<'_> {
    #[inline]
    pub fn part(&self, slot: usize) -> Part<'_> {
        Part { shift: self.shift(slot).unwrap_or_default(), ..Part::of(self.get(slot), self.rigs) }
    }

    /// How a ball stands to a machine's piece. The gap to one that does not stop it is infinite.
    pub fn touch_machine(&self, slot: usize, position: Vec2, radius: f32, time: f32) -> Touch {
        let measure = self.part(slot).measure(position, radius, time);
        self.stopping(slot, measure, position, radius, time)
    }

    #[inline(always)]
    fn stopping(
        &self,
        slot: usize,
        measure: (Touch, bool),
        position: Vec2,
        radius: f32,
        time: f32,
    ) -> Touch {
        let (rig, (touch, is_on_end)) = (self.part(slot).rig, measure);
        let is_open = rig.is_zone()
            || (rig.way != Vec2::ZERO && self.lets_through(slot, measure, position, radius, time));
        let gap = if is_open {
            f32::INFINITY
        } else {
            touch.gap + if is_on_end { touch.skin } else { 0.0 }
        };
        Touch { other: Other::Obstacle(slot).pack(), gap, ..touch }
    }

    #[inline(never)]
    fn lets_through(
        &self,
        slot: usize,
        measure: (Touch, bool),
        position: Vec2,
        radius: f32,
        time: f32,
    ) -> bool {
        let is_any_near = |test: &dyn Fn(Part) -> bool| self.parts_near(position, radius).any(test);
        self.part(slot).lets_through(measure, position, radius, time, is_any_near)
    }

    /// The pieces whose boxes come within `reach` of a point.
    pub fn parts_near(&self, point: Vec2, reach: f32) -> impl Iterator<Item = Part<'_>> {
        let mut walk = self.search(Bounds::around(point, reach));
        core::iter::from_fn(move || {
            let slot = self.next_near(&mut walk, Layers::ALL)?;
            (walk.visits <= MOST_VISITS).then(|| self.part(slot))
        })
    }
}

impl Part<'_> {
    /// Whether it is one-way, and open to a ball. `is_any_near` tests the pieces near the ball.
    #[inline(always)]
    pub fn lets_through(
        self,
        (touch, is_on_end): (Touch, bool),
        position: Vec2,
        radius: f32,
        time: f32,
        is_any_near: impl FnOnce(&dyn Fn(Part) -> bool) -> bool,
    ) -> bool {
        let is_passing = |touch: &Touch| {
            -touch.gap > (PASSING_DEPTH * radius).greater(PASSING_SKINS * touch.skin)
        };
        let Some(way) = self.way(time) else { return false };
        // A ball on its way through one piece must not catch on the end of the next.
        let end = position - touch.normal * (radius + touch.gap);
        let is_in = |other: Part| {
            other.way(time).is_some_and(|its_way| its_way.dot(way) > 0.0)
                && is_passing(&other.measure(position, radius, time).0)
                && other.outline(time).proximity(end).0.distance < JOINED * radius
        };
        touch.normal.dot(way) <= LEAST_LEAN
            || is_passing(&touch)
            || (is_on_end && is_any_near(&is_in))
    }
}

/// A piece at one time, for many balls.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub slot: usize,
    part: Part<'a>,
    time: f32,
    outline: Outline,
    extent: f32,
    pub drift: Drift,
    pub material_drift: Drift,
}

impl<'a> Moment<'a> {
    #[inline(never)]
    pub fn new(obstacles: &'a Obstacles, slot: usize, time: f32) -> Self {
        let part = obstacles.part(slot);
        let (drift, material_drift) = (part.drift(time), part.material_drift(time));
        Self {
            slot,
            part,
            time,
            outline: part.outline(time),
            extent: part.extent(),
            drift,
            material_drift,
        }
    }

    /// As [`Obstacles::touch_machine`].
    #[inline(always)]
    pub fn touch(&self, obstacles: &Obstacles, position: Vec2, radius: f32) -> Touch {
        let measure = self.part.measure_from(&self.outline, self.extent, position, radius);
        obstacles.stopping(self.slot, measure, position, radius, self.time)
    }
}
