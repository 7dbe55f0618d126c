//! Searching a [`Tree`].

use super::{FAN, Tree};
use crate::simd::{Baseline, Lanes, Probe, Wide};
use crate::{Bounds, Vec2, vec2};

/// A tree being read. Its columns have one known length, so a search checks bounds once a group.
#[derive(Clone, Copy)]
pub(crate) struct TreeView<'t, 'a> {
    tree: &'t Tree<'a>,
    columns: [&'t [f32]; 4],
}

impl<'a> Tree<'a> {
    #[cfg_attr(not(small), inline(always))]
    pub fn view(&self) -> TreeView<'_, 'a> {
        let room = self.min_x.len();
        TreeView {
            tree: self,
            columns: [self.min_x, &self.min_y[..room], &self.max_x[..room], &self.max_y[..room]],
        }
    }

    /// A search of the whole tree.
    #[inline]
    pub fn search(&self, area: Bounds) -> Walk {
        Walk::new(self, area, 0)
    }

    /// The next item whose box meets the walk's, for scalar code.
    pub fn next(&self, walk: &mut Walk) -> Option<usize> {
        loop {
            if walk.items != 0 {
                let item = walk.leaf * FAN + walk.items.trailing_zeros() as usize;
                (walk.items, walk.visits) = (walk.items & (walk.items - 1), walk.visits + 1);
                return Some(item);
            }
            let view = self.view();
            walk.leaf = walk.next_leaf::<Baseline>(&view)?;
            walk.items = view.meeting::<Baseline>(0, walk.leaf, walk.area) as u16;
        }
    }
}

impl TreeView<'_, '_> {
    /// The box around a leaf's items.
    #[cfg_attr(not(small), inline(always))]
    pub fn leaf(&self, leaf: usize) -> Bounds {
        if self.tree.top == 0 {
            return self.tree.around(0, 0);
        }
        let (at, [min_x, min_y, max_x, max_y]) =
            (self.tree.starts[1] as usize + leaf, self.columns);
        Bounds::new(vec2(min_x[at], min_y[at]), vec2(max_x[at], max_y[at]))
    }

    /// A bit for each leaf of a branch that meets `area`.
    #[inline(always)]
    pub fn leaves_meeting<L: Lanes>(&self, branch: usize, area: Bounds) -> u32 {
        if self.tree.top == 0 { 1 } else { self.meeting::<L>(1, branch, area) }
    }

    /// A bit for each box of a group that meets `area`.
    #[cfg_attr(not(small), inline(always))]
    pub fn meeting<L: Lanes>(&self, level: usize, group: usize, area: Bounds) -> u32 {
        let boxes = self.tree.group(level, group);
        Meets(self.columns, area).test_group::<L>(
            boxes.start,
            boxes.end - boxes.start,
            self.columns[0].len(),
        )
    }
}

struct Meets<'t>([&'t [f32]; 4], Bounds);

impl Probe for Meets<'_> {
    #[inline(always)]
    fn test<L: Lanes>(&self, at: usize) -> u32 {
        let Self([min_x, min_y, max_x, max_y], area) = *self;
        let low = Wide::<L>::load(min_x, min_y, at).greater(Wide::splat(area.min));
        let high = Wide::<L>::load(max_x, max_y, at).lesser(Wide::splat(area.max));
        L::bits(low.x.at_most(high.x) & low.y.at_most(high.y))
    }
}

/// A search for the boxes that meet an area, in order. It does not borrow the tree, so its user
/// is free to change other things between finds.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    pub area: Bounds,
    /// A byte for each level from 1 up: the boxes of its present group that are still to be
    /// entered. The lowest set bit is therefore the next box, however far up that is.
    pending: u64,
    /// The first leaf under the box last entered.
    leaf: usize,
    first_leaf: usize,
    /// The items of that leaf that are still to be given out.
    items: u16,
    /// The image of a periodic box in which it is searching.
    image: u16,
    /// The leaves and items found so far, as a measure of work.
    pub visits: u32,
}

impl Walk {
    /// A search that finds nothing.
    pub const FINISHED: Self = Self {
        area: Bounds::new(vec2(0.0, 0.0), vec2(0.0, 0.0)),
        pending: 0,
        leaf: 0,
        first_leaf: 0,
        items: 0,
        image: 0,
        visits: 0,
    };

    /// A search among the leaves from `first_leaf` on.
    #[inline(always)]
    pub fn new(tree: &Tree, area: Bounds, first_leaf: usize) -> Self {
        // It starts from an imagined box around the top level.
        let pending = u64::from(tree.starts[1] > 0) << (8 * tree.top);
        Self { area, pending, leaf: 0, first_leaf, items: 0, image: 0, visits: 0 }
    }

    #[inline(always)]
    pub fn image(&self) -> usize {
        if crate::linkage::ROOMS.is_used() { self.image.into() } else { 0 }
    }

    /// Searches again, in another image.
    pub(super) fn restart(&mut self, tree: &Tree, shift: Vec2, image: usize) {
        *self = Self {
            image: image as u16,
            visits: self.visits,
            ..Self::new(tree, self.area.shifted(shift), 0)
        };
    }

    /// A search, among the leaves from `first_leaf` on, for the branches that meet one.
    #[inline(always)]
    pub fn among_branches(tree: &Tree, branch: usize, first_leaf: usize) -> Self {
        // A lone branch has no box, and is found without one.
        let area = tree.get(if tree.top < 2 { 0 } else { tree.starts[2] as usize + branch });
        Self { pending: 1 << (8 * tree.top.max(1)), ..Self::new(tree, area, first_leaf) }
    }

    /// Fills `branches` with the next ones, and counts them.
    #[inline(always)]
    pub fn next_branches<L: Lanes>(&mut self, tree: &TreeView, branches: &mut [u32]) -> usize {
        for (count, place) in branches.iter_mut().enumerate() {
            let Some(branch) = self.next_at::<L>(1, tree) else { return count };
            *place = branch as u32;
        }
        branches.len()
    }

    #[inline(always)]
    pub fn next_leaf<L: Lanes>(&mut self, tree: &TreeView) -> Option<usize> {
        self.next_at::<L>(0, tree)
    }

    /// The next box that is `floor` levels above the leaves.
    #[cfg_attr(not(small), inline(always))]
    fn next_at<L: Lanes>(&mut self, floor: usize, tree: &TreeView) -> Option<usize> {
        while self.pending != 0 {
            let bit = self.pending.trailing_zeros() as usize;
            self.pending &= self.pending - 1;
            let height = bit / 8;
            let entered = (self.leaf >> (3 * height)) / FAN * FAN + bit % 8;
            self.leaf = entered << (3 * height);
            if height == floor {
                self.visits += 1;
                return Some(entered);
            }
            let skipped = (self.first_leaf >> (3 * (height - 1))).saturating_sub(entered * FAN);
            let children = tree.meeting::<L>(height, entered, self.area) >> skipped << skipped;
            self.pending |= u64::from(children) << (8 * (height - 1));
        }
        None
    }
}
