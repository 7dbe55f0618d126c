//! The touches in a snapshot. They are lasting, so that each beginning still has one end. The order
//! of each ball's list, which is that of its coming events, is the solver's memory.

use super::{Entry, Ledger, LedgerBook, LedgerView, Name, Roster, named};
use crate::id::Key;
use crate::limits::{MAX_BALLS, MAX_OBSTACLES};
use crate::snapshot::{BallRow, Reader, Roll, Table, Writer, fields, require};
use crate::surfaces::Other;
use crate::{BallId, Party, TouchEvent};
use core::iter::successors;

struct TouchRow {
    ball: BallId,
    tag: u64,
    other: Party,
}

fields!(TouchRow { ball, tag, other });

impl TouchRow {
    fn of(entry: &Entry) -> Self {
        let TouchEvent { ball, tag, other, began: _ } = entry.event(false);
        Self { ball, tag, other }
    }

    /// `None` if it names something that no world could have had.
    fn entry(&self) -> Option<Entry> {
        let (other, generation, tag) = match self.other {
            Party::Ball { id, tag } if id.index() < MAX_BALLS && self.ball.index() < id.index() => {
                (Other::Ball(id.index()), id.0.generation, tag)
            }
            Party::Obstacle { id, tag } if id.index() < MAX_OBSTACLES => {
                (Other::Obstacle(id.index()), id.0.generation, tag)
            }
            Party::Edge(edge) => (Other::Edge(edge), 0, 0),
            _ => return None,
        };
        Some(Entry::new([self.ball.0, Key { slot: other.pack(), generation }], [self.tag, tag]))
    }
}

pub(crate) struct SavedTouches<'a> {
    is_on: bool,
    open: Table<'a, TouchRow>,
    /// Those that the caller's edits have ended, which the next step will tell of.
    ended: Table<'a, TouchRow>,
}

impl<'a> SavedTouches<'a> {
    pub fn write(out: &mut Writer, ledger: LedgerView) {
        let LedgerBook {
            is_on,
            told,
            queued,
            is_incomplete: _,
            awake: _,
            used: _,
            free: _,
            taken: _,
        } = *ledger.book;
        out.put(&is_on);
        let open = ledger.lists().filter(|&(slot, entry)| entry.end_of(slot) == 0);
        out.table(open.map(|(_, entry)| TouchRow::of(entry)));
        let ended = ledger.queue[told as usize..queued as usize].iter();
        out.table(ended.map(|&event| TouchRow::of(&ledger.entries[event as usize / 2])));
    }

    pub fn read(input: &mut Reader<'a>) -> Option<Self> {
        Some(Self { is_on: input.take()?, open: input.table()?, ended: input.table()? })
    }

    /// An open touch's balls are there. Its obstacle need not be.
    pub fn check(&self, balls: &Roll<BallRow>) -> Option<()> {
        require(self.is_on || self.open.len() + self.ended.len() == 0)?;
        for row in self.open.iter() {
            let entry = row.entry()?;
            require(entry.balls().all(|(end, _)| balls.contains(entry.ends[end])))?;
        }
        require(self.ended.iter().all(|row| row.entry().is_some()))
    }

    /// The touches that a world must have room for.
    pub fn needs(&self) -> usize {
        (self.open.len() + self.ended.len()).max(self.is_on.into())
    }
}

impl<'a> LedgerView<'a> {
    /// Every ball's list in turn, with that ball's slot.
    fn lists(self) -> impl Iterator<Item = (u32, &'a Entry)> {
        let entry = move |name: Name| named(name).map(|at| &self.entries[at]);
        self.rosters.iter().zip(0..).flat_map(move |(roster, slot)| {
            let Roster { first, is_settled: _ } = *roster;
            successors(entry(first), move |it| entry(it.next[it.end_of(slot)]))
                .map(move |entry| (slot, entry))
        })
    }

    /// The balls have `used` so many slots.
    pub(crate) fn save(self, out: &mut Writer, used: usize) {
        let rosters = self.rosters.iter().take(if self.book.is_on { used } else { 0 });
        out.put(&self.book.is_incomplete);
        out.table(rosters.map(|roster| roster.is_settled));
        out.table(self.lists().map(|(slot, entry)| (slot, entry.far_end(slot))));
    }
}

impl Entry {
    fn far_end(&self, ball_slot: u32) -> Key {
        let Self { ends, tags: _, next: _, previous: _ } = self;
        ends[1 - self.end_of(ball_slot)]
    }
}

impl Ledger<'_> {
    pub(crate) fn restore(&mut self, saved: &SavedTouches) {
        self.switch(saved.is_on);
        for entry in saved.open.iter().filter_map(|row| row.entry()) {
            if !self.has(entry.ends) {
                self.begin(entry);
            }
        }
        // Their beginnings have been told.
        self.book.queued = 0;
        for entry in saved.ended.iter().filter_map(|row| row.entry()) {
            if let Some(at) = self.take_entry() {
                self.entries[at] = entry;
                self.enqueue(at, false);
            }
        }
    }

    pub(crate) fn recall(
        &mut self,
        is_incomplete: bool,
        settled: &Table<bool>,
        lists: &Table<(u32, Key)>,
    ) {
        self.book.is_incomplete = is_incomplete;
        self.rosters.iter_mut().zip(settled.iter()).for_each(|(it, saved)| it.is_settled = saved);
        for (slot, far_end) in (0..lists.len()).rev().filter_map(|at| lists.get(at)) {
            let first = self.rosters.get(slot as usize).and_then(|roster| named(roster.first));
            let mut list = successors(first, |&at| self.next_of(slot, at));
            if let Some(at) = list.find(|&at| self.entries[at].far_end(slot) == far_end) {
                self.bring_to_front(slot, at);
            }
        }
    }

    fn bring_to_front(&mut self, ball_slot: u32, at: usize) {
        let (name, end) = (at as Name + 1, self.entries[at].end_of(ball_slot));
        let (previous, next) = (self.entries[at].previous[end], self.entries[at].next[end]);
        let Some(before) = named(previous).map(|before| &mut self.entries[before]) else { return };
        before.next[before.end_of(ball_slot)] = next;
        self.set_previous(next, ball_slot, previous);
        let first = core::mem::replace(&mut self.rosters[ball_slot as usize].first, name);
        (self.entries[at].previous[end], self.entries[at].next[end]) = (0, first);
        self.set_previous(first, ball_slot, name);
    }
}
