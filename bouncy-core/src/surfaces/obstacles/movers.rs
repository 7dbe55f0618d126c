//! The list of the obstacles that move, and moving them on.

use super::Obstacles;
use crate::Vec2;
use crate::events::Sightings;
use crate::geometry::Capsule;

impl Obstacles<'_> {
    /// Whether an obstacle or its surface moves.
    pub fn is_mover(&self, slot: usize) -> bool {
        let piece = self.get(slot);
        piece.velocity != Vec2::ZERO
            || piece.material.belt != 0.0
            || self.part(slot).rig.is_running()
    }

    /// The obstacle that moves after `slot` or, after none, the first.
    pub fn next_mover(&self, slot: Option<usize>) -> Option<usize> {
        let link = slot.map_or(self.book.first_mover, |slot| self.pieces[slot].next_mover);
        (link as usize).checked_sub(1)
    }

    pub(super) fn start_mover(&mut self, slot: usize) {
        self.pieces[slot].next_mover =
            core::mem::replace(&mut self.book.first_mover, slot as u32 + 1);
    }

    pub(super) fn stop_mover(&mut self, slot: usize) {
        let (mut before, after) = (None, self.pieces[slot].next_mover);
        while let Some(mover) = self.next_mover(before).filter(|&mover| mover != slot) {
            before = Some(mover);
        }
        *before.map_or(&mut self.book.first_mover, |before| &mut self.pieces[before].next_mover) =
            after;
    }

    /// Makes the tree hold each moving obstacle's whole path over the next `duration`.
    pub fn bound_paths(&mut self, duration: f32) {
        let mut mover = None;
        while let Some(slot) = self.next_mover(mover) {
            self.fit_all(slot, duration);
            mover = Some(slot);
        }
    }

    /// Moves the obstacles on, and counts those that stop at the largest coordinate.
    pub fn advance(&mut self, duration: f32, sightings: &mut Sightings) -> u32 {
        let (mut stopped, mut mover) = (0, self.next_mover(None));
        while let Some(slot) = mover {
            mover = self.next_mover(mover);
            let has_moved = if let Some(machinery) = self.machinery_of(slot) {
                (machinery.advance)(self, slot, duration, sightings)
            } else {
                let piece = &mut self.pieces[slot];
                let moved = Some(piece.capsule_at(duration)).filter(Capsule::is_in_range);
                piece.capsule = moved.unwrap_or(piece.capsule);
                moved.is_some()
            };
            if !has_moved {
                let mut next = Some(slot);
                while let Some(piece) = next.map(|slot| &mut self.pieces[slot]) {
                    (piece.velocity, next) = (Vec2::ZERO, piece.next());
                }
                self.follow_change(slot, true);
                stopped += 1;
            }
        }
        stopped
    }
}
