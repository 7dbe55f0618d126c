//! The points within a radius of a line, which is what segments and pegs both are.

use super::{Motion, circle_time, fall_time};
use crate::limits::MAX_COORDINATE;
use crate::simd::Lanes;
use crate::{Bounds, Vec2, vec2};

#[derive(Clone, Copy)]
pub(crate) struct Capsule {
    pub from: Vec2,
    pub to: Vec2,
    pub radius: f32,
}

/// Where a point stands in relation to a surface.
#[derive(Clone, Copy)]
pub(crate) struct Proximity {
    /// From the surface towards the point.
    pub normal: Vec2,
    /// Negative inside.
    pub distance: f32,
    /// Whether the nearest part is a round end and not a flat side.
    pub on_end: bool,
}

impl Capsule {
    #[inline]
    pub const fn disc(center: Vec2, radius: f32) -> Self {
        Self { from: center, to: center, radius }
    }

    pub fn is_in_range(&self) -> bool {
        self.from.is_within(MAX_COORDINATE) && self.to.is_within(MAX_COORDINATE)
    }

    pub fn has_sides(&self) -> bool {
        self.from != self.to
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.from, self.from).including(self.to).padded(self.radius)
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn proximity(&self, point: Vec2) -> Proximity {
        let (mut offset, line) = (point - self.from, self.to - self.from);
        let (along, squared) = (offset.dot(line), line.length_squared());
        if along > squared {
            offset = point - self.to;
        } else if along >= 0.0
            && let Some((tangent, _)) = line.direction()
        {
            let side = tangent.cross(offset);
            let normal = if side < 0.0 { -tangent.perp() } else { tangent.perp() };
            return Proximity { normal, distance: side.abs() - self.radius, on_end: false };
        }
        let (normal, distance) = offset.direction().unwrap_or((vec2(1.0, 0.0), 0.0));
        Proximity { normal, distance: distance - self.radius, on_end: true }
    }

    /// Also gives the curvature of the path that keeps the point's distance.
    #[cfg_attr(not(small), inline(always))]
    pub fn curved_proximity(&self, point: Vec2) -> (Proximity, f32) {
        let near = self.proximity(point);
        (near, if near.on_end { 1.0 / (near.distance + self.radius) } else { 0.0 })
    }

    /// When a point that moves beside the line gets `margin` beyond either end of it.
    pub fn time_beside(&self, motion: &Motion, margin: f32) -> f32 {
        let (tangent, _) = (self.to - self.from).direction().unwrap_or_default();
        let time_to = |end: Vec2, inward: Vec2| {
            let room = (motion.position - end).dot(inward).greater(0.0) + margin;
            fall_time(room, motion.velocity.dot(inward), motion.acceleration.dot(inward))
                // Only underflow makes it zero.
                .filter(|&time| time > 0.0)
                .unwrap_or(f32::INFINITY)
        };
        time_to(self.from, tangent).lesser(time_to(self.to, -tangent))
    }

    /// The first time within `horizon` at which a ball meets the capsule. One that is already in it
    /// meets it whenever it moves further in, faster than `noise`.
    ///
    /// A segment's ends are drawn in by `recess`, so that at a joint a side is always met first.
    pub fn meeting_time(
        &self,
        motion: &Motion,
        radius: f32,
        recess: f32,
        horizon: f32,
        noise: f32,
    ) -> Option<f32> {
        let reach = radius + self.radius;
        let from = |point: Vec2| Motion { position: motion.position - point, ..*motion };
        let Some((tangent, length)) = (self.to - self.from).direction() else {
            return circle_time(&from(self.from), reach, horizon, noise);
        };
        let (mut first, path) = (f32::INFINITY, from(self.from));
        let is_beside = |point: Vec2| (0.0..=length).contains(&point.dot(tangent));
        for &normal in &[tangent.perp(), -tangent.perp()] {
            let (height, speed) = (path.position.dot(normal), path.velocity.dot(normal));
            let speed = if speed < -noise { speed } else { speed.greater(0.0) };
            let is_on_side = height >= 0.0 && is_beside(path.position);
            // The lower level stops a ball that comes in over a recessed end.
            for &level in &[reach, reach - recess] {
                let gap = if is_on_side { (height - level).greater(0.0) } else { height - level };
                match fall_time(gap, speed, path.acceleration.dot(normal)) {
                    Some(time) if time <= horizon && is_beside(path.position_at(time)) => {
                        first = first.lesser(time);
                        break;
                    }
                    Some(time) if time > horizon => break,
                    _ => {}
                }
            }
        }
        for &end in &[self.from, self.to] {
            let time = circle_time(&from(end), reach - recess, horizon.lesser(first), noise);
            first = time.unwrap_or(first);
        }
        (first <= horizon).then_some(first)
    }
}
