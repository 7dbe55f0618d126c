//! The outlines of obstacles.

use crate::geometry::Capsule;
use crate::limits::*;
use crate::{Error, Quantity, Vec2};
use core::f32::consts::TAU;

/// The outline of an [`Obstacle`](crate::Obstacle). Its values are in lengths, and its angles in
/// radians from +x towards +y.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Shape {
    /// A two-sided line with round ends.
    #[non_exhaustive]
    Segment {
        /// One end.
        from: Vec2,
        /// The other end.
        to: Vec2,
        /// Half the thickness; it may be zero.
        radius: f32,
    },
    /// A disc.
    #[non_exhaustive]
    Peg {
        /// The centre.
        center: Vec2,
        /// The radius; it may be zero.
        radius: f32,
    },
    /// A two-sided part of a circle with round ends, or a whole ring.
    #[non_exhaustive]
    Arc {
        /// The circle's centre.
        center: Vec2,
        /// The circle's radius, to the middle of the thickness.
        radius: f32,
        /// The angle of one end.
        start: f32,
        /// How much further round the other end is, above zero. A whole turn or more is a ring.
        sweep: f32,
        /// The whole thickness; it may be zero.
        thickness: f32,
    },
    /// Segments joined end to end. The world keeps the points: see
    /// [`add_polyline`](crate::World::add_polyline).
    #[non_exhaustive]
    Polyline {
        /// The mean of the points. Changing it moves them all.
        center: Vec2,
        /// How far it has turned. Changing it turns the points about `center`.
        angle: f32,
        /// Half the thickness; it may be zero.
        radius: f32,
        /// Whether the last point is joined to the first. It cannot be changed.
        closed: bool,
    },
}

impl Shape {
    /// A line between two points, of thickness 2 × `radius`.
    #[must_use]
    pub const fn segment(from: Vec2, to: Vec2, radius: f32) -> Self {
        Self::Segment { from, to, radius }
    }

    /// A disc.
    #[must_use]
    pub const fn peg(center: Vec2, radius: f32) -> Self {
        Self::Peg { center, radius }
    }

    /// The part of a circle from the angle `start` to `start + sweep`.
    #[must_use]
    pub const fn arc(center: Vec2, radius: f32, start: f32, sweep: f32, thickness: f32) -> Self {
        Self::Arc { center, radius, start, sweep, thickness }
    }

    pub(crate) const fn polyline(radius: f32, closed: bool) -> Self {
        Self::Polyline { center: Vec2::ZERO, angle: 0.0, radius, closed }
    }

    /// The middle of a segment, or the centre of any other shape.
    #[must_use]
    pub fn center(self) -> Vec2 {
        let Capsule { from, to, .. } = self.capsule();
        (from + to) * 0.5
    }

    /// Which way it points: a segment from its first end to its second, and an arc to its start.
    /// A peg's angle is zero.
    #[must_use]
    pub fn angle(self) -> f32 {
        match self {
            Self::Segment { from, to, .. } => libm::atan2f(to.y - from.y, to.x - from.x),
            Self::Peg { .. } => 0.0,
            Self::Arc { start: angle, .. } | Self::Polyline { angle, .. } => angle,
        }
    }

    /// The same shape, moved by `offset` lengths.
    #[must_use]
    pub fn translated(self, offset: Vec2) -> Self {
        self.moved(|point| point + offset, 0.0)
    }

    /// The same shape, turned by `angle` about the point `pivot`.
    #[must_use]
    pub fn turned(self, pivot: Vec2, angle: f32) -> Self {
        let turn = Vec2::from_angle(angle);
        self.moved(|point| pivot + (point - pivot).turned(turn), angle)
    }

    #[inline]
    pub(crate) fn is_polyline(self) -> bool {
        matches!(self, Self::Polyline { .. })
    }

    /// Whether it is an arc with ends. A ball can touch both at once, so each half is a piece.
    #[inline]
    pub(crate) fn is_halved(self) -> bool {
        matches!(self, Self::Arc { sweep, .. } if sweep < TAU)
    }

    #[inline]
    pub(crate) fn is_closed(self) -> bool {
        matches!(self, Self::Polyline { closed: true, .. })
    }

    /// After a rigid motion that takes each point to `place`, and turns by `turn`.
    pub(crate) fn moved(mut self, place: impl Fn(Vec2) -> Vec2, turn: f32) -> Self {
        match &mut self {
            Self::Segment { from, to, .. } => (*from, *to) = (place(*from), place(*to)),
            Self::Peg { center, .. } => *center = place(*center),
            Self::Arc { center, start: angle, .. } | Self::Polyline { center, angle, .. } => {
                (*center, *angle) = (place(*center), *angle + turn);
            }
        }
        self
    }

    /// A segment or a peg; of any other shape, its centre and half its thickness.
    #[inline(always)]
    pub(crate) fn capsule(self) -> Capsule {
        match self {
            Self::Segment { from, to, radius } => Capsule { from, to, radius },
            Self::Peg { center, radius } | Self::Polyline { center, radius, .. } => {
                Capsule::disc(center, radius)
            }
            Self::Arc { center, thickness, .. } => Capsule::disc(center, 0.5 * thickness),
        }
    }

    /// Checks what its capsule leaves out.
    pub(crate) fn validate_curve(self) -> Result<(), Error> {
        match self {
            Self::Arc { radius, start, sweep, thickness, .. } => {
                Quantity::Radius.between(radius, MIN_RADIUS, MAX_RADIUS)?;
                Quantity::Thickness.between(thickness, 0.0, MAX_RADIUS)?;
                Quantity::Angle.require(start.is_finite())?;
                Quantity::Sweep.require(sweep > 0.0 && sweep.is_finite())
            }
            Self::Polyline { angle, .. } => Quantity::Angle.require(angle.is_finite()),
            _ => Ok(()),
        }
    }
}
