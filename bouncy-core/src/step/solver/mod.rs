//! Lasting contact: soft constraints in substeps, warm-started, with exact impacts run in between.
//!
//! The soft step and its relaxing pass follow Catto, "Solver2D" (2024). The solver takes only slow
//! approaches; it marks the balls of a fast one, and leaves them to be bounced at the true instant.

mod bodies;
mod pairs;
mod surfaces;
mod threshold;

use super::Engine;
use crate::simd::Lanes;
use crate::store::flags;

const FEWEST_SUBSTEPS: usize = 4;
const MOST_SUBSTEPS: usize = 32;
/// Overlaps above these, in radii of the smaller ball, call for another substep.
const MEAN_OVERLAP: f32 = 0.008;
const WORST_OVERLAP: f32 = 0.075;
const FORESEEN_OVERLAP: f32 = 0.015;
/// Beyond this many balls the overlaps may grow as a pile's depth does, up to a factor, so that the
/// time of a step stays linear in the number of balls.
const LARGE_PILE: f32 = 10_000.0;
const MOST_LEEWAY: f32 = 4.0;
/// Frames of ease after which a substep is given up. Fewer keep a heavy load shaking.
const PATIENCE: u8 = 30;

/// How deep the listed pairs are in each other, in radii of the smaller ball.
#[derive(Clone, Copy)]
struct Overlap {
    mean: f32,
    worst: f32,
    /// About how far the heaviest ball on a light one will sink into it.
    foreseen: f32,
}

impl Engine<'_> {
    pub(super) fn substeps(&self) -> usize {
        FEWEST_SUBSTEPS + usize::from(self.contacts.book.extra_substeps)
    }

    /// Runs substeps from number `first` until the frame ends or the list goes out of date, and
    /// returns the number of the next.
    pub(super) fn solve(&mut self, first: usize) -> usize {
        (self.frame.is_solving, self.frame.now) = (true, first as f32 * self.frame.substep);
        let book = &self.contacts.book;
        // A search costs about as much as listing two balls.
        if !book.current || book.jammed || 2 * book.roving_searches > self.census.awake.len() {
            self.relist_and_loosen_jams(self.frame.length - self.frame.now);
        }
        self.load_bodies();
        let overlap = self.measure_pairs();
        if first == 0 {
            self.choose_substeps(overlap);
            self.frame.divide(self.substeps());
        }
        self.warm_start();
        let substep = self.frame.substep;
        self.frame.horizon = substep;

        let mut next = first;
        while next < self.frame.substeps && (next == first || self.contacts.book.current) {
            self.kick_bodies(next == first);
            self.push_pairs();
            self.push_surfaces(false);
            next += 1;
            self.adopt_velocities();
            self.for_each_with(flags::ALERT | flags::ROVING, Self::search);
            // Gaps follow from velocities unless an impact has broken a path, but drift if left too long.
            let is_measuring =
                self.run_impacts() || (next % FEWEST_SUBSTEPS == 0 && next < self.frame.substeps);
            self.move_bodies(is_measuring);
            self.frame.now = next as f32 * substep;
            self.follow_surfaces();
            if is_measuring {
                self.relax_pairs::<true>()
            } else {
                self.relax_pairs::<false>()
            }
            self.push_surfaces(true);
        }
        self.unload_bodies();
        next
    }

    fn search(&mut self, ball: usize) {
        self.contacts.book.roving_searches += usize::from(self.balls.is(ball, flags::ROVING));
        self.balls.flags[ball] &= !flags::ALERT;
        self.foresee(ball, 0);
    }

    fn warm_start(&mut self) {
        let before = core::mem::replace(&mut self.contacts.book.substep, self.frame.substep);
        // Forces carry over, so impulses scale with the substep.
        let scale =
            if self.frame.substep < 2.0 * before { self.frame.substep / before } else { 2.0 };
        self.prepare_surfaces(scale);
        self.warm_pairs(scale);
    }

    /// Overlap goes as one over the square of the number of substeps.
    fn choose_substeps(&mut self, overlap: Overlap) {
        let substeps = self.substeps();
        let leeway = (self.census.awake.len() as f32 / LARGE_PILE).root().clamp(1.0, MOST_LEEWAY);
        let book = &mut *self.contacts.book;
        // Overlaps that the knocks of a falling pile make are gone when it lands.
        book.agitation = self.frame.agitation.greater(0.93 * book.agitation);
        let strain = (overlap.mean / (MEAN_OVERLAP * leeway + 0.3 * book.agitation))
            .greater(overlap.worst / (WORST_OVERLAP * leeway + 8.0 * book.agitation));
        // Stiffening a contact that is already deep would throw the heavy ball off, so get there first.
        let burden = overlap.foreseen / FORESEEN_OVERLAP;
        let strain = strain.greater(burden);
        let ratio = substeps as f32 / (substeps - 1) as f32;
        book.easy_frames =
            if strain * ratio * ratio < 0.5 { book.easy_frames.saturating_add(1) } else { 0 };
        if strain > 1.0 && substeps < MOST_SUBSTEPS {
            let wanted = (substeps as f32 * burden.root() + 1.0) as usize;
            book.extra_substeps =
                (wanted.clamp(substeps + 1, MOST_SUBSTEPS) - FEWEST_SUBSTEPS) as u8;
        } else if book.easy_frames >= PATIENCE && substeps > FEWEST_SUBSTEPS {
            (book.extra_substeps, book.easy_frames) = (book.extra_substeps - 1, 0);
        }
    }
}
