//! The obstacles, kept by slot under a tree of their own.
//!
//! Each slot that has ever been taken keeps one item of the tree, so an edit refits one path. The
//! items are sorted again only when enough of them are out of place to slow a search.

use crate::broadphase::{Tree, Walk, item, item_of, sort_in_space};
use crate::geometry::Capsule;
use crate::id::Key;
use crate::simd::Row;
use crate::slots::{Slot, SlotBook, key_of};
use crate::{Bounds, Layers, Obstacle, Vec2, vec2};

/// The box of an item that has no obstacle. It meets nothing, and adds nothing to a union.
const NOWHERE: Bounds = Bounds::new(vec2(f32::MAX, f32::MAX), vec2(f32::MIN, f32::MIN));

#[derive(Clone, Copy)]
pub(crate) struct Placed {
    pub obstacle: Obstacle,
    /// Its item in the tree.
    item: u32,
    /// While it moves, one more than the slot of the next that does.
    next_mover: u32,
}

impl Placed {
    pub const BLANK: Self = Self {
        obstacle: Obstacle::segment(Vec2::ZERO, Vec2::ZERO, 0.0).with_layers(Layers::NONE),
        item: 0,
        next_mover: 0,
    };
}

impl Default for Placed {
    fn default() -> Self {
        Self::BLANK
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ObstacleBook {
    slots: SlotBook,

    /// One more than the slot of the first obstacle that moves.
    first_mover: u32,
    /// The capacity for which the tree's boxes are laid out.
    laid_out: u32,
    /// Items put out of spatial order since the last sort.
    misplaced: u32,
}

impl ObstacleBook {
    pub const EMPTY: Self =
        Self { slots: SlotBook::EMPTY, first_mover: 0, laid_out: 0, misplaced: 0 };

    #[inline]
    pub fn slots(&self) -> &SlotBook {
        &self.slots
    }
}

pub(crate) struct Obstacles<'a> {
    book: &'a mut ObstacleBook,
    placed: &'a mut [Placed],
    slots: &'a mut [Slot],
    /// The slot at each of the tree's items.
    order: &'a mut [Row],
    tree: Tree<'a>,
}

impl<'a> Obstacles<'a> {
    pub fn new(
        book: &'a mut ObstacleBook,
        placed: &'a mut [Placed],
        slots: &'a mut [Slot],
        order: &'a mut [Row],
        boxes: &'a mut [f32],
    ) -> Self {
        // A heap that failed to grow may have more boxes than slots, but never fewer.
        Self { tree: Tree::new(boxes, slots.len()), book, placed, slots, order }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.book.slots.len() == 0
    }

    #[inline]
    pub fn get(&self, slot: usize) -> &Obstacle {
        &self.placed[slot].obstacle
    }

    pub fn key(&self, slot: usize) -> Key {
        key_of(self.slots, slot)
    }

    /// Where an obstacle is at a time in the frame.
    #[inline]
    pub fn capsule_at(&self, slot: usize, time: f32) -> Capsule {
        let Obstacle { shape, velocity, .. } = self.get(slot);
        let (Capsule { from, to, radius }, travel) = (shape.capsule(), *velocity * time);
        Capsule { from: from + travel, to: to + travel, radius }
    }

    /// The box around an obstacle's path in this frame.
    pub fn path(&self, slot: usize) -> Bounds {
        self.tree.get(self.placed[slot].item as usize)
    }

    #[inline]
    pub fn search(&self, area: Bounds) -> Walk {
        if self.is_empty() { Walk::FINISHED } else { self.tree.search(area) }
    }

    /// The next obstacle whose box meets the walk's and which meets `layers`, by slot.
    #[inline]
    pub fn next_near(&self, walk: &mut Walk, layers: Layers) -> Option<usize> {
        loop {
            let slot = item_of(&self.order[self.tree.next(walk)?]);
            if self.get(slot).layers.meets(layers) {
                return Some(slot);
            }
        }
    }

    /// Whether any obstacle's box meets an area.
    pub fn is_any_in(&self, area: Bounds) -> bool {
        self.tree.next(&mut self.search(area)).is_some()
    }

    /// Whether an obstacle may be within `reach` of a point. This can be asked between steps.
    pub fn may_reach(&self, point: Vec2, reach: f32) -> bool {
        /// So that a point among countless boxes takes bounded work.
        const MOST_VISITS: u32 = 32;
        let mut walk = self.search(Bounds::around(point, reach));
        while let Some(slot) = self.next_near(&mut walk, Layers::ALL) {
            if walk.visits > MOST_VISITS
                || self.get(slot).velocity != Vec2::ZERO
                || self.capsule_at(slot, 0.0).proximity(point).distance < reach
            {
                return true;
            }
        }
        !self.is_laid_out()
    }

    /// The obstacle that moves after `slot` or, after none, the first.
    pub fn next_mover(&self, slot: Option<usize>) -> Option<usize> {
        let link = slot.map_or(self.book.first_mover, |slot| self.placed[slot].next_mover);
        (link as usize).checked_sub(1)
    }

    pub fn add(&mut self, obstacle: &Obstacle) -> Key {
        let unused = self.book.slots.used().end;
        let key = self.book.slots.take(self.slots, 0);
        let slot = key.slot as usize;
        if slot == unused {
            (self.placed[slot].item, self.order[slot]) = (key.slot, item(Vec2::ZERO, slot));
        }
        self.placed[slot].obstacle = *obstacle;
        if obstacle.velocity != Vec2::ZERO {
            self.start_mover(slot);
        }
        self.fit(slot, 0.0);
        self.book.misplaced += 1;
        key
    }

    pub fn set(&mut self, slot: usize, new: &Obstacle) {
        let old = core::mem::replace(&mut self.placed[slot].obstacle, *new);
        match [old, *new].map(|obstacle| obstacle.velocity != Vec2::ZERO) {
            [false, true] => self.start_mover(slot),
            [true, false] => self.stop_mover(slot),
            _ => {}
        }
        let is_near = old.shape.capsule().bounds().meets(new.shape.capsule().bounds());
        self.book.misplaced += u32::from(!is_near);

        self.fit(slot, 0.0);
    }

    pub fn remove(&mut self, slot: usize) {
        if self.get(slot).velocity != Vec2::ZERO {
            self.stop_mover(slot);
        }
        self.book.slots.release(self.slots, slot);

        self.fit(slot, 0.0);
    }

    pub fn clear(&mut self) {
        self.book.slots.clear(self.slots);

        *self.book = ObstacleBook::EMPTY;
    }

    fn start_mover(&mut self, slot: usize) {
        self.placed[slot].next_mover =
            core::mem::replace(&mut self.book.first_mover, slot as u32 + 1);
    }

    fn stop_mover(&mut self, slot: usize) {
        let (mut before, after) = (None, self.placed[slot].next_mover);
        while let Some(mover) = self.next_mover(before).filter(|&mover| mover != slot) {
            before = Some(mover);
        }
        *before.map_or(&mut self.book.first_mover, |before| &mut self.placed[before].next_mover) =
            after;
    }

    /// Makes the tree ready for searching after edits.
    #[inline(never)]
    pub fn tidy(&mut self) {
        let used = self.book.slots.used().end;
        // A misplaced item adds a visit to many searches, and a sort costs a visit or so for each
        // item, so the two balance near the root of their number.
        let is_untidy = (self.book.misplaced as usize).saturating_pow(2).saturating_mul(4) > used;
        if is_untidy {
            for slot in 0..used {
                self.order[slot] = item(self.get(slot).shape.center(), slot);
            }
            sort_in_space(&mut self.order[..used]);
            for at in 0..used {
                self.placed[item_of(&self.order[at])].item = at as u32;
            }
            self.book.misplaced = 0;
        }
        if is_untidy || !self.is_laid_out() {
            for at in 0..self.slots.len() {
                let is_used = at < used;
                self.tree.set(
                    at,
                    if is_used { self.bounds(item_of(&self.order[at]), 0.0) } else { NOWHERE },
                );
            }
            self.tree.refit(0..self.slots.len());
            self.book.laid_out = self.slots.len() as u32;
        }
    }

    /// Makes the tree hold each moving obstacle's whole path over the next `duration`.
    pub fn bound_paths(&mut self, duration: f32) {
        let mut mover = None;
        while let Some(slot) = self.next_mover(mover) {
            self.fit(slot, duration);
            mover = Some(slot);
        }
    }

    /// Moves the obstacles that have a velocity, and counts those that stop at the largest coordinate.
    pub fn advance(&mut self, duration: f32) -> u32 {
        let (mut stopped, mut mover) = (0, self.next_mover(None));
        while let Some(slot) = mover {
            mover = self.next_mover(mover);
            let obstacle = &mut self.placed[slot].obstacle;
            let moved = obstacle.shape.translated(obstacle.velocity * duration);
            if moved.capsule().is_in_range() {
                obstacle.shape = moved;
            } else {
                obstacle.velocity = Vec2::ZERO;
                self.stop_mover(slot);
                self.fit(slot, 0.0);
                stopped += 1;
            }
        }
        stopped
    }

    fn is_laid_out(&self) -> bool {
        self.book.laid_out as usize == self.slots.len()
    }

    fn bounds(&self, slot: usize, duration: f32) -> Bounds {
        if !self.slots[slot].is_taken() {
            return NOWHERE;
        }
        self.capsule_at(slot, 0.0).bounds().union(self.capsule_at(slot, duration).bounds())
    }

    fn fit(&mut self, slot: usize, duration: f32) {
        if self.is_laid_out() {
            let item = self.placed[slot].item as usize;
            self.tree.set(item, self.bounds(slot, duration));
            self.tree.refit(item..item + 1);
        }
    }

    #[cfg(feature = "lane-choice")]
    pub fn validate(&self) {
        self.book.slots.validate(self.slots);
        let mut moving = 0;
        for slot in self.book.slots.used() {
            assert_eq!(
                item_of(&self.order[self.placed[slot].item as usize]),
                slot,
                "an item's slot"
            );
            let is_moving = self.slots[slot].is_taken() && self.get(slot).velocity != Vec2::ZERO;
            moving += usize::from(is_moving);
            let is_boxed = is_moving || self.path(slot) == self.bounds(slot, 0.0);
            assert!(is_boxed || !self.is_laid_out(), "an obstacle's box");
        }
        let movers =
            core::iter::successors(self.next_mover(None), |&slot| self.next_mover(Some(slot)));
        assert_eq!(movers.take(moving + 1).count(), moving, "the list of movers");
        if self.is_laid_out() {
            self.tree.validate();
        }
    }
}
