//! The obstacles' pieces, kept by slot under a tree of their own. An obstacle is named by the slot
//! of its first piece, which is the index in the slots of them all.
//!
//! In a periodic box a search also gives the images of pieces, as a slot plus `MAX_OBSTACLES` times
//! the number of the image.
//!
//! Each slot that has ever been taken keeps one item of the tree, so an edit refits one path. The
//! items are sorted again only when enough of them are out of place to slow a search.

mod movers;
mod saved;

pub(crate) use saved::SavedObstacles;

use super::{Piece, Rig};
use crate::broadphase::{Tree, Walk, item, item_of, sort_in_space};
use crate::geometry::{Capsule, Period};
use crate::id::Key;
use crate::limits::MAX_OBSTACLES;
use crate::simd::{Row, rarely};
use crate::slots::{Slot, SlotBook, key_of};
use crate::step::Machinery;
use crate::{Bounds, Layers, Vec2, linkage, vec2};

/// The box of an item that has no obstacle. It meets nothing, and adds nothing to a union.
const NOWHERE: Bounds = Bounds::new(vec2(f32::MAX, f32::MAX), vec2(f32::MIN, f32::MIN));

/// The slot of the piece that an image is of.
#[inline(always)]
pub(crate) fn original(slot: usize) -> usize {
    if linkage::ROOMS.is_used() { slot % MAX_OBSTACLES } else { slot }
}

#[derive(Clone, Copy)]
pub(crate) struct ObstacleBook {
    slots: SlotBook,
    /// The pieces that are not the first of their obstacles.
    followers: u32,
    /// One more than the slot of the first obstacle that moves.
    first_mover: u32,
    /// The tree has a box for every slot. A new world's has none, being all zeros.
    is_laid_out: bool,
    /// Items put out of spatial order since the last sort.
    misplaced: u32,
}

impl ObstacleBook {
    pub const EMPTY: Self = Self {
        slots: SlotBook::EMPTY,
        followers: 0,
        first_mover: 0,
        is_laid_out: false,
        misplaced: 0,
    };

    #[inline]
    pub fn pieces(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn obstacles(&self) -> usize {
        self.slots.len() - self.followers as usize
    }

    #[cfg(feature = "lane-choice")]
    pub fn forget_tree(&mut self) {
        self.is_laid_out = false;
    }

    /// The slots from here on have never been taken.
    #[inline]
    pub fn slots_used(&self) -> usize {
        self.slots.used().end
    }

    /// Whether the tree has a box for each piece.
    #[inline]
    pub fn is_laid_out(&self) -> bool {
        self.is_laid_out
    }
}

/// The arrays that a storage lends for obstacles.
pub(crate) struct ObstacleMemory<'a> {
    pub pieces: &'a mut [Piece],
    pub slots: &'a mut [Slot],
    pub order: &'a mut [Row],
    pub boxes: &'a mut [f32],
    pub rigs: &'a mut [Rig],
    pub machinery: Option<&'static Machinery>,
}

/// Lays out a tree for more slots, so that no result depends on when a heap grows.
#[cfg(feature = "alloc")]
pub(crate) fn widen_tree(boxes: &mut [f32], old_slots: usize, slots: usize) {
    let mut tree = Tree::new(boxes, slots);
    (old_slots..slots).for_each(|at| tree.set(at, NOWHERE));
    tree.refit(0..slots);
}

pub(crate) struct Obstacles<'a> {
    book: &'a mut ObstacleBook,
    pub(super) pieces: &'a mut [Piece],
    slots: &'a mut [Slot],
    /// The slot at each of the tree's items.
    order: &'a mut [Row],
    tree: Tree<'a>,
    pub(super) rigs: &'a mut [Rig],
    /// A world that has room for machines has this.
    pub machinery: Option<&'static Machinery>,
    period: Period,
}

impl<'a> Obstacles<'a> {
    pub fn new(book: &'a mut ObstacleBook, memory: ObstacleMemory<'a>, period: Period) -> Self {
        let ObstacleMemory { pieces, slots, order, boxes, rigs, machinery } = memory;
        // A heap that failed to grow may have more boxes than slots, but never fewer.
        Self {
            tree: Tree::new(boxes, slots.len()),
            book,
            pieces,
            slots,
            order,
            rigs,
            machinery,
            period,
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.book.slots.len() == 0
    }

    #[inline]
    pub fn get(&self, slot: usize) -> &Piece {
        &self.pieces[original(slot)]
    }

    /// How far a piece's image is from the piece, unless it is the piece.
    #[inline(always)]
    pub fn shift(&self, slot: usize) -> Option<Vec2> {
        let is_image = linkage::ROOMS.is_used() && slot >= MAX_OBSTACLES;
        if rarely(is_image) { Some(self.period.shift(slot / MAX_OBSTACLES)) } else { None }
    }

    /// A piece, and its images.
    pub fn images_of(&self, slot: usize) -> impl Iterator<Item = usize> + use<> {
        let images = self.period.repeats().then(|| self.period.images()).into_iter().flatten();
        core::iter::once(slot).chain(images.map(move |image| slot + image * MAX_OBSTACLES))
    }

    /// Where a piece of no machine is at a time in the frame.
    #[inline(always)]
    pub fn capsule_at(&self, slot: usize, time: f32) -> Capsule {
        let mut capsule = self.get(slot).capsule_at(time);
        if let Some(shift) = self.shift(slot) {
            (capsule.from, capsule.to) = (capsule.from + shift, capsule.to + shift);
        }
        capsule
    }

    pub fn rigs(&self) -> &[Rig] {
        self.rigs
    }

    /// The key of the obstacle that a piece belongs to.
    pub fn key(&self, slot: usize) -> Key {
        key_of(self.slots, self.slots[original(slot)].index as usize)
    }

    /// The slots of an obstacle's pieces.
    pub fn pieces_of(&self, slot: usize) -> impl Iterator<Item = usize> {
        core::iter::successors(Some(slot), |&slot| self.get(slot).next())
    }

    /// The code for machines, if there are any. Without them it gives the same bits, more slowly.
    #[inline(always)]
    pub fn machinery_in_use(&self) -> Option<&'static Machinery> {
        let is_in_use = cfg!(small) || self.rigs.first().is_some_and(|rig| rig.slot().is_some());
        self.machinery.filter(|_| linkage::MACHINES.is_used() && is_in_use)
    }

    /// The code for a piece, if it is a machine's.
    #[inline(always)]
    pub fn machinery_of(&self, slot: usize) -> Option<&'static Machinery> {
        if linkage::MACHINES.is_used() { self.get(slot).rig().and(self.machinery) } else { None }
    }

    /// How far a ball can go, at least, before it meets a piece within `duration`.
    pub fn clearance(&self, slot: usize, point: Vec2, radius: f32, duration: f32) -> f32 {
        if let Some(machinery) = self.machinery_of(slot) {
            return (machinery.clearance)(self, slot, point, radius, duration);
        }
        let Piece { capsule, velocity, .. } = self.get(slot);
        let point = self.shift(slot).map_or(point, |shift| point - shift);
        capsule.proximity(point).distance - radius - velocity.length() * duration
    }

    /// The box around an obstacle's path in this frame.
    pub fn path(&self, slot: usize) -> Bounds {
        let path = self.tree.get(self.get(slot).item as usize);
        self.shift(slot).map_or(path, |shift| path.shifted(shift))
    }

    #[inline]
    pub fn search(&self, area: Bounds) -> Walk {
        if self.is_empty() { Walk::FINISHED } else { self.tree.search(area) }
    }

    /// The next obstacle whose box meets the walk's and which meets `layers`, by slot.
    #[inline]
    pub fn next_near(&self, walk: &mut Walk, layers: Layers) -> Option<usize> {
        loop {
            let slot = item_of(&self.order[self.next_item(walk)?]);
            if self.get(slot).layers.meets(layers) {
                return Some(slot + walk.image() * MAX_OBSTACLES);
            }
        }
    }

    /// Whether any obstacle's box meets an area.
    pub fn is_any_in(&self, area: Bounds) -> bool {
        self.next_item(&mut self.search(area)).is_some()
    }

    #[inline(always)]
    fn next_item(&self, walk: &mut Walk) -> Option<usize> {
        let period =
            if self.period.repeats() && !self.is_empty() { self.period } else { Period::NONE };
        self.tree.next_repeating(walk, period)
    }

    /// Whether an obstacle may come within `reach` of a point in the next `duration`. This can be
    /// asked between steps.
    pub fn may_reach(&self, point: Vec2, reach: f32, duration: f32) -> bool {
        /// So that a point among countless boxes takes bounded work.
        const MOST_VISITS: u32 = 32;
        let mut walk = self.search(Bounds::around(point, reach));
        while let Some(slot) = self.next_near(&mut walk, Layers::ALL) {
            if walk.visits > MOST_VISITS || self.clearance(slot, point, 0.0, duration) < reach {
                return true;
            }
        }
        !self.is_laid_out()
    }

    /// Adds a piece, which [`follow_change`](Self::follow_change) must list if it moves.
    pub fn add(&mut self, piece: &Piece) -> Key {
        let unused = self.book.slots.used().end;
        let key = self.book.slots.take(self.slots, 0);
        let slot = key.slot as usize;
        self.slots[slot].index = key.slot;
        let mut at = self.pieces[slot].item;
        if slot == unused {
            (at, self.order[slot]) = (key.slot, item(Vec2::ZERO, slot));
        }
        self.pieces[slot] = *piece;
        self.pieces[slot].item = at;
        self.fit(slot, 0.0);
        self.book.misplaced += 1;
        key
    }

    /// Adds a copy of an obstacle's `last` piece to it, and gives its slot.
    pub(super) fn append(&mut self, head: usize, last: usize) -> usize {
        let slot = self.add(&{ *self.get(last) }).slot;
        (self.slots[slot as usize].index, self.pieces[last].next_piece) = (head as u32, slot + 1);
        self.book.followers += 1;
        slot as usize
    }

    /// Removes all but the first of an obstacle's pieces.
    pub(super) fn truncate(&mut self, head: usize) {
        while let Some(slot) = self.get(head).next() {
            self.pieces[head].next_piece = self.get(slot).next_piece;
            self.release(slot);
            self.book.followers -= 1;
        }
    }

    /// Replaces an obstacle that is no machine with another.
    pub fn set(&mut self, slot: usize, new: &Piece) {
        self.pieces[slot].take_after(new);
    }

    /// Brings the list of movers and the tree up to date with an obstacle.
    pub fn follow_change(&mut self, slot: usize, was_mover: bool) {
        match [was_mover, self.is_mover(slot)] {
            [false, true] => self.start_mover(slot),
            [true, false] => self.stop_mover(slot),
            _ => {}
        }
        let is_near = self.is_laid_out() && self.path(slot).meets(self.bounds(slot, 0.0));
        self.book.misplaced += u32::from(!is_near);
        self.fit_all(slot, 0.0);
    }

    /// Frees the slot of a piece that does not move, and has no rig of its own.
    pub fn release(&mut self, slot: usize) {
        self.book.slots.release(self.slots, slot);
        self.fit(slot, 0.0);
    }

    pub fn clear(&mut self) {
        self.book.slots.clear(self.slots);
        self.rigs.fill(Rig::BLANK);
        *self.book = ObstacleBook::EMPTY;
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
                let Capsule { from, to, .. } = self.get(slot).capsule;
                self.order[slot] = item((from + to) * 0.5, slot);
            }
            sort_in_space(&mut self.order[..used]);
            for at in 0..used {
                self.pieces[item_of(&self.order[at])].item = at as u32;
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
            self.book.is_laid_out = true;
        }
    }

    fn is_laid_out(&self) -> bool {
        self.book.is_laid_out
    }

    /// A box around all that a piece covers in the next `duration`.
    pub fn bounds(&self, slot: usize, duration: f32) -> Bounds {
        if !self.slots[slot].is_taken() {
            return NOWHERE;
        }
        if let Some(machinery) = self.machinery_of(slot) {
            return (machinery.bounds)(self, slot, duration);
        }
        let piece = self.get(slot);
        piece.capsule.bounds().union(piece.capsule_at(duration).bounds())
    }

    fn fit_all(&mut self, head: usize, duration: f32) {
        let mut next = Some(head);
        while let Some(slot) = next {
            self.fit(slot, duration);
            next = self.get(slot).next();
        }
    }

    fn fit(&mut self, slot: usize, duration: f32) {
        if self.is_laid_out() {
            let item = self.pieces[slot].item as usize;
            self.tree.set(item, self.bounds(slot, duration));
            self.tree.refit(item..item + 1);
        }
    }

    #[cfg(feature = "lane-choice")]
    pub fn validate(&self) {
        self.book.slots.validate(self.slots);
        let (mut moving, mut pieces, mut rigged) = (0, 0, 0);
        for slot in self.book.slots.used() {
            assert_eq!(
                item_of(&self.order[self.pieces[slot].item as usize]),
                slot,
                "an item's slot"
            );
            let is_moving = self.slots[slot].is_taken() && self.is_mover(slot);
            if self.slots[slot].is_taken() && self.slots[slot].index as usize == slot {
                let rig = self.get(slot).rig();
                for piece in self.pieces_of(slot) {
                    assert_eq!(self.key(piece), self.key(slot), "a piece's obstacle");
                    assert_eq!(self.get(piece).rig(), rig, "a piece's rig");
                    pieces += 1;
                }
                assert!(rig.is_none_or(|rig| self.rigs[rig].slot() == Some(slot)), "a rig's slot");
                (moving, rigged) =
                    (moving + usize::from(is_moving), rigged + usize::from(rig.is_some()));
            }
            let is_boxed = is_moving || self.path(slot) == self.bounds(slot, 0.0);
            assert!(is_boxed || !self.is_laid_out(), "an obstacle's box");
        }
        assert_eq!(pieces, self.book.pieces(), "the count of pieces");
        assert_eq!(rigged, super::rigs_in_use(self.rigs), "the count of rigs");
        assert!(
            self.rigs.is_sorted_by_key(|rig| (rig.slot().is_none(), !rig.is_sensor)),
            "the rigs' order"
        );
        let movers =
            core::iter::successors(self.next_mover(None), |&slot| self.next_mover(Some(slot)));
        assert_eq!(movers.take(moving + 1).count(), moving, "the list of movers");
        if self.is_laid_out() {
            self.tree.validate();
        }
    }
}
