//! Finding who may touch what during a frame. While coasting each find is timed at once; for the
//! solver it is listed.
//!
//! The search narrows eight at a time: branches of the tree near a branch, leaves near a leaf, balls
//! near a leaf, and last the balls of that leaf that each of those may touch.

use super::Engine;
use crate::simd::{Job, Lanes, Probe, Wide};
use crate::store::{Balls, FAN, Sieve, Walk, flags};
use crate::vec2;

/// Visits and finds that a branch may have before it draws on the spare work.
const BRANCH_SHARE: usize = 2048;

#[derive(Clone, Copy)]
struct Nearness {
    duration: f32,
    /// The distance that counts as near, over the sum of the radii.
    stretch: f32,
    /// How far gravity bends a path within the duration, or zero if it bends all alike.
    sag: f32,
}

/// Position, velocity, radius and gravity scale, in columns of one known length.
#[inline(always)]
fn courses<'b>(balls: &'b Balls) -> [&'b [f32]; 6] {
    let Balls { x, y, vx, vy, radius, gravity_scale, .. } = balls;
    let room = x.len();
    [x, &y[..room], &vx[..room], &vy[..room], &radius[..room], &gravity_scale[..room]]
}

/// Whether some balls come near one other, judged by their relative motion, so that balls moving
/// together cost no more than balls at rest.
struct Closing<'b> {
    courses: [&'b [f32]; 6],
    other: usize,
    nearness: Nearness,
}

impl Probe for Closing<'_> {
    #[inline(always)]
    fn test<L: Lanes>(&self, at: usize) -> u32 {
        let Self { courses: [x, y, vx, vy, radius, scale], other, nearness } = *self;
        let offset = Wide::<L>::load(x, y, at) - Wide::splat(vec2(x[other], y[other]));
        let velocity = Wide::splat(vec2(vx[other], vy[other])) - Wide::<L>::load(vx, vy, at);
        let mut reach =
            (L::load(radius, at) + L::splat(radius[other])) * L::splat(nearness.stretch);
        if nearness.sag > 0.0 {
            reach = reach
                + (L::load(scale, at) - L::splat(scale[other])).magnitude()
                    * L::splat(nearness.sag);
        }
        // The squared distance is convex in time, so it stays above its tangent.
        let fall = offset.dot(velocity).greater(L::zero()) * L::splat(2.0 * nearness.duration);
        L::bits(offset.dot(offset).at_most(reach * reach + fall))
    }
}

struct Inert<'f>(&'f [u32]);

impl Probe for Inert<'_> {
    #[inline(always)]
    fn test<L: Lanes>(&self, at: usize) -> u32 {
        L::bits(L::has(self.0, at, flags::INERT))
    }
}

struct FindPairs<'e, 'a> {
    engine: &'e mut Engine<'a>,
    nearness: Nearness,
    has_inert: bool,
    /// Leaves visited, and pairs found.
    visits: usize,
    finds: usize,
}

impl Job for FindPairs<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        let awake = self.engine.census.awake.clone();
        let (mut allowed, mut searched) = (super::budget::spare_work(self.engine.len()), 0);
        for branch in awake.start / (FAN * FAN)..awake.end.div_ceil(FAN * FAN) {
            let active = self.active_lanes::<L>(branch);
            if active == 0 {
                continue;
            }
            allowed = allowed.max(self.visits + self.finds) + BRANCH_SHARE;
            // A pair is found from its first ball, unless that one is inert.
            let first_leaf = if self.has_inert { 0 } else { branch * FAN };
            let mut walk = Walk::among_branches(&self.engine.tree, branch, first_leaf);
            let mut near = [0; FAN];
            while let count @ 1.. = walk.next_branches::<L>(&self.engine.tree.view(), &mut near) {
                for (leaf, lanes) in (branch * FAN..).zip(active.to_le_bytes()) {
                    if lanes != 0 && self.visits + self.finds <= allowed {
                        self.search::<L>(leaf, lanes.into(), &near[..count]);
                    }
                }
                if self.visits + self.finds > allowed {
                    crate::event::count(&mut self.engine.report.cut_short);
                    break;
                }
            }
            searched += active.count_ones() as usize;
        }
        self.engine.note_visits(self.visits, searched.div_ceil(FAN));
    }
}

impl FindPairs<'_, '_> {
    /// A bit for each ball of a branch that can move.
    #[inline(always)]
    fn active_lanes<L: Lanes>(&self, branch: usize) -> u64 {
        let (first, flags) = (branch * FAN * FAN, &*self.engine.balls.flags);
        let count = (self.engine.len() - first).min(FAN * FAN);
        let mut active = u64::MAX >> (FAN * FAN - count);
        for at in (0..if self.has_inert { count } else { 0 }).step_by(FAN) {
            let inert =
                Inert(flags).test_group::<L>(first + at, (count - at).min(FAN), flags.len());
            active &= !(u64::from(inert) << at);
        }
        active
    }

    /// Finds the pairs between some lanes of a leaf and the balls under `branches`.
    #[inline(always)]
    fn search<L: Lanes>(&mut self, leaf: usize, lanes: u32, branches: &[u32]) {
        let (tree, first) = (self.engine.tree.view(), leaf * FAN);
        let (area, mut leaves) = (tree.leaf(leaf), Sieve::EMPTY);
        for &branch in branches {
            let behind =
                if self.has_inert { 0 } else { leaf.saturating_sub(branch as usize * FAN) };
            leaves.add(
                branch as usize,
                tree.leaves_meeting::<L>(branch as usize, area) >> behind << behind,
            );
        }
        while !leaves.is_empty() {
            let (tree, mut others) = (self.engine.tree.view(), Sieve::EMPTY);
            while others.has_room()
                && let Some(near) = leaves.next_child()
            {
                // The leaf's first ball has none before it.
                others.add(
                    near,
                    tree.meeting::<L>(0, near, area) & !u32::from(near == leaf && !self.has_inert),
                );
                self.visits += usize::from(near >= leaf);
            }
            while !others.is_empty() {
                let mut pairs = self.sift::<L>(leaf, lanes, &mut others);
                self.finds += self.engine.found_pairs(first, &mut pairs);
            }
        }
    }

    /// Takes balls from `others`, and gives each the lanes of a leaf that it may touch.
    #[inline(always)]
    fn sift<L: Lanes>(&self, leaf: usize, lanes: u32, others: &mut Sieve) -> Sieve {
        let (balls, tree) = (&self.engine.balls, &self.engine.tree);
        let (courses, nearness, mut pairs) = (courses(balls), self.nearness, Sieve::EMPTY);
        let (first, count) = (leaf * FAN, (self.engine.len() - leaf * FAN).min(FAN));
        while pairs.has_room()
            && let Some(other) = others.next_child()
        {
            let found = if self.has_inert && balls.is(other, flags::INERT) {
                // An inert ball's velocity is not its motion, so its box alone decides.
                tree.view().meeting::<L>(0, leaf, tree.get(other))
            } else {
                let before = (1 << other.saturating_sub(first).min(FAN)) - 1;
                before
                    & Closing { courses, other, nearness }.test_group::<L>(
                        first,
                        count,
                        courses[0].len(),
                    )
            };
            pairs.add(other, lanes & found);
        }
        pairs
    }
}

impl Engine<'_> {
    /// Finds the balls that come within `leash` radii each of touching.
    pub(super) fn find_pairs(&mut self, duration: f32, leash: f32) {
        if !self.settings.no_collisions {
            let unequal =
                if self.census.has_scaled_gravity { self.field.gravity.length() } else { 0.0 };
            let sag = 0.5 * unequal * duration * duration;
            let nearness = Nearness { duration, stretch: 1.002 + leash, sag };
            let has_inert = self.census.asleep > 0 || self.any_stalled;
            self.settings.backend.run(FindPairs {
                engine: self,
                nearness,
                has_inert,
                visits: 0,
                finds: 0,
            });
        }
    }

    /// Takes some balls' pairs with the lanes of the leaf that starts at `first`, and counts them.
    #[inline(always)]
    fn found_pairs(&mut self, first: usize, pairs: &mut Sieve) -> usize {
        let mut count = 0;
        while let Some((other, lane)) = pairs.next_bit() {
            let ball = first + lane;
            if !self.can_meet(ball, other) {
            } else if self.frame.is_solving {
                self.list_pair(ball, other);
            } else {
                self.time_pair(ball, other);
            }
            count += 1;
        }
        count
    }

    #[inline(never)]
    fn time_pair(&mut self, ball: usize, other: usize) {
        if !self.jam_if_overlapping(ball, other) {
            self.foresee_pair(ball, &self.motion(ball), other);
        }
    }

    #[cfg_attr(not(small), inline(always))]
    pub(super) fn can_meet(&self, ball: usize, other: usize) -> bool {
        !self.census.layered
            || self.balls.details[ball].layers.meets(self.balls.details[other].layers)
    }

    /// Finds the obstacles whose boxes meet each ball's.
    pub(super) fn find_surfaces(&mut self) {
        if self.obstacles.book.slots.len == 0 {
            return;
        }
        for leaf in self.census.awake.start / FAN..self.census.awake.end.div_ceil(FAN) {
            if self
                .obstacles
                .next_near(&mut self.obstacles.tree.search(self.tree.view().leaf(leaf)))
                .is_none()
            {
                continue;
            }
            for ball in self.tree.group(0, leaf) {
                if !self.balls.is(ball, flags::INERT) {
                    self.for_obstacles_near(ball, self.tree.get(ball), &mut |engine, slot| {
                        engine.found_surface(ball, slot)
                    });
                }
            }
        }
    }

    fn found_surface(&mut self, ball: usize, slot: usize) {
        if self.frame.is_solving {
            self.list_obstacle(ball, slot);
        } else if !self.jam_if_covered(ball, slot) {
            self.foresee_obstacle(ball, &self.motion(ball), slot);
        }
    }
}
