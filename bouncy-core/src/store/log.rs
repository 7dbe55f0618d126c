//! The events of the last step: impacts, then drained balls.

use super::Other;
use crate::id::Key;
use crate::storage::Pool;
use crate::{BallId, Drained, Edge, Impact, ObstacleId, Party, Vec2};
use core::ops::Range;

/// Records that every world has, so that a small fixed one does not lose a bounce in a corner.
const BUILT_IN: usize = 8;

/// The most records that are sorted by rank.
const FEW: usize = 96;

/// An [`Impact`] or a [`Drained`], packed.
#[derive(Clone, Copy)]
pub(crate) struct Record {
    pub ball: Key,
    pub tag: u64,
    /// Its slot is a packed [`Other`].
    pub other: Key,
    pub other_tag: u64,
    pub time: f32,
    pub point: Vec2,
    /// An impact's normal, or a drained ball's velocity.
    pub vector: Vec2,
    pub impulse: f32,
}

impl Record {
    const NOBODY: Key = Key { slot: 0, generation: 0 };
    pub const BLANK: Self = Self {
        ball: Self::NOBODY,
        tag: 0,
        other: Self::NOBODY,
        other_tag: 0,
        time: 0.0,
        point: Vec2::ZERO,
        vector: Vec2::ZERO,
        impulse: 0.0,
    };

    pub fn impact(&self) -> Impact {
        let key = |slot: usize| Key { slot: slot as u32, ..self.other };
        let other = match Other::unpack(self.other.slot) {
            Other::Ball(slot) => Party::Ball { id: BallId(key(slot)), tag: self.other_tag },
            Other::Obstacle(slot) => {
                Party::Obstacle { id: ObstacleId(key(slot)), tag: self.other_tag }
            }
            _ => Party::Edge(self.edge()),
        };
        let Self { time, tag, point, impulse, .. } = *self;
        Impact { time, ball: BallId(self.ball), tag, other, point, normal: self.vector, impulse }
    }

    pub fn drained(&self) -> Drained {
        Drained {
            id: BallId(self.ball),
            tag: self.tag,
            edge: self.edge(),
            position: self.point,
            velocity: self.vector,
        }
    }

    fn edge(&self) -> Edge {
        Edge::ALL[self.other.slot as usize % 4]
    }
}

impl Default for Record {
    fn default() -> Self {
        Self::BLANK
    }
}

#[derive(Clone)]
pub(crate) struct LogBook {
    built_in: [Record; BUILT_IN],
    pub impacts: Range<usize>,
    pub drained: Range<usize>,
}

impl LogBook {
    pub const EMPTY: Self =
        Self { built_in: [Record::BLANK; BUILT_IN], impacts: 0..0, drained: 0..0 };

    #[inline]
    pub fn get<'a>(&'a self, records: &'a [Record], at: usize) -> &'a Record {
        if at < BUILT_IN { &self.built_in[at] } else { &records[at - BUILT_IN] }
    }

    pub fn clear(&mut self) {
        (self.impacts, self.drained) = (0..0, 0..0);
    }
}

pub(crate) struct Log<'a> {
    pub book: &'a mut LogBook,
    pub records: Pool<'a, Record>,
}

impl Log<'_> {
    #[inline]
    pub fn at(&mut self, at: usize) -> &mut Record {
        if at < BUILT_IN { &mut self.book.built_in[at] } else { &mut self.records[at - BUILT_IN] }
    }

    /// Whether the log has, or can get, room for `count` records.
    #[inline]
    fn holds(&mut self, count: usize) -> bool {
        count <= BUILT_IN + self.records.len() || self.records.grow(1, count + count / 8)
    }

    /// Says whether there was room.
    pub fn push_impact(&mut self, record: Record) -> bool {
        let at = self.book.impacts.end;
        let fits = self.holds(at + 1);
        if fits {
            *self.at(at) = record;
            self.book.impacts.end += 1;
        }
        fits
    }

    /// Makes room for `count` drained balls, which matter more than the latest impacts, and
    /// counts the impacts given up.
    pub fn start_drained(&mut self, count: usize) -> usize {
        let impacts = self.book.impacts.end;
        if !self.holds(impacts + count) {
            self.book.impacts.end = (BUILT_IN + self.records.len()).saturating_sub(count);
        }
        self.book.drained = self.book.impacts.end..self.book.impacts.end;
        impacts - self.book.impacts.end
    }

    /// Says whether there was room.
    pub fn push_drained(&mut self, record: Record) -> bool {
        let at = self.book.drained.end;
        let fits = self.holds(at + 1);
        if fits {
            *self.at(at) = record;
            self.book.drained.end += 1;
        }
        fits
    }

    /// Puts the impacts in time order.
    #[cfg_attr(small, inline(never))]
    pub fn sort(&mut self) {
        let len = self.book.impacts.end;
        if (0..len).is_sorted_by_key(|at| self.book.get(&self.records, at).time) {
            return;
        }
        match len {
            // Insertion gives the same order, in less flash and stack.
            ..=FEW if cfg!(small) => self.sort_by_shell(len, 2),
            ..=FEW => self.sort_by_rank(len),
            _ => self.sort_by_shell(len, len),
        }
    }

    /// Counting each record's predecessors takes no branch that depends on the times.
    fn sort_by_rank(&mut self, len: usize) {
        let (mut times, mut ranks) = ([f32::INFINITY; FEW], [0; FEW]);
        for (at, time) in times[..len].iter_mut().enumerate() {
            *time = self.at(at).time;
        }
        let (times, mut taken) = (&times[..len.next_multiple_of(8)], 0u128);
        for (rank, time) in ranks[..len].iter_mut().zip(times) {
            let earlier: u32 = times.iter().map(|other| u32::from(other < time)).sum();
            // Records of one time take the next free ranks, and so keep their order.
            *rank = (earlier + (taken >> earlier).trailing_ones()) as u8;
            taken |= 1 << *rank;
        }
        for start in 0..len {
            let (mut carried, mut at) = (*self.at(start), start);
            while usize::from(ranks[at]) != at {
                at = core::mem::replace(&mut ranks[at], at as u8).into();
                core::mem::swap(&mut carried, self.at(at));
            }
        }
    }

    /// Shell's sort is small, and quick when the records are nearly in order.
    fn sort_by_shell(&mut self, len: usize, mut gap: usize) {
        while gap > 1 {
            gap = (gap * 4 / 11) | 1;
            for next in gap..len {
                let (record, mut at) = (*self.at(next), next);
                while at >= gap && record.time < self.at(at - gap).time {
                    *self.at(at) = *self.at(at - gap);
                    at -= gap;
                }
                *self.at(at) = record;
            }
        }
    }
}
