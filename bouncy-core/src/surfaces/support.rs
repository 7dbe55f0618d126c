//! What the surfaces that a ball touches do to it, all at once.
//!
//! A normal points towards the ball, and its tangent is its perpendicular. A ball's rim speed is
//! its spin × its radius, so a contact slips at velocity · tangent - rim speed. An impulse across
//! a disc changes the rim speed twice as much as the velocity, and so the slip three times as much.

use super::touches::MOST_TOUCHES;
use super::{Other, Surfaces, Touch, Touches};
use crate::bodies::Bodies;
use crate::forces::{SLOWEST, decay, flushed};
use crate::geometry::{Motion, NOISE, Plane, Projection, project};
use crate::simd::Lanes;
use crate::{Layers, Vec2};

/// The furthest that a ball follows a curve on one parabola, in radians.
const LONGEST_TURN: f32 = 0.1;
/// The shortest that one support lasts, as a part of the time that is left.
const SHORTEST_SUPPORT: f32 = 1.0 / 16.0;
/// How far past the end of a flat side a ball is supported by it, in radii.
const OVERHANG: f32 = 0.01;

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
}

impl Disc {
    #[inline]
    pub fn of(bodies: &Bodies, ball: usize) -> Self {
        let (details, radius) = (bodies.details(ball), bodies.radius(ball));
        Self {
            position: bodies.position(ball),
            velocity: bodies.velocity(ball),
            rim: bodies.spin[ball] * radius,
            radius,
            friction: details.friction,
            rolling_resistance: details.rolling_resistance,
            layers: details.layers,
        }
    }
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

/// What a surface does to a ball that moves along it at `speed`: the change of speed from friction,
/// up to `grip`, and the change of rim speed from rolling resistance, up to `brake`.
#[inline]
fn rub(speed: f32, rim: f32, grip: f32, brake: f32) -> (f32, f32) {
    // The braking that would stop the ball dead is the best first guess at it.
    let stop = -(rim + 2.0 * speed);
    if speed.abs() <= grip && stop.abs() <= brake {
        return (-speed, stop);
    }
    let slide = ((rim + stop.within(brake) - speed) / 3.0).within(grip);
    (slide, (2.0 * slide - rim).within(brake))
}

impl Surfaces<'_> {
    /// Changes a ball's velocity and rim speed so that within `duration` it closes no more than
    /// each gap, with the friction that comes of that. Says whether a moving surface left it no room;
    /// the still ones then hold it, and the moving ones do not.
    #[cfg_attr(not(small), inline(always))]
    pub fn react(&self, touches: &[Touch], disc: &mut Disc, duration: f32) -> bool {
        self.react_along(touches, &|touch| (touch.normal, touch.gap), disc, duration)
    }

    /// The same, with the normal and the gap that `line` gives for each touch.
    #[cfg_attr(not(small), inline(always))]
    fn react_along(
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
                least: self.material(touch.other()).1.dot(normal) - gap / duration,
            };
        }
        let (projection, is_pinched) = match project(planes, disc.velocity) {
            Some(projection) => (projection, false),
            None => self.without_movers(touches, planes, disc.velocity),
        };
        disc.velocity = projection.vector;
        match projection.pushes {
            [Some((at, push)), None] => {
                self.slide(touches[at].other(), planes[at].normal, push, disc, duration);
                // In a corner, one surface's friction presses the ball onto the other.
                if touches.len() > 1 {
                    disc.velocity = project(planes, disc.velocity).unwrap_or(projection).vector;
                }
            }
            // A ball between two surfaces cannot roll, so all that friction does is brake its spin.
            pushes => {
                for (at, push) in pushes.into_iter().flatten() {
                    let (surface, carried) = self.material(touches[at].other());
                    let friction = surface.friction.unwrap_or(disc.friction);
                    let slip = (disc.velocity - carried).dot(planes[at].normal.perp()) - disc.rim;
                    disc.rim += slip.within(2.0 * (friction + disc.rolling_resistance) * push);
                }
            }
        }
        is_pinched
    }

    #[cold]
    fn without_movers(
        &self,
        touches: &[Touch],
        planes: &mut [Plane],
        wanted: Vec2,
    ) -> (Projection, bool) {
        let mut has_mover = false;
        for (plane, touch) in planes.iter_mut().zip(touches) {
            let is_mover = self.material(touch.other()).1 != Vec2::ZERO;
            plane.least = if is_mover { f32::MIN } else { plane.least.lesser(0.0) };
            has_mover |= is_mover;
        }
        let stopped = Projection { vector: Vec2::ZERO, pushes: [None; 2] };
        (project(planes, wanted).unwrap_or(stopped), has_mover)
    }

    #[cfg_attr(not(small), inline(always))]
    fn slide(&self, other: Other, normal: Vec2, push: f32, disc: &mut Disc, duration: f32) {
        let (surface, carried) = self.material(other);
        let grip = surface.friction.unwrap_or(disc.friction) * push;
        let tangent = normal.perp();
        let speed = (disc.velocity - carried).dot(tangent);
        let (slide, roll) = rub(speed, disc.rim, grip, 2.0 * disc.rolling_resistance * push);
        disc.velocity += tangent * slide;
        disc.rim += roll - 2.0 * slide;
        if surface.roll_damping > 0.0 {
            let kept = decay(surface.roll_damping * duration);
            disc.velocity += tangent * ((speed + slide) * (kept - 1.0));
            disc.rim *= kept;
        }
    }

    /// Supports a ball under an acceleration of `pull`, from `time` on for up to `left` seconds.
    ///
    /// Of all its `touches`, hidden or not, it lies on those that it barely leaves or approaches. Faster
    /// approaches are impacts, and are left to come.
    pub fn support(
        &self,
        touches: &mut Touches,
        disc: &Disc,
        pull: Vec2,
        [time, left]: [f32; 2],
        glance: f32,
        at_throat: AtThroat,
    ) -> Support {
        let (mut moved, mut span) = (*disc, left);
        let shift = touches.admit(Vec2::ZERO, disc.radius);
        let slow = |pressed: f32| {
            pressed * LIFT_OFF * glance + super::rounded_speed(disc.velocity, disc.radius)
        };
        touches.retain(|touch| {
            let carried = self.material(touch.other()).1;
            let parting = (disc.velocity - carried).dot(touch.normal);

            // An obstacle that is passing over the ball has already struck it.
            let is_covered = carried != Vec2::ZERO && touch.gap < -super::TOUCHING * touch.skin;
            // Another surface may turn all of the pull towards this one.
            parting <= slow(pull.length())
                && (at_throat == AtThroat::IsWedged
                    || is_covered
                    || -parting <= slow((-pull.dot(touch.normal)).greater(0.0)))
        });
        // Only a side that the ball lies on keeps it off an end.
        touches.drop_hidden(disc.radius);
        touches.retain(|touch| {
            let relative = moved.velocity - self.material(touch.other()).1;
            let parting = relative.dot(touch.normal);
            if (0.0..=-pull.dot(touch.normal) * LIFT_OFF * glance).contains(&parting) {
                moved.velocity -= touch.normal * parting;
            }
            if touch.bend > 0.0 {
                let turning = (relative.length() + pull.length() * left) * touch.bend;
                span = span.lesser((LONGEST_TURN / turning).greater(SHORTEST_SUPPORT * left));
            }
            touch.gap = 0.0;
            true
        });
        if touches.is_pocket(pull) {
            let carried = self.material(touches[0].other()).1;
            let is_caught =
                (moved.velocity - carried).length() <= pull.length() * LIFT_OFF * glance;
            moved.velocity = if is_caught { carried } else { moved.velocity };
        }
        // No time passes, so there is no damping, and a gap of zero needs no duration.
        let (arrival, mut is_pinched) =
            (moved.velocity, self.react(touches, &mut moved, f32::MIN_POSITIVE));
        // Only a throat takes more than a slow approach. An elastic ball would rattle back out of it.
        let jolt = moved.velocity - arrival;
        if at_throat == AtThroat::Rebounds && jolt.length() > THROAT * slow(pull.length()) {
            moved.velocity += jolt;
            self.react(touches, &mut moved, f32::MIN_POSITIVE);
        }
        // What rounding leaves of a stopped ball's velocity.
        let noise = (NOISE * pull.taxicab() * left).greater(SLOWEST);
        let stopped =
            |velocity: Vec2| if velocity.taxicab() < noise { Vec2::ZERO } else { velocity };
        let (velocity, rim) = (stopped(moved.velocity), flushed(moved.rim, noise));

        let last = loop {
            let mut last = Disc { velocity: velocity + pull * span, ..moved };
            let chord = |touch: &Touch| self.chord(touch, velocity, pull, span);
            is_pinched |= self.react_along(touches, &chord, &mut last, span);
            // Friction is taken against the last motion, and would drive a ball that has yet to turn.
            // A second surface would spread its turn over the whole span.
            let turns_back = touches.first().is_some_and(|touch| {
                let (surface, carried) = self.material(touch.other());
                (touches.len() > 1 || surface.friction.unwrap_or(disc.friction) > 0.0)
                    && (velocity - carried).dot(pull) < 0.0
                    && (velocity - carried).dot(last.velocity - carried) <= 0.0
            });
            if !turns_back || span <= SHORTEST_SUPPORT * left {
                break last;
            }
            span *= 0.5;
        };

        let mut support = Support {
            shift,
            velocity,
            rim,
            last_velocity: stopped(last.velocity),
            last_rim: flushed(last.rim, noise),
            span,
            lasts: span,
            is_lying: !touches.is_empty() || shift != Vec2::ZERO,
            is_pinched,
        };
        for touch in touches.iter().filter(|touch| touch.bend == 0.0) {
            if let Other::Obstacle(slot) = touch.other() {
                let velocity = velocity - self.obstacles.get(slot).velocity;
                let motion = Motion {
                    position: disc.position,
                    velocity,
                    acceleration: support.acceleration(),
                };
                let side = self.obstacles.capsule_at(slot, time);
                support.lasts =
                    support.lasts.lesser(side.time_beside(&motion, OVERHANG * disc.radius));
            }
        }
        support
    }

    /// The normal and the gap of the line that a ball takes along a surface for `span` seconds. On a
    /// curve that is the chord, and a force square to it does no work.
    fn chord(&self, touch: &Touch, velocity: Vec2, pull: Vec2, span: f32) -> (Vec2, f32) {
        if touch.bend == 0.0 {
            return (touch.normal, touch.gap);
        }
        let (relative, tangent) = (velocity - self.material(touch.other()).1, touch.normal.perp());
        let travel = (relative + pull * (0.5 * span)).dot(tangent) * span;
        let middle = touch.normal + tangent * (0.5 * travel * touch.bend);
        let (normal, _) = middle.direction().unwrap_or_default();
        (normal, relative.dot(tangent) * tangent.dot(normal) * span)
    }

    /// Whether a ball that has just met a surface is caught between it and another, so that its
    /// bounces would never end. They do not where the wedge's angle is small beside their loss.
    pub fn is_wedged(
        &self,
        disc: &Disc,
        struck: Other,
        normal: Vec2,
        restitution: f32,
        time: f32,
        only_if_closing: bool,
    ) -> bool {
        /// The sine of the angle within which even elastic surfaces are opposed.
        const OPPOSED: f32 = 1e-3;
        /// The room, in radii, at which a closing gap is closed. Each bounce in one gains speed.
        const CLOSING_ROOM: f32 = 0.05;
        let mut touches = Touches::default();
        self.gather(&mut touches, disc, time, CLOSING_ROOM * disc.radius);
        let widest = ((1.0 - restitution) / (1.0 + restitution)).greater(0.0) + OPPOSED;
        touches.iter().any(|touch| {
            let closing = self.material(touch.other()).1.dot(touch.normal)
                + self.material(struck).1.dot(normal);
            (closing > 0.0 || (!only_if_closing && touch.gap <= super::TOUCHING * touch.skin))
                && touch.normal.dot(normal) < 0.0
                && touch.normal.cross(normal).abs() < widest
        })
    }
}
