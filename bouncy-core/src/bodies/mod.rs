//! The balls: their columns, their ids, and which of them are awake.
//!
//! Any part may read and move balls through the [`Columns`]. Which ball is where, and who sleeps,
//! change only through [`Bodies`], which notes such changes for the parts that depend on them.

mod annex;
mod census;
mod columns;
pub(crate) mod flags;
mod pair;
mod patches;
mod saved;
mod sweep;

pub(crate) use census::Census;
pub(crate) use columns::{COLUMNS, Columns, Details, PLAN_COLUMNS, WORK_COLUMNS};

pub(crate) use sweep::Shared;

use crate::id::Key;
use crate::pool::Crew;
use crate::simd::{Backend, Lanes, prefetch};
use crate::slots::{Slot, SlotBook, key_of};
use crate::storage::{Annex, Words};
use crate::{Ball, Vec2};
use core::ops::{Deref, DerefMut, Range};

/// The next sleeper of a ball that has dropped into a pocket. The flags have no bit to spare.
const POCKETED: u32 = u32::MAX;
const ONE_BY_ONE: u8 = 1;
const CUT_FINELY: u8 = 2;

#[derive(Clone)]
pub(crate) struct BodyBook {
    slots: SlotBook,
    asleep: u32,
    /// Holds the index of every ball that is awake, and of every prop.
    awake: Range<u32>,
    census: Census,
    changes: Changes,
    /// Some ball has a flag that lasts only until the end of the step.
    has_marks: bool,
    /// Some sleepers may be leaning on balls that are not in their ring.
    has_slept_in_part: bool,
    backend: Backend,
    /// Bits that only the project's own tests set.
    trials: u8,
}

/// What other parts have yet to catch up with. Each kind has one such part, which takes it.
#[derive(Clone, Copy)]
pub(crate) struct Changes {
    /// For the broad phase: balls have come, gone, changed place or shape, or fallen asleep.
    pub layout: bool,
    /// For the contact list: the balls that it should have, or what they may touch, have changed.
    pub company: bool,
    /// For the contact list: balls have fallen asleep or woken.
    pub sleepers: bool,
    /// For the islands: the contact list has been made anew.
    pub contacts: bool,
}

impl BodyBook {
    pub const EMPTY: Self = Self {
        slots: SlotBook::EMPTY,
        asleep: 0,
        awake: 0..0,
        census: Census::EMPTY,
        changes: Changes { layout: false, company: false, sleepers: false, contacts: false },
        has_marks: false,
        has_slept_in_part: false,
        backend: Backend::Widest,
        trials: 0,
    };

    #[inline]
    pub fn slots(&self) -> &SlotBook {
        &self.slots
    }

    pub fn asleep(&self) -> usize {
        self.asleep as usize
    }

    #[cfg(feature = "lane-choice")]
    pub fn force_lanes(&mut self, backend: Backend) {
        self.backend = backend;
    }

    #[cfg(feature = "lane-choice")]
    pub fn take_impacts_one_by_one(&mut self) {
        self.trials |= ONE_BY_ONE;
    }

    #[cfg(feature = "lane-choice")]
    pub fn cut_finely(&mut self) {
        self.trials |= CUT_FINELY;
    }
}

pub(crate) struct Bodies<'a> {
    columns: Columns<'a>,
    details: &'a mut [Details],
    slots: &'a mut [Slot],
    book: &'a mut BodyBook,
    /// What is attached to the balls, and the other forces on them.
    annex: Option<&'a mut (dyn Annex + 'static)>,
    crew: Crew<'a>,
}

#[inline(always)]
fn can_meet(details: &[Details], annex: Option<&dyn Annex>, a: usize, b: usize) -> bool {
    let are_welded = |annex: &dyn Annex| {
        annex.link_code().is_some_and(|links| {
            (links.are_welded)(annex.view(), [details[a].slot, details[b].slot])
        })
    };
    details[a].layers.meets(details[b].layers) && !annex.is_some_and(are_welded)
}

impl<'a> Deref for Bodies<'a> {
    type Target = Columns<'a>;

    #[inline(always)]
    fn deref(&self) -> &Columns<'a> {
        &self.columns
    }
}

impl DerefMut for Bodies<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.columns
    }
}

impl<'a> Bodies<'a> {
    #[inline]
    pub fn new(
        book: &'a mut BodyBook,
        columns: Columns<'a>,
        details: &'a mut [Details],
        slots: &'a mut [Slot],
        annex: Option<&'a mut (dyn Annex + 'static)>,
    ) -> Self {
        Self { columns, details, slots, book, annex, crew: Crew::NONE }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.book.slots.len()
    }

    /// A span that holds every ball that is awake, and every prop.
    #[inline]
    pub fn awake(&self) -> Range<usize> {
        self.book.awake.start as usize..self.book.awake.end as usize
    }

    #[inline]
    pub fn has_sleepers(&self) -> bool {
        self.book.asleep > 0
    }

    /// Whether fewer than a quarter of the balls are awake.
    pub fn is_mostly_asleep(&self) -> bool {
        self.len() - (self.book.asleep as usize) < self.len() / 4
    }

    pub fn has_slept_in_part(&self) -> bool {
        self.book.has_slept_in_part && self.has_sleepers()
    }

    pub fn note_partial_sleep(&mut self) {
        self.book.has_slept_in_part = true;
    }

    #[inline]
    pub fn has_marks(&self) -> bool {
        self.book.has_marks
    }

    #[inline]
    pub fn census(&self) -> &Census {
        &self.book.census
    }

    pub fn changes(&self) -> Changes {
        self.book.changes
    }

    /// For the contact list, as it is made anew.
    pub fn take_contact_changes(&mut self) -> Changes {
        let changes = self.book.changes;
        self.book.changes = Changes {
            company: false,
            sleepers: false,
            contacts: changes.contacts | changes.company,
            ..changes
        };
        changes
    }

    /// For the islands, as they are reviewed.
    pub fn note_review(&mut self) {
        self.book.changes.contacts = false;
    }

    pub fn note_rows(&mut self, most: f32) {
        self.book.census.most_rows = most as u8;
    }

    #[inline]
    pub fn backend(&self) -> Backend {
        self.book.backend
    }

    #[inline]
    pub fn takes_impacts_one_by_one(&self) -> bool {
        cfg!(feature = "lane-choice") && self.book.trials & ONE_BY_ONE != 0
    }

    #[inline]
    pub fn details(&self, index: usize) -> &Details {
        &self.details[index]
    }

    #[inline(always)]
    pub fn slot(&self, index: usize) -> u32 {
        self.details[index].slot
    }

    #[inline(always)]
    pub fn key(&self, index: usize) -> Key {
        key_of(self.slots, self.slot(index) as usize)
    }

    /// Where the ball in a slot is, if there is one.
    pub fn index_of(&self, slot: u32) -> Option<usize> {
        let slot = self.slots[slot as usize];
        slot.is_taken().then_some(slot.index as usize)
    }

    /// Where the ball in a taken slot is.
    #[inline]
    pub fn place_of(&self, slot: u32) -> usize {
        self.slots[slot as usize].index as usize
    }

    /// Asks for what recording a ball's impact reads, on the guess that its slot is its index.
    #[inline(always)]
    pub fn prefetch_name(&self, index: usize) {
        prefetch(self.details, index);
        prefetch(self.slots, index);
    }

    #[inline]
    pub fn can_meet(&self, a: usize, b: usize) -> bool {
        !self.book.census.layered || can_meet(self.details, self.annex(), a, b)
    }

    /// Lends a loop over pairs [`can_meet`](Self::can_meet), and columns of one known length.
    #[inline(always)]
    pub fn for_pairs(&mut self, run: impl FnOnce(&mut Columns, &dyn Fn(usize, usize) -> bool)) {
        let (len, is_layered, details) =
            (self.len().min(self.details.len()), self.book.census.layered, &*self.details);
        let annex = self
            .annex
            .as_deref()
            .filter(|_| crate::linkage::ROOMS.is_used())
            .map(|annex| annex as _);
        let can_meet = |a: usize, b: usize| !is_layered || can_meet(details, annex, a, b);
        if cfg!(small) {
            run(&mut self.columns, &can_meet)
        } else {
            run(&mut self.columns.cut(len, false), &can_meet)
        }
    }

    pub fn add(&mut self, ball: &Ball) -> usize {
        let index = self.len();
        self.details[index].slot = self.book.slots.take(self.slots, index).slot;
        self.flags[index] = 0;
        self.write(index, ball);
        self.note_layout();
        index
    }

    pub fn write(&mut self, index: usize, ball: &Ball) {
        self.columns.write(index, ball);
        let Ball { tag, layers, friction, rolling_resistance, .. } = *ball;
        self.details[index] =
            Details { tag, layers, friction, rolling_resistance, ..self.details[index] };
        self.book.census.include(ball, self.book.slots.len() == 1);
    }

    /// Changes a ball's rim speed. Whatever turns a ball does it through this.
    #[inline]
    pub fn turn(&mut self, index: usize, rim_change: f32) {
        if rim_change != 0.0 {
            self.spin[index] += rim_change / self.radius(index);
            self.note_spin();
        }
    }

    /// Notes that some balls may not meet, whatever their layers.
    pub fn note_welds(&mut self) {
        self.book.census.layered = true;
    }

    pub fn note_spin(&mut self) {
        self.book.census.spinning = true;
    }

    /// Fills the hole with the last ball.
    pub fn remove(&mut self, index: usize) {
        self.wake(index);
        let (slot, last) = (self.slot(index), self.len() - 1);
        for column in self.carried().into_iter().filter(|column| last < column.len()) {
            column[index] = column[last];
        }
        (self.flags[index], self.details[index]) = (self.flags[last], self.details[last]);
        self.slots[self.slot(index) as usize].index = index as u32;
        self.book.slots.release(self.slots, slot as usize);
        self.note_layout();
    }

    pub fn clear(&mut self) {
        self.book.slots.clear(self.slots);
        (self.book.asleep, self.book.census) = (0, Census::EMPTY);
        self.note_layout();
    }

    /// Puts the ball that is at `sources[n]` at `n`. Both arguments are used up.
    pub fn permute(&mut self, mut sources: Words, spare: &mut [f32]) {
        let len = self.len();
        let reorder = |column: &mut [f32], spare: &mut [f32]| {
            for (at, value) in spare[..len].iter_mut().enumerate() {
                *value = column[sources.get(at) as usize];
            }
            column[..len].copy_from_slice(&spare[..len]);
        };
        match self.crew_for(len) {
            crew if crew.has_pool() && len > 0 => {
                for columns in self.carried().chunks_mut(spare.len() / len) {
                    crew.for_each(
                        columns.iter_mut().zip(spare.chunks_mut(len)),
                        |(column, spare)| reorder(column, spare),
                    );
                }
            }
            _ => self.carried().iter_mut().for_each(|column| reorder(column, spare)),
        }
        // The rest is too wide for `spare`, so it goes round the permutation's cycles.
        for start in 0..len {
            let (first, mut at) = ((self.flags[start], self.details[start]), start);
            while sources.get(at) as usize != at {
                let source = sources.get(at) as usize;
                sources.set(at, at as u32);
                (self.flags[at], self.details[at]) = if source == start {
                    first
                } else {
                    (self.flags[source], self.details[source])
                };
                self.slots[self.slot(at) as usize].index = at as u32;
                at = source;
            }
        }
        self.note_layout();
    }

    #[cfg_attr(small, inline(never))]
    pub fn note_layout(&mut self) {
        self.book.awake = 0..self.len() as u32;
        self.book.changes.layout = true;
        self.note_company();
    }

    #[inline]
    pub fn note_company(&mut self) {
        self.book.changes.company = true;
    }

    /// Takes a change of layout, and works out afresh what it left only roughly right.
    pub fn recount(&mut self) {
        self.book.changes.layout = false;
        let (len, Columns { radius, gravity_scale, flags, .. }) = (self.len(), &self.columns);
        let census = &mut self.book.census;
        census.mean_radius = radius[..len].iter().sum::<f32>() / len.max(1) as f32;
        if census.has_scaled_gravity {
            census.largest_gravity_scale =
                gravity_scale[..len].iter().fold(0.0, |most, scale| scale.abs().greater(most));
        }
        let is_awake = |word: &u32| word & (flags::ASLEEP | flags::SOLVED) != flags::ASLEEP;
        let end = flags[..len].iter().rposition(is_awake).map_or(0, |last| last + 1);
        self.book.awake = flags[..end].iter().position(is_awake).unwrap_or(0) as u32..end as u32;
    }

    /// Stops a ball, and has it wake with `leader`, which is itself or already asleep.
    pub fn fall_asleep(&mut self, index: usize, leader: usize) {
        self.flags[index] = self.flags[index] & !(flags::SOLVED | flags::STRAYED) | flags::ASLEEP;
        self.set_velocity(index, Vec2::ZERO);
        self.spin[index] = 0.0;
        self.details[index].next_sleeper = self.details[leader].next_sleeper;
        self.details[leader].next_sleeper = self.slot(index);
        self.book.has_slept_in_part &= self.has_sleepers();
        self.book.asleep += 1;
        self.book.changes.sleepers = true;
        self.note_layout();
    }

    /// Wakes a ball and all that fell asleep with it. They stay put until the next frame, unless struck.
    pub fn wake(&mut self, mut index: usize) {
        self.raise(index, flags::MOVED);
        while self.is(index, flags::ASLEEP) {
            self.flags[index] = self.flags[index] & !flags::ASLEEP | flags::MOVED;
            if index < self.ax.len() {
                self.set_acceleration(index, Vec2::ZERO, 0.0);
            }
            self.book.asleep -= 1;
            self.book.changes.sleepers = true;
            let (Range { start, end }, at) = (self.book.awake.clone(), index as u32);
            self.book.awake =
                if start == end { at..at + 1 } else { start.min(at)..end.max(at + 1) };
            self.note_company();
            index = self.slots[self.details[index].next_sleeper as usize].index as usize;
        }
    }

    pub fn wake_all(&mut self) {
        for index in 0..self.len() {
            self.wake(index);
        }
    }

    /// Sets flags that last until the end of the step.
    pub fn mark(&mut self, index: usize, marks: u32) {
        self.raise(index, marks);
        self.book.has_marks = true;
    }

    /// Marks a waking ball for removal, as a drain does, but so that the two can be told apart.
    pub fn mark_pocketed(&mut self, index: usize) {
        self.mark(index, flags::DRAINED | flags::STALLED);
        self.details[index].next_sleeper = POCKETED;
        self.note_company();
    }

    /// Whether a ball was marked as pocketed. It then no longer is.
    pub fn take_pocketed(&mut self, index: usize) -> bool {
        self.is(index, flags::DRAINED)
            && core::mem::take(&mut self.details[index].next_sleeper) == POCKETED
    }

    pub fn clear_marks(&mut self) {
        if core::mem::take(&mut self.book.has_marks) {
            let len = self.len();
            self.flags[..len].iter_mut().for_each(|word| *word &= !flags::FOR_A_STEP);
        }
    }

    #[cfg(feature = "lane-choice")]
    pub fn validate(&self) {
        self.book.slots.validate(self.slots);
        let (mut asleep, mut ring_sum) = (0, 0u64);
        for index in 0..self.len() {
            assert_eq!(self.index_of(self.slot(index)), Some(index), "a ball's slot");
            assert!(!self.is(index, flags::DRAINED | flags::MARKED | flags::STALLED), "a mark");
            assert!(self.has_marks() || !self.is(index, flags::FOR_A_STEP), "an uncounted mark");
            assert!(self.clock.get(index).is_none_or(|&clock| clock == 0.0), "a running clock");
            if self.is(index, flags::ASLEEP) {
                let next = self.index_of(self.details[index].next_sleeper).expect("a whole ring");
                assert!(self.is(next, flags::ASLEEP), "a waking ball in a ring of sleepers");
                assert!(!self.is(index, flags::HELD), "a held sleeper");
                assert_eq!(self.velocity(index), Vec2::ZERO, "a moving sleeper");
                let hash = |index| crate::rng::mix(0, index as u64);
                ring_sum = ring_sum.wrapping_add(hash(index)).wrapping_sub(hash(next));
                asleep += 1;
            }
            if !self.is(index, flags::ASLEEP) || self.is(index, flags::SOLVED) {
                assert!(self.awake().contains(&index), "a waking ball outside the span");
            }
        }
        assert_eq!(ring_sum, 0, "each sleeper follows exactly one other");
        assert_eq!(asleep, self.book.asleep, "the count of sleepers");
    }
}
