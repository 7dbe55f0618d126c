//! A plane vector in each lane.

use super::Lanes;
use crate::{Vec2, vec2};
use core::ops::{Add, Mul, Sub};

#[derive(Clone, Copy)]
pub(crate) struct Wide<L> {
    pub x: L,
    pub y: L,
}

impl<L: Lanes> Wide<L> {
    #[inline(always)]
    pub fn splat(vector: Vec2) -> Self {
        Self { x: L::splat(vector.x), y: L::splat(vector.y) }
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn load(x: &[f32], y: &[f32], at: usize) -> Self {
        Self { x: L::load(x, at), y: L::load(y, at) }
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn store(self, x: &mut [f32], y: &mut [f32], at: usize) {
        self.x.store(x, at);
        self.y.store(y, at);
    }

    #[inline(always)]
    pub fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self { x: L::select(mask, yes.x, no.x), y: L::select(mask, yes.y, no.y) }
    }

    #[inline(always)]
    pub fn only(self, mask: L::Mask) -> Self {
        Self { x: self.x.only(mask), y: self.y.only(mask) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> L {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> L {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn length(self) -> L {
        self.dot(self).root()
    }

    /// `along` times this unit vector, plus `across` times its perpendicular.
    #[inline(always)]
    pub fn frame(self, along: L, across: L) -> Self {
        Self { x: self.x * along - self.y * across, y: self.y * along + self.x * across }
    }

    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    pub fn lesser(self, other: Self) -> Self {
        Self { x: self.x.lesser(other.x), y: self.y.lesser(other.y) }
    }

    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    pub fn greater(self, other: Self) -> Self {
        Self { x: self.x.greater(other.x), y: self.y.greater(other.y) }
    }

    /// Each component clamped to ±`limit`.
    #[cfg_attr(not(small), inline(always))]
    pub fn within(self, limit: L) -> Self {
        Self { x: self.x.within(limit), y: self.y.within(limit) }
    }

    /// The sum of the components' sizes: a cheap bound on the length.
    #[inline(always)]
    pub fn taxicab(self) -> L {
        self.x.magnitude() + self.y.magnitude()
    }
}

impl From<Wide<f32>> for Vec2 {
    #[inline(always)]
    fn from(wide: Wide<f32>) -> Self {
        vec2(wide.x, wide.y)
    }
}

impl<L: Lanes> Add for Wide<L> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<L: Lanes> Sub for Wide<L> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl<L: Lanes> Mul<L> for Wide<L> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, scale: L) -> Self {
        Self { x: self.x * scale, y: self.y * scale }
    }
}
