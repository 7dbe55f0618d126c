//! The ball, as a value.

use crate::limits::*;
use crate::{Error, Layers, Quantity, Vec2};
use core::f32::consts::PI;

/// A solid disc. It is a plain value: a world takes a copy and hands copies back.
///
/// ```
/// use bouncy_core::{Ball, vec2};
///
/// let ball = Ball::new(vec2(0.0, 4.0), 0.5).with_velocity(vec2(3.0, 0.0)).with_restitution(0.9);
/// assert!(ball.validate().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Ball {
    /// The centre, in lengths: any unit, so long as the whole world uses the same one.
    pub position: Vec2,
    /// In lengths per second.
    pub velocity: Vec2,
    /// In lengths.
    pub radius: f32,
    /// In any unit of mass. It does not follow later changes of radius, even by
    /// [`with_radius`](Self::with_radius).
    pub mass: f32,
    /// In radians per second, from +x towards +y. The moment of inertia is mass × radius² / 2.
    pub spin: f32,
    /// How far the ball has turned, in radians, for drawing. Steps keep it within ±π.
    pub angle: f32,
    /// The speed after an impact over the speed before: 0 is dead, 1 elastic, and more gains
    /// energy. Two balls use the smaller of their values.
    pub restitution: f32,
    /// Coulomb's coefficient. Two balls use the smaller of their values.
    pub friction: f32,
    /// Resisting torque / (normal force × radius). Two balls use the smaller of their values.
    pub rolling_resistance: f32,
    /// Multiplies the world's gravity for this ball; a negative one rises.
    pub gravity_scale: f32,
    /// Which balls and obstacles it meets. Edges act on every ball.
    pub layers: Layers,
    /// The caller's own value, returned in events.
    pub tag: u64,
}

impl Ball {
    /// A still ball of mass π × radius² and restitution 0.8, without friction. Both arguments are
    /// in lengths.
    #[must_use]
    pub const fn new(position: Vec2, radius: f32) -> Self {
        Self {
            position,
            velocity: Vec2::ZERO,
            radius,
            mass: PI * radius * radius,
            spin: 0.0,
            angle: 0.0,
            restitution: 0.8,
            friction: 0.0,
            rolling_resistance: 0.0,
            gravity_scale: 1.0,
            layers: Layers::ALL,
            tag: 0,
        }
    }

    setters! {
        with_position position: Vec2,
        with_velocity velocity: Vec2,
        with_radius radius: f32,
        with_mass mass: f32,
        with_spin spin: f32,
        with_angle angle: f32,
        with_restitution restitution: f32,
        with_friction friction: f32,
        with_rolling_resistance rolling_resistance: f32,
        with_gravity_scale gravity_scale: f32,
        with_layers layers: Layers,
        with_tag tag: u64,
    }

    /// Sets the velocity from a speed, in lengths per second, and an angle, in radians from +x
    /// towards +y.
    #[must_use]
    pub fn with_launch(self, speed: f32, radians: f32) -> Self {
        self.with_velocity(Vec2::from_angle(radians) * speed)
    }

    /// Checks the ball as a world would.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] names the first value outside its [`limits`](crate::limits).
    pub fn validate(&self) -> Result<(), Error> {
        Quantity::Position.require(self.position.is_within(MAX_COORDINATE))?;
        Quantity::Velocity.require(self.velocity.is_within(MAX_SPEED))?;
        Quantity::Radius.between(self.radius, MIN_RADIUS, MAX_RADIUS)?;
        Quantity::Mass.between(self.mass, MIN_MASS, MAX_MASS)?;
        Quantity::Spin.between(self.spin.abs(), 0.0, MAX_SPIN)?;
        Quantity::Angle.require(self.angle.is_finite())?;
        Quantity::Restitution.between(self.restitution, 0.0, MAX_RESTITUTION)?;
        Quantity::Friction.between(self.friction, 0.0, MAX_FRICTION)?;
        Quantity::RollingResistance.between(self.rolling_resistance, 0.0, MAX_FRICTION)?;
        Quantity::GravityScale.between(self.gravity_scale.abs(), 0.0, MAX_GRAVITY_SCALE)
    }
}
