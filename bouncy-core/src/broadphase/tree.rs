//! A tree of boxes with no pointers: every eight boxes in a row have one box around them.
//!
//! Level 0 has a box for each item, level 1 one for each leaf of eight items, level 2 one for each
//! branch of eight leaves, and so on. It is correct for items in any order, and fast for items in spatial order.

use crate::pool::{Crew, Divisible, Patches};
use crate::simd::{Lanes, prefetch};
use crate::storage::Cutter;
use crate::{Bounds, vec2};
use core::ops::Range;

pub(crate) const FAN: usize = 8;
/// Floats to set aside for each item: four for its box, and one towards the levels above.
pub(crate) const TREE_FLOATS: usize = 5;
pub(super) const LEVELS: usize = 8;

pub(crate) struct Tree<'a> {
    pub(super) min_x: &'a mut [f32],
    pub(super) min_y: &'a mut [f32],
    pub(super) max_x: &'a mut [f32],
    pub(super) max_y: &'a mut [f32],
    /// Where each level starts, and so where the one before it ends.
    pub(super) starts: [u32; LEVELS + 1],
    /// The first level that has no more than eight boxes.
    pub(super) top: usize,
}

impl<'a> Tree<'a> {
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline)]
    pub fn new(floats: &'a mut [f32], mut count: usize) -> Self {
        let mut floats = Cutter::new(floats, 4);
        let (mut starts, mut top) = ([0; LEVELS + 1], 0);
        starts[1] = count as u32;
        while count > FAN {
            count = count.div_ceil(FAN);
            top += 1;
            starts[top + 1] = starts[top] + count as u32;
        }
        Self {
            min_x: floats.whole(),
            min_y: floats.whole(),
            max_x: floats.whole(),
            max_y: floats.whole(),
            starts,
            top,
        }
    }

    /// Where the boxes of a group of up to eight are.
    #[inline]
    pub fn group(&self, level: usize, group: usize) -> Range<usize> {
        let start = self.starts[level] as usize + group * FAN;
        start..(start + FAN).min(self.starts[level + 1] as usize)
    }

    #[inline]
    pub fn get(&self, at: usize) -> Bounds {
        Bounds::new(vec2(self.min_x[at], self.min_y[at]), vec2(self.max_x[at], self.max_y[at]))
    }

    /// Sets one box, and leaves those above it to [`refit`](Self::refit).
    #[inline]
    pub fn set(&mut self, at: usize, Bounds { min, max }: Bounds) {
        (self.min_x[at], self.min_y[at], self.max_x[at], self.max_y[at]) =
            (min.x, min.y, max.x, max.y);
    }

    /// Asks for an item's box and its leaf's.
    #[inline(always)]
    pub fn prefetch(&self, item: usize) {
        for &column in &[&self.min_x, &self.min_y, &self.max_x, &self.max_y] {
            prefetch(column, item);
            prefetch(column, self.starts[1] as usize + item / FAN);
        }
    }

    /// Sets an item's box, and enlarges those above it as far as needed.
    pub fn replace(&mut self, mut item: usize, bounds: Bounds) {
        self.set(item, bounds);
        for level in 1..=self.top {
            item /= FAN;
            let at = self.starts[level] as usize + item;
            let around = self.get(at);
            if around.contains(bounds) {
                return;
            }
            self.set(at, around.union(bounds));
        }
    }

    /// Makes the boxes above `items` tight.
    pub fn refit(&mut self, items: Range<usize>) {
        self.refit_above(0, items);
    }

    #[inline(always)]
    fn refit_above(&mut self, level: usize, mut boxes: Range<usize>) {
        if boxes.is_empty() {
            return;
        }
        for level in level..self.top {
            boxes = boxes.start / FAN..boxes.end.div_ceil(FAN);
            let above = self.starts[level + 1] as usize;
            for group in boxes.clone() {
                self.set(above + group, self.around(level, group));
            }
        }
    }

    /// The same, with the leaves of each patch at once.
    #[inline(never)]
    pub fn share_refit(&mut self, items: Range<usize>, patches: Patches, crew: Crew) {
        if self.top == 0 || items.is_empty() {
            return;
        }
        let leaves_of = |items: Range<usize>| items.start / FAN..items.end.div_ceil(FAN);
        let mut above = [&mut *self.min_x, self.min_y, self.max_x, self.max_y];
        let below = above.take_front(self.starts[1] as usize);
        crew.for_each(
            above.parts(patches.within(items.clone()).map(leaves_of)),
            |(leaves, boxes)| {
                for (side, (above, below)) in boxes.into_iter().zip(&below).enumerate() {
                    for (edge, group) in
                        above.iter_mut().zip(below[leaves.start * FAN..].chunks(FAN))
                    {
                        *edge = if side < 2 {
                            reduce(group, f32::lesser)
                        } else {
                            reduce(group, f32::greater)
                        };
                    }
                }
            },
        );
        self.refit_above(1, leaves_of(items));
    }

    /// Panics unless each box is inside the one above it.
    #[cfg(feature = "lane-choice")]
    pub fn validate(&self) {
        for level in 0..self.top {
            for at in self.starts[level]..self.starts[level + 1] {
                let above = self.starts[level + 1] + (at - self.starts[level]) / FAN as u32;
                assert!(self.get(above as usize).contains(self.get(at as usize)), "a loose box");
            }
        }
    }

    #[inline]
    pub(super) fn around(&self, level: usize, group: usize) -> Bounds {
        let group = self.group(level, group);
        if cfg!(small) {
            return group.clone().fold(self.get(group.start), |all, at| all.union(self.get(at)));
        }
        let low = |column: &[f32]| reduce(&column[group.clone()], f32::lesser);
        let high = |column: &[f32]| reduce(&column[group.clone()], f32::greater);
        Bounds::new(
            vec2(low(self.min_x), low(self.min_y)),
            vec2(high(self.max_x), high(self.max_y)),
        )
    }
}

#[inline(always)]
fn reduce(values: &[f32], pick: impl Fn(f32, f32) -> f32) -> f32 {
    match *values {
        [a, b, c, d, e, f, g, h] => {
            pick(pick(pick(a, e), pick(c, g)), pick(pick(b, f), pick(d, h)))
        }
        _ => values.iter().copied().fold(values[0], pick),
    }
}
