//! Making the contact list anew, and carrying each lasting force over to it.

use super::columns::DraftColumns;
use super::{CONTACT_ENDS, CONTACT_VALUES, Contacts};
use crate::bodies::{Bodies, flags};
use crate::broadphase::{LEASH, TETHER};
use crate::islands::{Stiffness, Stiffnesses};
use crate::storage::Scratch;
use crate::surfaces::{Other, Surfaces};
use crate::{Bounds, Edge};
use core::ops::Range;

/// Still balls are listed within this gap, over the sum of the radii: as far as the corner of a
/// box is beyond its ball.
pub(crate) const LISTED_GAP: f32 = 1.5 * LEASH;
/// The widest gap that is listed for balls that are closing. Below √2 - 1, equal balls' contacts
/// cannot cross, and so number under three a ball.
const WIDEST_GAP: f32 = 0.3;
/// Chains for each ball in the hash table of new pairs.
const CHAINS: usize = 4;

/// The sleepers' pairs come first, then touches, then pairs. So a list that runs out of room loses
/// pairs, and lets no ball out.
pub(crate) struct Draft<'c, 'a> {
    pub(super) contacts: &'c mut Contacts<'a>,
    /// The sleepers' pairs, but for those that can stay where they are.
    pub(super) dormant: Range<usize>,
    pub(super) first_pair: usize,
    pub(super) len: usize,
    /// Those of the balls in pairs.
    pub stiffnesses: Stiffnesses,
    /// Some pair joins balls of different stiffness.
    pub joins_islands: bool,
    /// Contacts for which there was no room.
    pub lost: u32,
}

impl<'a> Contacts<'a> {
    /// Starts a new list. If this one is current, the draft takes nothing, and is only dropped.
    #[inline(never)]
    pub fn draft(&mut self, bodies: &mut Bodies) -> Draft<'_, 'a> {
        // Balls that bind or wake while it is drafted are too late for it.
        let changes = bodies.take_contact_changes();
        let kept = self.book.dormant_end as usize;
        let is_stale = self.book.by_slot || changes.sleepers;
        let dormant = if is_stale { 0..self.draft_dormant(bodies) } else { kept..kept };
        Draft {
            first_pair: dormant.end,
            len: dormant.end,
            dormant,
            contacts: self,
            stiffnesses: Stiffnesses::NONE,
            joins_islands: false,
            lost: 0,
        }
    }

    /// Names the old list's balls by index again, and drafts and counts the sleepers' pairs.
    fn draft_dormant(&mut self, bodies: &Bodies) -> usize {
        let (len, by_slot) = (self.book.len(), core::mem::take(&mut self.book.by_slot));

        let (mut draft, mut drafted) = (DraftColumns::new(&mut self.ends, &mut self.values), 0);
        let index = |end: u32| match Other::unpack(end) {
            Other::Ball(_) if by_slot => bodies.index_of(end),
            Other::Ball(index) => Some(index),
            _ => None,
        };
        for at in 0..len {
            let (Some(a), Some(b)) = (index(draft.listed_ball[at]), index(draft.listed_other[at]))
            else {
                (draft.listed_ball[at], draft.listed_forces[0][at]) = (0, 0.0);
                continue;
            };
            (draft.listed_ball[at], draft.listed_other[at]) = (a as u32, b as u32);
            let is_asleep = bodies.both(a, b) & flags::ASLEEP != 0;
            if is_asleep && draft.listed_forces[0][at] > 0.0 {
                draft.ball.set(drafted, a as u32);
                draft.other.set(drafted, b as u32);
                for (forces, listed) in draft.forces.iter_mut().zip(&draft.listed_forces) {
                    forces[drafted] = listed[at];
                }
                drafted += 1;
            }
        }
        drafted
    }

    /// The values grow last, so their length is a capacity that the ends have too.
    #[cold]
    fn grow(&mut self, capacity: usize) -> bool {
        self.ends.grow(CONTACT_ENDS, capacity) && self.values.grow(CONTACT_VALUES, capacity)
    }
}

impl Draft<'_, '_> {
    #[inline]
    pub(super) fn columns(&mut self) -> DraftColumns<'_> {
        DraftColumns::new(&mut self.contacts.ends, &mut self.contacts.values)
    }

    /// Says whether there was room.
    #[inline(always)]
    fn push(&mut self, ball: usize, other: Other) -> bool {
        let (at, contacts) = (self.len, &mut *self.contacts);
        let fits = (at + 1) * CONTACT_VALUES <= contacts.values.len()
            && (at + 1) * CONTACT_ENDS <= contacts.ends.len();
        if !fits && !contacts.grow(at + at / 4 + 64) {
            self.lost = self.lost.saturating_add(1);
            return false;
        }
        let length = contacts.values.len() / CONTACT_VALUES;
        contacts.values[at] = f32::from_bits(ball as u32);
        contacts.values[length + at] = f32::from_bits(other.pack());
        self.len += 1;
        true
    }

    /// Lists the surfaces that a solved ball can touch while it is tethered to `path`, its box.
    /// It has strayed if there is one that cannot be listed.
    pub fn add_touches(
        &mut self,
        bodies: &mut Bodies,
        surfaces: &Surfaces,
        ball: usize,
        path: Bounds,
        duration: f32,
    ) {
        /// So that a ball among countless obstacles takes bounded work and room.
        const MOST_VISITS: u32 = 256;
        let (position, radius) = (bodies.position(ball), bodies.radius(ball));
        let (area, mut is_whole) = (path.padded(TETHER * radius), true);
        let (centres, lines) = (area.padded(-radius), surfaces.edges.lines(radius));
        for &edge in &Edge::ALL {
            if edge.clearance(&lines, if edge.is_min() { centres.min } else { centres.max }) <= 0.0
            {
                let is_wall =
                    surfaces.edges.walls().has(edge) && edge.clearance(&lines, position) >= 0.0;
                is_whole &= is_wall && self.push(ball, Other::Edge(edge));
            }
        }
        let furthest = (position - centres.min).greater(centres.max - position).length();
        let (mut walk, layers) = (surfaces.obstacles.search(area), bodies.details(ball).layers);
        while let Some(slot) = surfaces.obstacles.next_near(&mut walk, layers) {
            if walk.visits > MOST_VISITS {
                is_whole = false;
                break;
            }
            let travel = surfaces.obstacles.get(slot).velocity.taxicab() * duration;
            if surfaces.touch(Other::Obstacle(slot), position, radius, 0.0).gap <= furthest + travel
            {
                is_whole &= self.push(ball, Other::Obstacle(slot));
            }
        }
        bodies.raise(ball, if is_whole { 0 } else { flags::STRAYED });
        self.first_pair = self.len;
    }

    /// Lists two solved balls and marks them, unless they are too far apart or there is no room.
    #[inline(always)]
    pub fn add_pair(&mut self, bodies: &mut Bodies, a: usize, b: usize) -> bool {
        let squared = bodies.offset(a, b).length_squared();
        let widest = (1.0 + WIDEST_GAP) * (bodies.radii(a, b));
        let is_listed = squared <= widest * widest && self.push(a, Other::Ball(b));
        if is_listed {
            let stiffness = Stiffness::of(bodies, a);
            self.joins_islands |= stiffness != Stiffness::of(bodies, b);
            self.stiffnesses.insert(stiffness);
            bodies.raise(a, flags::MARKED);
            bodies.raise(b, flags::MARKED);
        }
        is_listed
    }

    /// The balls of each drafted pair.
    pub fn pairs(&mut self) -> impl Iterator<Item = (usize, usize)> {
        let (span, DraftColumns { ball, other, .. }) = (self.first_pair..self.len, self.columns());
        span.map(move |at| (ball.get(at) as usize, other.get(at) as usize))
    }

    /// Gives each new pair the forces that it had in the old list, through a hash table of the new.
    pub(super) fn carry_forces(&mut self, bodies: &Bodies, scratch: &mut Scratch) {
        let (new, old) = (self.first_pair..self.len, self.dormant.start..self.contacts.book.len());
        let (unforced, mut draft) = (self.dormant.end..self.len, self.columns());
        draft.forces.iter_mut().for_each(|forces| forces[unforced.clone()].fill(0.0));
        if new.is_empty() {
            return;
        }
        let (awake, (mut heads, _)) = (bodies.awake(), scratch.words(CHAINS * bodies.len()));
        heads.clear(CHAINS * awake.start..CHAINS * awake.end);
        let chain = |ball: u32, other: u32| CHAINS * ball as usize + other as usize % CHAINS;
        for at in new {
            let chain = chain(draft.ball.get(at), draft.other.get(at));
            draft.link.set(at, heads.get(chain));
            heads.set(chain, at as u32 + 1);
        }
        let has_void = bodies.has_marks() || bodies.has_sleepers();
        let is_void = |end: u32| bodies.is(end as usize, flags::PLACED | flags::ASLEEP);
        for at in old {
            let [push, slide, roll] = &draft.listed_forces;
            let (push, slide, roll) = (push[at], slide[at], roll[at]);
            let (ball, other) = (draft.listed_ball[at], draft.listed_other[at]);
            // Touches have no force of their own.
            if push <= 0.0 || (has_void && (is_void(ball) || is_void(other))) {
                continue;
            }
            // A sort may have swapped the two, which turns both normal and tangent but not spin.
            let (ball, other, roll) =
                if other < ball { (other, ball, -roll) } else { (ball, other, roll) };
            let mut link = heads.get(chain(ball, other));
            while let Some(at) = (link as usize).checked_sub(1) {
                if draft.other.get(at) == other {
                    (draft.forces[0][at], draft.forces[1][at], draft.forces[2][at]) =
                        (push, slide, roll);
                    break;
                }
                link = draft.link.get(at);
            }
        }
    }
}
