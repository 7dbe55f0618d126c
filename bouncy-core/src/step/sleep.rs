//! Sleep. Balls that touch fall asleep together, linked in a ring, and wake together.

use super::Engine;
use crate::Vec2;
use crate::simd::Lanes;
use crate::store::flags;

/// Seconds for which a ball must be still.
const WAIT: f32 = 0.4;
/// A ball is still below this part of √(acceleration × radius), the speed that gravity gives it
/// over half its radius.
const STILL: f32 = 0.005;

/// Whether balls are moving too fast to sleep, under an acceleration of `pull`.
#[cfg_attr(not(small), inline(always))]
pub(super) fn is_astir<L: Lanes>(speed_squared: L, spin: L, radius: L, pull: f32) -> L::Mask {
    let rim = spin * radius;
    (radius * L::splat(STILL * STILL * pull)).below(speed_squared + rim * rim)
}

impl Engine<'_> {
    #[cfg_attr(small, inline(never))]
    pub(super) fn put_still_balls_to_sleep(&mut self, dt: f32) {
        self.census.since_sleep += dt;
        if self.settings.no_sleep || !self.census.colliding || self.census.since_sleep < WAIT {
            return;
        }
        self.census.since_sleep = 0.0;
        let awake = self.census.awake.clone();
        self.find_islands();
        for ball in awake.clone() {
            let is_held_up = if self.balls.is(ball, flags::LOADED) {
                self.contacts.book.current
            } else {
                self.pull(ball) == Vec2::ZERO
                    && !self.is_astir(ball, self.balls.velocity(ball), 0.0)
            };
            let is_slow = !self.is_astir(ball, self.balls.velocity(ball), self.frame.pull);
            if !(is_held_up && is_slow)
                || self.balls.is(ball, flags::MOVED | flags::JAM | flags::INERT)
            {
                let island = root(self.queue.scratch(), ball);
                self.balls.raise(island, flags::MOVED);
            }
        }
        // An island's root is its first ball, so going forwards it is the first to sleep.
        for ball in awake.clone() {
            let island = root(self.queue.scratch(), ball);
            if !self.balls.is(island, flags::MOVED) {
                self.fall_asleep(ball);
                self.balls.details[ball].next_sleeper = self.balls.details[island].next_sleeper;
                self.balls.details[island].next_sleeper = self.balls.details[ball].slot;
            }
        }
        for word in &mut self.balls.flags[awake] {
            *word &= !flags::MOVED;
        }
    }

    /// Leaves a union-find forest of the balls that touch in the queue's scratch.
    fn find_islands(&mut self) {
        let parents = self.queue.scratch();
        for ball in self.census.awake.clone() {
            parents[ball] = ball as u32;
        }
        let pairs = if self.contacts.book.current { self.contacts.book.pairs() } else { 0..0 };
        let contacts = self.contacts.columns();
        for at in pairs {
            let (a, b) = (contacts.ball[at] as usize, contacts.other[at] as usize);
            if contacts.values.push[at] > 0.0
                || contacts.values.gap[at] < 0.02 * self.balls.radius(a)
            {
                let (a, b) = (root(parents, a), root(parents, b));
                parents[a.max(b)] = a.min(b) as u32;
            }
        }
    }

    /// For a ball that lies on a wall and can touch nothing else.
    pub(super) fn sleep_if_settled(&mut self, ball: usize, acceleration: Vec2) {
        let (velocity, pull) = (self.balls.velocity(ball), self.pull(ball).length());
        let is_still =
            !self.is_astir(ball, velocity, pull) && !self.is_astir(ball, acceleration * WAIT, pull);
        if is_still && !self.settings.no_sleep {
            self.fall_asleep(ball);
            if self.census.colliding {
                self.balls.raise(ball, flags::LOADED | flags::PROPPED);
            }
        }
    }

    fn is_astir(&self, ball: usize, velocity: Vec2, pull: f32) -> bool {
        is_astir(velocity.length_squared(), self.balls.spin[ball], self.balls.radius(ball), pull)
    }

    fn fall_asleep(&mut self, ball: usize) {
        self.balls.raise(ball, flags::ASLEEP);
        self.balls.set_velocity(ball, Vec2::ZERO);
        self.balls.spin[ball] = 0.0;
        self.balls.details[ball].next_sleeper = self.balls.details[ball].slot;
        self.census.asleep += 1;
        self.census.reshaped = true;
        self.contacts.book.sleepers_changed();
    }

    /// Wakes a ball and all that fell asleep with it.
    pub(super) fn wake(&mut self, mut ball: usize) {
        self.balls.raise(ball, flags::MOVED);
        while self.balls.is(ball, flags::ASLEEP) {
            self.balls.flags[ball] = self.balls.flags[ball] & !flags::ASLEEP | flags::MOVED;
            self.census.asleep -= 1;
            let awake = &mut self.census.awake;
            *awake = if awake.start == awake.end {
                ball..ball + 1
            } else {
                awake.start.min(ball)..awake.end.max(ball + 1)
            };
            self.contacts.book.sleepers_changed();
            ball = self.balls.index_of(self.balls.details[ball].next_sleeper);
        }
    }

    pub fn wake_all(&mut self) {
        for ball in 0..self.len() {
            self.wake(ball);
        }
    }
}

fn root(parents: &mut [u32], mut ball: usize) -> usize {
    while parents[ball] as usize != ball {
        parents[ball] = parents[parents[ball] as usize];
        ball = parents[ball] as usize;
    }
    ball
}
