//! Impacts, in time order. Each ball has a clock of its own, and moves only when something happens to it.

use super::bounce::Rule;
use super::forces::Field;
use super::{Engine, Fence};
use crate::Vec2;
use crate::simd::{Kernel, Lanes, Wide};
use crate::store::{Balls, Event, Other, flags};

/// Brings balls from the times on their clocks to `until`, and sets the clocks to zero.
#[derive(Clone, Copy)]
pub(super) struct Advance {
    pub until: f32,
    pub field: Field,
    pub walls: Fence,
}

impl Advance {
    /// Returns the new position and velocity.
    #[cfg_attr(not(small), inline(always))]
    pub fn apply<L: Lanes>(&self, balls: &mut Balls, at: usize) -> (Wide<L>, Wide<L>) {
        let time = (L::splat(self.until) - L::load(balls.clock, at)).only(L::lacks(
            balls.flags,
            at,
            flags::INERT,
        ));
        let (start, velocity) = (balls.positions::<L>(at), balls.velocities::<L>(at));
        let kick = self.field.on_all_but::<L>(flags::STEADY, balls, at) * time;
        let end = start + (velocity + kick * L::splat(0.5)) * time;
        let (position, velocity) =
            (self.walls.confine(start, end, L::load(balls.radius, at)), velocity + kick);
        position.store(balls.x, balls.y, at);
        velocity.store(balls.vx, balls.vy, at);
        L::zero().store(balls.clock, at);
        (position, velocity)
    }
}

impl Kernel<Balls<'_>> for Advance {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Balls, at: usize) {
        self.apply::<L>(balls, at);
    }
}

impl Engine<'_> {
    #[cfg_attr(small, inline(never))]
    pub(super) fn advance_to(&self, until: f32) -> Advance {
        Advance { until, field: self.field, walls: self.walls }
    }

    #[cfg_attr(small, inline(never))]
    pub(super) fn advance_all(&mut self) {
        self.sweep_awake(self.advance_to(self.frame.horizon));
    }

    fn advance(&mut self, ball: usize, time: f32) {
        self.advance_to(time).apply::<f32>(&mut self.balls, ball);
        self.balls.clock[ball] = time;
    }

    /// Runs every event that is due by the horizon, and all that follow from them. Says whether there were any.
    pub(super) fn run_impacts(&mut self) -> bool {
        let mut any = false;
        while let Some(Event { time, ball, other }) = self.queue.pop(self.frame.horizon) {
            any = true;
            self.prefetch_next();
            self.advance(ball, time);
            match other {
                None => self.foresee(ball, 0),
                Some(Other::Lookout(lookouts)) => self.foresee(ball, lookouts),
                Some(Other::Ball(other)) => {
                    self.strike_ball(ball, other, time);
                    self.foresee_both(ball, other);
                }
                Some(surface) => {
                    self.strike_surface(ball, surface, time);
                    self.foresee(ball, 0);
                }
            }
        }
        self.queue.clear();
        any
    }

    /// Events leap about a large world, and would otherwise wait on memory for each column in turn.
    #[inline(always)]
    fn prefetch_next(&self) {
        if self.len() < 16_384 {
            return;
        }
        for ball in self.queue.peek().into_iter().flatten() {
            self.balls.prefetch(ball);
            self.tree.prefetch(ball);
        }
    }

    #[cfg_attr(small, inline(never))]
    fn strike_surface(&mut self, ball: usize, surface: Other, time: f32) {
        let before = self.balls.velocity(ball);
        let has_work = self.spend(ball);
        let rule = if has_work { Rule::Exact } else { Rule::Dead };
        let stuck = match surface {
            Other::Edge(edge) => {
                // A wrapped ball leaves its box, though its velocity stays the same.
                self.balls.slack[ball] = -self.balls.radius(ball);
                self.cross_edge(ball, edge, time, rule)
            }
            Other::Obstacle(slot) => {
                let normal =
                    self.capsule_at(slot, time).proximity(self.balls.position(ball)).normal;
                self.bounce_off(ball, surface, normal, time, rule)
            }
            _ => false,
        };
        if !has_work {
            self.cut_short(ball);
        }
        self.change_course(ball, before, stuck, time);
    }

    #[cfg_attr(small, inline(never))]
    fn strike_ball(&mut self, a: usize, b: usize, time: f32) {
        if self.balls.is(b, flags::ASLEEP) {
            self.wake(b);
            if self.balls.is(b, flags::LOADED) {
                self.call_solver(time);
            }
        }
        self.advance(b, time);
        let before = [a, b].map(|ball| (ball, self.balls.velocity(ball)));
        let has_work = self.spend(a) & self.spend(b);
        let stuck = self.bounce_pair(a, b, time, if has_work { Rule::Exact } else { Rule::Dead });
        // A stalled ball cannot get out of the way, so the one that struck it must wait too.
        if !has_work || self.balls.is(b, flags::STALLED) {
            self.cut_short(a);
            self.stall(b);
        }
        let is_in_pile = self.frame.is_solving
            && (self.balls.is(a, flags::LOADED | flags::PILED)
                || self.balls.is(b, flags::LOADED | flags::PILED));
        for (ball, velocity) in before {
            self.balls.raise(ball, if is_in_pile { flags::PILED } else { 0 });
            self.change_course(ball, velocity, stuck, time);
        }
    }

    /// After an impact a ball flies free, or if it `stuck` is handed over to the solver.
    fn change_course(&mut self, ball: usize, before: Vec2, stuck: bool, time: f32) {
        self.queue.turn(ball);
        self.balls.lower(ball, flags::PROPPED);

        if stuck {
            self.balls.raise(ball, flags::LOADED | flags::PROPPED);
            self.balls.slack[ball] = -self.balls.radius(ball);
            self.call_solver(time);
        }
        // Only the solver's list has leashes.
        if !self.frame.is_solving {
            return;
        }
        self.balls.slack[ball] -=
            (self.balls.velocity(ball) - before).taxicab() * self.frame.length;
        if self.balls.slack[ball] < 0.0 {
            self.balls.raise(ball, flags::ROVING);
        }
    }
}
