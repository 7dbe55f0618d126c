//! Where in a tier each patch has its own pairs.
//!
//! It is read from the list and never kept, so it is true of any list, a restored one included.

use super::packing::{PACKET, RUN};
use super::{Contacts, MOST_TIERS, PairColumns, Tier};
use crate::bodies::Bodies;
use crate::pool::{Lent, MOST_PATCHES, Patches};
use core::ops::Range;

/// Where each patch's pairs start, and so where those of the one before it end.
type Starts = [u32; MOST_PATCHES + 1];

#[derive(Clone, Copy)]
pub(crate) struct Spread {
    pub patches: Patches,
    runs: Starts,
    packets: Starts,
}

/// For each tier, once it is known.
pub(crate) type Spreads = [Option<Spread>; MOST_TIERS];

fn spans(starts: &Starts) -> impl Iterator<Item = Range<usize>> {
    starts.windows(2).map(|ends| ends[0] as usize..ends[1] as usize)
}

/// Takes `N` pairs at a time, for as long as they are all in one patch and the patches in order.
fn find_starts<const N: usize>(
    pairs: &PairColumns,
    span: Range<usize>,
    patches: Patches,
) -> Starts {
    let (mut starts, mut patch) = ([span.start as u32; MOST_PATCHES + 1], 0);
    let (balls, others) = (&pairs.ball[span.clone()], &pairs.other[span]);
    let size = patches.size() as u32;
    for (balls, others) in balls.as_chunks::<N>().0.iter().zip(others.as_chunks::<N>().0) {
        while balls[0] >= (patch + 1) * size {
            patch += 1;
            starts[patch as usize + 1] = starts[patch as usize];
        }
        let is_inside = |all: bool, end: &u32| all & (end.wrapping_sub(patch * size) < size);
        if !(balls.iter().fold(true, is_inside) & others.iter().fold(true, is_inside)) {
            break;
        }
        starts[patch as usize + 1] += N as u32;
    }
    let end = starts[patch as usize + 1];
    starts[patch as usize + 1..].fill(end);
    starts
}

impl Spread {
    #[inline(never)]
    pub fn of(pairs: &PairColumns, tier: &Tier, patches: Patches) -> Self {
        let runs = find_starts::<RUN>(pairs, tier.runs.clone(), patches);
        // No packet may be taken before a run that is in no patch.
        let is_whole = runs[MOST_PATCHES] as usize == tier.runs.end;
        let packets = tier.runs.end..if is_whole { tier.packed_end } else { tier.runs.end };
        Self { patches, runs, packets: find_starts::<PACKET>(pairs, packets, patches) }
    }

    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        spans(&self.runs)
    }

    pub fn packets(&self) -> impl Iterator<Item = Range<usize>> {
        spans(&self.packets)
    }

    /// The pairs from here on are in no patch.
    pub fn end(&self) -> usize {
        let is_whole = self.runs[MOST_PATCHES] == self.packets[0];
        (if is_whole { self.packets } else { self.runs })[MOST_PATCHES] as usize
    }
}

impl<'a> Contacts<'a> {
    pub fn lend(&mut self, spreads: &'a mut Spreads) {
        self.spreads = Lent::new(spreads);
    }

    /// A tier's spread, if its pairs are to be shared with a pool.
    #[inline(always)]
    pub fn spread(&mut self, tier: &Tier, bodies: &Bodies) -> Option<Spread> {
        let patches = bodies.patches_to_share(tier.members())?;
        let number = self.book.stiffnesses.iter().position(|&its| its == tier.stiffness)?;
        let pairs = PairColumns::new(&mut self.ends, &mut self.values, tier.pairs.end);
        Some(*self.spreads.get()?[number].get_or_insert_with(|| Spread::of(&pairs, tier, patches)))
    }

    #[inline(always)]
    pub(super) fn forget_spreads(&mut self) {
        if let Some(spreads) = self.spreads.get() {
            spreads.fill(None);
        }
    }
}
