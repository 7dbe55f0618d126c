//! Sorting a draft into tiers, and each tier into packets that the solver's lanes can take whole.
//!
//! Each pair gets the first colour that neither of its balls has, so any eight of one colour make a
//! packet. The colours take turns in runs: long enough that a packet seldom waits for the one
//! before it, and short enough that the balls of a run are still in the cache for the next.

use super::{Contacts, Draft, Extent, MOST_TIERS};
use crate::bodies::{Bodies, flags};
use crate::islands::Stiffness;
use crate::simd::Lanes;
use crate::storage::Scratch;
use core::ops::Range;

pub(super) const PACKET: usize = 8;
pub(crate) const RUN: usize = 16 * PACKET;
const COLOURS: usize = 12;

impl Draft<'_, '_> {
    /// Makes this the list. No pair may join balls of different stiffness.
    #[inline(never)]
    pub fn commit(mut self, bodies: &mut Bodies, scratch: &mut Scratch) {
        self.carry_forces(bodies, scratch);
        let (dormant, mut draft) = (self.dormant.clone(), self.columns());
        dormant.clone().for_each(|at| draft.deal(at, at));
        let book = &mut *self.contacts.book;
        (book.tiers, book.dormant_end) = (0, dormant.end as u32);

        for stiffness in self.stiffnesses.iter().take(MOST_TIERS) {
            let (number, start) = (self.contacts.tier_count(), self.contacts.book.len());
            let mut extent = self.deal_tier(stiffness, start as u32, bodies, scratch);
            bodies.for_solved_links(|balls, a, b| {
                if Stiffness::of(balls, a) == stiffness {
                    extent.first_ball = extent.first_ball.min(a.min(b) as u32);
                    extent.last_ball = extent.last_ball.max(a.max(b) as u32);
                }
            });
            let book = &mut *self.contacts.book;
            (book.extents[number], book.stiffnesses[number]) = (extent, stiffness);
            book.tiers += 1;
        }
        // These columns held the draft until now.
        for number in 0..self.contacts.tier_count() {
            self.contacts.fill_in(number, bodies);
        }
    }

    fn deal_tier(
        &mut self,
        stiffness: Stiffness,
        start: u32,
        bodies: &Bodies,
        scratch: &mut Scratch,
    ) -> Extent {
        let is_only = !cfg!(small) && self.stiffnesses.len() == 1;
        let is_member = |ball: u32| is_only || Stiffness::of(bodies, ball as usize) == stiffness;
        let (touches, pairs) = (self.dormant.end..self.first_pair, self.first_pair..self.len);
        let ((mut taken, _), mut draft) = (scratch.words(bodies.len()), self.columns());
        taken.clear(bodies.awake());

        // The last count is of pairs that found no colour.
        let (mut counts, mut span) = ([0; COLOURS + 1], Range { start: pairs.end, end: 0 });
        let mut extent = Extent { first_ball: u32::MAX, ..Extent::EMPTY };
        for at in pairs {
            let (ball, other) = (draft.ball.get(at), draft.other.get(at));
            if is_member(ball) {
                let (a, b) = (taken.get(ball as usize), taken.get(other as usize));
                let colour = (a | b).trailing_ones().min(COLOURS as u32);
                taken.set(ball as usize, a | 1 << colour);
                taken.set(other as usize, b | 1 << colour);
                draft.link.set(at, colour);
                counts[colour as usize] += 1;
                (extent.first_ball, extent.last_ball) =
                    (extent.first_ball.min(ball), extent.last_ball.max(other));
                span = span.start.min(at)..at + 1;
            }
        }

        extent.pairs_end = start + counts.iter().sum::<u32>();
        (counts[COLOURS], extent.runs_end, extent.packed_end) = (0, start, start);
        for count in &mut counts {
            *count -= *count % PACKET as u32;
            extent.runs_end += *count - *count % RUN as u32;
            extent.packed_end += *count;
        }
        // Where the runs, the packets and the pairs left over have been filled up to.
        let mut filled = [start, extent.runs_end, extent.packed_end];
        let mut stretches = [(0, 0); COLOURS + 1];
        for at in span {
            if is_member(draft.ball.get(at)) {
                let colour = draft.link.get(at) as usize;
                let (next, end) = &mut stretches[colour];
                if next == end {
                    let length = counts[colour].min(RUN as u32);
                    let filled = &mut filled[match length as usize {
                        RUN => 0,
                        1.. => 1,
                        0 => 2,
                    }];
                    (*next, *end) = (*filled, *filled + length.max(1));
                    (*filled, counts[colour]) = (*end, counts[colour] - length);
                }
                draft.deal(at, *next as usize);
                *next += 1;
            }
        }

        extent.touches_end = extent.pairs_end;
        for at in touches {
            let ball = draft.ball.get(at);
            if bodies.is(ball as usize, flags::SOLVED) && is_member(ball) {
                draft.deal(at, extent.touches_end as usize);
                extent.touches_end += 1;
            }
        }
        extent
    }
}

impl Contacts<'_> {
    /// Gives a new tier its materials, and the least gaps that its springs may have had.
    fn fill_in(&mut self, tier: usize, bodies: &Bodies) {
        let tier = self.tier(tier);
        let pairs = self.pairs(&tier);
        // A still tier's springs start again from their forces, and so are not jolted.
        let is_astir =
            |&word: &u32| word & flags::MOVED != 0 && Stiffness::from_bits(word) == tier.stiffness;
        let least_gap =
            if bodies.flags[tier.balls.clone()].iter().any(is_astir) { f32::MIN } else { 0.0 };
        pairs.values.gap[tier.pairs.clone()].fill(least_gap);
        if let Some([friction, rolling_resistance]) = bodies.census().common_grip()
            && !cfg!(small)
        {
            pairs.values.friction[tier.pairs.clone()].fill(friction);
            return pairs.values.rolling_resistance[tier.pairs].fill(rolling_resistance);
        }
        for at in tier.pairs {
            let (a, b) =
                (bodies.details(pairs.ball[at] as usize), bodies.details(pairs.other[at] as usize));
            pairs.values.friction[at] = a.friction.lesser(b.friction);
            pairs.values.rolling_resistance[at] = a.rolling_resistance.lesser(b.rolling_resistance);
        }
    }
}
