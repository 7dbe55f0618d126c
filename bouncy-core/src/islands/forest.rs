//! A union-find forest of the balls that contacts join. A tree's root is its first ball.

use crate::storage::Words;
use core::ops::Range;

pub(super) struct Forest<'s>(Words<'s>);

impl<'s> Forest<'s> {
    /// Each of `balls` alone.
    pub fn new(mut parents: Words<'s>, balls: Range<usize>) -> Self {
        balls.for_each(|ball| parents.set(ball, ball as u32));
        Self(parents)
    }

    #[inline]
    pub fn join(&mut self, a: usize, b: usize) {
        if !cfg!(small) && self.0.get(a) == self.0.get(b) {
            return;
        }
        let (a, b) = (self.root(a), self.root(b));
        self.0.set(a.max(b), a.min(b) as u32);
    }

    #[inline]
    pub fn root(&mut self, mut ball: usize) -> usize {
        while self.0.get(ball) as usize != ball {
            let above = self.0.get(self.0.get(ball) as usize);
            self.0.set(ball, above);
            ball = above as usize;
        }
        ball
    }

    /// Numbers the trees of the members from zero, and gives each member's number and their count.
    pub fn number(self, members: impl Iterator<Item = usize>) -> (Words<'s>, usize) {
        let (Self(mut numbers), mut count) = (self, 0);
        // A parent comes before its children, and so has its number by then.
        for ball in members {
            let parent = numbers.get(ball) as usize;
            numbers.set(ball, if parent == ball { count as u32 } else { numbers.get(parent) });
            count += usize::from(parent == ball);
        }
        (numbers, count)
    }
}
