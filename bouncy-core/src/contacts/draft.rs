//! Making the contact list anew.

use super::columns::{DraftColumns, Drafted};
use super::{CONTACT_ENDS, CONTACT_VALUES, Contacts};
use crate::bodies::{Bodies, Columns, flags};
use crate::broadphase::{LEASH, TETHER};
use crate::islands::{Stiffness, Stiffnesses};
use crate::storage::Words;
use crate::surfaces::{Other, Surfaces};
use crate::{Bounds, Edge};
use core::ops::Range;

/// Still balls are listed within this gap, over the sum of the radii: as far as the corner of a
/// box is beyond its ball.
pub(crate) const LISTED_GAP: f32 = 1.5 * LEASH;
/// The widest gap that is listed for balls that are closing. Below √2 - 1, equal balls' contacts
/// cannot cross, and so number under three a ball.
const WIDEST_GAP: f32 = 0.4;

/// Whether two balls that can meet are solved, and near enough to be listed.
#[inline(always)]
pub(crate) fn is_for_list(balls: &Columns, a: usize, b: usize) -> bool {
    let widest = (1.0 + WIDEST_GAP) * balls.radii(a, b);
    balls.both(a, b) & (flags::SOLVED | flags::ASLEEP) == flags::SOLVED
        && balls.either(a, b) & flags::DRAINED == 0
        && balls.offset(a, b).length_squared() <= widest * widest
}

/// Hands `keep` the surfaces that a solved ball can touch while it is tethered to `path`, its box.
/// Says whether all of them could be listed, and were kept.
#[inline(always)]
pub(crate) fn find_touches(
    bodies: &Bodies,
    surfaces: &Surfaces,
    ball: usize,
    path: Bounds,
    duration: f32,
    mut keep: impl FnMut(Other) -> bool,
) -> bool {
    /// So that a ball among countless obstacles takes bounded work and room.
    const MOST_VISITS: u32 = 256;
    let (position, radius) = (bodies.position(ball), bodies.radius(ball));
    let (area, mut is_whole) = (path.padded(TETHER * radius), true);
    let (centres, lines) = (area.padded(-radius), surfaces.edges.lines(radius));
    for &edge in &Edge::ALL {
        if edge.clearance(&lines, if edge.is_min() { centres.min } else { centres.max }) <= 0.0 {
            let is_wall =
                surfaces.edges.walls().has(edge) && edge.clearance(&lines, position) >= 0.0;
            is_whole &= is_wall && keep(Other::Edge(edge));
        }
    }
    let furthest = (position - centres.min).greater(centres.max - position).length();
    let (mut walk, layers) = (surfaces.obstacles.search(area), bodies.details(ball).layers);
    while let Some(slot) = surfaces.obstacles.next_near(&mut walk, layers) {
        if walk.visits > MOST_VISITS {
            is_whole = false;
            break;
        }
        if surfaces.obstacles.clearance(slot, position, radius, duration) <= furthest {
            is_whole &= !surfaces.obstacles.get(slot).is_zone() && keep(Other::Obstacle(slot));
        }
    }
    is_whole
}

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
            let (Some(a), Some(b)) = (index(draft.listed.ball[at]), index(draft.listed.other[at]))
            else {
                (draft.listed.ball[at], draft.listed.forces[0][at]) = (0, 0.0);
                continue;
            };
            (draft.listed.ball[at], draft.listed.other[at]) = (a as u32, b as u32);
            let is_asleep = bodies.both(a, b) & flags::ASLEEP != 0;
            if is_asleep && draft.listed.forces[0][at] > 0.0 {
                draft.new.ball.set(drafted, a as u32);
                draft.new.other.set(drafted, b as u32);
                for (forces, listed) in draft.new.forces.iter_mut().zip(&draft.listed.forces) {
                    forces[drafted] = listed[at];
                }
                drafted += 1;
            }
        }
        drafted
    }

    /// Whether the list has, or can get, room for `count` contacts.
    #[inline]
    pub fn holds(&mut self, count: usize) -> bool {
        (count * CONTACT_VALUES <= self.values.len() && count * CONTACT_ENDS <= self.ends.len())
            || self.grow(count + count / 4 + 64)
    }

    /// The values grow last, so their length is a capacity that the ends have too.
    #[cold]
    fn grow(&mut self, capacity: usize) -> bool {
        self.ends.grow(CONTACT_ENDS, capacity) && self.values.grow(CONTACT_VALUES, capacity)
    }
}

impl Draft<'_, '_> {
    #[cfg_attr(not(small), inline(always))]
    pub(super) fn columns(&mut self) -> DraftColumns<'_> {
        DraftColumns::new(&mut self.contacts.ends, &mut self.contacts.values)
    }

    /// Says whether there was room.
    fn push(&mut self, ball: usize, other: Other) -> bool {
        let at = self.len;
        if !self.contacts.holds(at + 1) {
            self.lost = self.lost.saturating_add(1);
            return false;
        }
        let mut draft = self.columns();
        draft.new.ball.set(at, ball as u32);
        draft.new.other.set(at, other.pack());
        self.len += 1;
        true
    }

    /// Says whether there was room.
    pub fn add_touch(&mut self, ball: usize, surface: Other) -> bool {
        let has_room = self.push(ball, surface);
        self.first_pair = self.len;
        has_room
    }

    /// Lists [a ball's touches](find_touches). It has strayed if there is one that cannot be listed.
    pub fn add_touches(
        &mut self,
        bodies: &mut Bodies,
        surfaces: &Surfaces,
        ball: usize,
        path: Bounds,
        duration: f32,
    ) {
        let is_whole =
            find_touches(bodies, surfaces, ball, path, duration, |other| self.push(ball, other));
        bodies.raise(ball, if is_whole { 0 } else { flags::STRAYED });
        self.first_pair = self.len;
    }

    /// Lists pairs and marks their balls, up to the first that is not of two solved balls that are
    /// near and can meet, or that finds no room. Counts those that it has listed.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    pub fn add_pairs(&mut self, bodies: &mut Bodies, pairs: &[[u32; 2]]) -> usize {
        let first = self.len;
        self.contacts.holds(first + pairs.len());
        let (mut stiffnesses, mut differences) = (self.stiffnesses, 0);
        let (mut draft, mut at) =
            (DraftColumns::new(&mut self.contacts.ends, &mut self.contacts.values), first);
        bodies.for_pairs(
            #[inline(always)]
            |balls, can_meet| {
                for &[ball, other] in pairs {
                    let (a, b) = (ball as usize, other as usize);
                    if !is_for_list(balls, a, b) || !can_meet(a, b) {
                        break;
                    }
                    if at >= draft.listed.ball.len() {
                        self.lost = self.lost.saturating_add(1);
                        break;
                    }
                    draft.new.ball.set(at, ball);
                    draft.new.other.set(at, other);
                    at += 1;
                    differences |= balls.word(a) ^ balls.word(b);
                    stiffnesses.insert(Stiffness::of(balls, a));
                    balls.raise(a, flags::MARKED);
                    balls.raise(b, flags::MARKED);
                }
            },
        );
        self.joins_islands |= differences & flags::STIFFNESS != 0;
        (self.len, self.stiffnesses) = (at, stiffnesses);
        at - first
    }

    /// Keeps two balls in the solver and in one island, as listing them does.
    pub fn note_link(&mut self, balls: &mut Columns, a: usize, b: usize) {
        self.joins_islands |= (balls.word(a) ^ balls.word(b)) & flags::STIFFNESS != 0;
        self.stiffnesses.insert(Stiffness::of(balls, a));
        balls.raise(a, flags::MARKED);
        balls.raise(b, flags::MARKED);
    }

    /// Where the drafted pairs are, and the columns of their balls.
    pub fn pair_ends(&mut self) -> (Range<usize>, [Words<'_>; 2]) {
        let (span, Drafted { ball, other, .. }) = (self.first_pair..self.len, self.columns().new);
        (span, [ball, other])
    }
}
