//! The links in a snapshot. Their tensions are the solver's memory, and the groups follow from them.

use super::{LinkBook, Links, Strand};
use crate::slots::Slot;
use crate::snapshot::{LinkRow, Roll, Table, Writer, fields};
use crate::storage::AnnexView;
use crate::{LinkKind, Vec2};

/// What the solver remembers of a link.
pub(crate) struct Pull {
    tension: f32,
    direction: Vec2,
    is_snug: bool,
}

fields!(Pull { tension, direction, is_snug });

impl Pull {
    pub fn is_sound(&self) -> bool {
        self.direction.is_within(Vec2::LONGEST_UNIT)
    }
}

impl Strand {
    pub fn row(&self, ball_slots: &[Slot]) -> LinkRow {
        let Self {
            wraps,
            // These are the link.
            ends: _,
            anchor: _,
            kind: _,
            length: _,
            stiffness: _,
            damping: _,
            tag: _,
            // These are not lasting.
            next: _,
            is_snug: _,
            tension: _,
            direction: _,
        } = *self;
        LinkRow { link: self.link(ball_slots), wraps }
    }
}

impl LinkBook {
    pub fn save(&self, out: &mut Writer, annex: &AnnexView) {
        let Self { slots, groups: _, is_hurried: _ } = self;
        let strands = slots.taken(annex.link_slots).map(|(_, slot)| &annex.strands[slot]);
        out.table(strands.map(|&Strand { tension, direction, is_snug, .. }| Pull {
            tension,
            direction,
            is_snug,
        }));
    }
}

impl Links<'_, '_> {
    /// Fills a blank table.
    pub fn restore(&mut self, links: &Roll<LinkRow>) {
        self.book.slots = links.restore(self.slots);
        for (slot, LinkRow { link, wraps }) in links.iter() {
            self.strands[slot] = Strand { wraps, ..Strand::BLANK };
            self.strands[slot].adopt(&link);
            self.attach(slot);
            self.bodies.note_welds();
        }
    }

    pub fn recall(&mut self, pulls: &Table<Pull>) {
        for ((_, slot), Pull { tension, direction, is_snug }) in
            self.book.slots.taken(self.slots).zip(pulls.iter())
        {
            let strand = &mut self.strands[slot];
            let is_snug = is_snug && strand.kind == LinkKind::Rope;
            *strand = Strand { tension, direction, is_snug, ..*strand };
        }
    }
}
