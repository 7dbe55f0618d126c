//! The bounds that keep a step's work near linear in the number of balls.

use super::Engine;
use crate::event::count;
use crate::limits::{MAX_SPEED, MAX_SPEED_IN_RADII};
use crate::simd::{Lanes, Wide};
use crate::store::{Walk, flags};

/// Impacts and long searches that each ball may have in a frame before it draws on the spare work.
const SHARE: u32 = 64;
/// Boxes that a search may visit for each unit of work.
pub(super) const VISITS_PER_WORK: u32 = 16;

/// Enough for the thousands of impacts that a light ball has between a wall and a heavy one.
pub(super) fn spare_work(balls: usize) -> usize {
    16_384 + 8 * balls
}

/// The most frames that one step is cut into.
pub(super) fn most_frames(balls: usize) -> usize {
    (16_384 / (balls + 1)).max(64)
}

/// The fewest equal parts of `whole` that are no longer than `longest`, but at most `most`.
#[cfg_attr(small, inline(never))]
pub(super) fn parts(whole: f32, longest: f32, most: usize) -> usize {
    round_up(whole / longest).min(most).max(1)
}

/// A number that is not negative, rounded up.
#[inline]
pub(super) fn round_up(number: f32) -> usize {
    (number as usize).saturating_add(usize::from((number as usize as f32) < number))
}

/// A velocity slowed to the speed cap, and the lanes in which it was above it.
#[cfg_attr(not(small), inline(always))]
pub(super) fn capped<L: Lanes>(velocity: Wide<L>, radius: L) -> (Wide<L>, u32) {
    let cap = (radius * L::splat(MAX_SPEED_IN_RADII)).lesser(L::splat(MAX_SPEED / 10.0));
    let is_above = (cap * cap * L::splat(1.0001)).below(velocity.dot(velocity));
    match L::bits(is_above) {
        0 => (velocity, 0),
        lanes => {
            let velocity = velocity.within(L::splat(1e18));
            (Wide::select(is_above, velocity * (cap / velocity.length()), velocity), lanes)
        }
    }
}

impl Engine<'_> {
    /// Takes one unit of work for a ball, and says whether there was any left.
    #[inline]
    pub(super) fn spend(&mut self, ball: usize) -> bool {
        if self.work_done(ball) < SHARE {
            self.balls.flags[ball] += flags::WORK_UNIT;
        } else if self.spare_work > 0 {
            self.spare_work -= 1;
        } else {
            return false;
        }
        true
    }

    /// Charges a ball for a search so far. One that cannot pay is cut short.
    #[inline]
    pub(super) fn pay_for(&mut self, ball: usize, walk: &mut Walk) -> bool {
        while walk.visits >= VISITS_PER_WORK {
            walk.visits -= VISITS_PER_WORK;
            if !self.spend(ball) {
                self.give_up(ball);
                return false;
            }
        }
        true
    }

    /// Cuts a ball short in the middle of its search.
    pub(super) fn give_up(&mut self, ball: usize) {
        self.cut_short(ball);
        self.queue.turn(ball);
    }

    #[inline]
    pub(super) fn work_done(&self, ball: usize) -> u32 {
        self.balls.flags[ball] / flags::WORK_UNIT
    }

    /// Makes a ball stand still for the rest of the step.
    pub(super) fn stall(&mut self, ball: usize) {
        self.mark(ball, flags::STALLED);
        self.any_stalled = true;
    }

    pub(super) fn cut_short(&mut self, ball: usize) {
        self.stall(ball);
        count(&mut self.report.cut_short);
    }

    pub(super) fn cap_speed(&mut self, ball: usize) {
        if let (velocity, 1) = capped::<f32>(self.balls.velocities(ball), self.balls.radius(ball)) {
            self.balls.set_velocity(ball, velocity.into());
            count(&mut self.report.speed_capped);
        }
    }
}
