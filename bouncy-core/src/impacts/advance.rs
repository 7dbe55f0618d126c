//! Moving balls along their courses, from the times on their clocks.

use super::Bouncer;
use crate::bodies::{Bodies, Columns, Shared, flags};
use crate::pool::divisible;
use crate::simd::{Kernel, Lanes};
use crate::surfaces::Fence;

struct Advance<'f> {
    until: f32,
    /// What the clocks are set to.
    restart: f32,
    walls: &'f Fence,
    is_spinning: bool,
}

divisible!(Advance<'_>:);
impl Shared for Advance<'_> {}

impl Kernel<Columns<'_>> for Advance<'_> {
    #[inline(always)]
    fn run<L: Lanes>(&mut self, balls: &mut Columns, at: usize) {
        let time = L::splat(self.until) - L::load(balls.clock, at);
        let (start, radius) = (balls.positions::<L>(at), L::load(balls.radius, at));
        let (velocity, acceleration) = balls.courses::<L>(at);
        let kick = acceleration * time;
        let end = start + (velocity + kick * L::splat(0.5)) * time;
        self.walls.confine(start, end, radius).store(balls.x, balls.y, at);
        (balls.velocities::<L>(at) + kick).store(balls.vx, balls.vy, at);
        if self.is_spinning {
            let turning = L::load(balls.a_rim, at).only(L::lacks(balls.flags, at, flags::STEADY));
            (L::load(balls.spin, at) + turning * time / radius).store(balls.spin, at);
        }
        L::splat(self.restart).store(balls.clock, at);
    }
}

/// Brings every ball to the end of a frame, and sets the clocks to zero.
#[cfg_attr(not(small), inline(never))]
#[cfg_attr(small, inline(always))]
pub(crate) fn advance_all(bodies: &mut Bodies, walls: &Fence, until: f32) {
    let is_spinning = bodies.census().spinning;
    bodies.share_sweep(bodies.awake(), Advance { until, restart: 0.0, walls, is_spinning });
}

impl Bouncer<'_, '_> {
    #[inline]
    pub(super) fn advance(&mut self, ball: usize, time: f32) {
        let (bodies, walls) = (&mut *self.bodies, self.surfaces.edges.walls());
        let is_spinning = bodies.is(ball, flags::LYING);
        Advance { until: time, restart: time, walls, is_spinning }.run_one(bodies, ball);
    }
}
