//! A tree of boxes with no pointers: every eight boxes in a row have one box around them.
//!
//! Level 0 has a box for each item, level 1 one for each leaf of eight items, and so on. It is
//! correct for items in any order, and fast for items in spatial order.

use crate::simd::{Lanes, Probe, Wide, prefetch};
use crate::storage::columns;
use crate::{Bounds, vec2};
use core::ops::Range;

pub(crate) const FAN: usize = 8;
/// Floats to set aside for each item: four for its box, and one towards the levels above.
pub(crate) const TREE_FLOATS: usize = 5;
const LEVELS: usize = 8;

pub(crate) struct Tree<'a> {
    pub min_x: &'a mut [f32],
    pub min_y: &'a mut [f32],
    pub max_x: &'a mut [f32],
    pub max_y: &'a mut [f32],
    /// Where each level starts, and so where the one before it ends.
    starts: [u32; LEVELS + 1],
    /// The first level that has no more than eight boxes.
    top: usize,
}

impl<'a> Tree<'a> {
    #[inline(always)]
    pub fn new(floats: &'a mut [f32], mut count: usize) -> Self {
        let [min_x, min_y, max_x, max_y] = columns(floats);
        let (mut starts, mut top) = ([0; LEVELS + 1], 0);
        starts[1] = count as u32;
        while count > FAN {
            count = count.div_ceil(FAN);
            top += 1;
            starts[top + 1] = starts[top] + count as u32;
        }
        Self { min_x, min_y, max_x, max_y, starts, top }
    }

    /// Where the boxes of a group of up to eight are.
    #[inline(always)]
    pub fn group(&self, level: usize, group: usize) -> Range<usize> {
        let start = self.starts[level] as usize + group * FAN;
        start..(start + FAN).min(self.starts[level + 1] as usize)
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> Bounds {
        Bounds::new(vec2(self.min_x[at], self.min_y[at]), vec2(self.max_x[at], self.max_y[at]))
    }

    /// Sets one box, and leaves those above it to [`refit`](Self::refit).
    #[inline(always)]
    pub fn set(&mut self, at: usize, Bounds { min, max }: Bounds) {
        (self.min_x[at], self.min_y[at], self.max_x[at], self.max_y[at]) =
            (min.x, min.y, max.x, max.y);
    }

    /// Asks for an item's box and its leaf's.
    #[inline(always)]
    pub fn prefetch(&self, item: usize) {
        for column in [&self.min_x, &self.min_y, &self.max_x, &self.max_y] {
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
    pub fn refit(&mut self, mut items: Range<usize>) {
        if items.is_empty() {
            return;
        }
        for level in 0..self.top {
            items = items.start / FAN..items.end.div_ceil(FAN);
            let above = self.starts[level + 1] as usize;
            for group in items.clone() {
                self.set(above + group, self.around(level, group));
            }
        }
    }

    #[inline(always)]
    fn around(&self, level: usize, group: usize) -> Bounds {
        #[inline(always)]
        fn reduce(values: &[f32], pick: impl Fn(f32, f32) -> f32) -> f32 {
            match *values {
                [a, b, c, d, e, f, g, h] => {
                    pick(pick(pick(a, e), pick(c, g)), pick(pick(b, f), pick(d, h)))
                }
                _ => values.iter().copied().fold(values[0], pick),
            }
        }
        let group = self.group(level, group);
        let low = |column: &[f32]| reduce(&column[group.clone()], f32::lesser);
        let high = |column: &[f32]| reduce(&column[group.clone()], f32::greater);
        Bounds::new(
            vec2(low(self.min_x), low(self.min_y)),
            vec2(high(self.max_x), high(self.max_y)),
        )
    }

    /// The box around a leaf's items.
    #[inline(always)]
    pub fn leaf(&self, leaf: usize) -> Bounds {
        if self.top == 0 { self.around(0, 0) } else { self.get(self.starts[1] as usize + leaf) }
    }

    /// A bit for each box of a group that meets `area`.
    #[inline(always)]
    pub fn meeting<L: Lanes>(&self, level: usize, group: usize, area: Bounds) -> u32 {
        let boxes = self.group(level, group);
        Meets(self, area).test_group::<L>(boxes.start, boxes.len(), self.min_x.len())
    }
}

struct Meets<'t, 'a>(&'t Tree<'a>, Bounds);

impl Probe for Meets<'_, '_> {
    #[inline(always)]
    fn test<L: Lanes>(&self, at: usize) -> u32 {
        let Self(tree, area) = self;
        let low = Wide::<L>::load(tree.min_x, tree.min_y, at).greater(Wide::splat(area.min));
        let high = Wide::<L>::load(tree.max_x, tree.max_y, at).lesser(Wide::splat(area.max));
        L::bits(low.x.at_most(high.x) & low.y.at_most(high.y))
    }
}

/// A search for the boxes that meet an area, in order. It does not borrow the tree, so its user
/// is free to change other things between finds.
pub(crate) struct Walk {
    area: Bounds,
    /// For each level, the boxes of the present group that are still to be entered.
    pending: [u8; LEVELS],
    level: usize,
    group: usize,
    first_leaf: usize,
    leaf: usize,
    /// The leaves and items found so far, as a measure of work.
    pub visits: u32,
}

impl Walk {
    /// A search among the leaves from `first_leaf` on.
    #[inline(always)]
    pub fn new<L: Lanes>(tree: &Tree, area: Bounds, first_leaf: usize) -> Self {
        let level = tree.top.max(1);
        let mut walk =
            Self { area, pending: [0; LEVELS], level, group: 0, first_leaf, leaf: 0, visits: 0 };
        if tree.top == 0 {
            walk.pending[1] = u8::from(tree.starts[1] > 0);
        } else {
            walk.enter::<L>(tree);
        }
        walk
    }

    #[inline(always)]
    fn enter<L: Lanes>(&mut self, tree: &Tree) {
        let first = self.first_leaf >> (3 * (self.level - 1));
        let wanted = u32::MAX << first.saturating_sub(self.group * FAN);
        self.pending[self.level] =
            (tree.meeting::<L>(self.level, self.group, self.area) & wanted) as u8;
    }

    #[inline(always)]
    fn take(&mut self, level: usize) -> Option<usize> {
        let bits = self.pending[level];
        self.pending[level] &= bits.wrapping_sub(1);
        (bits != 0).then(|| bits.trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn next_leaf<L: Lanes>(&mut self, tree: &Tree) -> Option<usize> {
        loop {
            match self.take(self.level) {
                Some(child) if self.level == 1 => {
                    self.visits += 1;
                    return Some(self.group * FAN + child);
                }
                Some(child) => {
                    (self.level, self.group) = (self.level - 1, self.group * FAN + child);
                    self.enter::<L>(tree);
                }
                None if self.level >= tree.top => return None,
                None => (self.level, self.group) = (self.level + 1, self.group / FAN),
            }
        }
    }

    #[inline]
    pub fn next_item<L: Lanes>(&mut self, tree: &Tree) -> Option<usize> {
        loop {
            if let Some(item) = self.take(0) {
                self.visits += 1;
                return Some(self.leaf * FAN + item);
            }
            self.leaf = self.next_leaf::<L>(tree)?;
            self.pending[0] = tree.meeting::<L>(0, self.leaf, self.area) as u8;
        }
    }
}

impl Tree<'_> {
    /// A search of the whole tree from scalar code.
    #[inline]
    pub fn search(&self, area: Bounds) -> Walk {
        Walk::new::<crate::simd::Baseline>(self, area, 0)
    }

    /// The next item whose box meets the walk's.
    #[inline]
    pub fn next(&self, walk: &mut Walk) -> Option<usize> {
        walk.next_item::<crate::simd::Baseline>(self)
    }
}
