//! Adding, changing and removing links. Each ball's links form a list.

use super::{LinkBook, Links, Strand, strands_of};
use crate::id::Key;
use crate::storage::{AnnexView, Fitting, Settings};
use crate::{Link, LinkKind, Vec2};

impl Links<'_, '_> {
    pub fn add(&mut self, link: &Link, settings: &Settings) -> Key {
        let key = self.book.slots.take(self.slots, 0);
        let slot = key.slot as usize;
        (self.slots[slot].index, self.strands[slot]) = (key.slot, Strand::BLANK);
        self.strands[slot].adopt(link);
        self.attach(slot);
        self.disturb(slot);
        self.choose_image(slot, settings);
        self.bodies.note_welds();
        key
    }

    pub fn change(&mut self, slot: usize, old: &Link, new: &Link, settings: &Settings) {
        if new.with_tag(old.tag) == *old {
            return self.strands[slot].adopt(new);
        }
        self.detach(slot);
        self.strands[slot].adopt(new);
        self.attach(slot);
        self.disturb(slot);
        if (new.ball, new.other, new.kind) != (old.ball, old.other, old.kind) {
            self.strands[slot].tension = 0.0;
            self.choose_image(slot, settings);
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
    fn choose_image(&mut self, slot: usize, settings: &Settings) {
        let strand = &mut self.strands[slot];
        let kept = strand.ends.map(|end| self.bodies.position(self.bodies.place_of(end)));
        strand.wraps = Vec2::ZERO;
        let (period, straight) =
            (settings.period(), strand.span(kept.map(|end| settings.fold(end))));
        let (over, misfit) =
            (straight - period.whole(straight), |span: Vec2| span.length() - strand.length);
        let span = if misfit(over).abs() < misfit(straight) { over } else { straight };
        strand.wraps = period.whole(strand.span(kept) - span);
    }

    pub fn choose_images(&mut self, settings: &Settings) {
        for slot in self.book.slots.used() {
            if self.slots[slot].is_taken() {
                self.choose_image(slot, settings);
            }
        }
    }

    /// Leaves a ball's links as they were when it has gone round the box.
    pub fn follow_jump(&mut self, ball: usize, jump: Vec2) {
        let end = self.bodies.slot(ball);
        let Fitting { mut first_link, node, .. } = self.fittings[end as usize];
        if first_link != 0 && self.book.groups > 0 {
            self.nodes[node as usize].origin += jump;
        }
        while let Some(slot) = first_link.checked_sub(1) {
            let strand = &mut self.strands[slot as usize];
            strand.wraps += if strand.end_of(end) == 0 { jump } else { -jump };
            first_link = strand.next[strand.end_of(end)];
        }
    }

    pub(super) fn attach(&mut self, slot: usize) {
        let Strand { ends, .. } = self.strands[slot];
        self.strands[slot].next = ends.map(|end| self.fittings[end as usize].first_link);
        for end in ends {
            self.fittings[end as usize].first_link = slot as u32 + 1;
        }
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

/// Whether a rod joins the balls in two slots, so that they have no need to meet.
pub(crate) fn are_welded(annex: AnnexView, ball_slots: [u32; 2]) -> bool {
    Welds { strands: annex.strands, fittings: annex.fittings }.join(ball_slots)
}

/// The part of an annex that says which balls are welded.
#[derive(Clone, Copy)]
pub struct Welds<'a> {
    pub(crate) strands: &'a [Strand],
    pub(crate) fittings: &'a [Fitting],
}

impl Welds<'_> {
    pub(crate) fn join(self, [a, b]: [u32; 2]) -> bool {
        let links_of =
            |end: u32| strands_of(self.strands, end, self.fittings[end as usize].first_link);
        let is_weld = |slot: usize| {
            let Strand { ends, kind, is_snug, .. } = self.strands[slot];
            (kind == LinkKind::Rod || is_snug) && (ends == [a, b] || ends == [b, a])
        };
        // The shorter list has it too.
        links_of(a).zip(links_of(b)).any(|(first, second)| is_weld(first) || is_weld(second))
    }
}
