//! A heap world's annex, which allocates nothing until it is used.

use super::array::Array;
use super::heap::roomy;
use super::ledger::HeapLedger;
use super::{Annex, AnnexBook, AnnexMemory, AnnexView, Fitting, Needs};
use crate::forces::Source;
use crate::links::{Bar, Group, NODES_A_LINK, Node, Strand, Welds};
use crate::slots::Slot;
use crate::step::{FORCE_CODE, ForceCode, LINK_CODE, LinkCode, TOUCH_CODE, TouchCode};
use crate::touching::Ledger;

macro_rules! annex {
    ($($array:ident: $type:ty,)*) => {
        pub(super) struct HeapAnnex {
            pub book: AnnexBook,
            ledger: HeapLedger,
            $($array: Array<$type>,)*
        }

        impl HeapAnnex {
            pub const EMPTY: Self = Self { book: AnnexBook::EMPTY, ledger: HeapLedger::EMPTY, $($array: Array::EMPTY,)* };

            pub fn allocated_bytes(&self) -> usize {
                self.ledger.allocated_bytes() $(+ self.$array.allocated_bytes())*
            }

            fn lend(&mut self) -> AnnexMemory<'_> {
                AnnexMemory { book: &mut self.book, $($array: &mut self.$array,)* }
            }
        }

        impl Clone for HeapAnnex {
            fn clone(&self) -> Self {
                Self { book: self.book, ledger: self.ledger.clone(), $($array: self.$array.clone(),)* }
            }

            fn clone_from(&mut self, source: &Self) {
                self.book = source.book;
                self.ledger.clone_from(&source.ledger);
                $(self.$array.clone_from(&source.$array);)*
            }
        }
    };
}

annex! {
    fittings: Fitting,
    sources: Source,
    source_slots: Slot,
    strands: Strand,
    link_slots: Slot,
    groups: Group,
    nodes: Node,
    bars: Bar,
}

impl HeapAnnex {
    pub fn reserve_balls(&mut self, capacity: usize) -> bool {
        self.fittings.lengthen(1, capacity) && self.ledger.reserve_balls(capacity)
    }

    /// The slots grow last, so their length is a capacity that the other arrays have.
    pub fn reserve(&mut self, needs: Needs) -> bool {
        let (links, sources) = (roomy(needs.links), roomy(needs.attractors));
        (needs.attractors <= self.source_slots.len()
            || self.sources.lengthen(1, sources) && self.source_slots.lengthen(1, sources))
            && (needs.links <= self.link_slots.len()
                || self.strands.lengthen(1, links)
                    && self.groups.lengthen(1, links)
                    && self.nodes.lengthen(1, NODES_A_LINK * links)
                    && self.bars.lengthen(1, links)
                    && self.link_slots.lengthen(1, links))
            && self.ledger.lend().holds(needs.touches)
    }
}

impl Annex for HeapAnnex {
    fn view(&self) -> AnnexView<'_> {
        let Self { book, fittings, sources, source_slots, strands, link_slots, .. } = self;
        AnnexView {
            book,
            fittings,
            sources,
            source_slots,
            strands,
            link_slots,
            ledger: self.ledger.view(),
        }
    }

    fn memory(&mut self) -> AnnexMemory<'_> {
        self.lend()
    }

    fn force_code(&self) -> &'static ForceCode {
        &FORCE_CODE
    }

    fn link_code(&self) -> Option<&'static LinkCode> {
        (self.book.links.len() > 0).then_some(&LINK_CODE)
    }

    fn ledger(&mut self) -> (Ledger<'_>, Welds<'_>) {
        (self.ledger.lend(), Welds { strands: &self.strands, fittings: &self.fittings })
    }

    fn touch_code(&self) -> Option<&'static TouchCode> {
        self.ledger.book.is_on.then_some(&TOUCH_CODE)
    }
}
