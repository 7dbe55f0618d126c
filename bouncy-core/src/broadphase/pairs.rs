//! Finding the pairs that may touch during a frame, of which at least one ball is seeking.
//!
//! The search narrows eight at a time: branches of the tree near a branch, leaves near a leaf, balls
//! near a leaf, and last the balls of that leaf that each of those may touch.

use super::finds::{Fate, Finds};
use super::shared::share_search;
use super::walk::TreeView;
use super::{Broadphase, FAN, Sieve, Tree, Walk};
use crate::bodies::{Bodies, Columns, flags};
use crate::events::Budget;
use crate::simd::{Job, Lanes, Probe, Wide};
use crate::storage::Scratch;
use crate::vec2;
use core::ops::Range;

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

    /// Tells what taking a pair will do, whatever is taken before it.
    fn fate(&self) -> impl Fn(&Bodies, usize, usize) -> Fate + Sync;

    /// Takes a pair whose fate is to be timed, with what was found of it.
    fn take_timed(&mut self, bodies: &mut Bodies, pair: [u32; 2], timing: [f32; 2]);

    /// Whether it can list so many more pairs.
    fn has_room_for(&mut self, pairs: usize) -> bool;

    /// Takes the pairs of every patch that are to be listed, for which it has room.
    fn list_all<'f>(
        &mut self,
        bodies: &mut Bodies,
        patches: impl Iterator<Item = &'f Finds<'f>> + Clone,
    );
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

/// Where a search sends what it finds.
pub(super) trait Outlet {
    fn bodies(&self) -> &Bodies<'_>;
    fn take(&mut self, pairs: &[[u32; 2]]);
    /// A branch has used up the work that it may have.
    fn cut_short(&mut self);

    /// Whether the search is to end at once.
    #[inline(always)]
    fn is_closed(&self) -> bool {
        false
    }
}

pub(super) struct Direct<'s, 'a, S> {
    pub bodies: &'s mut Bodies<'a>,
    pub sink: &'s mut S,
    pub budget: &'s mut Budget,
}

impl<S: PairSink> Outlet for Direct<'_, '_, S> {
    #[inline(always)]
    fn bodies(&self) -> &Bodies<'_> {
        self.bodies
    }

    #[inline(always)]
    fn take(&mut self, pairs: &[[u32; 2]]) {
        self.sink.take(self.bodies, pairs);
    }

    #[inline(always)]
    fn cut_short(&mut self) {
        self.budget.cut_short();
    }
}

/// What a search has done so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    /// Leaves visited, and pairs found.
    pub visits: usize,
    pub finds: usize,
    /// The most that those may come to.
    pub allowed: usize,
    /// The balls that have sought.
    pub seekers: usize,
}

impl Effort {
    #[inline(always)]
    pub fn spent(&self) -> usize {
        self.visits + self.finds
    }
}

struct FindPairs<'s, 'a, O> {
    tree: &'s Tree<'a>,
    outlet: O,
    nearness: Nearness,
    visits: usize,
    finds: usize,
    batch: &'s mut [[u32; 2]; BATCH],
    batched: usize,
}

/// Searches around the seeking balls of some branches.
#[inline(always)]
pub(super) fn search(
    tree: &Tree,
    outlet: impl Outlet,
    nearness: Nearness,
    balls: Range<usize>,
    effort: Effort,
) -> Effort {
    let (backend, batch) = (outlet.bodies().backend(), &mut [[0; 2]; BATCH]);
    let Effort { visits, finds, .. } = effort;
    backend.run((
        FindPairs { tree, outlet, nearness, visits, finds, batch, batched: 0 },
        balls,
        effort,
    ))
}

impl<O: Outlet> Job for (FindPairs<'_, '_, O>, Range<usize>, Effort) {
    type Output = Effort;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Effort {
        let (mut this, balls, Effort { mut allowed, mut seekers, .. }) = self;
        let tree = this.tree.view();
        for branch in balls.start / (FAN * FAN)..balls.end.div_ceil(FAN * FAN) {
            let seeking = this.seeking_lanes::<L>(branch);
            if seeking == 0 || this.outlet.is_closed() {
                continue;
            }
            allowed = allowed.max(this.visits + this.finds) + BRANCH_SHARE;
            let first_leaf = if this.nearness.has_passive { 0 } else { branch * FAN };
            let mut walk = Walk::among_branches(this.tree, branch, first_leaf);
            let mut near = [0; FAN];
            while let count @ 1.. = walk.next_branches::<L>(&tree, &mut near) {
                for (leaf, &lanes) in (branch * FAN..).zip(&seeking.to_le_bytes()) {
                    if lanes != 0 && this.visits + this.finds <= allowed {
                        this.search::<L>(&tree, leaf, lanes.into(), &near[..count]);
                    }
                }
                if this.visits + this.finds > allowed {
                    this.outlet.cut_short();
                    break;
                }
            }
            // Firmware has no instruction that counts bits, and a loop is the smallest way.
            seekers += core::iter::successors(Some(seeking), |&bits| {
                Some(bits & (bits - 1)).filter(|&rest| rest != 0)
            })
            .count();
        }
        if BATCH > 1 {
            this.outlet.take(&this.batch[..this.batched]);
        }
        Effort { visits: this.visits, finds: this.finds, allowed, seekers }
    }
}

impl<O: Outlet> FindPairs<'_, '_, O> {
    /// A bit for each ball of a branch that is seeking.
    #[inline(always)]
    fn seeking_lanes<L: Lanes>(&self, branch: usize) -> u64 {
        let (first, flags) = (branch * FAN * FAN, &*self.outlet.bodies().flags);
        let (count, mut seeking) = ((self.outlet.bodies().len() - first).min(FAN * FAN), 0);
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
                        self.outlet.take(self.batch);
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
        let (courses, nearness, mut pairs) =
            (courses(self.outlet.bodies()), self.nearness, Sieve::EMPTY);
        let (first, count) = (leaf * FAN, (self.outlet.bodies().len() - leaf * FAN).min(FAN));
        while pairs.has_room()
            && let Some(other) = others.next_child()
        {
            let is_passive =
                nearness.has_passive && !self.outlet.bodies().is(other, flags::SEEKING);
            let found = if is_passive && self.outlet.bodies().is(other, flags::STALLED) {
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

impl Broadphase<'_> {
    #[inline(never)]
    pub fn find_pairs(
        &mut self,
        bodies: &mut Bodies,
        nearness: Nearness,
        sink: &mut impl PairSink,
        budget: &mut Budget,
        scratch: &mut Scratch,
    ) {
        let (awake, tree) = (bodies.awake(), &self.tree);
        let effort = Effort { allowed: SPARE + SPARE_PER_BALL * bodies.len(), ..Effort::default() };
        let (patches, outlet) =
            (bodies.patches_to_share(awake.len()), Direct { bodies, sink, budget });
        let effort = match patches {
            Some(patches) => share_search(tree, outlet, nearness, patches, effort, scratch),
            None => search(tree, outlet, nearness, awake, effort),
        };
        budget.note(effort.spent());
        // A few scattered seekers say nothing of the order.
        if 2 * effort.seekers > bodies.awake().len() {
            self.note_visits(effort.visits, effort.seekers.div_ceil(FAN));
        }
    }
}
