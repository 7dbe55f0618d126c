//! What the surfaces that a ball touches do to it, all at once.
//!
//! A normal points towards the ball, and its tangent is its perpendicular. A ball's rim speed is
//! its spin × its radius, so a contact slips at velocity · tangent - rim speed. An impulse across
//! a disc changes the rim speed twice as much as the velocity, and so the slip three times as much.

use super::touches::MOST_TOUCHES;
use super::{Disc, Material, Movement, Surfaces, Touch};
use crate::Vec2;
use crate::geometry::{Plane, Projection, project};
use crate::simd::Lanes;

/// What a surface does to a ball that moves along it at `speed`: the change of speed from friction,
/// up to `grip`, and the change of rim speed from rolling resistance, up to `brake`.
#[cfg_attr(not(small), inline(always))]
pub(crate) fn rub<L: Lanes>(speed: L, rim: L, grip: L, brake: L) -> (L, L) {
    // The braking that would stop the ball dead is the best first guess at it.
    let stop = L::zero() - (rim + (speed + speed));
    let stops = speed.magnitude().at_most(grip) & stop.magnitude().at_most(brake);
    let slide = ((rim + stop.within(brake) - speed) / L::splat(3.0)).within(grip);
    let roll = (slide + slide - rim).within(brake);
    (L::select(stops, L::zero() - speed, slide), L::select(stops, stop, roll))
}

impl Surfaces<'_> {
    /// Changes a ball's velocity and rim speed so that within `duration` it closes no more than
    /// each gap, with the friction that comes of that. Says whether a moving surface left it no room;
    /// the still ones then hold it, and the moving ones do not.
    #[inline(always)]
    pub fn react<M: Movement>(&self, touches: &[Touch], disc: &mut Disc, duration: f32) -> bool {
        self.react_along::<M>(touches, &|touch| (touch.normal, touch.gap), disc, duration)
    }

    /// The same, with the normal and the gap that `line` gives for each touch.
    #[cfg_attr(not(small), inline(always))]
    pub(super) fn react_along<M: Movement>(
        &self,
        touches: &[Touch],
        line: &dyn Fn(&Touch) -> (Vec2, f32),
        disc: &mut Disc,
        duration: f32,
    ) -> bool {
        let mut planes = [Plane::default(); MOST_TOUCHES];
        let planes = &mut planes[..touches.len()];
        for (plane, touch) in planes.iter_mut().zip(touches) {
            let (normal, gap) = line(touch);
            *plane = Plane {
                normal,
                least: M::carried(self, touch.other(), disc).dot(normal) - gap / duration,
            };
        }
        let (projection, is_pinched) = match project(planes, disc.velocity) {
            Some(projection) => (projection, false),
            None => self.without_movers::<M>(touches, planes, disc),
        };
        disc.velocity = projection.vector;
        match projection.pushes {
            [Some((at, push)), None] => {
                let (other, normal) = (touches[at].other(), planes[at].normal);
                let speed = M::passing(self, other, normal, disc);
                self.slide(self.material(other), normal, [speed, push], disc, duration);
                // In a corner, one surface's friction presses the ball onto the other.
                if touches.len() > 1 {
                    disc.velocity = project(planes, disc.velocity).unwrap_or(projection).vector;
                }
            }
            // A ball between two surfaces cannot roll, so all that friction does is brake its spin.
            pushes => {
                for &(at, push) in pushes.iter().flatten() {
                    let (other, surface) =
                        (touches[at].other(), self.material(touches[at].other()));
                    let slip =
                        M::passing(self, other, planes[at].normal, disc) - surface.belt - disc.rim;
                    let friction = surface.friction.or(disc.friction);
                    disc.rim += slip.within(2.0 * (friction + disc.rolling_resistance) * push);
                }
            }
        }
        is_pinched
    }

    #[cold]
    fn without_movers<M: Movement>(
        &self,
        touches: &[Touch],
        planes: &mut [Plane],
        disc: &Disc,
    ) -> (Projection, bool) {
        let mut has_mover = false;
        for (plane, touch) in planes.iter_mut().zip(touches) {
            let is_mover = M::carried(self, touch.other(), disc).taxicab() > 0.0;
            plane.least = if is_mover { f32::MIN } else { plane.least.lesser(0.0) };
            has_mover |= is_mover;
        }
        let stopped = Projection { vector: Vec2::ZERO, pushes: [None; 2] };
        (project(planes, disc.velocity).unwrap_or(stopped), has_mover)
    }

    /// The friction on a ball that passes over a surface at `speed`, and has had a `push` from it.
    #[inline(always)]
    pub fn slide(
        &self,
        surface: &Material,
        normal: Vec2,
        [speed, push]: [f32; 2],
        disc: &mut Disc,
        duration: f32,
    ) {
        let grip = surface.friction.or(disc.friction) * push;
        let (tangent, speed) = (normal.perp(), speed - surface.belt);
        let (slide, roll) = rub(speed, disc.rim, grip, 2.0 * disc.rolling_resistance * push);
        disc.velocity += tangent * slide;
        disc.rim += roll - 2.0 * slide;
        if surface.roll_damping > 0.0
            && let Some(extras) = self.edges.extras()
        {
            (extras.damp_roll)(disc, tangent, speed + slide, surface.roll_damping * duration);
        }
    }
}
