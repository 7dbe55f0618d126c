//! The law of one impact.
//!
//! The normal points towards the ball, and the tangent is its perpendicular. A ball's rim speed is
//! its spin × its radius, so the contact slips at velocity · tangent - rim speed. An impulse across
//! a disc changes the rim speed twice as much as the velocity, and so the slip three times as much.

use super::motion::NOISE;
use super::{Engine, GLANCE};
use crate::Vec2;

use crate::rng::{mix, signed_unit};
use crate::simd::Lanes;
use crate::store::{Other, flags};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rule {
    Exact,
    /// The ball sticks if it could not rise for one whole step, of this many seconds.
    Euler(f32),
    /// No rebound, for a ball that is wedged or has no work left.
    Dead,
}

/// What a surface does to a ball that moves along it at `speed`: the change of speed from friction,
/// up to `grip`, and the change of rim speed from rolling resistance, up to `brake`.
#[inline]
pub(super) fn rub(speed: f32, rim: f32, grip: f32, brake: f32) -> (f32, f32) {
    // The braking that would stop the ball dead is the best first guess at it.
    let stop = -(rim + 2.0 * speed);
    if speed.abs() <= grip && stop.abs() <= brake {
        return (-speed, stop);
    }
    let slide = ((rim + stop.within(brake) - speed) / 3.0).within(grip);
    (slide, (2.0 * slide - rim).within(brake))
}

impl Engine<'_> {
    /// Whether a rebound against an acceleration of `pressed` ends too soon to see: either it and
    /// all that follow it fit in a glance, or it is a sliver of one.
    fn dies_out(&self, approach: f32, restitution: f32, pressed: f32) -> bool {
        2.0 * restitution * approach
            < (1.0 - restitution).greater(1.0 / 64.0) * pressed * self.glance
    }

    /// Whether a meeting is an impact, and not just rounding or the start of lasting contact.
    fn is_felt(&self, ball: usize, approach: f32, pressed: f32) -> bool {
        approach > (pressed * self.glance / 128.0).greater(NOISE / GLANCE * self.balls.radius(ball))
    }

    /// Bounces a ball off a wall or an obstacle, and says whether it stuck.
    pub(super) fn bounce_off(
        &mut self,
        ball: usize,
        other: Other,
        normal: Vec2,
        time: f32,
        rule: Rule,
    ) -> bool {
        let (&surface, carried) = self.surface_of(other);
        let (velocity, tangent) = (self.balls.velocity(ball), normal.perp());
        let approach = (carried - velocity).dot(normal).greater(0.0);
        let pressed = -self.pull(ball).dot(normal);
        let restitution = surface.restitution.unwrap_or(self.balls.restitution[ball]);
        let dies_out = match rule {
            Rule::Euler(dt) => restitution * approach <= pressed * dt,
            _ => self.dies_out(approach, restitution, pressed),
        };
        let sticks = rule == Rule::Dead
            || self.balls.is(ball, flags::HELD)
            || approach == 0.0
            || (pressed > 0.0 && (dies_out || approach < surface.rest_speed));
        let rebound = if sticks { 0.0 } else { restitution * approach };

        let mut across = 0.0;
        let friction = surface.friction.unwrap_or(self.balls.details[ball].friction);
        if friction > 0.0 {
            let radius = self.balls.radius(ball);
            let slip = (velocity - carried).dot(tangent) - self.balls.spin[ball] * radius;
            across = (-slip / 3.0).within(friction * (approach + rebound));
            self.balls.spin[ball] -= 2.0 * across / radius;
            self.census.spinning = true;
        }
        if surface.jitter > 0.0 && !sticks {
            across += surface.jitter * signed_unit(mix(self.luck(ball), time.to_bits().into()));
        }
        self.balls
            .set_velocity(ball, velocity + normal * approach + normal * rebound + tangent * across);
        self.cap_speed(ball);
        if self.is_felt(ball, approach, pressed) {
            self.record_impact(
                ball,
                other,
                time,
                normal,
                self.balls.mass[ball] * (approach + rebound),
            );
        }
        sticks
    }

    /// Bounces two balls that touch, and says whether they stuck together.
    pub(super) fn bounce_pair(&mut self, a: usize, b: usize, time: f32, rule: Rule) -> bool {
        let offset = self.balls.position(a) - self.balls.position(b);
        let Some((normal, distance)) = offset.direction() else { return true };
        let relative = self.balls.velocity(a) - self.balls.velocity(b);
        // The approach over the distance. A rounded unit normal is a little too long on average,
        // which would heat a gas; the offset itself has no such bias.
        let rate = (-relative.dot(offset) / offset.length_squared()).greater(0.0);
        let approach = rate * distance;
        let pressed = (self.acceleration(b) - self.acceleration(a)).dot(normal);
        let restitution = self.balls.restitution[a].lesser(self.balls.restitution[b]);
        let is_collapsing = restitution < 1.0 && self.work_done(a).max(self.work_done(b)) >= 24;
        let sticks = rule == Rule::Dead
            || self.balls.is(a, flags::HELD)
            || self.balls.is(b, flags::HELD)
            || approach == 0.0
            || self.dies_out(approach, restitution, pressed)
            || (is_collapsing && approach < self.pair_impact_speed(a, b, normal));
        let gain = if sticks { 1.0 } else { 1.0 + restitution };

        let (mass_a, mass_b) = (self.balls.mass[a], self.balls.mass[b]);
        let (share_a, share_b) = (mass_b / (mass_a + mass_b), mass_a / (mass_a + mass_b));
        let mut change = offset * (gain * rate);
        let friction = if self.census.spinning {
            self.balls.details[a].friction.lesser(self.balls.details[b].friction)
        } else {
            0.0
        };
        if friction > 0.0 {
            let (radius_a, radius_b) = (self.balls.radius(a), self.balls.radius(b));
            let slip = relative.dot(normal.perp())
                - self.balls.spin[a] * radius_a
                - self.balls.spin[b] * radius_b;
            let across = (-slip / 3.0).within(friction * gain * approach);
            change += normal.perp() * across;
            self.balls.spin[a] -= 2.0 * across * share_a / radius_a;
            self.balls.spin[b] -= 2.0 * across * share_b / radius_b;
        }
        for (ball, share) in [(a, share_a), (b, -share_b)] {
            self.balls.set_velocity(ball, self.balls.velocity(ball) + change * share);
            self.cap_speed(ball);
        }
        if self.is_felt(a, approach, pressed) {
            self.record_impact(a, Other::Ball(b), time, normal, mass_a * share_a * gain * approach);
        }
        sticks
    }

    /// Random bits for this ball in this step.
    pub(super) fn luck(&self, ball: usize) -> u64 {
        mix(mix(self.settings.seed, self.census.steps), self.balls.details[ball].slot.into())
    }
}
