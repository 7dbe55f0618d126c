//! Balls that are caught between two surfaces, so that their bounces would never end.

use super::{Disc, Other, Surfaces, TOUCHING, Touch, Touches};
use crate::Vec2;
use crate::bodies::Bodies;
use crate::simd::Lanes;

/// The sine of the angle within which even elastic surfaces are opposed.
const OPPOSED: f32 = 1e-3;
/// The room, in radii, at which a closing gap is closed. Each bounce in one gains speed.
const CLOSING_ROOM: f32 = 0.05;

impl Surfaces<'_> {
    /// Whether a ball that has just met a surface is caught: in a wedge whose angle is small beside
    /// the bounces' loss, or by the surfaces' own motion.
    pub fn is_wedged(
        &self,
        bodies: &Bodies,
        ball: usize,
        time: f32,
        struck: &Touch,
        restitution: f32,
        only_if_forced: bool,
    ) -> bool {
        let (disc, mut touches) = (&Disc::of(bodies, ball, time), Touches::default());
        self.gather(&mut touches, disc, CLOSING_ROOM * disc.radius);
        let widest = ((1.0 - restitution) / (1.0 + restitution)).greater(0.0) + OPPOSED;
        touches.iter().any(|other| {
            let is_opposed = other.normal.dot(struck.normal) < 0.0
                && other.normal.cross(struck.normal).abs() < widest;
            (is_opposed && !only_if_forced && other.gap <= TOUCHING * other.skin)
                || self.edges.movers().is_some_and(|movers| {
                    (movers.forces_in)(self, bodies, ball, time, [struck, other], is_opposed)
                })
        })
    }

    /// Whether two surfaces close on a ball, or a kick, a belt or a wheel's rim drives it back
    /// into their corner at each bounce.
    pub fn forces_in(
        &self,
        bodies: &Bodies,
        ball: usize,
        time: f32,
        [struck, other]: [&Touch; 2],
        is_opposed: bool,
    ) -> bool {
        let advance = |touch: &Touch| {
            self.bearing(touch, bodies, ball, Vec2::ZERO, [time, 0.0]).carried.dot(touch.normal)
        };
        let material = self.material(struck.other());
        let turns = matches!(struck.other(), Other::Obstacle(slot) if self.obstacles.part(slot).rig.turns());
        let is_lively = material.belt != 0.0 || material.kick > 0.0 || turns;
        let drives = is_lively && material.friction.or(bodies.details(ball).friction) > 0.0;
        (is_opposed && advance(struck) + advance(other) > 0.0)
            || (drives && other.other != struck.other && other.gap <= TOUCHING * other.skin)
    }
}
