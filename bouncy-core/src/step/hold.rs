//! Balls that follow a pointer.

use super::Engine;
use crate::limits::MAX_HELD;
use crate::simd::Lanes;
use crate::store::{Hold, flags};
use crate::{Error, Vec2};

impl Engine<'_> {
    pub fn hold(&mut self, ball: usize, target: Vec2) -> Result<(), Error> {
        let at = self.hold_of(ball).unwrap_or(self.census.held);
        if at == MAX_HELD {
            return Err(Error::Full);
        }
        self.census.holds[at] = Hold { slot: self.balls.details[ball].slot, target };
        self.census.held = self.census.held.max(at + 1);
        self.wake(ball);
        self.balls.raise(ball, flags::HELD);
        Ok(())
    }

    pub fn release(&mut self, ball: usize) {
        if let Some(at) = self.hold_of(ball) {
            self.census.held -= 1;
            let Hold { slot, target } = self.census.holds[self.census.held];
            self.census.holds[at] = Hold { slot, target };
            self.balls.lower(ball, flags::HELD);
        }
    }

    fn hold_of(&self, ball: usize) -> Option<usize> {
        self.census.holds[..self.census.held]
            .iter()
            .position(|hold| hold.slot == self.balls.details[ball].slot)
    }

    /// Aims each held ball half way to its target. It gains at most a radius a step in speed,
    /// which bounds the force with which it shoves.
    #[cfg_attr(small, inline(never))]
    pub(super) fn steer_held(&mut self, dt: f32) {
        let dt = dt.greater(super::GLANCE);
        for at in 0..self.census.held {
            let Hold { slot, target } = self.census.holds[at];
            let ball = self.balls.index_of(slot);
            let (way, distance) =
                (target - self.balls.position(ball)).direction().unwrap_or_default();
            let fastest =
                self.balls.velocity(ball).dot(way).greater(0.0) + self.balls.radius(ball) / dt;
            self.balls.set_velocity(ball, way * (0.5 * distance / dt).lesser(fastest));
            self.balls.raise(ball, flags::MOVED);
        }
    }
}
