//! Finding and measuring the islands of a large world, patch by patch.

use super::forest::Forest;
use super::sums::{FLOATS, Measuring, Sums, add_ball, add_pair};

use crate::bodies::{Bodies, flags};
use crate::contacts::{Contacts, Draft, MOST_TIERS, PairColumns, Spread, spans_by_patch};
use crate::pool::{Divisible, MOST_PATCHES, Patches};
use crate::simd::rarely;
use core::ops::Range;

/// Joins the balls of every listed pair. The trees' roots do not depend on the order.
#[inline(never)]
pub(super) fn join_listed(forest: &mut Forest, contacts: &mut Contacts, bodies: &Bodies) {
    let mut joined = [0; MOST_TIERS];
    for is_shared in [true, false] {
        for (number, joined) in joined[..contacts.tier_count()].iter_mut().enumerate() {
            let tier = contacts.tier(number);
            let (spread, pairs) = (contacts.spread(&tier, bodies), contacts.pairs(&tier));
            let join = |forest: &mut Forest, span: Range<usize>| {
                for (&ball, &other) in pairs.ball[span.clone()].iter().zip(&pairs.other[span]) {
                    forest.join(ball as usize, other as usize);
                }
            };
            if !is_shared {
                join(forest, tier.pairs.start.max(*joined)..tier.pairs.end);
            } else if let Some(spread) = spread {
                forest.share(
                    bodies,
                    spread.patches,
                    spread.runs().zip(spread.packets()),
                    |forest, (runs, packets)| {
                        join(forest, runs);
                        join(forest, packets);
                    },
                );
                *joined = spread.end();
            }
        }
    }
}

/// The same for a draft. A patch joins what is its own, and notes the rest in `spare`.
#[inline(never)]
pub(super) fn join_drafted(
    forest: &mut Forest,
    draft: &mut Draft,
    bodies: &Bodies,
    patches: Patches,
    mut spare: &mut [f32],
) {
    let (pairs, [balls, others]) = draft.pair_ends();
    let ends = |at: usize| [balls.get(at) as usize, others.get(at) as usize];
    let spans = spans_by_patch(patches, pairs, &|at| balls.get(at));
    let mut rests: [(Range<usize>, usize, &mut [f32]); MOST_PATCHES] = Default::default();
    let parts = rests.iter_mut().zip(spans).zip(patches.all()).map(|((rest, span), own)| {
        *rest = (span, 0, spare.take_front(own.len()));
        (rest, own)
    });
    forest.share(bodies, patches, parts, |forest, ((left, noted, notes), own)| {
        let (mut span, mut count) = (left.clone(), 0);
        while count < notes.len()
            && let Some(at) = span.next()
        {
            let [a, b] = ends(at);
            if own.contains(&a) && own.contains(&b) {
                forest.join(a, b);
            } else {
                notes[count] = f32::from_bits(at as u32);
                count += 1;
            }
        }
        (*left, *noted) = (span, count);
    });
    for (left, noted, notes) in rests {
        let noted = notes[..noted].iter().map(|at| at.to_bits() as usize);
        noted.chain(left).map(ends).for_each(|[a, b]| forest.join(a, b));
    }
}

/// A patch's sums for the first island in it, which is nearly always most of it.
struct Lead {
    island: u32,
    sums: [f32; FLOATS],
    has_others: bool,
}

impl Lead {
    #[inline(always)]
    fn new(island: u32) -> Self {
        Self { island, sums: Sums::NONE, has_others: false }
    }

    /// The sums to which to add something of an island, if they are these.
    #[inline(always)]
    fn sums_for(&mut self, island: u32) -> Option<Sums<'_>> {
        if rarely(island != self.island) {
            self.has_others = true;
            return None;
        }
        Some(Sums::of(&mut self.sums))
    }

    /// Adds its sums to its island's, and gives that island if there are others to add.
    fn finish(self, islands: &mut [[f32; FLOATS]]) -> Option<u32> {
        Sums::add(&mut islands[self.island as usize], self.sums);
        self.has_others.then_some(self.island)
    }
}

/// Makes the sums, with or without a pool, if the world is cut into patches.
pub(crate) fn measure_by_patches(
    measuring: &mut Measuring,
    bodies: &mut Bodies,
    contacts: &mut Contacts,
) -> bool {
    let Some(patches) = bodies.patches() else { return false };
    for number in 0..contacts.tier_count() {
        let tier = contacts.tier(number);
        let (known, pairs) = (contacts.spread(&tier, bodies), &contacts.pairs(&tier));
        let spread = known.unwrap_or_else(|| Spread::of(pairs, &tier, patches));
        let spans = || spread.runs().zip(spread.packets()).map(<[_; 2]>::from);
        let mut leads = [const { None }; MOST_PATCHES];
        let mut places = leads.iter_mut();
        bodies.share_spans(
            tier.pairs.len(),
            patches.all().zip(spans()),
            |patch, first_ball, spans| measuring.lead_pairs(patch, first_ball, pairs, spans),
            |lead| *places.next().expect("a place for each patch") = lead,
        );
        for (lead, spans) in leads.into_iter().zip(spans()) {
            if let done @ Some(_) = lead.and_then(|lead| lead.finish(measuring.islands)) {
                spans.into_iter().for_each(|span| measuring.add_pairs(bodies, pairs, span, done));
            }
        }
        measuring.add_pairs(bodies, pairs, spread.end()..tier.pairs.end, None);
    }

    let spans = patches.within(bodies.awake());
    let leads = bodies
        .crew_for(bodies.awake().len())
        .collect(spans.clone(), |balls| measuring.lead_balls(bodies, balls));
    for (lead, balls) in leads.into_iter().zip(spans) {
        if let done @ Some(_) = lead.flatten().and_then(|lead| lead.finish(measuring.islands)) {
            measuring.add_balls(bodies, balls, done);
        }
    }
    true
}

impl Measuring<'_> {
    #[inline(never)]
    fn lead_pairs(
        &self,
        patch: &mut Bodies,
        first_ball: usize,
        pairs: &PairColumns,
        spans: [Range<usize>; 2],
    ) -> Option<Lead> {
        let island_at = |at: usize| self.numbers.get(pairs.ball[at] as usize);
        let mut lead = Lead::new(island_at(spans.iter().cloned().flatten().next()?));
        patch.for_pairs(
            #[inline(always)]
            |balls, _| {
                for span in spans {
                    for at in span {
                        if let Some(sums) = lead.sums_for(island_at(at)) {
                            add_pair(sums, balls, first_ball, pairs, at, self.measures_overlaps);
                        }
                    }
                }
            },
        );
        Some(lead)
    }

    #[inline(never)]
    fn lead_balls(&self, bodies: &Bodies, balls: Range<usize>) -> Option<Lead> {
        let is_solved = |&ball: &usize| bodies.is(ball, flags::SOLVED);
        let mut lead = Lead::new(self.numbers.get(balls.clone().find(is_solved)?));
        for ball in balls {
            if is_solved(&ball)
                && let Some(sums) = lead.sums_for(self.numbers.get(ball))
            {
                add_ball(sums, bodies, ball, self.across, self.stillness);
            }
        }
        Some(lead)
    }
}
