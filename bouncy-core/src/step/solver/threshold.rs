//! The approach speed that divides lasting contact from an impact.

use crate::Vec2;
use crate::simd::{Lanes, Wide};
use crate::step::frame::Frame;
use crate::step::{Engine, GLANCE};
use crate::store::{Balls, flags};

#[derive(Clone, Copy)]
pub(super) struct Threshold {
    /// The speed that gravity gives in a frame.
    fall: f32,
    pub down: Vec2,
    /// One over the frame's length.
    rate: f32,
}

impl Threshold {
    pub fn of(frame: &Frame) -> Self {
        Self { fall: frame.pull * frame.length, down: frame.down, rate: 1.0 / frame.length }
    }

    /// What a frame of gravity gives along the normal, so that a cradle on a floor still works,
    /// with a little to spare. `radius` is the smaller ball's, and `allowance` the smaller.
    #[inline(always)]
    pub fn speed<L: Lanes>(&self, normal: Wide<L>, radius: L, allowance: L) -> L {
        let steepness = normal.dot(Wide::splat(self.down)).magnitude() + L::splat(0.05);
        steepness * L::splat(self.fall) + radius * L::splat(1e-3 / GLANCE) + allowance
    }

    /// Inside a pile, a ball of low restitution loses nearly all of a knock either way, so the
    /// solver takes faster ones there and saves a cascade of impacts.
    #[cfg_attr(not(small), inline(always))]
    pub fn allowance<L: Lanes>(&self, balls: &Balls, at: usize) -> L {
        let restitution = L::load(balls.restitution, at).greater(L::splat(1e-3));
        let loss = (L::splat(1.0) / (restitution * restitution) - L::splat(1.0)).greater(L::zero());
        let most = L::load(balls.radius, at) * L::splat(0.25 * self.rate);
        (loss * L::splat(0.3 * self.fall)).lesser(most).only(L::has(balls.flags, at, flags::PILED))
    }
}

impl Engine<'_> {
    pub(in crate::step) fn pair_impact_speed(&self, a: usize, b: usize, normal: Vec2) -> f32 {
        let threshold = Threshold::of(&self.frame);
        let allowance =
            threshold.allowance::<f32>(&self.balls, a).lesser(threshold.allowance(&self.balls, b));
        threshold.speed(
            Wide::splat(normal),
            self.balls.radius(a).lesser(self.balls.radius(b)),
            allowance,
        )
    }

    pub(in crate::step) fn surface_impact_speed(&self, ball: usize, normal: Vec2) -> f32 {
        Threshold::of(&self.frame).speed(Wide::splat(normal), self.balls.radius(ball), 0.0)
    }
}
