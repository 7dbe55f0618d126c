//! The points within a distance of a part of a circle.

use super::{Capsule, Motion, Proximity, circle_time, fall_time};
use crate::simd::Lanes;
use crate::{Bounds, Vec2, vec2};

#[derive(Clone, Copy)]
pub(crate) struct Arc {
    pub center: Vec2,
    pub radius: f32,
    pub half_thickness: f32,
    /// The unit vector from the centre to the middle of the arc.
    pub middle: Vec2,
    /// The cosine and sine of the angle from there to each end.
    pub spread: Vec2,
}

impl Arc {
    /// The `spread` of a whole ring.
    pub const WHOLE: Vec2 = vec2(-1.0, 0.0);

    pub fn is_ring(&self) -> bool {
        self.spread == Self::WHOLE
    }

    /// The unit vector from the centre to the end on one `side`, which is ±1.
    pub fn towards_end(&self, side: f32) -> Vec2 {
        self.middle.turned(vec2(self.spread.x, side * self.spread.y))
    }

    pub fn end(&self, side: f32) -> Vec2 {
        self.center + self.towards_end(side) * self.radius
    }

    /// The side of the end that is nearest to an offset from the centre, if that is past the end.
    fn end_passed(&self, offset: Vec2) -> Option<f32> {
        let (along, aside) = (self.middle.dot(offset), self.middle.cross(offset));
        let is_past = !self.is_ring() && self.spread.cross(vec2(along, aside.abs())) > 0.0;
        (is_past || (aside == 0.0 && along < 0.0 && !self.is_ring())).then_some(if aside < 0.0 {
            -1.0
        } else {
            1.0
        })
    }

    pub fn bounds(&self) -> Bounds {
        let ends = Bounds::around(self.end(-1.0), 0.0).including(self.end(1.0));
        [vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(0.0, -1.0)]
            .iter()
            .filter(|&&axis| self.end_passed(axis).is_none())
            .fold(ends, |bounds, &axis| bounds.including(self.center + axis * self.radius))
            .padded(self.half_thickness)
    }

    /// Also gives the curvature of the path that keeps the point's distance. It is negative inside.
    pub fn proximity(&self, point: Vec2) -> (Proximity, f32) {
        let offset = point - self.center;
        if let Some(side) = self.end_passed(offset) {
            return Capsule::disc(self.end(side), self.half_thickness).curved_proximity(point);
        }
        let (outward, length) = offset.direction().unwrap_or((self.middle, 0.0));
        let side = if length < self.radius { -1.0 } else { 1.0 };
        let distance = (length - self.radius).abs() - self.half_thickness;
        (Proximity { normal: outward * side, distance, on_end: false }, side / length)
    }

    /// How far a point that moves straight at unit speed goes to meet each side and end.
    pub fn entries(&self, path: &Motion) -> [Option<f32>; 4] {
        let (offset, way) = (path.position - self.center, path.velocity);
        let (nearest, aside) = (-offset.dot(way), offset.cross(way));
        // It enters the outer circle before it is nearest to the centre, and leaves the inner after.
        let side = |sign: f32| {
            let radius = self.radius - sign * self.half_thickness;
            let distance = nearest + sign * ((radius - aside) * (radius + aside)).root();
            (radius > 0.0 && distance >= 0.0 && self.end_passed(offset + way * distance).is_none())
                .then_some(distance)
        };
        let end = |side: f32| {
            let path = Motion { position: path.position - self.end(side), ..*path };
            circle_time(&path, self.half_thickness, f32::MAX, 0.0).filter(|_| !self.is_ring())
        };
        [side(-1.0), side(1.0), end(-1.0), end(1.0)]
    }

    /// When a point that moves beside the curve gets `margin` beyond an end that it is near.
    pub fn time_beside(&self, motion: &Motion, margin: f32) -> f32 {
        let offset = motion.position - self.center;
        let time_to = |side: f32| {
            let outward = self.towards_end(side);
            let inward = outward.perp() * -side;
            let room = offset.dot(inward) + margin;
            fall_time(room, motion.velocity.dot(inward), motion.acceleration.dot(inward))
                .filter(|&time| time > 0.0 && room > 0.0 && offset.dot(outward) > 0.0)
                .unwrap_or(f32::INFINITY)
        };
        if self.is_ring() { f32::INFINITY } else { time_to(-1.0).lesser(time_to(1.0)) }
    }
}
