//! What walls and obstacles are made of.

use crate::limits::*;
use crate::{Error, Quantity};

/// How a wall or an obstacle treats the balls that meet it.
///
/// ```
/// use bouncy_core::{Boundary, Edge, FixedWorld, Surface};
///
/// let carpet = Surface::new().with_restitution(0.3).with_roll_damping(2.0);
/// FixedWorld::<8>::new().set_edge(Edge::MinY, Boundary::Wall(carpet))?;
/// # Ok::<(), bouncy_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// If set, replaces the ball's own [`restitution`](crate::Ball::restitution).
    pub restitution: Option<f32>,
    /// If set, replaces the ball's own [`friction`](crate::Ball::friction).
    pub friction: Option<f32>,
    /// A ball pressed onto the surface that arrives slower than this, in lengths per second,
    /// sticks. At zero, bouncing ends only when it is too small to see.
    pub rest_speed: f32,
    /// Per second: the speed of a ball lying on the surface decays as exp(-roll_damping × t).
    pub roll_damping: f32,
    /// Each bounce adds a speed along the surface, uniform in ±jitter, in lengths per second.
    pub jitter: f32,
}

impl Surface {
    /// A surface that leaves everything to the ball.
    #[must_use]
    pub const fn new() -> Self {
        Self { restitution: None, friction: None, rest_speed: 0.0, roll_damping: 0.0, jitter: 0.0 }
    }

    /// Sets [`restitution`](Self::restitution).
    #[must_use]
    pub const fn with_restitution(mut self, restitution: f32) -> Self {
        self.restitution = Some(restitution);
        self
    }

    /// Sets [`friction`](Self::friction).
    #[must_use]
    pub const fn with_friction(mut self, friction: f32) -> Self {
        self.friction = Some(friction);
        self
    }

    setters! {
        with_rest_speed rest_speed: f32,
        with_roll_damping roll_damping: f32,
        with_jitter jitter: f32,
    }

    /// Checks the surface as a world would.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] names the first value outside its [`limits`](crate::limits).
    pub fn validate(&self) -> Result<(), Error> {
        Quantity::Restitution.between(self.restitution.unwrap_or(0.0), 0.0, MAX_RESTITUTION)?;
        Quantity::Friction.between(self.friction.unwrap_or(0.0), 0.0, MAX_FRICTION)?;
        Quantity::RestSpeed.between(self.rest_speed, 0.0, MAX_SURFACE_SPEED)?;
        Quantity::RollDamping.between(self.roll_damping, 0.0, MAX_DAMPING)?;
        Quantity::Jitter.between(self.jitter, 0.0, MAX_SURFACE_SPEED)
    }
}
