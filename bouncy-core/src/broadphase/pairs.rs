//! Finding the pairs that may touch during a frame, of which at least one ball is seeking.
//!
//! The search narrows eight at a time: branches of the tree near a branch, leaves near a leaf, balls
//! near a leaf, and last the balls of that leaf that each of those may touch.

use super::walk::TreeView;
use super::{Broadphase, FAN, Sieve, Tree, Walk};
use crate::bodies::{Bodies, Columns, flags};
use crate::events::Budget;
use crate::simd::{Job, Lanes, Probe, Wide};
use crate::vec2;

/// Visits and finds that a branch of 64 balls may have before it draws on the spare ones.
const BRANCH_SHARE: usize = 2048;
const SPARE: usize = 16_384;
const SPARE_PER_BALL: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Nearness {
    pub duration: f32,
    /// The distance that counts as near, over the sum of the radii.
    pub stretch: f32,
    /// How far unequal accelerations can bring two balls together within the duration.
    pub sag: f32,
    /// Some ball is not seeking.
    pub has_passive: bool,
}

/// The pairs that are found before any is handed over. Firmware has no stack for them.
const BATCH: usize = if cfg!(any(small, target_os = "none")) { 1 } else { 128 };

/// Takes the pairs that are found. The first ball of each is seeking; if both are, it is the earlier.
pub(crate) trait PairSink {
    fn take(&mut self, bodies: &mut Bodies, pairs: &[[u32; 2]]);
}

/// Position, velocity and radius, in columns of one known length.
#[inline(always)]
fn courses<'b>(balls: &'b Columns) -> [&'b [f32]; 5] {
    let Columns { x, y, vx, vy, radius, .. } = balls;
    let room = x.len();
    [x, &y[..room], &vx[..room], &vy[..room], &radius[..room]]
}

/// Whether some balls come near one other, judged by their relative motion, so that balls moving
/// together cost no more than balls at rest.
struct Closing<'b> {
    courses: [&'b [f32]; 5],
    other: usize,
    nearness: Nearness,
}

impl Probe for Closing<'_> {
    #[inline(always)]
    fn test<L: Lanes>(&self, at: usize) -> u32 {
        let Self { courses: [x, y, vx, vy, radius], other, nearness } = *self;
        let offset = Wide::<L>::load(x, y, at) - Wide::splat(vec2(x[other], y[other]));
        let velocity = Wide::splat(vec2(vx[other], vy[other])) - Wide::<L>::load(vx, vy, at);
        let radii = L::load(radius, at) + L::splat(radius[other]);
        let reach = (radii * L::splat(nearness.stretch)).greater(radii + L::splat(nearness.sag));
        // The squared distance is convex in time, so it stays above its tangent.
        let fall = offset.dot(velocity).greater(L::zero()) * L::splat(2.0 * nearness.duration);
        L::bits(offset.dot(offset).at_most(reach * reach + fall))
    }
}

struct Seeking<'f>(&'f [u32]);

impl Probe for Seeking<'_> {
    #[inline(always)]
    fn test<L: Lanes>(&self, at: usize) -> u32 {
        L::bits(L::has(self.0, at, flags::SEEKING))
    }
}

struct FindPairs<'s, 'a, S> {
    tree: &'s Tree<'a>,
    bodies: &'s mut Bodies<'a>,
    sink: &'s mut S,
    budget: &'s mut Budget,
    nearness: Nearness,
    /// Leaves visited, and pairs found.
    visits: usize,
    finds: usize,
    batch: &'s mut [[u32; 2]; BATCH],
    batched: usize,
}

impl<S: PairSink> Job for FindPairs<'_, '_, S> {
    /// The leaves visited, and the balls that sought.
    type Output = (usize, usize);

    #[inline(always)]
    fn run<L: Lanes>(mut self) -> Self::Output {
        let (awake, tree) = (self.bodies.awake(), self.tree.view());
        let (mut allowed, mut searched) = (SPARE + SPARE_PER_BALL * self.bodies.len(), 0);
        for branch in awake.start / (FAN * FAN)..awake.end.div_ceil(FAN * FAN) {
            let seeking = self.seeking_lanes::<L>(branch);
            if seeking == 0 {
                continue;
            }
            allowed = allowed.max(self.visits + self.finds) + BRANCH_SHARE;
            let first_leaf = if self.nearness.has_passive { 0 } else { branch * FAN };
            let mut walk = Walk::among_branches(self.tree, branch, first_leaf);
            let mut near = [0; FAN];
            while let count @ 1.. = walk.next_branches::<L>(&tree, &mut near) {
                for (leaf, &lanes) in (branch * FAN..).zip(&seeking.to_le_bytes()) {
                    if lanes != 0 && self.visits + self.finds <= allowed {
                        self.search::<L>(&tree, leaf, lanes.into(), &near[..count]);
                    }
                }
                if self.visits + self.finds > allowed {
                    self.budget.cut_short();
                    break;
                }
            }
            // Firmware has no instruction that counts bits, and a loop is the smallest way.
            searched += core::iter::successors(Some(seeking), |&bits| {
                Some(bits & (bits - 1)).filter(|&rest| rest != 0)
            })
            .count();
        }
        if BATCH > 1 {
            self.sink.take(self.bodies, &self.batch[..self.batched]);
        }
        self.budget.note(self.visits + self.finds);
        (self.visits, searched)
    }
}

impl<S: PairSink> FindPairs<'_, '_, S> {
    /// A bit for each ball of a branch that is seeking.
    #[inline(always)]
    fn seeking_lanes<L: Lanes>(&self, branch: usize) -> u64 {
        let (first, flags) = (branch * FAN * FAN, &*self.bodies.flags);
        let (count, mut seeking) = ((self.bodies.len() - first).min(FAN * FAN), 0);
        for at in (0..count).step_by(FAN) {
            let lanes =
                Seeking(flags).test_group::<L>(first + at, (count - at).min(FAN), flags.len());
            seeking |= u64::from(lanes) << at;
        }
        seeking
    }

    /// Finds the pairs between some lanes of a leaf and the balls under `branches`.
    #[inline(always)]
    fn search<L: Lanes>(&mut self, tree: &TreeView, leaf: usize, lanes: u32, branches: &[u32]) {
        let has_passive = self.nearness.has_passive;
        let (area, mut leaves) = (tree.leaf(leaf), Sieve::EMPTY);
        for &branch in branches {
            let behind = if has_passive { 0 } else { leaf.saturating_sub(branch as usize * FAN) };
            let met = tree.leaves_meeting::<L>(branch as usize, area);
            leaves.add(branch as usize, met >> behind << behind);
        }
        while !leaves.is_empty() {
            let mut others = Sieve::EMPTY;
            while others.has_room()
                && let Some(near) = leaves.next_child()
            {
                // The leaf's first ball has none before it.
                let first = u32::from(near == leaf && !has_passive);
                others.add(near, tree.meeting::<L>(0, near, area) & !first);
                self.visits += usize::from(near >= leaf);
            }
            while !others.is_empty() {
                let mut pairs = self.sift::<L>(leaf, lanes, &mut others);
                let (mut batched, mut finds) = (self.batched, self.finds);
                while let Some((other, lane)) = pairs.next_bit() {
                    self.batch[batched % BATCH] = [(leaf * FAN + lane) as u32, other as u32];
                    batched += 1;
                    if batched >= BATCH {
                        self.sink.take(self.bodies, self.batch);
                        batched = 0;
                    }
                    finds += 1;
                }
                (self.batched, self.finds) = (batched, finds);
            }
        }
    }

    /// Takes balls from `others`, and gives each the lanes of a leaf that it may touch.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    fn sift<L: Lanes>(&self, leaf: usize, lanes: u32, others: &mut Sieve) -> Sieve {
        let (courses, nearness, mut pairs) = (courses(self.bodies), self.nearness, Sieve::EMPTY);
        let (first, count) = (leaf * FAN, (self.bodies.len() - leaf * FAN).min(FAN));
        while pairs.has_room()
            && let Some(other) = others.next_child()
        {
            let is_passive = nearness.has_passive && !self.bodies.is(other, flags::SEEKING);
            let found = if is_passive && self.bodies.is(other, flags::STALLED) {
                // A stalled ball's velocity is not its motion, so its box alone decides.
                self.tree.view().meeting::<L>(0, leaf, self.tree.get(other))
            } else {
                let before = if is_passive { FAN } else { other.saturating_sub(first).min(FAN) };
                let closing = Closing { courses, other, nearness };
                closing.test_group::<L>(first, count, courses[0].len()) & ((1 << before) - 1)
            };
            pairs.add(other, lanes & found);
        }
        pairs
    }
}

impl<'a> Broadphase<'a> {
    #[inline(never)]
    pub fn find_pairs(
        &mut self,
        bodies: &mut Bodies<'a>,
        nearness: Nearness,
        sink: &mut impl PairSink,
        budget: &mut Budget,
    ) {
        let (backend, tree) = (bodies.backend(), &self.tree);
        let (visits, searched) = backend.run(FindPairs {
            tree,
            bodies,
            sink,
            budget,
            nearness,
            visits: 0,
            finds: 0,
            batch: &mut [[0; 2]; BATCH],
            batched: 0,
        });
        // A few scattered seekers say nothing of the order.
        if 2 * searched > bodies.awake().len() {
            self.note_visits(visits, searched.div_ceil(FAN));
        }
    }
}
