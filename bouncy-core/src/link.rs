//! The link, as a value.

use crate::limits::*;
use crate::{BallId, Error, Quantity, Vec2};

/// What a link does about its length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum LinkKind {
    /// It keeps its length, and passes an impact on at once. Its two balls do not meet each other.
    #[default]
    Rod,
    /// It is a rod while it pulls, and otherwise does nothing. It comes taut without a bounce. One
    /// that leaves its balls under 1% of room before they meet acts as a rod.
    Rope,
    /// It pulls or pushes by its [`stiffness`](Link::stiffness) and [`damping`](Link::damping).
    Spring,
}

/// What a link joins its ball to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum LinkEnd {
    /// The centre of another ball.
    Ball(BallId),
    /// A fixed point, in lengths.
    Anchor(Vec2),
}

impl From<BallId> for LinkEnd {
    fn from(id: BallId) -> Self {
        Self::Ball(id)
    }
}

impl From<Vec2> for LinkEnd {
    fn from(point: Vec2) -> Self {
        Self::Anchor(point)
    }
}

/// A weightless rod, rope or spring from a ball's centre. Nothing collides with it. The ball
/// turns on a pin a tenth of its size, with its own [friction](crate::Ball::friction).
///
/// ```
/// use bouncy_core::{Ball, FixedWorld, Link, Room, Vec2, vec2};
///
/// let mut world = FixedWorld::<1, 0, 1, 0, Room<1>>::new();
/// world.set_gravity(vec2(0.0, -9.8))?;
/// let bob = world.add(Ball::new(vec2(2.0, 0.0), 0.1))?;
/// world.add_link(Link::rod(bob, Vec2::ZERO, 2.0))?;
/// world.step(0.5);
/// assert!(world.get(bob).is_some_and(|bob| (bob.position.length() - 2.0).abs() < 1e-3));
/// # Ok::<(), bouncy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Link {
    /// The ball at one end.
    pub ball: BallId,
    /// What is at the other.
    pub other: LinkEnd,
    /// Rod, rope or spring.
    pub kind: LinkKind,
    /// In lengths. A spring's is its length at rest, and only that may be zero.
    pub length: f32,
    /// A spring's force for each length that it is stretched, in mass per second².
    pub stiffness: f32,
    /// A spring's force for each unit of speed at which it stretches, in mass per second.
    pub damping: f32,
    /// The caller's own value.
    pub tag: u64,
}

impl Link {
    /// A rod to another ball or to a point. The length is in lengths.
    #[must_use]
    pub fn rod(ball: BallId, other: impl Into<LinkEnd>, length: f32) -> Self {
        let (other, kind) = (other.into(), LinkKind::Rod);
        Self { ball, other, kind, length, stiffness: 0.0, damping: 0.0, tag: 0 }
    }

    /// A rope to another ball or to a point.
    #[must_use]
    pub fn rope(ball: BallId, other: impl Into<LinkEnd>, length: f32) -> Self {
        Self::rod(ball, other, length).with_kind(LinkKind::Rope)
    }

    /// An undamped spring to another ball or to a point.
    #[must_use]
    pub fn spring(ball: BallId, other: impl Into<LinkEnd>, length: f32, stiffness: f32) -> Self {
        Self::rod(ball, other, length).with_kind(LinkKind::Spring).with_stiffness(stiffness)
    }

    setters! {
        with_kind kind: LinkKind,
        with_length length: f32,
        with_stiffness stiffness: f32,
        with_damping damping: f32,
        with_tag tag: u64,
    }

    /// Checks the link as a world would, but for whether its balls are there.
    ///
    /// # Errors
    /// [`Error::SelfLink`], and [`Error::OutOfRange`] for the first value outside its
    /// [`limits`](crate::limits).
    pub fn validate(&self) -> Result<(), Error> {
        match self.other {
            LinkEnd::Ball(other) if other == self.ball => return Err(Error::SelfLink),
            LinkEnd::Ball(_) => {}
            LinkEnd::Anchor(point) => Quantity::Anchor.require(point.is_within(MAX_COORDINATE))?,
        }
        let shortest = if self.kind == LinkKind::Spring { 0.0 } else { MIN_RADIUS };
        Quantity::Length.between(self.length, shortest, MAX_COORDINATE)?;
        Quantity::Stiffness.between(self.stiffness, 0.0, MAX_STIFFNESS)?;
        Quantity::Damping.between(self.damping, 0.0, MAX_STIFFNESS)
    }
}
