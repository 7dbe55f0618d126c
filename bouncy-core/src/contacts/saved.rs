//! The contact list in a snapshot, where it is the solver's memory.

use super::packing::{PACKET, RUN};
use super::{CONTACT_ENDS, CONTACT_VALUES, ContactBook, Contacts, Extent, MOST_TIERS, Tier};
use crate::bodies::{Bodies, flags};
use crate::islands::Stiffness;
use crate::limits::MAX_FRICTION;
use crate::simd::Lanes;
use crate::snapshot::{Field, Reader, Writer, cell, fields, require};
use crate::storage::{Kept, columns as split};
use crate::surfaces::{Obstacles, Other};
use crate::{Vec2, vec2};
use core::array::from_fn;
use core::ops::Range;

type Row = ([u32; CONTACT_ENDS], [f32; CONTACT_VALUES]);

pub(crate) const CONTACT_BYTES: usize = Row::WIDTH;
/// The columns of a pair's forces, which are all that a sleeper's keeps.
const FORCES: Range<usize> = 6..9;
/// Those of a touch's reaction. The rest are a short cut that not every build takes, and that
/// zeros turn off.
const REACTION: Range<usize> = 0..3;
/// No contact accelerates a ball so hard that a substep of it would overflow a squared speed.
const HARDEST: f32 = 1e20;

fields!(Extent { first_ball, last_ball, runs_end, packed_end, pairs_end, touches_end });
fields!(ContactBook { extents, stiffnesses, tiers, by_slot, is_in_use, dormant_end });

impl Default for Extent {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl ContactBook {
    pub fn is_in_use(&self) -> bool {
        self.is_in_use
    }

    pub fn saved_len(&self) -> usize {
        self.len()
    }

    pub fn save(&self, out: &mut Writer, kept: &Kept) {
        out.put(self);
        out.table::<Row>((0..self.len()).map(|at| {
            let ends = from_fn(|column| cell(kept.contact_ends, CONTACT_ENDS, column, at));
            let live = match Other::unpack(ends[1]) {
                _ if at < self.dormant_end as usize => FORCES,
                Other::Ball(_) => 0..CONTACT_VALUES,
                _ => REACTION,
            };
            let value = |column| cell(kept.contact_values, CONTACT_VALUES, column, at);
            (ends, from_fn(|column| if live.contains(&column) { value(column) } else { 0.0 }))
        }));
    }
}

/// The forces of a ball that has gone, or has been placed, are never used again.
fn is_sound_pair(
    values: [f32; CONTACT_VALUES],
    bodies: &Bodies,
    balls: [Option<usize>; 2],
) -> bool {
    let [normal_x, normal_y, _gap, _limit, friction, rolling_resistance, push, slide, roll] =
        values;
    let strongest = match balls {
        [Some(a), Some(b)] if bodies.either(a, b) & flags::PLACED == 0 => {
            HARDEST * bodies.mass(a).lesser(bodies.mass(b))
        }
        _ => f32::MAX,
    };
    vec2(normal_x, normal_y).is_within(Vec2::LONGEST_UNIT)
        && [friction, rolling_resistance].iter().all(|grip| (0.0..=MAX_FRICTION).contains(grip))
        && [push, slide.abs(), roll.abs()].iter().all(|force| (0.0..=strongest).contains(force))
}

impl Contacts<'_> {
    pub fn recall(
        &mut self,
        input: &mut Reader,
        bodies: &mut Bodies,
        obstacles: &Obstacles,
        has_work: bool,
    ) -> Option<()> {
        let (book, rows) = (input.take::<ContactBook>()?, input.table::<Row>()?);
        require(usize::from(book.tiers) <= MOST_TIERS && book.is_in_use == has_work)?;
        require(book.len() == rows.len() && (has_work || rows.len() == 0))?;
        require(self.holds(rows.len()))?;
        *self.book = book;
        let is_ball = |end: u32| {
            if self.book.by_slot { bodies.has_slot(end) } else { (end as usize) < bodies.len() }
        };
        let index =
            |end: u32| if self.book.by_slot { bodies.index_of(end) } else { Some(end as usize) };
        let mut ends = split::<_, CONTACT_ENDS>(&mut self.ends);
        let mut values = split::<_, CONTACT_VALUES>(&mut self.values);
        for (at, ([ball, other], row)) in rows.iter().enumerate() {
            require(is_ball(ball))?;
            let is_pair = matches!(Other::unpack(other), Other::Ball(_));
            let is_sound = if is_pair {
                is_ball(other)
                    && other != ball
                    && is_sound_pair(row, bodies, [ball, other].map(index))
            } else {
                row[REACTION.end..].iter().all(|&value| value == 0.0)
            };
            require(is_sound)?;
            ends.iter_mut().zip([ball, other]).for_each(|(column, end)| column[at] = end);
            values.iter_mut().zip(row).for_each(|(column, value)| column[at] = value);
        }
        for number in 0..self.tier_count() {
            let Extent { runs_end, packed_end, pairs_end, touches_end, last_ball, .. } =
                self.book.extents[number];
            let start = self.book.start_of(number) as u32;
            require([start, runs_end, packed_end, pairs_end, touches_end].is_sorted())?;
            require(last_ball < u32::MAX)?;
        }
        // A list that is out of date gives only its forces to the next.
        if self.is_current(bodies) { self.check_current(bodies, obstacles) } else { Some(()) }
    }

    fn check_current(&mut self, bodies: &mut Bodies, obstacles: &Obstacles) -> Option<()> {
        require(!self.book.by_slot)?;
        require(self.book.stiffnesses[..self.tier_count()].is_sorted_by(|a, b| a < b))?;
        for ends in split::<_, CONTACT_ENDS>(&mut self.ends) {
            let is_asleep = |&end: &u32| {
                (end as usize) < bodies.len() && bodies.is(end as usize, flags::ASLEEP)
            };
            require(ends[..self.book.dormant_end as usize].iter().all(is_asleep))?;
        }
        for number in 0..self.tier_count() {
            self.check_tier(&self.tier(number), bodies, obstacles)?;
        }
        for ball in 0..bodies.len() {
            let is_solved = bodies.is(ball, flags::SOLVED);
            require(is_solved == bodies.is(ball, flags::BOUND) || bodies.is(ball, flags::ASLEEP))?;
            require(is_solved == bodies.is(ball, flags::MARKED))?;
            bodies.lower(ball, flags::MARKED);
        }
        Some(())
    }

    /// Marks the balls that it has a reason to solve.
    fn check_tier(
        &mut self,
        tier: &Tier,
        bodies: &mut Bodies,
        obstacles: &Obstacles,
    ) -> Option<()> {
        let (pairs, packed) = (tier.pairs.clone(), tier.pairs.start..tier.packed_end);
        require(!tier.balls.is_empty() && tier.balls.end <= bodies.len())?;
        require(tier.runs.len().is_multiple_of(RUN) && packed.len().is_multiple_of(PACKET))?;
        let is_member = |bodies: &Bodies, ball: usize| {
            tier.balls.contains(&ball)
                && bodies.is(ball, flags::SOLVED)
                && Stiffness::of(bodies, ball) == tier.stiffness
        };
        let [balls, others] = split::<_, CONTACT_ENDS>(&mut self.ends).map(|ends| &*ends);
        let mut has_members = !pairs.is_empty();
        for at in pairs {
            for ball in [balls[at] as usize, others[at] as usize] {
                require(is_member(bodies, ball))?;
                bodies.raise(ball, flags::MARKED);
            }
        }
        for ball in tier.balls.clone() {
            if is_member(bodies, ball) && bodies.is_linked(ball) {
                bodies.raise(ball, flags::MARKED);
                has_members = true;
            }
        }
        for at in packed.step_by(PACKET) {
            let packet = || balls[at..][..PACKET].iter().chain(&others[at..][..PACKET]);
            require(packet().all(|end| packet().filter(|&same| same == end).count() == 1))?;
        }
        for at in tier.touches.clone() {
            let is_surface = match Other::unpack(others[at]) {
                Other::Obstacle(slot) => obstacles.can_be_touched(slot, bodies.period),
                other @ Other::Edge(_) => other.pack() == others[at],
                _ => false,
            };
            require(is_surface && is_member(bodies, balls[at] as usize))?;
        }
        require(has_members && balls[tier.touches.clone()].is_sorted())
    }
}
