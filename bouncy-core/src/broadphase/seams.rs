//! Searching a tree across the seams of a periodic box.

use super::{Nearness, Tree, Walk};
use crate::bodies::{Bodies, flags};
use crate::events::Budget;
use crate::geometry::Period;
use crate::simd::Lanes;
use crate::{Bounds, Vec2};

/// Visits that the search for pairs over the seams may make for each ball.
const VISITS_A_BALL: u32 = 128;
const SPARE_VISITS: u32 = 16_384;

/// Two balls that may touch once the first, which is seeking, has been moved by `shift`.
#[derive(Clone, Copy)]
pub(crate) struct SeamPair {
    pub ball: usize,
    pub other: usize,
    pub shift: Vec2,
    /// No other image of the pair goes on the contact list.
    pub is_nearest: bool,
}

impl Tree<'_> {
    /// The box around every item. There must be one.
    #[inline]
    pub fn root(&self) -> Bounds {
        self.around(self.top, 0)
    }

    /// As [`next`](Self::next), but it goes on among the items' images.
    #[inline(always)]
    pub fn next_repeating(&self, walk: &mut Walk, period: Period) -> Option<usize> {
        match self.next(walk) {
            None if period.repeats() => self.next_among_images(walk, period),
            item => item,
        }
    }

    fn next_among_images(&self, walk: &mut Walk, period: Period) -> Option<usize> {
        if self.starts[1] == 0 {
            return None;
        }
        // Only a tree of one leaf is visited by a search that misses it. That must not count, or
        // the work, and so the result, would depend on how much room a world has for obstacles.
        let (last, root) = (walk.image(), self.root());
        if last == 0 && !walk.area.meets(root) {
            walk.visits = 0;
        }
        for image in period.images().filter(|&image| image > last) {
            let shift = period.shift(walk.image()) - period.shift(image);
            if walk.area.shifted(shift).meets(root) {
                walk.restart(self, shift, image);
                if let Some(item) = self.next(walk) {
                    return Some(item);
                }
            }
        }
        None
    }

    /// Finds the pairs that meet only across a seam, of which at least one ball is seeking.
    pub fn find_pairs_over_seams(
        &self,
        bodies: &mut Bodies,
        nearness: Nearness,
        budget: &mut Budget,
        mut take: impl FnMut(&mut Bodies, SeamPair),
    ) {
        if bodies.len() < 2 {
            return;
        }
        let (period, root, mut visits) = (bodies.period, self.root(), 0u32);
        let allowed =
            VISITS_A_BALL.saturating_mul(bodies.len() as u32).saturating_add(SPARE_VISITS);
        // The other images give the same pairs the other way round.
        for shift in period
            .images()
            .filter(|image| 2 * image <= Period::IMAGES)
            .map(|image| period.shift(image))
        {
            let mut border = self.search(root.shifted(-shift));
            while let Some(a) = self.next(&mut border) {
                let mut walk = self.search(self.get(a).shifted(shift));
                while let Some(b) = self.next(&mut walk) {
                    let is_first =
                        bodies.is(a, flags::SEEKING) && (a < b || !bodies.is(b, flags::SEEKING));
                    let (ball, other, shift) =
                        if is_first { (a, b, shift) } else { (b, a, -shift) };
                    if a != b
                        && bodies.is(ball, flags::SEEKING)
                        && nearness.holds(bodies, ball, other, shift)
                    {
                        let is_direct = self.get(a).meets(self.get(b))
                            && nearness.holds(bodies, ball, other, Vec2::ZERO);
                        let offset = bodies.position(ball) - bodies.position(other) + shift;
                        let is_nearest = !is_direct
                            && (offset - bodies.offset(ball, other)).taxicab()
                                < 0.5 * bodies.radii(a, b);
                        take(bodies, SeamPair { ball, other, shift, is_nearest });
                    }
                }
                visits = visits.saturating_add(walk.visits);
                if visits > allowed {
                    return budget.cut_short();
                }
            }
        }
        budget.note(visits as usize);
    }
}

impl Nearness {
    /// The test that the search within the box makes eight at a time.
    fn holds(&self, bodies: &Bodies, ball: usize, other: usize, shift: Vec2) -> bool {
        let (offset, radii) =
            (bodies.position(ball) - bodies.position(other) + shift, bodies.radii(ball, other));
        let reach = (radii * self.stretch).greater(radii + self.sag);
        let fall =
            offset.dot(bodies.relative_velocity(other, ball)).greater(0.0) * (2.0 * self.duration);
        bodies.is(other, flags::STALLED) || offset.length_squared() <= reach * reach + fall
    }
}
