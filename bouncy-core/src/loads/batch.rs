//! Summing the pairs' forces on each ball that is on a surface, with no memory to sum them in.
//!
//! The list cannot be asked for one ball's pairs, so a pass over it serves a batch of balls. Both
//! the balls and the list are in spatial order, so a pass can skip all but a few of its stretches.

use super::Loads;
use crate::Vec2;
use crate::bodies::flags;

/// Firmware has few balls, and little stack. Neither number changes a result.
const IS_FIRMWARE: bool = cfg!(target_os = "none");
const BATCH: usize = if IS_FIRMWARE { 8 } else { 256 };
const STRETCHES: usize = if IS_FIRMWARE { 1 } else { 128 };

/// A bit for each of so many equal runs of balls.
type Runs = u128;

/// Gives each ball that touches a surface, and the force of other balls on it.
#[derive(Clone)]
pub(super) struct Batches {
    /// The balls from here on are in no batch yet.
    next_ball: usize,
    balls: [u32; BATCH],
    forces: [Vec2; BATCH],
    /// The part of the batch that is still to be given.
    left: core::ops::Range<usize>,
    /// The balls that each stretch of the list pushes, once a batch has needed to know.
    stretches: Option<[Runs; STRETCHES]>,
}

impl Batches {
    pub const NEW: Self = Self {
        next_ball: 0,
        balls: [0; BATCH],
        forces: [Vec2::ZERO; BATCH],
        left: 0..0,
        stretches: None,
    };

    pub fn next(&mut self, loads: &Loads) -> Option<(usize, Vec2)> {
        if self.left.is_empty() {
            self.refill(loads);
        }
        self.left.next().map(|at| (self.balls[at] as usize, self.forces[at]))
    }

    fn refill(&mut self, loads: &Loads) {
        let Self { balls, forces, .. } = self;
        let Loads { ground, listed, .. } = loads;
        let len = loads.state.bodies.slots().len();
        let run_shift = len.div_ceil(Runs::BITS as usize).next_power_of_two().trailing_zeros();
        let run_of = |ball: usize| -> Runs { 1 << (ball >> run_shift) };
        let (mut count, mut wanted) = (0, 0);
        while count < BATCH && self.next_ball < len {
            let ball = self.next_ball;
            self.next_ball += 1;
            if ground.is_touched(&loads.view.ball(ball)) {
                (balls[count], forces[count]) = (ball as u32, Vec2::ZERO);
                count += 1;
                wanted |= if loads.view.flags[ball] & flags::BOUND != 0 { run_of(ball) } else { 0 };
            }
        }
        self.left = 0..count;
        if wanted == 0 {
            return;
        }

        let length = listed.len().div_ceil(STRETCHES);
        let pairs = |stretch: usize| {
            (stretch * length..listed.len().min((stretch + 1) * length))
                .filter_map(|at| listed.get(at))
        };
        let stretches = self.stretches.get_or_insert_with(|| {
            let runs = |stretch| pairs(stretch).flat_map(|pair| pair.balls).map(run_of);
            core::array::from_fn(|stretch| runs(stretch).fold(0, |all, run| all | run))
        });
        let (balls, span) = (&balls[..count], balls[0] as usize..self.next_ball);
        for pair in (0..STRETCHES).filter(|&at| stretches[at] & wanted != 0).flat_map(pairs) {
            for (ball, sign) in pair.balls.into_iter().zip([1.0, -1.0]) {
                if span.contains(&ball)
                    && let Ok(at) = balls.binary_search(&(ball as u32))
                {
                    forces[at] += loads.force(pair) * sign;
                }
            }
        }
    }
}
