//! Finding and measuring the islands of a large world, patch by patch.

use super::Stillness;
use super::forest::Forest;
use super::sums::{FLOATS, Sums, add_ball, add_pair};
use crate::Vec2;
use crate::bodies::{Bodies, flags};
use crate::contacts::{Contacts, MOST_TIERS, Spread};
use crate::pool::MOST_PATCHES;
use crate::storage::Words;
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

/// What is summed, for each island.
pub(super) struct Measuring<'s> {
    pub islands: &'s mut [[f32; FLOATS]],
    /// Each ball's island.
    pub numbers: &'s Words<'s>,
    pub measures_overlaps: bool,
    pub across: Vec2,
    pub stillness: &'s Stillness,
}

/// A patch's sums for the first island in it, which is nearly always most of it.
struct Lead {
    island: u32,
    sums: [f32; FLOATS],
    has_others: bool,
}

impl Lead {
    /// Each item comes with its island.
    #[inline(always)]
    fn of(
        items: impl Iterator<Item = (u32, usize)> + Clone,
        mut add: impl FnMut(Sums, usize),
    ) -> Option<Self> {
        let (island, mut sums, mut has_others) = (items.clone().next()?.0, Sums::NONE, false);
        items.for_each(
            #[inline(always)]
            |(its, item)| {
                if its == island { add(Sums::of(&mut sums), item) } else { has_others = true }
            },
        );
        Some(Self { island, sums, has_others })
    }

    /// Adds its sums, and then the items of the other islands.
    #[inline(always)]
    fn finish(
        self,
        islands: &mut [[f32; FLOATS]],
        items: impl Iterator<Item = (u32, usize)>,
        mut add: impl FnMut(Sums, usize),
    ) {
        Sums::add(&mut islands[self.island as usize], self.sums);
        if self.has_others {
            items
                .filter(|&(its, _)| its != self.island)
                .for_each(|(its, item)| add(Sums::of(&mut islands[its as usize]), item));
        }
    }
}

/// Makes the sums, with or without a pool, if the world is cut into patches.
pub(super) fn measure_by_patches(
    measuring: &mut Measuring,
    bodies: &mut Bodies,
    contacts: &mut Contacts,
) -> bool {
    let Some(patches) = bodies.patches() else { return false };
    let Measuring { ref mut islands, numbers, measures_overlaps, across, stillness } = *measuring;
    for number in 0..contacts.tier_count() {
        let tier = contacts.tier(number);
        let (known, pairs) = (contacts.spread(&tier, bodies), &contacts.pairs(&tier));
        let spread = known.unwrap_or_else(|| Spread::of(pairs, &tier, patches));
        let items = |(runs, packets): (Range<usize>, Range<usize>)| {
            runs.chain(packets).map(|at| (numbers.get(pairs.ball[at] as usize), at))
        };
        let spans = || spread.runs().zip(spread.packets());
        let mut leads = [const { None }; MOST_PATCHES];
        let mut places = leads.iter_mut();
        bodies.share_spans(
            tier.pairs.len(),
            patches.all().zip(spans()),
            |patch, first, spans| {
                let mut lead = None;
                patch.for_pairs(
                    #[inline(always)]
                    |balls, _| {
                        lead = Lead::of(
                            items(spans),
                            #[inline(always)]
                            |sums, at| add_pair(sums, balls, first, pairs, at, measures_overlaps),
                        )
                    },
                );
                lead
            },
            |lead| *places.next().expect("a place for each patch") = lead,
        );
        let mut add = |sums: Sums, at| add_pair(sums, bodies, 0, pairs, at, measures_overlaps);
        for (lead, spans) in leads.into_iter().zip(spans()) {
            lead.into_iter().for_each(|lead| lead.finish(islands, items(spans.clone()), &mut add));
        }
        items((spread.end()..tier.pairs.end, 0..0))
            .for_each(|(its, at)| add(Sums::of(&mut islands[its as usize]), at));
    }

    let (bodies, awake) = (&*bodies, bodies.awake());
    let items = |balls: Range<usize>| {
        balls.filter(|&ball| bodies.is(ball, flags::SOLVED)).map(|ball| (numbers.get(ball), ball))
    };
    let add = |sums: Sums, ball| add_ball(sums, bodies, ball, across, stillness);
    bodies.crew_for(awake.len()).share(
        patches.within(awake),
        |balls| (Lead::of(items(balls.clone()), add), balls),
        |(lead, balls)| {
            lead.into_iter().for_each(|lead| lead.finish(islands, items(balls.clone()), add))
        },
    );
    true
}
