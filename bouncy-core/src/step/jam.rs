//! Overlaps that no force made, as when balls are added on one spot or the box shrinks. They are
//! undone by position alone, because a push would fling the balls apart.

use super::Engine;
use crate::rng::{mix, signed_unit};
use crate::simd::{Lanes, Wide};
use crate::store::flags;
use crate::{Bounds, Vec2, vec2};

/// Overlaps, in radii of the smaller ball: the least that is undone, one that counts towards a heap,
/// one that keeps a jam going under gravity, one through which balls pass without an impact, and one
/// that is a jam whatever made it. Shifting unsettles a pile, so it gives way to the solver early.
const SLIGHT: f32 = 0.008;
const HEAPED: f32 = 0.1;
const LASTING: f32 = 0.4;
const DEEP: f32 = 0.5;
const CRUSHING: f32 = 1.0;
/// The furthest that a ball is shifted at once, in radii.
pub(super) const LONGEST_SHIFT: f32 = 0.25;
/// The part of an overlap undone at once. All of it would overshoot, as a ball has many neighbours.
const DAMPING: f32 = 0.65;

const MOST_ROUNDS: usize = 6;

/// Under gravity, a wide jam sinks as fast as it spreads. After this many frames it is taken for a
/// heap: its balls are held still, and more and more of each shift goes to the upper ball.
const HEAP_FRAMES: u8 = 50;
const LIFT_GROWTH: f32 = 0.03;
const STRONGEST_LIFT: f32 = 1.5;

impl Engine<'_> {
    pub(super) fn jam(&mut self, ball: usize, time: f32) {
        if self.census.colliding {
            self.balls.raise(ball, flags::JAM);
            self.contacts.book.current = false;
            self.call_solver(time);
        }
    }

    /// The frames for which the jam has been a heap.
    pub(super) fn heap_age(&self) -> f32 {
        self.contacts.book.widely_jammed.saturating_sub(HEAP_FRAMES).into()
    }

    /// How far two balls overlap, in radii of the smaller.
    #[inline]
    fn depth(&self, a: usize, b: usize, distance: f32) -> f32 {
        let (radius_a, radius_b) = (self.balls.radius(a), self.balls.radius(b));
        (radius_a + radius_b - distance) / radius_a.lesser(radius_b)
    }

    /// Whether two balls are so deep in each other that they do not collide until they are parted.
    pub(super) fn pass_through(&self, a: usize, b: usize, distance: f32) -> bool {
        (self.balls.flags[a] | self.balls.flags[b]) & flags::JAM != 0
            && self.depth(a, b, distance) > DEEP
    }

    /// For balls that are coasting.
    #[inline]
    pub(super) fn jam_if_overlapping(&mut self, a: usize, b: usize) -> bool {
        let (radius_a, radius_b) = (self.balls.radius(a), self.balls.radius(b));
        let closest = radius_a + radius_b - SLIGHT * radius_a.lesser(radius_b);
        let overlaps =
            (self.balls.position(a) - self.balls.position(b)).length_squared() < closest * closest;
        if overlaps {
            self.jam(a, 0.0);
        }
        overlaps
    }

    /// For a ball that is coasting.
    pub(super) fn jam_if_covered(&mut self, ball: usize, slot: usize) -> bool {
        let distance = self.capsule_at(slot, 0.0).proximity(self.balls.position(ball)).distance;
        let is_covered = distance < (1.0 - SLIGHT) * self.balls.radius(ball);
        if is_covered {
            self.jam(ball, 0.0);
        }
        is_covered
    }

    /// If two balls are jammed in each other, adds to the shift that each has waiting. Says whether
    /// they can do without a contact, which weightless balls deep in each other can.
    #[inline(always)]
    pub(super) fn crowd(&mut self, a: usize, b: usize, distance_squared: f32) -> bool {
        let (radius_a, radius_b) = (self.balls.radius(a), self.balls.radius(b));
        let is_suspect =
            (self.balls.flags[a] | self.balls.flags[b]) & (flags::FRESH | flags::JAM) != 0;
        let closest = radius_a + radius_b
            - if is_suspect { SLIGHT } else { CRUSHING } * radius_a.lesser(radius_b);
        distance_squared < closest * closest && {
            self.part(a, b, self.depth(a, b, distance_squared.root()));
            self.frame.pull == 0.0 && self.pass_through(a, b, distance_squared.root())
        }
    }

    #[inline(never)]
    fn part(&mut self, a: usize, b: usize, depth: f32) {
        // With nothing weighing on the balls, no overlap is in balance.
        let is_deep = depth > LASTING || self.frame.pull == 0.0;
        self.is_jam_deep |= is_deep;
        self.heaped_pairs += usize::from(depth > HEAPED);
        let renews = is_deep || self.balls.is(a, flags::FRESH) || self.balls.is(b, flags::FRESH);
        let smaller = self.balls.radius(a).lesser(self.balls.radius(b));
        // A little chance parts balls on one spot, and buckles a row that lies along a wall.
        let luck = mix(self.luck(a), self.balls.details[b].slot.into());
        let chance =
            vec2(signed_unit(luck), signed_unit(luck << 32)) * (0.3 * depth.lesser(1.0) * smaller);
        let (normal, _) = (self.balls.position(a) - self.balls.position(b) + chance)
            .direction()
            .unwrap_or_default();
        // A jam that spreads through a pile keeps the time that it had left, so that it ends.
        let left = if renews {
            flags::JAM
        } else {
            (self.balls.flags[a] & flags::JAM).max(self.balls.flags[b] & flags::JAM)
        };
        let lift = (LIFT_GROWTH * self.heap_age()).lesser(STRONGEST_LIFT);
        let fall = (lift * normal.dot(self.frame.down)).within(0.999);
        let (mass_a, mass_b) =
            (self.balls.mass[a] * (1.0 + fall), self.balls.mass[b] * (1.0 - fall));
        for (ball, share) in [(a, mass_b), (b, -mass_a)] {
            let shift = self.shift(ball)
                + normal * (DAMPING * depth * smaller * (share / (mass_a + mass_b)));
            Wide::<f32>::splat(shift).store(self.balls.warm_x, self.balls.warm_y, ball);
            self.balls.flags[ball] = self.balls.flags[ball] & !flags::JAM | left | flags::CROWDED;
        }
    }

    /// The solver's warm columns are free while the list is made.
    fn shift(&self, ball: usize) -> Vec2 {
        if self.balls.is(ball, flags::CROWDED) {
            vec2(self.balls.warm_x[ball], self.balls.warm_y[ball])
        } else {
            Vec2::ZERO
        }
    }

    /// Makes the contact list, which finds the jams, and shifts their balls. A crowd spreads only
    /// by diffusion, so a world small enough to afford it takes several short rounds.
    #[cfg_attr(small, inline(never))]
    pub(super) fn relist_and_loosen_jams(&mut self, duration: f32) {
        let mut rounds = (8192 / (self.census.awake.len() + 1)).clamp(1, MOST_ROUNDS);
        let longest = LONGEST_SHIFT / rounds as f32;
        while rounds > 0 {
            (self.is_jam_deep, self.heaped_pairs) = (false, 0);
            self.relist(duration);
            rounds = if self.is_jam_deep { rounds - 1 } else { 0 };
            self.contacts.book.jammed = false;
            self.for_each_with(flags::JAM, |engine, ball| {
                let (way, length) = engine.shift(ball).direction().unwrap_or_default();
                let shift = way * length.lesser(longest * engine.balls.radius(ball));
                engine.move_within_walls(ball, engine.balls.position(ball) + shift);
                engine.tree.replace(ball, engine.tree.get(ball).padded(shift.taxicab()));
                if engine.heap_age() > 0.0 && engine.balls.is(ball, flags::LOADED | flags::PILED) {
                    engine.balls.set_velocity(ball, Vec2::ZERO);
                }
                engine.balls.lower(ball, flags::CROWDED);
                engine.balls.flags[ball] -= if rounds == 0 { flags::JAM_UNIT } else { 0 };
                engine.contacts.book.jammed = true;
            });
        }
        let is_wide = self.frame.pull > 0.0 && self.heaped_pairs > self.census.awake.len() / 8;
        let book = &mut *self.contacts.book;
        let age = if book.jammed { book.widely_jammed.min(4 * HEAP_FRAMES) } else { 0 };
        book.widely_jammed = if is_wide { age + 1 } else { age.saturating_sub(1) };
    }

    /// Wakes the sleepers that a ball has been put into, or is being shifted into.
    #[cfg_attr(small, inline(never))]
    pub(super) fn make_way_for_intruders(&mut self) {
        if self.census.asleep == 0
            || self.settings.no_collisions
            || !(self.census.marked || self.contacts.book.jammed)
        {
            return;
        }
        self.for_each_with(flags::FRESH | flags::JAM, |engine, ball| {
            let position = engine.balls.position(ball);
            let mut walk = engine.tree.search(Bounds::around(position, engine.balls.radius(ball)));
            while let Some(other) = engine.tree.next(&mut walk).filter(|_| walk.visits < 1024) {
                let overlaps = || {
                    engine.depth(ball, other, (position - engine.balls.position(other)).length())
                        > SLIGHT
                };
                if engine.balls.is(other, flags::ASLEEP)
                    && engine.can_meet(ball, other)
                    && overlaps()
                {
                    engine.wake(other);
                }
            }
        });
    }
}
