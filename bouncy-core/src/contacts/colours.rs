//! Colouring pairs, and giving each its place by its colour.
//!
//! Each pair gets the first colour that neither of its balls has, so any eight of one colour make a
//! packet. The colours take turns in runs: long enough that a packet seldom waits for the one
//! before it, and short enough that the balls of a run are still in the cache for the next.

use super::packing::{PACKET, RUN};
use crate::storage::Words;

const COLOURS: usize = 12;
/// For a pair that has found none.
pub(super) const NO_COLOUR: u32 = COLOURS as u32;

/// The pairs of each colour, and last of none.
pub(super) type Counts = [u32; COLOURS + 1];

/// Colours a pair. `taken` has a bit for each colour that a ball has.
#[inline(always)]
pub(super) fn colour(taken: &mut Words, ball: usize, other: usize) -> u32 {
    let (a, b) = (taken.get(ball), taken.get(other));
    let colour = (a | b).trailing_ones().min(NO_COLOUR);
    taken.set(ball, a | 1 << colour);
    taken.set(other, b | 1 << colour);
    colour
}

/// Lays pairs out as runs, then packets, then those left over.
pub(super) struct Dealer {
    /// The pairs of each colour that fill packets, and have no stretch yet.
    left: Counts,
    /// The next place of each colour, and the end of its stretch.
    stretches: [(u32, u32); COLOURS + 1],
    /// Where the runs, the packets and the pairs left over have been filled up to.
    filled: [u32; 3],
}

impl Dealer {
    /// Where the runs, the packets and the pairs left over will end.
    #[inline(always)]
    pub fn ends(counts: &Counts, start: u32) -> [u32; 3] {
        let mut ends = [start, start, start + counts[COLOURS]];
        for count in &counts[..COLOURS] {
            ends[0] += count - count % RUN as u32;
            ends[1] += count - count % PACKET as u32;
            ends[2] += count;
        }
        ends
    }

    #[inline(always)]
    pub fn new(mut counts: Counts, start: u32, [runs_end, packed_end, _]: [u32; 3]) -> Self {
        counts[COLOURS] = 0;
        counts.iter_mut().for_each(|count| *count -= *count % PACKET as u32);
        Self {
            left: counts,
            stretches: [(0, 0); COLOURS + 1],
            filled: [start, runs_end, packed_end],
        }
    }

    #[inline(always)]
    pub fn place(&mut self, colour: u32) -> usize {
        let ((next, end), left) =
            (&mut self.stretches[colour as usize], &mut self.left[colour as usize]);
        if next == end {
            let length = (*left).min(RUN as u32);
            let filled = &mut self.filled[match length as usize {
                RUN => 0,
                1.. => 1,
                0 => 2,
            }];
            (*next, *end) = (*filled, *filled + length.max(1));
            (*filled, *left) = (*end, *left - length);
        }
        *next += 1;
        *next as usize - 1
    }
}
