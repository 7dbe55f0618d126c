//! Making the contact list anew, and carrying each lasting force over to it.

use super::columns::DraftColumns;
use super::{CONTACT_ENDS, CONTACT_VALUES, Contacts};
use crate::bodies::{Bodies, Columns, flags};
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
const WIDEST_GAP: f32 = 0.4;
/// Chains for each ball in the hash table of new pairs.
const CHAINS: usize = 8;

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
        draft.ball.set(at, ball as u32);
        draft.other.set(at, other.pack());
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
            if surfaces.obstacles.clearance(slot, position, radius, duration) <= furthest {
                is_whole &= !surfaces.obstacles.get(slot).is_zone()
                    && self.push(ball, Other::Obstacle(slot));
            }
        }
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
                    let widest = (1.0 + WIDEST_GAP) * balls.radii(a, b);
                    if balls.both(a, b) & (flags::SOLVED | flags::ASLEEP) != flags::SOLVED
                        || balls.either(a, b) & flags::DRAINED != 0
                        || balls.offset(a, b).length_squared() > widest * widest
                        || !can_meet(a, b)
                    {
                        break;
                    }
                    if at >= draft.listed_ball.len() {
                        self.lost = self.lost.saturating_add(1);
                        break;
                    }
                    draft.ball.set(at, ball);
                    draft.other.set(at, other);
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

    /// Keeps two linked balls in the solver, as a pair would.
    pub fn note_link(&mut self, balls: &mut Columns, a: usize, b: usize) {
        self.joins_islands |= (balls.word(a) ^ balls.word(b)) & flags::STIFFNESS != 0;
        self.stiffnesses.insert(Stiffness::of(balls, a));
        balls.raise(a, flags::MARKED);
        balls.raise(b, flags::MARKED);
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
        let (has_void, words) = (bodies.has_marks() || bodies.has_sleepers(), &*bodies.flags);
        let is_void =
            |end: u32| words[end as usize] & (flags::PLACED | flags::SOLVED) != flags::SOLVED;
        let [pushes, slides, rolls] = &draft.listed_forces;
        // Touches have no force of their own.
        for at in positive(pushes, old) {
            let (push, slide, roll) = (pushes[at], slides[at], rolls[at]);
            let (ball, other) = (draft.listed_ball[at], draft.listed_other[at]);
            if has_void && (is_void(ball) || is_void(other)) {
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

/// Where some values are above zero. Testing many at once spares a branch that cannot be foreseen.
#[inline(always)]
fn positive(values: &[f32], span: Range<usize>) -> impl Iterator<Item = usize> {
    const AT_ONCE: usize = if cfg!(small) { 1 } else { 32 };
    let (mut next, mut bits) = (span.start, 0);
    core::iter::from_fn(move || {
        while bits == 0 {
            let run = values[..span.end].get(next..).filter(|rest| !rest.is_empty())?;
            let test = |run: &[f32]| {
                run.iter()
                    .enumerate()
                    .fold(0u32, |bits, (at, &value)| bits | u32::from(value > 0.0) << at)
            };
            bits = run.first_chunk::<AT_ONCE>().map_or_else(|| test(run), |whole| test(whole));
            next += AT_ONCE;
        }
        let at = next - AT_ONCE + bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(at)
    })
}
