//! Sorting a draft into tiers, and each tier into packets that the solver's lanes can take whole.

use super::colours::{Counts, Dealer, colour};
use super::{Contacts, Draft, Extent, MOST_TIERS, PairColumns};
use crate::bodies::{Bodies, flags};
use crate::islands::{LargeIslands, Stiffness};
use crate::pool::Divisible;
use crate::simd::Lanes;
use crate::storage::Scratch;
use core::ops::Range;

pub(crate) const PACKET: usize = 8;
pub(crate) const RUN: usize = 16 * PACKET;

impl Draft<'_, '_> {
    /// Makes this the list. No pair may join balls of different stiffness.
    #[inline(never)]
    pub fn commit(
        mut self,
        bodies: &mut Bodies,
        scratch: &mut Scratch,
        large: Option<&LargeIslands>,
    ) {
        self.carry_forces(bodies, scratch);
        let (dormant, mut draft) = (self.dormant.clone(), self.columns());
        dormant.clone().for_each(|at| draft.deal(at, at));
        self.contacts.forget_spreads();
        let book = &mut *self.contacts.book;
        (book.tiers, book.dormant_end) = (0, dormant.end as u32);

        for stiffness in self.stiffnesses.iter().take(MOST_TIERS) {
            let (number, start) = (self.contacts.tier_count(), self.contacts.book.len() as u32);
            let mut extent = LargeIslands::patch_code(large)
                .and_then(|code| (code.deal)(&mut self, stiffness, start, bodies, scratch))
                .unwrap_or_else(|| self.deal_pairs(stiffness, start, bodies, scratch));
            self.deal_touches(stiffness, &mut extent, bodies);
            bodies.for_solved_links(|balls, a, b| {
                if Stiffness::of(balls, a) == stiffness {
                    extent.include(a.min(b) as u32, a.max(b) as u32);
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

    /// Whether a drafted ball has a stiffness.
    #[inline(always)]
    pub(super) fn members<'b>(
        &self,
        stiffness: Stiffness,
        bodies: &'b Bodies,
    ) -> impl Fn(u32) -> bool + Copy + use<'b> {
        let (is_only, words) = (!cfg!(small) && self.stiffnesses.len() == 1, &*bodies.flags);
        move |ball| is_only || Stiffness::from_bits(words[ball as usize]) == stiffness
    }

    fn deal_pairs(
        &mut self,
        stiffness: Stiffness,
        start: u32,
        bodies: &Bodies,
        scratch: &mut Scratch,
    ) -> Extent {
        let (is_member, pairs) = (self.members(stiffness, bodies), self.first_pair..self.len);
        let ((mut taken, _), mut draft) = (scratch.words(bodies.len()), self.columns());
        taken.clear(bodies.awake());

        let (mut counts, mut span) = (Counts::default(), Range { start: pairs.end, end: 0 });
        let mut extent = Extent::NO_BALLS;
        for at in pairs {
            let (ball, other) = (draft.new.ball.get(at), draft.new.other.get(at));
            if is_member(ball) {
                let colour = colour(&mut taken, ball as usize, other as usize);
                draft.new.link.set(at, colour);
                counts[colour as usize] += 1;
                extent.include(ball, other);
                span = span.start.min(at)..at + 1;
            }
        }

        let ends = Dealer::ends(&counts, start);
        let mut dealer = Dealer::new(counts, start, ends);
        for at in span {
            if is_member(draft.new.ball.get(at)) {
                draft.deal(at, dealer.place(draft.new.link.get(at)));
            }
        }
        [extent.runs_end, extent.packed_end, extent.pairs_end] = ends;
        extent
    }

    fn deal_touches(&mut self, stiffness: Stiffness, extent: &mut Extent, bodies: &Bodies) {
        let (is_member, touches) =
            (self.members(stiffness, bodies), self.dormant.end..self.first_pair);
        let mut draft = self.columns();
        extent.touches_end = extent.pairs_end;
        for at in touches {
            let ball = draft.new.ball.get(at);
            if bodies.is(ball as usize, flags::SOLVED) && is_member(ball) {
                draft.deal(at, extent.touches_end as usize);
                extent.touches_end += 1;
            }
        }
    }
}

impl Contacts<'_> {
    /// Gives a new tier its materials, and the least gaps that its springs may have had.
    fn fill_in(&mut self, tier: usize, bodies: &Bodies) {
        let tier = self.tier(tier);
        let mut pairs = self.pairs(&tier);
        // A still tier's springs start again from their forces, and so are not jolted.
        let is_astir =
            |&word: &u32| word & flags::MOVED != 0 && Stiffness::from_bits(word) == tier.stiffness;
        let least_gap =
            if bodies.flags[tier.balls.clone()].iter().any(is_astir) { f32::MIN } else { 0.0 };
        match bodies.patches_to_share(tier.pairs.len()) {
            Some(patches) => {
                bodies.crew().for_each(pairs.parts(patches.evenly(tier.pairs)), |(span, part)| {
                    fill_in(part, 0..span.len(), least_gap, bodies);
                })
            }
            None => fill_in(pairs, tier.pairs, least_gap, bodies),
        }
    }
}

#[inline(always)]
fn fill_in(pairs: PairColumns, span: Range<usize>, least_gap: f32, bodies: &Bodies) {
    pairs.values.gap[span.clone()].fill(least_gap);
    if let Some([friction, rolling_resistance]) = bodies.census().common_grip()
        && !cfg!(small)
    {
        pairs.values.friction[span.clone()].fill(friction);
        return pairs.values.rolling_resistance[span].fill(rolling_resistance);
    }
    for at in span {
        let (a, b) =
            (bodies.details(pairs.ball[at] as usize), bodies.details(pairs.other[at] as usize));
        pairs.values.friction[at] = a.friction.lesser(b.friction);
        pairs.values.rolling_resistance[at] = a.rolling_resistance.lesser(b.rolling_resistance);
    }
}
