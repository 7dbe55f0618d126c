//! The attractor, as a value.

use crate::limits::{MAX_COORDINATE, MAX_STRENGTH};
use crate::{Error, Quantity, Vec2};

/// A fixed point that draws every ball by the inverse square of its distance. It stops nothing, so
/// a planet also needs a peg. The pull on a ball that covers it falls to zero at the ball's centre.
///
/// ```
/// use bouncy_core::{Attractor, Ball, FixedWorld, Room, Vec2, vec2};
///
/// let mut world = FixedWorld::<1, 0, 1, 0, Room<0, 1>>::new();
/// world.add_attractor(Attractor::new(Vec2::ZERO, 1000.0))?;
/// let moon = world.add(Ball::new(vec2(10.0, 0.0), 0.5).with_velocity(vec2(0.0, 10.0)))?;
/// world.step(core::f32::consts::PI);
/// assert!(world.get(moon).is_some_and(|moon| (moon.position.x + 10.0).abs() < 0.01));
/// # Ok::<(), bouncy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Attractor {
    /// In lengths.
    pub position: Vec2,
    /// Acceleration × distance², in length³ per second². A negative one repels. A ball's
    /// [gravity scale](crate::Ball::gravity_scale) multiplies it.
    pub strength: f32,
    /// The caller's own value.
    pub tag: u64,
}

impl Attractor {
    /// One with no tag.
    #[must_use]
    pub const fn new(position: Vec2, strength: f32) -> Self {
        Self { position, strength, tag: 0 }
    }

    setters! {
        with_position position: Vec2,
        with_strength strength: f32,
        with_tag tag: u64,
    }

    /// Checks the attractor as a world would.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] names the first value outside its [`limits`](crate::limits).
    pub fn validate(&self) -> Result<(), Error> {
        Quantity::Position.require(self.position.is_within(MAX_COORDINATE))?;
        Quantity::Strength.between(self.strength.abs(), 0.0, MAX_STRENGTH)
    }
}
