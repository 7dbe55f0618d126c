//! The contact list: whatever each solved ball can touch while it stays in its box.
//!
//! First come the sleepers' pairs, kept only for their forces. Then comes a tier for each stiffness:
//! its pairs in runs and in packets, in each of which no ball appears twice; its pairs left over; and
//! its touches of walls and obstacles, with those of one ball together.
//! In a large world each run is within one patch, and the pairs between patches come last.

mod carry;
mod colours;
mod columns;
mod draft;
mod listed;
mod packing;
mod patches;
mod saved;
mod shared;
mod spread;

#[cfg(not(small))]
pub(crate) use columns::LoneWalls;
pub(crate) use columns::{CONTACT_ENDS, CONTACT_VALUES, PairColumns, PairValues, TouchColumns};
pub(crate) use draft::{Draft, LISTED_GAP, find_touches, is_for_list};
pub(crate) use listed::{Listed, Pushing};
pub(crate) use packing::{PACKET, RUN};
pub(crate) use patches::{deal_by_patches, spans_by_patch};
pub(crate) use saved::CONTACT_BYTES;
pub(crate) use spread::Spread;

use crate::bodies::Bodies;
use crate::islands::Stiffness;
use crate::pool::Lent;

use crate::storage::{Growable, columns as split};
use crate::surfaces::Other;
use core::ops::Range;

/// The most stiffnesses in a world at once. Any softer islands share the softest of these.
pub(crate) const MOST_TIERS: usize = 5;

/// The contacts of all the islands that have one stiffness.
#[derive(Clone)]
pub(crate) struct Tier {
    pub stiffness: Stiffness,
    /// Holds the index of each of its balls.
    pub balls: Range<usize>,
    pub runs: Range<usize>,
    /// The end of the pairs that lanes can take whole.
    pub packed_end: usize,
    pub pairs: Range<usize>,
    pub touches: Range<usize>,
}

impl Tier {
    /// About how many balls it has, which may be few of those in its span.
    #[inline(always)]
    pub fn members(&self) -> usize {
        const PAIRS_A_BALL: usize = 2;
        self.pairs.len() / PAIRS_A_BALL + self.touches.len()
    }
}

/// A [`Tier`], as it is kept.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    first_ball: u32,
    last_ball: u32,
    runs_end: u32,
    packed_end: u32,
    pairs_end: u32,
    touches_end: u32,
}

impl Extent {
    const EMPTY: Self = Self {
        first_ball: 0,
        last_ball: 0,
        runs_end: 0,
        packed_end: 0,
        pairs_end: 0,
        touches_end: 0,
    };
    const NO_BALLS: Self = Self { first_ball: u32::MAX, ..Self::EMPTY };

    #[inline(always)]
    fn include(&mut self, first: u32, last: u32) {
        (self.first_ball, self.last_ball) = (self.first_ball.min(first), self.last_ball.max(last));
    }
}

#[derive(Clone)]
pub(crate) struct ContactBook {
    extents: [Extent; MOST_TIERS],
    stiffnesses: [Stiffness; MOST_TIERS],
    tiers: u8,
    /// Balls have changed places, so the list names them by slot until it is next made.
    by_slot: bool,
    /// In the last step, balls could meet more than the edges.
    is_in_use: bool,
    dormant_end: u32,
}

impl ContactBook {
    pub const EMPTY: Self = Self {
        extents: [Extent::EMPTY; MOST_TIERS],
        stiffnesses: [Stiffness::SOFTEST; MOST_TIERS],
        tiers: 0,
        by_slot: false,
        is_in_use: false,
        dormant_end: 0,
    };

    fn start_of(&self, tier: usize) -> usize {
        tier.checked_sub(1).map_or(self.dormant_end, |before| self.extents[before].touches_end)
            as usize
    }

    fn len(&self) -> usize {
        self.start_of(self.tiers.into())
    }
}

pub(crate) struct Contacts<'a> {
    book: &'a mut ContactBook,
    ends: Growable<'a, u32>,
    values: Growable<'a, f32>,
    spreads: Lent<&'a mut spread::Spreads>,
}

impl<'a> Contacts<'a> {
    pub fn new(
        book: &'a mut ContactBook,
        ends: Growable<'a, u32>,
        values: Growable<'a, f32>,
    ) -> Self {
        Self { book, ends, values, spreads: Lent::NONE }
    }

    /// Notes whether this step keeps the list, and says whether the last one did otherwise.
    pub fn note_use(&mut self, is_in_use: bool) -> bool {
        core::mem::replace(&mut self.book.is_in_use, is_in_use) != is_in_use
    }

    #[cfg(feature = "lane-choice")]
    pub fn is_in_use(&self) -> bool {
        self.book.is_in_use
    }

    /// Whether the list still has all that its balls can touch.
    pub fn is_current(&self, bodies: &Bodies) -> bool {
        !bodies.changes().company
    }

    #[inline]
    pub fn tier_count(&self) -> usize {
        self.book.tiers.into()
    }

    pub fn tier(&self, number: usize) -> Tier {
        let (start, extent) = (self.book.start_of(number), self.book.extents[number]);
        let pairs_end = extent.pairs_end as usize;
        Tier {
            stiffness: self.book.stiffnesses[number],
            balls: extent.first_ball as usize / packing::PACKET * packing::PACKET
                ..extent.last_ball as usize + 1,
            runs: start..extent.runs_end as usize,
            packed_end: extent.packed_end as usize,
            pairs: start..pairs_end,
            touches: pairs_end..extent.touches_end as usize,
        }
    }

    /// The list up to the end of a tier's pairs.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    pub fn pairs(&mut self, tier: &Tier) -> PairColumns<'_> {
        PairColumns::new(&mut self.ends, &mut self.values, tier.pairs.end)
    }

    /// A tier's touches.
    pub fn touches(&mut self, tier: &Tier) -> TouchColumns<'_> {
        TouchColumns::new(&mut self.ends, &mut self.values, tier.touches.clone())
    }

    /// Visits the two balls of each pair in every tier.
    #[inline]
    pub fn for_each_pair(&mut self, mut visit: impl FnMut(usize, usize)) {
        for number in 0..self.tier_count() {
            let tier = self.tier(number);
            let PairColumns { ball, other, .. } = self.pairs(&tier);
            tier.pairs.for_each(|at| visit(ball[at] as usize, other[at] as usize));
        }
    }

    /// Visits the pairs of a list that may be out of date: those of their balls that are left, and
    /// their force.
    pub fn for_each_listed(
        &mut self,
        bodies: &mut Bodies,
        with_dormant: bool,
        mut visit: impl FnMut(&mut Bodies, [Option<usize>; 2], f32),
    ) {
        let (by_slot, len) = (self.book.by_slot, self.book.len());
        let first = if with_dormant { 0 } else { self.book.dormant_end as usize };
        let PairColumns { ball, other, values } =
            PairColumns::new(&mut self.ends, &mut self.values, len);
        for at in (first..len).filter(|&at| matches!(Other::unpack(other[at]), Other::Ball(_))) {
            let index = |end: u32| if by_slot { bodies.index_of(end) } else { Some(end as usize) };
            let ends = [index(ball[at]), index(other[at])];
            visit(bodies, ends, values.push[at]);
        }
    }

    /// Drops every contact, and its force.
    pub fn clear(&mut self) {
        (self.book.tiers, self.book.dormant_end) = (0, 0);
    }

    /// Names balls by slot, so that they can change places. Call it before any does.
    pub fn name_by_slot(&mut self, bodies: &Bodies) {
        if core::mem::replace(&mut self.book.by_slot, true) {
            return;
        }
        let len = self.book.len();
        for ends in split::<_, CONTACT_ENDS>(&mut self.ends) {
            for end in &mut ends[..len] {
                if let Other::Ball(index) = Other::unpack(*end) {
                    *end = bodies.slot(index);
                }
            }
        }
    }

    #[cfg(feature = "lane-choice")]
    pub fn validate(&mut self, bodies: &Bodies) {
        use crate::bodies::flags;
        assert!(self.book.len() * CONTACT_VALUES <= self.values.len(), "the list's length");
        if !self.is_current(bodies) {
            return;
        }
        assert!(!self.book.by_slot, "a current list that names slots");
        let [balls, others] = split::<_, CONTACT_ENDS>(&mut self.ends);
        for ends in [balls, others] {
            let is_asleep = |&ball: &u32| bodies.is(ball as usize, flags::ASLEEP);
            assert!(ends[..self.book.dormant_end as usize].iter().all(is_asleep), "a dormant pair");
        }
        for number in 0..self.tier_count() {
            let tier = self.tier(number);
            let is_member = |&ball: &u32| {
                let ball = ball as usize;
                tier.balls.contains(&ball)
                    && bodies.is(ball, flags::SOLVED)
                    && Stiffness::of(bodies, ball) == tier.stiffness
            };
            let PairColumns { ball, other, values } = self.pairs(&tier);
            for at in tier.pairs.clone() {
                assert!(is_member(&ball[at]) && is_member(&other[at]), "a pair in the wrong tier");
                assert!(values.push[at] >= 0.0, "a contact that pulls");
            }
            for at in (tier.pairs.start..tier.packed_end).step_by(packing::PACKET) {
                let packet =
                    || [ball, other].into_iter().flat_map(|ends| &ends[at..][..packing::PACKET]);
                let is_alone = |end| packet().filter(|&same| same == end).count() == 1;
                assert!(packet().all(is_alone), "a ball twice in a packet");
            }
            let touches = self.touches(&tier);
            assert!(touches.ball.iter().all(is_member), "a touch in the wrong tier");
            assert!(touches.ball.is_sorted(), "a ball's touches apart");
        }
        for ball in 0..bodies.len() {
            let (is_bound, is_solved) =
                (bodies.is(ball, flags::BOUND), bodies.is(ball, flags::SOLVED));
            assert!(
                is_solved == is_bound || bodies.is(ball, flags::ASLEEP),
                "a bound ball off a current list"
            );
        }
    }
}
