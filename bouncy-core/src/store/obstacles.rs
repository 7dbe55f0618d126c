//! The obstacles, kept by slot under a tree of their own.

use super::{Slot, SlotBook, Tree, Walk, item, item_of, sort_in_space};
use crate::obstacle::Capsule;
use crate::simd::Row;
use crate::{Bounds, Layers, Obstacle, Vec2};

#[derive(Clone, Copy)]
pub(crate) struct Placed {
    pub obstacle: Obstacle,
    /// It has had a velocity or been moved by the caller, so its box is renewed in every frame.
    pub mobile: bool,
}

impl Placed {
    pub const BLANK: Self = Self {
        obstacle: Obstacle::segment(Vec2::ZERO, Vec2::ZERO, 0.0).with_layers(Layers::NONE),
        mobile: false,
    };
}

impl Default for Placed {
    fn default() -> Self {
        Self::BLANK
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ObstacleBook {
    pub slots: SlotBook,
    /// The tree lists the present obstacles: `still` that stay put, and then the mobile ones.
    pub sorted: bool,
    still: usize,
}

impl ObstacleBook {
    pub const EMPTY: Self = Self { slots: SlotBook::EMPTY, sorted: false, still: 0 };
}

pub(crate) struct Obstacles<'a> {
    pub book: &'a mut ObstacleBook,
    pub placed: &'a mut [Placed],
    pub slots: &'a mut [Slot],
    /// The obstacle at each of the tree's items.
    pub order: &'a mut [Row],
    pub tree: Tree<'a>,
}

impl Obstacles<'_> {
    #[inline]
    pub fn get(&self, slot: usize) -> &Obstacle {
        &self.placed[slot].obstacle
    }

    #[inline]
    pub fn capsule(&self, slot: usize) -> Capsule {
        self.get(slot).shape.capsule()
    }

    #[inline]
    pub fn slot_at(&self, item: usize) -> usize {
        item_of(&self.order[item])
    }

    /// The tree's items that may move.
    pub fn mobile(&self) -> core::ops::Range<usize> {
        self.book.still..self.book.slots.len
    }

    /// The next obstacle whose box meets the walk's, by slot.
    #[inline]
    pub fn next_near(&self, walk: &mut Walk) -> Option<usize> {
        self.tree.next(walk).map(|item| self.slot_at(item))
    }

    /// Makes the tree hold each obstacle's whole path over the next `time` seconds.
    pub fn prepare(&mut self, time: f32) {
        let mut stale = self.mobile();
        if !self.book.sorted {
            self.sort();
            stale = 0..self.book.slots.len;
        }
        for item in stale.clone() {
            self.tree.set(item, self.path(self.slot_at(item), time));
        }
        self.tree.refit(stale);
    }

    pub fn path(&self, slot: usize, time: f32) -> Bounds {
        let Obstacle { shape, velocity, .. } = *self.get(slot);
        shape.capsule().bounds().union(shape.translated(velocity * time).capsule().bounds())
    }

    fn sort(&mut self) {
        let len = self.book.slots.len;
        let (mut still, mut mobile) = (0, len);
        for (key, _) in self.book.slots.taken(self.slots) {
            let slot = key.slot as usize;
            let row = item(self.get(slot).shape.center(), slot);
            if self.placed[slot].mobile {
                mobile -= 1;
                self.order[mobile] = row;
            } else {
                self.order[still] = row;
                still += 1;
            }
        }
        sort_in_space(&mut self.order[..still]);
        sort_in_space(&mut self.order[still..len]);
        (self.book.still, self.book.sorted) = (still, true);
    }
}
