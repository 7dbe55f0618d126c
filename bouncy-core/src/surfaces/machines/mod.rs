//! Machines: obstacles that curve, turn, shake, let balls through or sense them. The step reaches
//! this code only through [`Machinery`](crate::step::Machinery).

mod assembly;
mod encounter;
mod glide;
mod part;
mod rig;

pub(crate) use encounter::Encounter;
pub(crate) use glide::glide;
pub(crate) use part::Part;
pub(crate) use rig::{Rig, rigs_in_use, sensors_in_use};

use super::{Obstacles, Other, Touch};
use crate::simd::Lanes;
use crate::{Bounds, Layers, Vec2};

/// A ball this deep in a one-way surface is on its way through: in radii, or if more in skins.
const PASSING_DEPTH: f32 = 0.05;
const PASSING_SKINS: f32 = 12.0;
/// A one-way surface stops a ball only where its normal leans this far the way that balls pass.
const LEAST_LEAN: f32 = 1e-3;
/// So that a ball among countless pieces takes bounded work.
const MOST_VISITS: u32 = 256;

impl Obstacles<'_> {
    #[inline]
    pub fn part(&self, slot: usize) -> Part<'_> {
        Part::of(self.get(slot), self.rigs)
    }

    /// How a ball stands to a machine's piece. The gap to one that does not stop it is infinite.
    pub fn touch_machine(&self, slot: usize, position: Vec2, radius: f32, time: f32) -> Touch {
        let part = self.part(slot);
        let (touch, is_on_end) = part.measure(position, radius, time);
        let is_passing = |touch: &Touch| {
            -touch.gap > (PASSING_DEPTH * radius).greater(PASSING_SKINS * touch.skin)
        };
        let lets_through = |way: Vec2| {
            // A ball on its way through one piece must not catch on the end of the next.
            let is_in = |other: Part| {
                other.way(time).is_some() && is_passing(&other.measure(position, radius, time).0)
            };
            touch.normal.dot(way) <= LEAST_LEAN
                || is_passing(&touch)
                || (is_on_end && self.parts_near(position, radius).any(is_in))
        };
        let gap = if part.rig.is_zone() || part.way(time).is_some_and(lets_through) {
            f32::INFINITY
        } else {
            touch.gap + if is_on_end { touch.skin } else { 0.0 }
        };
        Touch { other: Other::Obstacle(slot).pack(), gap, ..touch }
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
