//! What two balls are to each other.

use super::Columns;
use crate::Vec2;
use crate::simd::{Lanes, Wide, rarely};

impl Columns<'_> {
    /// The first one's position as seen from the second.
    #[cfg_attr(not(small), inline(always))]
    pub fn offset(&self, a: usize, b: usize) -> Vec2 {
        self.nearest(self.position(a) - self.position(b))
    }

    /// The shortest way between images, given the way between two balls.
    #[inline(always)]
    pub fn nearest(&self, offset: Vec2) -> Vec2 {
        if rarely(self.period.repeats()) {
            self.period.nearest(Wide::<f32>::splat(offset)).into()
        } else {
            offset
        }
    }

    /// The first one's velocity as seen from the second.
    #[inline]
    pub fn relative_velocity(&self, a: usize, b: usize) -> Vec2 {
        self.velocity(a) - self.velocity(b)
    }

    /// The distance at which they touch.
    #[cfg_attr(not(small), inline(always))]
    pub fn radii(&self, a: usize, b: usize) -> f32 {
        self.radius(a) + self.radius(b)
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn smaller_radius(&self, a: usize, b: usize) -> f32 {
        self.radius(a).lesser(self.radius(b))
    }

    #[inline]
    pub fn restitution_between(&self, a: usize, b: usize) -> f32 {
        self.restitution(a).lesser(self.restitution(b))
    }

    /// The flags that either has.
    #[inline]
    pub fn either(&self, a: usize, b: usize) -> u32 {
        self.word(a) | self.word(b)
    }

    /// The flags that both have.
    #[inline(always)]
    pub fn both(&self, a: usize, b: usize) -> u32 {
        self.word(a) & self.word(b)
    }
}
