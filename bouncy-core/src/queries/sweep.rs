//! How far a point or a circle goes in a straight line before it meets one thing.

use super::Atlas;
use crate::geometry::{Capsule, Motion, Outline, circle_time, fall_time, skin};
use crate::simd::Lanes;
use crate::surfaces::Part;
use crate::{Bounds, Edge, Vec2};

/// A circle that starts on a surface meets it at once if it heads in at more than this sine.
const GRAZE: f32 = 1e-3;

/// A distance, and the normal there.
pub(super) type Meeting = (f32, Vec2);

#[derive(Clone, Copy)]
pub(super) struct Sweep {
    pub origin: Vec2,
    /// A unit vector.
    pub direction: Vec2,
    /// Zero for a ray.
    pub radius: f32,
    /// How deep the circle starts in what it rests on. It passes a joint that is no higher.
    pub sunk: f32,
}

impl Sweep {
    pub fn at(&self, distance: f32) -> Vec2 {
        self.path(Vec2::ZERO).position_at(distance)
    }

    /// Nothing further than this from its line is met.
    #[inline]
    pub fn reach(&self) -> f32 {
        self.radius + skin(self.radius, f32::MAX)
    }

    fn path(&self, center: Vec2) -> Motion {
        Motion {
            position: self.origin - center,
            velocity: self.direction,
            acceleration: Vec2::ZERO,
        }
    }

    fn heads_into(&self, normal: Vec2) -> bool {
        self.direction.dot(normal) < -GRAZE
    }

    fn skin(&self) -> f32 {
        skin(self.radius, self.origin.taxicab())
    }

    #[inline]
    pub fn ball(&self, center: Vec2, radius: f32) -> Option<Meeting> {
        let disc = Capsule::disc(center, radius);
        if self.radius == 0.0 {
            return Outline::Capsule(disc).cast(self.origin, self.direction);
        }
        let near = disc.proximity(self.origin);
        if near.distance - self.radius <= self.skin() {
            return self.heads_into(near.normal).then_some((0.0, near.normal));
        }
        let distance = circle_time(&self.path(center), radius + self.radius, f32::MAX, 0.0)?;
        Some((distance, disc.proximity(self.at(distance)).normal))
    }

    pub fn wall(&self, edge: Edge, bounds: &Bounds) -> Option<Meeting> {
        let clearance = edge.clearance(bounds, self.origin);
        let gap = match clearance - self.radius {
            gap if self.radius == 0.0 || clearance < 0.0 || gap > self.skin() => gap,
            _ if self.heads_into(edge.normal()) => 0.0,
            gap => gap.greater(0.0) + self.skin(),
        };
        Some((fall_time(gap, edge.inward(self.direction), 0.0)?, edge.normal()))
    }

    /// For a piece that is no sensor or pocket.
    pub fn part(&self, atlas: &Atlas, part: Part) -> Option<Meeting> {
        let outline = part.outline(0.0);
        if self.radius == 0.0 {
            let is_met = part.way(0.0).is_none_or(|way| way.dot(self.direction) < 0.0);
            return outline.cast(self.origin, self.direction).filter(|_| is_met);
        }
        let first = |radius: f32| {
            let entries = outline.grown(radius).entries(&self.path(Vec2::ZERO));
            let stopping = entries.into_iter().flatten();
            stopping.filter(|&at| stops(atlas, part, self.at(at), radius)).reduce(f32::lesser)
        };
        let (start, _) = part.measure(self.origin, self.radius, 0.0);
        let is_on = start.gap <= start.skin;
        let distance = if is_on && !stops(atlas, part, self.origin, self.radius) {
            first(self.radius)?
        } else {
            // A circle that only runs along the surface keeps this core of itself clear.
            let sunk = if part.piece.is_peg() { 0.0 } else { self.sunk };
            let core = self.radius + start.gap.lesser(-sunk) - start.skin;
            let deep = first(core.greater(0.0))?;
            match is_on {
                true if self.heads_into(start.normal) => 0.0,
                true => deep,
                false => first(self.radius).unwrap_or(deep),
            }
        };
        Some((distance, outline.proximity(self.at(distance)).0.normal))
    }
}

/// Whether a piece would stop a ball that is on it, as the step decides that.
pub(super) fn stops(atlas: &Atlas, part: Part, center: Vec2, radius: f32) -> bool {
    let is_any_near = |test: &dyn Fn(Part) -> bool| {
        let mut is_found = false;
        atlas.pieces_near(center, radius, |slot| {
            is_found = test(atlas.part(slot));
            !is_found
        });
        is_found
    };
    part.way(0.0).is_none()
        || !part.lets_through(part.measure(center, radius, 0.0), center, radius, 0.0, is_any_near)
}
