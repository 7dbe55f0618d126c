//! Any piece of an obstacle, where it is at one instant.

use super::{Arc, Capsule, Motion, Proximity};
use crate::simd::Lanes;
use crate::{Bounds, Vec2};

#[derive(Clone, Copy)]
pub(crate) enum Outline {
    Capsule(Capsule),
    Arc(Arc),
}

impl Outline {
    /// The point from which the rest is measured.
    #[inline]
    pub fn origin(&self) -> Vec2 {
        match self {
            Self::Capsule(capsule) => capsule.from,
            Self::Arc(arc) => arc.center,
        }
    }

    /// As seen from `origin`.
    pub fn relative_to(self, origin: Vec2) -> Self {
        match self {
            Self::Capsule(Capsule { from, to, radius }) => {
                Self::Capsule(Capsule { from: from - origin, to: to - origin, radius })
            }
            Self::Arc(arc) => Self::Arc(Arc { center: arc.center - origin, ..arc }),
        }
    }

    pub fn half_thickness(&self) -> f32 {
        match self {
            Self::Capsule(capsule) => capsule.radius,
            Self::Arc(arc) => arc.half_thickness,
        }
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Capsule(capsule) => capsule.bounds(),
            Self::Arc(arc) => arc.bounds(),
        }
    }

    /// Also gives the curvature of the path that keeps the point's distance.
    #[cfg_attr(not(small), inline(always))]
    pub fn proximity(&self, point: Vec2) -> (Proximity, f32) {
        match self {
            Self::Capsule(capsule) => capsule.curved_proximity(point),
            Self::Arc(arc) => arc.proximity(point),
        }
    }

    /// When a point that moves beside it gets `margin` beyond an end.
    pub fn time_beside(&self, motion: &Motion, margin: f32) -> f32 {
        match self {
            Self::Capsule(capsule) => capsule.time_beside(motion, margin),
            Self::Arc(arc) => arc.time_beside(motion, margin),
        }
    }

    /// Where the centre of a circle is when that touches or overlaps it.
    pub fn grown(self, by: f32) -> Self {
        match self {
            Self::Capsule(capsule) => {
                Self::Capsule(Capsule { radius: capsule.radius + by, ..capsule })
            }
            Self::Arc(arc) => Self::Arc(Arc { half_thickness: arc.half_thickness + by, ..arc }),
        }
    }

    /// The distances at which a point that moves straight at unit speed may come into it.
    pub fn entries(&self, path: &Motion) -> [Option<f32>; 4] {
        match self {
            Self::Capsule(capsule) => {
                [capsule.meeting_time(path, 0.0, 0.0, f32::MAX, 0.0), None, None, None]
            }
            Self::Arc(arc) => arc.entries(path),
        }
    }

    /// How far a ray from outside goes to meet it, and the normal there.
    pub fn cast(&self, origin: Vec2, direction: Vec2) -> Option<(f32, Vec2)> {
        if self.proximity(origin).0.distance < 0.0 {
            return None;
        }
        let path = Motion { position: origin, velocity: direction, acceleration: Vec2::ZERO };
        let distance = self.entries(&path).into_iter().flatten().reduce(f32::lesser)?;
        // The point is on a thin line, where rounding would choose the side.
        let (near, _) = self.proximity(path.position_at(distance));
        let is_facing = near.on_end || near.normal.dot(direction) <= 0.0;
        Some((distance, if is_facing { near.normal } else { -near.normal }))
    }
}
