//! Balls that are caught between two surfaces, so that their bounces would never end.

use super::Bouncer;
use crate::simd::Lanes;
use crate::surfaces::{Disc, Other, TOUCHING, Touch, Touches};

/// The sine of the angle within which even elastic surfaces are opposed.
const OPPOSED: f32 = 1e-3;
/// The room, in radii, at which a closing gap is closed. Each bounce in one gains speed.
const CLOSING_ROOM: f32 = 0.05;

impl Bouncer<'_, '_> {
    /// Whether a ball that has just met a surface is caught: in a wedge whose angle is small beside
    /// the bounces' loss, or by the surfaces' own motion.
    pub(super) fn is_wedged(
        &self,
        ball: usize,
        struck: &Touch,
        time: f32,
        restitution: f32,
        only_if_forced: bool,
    ) -> bool {
        let (disc, mut touches) = (&Disc::of(self.bodies, ball, time), Touches::default());
        self.surfaces.gather(&mut touches, disc, CLOSING_ROOM * disc.radius);
        let widest = ((1.0 - restitution) / (1.0 + restitution)).greater(0.0) + OPPOSED;
        let movers = self.surfaces.edges.movers();
        touches.iter().any(|other| {
            let is_opposed = other.normal.dot(struck.normal) < 0.0
                && other.normal.cross(struck.normal).abs() < widest;
            (is_opposed && !only_if_forced && other.gap <= TOUCHING * other.skin)
                || movers.is_some_and(|movers| {
                    (movers.forces_in)(self, ball, struck, other, time, is_opposed)
                })
        })
    }

    /// Whether two surfaces close on a ball, or a kick, a belt or a wheel's rim drives it back into
    /// their corner at each bounce.
    pub fn forces_in(
        &self,
        ball: usize,
        struck: &Touch,
        other: &Touch,
        time: f32,
        is_opposed: bool,
    ) -> bool {
        let advance = |touch: &Touch| self.bearing(ball, touch, time).carried.dot(touch.normal);
        let (material, obstacles) =
            (self.surfaces.material(struck.other()), &self.surfaces.obstacles);
        let turns =
            matches!(struck.other(), Other::Obstacle(slot) if obstacles.part(slot).rig.turns());
        let is_lively = material.belt != 0.0 || material.kick > 0.0 || turns;
        let drives = is_lively && material.friction.or(self.bodies.details(ball).friction) > 0.0;
        (is_opposed && advance(struck) + advance(other) > 0.0)
            || (drives && other.other() != struck.other() && other.gap <= TOUCHING * other.skin)
    }
}
