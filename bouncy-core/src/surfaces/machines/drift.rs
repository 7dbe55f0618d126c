//! The motion of a rigid frame at one instant, and how a ball moves in it.

use crate::Vec2;
use crate::surfaces::{Disc, Touch};

#[derive(Clone, Copy)]
pub(crate) struct Drift {
    pub(super) origin: Vec2,
    pub(super) velocity: Vec2,
    pub(super) acceleration: Vec2,
    pub(super) spin: f32,
}

impl Drift {
    #[inline]
    pub fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.velocity + (point - self.origin).perp() * self.spin
    }

    #[inline]
    pub fn acceleration_at(&self, point: Vec2) -> Vec2 {
        self.acceleration - (point - self.origin) * (self.spin * self.spin)
    }

    /// How fast a ball's centre passes the point that it touches, along the tangent.
    #[inline]
    pub fn passing(&self, disc: &Disc, normal: Vec2) -> f32 {
        (disc.velocity - self.velocity_at(disc.position - normal * disc.radius)).dot(normal.perp())
    }

    /// The acceleration with which the gap to a ball under `pull` would close, and the ball's speed
    /// along the surface. The last terms are Coriolis's and the curve's.
    #[inline]
    pub fn pressed(&self, touch: &Touch, disc: &Disc, pull: Vec2) -> (f32, f32) {
        let speed = (disc.velocity - self.velocity_at(disc.position)).dot(touch.normal.perp());
        let still = (self.acceleration_at(disc.position) - pull).dot(touch.normal);
        (still - (2.0 * self.spin + touch.bend * speed) * speed, speed)
    }
}
