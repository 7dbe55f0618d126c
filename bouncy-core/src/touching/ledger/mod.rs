//! The touches that have begun, in a list for each ball, and the queue of events about them.
//!
//! An event only names an entry, which is kept until its end has been told. So a touch that has
//! found room loses neither of its events.

mod saved;

pub(crate) use saved::SavedTouches;

use super::TouchEvent;
use crate::id::Key;
use crate::storage::Growable;
use crate::surfaces::Other;
use crate::{BallId, ObstacleId, Party};
use core::iter::successors;

/// One more than the number of an entry, or zero for none.
type Name = u32;

#[inline]
fn named(name: Name) -> Option<usize> {
    (name as usize).checked_sub(1)
}

/// A touch.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// A ball, and then what it touches, whose slot is a packed [`Other`]. That names a ball by
    /// its slot, which is the greater, and an obstacle by its first piece.
    pub ends: [Key; 2],
    pub tags: [u64; 2],
    /// Its neighbours in the list of each end that is a ball. The first `next` also chains the
    /// free entries.
    next: [Name; 2],
    previous: [Name; 2],
}

impl Entry {
    pub const BLANK: Self = Self::new([Key { slot: 0, generation: 0 }; 2], [0; 2]);
    /// Its beginning and its end.
    pub const EVENTS: usize = 2;

    pub const fn new(ends: [Key; 2], tags: [u64; 2]) -> Self {
        Self { ends, tags, next: [0; 2], previous: [0; 2] }
    }

    #[inline]
    pub fn other(&self) -> Other {
        Other::unpack(self.ends[1].slot)
    }

    /// Those of its ends that are balls, each with its slot.
    #[inline]
    fn balls(&self) -> impl Iterator<Item = (usize, u32)> + use<> {
        let count = if let Other::Ball(_) = self.other() { 2 } else { 1 };
        self.ends.map(|end| end.slot).into_iter().enumerate().take(count)
    }

    #[inline]
    fn end_of(&self, ball_slot: u32) -> usize {
        usize::from(self.ends[0].slot != ball_slot)
    }

    fn event(&self, began: bool) -> TouchEvent {
        let (key, tag) = (|slot| Key { slot: slot as u32, ..self.ends[1] }, self.tags[1]);
        let other = match self.other() {
            Other::Edge(edge) => Party::Edge(edge),
            Other::Obstacle(slot) => Party::Obstacle { id: ObstacleId(key(slot)), tag },
            _ => Party::Ball { id: BallId(self.ends[1]), tag },
        };
        TouchEvent { ball: BallId(self.ends[0]), tag: self.tags[0], other, began }
    }
}

impl Default for Entry {
    fn default() -> Self {
        Self::BLANK
    }
}

/// The touches of the ball in a slot, newest first.
#[derive(Clone, Copy, Default)]
pub(crate) struct Roster {
    first: Name,
    /// It was asleep when they were last checked, so they hold for as long as it is.
    pub is_settled: bool,
}

impl Roster {
    pub const BLANK: Self = Self { first: 0, is_settled: false };
}

/// An entry's number, doubled, and one more if the touch began.
type Event = u32;

#[derive(Clone, Copy)]
pub(crate) struct LedgerBook {
    pub is_on: bool,
    /// Even a sleeper may have touches that are not entered.
    pub is_incomplete: bool,
    /// During a slice, the span of the balls that were awake as it began.
    pub awake: [u32; 2],
    /// Entries from here on have never been taken.
    used: u32,
    free: Name,
    /// The queue has the last step's events up to `told`, of which the caller has `taken` some.
    /// The rest of the `queued` wait for the end of a step.
    taken: u32,
    told: u32,
    queued: u32,
}

impl LedgerBook {
    pub const OFF: Self = Self {
        is_on: false,
        is_incomplete: false,
        awake: [0; 2],
        used: 0,
        free: 0,
        taken: 0,
        told: 0,
        queued: 0,
    };
}

#[derive(Clone, Copy)]
pub struct LedgerView<'a> {
    pub(crate) book: &'a LedgerBook,
    pub(crate) rosters: &'a [Roster],
    pub(crate) entries: &'a [Entry],
    pub(crate) queue: &'a [Event],
}

impl<'a> LedgerView<'a> {
    pub(crate) const OFF: Self =
        Self { book: &LedgerBook::OFF, rosters: &[], entries: &[], queue: &[] };

    /// Those of the last step that the caller has yet to take.
    pub(crate) fn events(self) -> impl ExactSizeIterator<Item = TouchEvent> + Clone + use<'a> {
        self.queue[self.book.taken as usize..self.book.told as usize]
            .iter()
            .map(move |&event| self.entries[event as usize / 2].event(event % 2 == 1))
    }
}

pub struct Ledger<'a> {
    pub(crate) book: &'a mut LedgerBook,
    pub(crate) rosters: &'a mut [Roster],
    pub(crate) entries: Growable<'a, Entry>,
    pub(crate) queue: Growable<'a, Event>,
}

impl Ledger<'_> {
    /// Starts or stops afresh, with no touches and no events.
    pub(crate) fn switch(&mut self, is_on: bool) {
        *self.book = LedgerBook { is_on, is_incomplete: is_on, ..LedgerBook::OFF };
        self.rosters.fill(Roster::BLANK);
    }

    #[inline]
    pub(crate) fn first_of(&self, ball_slot: u32) -> Option<usize> {
        named(self.rosters[ball_slot as usize].first)
    }

    #[inline]
    pub(crate) fn next_of(&self, ball_slot: u32, at: usize) -> Option<usize> {
        named(self.entries[at].next[self.entries[at].end_of(ball_slot)])
    }

    pub(crate) fn has(&self, ends: [Key; 2]) -> bool {
        let list = |slot| successors(self.first_of(slot), move |&at| self.next_of(slot, at));
        let is_it = |at: usize| self.entries[at].ends == ends;
        match Other::unpack(ends[1].slot) {
            // It would be in both lists, so a giant's long one need not be read to its end.
            Other::Ball(_) => {
                list(ends[0].slot).zip(list(ends[1].slot)).any(|(a, b)| is_it(a) || is_it(b))
            }
            _ => list(ends[0].slot).any(is_it),
        }
    }

    /// Enters a touch, and says whether there was room.
    pub(crate) fn begin(&mut self, mut entry: Entry) -> bool {
        let Some(at) = self.take_entry() else { return false };
        let name = at as Name + 1;
        for (end, slot) in entry.balls() {
            entry.next[end] = core::mem::replace(&mut self.rosters[slot as usize].first, name);
            self.set_previous(entry.next[end], slot, name);
        }
        self.entries[at] = entry;
        self.enqueue(at, true);
        true
    }

    pub(crate) fn end(&mut self, at: usize) {
        let entry = self.entries[at];
        for (end, slot) in entry.balls() {
            let (previous, next) = (entry.previous[end], entry.next[end]);
            match named(previous).map(|before| &mut self.entries[before]) {
                Some(before) => before.next[before.end_of(slot)] = next,
                None => self.rosters[slot as usize].first = next,
            }
            self.set_previous(next, slot, previous);
        }
        self.enqueue(at, false);
    }

    fn set_previous(&mut self, of: Name, ball_slot: u32, previous: Name) {
        if let Some(entry) = named(of).map(|at| &mut self.entries[at]) {
            entry.previous[entry.end_of(ball_slot)] = previous;
        }
    }

    fn take_entry(&mut self) -> Option<usize> {
        if let Some(at) = named(self.book.free) {
            self.book.free = self.entries[at].next[0];
            return Some(at);
        }
        let at = self.book.used as usize;
        self.holds(at + 1).then(|| {
            self.book.used += 1;
            at
        })
    }

    /// Whether there is, or can be, room for `count` entries. They grow last, so their length is
    /// a capacity that the queue has too.
    pub(crate) fn holds(&mut self, count: usize) -> bool {
        /// So that every event has a number.
        const MOST: usize = 1 << 30;
        let capacity = count + count / 4 + 64;
        count <= self.entries.len()
            || count <= MOST
                && self.queue.grow(1, Entry::EVENTS * capacity)
                && self.entries.grow(1, capacity)
    }

    fn enqueue(&mut self, at: usize, began: bool) {
        self.queue[self.book.queued as usize] = 2 * at as Event + Event::from(began);
        self.book.queued += 1;
    }

    /// Gives the caller all that is queued.
    pub(crate) fn tell(&mut self) {
        self.book.told = self.book.queued;
    }

    /// Takes up to `count` events from the caller's sight.
    pub(crate) fn skip(&mut self, count: u32) {
        self.book.taken = self.book.taken.saturating_add(count).min(self.book.told);
    }

    /// Drops the last step's events, and frees the entries that ended in it.
    pub(crate) fn forget_told(&mut self) {
        let LedgerBook { told, queued, .. } = *self.book;
        for &event in self.queue[..told as usize].iter().filter(|&event| event % 2 == 0) {
            self.entries[event as usize / 2].next[0] = self.book.free;
            self.book.free = event / 2 + 1;
        }
        self.queue.copy_within(told as usize..queued as usize, 0);
        (self.book.taken, self.book.told, self.book.queued) = (0, 0, queued - told);
    }

    #[cfg(feature = "lane-choice")]
    pub(crate) fn validate(&self, bodies: &crate::bodies::Bodies) {
        let (mut lasting, mut unmatched) = (0, 0);
        for slot in 0..self.rosters.len() as u32 {
            let mut previous = 0;
            for at in successors(self.first_of(slot), |&at| self.next_of(slot, at)) {
                let (entry, ball) = (&self.entries[at], bodies.index_of(slot));
                let end = entry.end_of(slot);
                assert_eq!(
                    ball.map(|ball| bodies.key(ball)),
                    Some(entry.ends[end]),
                    "a touch's ball"
                );
                assert_eq!(entry.previous[end], previous, "a list of touches");
                previous = at as Name + 1;
                lasting += usize::from(end == 0);
                unmatched += if end == 0 { entry.balls().count() as i64 - 1 } else { -1 };
            }
        }
        assert_eq!(unmatched, 0, "a pair that only one of its balls lists");
        let ended = self.queue[..self.book.queued as usize].iter().filter(|&event| event % 2 == 0);
        let free = successors(named(self.book.free), |&at| named(self.entries[at].next[0]));
        assert_eq!(lasting + ended.count() + free.count(), self.book.used as usize, "a lost entry");
    }
}
