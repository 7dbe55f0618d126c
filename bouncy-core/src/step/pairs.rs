//! Finding who may touch what during a frame. While coasting each find is timed at once; for the
//! solver it is listed.

use super::Engine;
use crate::event::count;
use crate::simd::{Job, Lanes, Probe, Wide, set_bits};
use crate::store::{Balls, FAN, Walk, flags};
use crate::vec2;

/// Visits and finds that a leaf may have before it draws on the spare work.
const LEAF_SHARE: usize = 256;
const BATCH: usize = 32;

/// Whether one ball comes near others within `duration`, judged by their relative motion, so that
/// balls moving together cost no more than balls at rest.
struct Closing<'b> {
    /// Position, velocity, radius and gravity scale: everyone's, and the one ball's.
    columns: [&'b [f32]; 6],
    own: [f32; 6],
    nearness: Nearness,
}

#[derive(Clone, Copy)]
struct Nearness {
    duration: f32,
    /// The distance that counts as near, over the sum of the radii.
    stretch: f32,
    /// How far gravity bends a path within the duration.
    sag: f32,
}

impl Probe for Closing<'_> {
    #[inline(always)]
    fn test<L: Lanes>(&self, at: usize) -> u32 {
        let ([x, y, vx, vy, radius, scale], [own_x, own_y, own_vx, own_vy, own_radius, own_scale]) =
            (self.columns, self.own);
        let offset = Wide::<L>::load(x, y, at) - Wide::splat(vec2(own_x, own_y));
        let velocity = Wide::splat(vec2(own_vx, own_vy)) - Wide::<L>::load(vx, vy, at);
        let speed_squared = velocity.dot(velocity).greater(L::splat(f32::MIN_POSITIVE));
        let time = (offset.dot(velocity) / speed_squared)
            .greater(L::zero())
            .lesser(L::splat(self.nearness.duration));
        let nearest = offset - velocity * time;
        let bend =
            (L::load(scale, at) - L::splat(own_scale)).magnitude() * L::splat(self.nearness.sag);
        let reach =
            (L::load(radius, at) + L::splat(own_radius)) * L::splat(self.nearness.stretch) + bend;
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

/// Balls of one leaf, each with the first of a leaf near it and then with a bit for each ball of
/// that leaf that it may touch. Filling and sifting a batch takes no branch that depends on the balls.
struct Batch {
    items: [(u32, u8, u8); BATCH],
    len: usize,
}

impl Batch {
    /// Adds the balls in `lanes`, to be tried against the leaf that starts at `others`.
    #[inline(always)]
    fn add(&mut self, lanes: u32, others: usize, candidates: impl Fn(usize) -> u32) {
        for lane in 0..FAN {
            self.items[self.len % BATCH] = (others as u32, lane as u8, candidates(lane) as u8);
            self.len += (lanes >> lane & 1) as usize;
        }
    }

    /// Keeps the candidates that are closing.
    #[inline(always)]
    fn sift<L: Lanes>(&mut self, balls: &Balls, first: usize, len: usize, nearness: Nearness) {
        let room = balls.x.len();
        let columns = [
            &*balls.x,
            &balls.y[..room],
            &balls.vx[..room],
            &balls.vy[..room],
            &balls.radius[..room],
            &balls.gravity_scale[..room],
        ];
        for at in 0..core::mem::take(&mut self.len) {
            let (others, lane, candidates) = self.items[at % BATCH];
            let ([x, y, vx, vy, radius, scale], ball) = (columns, first + usize::from(lane));
            let closing = Closing {
                columns,
                own: [x[ball], y[ball], vx[ball], vy[ball], radius[ball], scale[ball]],
                nearness,
            };
            let found = candidates
                & closing.test_group::<L>(others as usize, (len - others as usize).min(FAN), room)
                    as u8;
            self.items[self.len % BATCH] = (others, lane, found);
            self.len += usize::from(found != 0);
        }
    }
}

struct FindPairs<'e, 'a>(&'e mut Engine<'a>, Nearness);

impl Job for FindPairs<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self(engine, nearness) = self;
        let has_inert = engine.census.asleep > 0 || engine.any_stalled;
        let (len, room) = (engine.len(), engine.balls.flags.len());
        let (mut visits, mut leaves) = (0, 0);
        let mut spare_work = super::budget::spare_work(len);
        let mut batch = Batch { items: [(0, 0, 0); BATCH], len: 0 };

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
            let mut walk = Walk::new(
                &engine.tree,
                engine.tree.view().leaf(leaf),
                if has_inert { 0 } else { leaf },
            );
            let (mut work, mut is_done) = (0, false);
            while !is_done {
                let tree = engine.tree.view();
                let mut inert = (0, 0, 0);
                while batch.len + FAN <= BATCH && inert.2 == 0 {
                    let Some(near) = walk.next_leaf::<L>(&tree) else {
                        is_done = true;
                        break;
                    };
                    let (others, lanes) = (
                        engine.tree.group(0, near),
                        active & tree.meeting::<L>(0, leaf, tree.leaf(near)),
                    );
                    if has_inert {
                        inert = (
                            near,
                            lanes,
                            Inert(engine.balls.flags).test_group::<L>(
                                others.start,
                                others.len(),
                                room,
                            ),
                        );
                    }
                    if near >= leaf {
                        let is_own = if near == leaf { u32::MAX } else { 0 };
                        batch.add(lanes, others.start, |lane| {
                            !inert.2 & !(is_own & ((2 << lane) - 1))
                        });
                        (work, visits) = (work + 1, visits + 1);
                    }
                }
                batch.sift::<L>(&engine.balls, own.start, len, nearness);
                for &(others, lane, found) in &batch.items[..core::mem::take(&mut batch.len)] {
                    work += engine.found_pairs(
                        own.start + usize::from(lane),
                        others as usize,
                        found.into(),
                    );
                }
                // An inert ball's velocity is not its motion, so its box alone decides.
                if let (near, lanes, inert @ 1..) = inert {
                    for ball in set_bits(lanes).map(|lane| own.start + lane) {
                        let found =
                            inert & engine.tree.view().meeting::<L>(0, near, engine.tree.get(ball));
                        work += engine.found_pairs(ball, near * FAN, found);
                    }
                }
                if work > LEAF_SHARE + spare_work && !is_done {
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
            let sag = 0.5 * self.field.gravity.length() * duration * duration;
            self.settings
                .backend
                .run(FindPairs(self, Nearness { duration, stretch: 1.002 + leash, sag }));
        }
    }

    /// Takes a ball's pairs with the balls at `others` + each set bit, and counts them.
    #[inline(never)]
    fn found_pairs(&mut self, ball: usize, others: usize, found: u32) -> usize {
        for other in set_bits(found).map(|lane| others + lane) {
            if !self.can_meet(ball, other) {
            } else if self.frame.is_solving {
                self.list_pair(ball, other);
            } else {
                self.time_pair(ball, other);
            }
        }
        found.count_ones() as usize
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
