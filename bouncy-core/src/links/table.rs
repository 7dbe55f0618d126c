//! Adding, changing and removing links. Each ball's links form a list.

use super::{LinkBook, Links, Strand, strands_of};
use crate::id::Key;
use crate::{Link, Vec2};

impl Links<'_, '_> {
    pub fn add(&mut self, link: &Link) -> Key {
        let key = self.book.slots.take(self.slots, 0);
        let slot = key.slot as usize;
        (self.slots[slot].index, self.strands[slot]) = (key.slot, Strand::BLANK);
        self.strands[slot].adopt(link);
        self.attach(slot);
        self.choose_image(slot);
        key
    }

    pub fn change(&mut self, slot: usize, old: &Link, new: &Link) {
        if new.with_tag(old.tag) == *old {
            return self.strands[slot].adopt(new);
        }
        self.detach(slot);
        self.strands[slot].adopt(new);
        self.attach(slot);
        if (new.ball, new.other, new.kind) != (old.ball, old.other, old.kind) {
            self.strands[slot].tension = 0.0;
            self.choose_image(slot);
        }
    }

    pub fn remove(&mut self, slot: usize) {
        self.detach(slot);
        self.book.slots.release(self.slots, slot);
    }

    pub fn remove_all_of(&mut self, ball: usize) {
        let fitting = self.bodies.slot(ball) as usize;
        while let Some(slot) = self.fittings[fitting].first_link.checked_sub(1) {
            self.remove(slot as usize);
        }
    }

    pub fn clear(&mut self) {
        for slot in self.book.slots.used().filter(|&slot| self.slots[slot].is_taken()) {
            for end in self.strands[slot].ends {
                self.fittings[end as usize].first_link = 0;
                self.bodies.wake(self.bodies.place_of(end));
                self.bodies.note_company();
            }
        }
        self.book.slots.clear(self.slots);
        *self.book = LinkBook::EMPTY;
    }

    /// A link's ball as seen from its other end.
    pub(super) fn span(&self, slot: usize) -> Vec2 {
        let strand = &self.strands[slot];
        strand.span(strand.ends.map(|end| self.bodies.position(self.bodies.place_of(end))))
    }

    /// In a periodic box, a link goes straight across or over the seam, whichever suits its length.
    fn choose_image(&mut self, slot: usize) {
        self.strands[slot].wraps = Vec2::ZERO;
    }

    fn attach(&mut self, slot: usize) {
        let Strand { ends, .. } = self.strands[slot];
        self.strands[slot].next = ends.map(|end| self.fittings[end as usize].first_link);
        for end in ends {
            self.fittings[end as usize].first_link = slot as u32 + 1;
        }
        self.disturb(slot);
    }

    fn detach(&mut self, slot: usize) {
        let strand @ Strand { ends, next, .. } = self.strands[slot];
        for (&end, &next) in ends.iter().zip(&next).take(2 - usize::from(strand.is_anchored())) {
            let first = &mut self.fittings[end as usize].first_link;
            match strands_of(self.strands, end, *first).take_while(|&other| other != slot).last() {
                Some(before) => {
                    let before = &mut self.strands[before];
                    before.next[before.end_of(end)] = next;
                }
                None => *first = next,
            }
        }
        self.disturb(slot);
    }

    fn disturb(&mut self, slot: usize) {
        for end in self.strands[slot].ends {
            self.bodies.wake(self.bodies.place_of(end));
        }
        self.bodies.note_company();
        self.book.groups = 0;
    }
}
