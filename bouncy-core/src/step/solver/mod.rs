//! Lasting contact: soft constraints in substeps, warm-started, with exact impacts run in between.
//!
//! The soft step and its relaxing pass follow Catto, "Solver2D" (2024). The solver takes only slow
//! approaches; it marks the balls of a fast one, and leaves them to be bounced at the true instant.

mod bodies;
mod pace;
mod pairs;
mod pass;
mod surfaces;
mod threshold;

use super::Engine;

use crate::store::flags;

/// Substeps after which gaps are measured again.
const MEASURED_EVERY: usize = 4;

impl Engine<'_> {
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
            self.set_pace(overlap);
            self.frame.divide(self.contacts.book.pace.substeps());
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
            let is_measuring = self.run_impacts()
                || (next.is_multiple_of(MEASURED_EVERY) && next < self.frame.substeps);
            self.move_bodies(is_measuring);
            self.frame.now = next as f32 * substep;
            self.follow_surfaces();
            self.relax_pairs(is_measuring);
            self.push_surfaces(true);
        }
        self.unload_bodies();
        next
    }

    fn search(&mut self, ball: usize) {
        self.contacts.book.roving_searches += usize::from(self.balls.is(ball, flags::ROVING));
        self.balls.lower(ball, flags::ALERT);
        self.foresee(ball, 0);
    }

    #[cfg_attr(small, inline(never))]
    fn warm_start(&mut self) {
        let before = core::mem::replace(&mut self.contacts.book.substep, self.frame.substep);
        // Forces carry over, so impulses scale with the substep.
        let scale =
            if self.frame.substep < 2.0 * before { self.frame.substep / before } else { 2.0 };
        self.prepare_surfaces(scale);
        self.warm_pairs(scale);
    }
}
