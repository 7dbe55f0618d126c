//! A union-find forest of the balls that contacts join. A tree's root is its first ball.

use crate::bodies::Bodies;
use crate::pool::{Divisible, Origin, Patches};
use crate::storage::Words;
use core::ops::Range;

pub(super) struct Forest<'s> {
    parents: Words<'s>,
    /// The ball whose parent comes first, if this is one patch of a forest.
    origin: Origin,
}

impl<'s> Forest<'s> {
    /// Each of `balls` alone.
    pub fn new(mut parents: Words<'s>, balls: Range<usize>) -> Self {
        balls.for_each(|ball| parents.set(ball, ball as u32));
        Self { parents, origin: Origin::ZERO }
    }

    #[inline(always)]
    fn parent(&self, ball: usize) -> usize {
        self.parents.get(self.origin.local(ball)) as usize
    }

    #[inline(always)]
    fn set_parent(&mut self, ball: usize, parent: usize) {
        self.parents.set(self.origin.local(ball), parent as u32);
    }

    /// Has each patch join balls of its own, at once. So far no ball may be joined to another patch's.
    pub fn share<P: Send>(
        &mut self,
        bodies: &Bodies,
        patches: Patches,
        parts: impl Iterator<Item = P>,
        join: impl Fn(&mut Forest, P) + Sync,
    ) {
        let mut parents = self.parents.first(bodies.len());
        bodies.crew().for_each(
            parents.parts(patches.all()).zip(parts),
            |((balls, parents), part)| {
                join(&mut Forest { parents, origin: Origin::new(balls.start) }, part);
            },
        );
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn join(&mut self, a: usize, b: usize) {
        if !cfg!(small) && self.parent(a) == self.parent(b) {
            return;
        }
        let (a, b) = (self.root(a), self.root(b));
        self.set_parent(a.max(b), a.min(b));
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn root(&mut self, mut ball: usize) -> usize {
        while self.parent(ball) != ball {
            let above = self.parent(self.parent(ball));
            self.set_parent(ball, above);
            ball = above;
        }
        ball
    }

    /// Numbers the trees of the members from zero, and gives each member's number and their count.
    pub fn number(self, members: impl Iterator<Item = usize>) -> (Words<'s>, usize) {
        let (mut numbers, mut count) = (self.parents, 0);
        // A parent comes before its children, and so has its number by then.
        for ball in members {
            let parent = numbers.get(ball) as usize;
            numbers.set(ball, if parent == ball { count as u32 } else { numbers.get(parent) });
            count += usize::from(parent == ball);
        }
        (numbers, count)
    }
}
