//! Dealing a tier of a large world, with or without a pool.
//!
//! Each patch makes runs and packets of the pairs within it. The pairs between patches, and those
//! that fill no packet, are coloured again together, and come last.

use super::colours::{Counts, Dealer, NO_COLOUR, colour};
use super::columns::{Dealt, DraftColumns, Drafted};
use super::{Draft, Extent};
use crate::bodies::Bodies;
use crate::islands::Stiffness;
use crate::pool::{Divisible, MOST_PATCHES, Patches};
use crate::simd::rarely;
use crate::storage::{Scratch, Words};
use core::ops::Range;

/// A pair that is left has its colour above its place in the draft.
const COLOUR_SHIFT: u32 = 28;

/// Cuts some contacts where their first balls pass from patch to patch, if they are in that order.
/// The search is our own, since the library's may vary where they are not.
pub(crate) fn spans_by_patch(
    patches: Patches,
    contacts: Range<usize>,
    ball_at: &dyn Fn(usize) -> u32,
) -> impl Iterator<Item = Range<usize>> + Clone + use<> {
    let mut starts = [contacts.end; MOST_PATCHES + 1];
    let mut low = contacts.start;
    for (start, balls) in starts.iter_mut().zip(patches.all()) {
        let mut high = if balls.start == 0 { low } else { contacts.end };
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if (ball_at(middle) as usize) < balls.start {
                (middle + 1, high)
            } else {
                (low, middle)
            };
        }
        *start = low;
    }
    (0..patches.count()).map(move |patch| starts[patch]..starts[patch + 1])
}

/// What colouring has found of a patch.
struct Hand {
    counts: Counts,
    /// Where its runs, its packets and the rest end, if they start from zero.
    ends: [u32; 3],
    balls: Extent,
    /// Holds each of its members.
    span: Range<usize>,
}

fn colour_patch(
    (balls, mut taken): (Range<usize>, Words),
    (pairs, mut draft): (Range<usize>, Drafted),
    is_member: impl Fn(u32) -> bool,
) -> Hand {
    let (mut draft, mut taken) = (draft.first(pairs.len()), taken.first(balls.len()));
    taken.clear(0..if pairs.is_empty() { 0 } else { balls.len() });
    let (mut counts, mut span) = (Counts::default(), Range { start: pairs.len(), end: 0 });
    let mut extent = Extent::NO_BALLS;
    for at in 0..pairs.len() {
        let (ball, other) = (draft.ball.get(at), draft.other.get(at));
        if is_member(ball) {
            let [a, b] = [ball, other].map(|end| (end as usize).wrapping_sub(balls.start));
            let is_outside = rarely(a >= balls.len() || b >= balls.len());
            let colour = if is_outside { NO_COLOUR } else { colour(&mut taken, a, b) };
            draft.link.set(at, colour);
            counts[colour as usize] += 1;
            extent.include(ball, other);
            span = span.start.min(at)..at + 1;
        }
    }
    Hand { counts, ends: Dealer::ends(&counts, 0), balls: extent, span }
}

/// Leaves the places of the rest at the start of its links.
fn deal_patch(
    hand: &Hand,
    (pairs, mut draft): (Range<usize>, Drafted),
    [mut runs, mut packets]: [Dealt; 2],
    is_member: impl Fn(u32) -> bool,
) {
    let [runs_end, packed_end, _] = hand.ends.map(|end| end as usize);
    let (mut draft, mut runs) = (draft.first(hand.span.end), runs.first(runs_end));
    let mut dealer = Dealer::new(hand.counts, 0, hand.ends);
    for at in hand.span.clone() {
        if is_member(draft.ball.get(at)) {
            match dealer.place(draft.link.get(at)) {
                place if !rarely(place >= runs_end) => runs.put(place, &draft, at),
                place if place < packed_end => packets.put(place - runs_end, &draft, at),
                place => draft.link.set(place - packed_end, (pairs.start + at) as u32),
            }
        }
    }
}

/// Deals the pairs whose places are in the `links`, and gives the ends of their packets and of all.
fn deal_rest(
    draft: &mut DraftColumns,
    links: impl Iterator<Item = usize> + Clone,
    mut taken: Words,
    start: u32,
) -> [u32; 2] {
    let balls_at = |draft: &Drafted, link: usize| {
        let at = draft.link.get(link) as usize;
        [draft.ball.get(at) as usize, draft.other.get(at) as usize]
    };
    links.clone().flat_map(|link| balls_at(&draft.new, link)).for_each(|ball| taken.set(ball, 0));
    let mut counts = Counts::default();
    links.clone().for_each(|link| {
        let [ball, other] = balls_at(&draft.new, link);
        let colour = colour(&mut taken, ball, other);
        counts[colour as usize] += 1;
        draft.new.link.set(link, draft.new.link.get(link) | colour << COLOUR_SHIFT);
    });
    let ends @ [_, packed_end, pairs_end] = Dealer::ends(&counts, start);
    let mut dealer = Dealer::new(counts, start, ends);
    links.for_each(|link| {
        let word = draft.new.link.get(link);
        draft.deal((word % (1 << COLOUR_SHIFT)) as usize, dealer.place(word >> COLOUR_SHIFT));
    });
    [packed_end, pairs_end]
}

pub(crate) fn deal_by_patches(
    draft: &mut Draft,
    stiffness: Stiffness,
    start: u32,
    bodies: &Bodies,
    scratch: &mut Scratch,
) -> Option<Extent> {
    let (patches, pairs) = (bodies.patches()?, draft.first_pair..draft.len);
    let (crew, is_member) = (bodies.crew_for(pairs.len()), draft.members(stiffness, bodies));
    let ((mut taken, _), mut draft) = (scratch.words(bodies.len()), draft.columns());
    let spans = spans_by_patch(patches, pairs.clone(), &|at| draft.new.ball.get(at));

    let mut whole = (taken.first(bodies.len()), draft.new.first(pairs.end));
    let parts = whole.0.parts(patches.all()).zip(whole.1.parts(spans.clone()));
    let hands = crew.collect(parts, |(balls, pairs)| colour_patch(balls, pairs, is_member));
    let hands = hands.iter().flatten();

    let mut extent = Extent { runs_end: start, packed_end: start, ..Extent::NO_BALLS };
    for Hand { ends: [runs, packed, _], balls, .. } in hands.clone() {
        extent.include(balls.first_ball, balls.last_ball);
        extent.runs_end += runs;
        extent.packed_end += packed;
    }
    let (mut new, mut packets) =
        (draft.new.first(pairs.end), draft.listed.first(extent.packed_end as usize));
    let mut runs = packets.take_front(extent.runs_end as usize);
    runs.take_front(start as usize);
    let parts = hands.clone().zip(new.parts(spans.clone())).map(|(hand, pairs)| {
        let [runs_end, packed_end, _] = hand.ends.map(|end| end as usize);
        (hand, pairs, [runs.take_front(runs_end), packets.take_front(packed_end - runs_end)])
    });
    crew.for_each(parts, |(hand, pairs, places)| deal_patch(hand, pairs, places, is_member));

    let mut rests = [const { 0..0 }; MOST_PATCHES];
    for (rest, (Hand { ends: [_, packed, all], .. }, span)) in
        rests.iter_mut().zip(hands.zip(spans))
    {
        *rest = span.start..span.start + (all - packed) as usize;
    }
    let links = rests.iter().cloned().flatten();
    [extent.packed_end, extent.pairs_end] = deal_rest(&mut draft, links, taken, extent.packed_end);
    Some(extent)
}
