//! Flight among nothing but the edges: whole lanes of parabolas, and one ball at a time where an
//! edge is near.

use super::bounce::{Rule, rub};
use super::edges::Margins;
use super::forces::{Field, decay};

use super::{Engine, Fence, Motion};
use crate::simd::{Kernel, Lanes, Wide, prefetch, rarely, set_bits};
use crate::store::{Balls, flags};
use crate::{Boundary, Edge, Integrator, Vec2};

/// The balls that are set aside before lanes give way to scalar code.
const BACKLOG: usize = 32;

/// A stretch of free flight.
#[derive(Clone, Copy)]
struct Leap {
    /// The change of velocity.
    kick: Field,
    /// The seconds for which the first velocity and the last act: half each, or by Euler's rule
    /// the last alone.
    early: f32,
    late: f32,
}

impl Leap {
    /// The last position and velocity, and the lanes that may have gone up to an edge. The margins
    /// allow for an arc that turns back on the way, and one that starts on an edge may leave it.
    #[inline(always)]
    fn take<L: Lanes>(
        &self,
        balls: &Balls,
        at: usize,
        edges: &Margins,
    ) -> (Wide<L>, Wide<L>, L::Mask) {
        let (start, velocity) = (balls.positions::<L>(at), balls.velocities::<L>(at));
        let last = velocity + self.kick.on::<L>(balls, at);
        let end = start + (velocity * L::splat(self.early) + last * L::splat(self.late));
        (end, last, edges.is_near(end, end, L::load(balls.radius, at)))
    }
}

struct Fly<'b> {
    leap: Leap,
    edges: Margins,
    /// Some ball is asleep, stalled, held or newly placed.
    has_exceptions: bool,
    /// The balls that were left unmoved, and where to go on from if there is no room for more.
    backlog: &'b mut [u32; BACKLOG],
    left: usize,
    next: usize,
}

impl Kernel<Balls<'_>> for Fly<'_> {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Balls, at: usize) {
        let (mut end, mut last, mut stays) = self.leap.take::<L>(balls, at, &self.edges);
        if rarely(self.has_exceptions) {
            let start = balls.positions::<L>(at);
            stays = stays
                | L::has(balls.flags, at, flags::INERT | flags::HELD)
                | self.edges.is_near(start, start, L::load(balls.radius, at));
        }
        if rarely(L::bits(stays) != 0) {
            end = Wide::select(stays, balls.positions(at), end);
            last = Wide::select(stays, balls.velocities(at), last);
            if self.has_exceptions {
                stays = stays & L::lacks(balls.flags, at, flags::INERT);
            }
            for ball in set_bits(L::bits(stays)).map(|lane| at + lane) {
                balls.prefetch_material(ball);
                prefetch(balls.details, ball);
                // Without collisions nothing is sorted, so a ball's slot is most often its index.
                prefetch(balls.slots, ball);
                self.backlog[self.left % BACKLOG] = ball as u32;
                self.left += 1;
            }
            self.next = at + L::WIDTH;
        }
        end.store(balls.x, balls.y, at);
        last.store(balls.vx, balls.vy, at);
    }

    #[inline(always)]
    fn is_interrupted(&self) -> bool {
        self.left > BACKLOG - 8
    }
}

/// How a ball will be moving after some time, if it meets no new edge.
#[derive(Clone, Copy)]
pub(super) struct Glide {
    pub velocity: Vec2,
    pub spin: f32,
    pub is_lying: bool,
}

impl Engine<'_> {
    #[cfg_attr(small, inline(never))]
    pub(super) fn fly_all(&mut self, duration: f32) {
        let is_euler = self.settings.integrator == Integrator::Euler;
        let mut leap = self.leap(duration);
        if is_euler {
            (leap.early, leap.late) = (0.0, duration);
        }
        let has_exceptions = self.census.asleep + self.census.held > 0 || self.census.marked;
        let longest_fall = self.strongest_pull() * leap.early * duration;
        let (edges, mut backlog) =
            (Fence::edges(self.settings).margins(longest_fall), [0; BACKLOG]);
        let mut from = 0;
        while from < self.len() {
            let fly = Fly { leap, edges, has_exceptions, backlog: &mut backlog, left: 0, next: 0 };
            let fly = self.sweep(from..self.len(), fly);
            from = if fly.is_interrupted() { fly.next } else { self.len() };
            for &ball in &fly.backlog[..fly.left] {
                if is_euler {
                    self.fly_by_euler(ball as usize, duration);
                } else {
                    self.fly(ball as usize, duration, &edges);
                }
            }
        }
    }

    fn leap(&self, duration: f32) -> Leap {
        Leap { kick: self.field.times(duration), early: 0.5 * duration, late: 0.5 * duration }
    }

    fn fly(&mut self, ball: usize, duration: f32, edges: &Margins) {
        self.balls.lower(ball, flags::WORK);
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
            } else if let (end, last, false) = self.leap(left).take::<f32>(&self.balls, ball, edges)
                && !self.balls.is(ball, flags::STALLED | flags::HELD)
            {
                self.balls.set_position(ball, end.into());
                return self.balls.set_velocity(ball, last.into());
            }
        }
    }

    /// Applies the field for `duration`, and the support and friction of any wall that the ball lies on.
    #[inline]
    pub(super) fn glide(&self, ball: usize, duration: f32) -> Glide {
        let (start, kick) = (self.balls.velocity(ball), self.pull(ball) * duration);
        let free = Glide { velocity: start + kick, spin: self.balls.spin[ball], is_lying: false };
        if start.x == 0.0 || start.y == 0.0 {
            self.support(ball, kick, duration, free)
        } else {
            free
        }
    }

    #[inline(never)]
    fn support(&self, ball: usize, kick: Vec2, duration: f32, mut glide: Glide) -> Glide {
        let (start, radius) = (self.balls.velocity(ball), self.balls.radius(ball));
        let (room, position) = (self.walls.room(radius), self.balls.position(ball));
        let touched = Edge::those(|edge| {
            (edge.clearance(&room, position) == 0.0)
                & (edge.inward(start) == 0.0)
                & self.walls.has(edge)
        });
        for edge in touched.clone().filter(|edge| edge.inward(kick) < 0.0) {
            glide.velocity = edge.with_component(glide.velocity, 0.0);
        }
        for edge in touched.clone() {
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
                let decay = decay(surface.roll_damping * duration);
                glide.velocity += tangent * -speed;
                glide.velocity += tangent * (new_speed * decay);
                glide.spin = if new_rim == rim { glide.spin } else { new_rim / radius } * decay;
            }
        }
        // Again, since in a corner the friction of one wall can press the ball onto the other.
        for edge in touched {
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
