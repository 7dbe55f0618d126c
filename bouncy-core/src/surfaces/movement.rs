//! How surfaces move against a ball.

use super::{Disc, Other, Support, Surfaces, Touch};
use crate::Vec2;

/// The laws of lasting contact are compiled for [`Plain`] surfaces, and again for machines.
pub(crate) trait Movement {
    /// The velocity with which a surface would carry a ball along.
    fn carried(surfaces: &Surfaces, other: Other, disc: &Disc) -> Vec2;

    /// How fast a ball's centre passes over a surface, along the tangent, but for a belt.
    fn passing(surfaces: &Surfaces, other: Other, normal: Vec2, disc: &Disc) -> f32;

    /// The acceleration that presses a ball under `pull` onto a surface, as far as it lasts for
    /// `duration`.
    fn pressed(surfaces: &Surfaces, touch: &Touch, disc: &Disc, pull: Vec2, duration: f32) -> f32;

    /// The most that the pull, or any of some surfaces, presses a ball.
    fn hardest(
        surfaces: &Surfaces,
        touches: &[Touch],
        disc: &Disc,
        pull: Vec2,
        duration: f32,
    ) -> f32;

    /// Completes the support of a ball that has been laid on its `touches`. `times` are the seconds
    /// that are left, and a glance.
    fn go_on(
        surfaces: &Surfaces,
        touches: &[Touch],
        disc: &Disc,
        pull: Vec2,
        times: [f32; 2],
        support: &mut Support,
    );
}

/// Walls, and obstacles that have no more than a velocity.
pub(crate) struct Plain;

impl Movement for Plain {
    #[inline(always)]
    fn carried(surfaces: &Surfaces, other: Other, _: &Disc) -> Vec2 {
        surfaces.velocity(other)
    }

    #[inline(always)]
    fn passing(surfaces: &Surfaces, other: Other, normal: Vec2, disc: &Disc) -> f32 {
        (disc.velocity - surfaces.velocity(other)).dot(normal.perp())
    }

    #[inline(always)]
    fn pressed(_: &Surfaces, touch: &Touch, _: &Disc, pull: Vec2, _: f32) -> f32 {
        -pull.dot(touch.normal)
    }

    #[inline(always)]
    fn hardest(_: &Surfaces, _: &[Touch], _: &Disc, pull: Vec2, _: f32) -> f32 {
        pull.length()
    }

    #[inline(always)]
    fn go_on(
        surfaces: &Surfaces,
        touches: &[Touch],
        disc: &Disc,
        pull: Vec2,
        [left, _]: [f32; 2],
        support: &mut Support,
    ) {
        surfaces.go_on_plainly(touches, disc, pull, left, support);
    }
}
