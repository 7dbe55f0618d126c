//! Sorting a drafted contact list into packets that the solver's lanes can take whole.
//!
//! Each pair gets the first colour that neither of its balls has, so any eight of one colour make a
//! packet. The colours take turns in runs: long enough that a packet seldom waits for the one
//! before it, and short enough that the balls of a run are still in the cache for the next.

use super::Engine;
use crate::simd::Lanes;
use crate::store::{DORMANT, GROUPS, LOOSE, PACKED, SURFACES};

const PACKET: u32 = 8;
const RUN: u32 = 16 * PACKET;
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
        for count in &mut unplaced {
            *count -= *count % PACKET;
        }

        let mut ends = [0; GROUPS];
        ends[DORMANT] = first_new as u32;
        ends[PACKED] = ends[DORMANT] + unplaced.iter().sum::<u32>();
        ends[LOOSE] = (first_new + drafted - first_pair) as u32;
        ends[SURFACES] = drafted as u32;
        let (mut next_run, mut next_loose) = (ends[DORMANT], ends[PACKED]);
        let mut runs = [(0, 0); COLOURS + 1];
        for at in kept..drafted {
            let to = if at < first_pair {
                at + if at < first_new { 0 } else { drafted - first_pair }
            } else {
                let colour = draft.link.get(at) as usize;
                let (next, end) = &mut runs[colour];
                if next == end {
                    let length = unplaced[colour].min(RUN);
                    let start = if length == 0 { &mut next_loose } else { &mut next_run };
                    (*next, *end) = (*start, *start + length.max(1));
                    (*start, unplaced[colour]) = (*end, unplaced[colour] - length);
                }
                *next += 1;
                *next as usize - 1
            };
            (draft.listed_ball[to], draft.listed_other[to]) =
                (draft.ball.get(at), draft.other.get(at));
            for (listed, impulses) in draft.listed_impulses.iter_mut().zip(&draft.impulses) {
                listed[to] = impulses[at];
            }
        }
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
