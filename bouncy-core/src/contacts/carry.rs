//! Giving each new pair the forces that it had in the old list, through a hash table of the new.

use super::Draft;
use super::columns::{Dealt, DraftColumns, Drafted};
use super::patches::spans_by_patch;
use crate::bodies::{Bodies, flags};
use crate::pool::{Divisible, Patches};
use crate::storage::{Scratch, Words};
use core::ops::Range;

/// Chains for each ball in the table.
const CHAINS: usize = 8;

/// The table, for the pairs whose first ball is in one patch, or for all.
struct Table<'c> {
    /// These count balls from `first_ball`, and pairs from `first_pair`.
    heads: Words<'c>,
    new: Drafted<'c>,
    first_ball: usize,
    first_pair: usize,
}

impl Table<'_> {
    #[inline(always)]
    fn chain(&self, ball: u32, other: u32) -> usize {
        CHAINS * (ball as usize - self.first_ball) + other as usize % CHAINS
    }

    /// Enters some pairs, with no force.
    #[inline(always)]
    fn fill(&mut self, balls: Range<usize>, pairs: Range<usize>) {
        let first = self.first_ball;
        self.heads.clear(CHAINS * (balls.start - first)..CHAINS * (balls.end - first));
        let pairs = pairs.start - self.first_pair..pairs.end - self.first_pair;
        for at in pairs {
            let chain = self.chain(self.new.ball.get(at), self.new.other.get(at));
            self.new.link.set(at, self.heads.get(chain));
            self.heads.set(chain, (self.first_pair + at) as u32 + 1);
        }
    }

    /// Carries over some of the old list, and says whether the table was the place for all of it.
    #[inline(always)]
    fn carry(
        &mut self,
        old: &Dealt,
        span: Range<usize>,
        bodies: &Bodies,
        is_own: impl Fn(u32) -> bool,
    ) -> bool {
        let (has_void, words) = (bodies.has_marks() || bodies.has_sleepers(), &*bodies.flags);
        let is_void =
            |end: u32| words[end as usize] & (flags::PLACED | flags::SOLVED) != flags::SOLVED;
        let [pushes, slides, rolls] = &old.forces;
        // Touches have no force of their own.
        for at in positive(pushes, span) {
            let (push, slide, roll) = (pushes[at], slides[at], rolls[at]);
            let (ball, other) = (old.ball[at], old.other[at]);
            if has_void && (is_void(ball) || is_void(other)) {
                continue;
            }
            // A sort may have swapped the two, which turns both normal and tangent but not spin.
            let (ball, other, roll) =
                if other < ball { (other, ball, -roll) } else { (ball, other, roll) };
            if !is_own(ball) {
                return false;
            }
            let mut link = self.heads.get(self.chain(ball, other));
            while let Some(at) = (link as usize).checked_sub(self.first_pair + 1) {
                if self.new.other.get(at) == other {
                    let [pushes, slides, rolls] = &mut self.new.forces;
                    (pushes[at], slides[at], rolls[at]) = (push, slide, roll);
                    break;
                }
                link = self.new.link.get(at);
            }
        }
        true
    }
}

impl Draft<'_, '_> {
    #[inline(always)]
    pub(super) fn carry_forces(&mut self, bodies: &Bodies, scratch: &mut Scratch) {
        let (new, old) = (self.first_pair..self.len, self.dormant.start..self.contacts.book.len());
        // Pairs across a seam are out of order.
        let patches = bodies.patches_to_share(new.len()).filter(|_| !bodies.period.repeats());
        if let Some(patches) = patches {
            return self.carry_by_patches(patches, bodies, scratch);
        }
        let (unforced, DraftColumns { new: mut draft, listed }) =
            (self.dormant.end..self.len, self.columns());
        draft.forces.iter_mut().for_each(|forces| forces[unforced.clone()].fill(0.0));
        if !new.is_empty() {
            let (heads, _) = scratch.words(CHAINS * bodies.len());
            let mut table = Table { heads, new: draft, first_ball: 0, first_pair: 0 };
            table.fill(bodies.awake(), new);
            table.carry(&listed, old, bodies, |_| true);
        }
    }

    /// Each patch takes what seem to be its runs in the largest old tier. One thread takes the rest.
    #[inline(never)]
    fn carry_by_patches(&mut self, patches: Patches, bodies: &Bodies, scratch: &mut Scratch) {
        let (new, mut old) =
            (self.first_pair..self.len, self.dormant.start..self.contacts.book.len());
        let tiers = (0..self.contacts.tier_count()).map(|number| self.contacts.tier(number).runs);
        let runs = tiers.max_by_key(Range::len).unwrap_or(old.end..old.end);
        let (touches, DraftColumns { new: mut draft, listed }) =
            (self.dormant.end..new.start, self.columns());
        draft.forces.iter_mut().for_each(|forces| forces[touches.clone()].fill(0.0));
        let (mut heads, _) = scratch.words(CHAINS * bodies.len());

        let new_spans = spans_by_patch(patches, new.clone(), &|at| draft.ball.get(at));
        let old_spans = spans_by_patch(patches, runs, &|at| listed.ball[at]);
        let mut whole = (heads.first(CHAINS * bodies.len()), draft.first(new.end));
        let chains = patches.all().map(|balls| CHAINS * balls.start..CHAINS * balls.end);
        let parts = whole.0.parts(chains).zip(whole.1.parts(new_spans)).zip(old_spans);
        let carried = bodies.crew().collect(parts, |(((chains, heads), (pairs, mut new)), old)| {
            let balls = chains.start / CHAINS..chains.end / CHAINS;
            let mut new = new.first(pairs.len());
            new.forces.iter_mut().for_each(|forces| forces.fill(0.0));
            let mut table = Table { heads, new, first_ball: balls.start, first_pair: pairs.start };
            let awake = bodies.awake();
            let waking = |end: usize| end.clamp(balls.start, balls.end);
            table.fill(waking(awake.start)..waking(awake.end), pairs);
            let is_own = |ball: u32| balls.contains(&(ball as usize));
            table.carry(&listed, old.clone(), bodies, is_own).then_some(old)
        });

        let mut table = Table { heads, new: draft, first_ball: 0, first_pair: 0 };
        for done in
            carried.into_iter().flatten().flatten().chain(core::iter::once(old.end..old.end))
        {
            table.carry(&listed, old.start..done.start, bodies, |_| true);
            old.start = done.end;
        }
    }
}

/// Where some values are above zero. Testing many at once spares a branch that cannot be foreseen.
#[inline(always)]
fn positive(values: &[f32], span: Range<usize>) -> impl Iterator<Item = usize> {
    const AT_ONCE: usize = if cfg!(small) { 1 } else { 32 };
    let (mut next, mut bits) = (span.start, 0);
    core::iter::from_fn(
        #[inline(always)]
        move || {
            while bits == 0 {
                let run = values[..span.end].get(next..).filter(|rest| !rest.is_empty())?;
                let test = |run: &[f32]| {
                    run.iter()
                        .enumerate()
                        .fold(0u32, |bits, (at, &value)| bits | u32::from(value > 0.0) << at)
                };
                bits = run.first_chunk::<AT_ONCE>().map_or_else(|| test(run), |whole| test(whole));
                next += AT_ONCE;
            }
            let at = next - AT_ONCE + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(at)
        },
    )
}
