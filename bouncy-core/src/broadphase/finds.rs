//! The pairs that one patch has found, kept in scratch until they are taken.

use crate::storage::Entry;
use core::ops::Range;

/// What taking a pair will do.
#[derive(Clone, Copy)]
pub(crate) enum Fate {
    Nothing,
    Listed,
    Timed([f32; 2]),
    /// It will bind a sleeper.
    Waking,
    Unknown,
}

/// Set in the second ball of a pair whose fate is not known.
const UNKNOWN: u32 = 1 << 31;
/// The same for one that is timed. Its timing follows it.
const TIMED: u32 = 1 << 30;
const MARKS: u32 = UNKNOWN | TIMED;

/// The pairs fill the room from its start. From its end go the places of the exceptions, which one
/// thread must see to: all but the listed pairs of the patch's own balls.
pub(crate) struct Finds<'s> {
    balls: Range<usize>,
    /// Each is the bits of two balls' indices, or a timing, or the place of another entry.
    room: &'s mut [Entry],
    free: Range<usize>,
    listed: usize,
    wakes: bool,
}

impl<'s> Finds<'s> {
    pub(super) fn new(balls: Range<usize>, room: &'s mut [Entry]) -> Self {
        Self { balls, free: 0..room.len(), room, listed: 0, wakes: false }
    }

    /// `None` if there is no room.
    #[inline(always)]
    pub(super) fn keep(&mut self, [ball, other]: [u32; 2], fate: Fate) -> Option<()> {
        let place = self.free.start;
        let mut push = |entry: Entry| self.free.next().map(|at| self.room[at] = entry);
        let marked = |mark: u32| [ball, other | mark].map(f32::from_bits);
        match fate {
            Fate::Nothing => return Some(()),
            Fate::Timed(timing) => push(marked(TIMED)).and_then(|()| push(timing))?,
            Fate::Unknown | Fate::Waking => {
                push(marked(UNKNOWN))?;
                self.wakes |= matches!(fate, Fate::Waking);
            }
            Fate::Listed => {
                push(marked(0))?;
                self.listed += 1;
                if self.owns([ball, other]) {
                    return Some(());
                }
            }
        }
        self.free.next_back().map(|at| self.room[at][0] = f32::from_bits(place as u32))
    }

    #[inline(always)]
    fn owns(&self, pair: [u32; 2]) -> bool {
        pair.iter().all(|&end| (end as usize).wrapping_sub(self.balls.start) < self.balls.len())
    }

    #[inline(always)]
    fn get(&self, place: usize) -> ([u32; 2], Fate) {
        let [ball, other] = self.room[place].map(f32::to_bits);
        let fate = match other & MARKS {
            0 => Fate::Listed,
            TIMED => Fate::Timed(self.room[place + 1]),
            _ => Fate::Unknown,
        };
        ([ball, other & !MARKS], fate)
    }

    /// Every pair, in the order in which they were found.
    #[inline(always)]
    pub(super) fn all(&self) -> impl Iterator<Item = ([u32; 2], Fate)> {
        let mut places = 0..self.free.start;
        core::iter::from_fn(
            #[inline(always)]
            move || {
                let (pair, fate) = self.get(places.next()?);
                places.start += usize::from(matches!(fate, Fate::Timed(_)));
                Some((pair, fate))
            },
        )
    }

    fn exceptions(&self) -> impl Iterator<Item = ([u32; 2], Fate)> {
        self.room[self.free.end..].iter().rev().map(|entry| self.get(entry[0].to_bits() as usize))
    }

    /// The pairs that are not listed, in order.
    pub(super) fn unlisted(&self) -> impl Iterator<Item = ([u32; 2], Fate)> {
        self.exceptions().filter(|(_, fate)| !matches!(fate, Fate::Listed))
    }

    /// Taking a pair will wake some sleepers, whose own pairs may then be listed.
    pub(super) fn wakes(&self) -> bool {
        self.wakes
    }

    pub fn balls(&self) -> Range<usize> {
        self.balls.clone()
    }

    pub fn listed_count(&self) -> usize {
        self.listed
    }

    #[inline(always)]
    pub fn listed(&self) -> impl Iterator<Item = [u32; 2]> {
        self.all().filter_map(|(pair, fate)| matches!(fate, Fate::Listed).then_some(pair))
    }

    /// The listed pairs that have a ball of another patch.
    pub fn listed_over_border(&self) -> impl Iterator<Item = [u32; 2]> {
        self.exceptions()
            .take_while(|_| self.listed > 0)
            .filter_map(|(pair, fate)| matches!(fate, Fate::Listed).then_some(pair))
    }
}
