//! Finding who may touch what during a frame. While coasting each find is timed at once; for the
//! solver it is listed.

use super::Engine;
use crate::event::count;
use crate::simd::{Job, Lanes, Probe, Wide, set_bits};
use crate::store::{Balls, FAN, Walk, flags};

/// Visits and finds that a leaf may have before it draws on the spare work.
const LEAF_SHARE: usize = 256;

/// Whether one ball comes near others within `duration`, judged by their relative motion, so that
/// balls moving together cost no more than balls at rest.
struct Closing<'b, 'a> {
    balls: &'b Balls<'a>,
    ball: usize,
    duration: f32,
    /// The distance that counts as near, over the sum of the radii.
    stretch: f32,
    /// How far gravity bends a path within the duration.
    sag: f32,
}

impl Probe for Closing<'_, '_> {
    #[inline(always)]
    fn test<L: Lanes>(&self, at: usize) -> u32 {
        let Self { balls, ball, .. } = *self;
        let offset = balls.positions::<L>(at) - Wide::splat(balls.position(ball));
        let velocity = Wide::splat(balls.velocity(ball)) - balls.velocities::<L>(at);
        let speed_squared = velocity.dot(velocity).greater(L::splat(f32::MIN_POSITIVE));
        let time = (offset.dot(velocity) / speed_squared)
            .greater(L::zero())
            .lesser(L::splat(self.duration));
        let nearest = offset - velocity * time;
        let unequal =
            (L::load(balls.gravity_scale, at) - L::splat(balls.gravity_scale[ball])).magnitude();
        let reach = (L::load(balls.radius, at) + L::splat(balls.radius[ball]))
            * L::splat(self.stretch)
            + unequal * L::splat(self.sag);
        L::bits(nearest.dot(nearest).at_most(reach * reach))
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
    duration: f32,
    leash: f32,
}

impl Job for FindPairs<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { engine, duration, leash } = self;
        let (stretch, sag) =
            (1.002 + leash, 0.5 * engine.field.gravity.length() * duration * duration);
        let has_inert = engine.census.asleep > 0 || engine.any_stalled;
        let room = engine.balls.flags.len();
        let (mut visits, mut leaves) = (0, 0);
        let mut spare_work = super::budget::spare_work(engine.len());

        for leaf in engine.census.awake.start / FAN..engine.census.awake.end.div_ceil(FAN) {
            let own = engine.tree.group(0, leaf);
            let mut active = (1 << own.len()) - 1;
            if has_inert {
                active &= !Inert(engine.balls.flags).test_group::<L>(own.start, own.len(), room);
                if active == 0 {
                    continue;
                }
            }
            // A pair is found from its first ball, unless that one is inert.
            let mut walk = Walk::new::<L>(
                &engine.tree,
                engine.tree.leaf(leaf),
                if has_inert { 0 } else { leaf },
            );
            let mut work = 0;
            while let Some(near) = walk.next_leaf::<L>(&engine.tree) {
                let others = engine.tree.group(0, near);
                let inert = if has_inert {
                    Inert(engine.balls.flags).test_group::<L>(others.start, others.len(), room)
                } else {
                    0
                };
                if near < leaf && inert == 0 {
                    continue;
                }
                for lane in
                    set_bits(active & engine.tree.meeting::<L>(0, leaf, engine.tree.leaf(near)))
                {
                    let ball = own.start + lane;
                    let later = u32::MAX << (ball + 1).saturating_sub(others.start).min(FAN);
                    let closing = Closing { balls: &engine.balls, ball, duration, stretch, sag };
                    let mut found =
                        closing.test_group::<L>(others.start, others.len(), room) & later & !inert;
                    if inert != 0 {
                        found |= inert & engine.tree.meeting::<L>(0, near, engine.tree.get(ball));
                    }
                    for other in set_bits(found) {
                        engine.found_pair(ball, others.start + other);
                        work += 1;
                    }
                }
                (work, visits) = (work + 1, visits + usize::from(near >= leaf));
                if work > LEAF_SHARE + spare_work {
                    count(&mut engine.report.cut_short);
                    break;
                }
            }
            spare_work = spare_work.saturating_sub(work.saturating_sub(LEAF_SHARE));
            leaves += 1;
        }
        engine.note_visits(visits, leaves);
    }
}

impl Engine<'_> {
    /// Finds the balls that come within `leash` radii each of touching.
    pub(super) fn find_pairs(&mut self, duration: f32, leash: f32) {
        if !self.settings.no_collisions {
            self.settings.backend.run(FindPairs { engine: self, duration, leash });
        }
    }

    #[inline(always)]
    fn found_pair(&mut self, ball: usize, other: usize) {
        if !self.can_meet(ball, other) {
        } else if self.frame.is_solving {
            self.list_pair(ball, other);
        } else {
            self.time_pair(ball, other);
        }
    }

    #[inline(never)]
    fn time_pair(&mut self, ball: usize, other: usize) {
        if !self.jam_if_overlapping(ball, other) {
            self.foresee_pair(ball, &self.motion(ball), other);
        }
    }

    #[inline(always)]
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
                .next_near(&mut self.obstacles.tree.search(self.tree.leaf(leaf)))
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
