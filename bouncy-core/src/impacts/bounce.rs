//! The law of one impact, and what an edge does to a ball that reaches it.
//!
//! Normals, tangents and rim speeds are as in the surfaces' `reaction`.

use crate::bodies::{Bodies, flags};
use crate::events::{Budget, Hit, Log, capped, count};
use crate::frame::{Frame, GLANCE};
use crate::geometry::NOISE;

use crate::links::Blow;
use crate::simd::Lanes;
use crate::surfaces::{
    AtThroat, Disc, EdgeKind, Material, Other, Plain, Support, Surfaces, Touch, Touches,
};
use crate::{Edge, Vec2};

/// Even an elastic bounce ends when it takes less than this part of a glance.
const BRIEFEST_BOUNCE: f32 = 1.0 / 64.0;
/// The impacts that a ball has in a frame before it is asked whether it is wedged.
const RATTLE: u32 = 3;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rule {
    Exact,
    /// The ball sticks if it could not rise for one whole step, of this many seconds.
    Euler(f32),
    /// No rebound, for a ball that has no work left.
    Dead,
}

/// How a ball comes away from a surface.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    Free,
    Lying,
    /// It goes no further into any surface that it touches.
    Wedged,
}

/// All that an impact needs to know of a surface's motion.
#[derive(Clone, Copy)]
pub(crate) struct Bearing {
    /// The velocity with which it would carry the ball along.
    pub carried: Vec2,
    /// That of its material where the ball touches it, but for a belt.
    pub rubbed: Vec2,
    /// The acceleration that presses the ball onto it.
    pub pressed: f32,
}

/// What it takes to change a ball's course, and tell the caller.
pub(crate) struct Bouncer<'s, 'a> {
    pub bodies: &'s mut Bodies<'a>,
    pub surfaces: &'s Surfaces<'a>,
    pub log: &'s mut Log<'a>,
    pub budget: &'s mut Budget,
    pub frame: &'s Frame,
}

impl Bouncer<'_, '_> {
    /// Whether a rebound against an acceleration of `pressed` ends too soon to see: either it and
    /// all that follow it fit in a glance, or it is a sliver of one.
    fn dies_out(&self, rebound: f32, restitution: f32, pressed: f32) -> bool {
        2.0 * rebound < (1.0 - restitution).greater(BRIEFEST_BOUNCE) * pressed * self.frame.glance
    }

    /// Whether a meeting is an impact, and not just rounding or the start of lasting contact.
    #[inline(always)]
    fn is_felt(&self, ball: usize, approach: f32, pressed: f32) -> bool {
        let settling = 0.5 * BRIEFEST_BOUNCE * pressed * self.frame.glance;
        approach > settling.greater(NOISE / GLANCE * self.bodies.radius(ball))
    }

    /// Tells the caller of an impact whose time is the frame's.
    #[inline]
    pub fn record(&mut self, hit: Hit) {
        self.bodies
            .touch_code()
            .inspect(|touches| (touches.strike)(self, hit.ball, hit.other, hit.time));
        self.log.record(self.bodies, Hit { time: self.frame.start + hit.time, ..hit });
    }

    #[inline]
    pub fn cap_speed(&mut self, ball: usize) {
        if let (velocity, 1) = capped::<f32>(self.bodies.velocities(ball), self.bodies.radius(ball))
        {
            self.bodies.set_velocity(ball, velocity.into());
            count(&mut self.log.report.speed_capped);
        }
    }

    /// Spends a ball's work on an impact.
    #[inline]
    pub fn rule_for(&mut self, ball: usize) -> Rule {
        // The solver will hold a ball that it has, so a rattle need not be followed to its end.
        let is_rattling =
            self.bodies.is(ball, flags::SOLVED) && !Budget::has_share(self.bodies, ball);
        if self.budget.spend(self.bodies, ball) && !is_rattling { Rule::Exact } else { Rule::Dead }
    }

    /// Does what an edge does to a ball that has reached it.
    pub fn cross_edge(&mut self, ball: usize, edge: Edge, time: f32, rule: Rule) -> Outcome {
        let (edges, radius) = (&self.surfaces.edges, self.bodies.radius(ball));
        let line = edges.lines(radius).line(edge);
        if !edges.is_periodic(edge) {
            let position = edge.with_component(self.bodies.position(ball), line);
            self.bodies.set_position(ball, position);
        }
        match edges.kind(edge) {
            EdgeKind::Wall => return self.bounce_off(ball, &Touch::of_wall(edge), time, rule),
            EdgeKind::Wrap | EdgeKind::Drain | EdgeKind::Periodic => {
                edges.extras().inspect(|extras| (extras.wrap_or_drain)(self, ball, edge, time));
            }
            EdgeKind::Open => {
                self.bodies.mark(ball, flags::STALLED);
                count(&mut self.log.report.out_of_range);
            }
        }
        Outcome::Free
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn bearing(&self, ball: usize, touch: &Touch, time: f32) -> Bearing {
        if let Some((machinery, slot)) = self.surfaces.machine(touch.other()) {
            return (machinery.bearing)(self, ball, slot, touch, time);
        }
        let (carried, pull) =
            (self.surfaces.velocity(touch.other()), self.frame.field.pull(self.bodies, ball));
        Bearing { carried, rubbed: carried, pressed: -pull.dot(touch.normal) }
    }

    /// Bounces a ball off a wall or an obstacle.
    pub fn bounce_off(&mut self, ball: usize, touch: &Touch, time: f32, rule: Rule) -> Outcome {
        let (other, normal, velocity) = (touch.other(), touch.normal, self.bodies.velocity(ball));
        let surface = self.surfaces.material(other);
        let Bearing { carried, rubbed, pressed } = self.bearing(ball, touch, time);
        let closing = carried - velocity;
        let approach = closing.dot(normal).greater(0.0);
        let restitution = surface.restitution.or(self.bodies.restitution(ball));
        let is_felt = self.is_felt(ball, approach, pressed);
        let rebound = restitution * approach + if is_felt { surface.kick } else { 0.0 };
        let dies_out = match rule {
            Rule::Euler(dt) => rebound <= pressed * dt,
            _ => self.dies_out(rebound, restitution, pressed),
        };
        let is_wedged = || {
            // A ball too slow to climb out again is as good as dead.
            let is_spent = self.dies_out(
                restitution * closing.length(),
                restitution,
                self.frame.field.pull(self.bodies, ball).length(),
            );
            let restitution = if is_spent { 0.0 } else { restitution };
            // An elastic ball may yet rattle through a throat that it only just fits.
            let is_patient = restitution >= 1.0 && Budget::has_share(self.bodies, ball);
            self.is_wedged(ball, touch, time, restitution, is_patient)
        };
        let outcome = if rule == Rule::Dead
            || self.bodies.is(ball, flags::HELD)
            || (Budget::spent_on(self.bodies, ball) >= RATTLE && is_wedged())
        {
            Outcome::Wedged
        } else if rebound <= NOISE / GLANCE * self.bodies.radius(ball)
            || (pressed > 0.0 && (dies_out || approach < surface.rest_speed))
        {
            Outcome::Lying
        } else {
            Outcome::Free
        };
        let rebound = if outcome == Outcome::Free { rebound } else { 0.0 };
        let mass = self
            .strike_linked(ball, other, normal, rubbed, approach + rebound)
            .unwrap_or_else(|| {
                self.bodies.set_velocity(ball, velocity + normal * approach + normal * rebound);
                self.rub_surface(ball, other, normal, rubbed, approach + rebound);
                self.bodies.mass(ball)
            });
        if surface.jitter > 0.0
            && outcome == Outcome::Free
            && let Some(extras) = self.surfaces.edges.extras()
        {
            (extras.jitter)(self, ball, normal.perp() * surface.jitter, time);
        }
        self.cap_speed(ball);
        if is_felt {
            let impulse = mass * (approach + rebound);
            self.record(Hit { ball, other, time, normal, speed: approach, impulse });
        }
        outcome
    }

    /// If links share in an impact, lessens its approach by `change` and gives the effective mass.
    #[inline(always)]
    fn strike_linked(
        &mut self,
        ball: usize,
        other: Other,
        normal: Vec2,
        rubbed: Vec2,
        change: f32,
    ) -> Option<f32> {
        let links = self.bodies.link_code()?;
        let own = self.bodies.details(ball).friction;
        let (friction, surface) = match other {
            Other::Ball(other) => {
                (own.lesser(self.bodies.details(other).friction), &Material::PLAIN)
            }
            _ => (self.surfaces.material(other).friction.or(own), self.surfaces.material(other)),
        };
        let other = if let Other::Ball(other) = other { Some(other) } else { None };
        let passing = rubbed.dot(normal.perp()) + surface.belt;
        (links.strike)(self.bodies, &Blow { ball, other, normal, change, friction, passing })
    }

    /// The friction of an impact that changed a ball's speed along the normal by `change`.
    #[inline]
    pub fn rub_surface(
        &mut self,
        ball: usize,
        other: Other,
        normal: Vec2,
        rubbed: Vec2,
        change: f32,
    ) {
        let surface = self.surfaces.material(other);
        let friction = surface.friction.or(self.bodies.details(ball).friction);
        if friction > 0.0 {
            let (velocity, rim) = (self.bodies.velocity(ball), self.bodies.rim(ball));
            let passing = (velocity - rubbed).dot(normal.perp()) - surface.belt;
            let across = ((rim - passing) / 3.0).within(friction * change);
            self.bodies.set_velocity(ball, velocity + normal.perp() * across);
            self.bodies.turn(ball, -2.0 * across);
        }
    }

    /// Bounces two balls that touch, against a relative acceleration of `pull`. Gives the approach,
    /// or `None` if they stuck together.
    pub fn bounce_pair(
        &mut self,
        a: usize,
        b: usize,
        pull: Vec2,
        time: f32,
        rule: Rule,
    ) -> Option<f32> {
        let offset = self.bodies.offset(a, b);
        let (normal, distance) = offset.direction()?;
        let relative = self.bodies.relative_velocity(a, b);
        // The approach over the distance. A rounded unit normal is a little too long on average,
        // which would heat a gas; the offset itself has no such bias.
        let rate = (-relative.dot(offset) / offset.length_squared()).greater(0.0);
        let (approach, pressed) = (rate * distance, -pull.dot(normal));
        let restitution = self.bodies.restitution_between(a, b);
        let sticks = rule == Rule::Dead
            || self.bodies.either(a, b) & flags::HELD != 0
            || restitution * approach == 0.0
            || self.dies_out(restitution * approach, restitution, pressed);
        let gain = if sticks { 1.0 } else { 1.0 + restitution };
        let mass = self
            .strike_linked(a, Other::Ball(b), normal, Vec2::ZERO, gain * approach)
            .unwrap_or_else(|| {
                let mass = self.exchange(a, b, offset * (gain * rate));
                self.rub_pair(a, b, normal, gain * approach);
                mass
            });
        self.cap_speed(a);
        self.cap_speed(b);
        if self.is_felt(a, approach, pressed) {
            let (other, impulse) = (Other::Ball(b), mass * gain * approach);
            self.record(Hit { ball: a, other, time, normal, speed: approach, impulse });
        }
        (!sticks).then_some(approach)
    }

    /// The parts of a change in two balls' relative velocity that each takes.
    #[inline]
    fn shares(&self, a: usize, b: usize) -> (f32, f32) {
        let (mass_a, mass_b) = (self.bodies.mass(a), self.bodies.mass(b));
        (mass_b / (mass_a + mass_b), mass_a / (mass_a + mass_b))
    }

    /// Changes the first ball's velocity as seen from the second, and gives their effective mass.
    #[inline]
    pub fn exchange(&mut self, a: usize, b: usize, change: Vec2) -> f32 {
        let (share_a, share_b) = self.shares(a, b);
        for &(ball, share) in &[(a, share_a), (b, -share_b)] {
            let velocity = self.bodies.velocity(ball) + change * share;
            self.bodies.set_velocity(ball, velocity);
        }
        self.bodies.mass(a) * share_a
    }

    /// The friction of an impact that changed two balls' approach by `change`.
    #[inline]
    pub fn rub_pair(&mut self, a: usize, b: usize, normal: Vec2, change: f32) {
        let bodies = &*self.bodies;
        if !bodies.census().spinning {
            return;
        }
        let friction = bodies.details(a).friction.lesser(bodies.details(b).friction);
        let rims = bodies.rim(a) + bodies.rim(b);
        let slip = bodies.relative_velocity(a, b).dot(normal.perp()) - rims;
        let (across, (share_a, share_b)) =
            ((-slip / 3.0).within(friction * change), self.shares(a, b));
        self.exchange(a, b, normal.perp() * across);
        self.bodies.turn(a, -2.0 * across * share_a);
        self.bodies.turn(b, -2.0 * across * share_b);
    }

    /// Puts a ball on the surfaces that it lies on at `time`, and says how it goes on from there.
    pub fn support(&mut self, ball: usize, time: f32, outcome: Outcome) -> Support {
        let (mut disc, pull) =
            (Disc::of(self.bodies, ball, time), self.frame.field.pull(self.bodies, ball));
        let left = (self.frame.length - time).greater(f32::EPSILON * self.frame.length);
        let at_throat = match outcome {
            Outcome::Wedged => AtThroat::IsWedged,
            _ if self.bodies.restitution(ball) >= 1.0 => AtThroat::Rebounds,
            _ => AtThroat::Stops,
        };
        let mut touches = Touches::default();
        self.surfaces.gather_with_hidden(&mut touches, &disc, 0.0);
        let (surfaces, times) = (self.surfaces, [left, self.frame.glance]);
        let support = match surfaces.obstacles.machinery_in_use() {
            Some(machinery) => {
                (machinery.support)(surfaces, &mut touches, &mut disc, pull, times, at_throat)
            }
            None => surfaces.support::<Plain>(&mut touches, &mut disc, pull, times, at_throat),
        };
        if support.shift != Vec2::ZERO {
            self.surfaces.edges.move_within(self.bodies, ball, disc.position + support.shift);
            self.bodies.raise(ball, flags::MOVED);
        }
        self.bodies.set_velocity(ball, support.velocity);
        self.bodies.turn(ball, support.rim - self.bodies.rim(ball));
        self.bodies.lower(ball, flags::LYING);
        self.bodies.raise(ball, if support.is_lying { flags::LYING } else { 0 });
        if support.is_pinched {
            crate::events::note_pinch(self.bodies, ball, &mut self.log.report.pinched);
        }
        self.bodies.touch_code().inspect(|touches| (touches.lay)(self, ball, time));
        support
    }
}
