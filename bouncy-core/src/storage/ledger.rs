//! The annex's arrays for tracking touches.

use super::Growable;
#[cfg(feature = "alloc")]
use super::array::Array;
use crate::touching::{Entry, Ledger, LedgerBook, LedgerView, Roster};

#[derive(Clone, Copy)]
pub(super) struct FixedLedger<const BALLS: usize, const TOUCHES: usize> {
    pub book: LedgerBook,
    rosters: [Roster; BALLS],
    entries: [Entry; TOUCHES],
    queue: [[u32; Entry::EVENTS]; TOUCHES],
}

impl<const BALLS: usize, const TOUCHES: usize> FixedLedger<BALLS, TOUCHES> {
    pub const BLANK: Self = Self {
        book: LedgerBook::OFF,
        rosters: [Roster::BLANK; BALLS],
        entries: [Entry::BLANK; TOUCHES],
        queue: [[0; Entry::EVENTS]; TOUCHES],
    };

    pub fn view(&self) -> LedgerView<'_> {
        let Self { book, rosters, entries, queue } = self;
        LedgerView { book, rosters, entries, queue: queue.as_flattened() }
    }

    pub fn lend(&mut self) -> Ledger<'_> {
        let Self { book, rosters, entries, queue } = self;
        let (entries, queue) =
            (Growable::Fixed(entries), Growable::Fixed(queue.as_flattened_mut()));
        Ledger { book, rosters, entries, queue }
    }
}

#[cfg(feature = "alloc")]
pub(super) struct HeapLedger {
    pub book: LedgerBook,
    rosters: Array<Roster>,
    entries: Array<Entry>,
    queue: Array<u32>,
}

#[cfg(feature = "alloc")]
impl HeapLedger {
    pub const EMPTY: Self = Self {
        book: LedgerBook::OFF,
        rosters: Array::EMPTY,
        entries: Array::EMPTY,
        queue: Array::EMPTY,
    };

    pub fn allocated_bytes(&self) -> usize {
        self.rosters.allocated_bytes()
            + self.entries.allocated_bytes()
            + self.queue.allocated_bytes()
    }

    pub fn reserve_balls(&mut self, capacity: usize) -> bool {
        self.rosters.lengthen(1, capacity)
    }

    pub fn view(&self) -> LedgerView<'_> {
        let Self { book, rosters, entries, queue } = self;
        LedgerView { book, rosters, entries, queue }
    }

    pub fn lend(&mut self) -> Ledger<'_> {
        let Self { book, rosters, entries, queue } = self;
        Ledger { book, rosters, entries: Growable::Heap(entries), queue: Growable::Heap(queue) }
    }
}

#[cfg(feature = "alloc")]
impl Clone for HeapLedger {
    fn clone(&self) -> Self {
        let mut copy = Self::EMPTY;
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.book = source.book;
        self.rosters.clone_from(&source.rosters);
        self.entries.clone_from(&source.entries);
        self.queue.clone_from(&source.queue);
    }
}
