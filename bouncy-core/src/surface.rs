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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
    /// Each impact adds this speed along the normal, in lengths per second, as a bumper does.
    pub kick: f32,
    /// The surface runs along itself at this speed, in lengths per second, and carries balls by
    /// friction. It runs round an obstacle as a positive spin turns: with y down, that is to the
    /// right along the top of a level segment, and along the floor.
    pub belt: f32,
}

impl Surface {
    /// A surface that leaves everything to the ball.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            restitution: None,
            friction: None,
            rest_speed: 0.0,
            roll_damping: 0.0,
            jitter: 0.0,
            kick: 0.0,
            belt: 0.0,
        }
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
        with_kick kick: f32,
        with_belt belt: f32,
    }

    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        let Self { restitution, friction, rest_speed, roll_damping, jitter, kick, belt } = *self;
        let sizes = rest_speed.abs() + roll_damping.abs() + jitter.abs() + kick.abs() + belt.abs();
        restitution.is_none() && friction.is_none() && sizes == 0.0
    }

    /// Checks the surface as a world would.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] names the first value outside its [`limits`](crate::limits).
    pub fn validate(&self) -> Result<(), Error> {
        const RANGES: [(Quantity, f32); 7] = [
            (Quantity::Restitution, MAX_RESTITUTION),
            (Quantity::Friction, MAX_FRICTION),
            (Quantity::RestSpeed, MAX_SURFACE_SPEED),
            (Quantity::RollDamping, MAX_DAMPING),
            (Quantity::Jitter, MAX_SURFACE_SPEED),
            (Quantity::Kick, MAX_SURFACE_SPEED),
            (Quantity::Belt, MAX_SURFACE_SPEED),
        ];
        let Self { rest_speed, roll_damping, jitter, kick, belt, .. } = *self;
        let (restitution, friction) =
            (self.restitution.unwrap_or(0.0), self.friction.unwrap_or(0.0));
        let values = [restitution, friction, rest_speed, roll_damping, jitter, kick, belt.abs()];
        for (&(quantity, most), &value) in RANGES.iter().zip(&values) {
            quantity.between(value, 0.0, most)?;
        }
        Ok(())
    }
}
