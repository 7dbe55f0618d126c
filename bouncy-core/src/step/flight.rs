//! Flight among nothing but the edges: whole lanes of parabolas, and one ball at a time where an
//! edge is near.

use super::bounce::{Rule, rub};
use super::forces::Field;
use super::motion::hull;
use super::{Engine, Fence, Motion};
use crate::simd::{Kernel, Lanes, Wide, set_bits};
use crate::store::{Balls, flags};
use crate::{Boundary, Edge, Integrator, Vec2};

struct Fly {
    duration: f32,
    /// The change of velocity over the duration.
    kick: Field,
    /// The part of that change which acts on the position: half, or by Euler's rule all.
    lead: f32,
    edges: Fence,
    /// Some ball is asleep, stalled or held.
    has_exceptions: bool,
    /// The lanes that were left unmoved, from `at`, and where to go on from.
    left: u32,
    at: usize,
    next: usize,
}

impl Kernel<Balls<'_>> for Fly {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Balls, at: usize) {
        let (start, velocity) = (balls.positions::<L>(at), balls.velocities::<L>(at));
        let (kick, duration) = (self.kick.on::<L>(balls, at), L::splat(self.duration));
        let end = start + (velocity + kick * L::splat(self.lead)) * duration;
        let (low, high) = hull(start, velocity, end, duration);
        let mut stays = self.edges.is_near(low, high, L::load(balls.radius, at));
        if self.has_exceptions {
            stays = stays | L::has(balls.flags, at, flags::INERT | flags::HELD);
        }
        if L::bits(stays) == 0 {
            end.store(balls.x, balls.y, at);
            (velocity + kick).store(balls.vx, balls.vy, at);
        } else {
            Wide::select(stays, start, end).store(balls.x, balls.y, at);
            Wide::select(stays, velocity, velocity + kick).store(balls.vx, balls.vy, at);
            let inert = if self.has_exceptions {
                L::bits(L::has(balls.flags, at, flags::INERT))
            } else {
                0
            };
            (self.left, self.at, self.next) = (L::bits(stays) & !inert, at, at + L::WIDTH);
        }
    }

    #[inline(always)]
    fn is_interrupted(&self) -> bool {
        self.left != 0
    }
}

/// How a ball will be moving after some time, if it meets no new edge.
pub(super) struct Glide {
    pub velocity: Vec2,
    pub spin: f32,
    pub is_lying: bool,
}

impl Engine<'_> {
    pub(super) fn fly_all(&mut self, duration: f32) {
        let is_euler = self.settings.integrator == Integrator::Euler;
        let (kick, lead) = (self.field.times(duration), if is_euler { 1.0 } else { 0.5 });
        let has_exceptions = self.census.asleep + self.census.held > 0 || self.any_stalled;
        let (edges, mut from) = (Fence::edges(self.settings), 0);
        loop {
            let fly = Fly { duration, kick, lead, edges, has_exceptions, left: 0, at: 0, next: 0 };
            let Fly { left: left @ 1.., at, next, .. } = self.sweep(from..self.len(), fly) else {
                return;
            };
            for ball in set_bits(left).map(|lane| at + lane) {
                if is_euler { self.fly_by_euler(ball, duration) } else { self.fly(ball, duration) }
            }
            from = next;
        }
    }

    fn fly(&mut self, ball: usize, duration: f32) {
        self.balls.flags[ball] &= !flags::WORK;
        self.cap_speed(ball);
        let mut left = duration;
        while left > 0.0 && !self.balls.is(ball, flags::STALLED) {
            let (velocity, glide) = (self.balls.velocity(ball), self.glide(ball, left));
            let acceleration =
                if glide.is_lying { (glide.velocity - velocity) / left } else { self.pull(ball) };
            let motion = Motion { position: self.balls.position(ball), velocity, acceleration };
            let Some((time, edge)) = self.next_edge(ball, &motion, left, |_, _| false) else {
                self.move_within_walls(ball, motion.position_at(left));
                return self.end_glide(ball, &glide, left);
            };
            self.move_within_walls(ball, motion.position_at(time));
            self.balls.set_velocity(ball, motion.velocity_at(time));
            self.balls.spin[ball] += (glide.spin - self.balls.spin[ball]) * (time / left);
            left -= time;
            let has_work = self.spend(ball);
            self.cross_edge(
                ball,
                edge,
                duration - left,
                if has_work { Rule::Exact } else { Rule::Dead },
            );
            if !has_work {
                self.cut_short(ball);
            }
        }
    }

    /// Applies the field for `duration`, and the support and friction of any wall that the ball lies on.
    pub(super) fn glide(&self, ball: usize, duration: f32) -> Glide {
        let (start, radius) = (self.balls.velocity(ball), self.balls.radius[ball]);
        let kick = self.pull(ball) * duration;
        let mut glide =
            Glide { velocity: start + kick, spin: self.balls.spin[ball], is_lying: false };
        if start.x != 0.0 && start.y != 0.0 {
            return glide;
        }
        let (room, position) = (self.walls.room(radius), self.balls.position(ball));
        let touches = |&edge: &Edge| {
            self.walls.has(edge)
                && edge.clearance(&room, position) == 0.0
                && edge.inward(start) == 0.0
        };
        for edge in Edge::ALL.into_iter().filter(touches).filter(|edge| edge.inward(kick) < 0.0) {
            glide.velocity = edge.with_component(glide.velocity, 0.0);
        }
        for edge in Edge::ALL.into_iter().filter(touches) {
            if let (load @ f32::MIN_POSITIVE.., Boundary::Wall(surface)) =
                (-edge.inward(kick), self.settings.boundary(edge))
            {
                let details = &self.balls.details[ball];
                let grip = surface.friction.unwrap_or(details.friction) * load;
                let brake = 2.0 * details.rolling_resistance * load;
                let tangent = edge.normal().perp();
                let (speed, rim) = (glide.velocity.dot(tangent), glide.spin * radius);
                let (slide, roll) = rub(speed, rim, grip, brake);
                let (new_speed, new_rim) = (speed + slide, rim - 2.0 * slide + roll);
                let decay = libm::expf(-surface.roll_damping * duration);
                glide.velocity += tangent * -speed;
                glide.velocity += tangent * (new_speed * decay);
                glide.spin = if new_rim == rim { glide.spin } else { new_rim / radius } * decay;
            }
        }
        // Again, since in a corner the friction of one wall can press the ball onto the other.
        for edge in Edge::ALL.into_iter().filter(touches) {
            if edge.inward(glide.velocity) < 0.0 || edge.inward(kick) < 0.0 {
                glide.velocity = edge.with_component(glide.velocity, 0.0);
                glide.is_lying = true;
            }
        }
        glide
    }

    pub(super) fn end_glide(&mut self, ball: usize, glide: &Glide, duration: f32) {
        let change = glide.velocity - self.balls.velocity(ball);
        self.balls.set_velocity(ball, glide.velocity);
        self.census.spinning |= glide.spin != 0.0;
        self.balls.spin[ball] = glide.spin;
        if glide.is_lying {
            self.sleep_if_settled(ball, change / duration);
        }
    }
}
