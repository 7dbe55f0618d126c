//! Sorting a drafted contact list into packets that the solver's lanes can take whole.
//!
//! Each pair gets the first colour that neither of its balls has, so any eight of one colour make a
//! packet. The colours take turns in runs: long enough that a packet seldom waits for the one
//! before it, and short enough that the balls of a run are still in the cache for the next.

use super::Engine;
use crate::simd::Lanes;
use crate::store::{GROUPS, LOOSE, PACKED, PACKET, RUN, RUNS, SURFACES};

const COLOURS: usize = 12;

impl Engine<'_> {
    /// The draft holds sleepers' contacts from `kept`, surfaces from `first_new` and pairs from `first_pair`.
    pub(super) fn commit_draft(&mut self, kept: usize, first_new: usize, first_pair: usize) {
        let drafted = self.contacts.drafted;
        let (taken, mut draft) = (self.queue.scratch(), self.contacts.draft());
        taken[self.census.awake.clone()].fill(0);
        // The last count is of pairs that found no colour.
        let mut unplaced = [0; COLOURS + 1];
        for at in first_pair..drafted {
            let (ball, other) = (draft.ball.get(at) as usize, draft.other.get(at) as usize);
            let colour = (taken[ball] | taken[other]).trailing_ones().min(COLOURS as u32);
            taken[ball] |= 1 << colour;
            taken[other] |= 1 << colour;
            draft.link.set(at, colour);
            unplaced[colour as usize] += 1;
        }
        unplaced[COLOURS] = 0;

        // Where each group has been filled up to.
        let mut ends = [first_new as u32; GROUPS];
        for count in &mut unplaced {
            *count -= *count % PACKET as u32;
            ends[PACKED] += *count - *count % RUN as u32;
            ends[LOOSE] += *count;
        }
        let mut runs = [(0, 0); COLOURS + 1];
        for at in kept..drafted {
            let to = if at < first_pair {
                at + if at < first_new { 0 } else { drafted - first_pair }
            } else {
                let colour = draft.link.get(at) as usize;
                let (next, end) = &mut runs[colour];
                if next == end {
                    let length = unplaced[colour].min(RUN as u32);
                    let start = &mut ends[match length as usize {
                        RUN => RUNS,
                        0 => LOOSE,
                        _ => PACKED,
                    }];
                    (*next, *end) = (*start, *start + length.max(1));
                    (*start, unplaced[colour]) = (*end, unplaced[colour] - length);
                }
                *next += 1;
                *next as usize - 1
            };
            draft.link.set(at, to as u32);
        }
        ends[SURFACES] = drafted as u32;
        draft.deal(kept..drafted);
        (self.contacts.book.group_ends, self.contacts.book.dormant_current) = (ends, true);
        self.look_up_materials();
    }

    fn look_up_materials(&mut self) {
        if !self.census.spinning {
            return;
        }
        let (pairs, details) = (self.contacts.book.pairs(), &*self.balls.details);
        let contacts = self.contacts.columns();
        if !self.census.has_mixed_grip {
            contacts.values.friction[pairs.clone()].fill(self.census.grip[0]);
            return contacts.values.rolling_resistance[pairs].fill(self.census.grip[1]);
        }
        for at in pairs {
            let (a, b) =
                (&details[contacts.ball[at] as usize], &details[contacts.other[at] as usize]);
            contacts.values.friction[at] = a.friction.lesser(b.friction);
            contacts.values.rolling_resistance[at] =
                a.rolling_resistance.lesser(b.rolling_resistance);
        }
    }
}
