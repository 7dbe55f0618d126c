//! How a ball that lies on surfaces goes on along them.

use super::{Movement, Other, Plain, Surfaces, Touch, Touches};
use crate::bodies::Bodies;
use crate::forces::{SLOWEST, flushed};
use crate::geometry::{Motion, NOISE};
use crate::simd::Lanes;
use crate::{Layers, Vec2};

/// The furthest that a ball follows a curve on one parabola, in radians.
const LONGEST_TURN: f32 = 0.1;
/// The shortest that one support lasts, as a part of the time that is left.
const SHORTEST_SUPPORT: f32 = 1.0 / 16.0;
/// How far past the end of a flat side a ball is supported by it, in radii.
pub(super) const OVERHANG: f32 = 0.01;

/// A ball leaves a surface when it would take longer than this part of a glance to stop rising.
const LIFT_OFF: f32 = 1.0 / 16.0;
/// Surfaces that change a velocity by this many slow approaches are nearly opposed.
const THROAT: f32 = 3.0;

/// A ball, as a surface sees it.
#[derive(Clone, Copy)]
pub(crate) struct Disc {
    pub position: Vec2,
    pub velocity: Vec2,
    pub rim: f32,
    pub radius: f32,
    pub friction: f32,
    pub rolling_resistance: f32,
    pub layers: Layers,
    /// The time in the frame.
    pub time: f32,
}

impl Disc {
    #[cfg_attr(not(small), inline(always))]
    pub fn of(bodies: &Bodies, ball: usize, time: f32) -> Self {
        let (details, radius) = (bodies.details(ball), bodies.radius(ball));
        Self {
            position: bodies.position(ball),
            velocity: bodies.velocity(ball),
            rim: bodies.rim(ball),
            radius,
            friction: details.friction,
            rolling_resistance: details.rolling_resistance,
            layers: details.layers,
            time,
        }
    }

    /// The speed at which it barely leaves or approaches a surface that it is `pressed` on.
    fn slow(&self, pressed: f32, glance: f32) -> f32 {
        pressed * LIFT_OFF * glance + super::rounded_speed(self.velocity, self.radius)
    }

    /// Stops any motion that is slower than `noise`.
    #[cfg_attr(small, inline(never))]
    fn flush(&mut self, noise: f32) {
        if self.velocity.taxicab() < noise {
            self.velocity = Vec2::ZERO;
        }
        self.rim = flushed(self.rim, noise);
    }
}

/// What rounding leaves of the velocity of a ball that is held against a pull for a time.
#[inline]
fn noise(pull: Vec2, duration: f32) -> f32 {
    (NOISE * pull.taxicab() * duration).greater(SLOWEST)
}

/// What a ball does where the surfaces that it touches leave it no way on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AtThroat {
    Stops,
    Rebounds,
    /// It stops, and takes no approach as an impact, however fast.
    IsWedged,
}

/// How a ball goes on along the surfaces that it touches.
#[derive(Clone, Copy)]
pub(crate) struct Support {
    /// What takes it out of any that it is in.
    pub shift: Vec2,
    /// Its velocity and rim speed now, with which it neither enters nor barely leaves them.
    pub velocity: Vec2,
    pub rim: f32,
    /// Its velocity and rim speed after `span` seconds.
    pub last_velocity: Vec2,
    pub last_rim: f32,
    pub span: f32,
    /// The seconds after which it must be supported anew.
    pub lasts: f32,
    pub is_lying: bool,
    pub is_pinched: bool,
}

impl Support {
    #[inline]
    pub fn acceleration(&self) -> Vec2 {
        (self.last_velocity - self.velocity) / self.span
    }
}

impl Surfaces<'_> {
    /// Supports a ball under an acceleration of `pull`, for up to `left` seconds.
    ///
    /// Of all its `touches`, hidden or not, it lies on those that it barely leaves or approaches. Faster
    /// approaches are impacts, and are left to come.
    pub fn support<M: Movement>(
        &self,
        touches: &mut Touches,
        disc: &mut Disc,
        pull: Vec2,
        [left, glance]: [f32; 2],
        at_throat: AtThroat,
    ) -> Support {
        let shift = touches.admit(Vec2::ZERO, disc.radius);
        self.keep_lain_on::<M>(touches, disc, pull, glance, at_throat);
        let is_pinched = self.lay_on::<M>(touches, disc, pull, glance, at_throat);

        disc.flush(noise(pull, left));
        let mut support = Support {
            shift,
            velocity: disc.velocity,
            rim: disc.rim,
            last_velocity: Vec2::ZERO,
            last_rim: 0.0,
            span: 0.0,
            lasts: 0.0,
            is_lying: !touches.is_empty() || shift != Vec2::ZERO,
            is_pinched,
        };
        M::go_on(self, touches, disc, pull, [left, glance], &mut support);
        support
    }

    /// Completes a support on surfaces that are no machines.
    #[inline(always)]
    pub(super) fn go_on_plainly(
        &self,
        touches: &[Touch],
        disc: &Disc,
        pull: Vec2,
        left: f32,
        support: &mut Support,
    ) {
        let span = self.longest_span(touches, disc, pull, left);
        self.run_on::<Plain>(touches, disc, pull, [span, left], support, |last, span| {
            self.react_along::<Plain>(
                touches,
                &|touch| self.chord(touch, disc, pull, span),
                last,
                span,
            )
        });
        support.lasts =
            self.time_on_sides(touches, disc, support.acceleration()).lesser(support.span);
    }

    /// Finds how a ball ends a `span` of the time that is `left`, or a shorter one if it turns back.
    /// `react` does what the surfaces do to a ball that has had the pull of a span.
    #[inline(always)]
    pub(super) fn run_on<M: Movement>(
        &self,
        touches: &[Touch],
        disc: &Disc,
        pull: Vec2,
        [mut span, left]: [f32; 2],
        support: &mut Support,
        react: impl Fn(&mut Disc, f32) -> bool,
    ) {
        loop {
            let mut last = Disc { velocity: disc.velocity + pull * span, ..*disc };
            let is_pinched = react(&mut last, span);
            if !self.turns_back::<M>(touches, disc, &last, pull) || span <= SHORTEST_SUPPORT * left
            {
                last.flush(noise(pull, left));
                (support.last_velocity, support.last_rim) = (last.velocity, last.rim);
                (support.span, support.lasts) = (span, span);
                support.is_pinched |= is_pinched;
                return;
            }
            span *= 0.5;
        }
    }

    /// Keeps the touches that a ball barely leaves or approaches.
    #[cfg_attr(small, inline(never))]
    fn keep_lain_on<M: Movement>(
        &self,
        touches: &mut Touches,
        disc: &Disc,
        pull: Vec2,
        glance: f32,
        at_throat: AtThroat,
    ) {
        touches.retain(|_, touch| {
            let carried = M::carried(self, touch.other(), disc);
            let parting = (disc.velocity - carried).dot(touch.normal);
            let pressed = M::pressed(self, touch, disc, pull, glance).greater(0.0);
            // An obstacle that is passing over the ball has already struck it.
            let is_covered = carried != Vec2::ZERO && touch.gap < -super::TOUCHING * touch.skin;
            // Another surface may turn all of the pull towards this one.
            parting
                <= disc.slow(
                    M::hardest(self, core::slice::from_ref(touch), disc, pull, glance),
                    glance,
                )
                && (at_throat == AtThroat::IsWedged
                    || is_covered
                    || -parting <= disc.slow(pressed, glance))
        });
        // Only a side that the ball lies on keeps it off an end.
        touches.drop_hidden(disc.radius);
    }

    /// Closes the gaps, and leaves the ball a velocity along its surfaces. Says whether it is pinched.
    fn lay_on<M: Movement>(
        &self,
        touches: &mut Touches,
        disc: &mut Disc,
        pull: Vec2,
        glance: f32,
        at_throat: AtThroat,
    ) -> bool {
        for touch in touches.iter_mut() {
            let (parting, pressed) = (
                (disc.velocity - M::carried(self, touch.other(), disc)).dot(touch.normal),
                M::pressed(self, touch, disc, pull, glance),
            );
            if (0.0..=pressed * LIFT_OFF * glance).contains(&parting) {
                disc.velocity -= touch.normal * parting;
            }
            touch.gap = 0.0;
        }
        let slow = disc.slow(M::hardest(self, touches, disc, pull, glance), glance);
        if touches.is_pocket(pull) {
            let carried = M::carried(self, touches[0].other(), disc);
            if (disc.velocity - carried).length() <= slow {
                disc.velocity = carried;
            }
        }
        // No time passes, so there is no damping, and a gap of zero needs no duration.
        let (arrival, is_pinched) =
            (disc.velocity, self.react::<M>(touches, disc, f32::MIN_POSITIVE));
        // Only a throat takes more than a slow approach. An elastic ball would rattle back out of it.
        let jolt = disc.velocity - arrival;
        if at_throat == AtThroat::Rebounds && jolt.length() > THROAT * slow {
            disc.velocity += jolt;
            self.react::<M>(touches, disc, f32::MIN_POSITIVE);
        }
        is_pinched
    }

    /// How much of the time that is `left` one parabola can follow the curves that a ball is on.
    fn longest_span(&self, touches: &[Touch], disc: &Disc, pull: Vec2, left: f32) -> f32 {
        touches.iter().fold(left, |span, touch| {
            let speed = (disc.velocity - self.velocity(touch.other())).length();
            let turning = (speed + pull.length() * left) * touch.bend;
            (LONGEST_TURN / turning).lesser(span).greater(SHORTEST_SUPPORT * left)
        })
    }

    /// Whether a ball turns back on its way to its `last` state, where that matters. Friction is
    /// taken against the last motion, and would drive a ball that has yet to turn. A second surface
    /// would spread its turn over the whole span.
    #[inline(always)]
    fn turns_back<M: Movement>(
        &self,
        touches: &[Touch],
        disc: &Disc,
        last: &Disc,
        pull: Vec2,
    ) -> bool {
        touches.first().is_some_and(|touch| {
            let velocity = |disc: &Disc| disc.velocity - M::carried(self, touch.other(), disc);
            (touches.len() > 1 || self.material(touch.other()).friction.or(disc.friction) > 0.0)
                && velocity(disc).dot(pull) < 0.0
                && velocity(disc).dot(velocity(last)) <= 0.0
        })
    }

    /// When a ball goes past the end of a flat side that it touches.
    #[cfg_attr(small, inline(never))]
    fn time_on_sides(&self, touches: &[Touch], disc: &Disc, acceleration: Vec2) -> f32 {
        let mut first = f32::INFINITY;
        for touch in touches.iter().filter(|touch| touch.bend == 0.0) {
            if let Other::Obstacle(slot) = touch.other() {
                let velocity = disc.velocity - self.obstacles.get(slot).velocity;
                let motion = Motion { position: disc.position, velocity, acceleration };
                let side = self.obstacles.capsule_at(slot, disc.time);
                first = first.lesser(side.time_beside(&motion, OVERHANG * disc.radius));
            }
        }
        first
    }

    /// The normal and the gap of the line that a ball takes along a surface for `span` seconds. On a
    /// curve that is the chord, and a force square to it does no work.
    fn chord(&self, touch: &Touch, disc: &Disc, pull: Vec2, span: f32) -> (Vec2, f32) {
        if touch.bend == 0.0 {
            return (touch.normal, touch.gap);
        }
        let (relative, tangent) =
            (disc.velocity - self.velocity(touch.other()), touch.normal.perp());
        let travel = (relative + pull * (0.5 * span)).dot(tangent) * span;
        let middle = touch.normal + tangent * (0.5 * travel * touch.bend);
        let (normal, _) = middle.direction().unwrap_or_default();
        (normal, relative.dot(tangent) * tangent.dot(normal) * span)
    }
}
