//! Lasting contact: soft constraints in substeps, warm-started, with exact impacts run in between.
//!
//! The soft step and its relaxing pass follow Catto, "Solver2D" (2024). The solver takes only slow
//! approaches; it marks the balls of a fast one, and leaves them to be bounced at the true instant.

mod bodies;
mod pairs;
mod surfaces;
mod threshold;

use super::Engine;
use crate::store::flags;

const FEWEST_SUBSTEPS: usize = 4;
const MOST_SUBSTEPS: usize = 32;
/// Overlaps above these, in radii of the smaller ball, call for another substep.
const MEAN_OVERLAP: f32 = 0.008;
const WORST_OVERLAP: f32 = 0.06;
/// Frames of ease after which a substep is given up. Fewer keep a heavy load shaking.
const PATIENCE: u8 = 30;

/// How deep the listed pairs are in each other, in radii of the smaller ball.
#[derive(Clone, Copy)]
struct Overlap {
    mean: f32,
    worst: f32,
}

impl Engine<'_> {
    pub(super) fn substeps(&self) -> usize {
        FEWEST_SUBSTEPS + usize::from(self.contacts.book.extra_substeps)
    }

    /// Runs substeps from number `first` until the frame ends or the list goes out of date, and
    /// returns the number of the next.
    pub(super) fn solve(&mut self, first: usize) -> usize {
        let substep = self.frame.substep;
        (self.frame.is_solving, self.frame.horizon, self.frame.now) =
            (true, substep, first as f32 * substep);
        let book = &self.contacts.book;
        // A search costs about as much as listing two balls.
        if !book.current || book.jammed || 2 * book.roving_searches > self.census.awake.len() {
            self.relist(self.frame.length - self.frame.now);
        }
        self.load_bodies();
        let overlap = self.warm_start();
        if first == 0 {
            self.choose_substeps(overlap);
        }

        let mut next = first;
        while next < self.frame.substeps && (next == first || self.contacts.book.current) {
            self.kick_bodies(next == first);
            self.push_pairs();
            self.push_surfaces(false);
            next += 1;
            self.adopt_velocities(next == self.frame.substeps);
            self.for_each_with(flags::ALERT | flags::ROVING, Self::search);
            self.run_impacts();
            self.move_bodies();
            self.frame.now = next as f32 * substep;
            self.follow_surfaces();
            self.relax_pairs();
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

    fn warm_start(&mut self) -> Overlap {
        let before = core::mem::replace(&mut self.contacts.book.substep, self.frame.substep);
        // Forces carry over, so impulses scale with the substep.
        let scale =
            if self.frame.substep < 2.0 * before { self.frame.substep / before } else { 2.0 };
        self.prepare_surfaces(scale);
        self.prepare_pairs(scale)
    }

    /// Overlap goes as one over the square of the number of substeps.
    fn choose_substeps(&mut self, overlap: Overlap) {
        let substeps = self.substeps();
        let book = &mut *self.contacts.book;
        let strain =
            crate::simd::Lanes::greater(overlap.mean / MEAN_OVERLAP, overlap.worst / WORST_OVERLAP);
        let ratio = substeps as f32 / (substeps - 1) as f32;
        book.easy_frames =
            if strain * ratio * ratio < 0.5 { book.easy_frames.saturating_add(1) } else { 0 };
        if strain > 1.0 && substeps < MOST_SUBSTEPS {
            book.extra_substeps += 1;
        } else if book.easy_frames >= PATIENCE && substeps > FEWEST_SUBSTEPS {
            (book.extra_substeps, book.easy_frames) = (book.extra_substeps - 1, 0);
        }
    }
}
