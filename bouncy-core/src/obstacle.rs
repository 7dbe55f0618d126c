//! Segments and pegs.

use crate::geometry::Capsule;
use crate::limits::*;
use crate::{Error, Layers, Quantity, Surface, Vec2};

/// The outline of an [`Obstacle`], made by [`Shape::segment`] or [`Shape::peg`]. All its values
/// are in lengths.
#[derive(Clone, Copy, Debug, PartialEq)]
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

    /// A peg's centre, or the middle of a segment.
    #[must_use]
    pub fn center(self) -> Vec2 {
        let Capsule { from, to, .. } = self.capsule();
        (from + to) * 0.5
    }

    /// The same shape, moved by `offset` lengths.
    #[must_use]
    pub fn translated(self, offset: Vec2) -> Self {
        match self {
            Self::Segment { from, to, radius } => Self::segment(from + offset, to + offset, radius),
            Self::Peg { center, radius } => Self::peg(center + offset, radius),
        }
    }

    pub(crate) fn capsule(self) -> Capsule {
        match self {
            Self::Segment { from, to, radius } => Capsule { from, to, radius },
            Self::Peg { center, radius } => Capsule { from: center, to: center, radius },
        }
    }
}

/// Something that balls bounce off and cannot move. It stands still or keeps a set velocity.
///
/// ```
/// use bouncy_core::{Obstacle, vec2};
///
/// let paddle = Obstacle::segment(vec2(4.0, 1.0), vec2(6.0, 1.0), 0.1).with_velocity(vec2(3.0, 0.0));
/// assert!(paddle.validate().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Obstacle {
    /// Where it is now.
    pub shape: Shape,
    /// In lengths per second. It passes through edges and other obstacles.
    pub velocity: Vec2,
    /// How it treats balls.
    pub surface: Surface,
    /// Which balls it meets.
    pub layers: Layers,
    /// The caller's own value, returned in events.
    pub tag: u64,
}

impl Obstacle {
    /// A still obstacle with a plain surface.
    #[must_use]
    pub const fn new(shape: Shape) -> Self {
        Self { shape, velocity: Vec2::ZERO, surface: Surface::new(), layers: Layers::ALL, tag: 0 }
    }

    /// A still line between two points, of thickness 2 × `radius`, all in lengths.
    #[must_use]
    pub const fn segment(from: Vec2, to: Vec2, radius: f32) -> Self {
        Self::new(Shape::segment(from, to, radius))
    }

    /// A still disc, with its centre and radius in lengths.
    #[must_use]
    pub const fn peg(center: Vec2, radius: f32) -> Self {
        Self::new(Shape::peg(center, radius))
    }

    setters! {
        with_shape shape: Shape,
        with_velocity velocity: Vec2,
        with_surface surface: Surface,
        with_layers layers: Layers,
        with_tag tag: u64,
    }

    /// Checks the obstacle as a world would.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] names the first value outside its [`limits`](crate::limits).
    pub fn validate(&self) -> Result<(), Error> {
        let capsule = self.shape.capsule();
        Quantity::Position.require(capsule.is_in_range())?;
        Quantity::Radius.between(capsule.radius, 0.0, MAX_RADIUS)?;
        Quantity::Velocity.require(self.velocity.is_within(MAX_SURFACE_SPEED))?;
        self.surface.validate()
    }
}
