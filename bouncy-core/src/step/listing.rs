//! Making the solver's contact list.
//!
//! The list holds whatever a ball can touch while it stays within a leash of its path, so in a
//! quiet pile it lasts for many frames. A ball that may touch anything else roves: it searches the
//! tree in every substep.

use super::Engine;
use crate::Edge;
use crate::event::count;

use crate::store::*;

/// How far a ball may stray from its path, in radii.
const LEASH: f32 = 0.15;
/// The widest gap that is listed, over the sum of the radii. Below √2 - 1, equal balls' contacts
/// cannot cross, and so number under three a ball.
const WIDEST_GAP: f32 = 0.3;

impl Engine<'_> {
    /// Lists the contacts for the next `duration`, keeping the impulses of those that last.
    pub(super) fn relist(&mut self, duration: f32) {
        let kept = self.start_draft();
        let first_new = self.contacts.drafted;
        self.bound_paths(duration, LEASH);
        // Surfaces go first, so that a full list loses pairs and lets no ball out.
        self.for_each_with(flags::ALERT, Self::list_edges);
        self.find_surfaces();
        let first_pair = self.contacts.drafted;
        self.find_pairs(duration, LEASH);
        self.carry_impulses(kept, first_new);
        self.commit_draft(kept, first_new, first_pair);

        (self.contacts.book.current, self.contacts.book.roving_searches) = (true, 0);
    }

    /// Drops every contact but the sleepers'.
    pub(super) fn retire_contacts(&mut self) {
        let book = &self.contacts.book;
        if !book.dormant_current || book.len() > book.group(DORMANT).end {
            let kept = self.start_draft();
            self.commit_draft(kept, self.contacts.drafted, self.contacts.drafted);
        }
        (self.contacts.book.current, self.contacts.book.jammed) = (false, false);
    }

    /// Drafts the sleepers' contacts, and counts those that can stay where they are.
    fn start_draft(&mut self) -> usize {
        let book = &mut *self.contacts.book;
        if book.dormant_current {
            self.contacts.drafted = book.group(DORMANT).end;
            return self.contacts.drafted;
        }
        let (len, by_slot) = (book.len(), core::mem::take(&mut book.by_slot));
        let (balls, mut draft, mut drafted) = (&self.balls, self.contacts.draft(), 0);
        for at in 0..len {
            let (mut is_gone, mut is_asleep) = (false, true);
            for end in [&mut draft.listed_ball[at], &mut draft.listed_other[at]] {
                if let Other::Ball(name) = Other::unpack(*end) {
                    if by_slot {
                        is_gone |= !balls.slots[name].is_taken();
                        *end = if is_gone { 0 } else { balls.slots[name].index };
                    }
                    is_asleep &= balls.is(*end as usize, flags::ASLEEP);
                }
            }
            if is_gone {
                draft.listed_other[at] = Other::Lookout(0).pack();
            } else if is_asleep && draft.listed_impulses[0][at] > 0.0 {
                draft.ball.set(drafted, draft.listed_ball[at]);
                draft.other.set(drafted, draft.listed_other[at]);
                for (impulses, listed) in draft.impulses.iter_mut().zip(&draft.listed_impulses) {
                    impulses[drafted] = listed[at];
                }
                drafted += 1;
            }
        }
        self.contacts.drafted = drafted;
        0
    }

    #[cfg_attr(not(small), inline(always))]
    fn list(&mut self, ball: usize, other: Other) {
        if !self.contacts.push_draft(ball, other) {
            count(&mut self.report.lost_contacts);
            self.balls.raise(ball, flags::ROVING);
        }
    }

    fn list_edges(&mut self, ball: usize) {
        self.balls.lower(ball, flags::ALERT);
        let (area, lines) = (self.tree.get(ball), self.edge_lines(ball));
        let reach = area.padded(-self.balls.radius(ball));
        for edge in Edge::ALL {
            if edge.clearance(&lines, if edge.is_min() { reach.min } else { reach.max }) > 0.0 {
            } else if self.walls.has(edge)
                && edge.clearance(&lines, self.balls.position(ball)) >= 0.0
            {
                self.list(ball, Other::Edge(edge));
            } else {
                self.balls.raise(ball, flags::ROVING);
            }
        }
    }

    pub(super) fn list_obstacle(&mut self, ball: usize, slot: usize) {
        let radius = self.balls.radius(ball);
        let gap = self.capsule_at(slot, 0.0).proximity(self.balls.position(ball)).distance - radius;
        let speed = (self.balls.velocity(ball) - self.obstacles.get(slot).velocity).length();
        if gap > 2.0 * LEASH * radius + speed * self.frame.length {
        } else if gap <= radius {
            self.list(ball, Other::Obstacle(slot));
        } else {
            self.balls.raise(ball, flags::ROVING);
        }
    }

    #[inline(always)]
    pub(super) fn list_pair(&mut self, ball: usize, other: usize) {
        let squared = (self.balls.position(ball) - self.balls.position(other)).length_squared();
        let widest = (1.0 + WIDEST_GAP) * (self.balls.radius(ball) + self.balls.radius(other));
        if squared > widest * widest || self.balls.is(other, flags::INERT) {
            self.balls.raise(ball, flags::ROVING);
        } else if !self.crowd(ball, other, squared) {
            self.list(ball, Other::Ball(other));
        }
    }

    /// Gives each new contact the impulses that it had in the old list. The new ones are chained
    /// in a hash table, for which the solver's bodies are free while the list is made.
    #[inline(never)]
    fn carry_impulses(&mut self, kept: usize, first_new: usize) {
        let (new, old) = (first_new..self.contacts.drafted, kept..self.contacts.book.len());
        let (heads, mut draft) = (&mut *self.balls.bodies, self.contacts.draft());
        heads[self.census.awake.clone()].fill([0.0; 4]);
        for impulses in &mut draft.impulses {
            impulses[new.clone()].fill(0.0);
        }
        for at in new {
            let head = &mut heads[draft.ball.get(at) as usize][draft.other.get(at) as usize % 4];
            draft.link.set(at, core::mem::replace(head, f32::from_bits(at as u32 + 1)).to_bits());
        }
        let has_void = self.census.marked || self.census.asleep > 0;
        for at in old {
            let [push, slide, roll] = &draft.listed_impulses;
            let (push, slide, roll) = (push[at], slide[at], roll[at]);
            let (ball, other) = (draft.listed_ball[at], draft.listed_other[at]);
            // A sort may have swapped the two, which turns both normal and tangent but not spin.
            let (ball, other, roll) =
                if other < ball { (other, ball, -roll) } else { (ball, other, roll) };
            let is_void = |end: u32| {
                self.balls
                    .flags
                    .get(end as usize)
                    .is_some_and(|word| word & (flags::FRESH | flags::KICKED | flags::ASLEEP) != 0)
            };
            if has_void && (is_void(ball) || is_void(other)) {
                continue;
            }
            let mut link = heads[ball as usize][other as usize % 4].to_bits();
            while let Some(at) = (link as usize).checked_sub(1) {
                if draft.other.get(at) == other {
                    (draft.impulses[0][at], draft.impulses[1][at], draft.impulses[2][at]) =
                        (push, slide, roll);
                    break;
                }
                link = draft.link.get(at);
            }
        }
    }
}
