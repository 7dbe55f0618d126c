//! Statistics that come out the same in lanes of any width.

use super::Lanes;

/// The mean and the largest of the positive values in a run. Value number n goes to sum n modulo
/// eight, so the additions happen in one order whatever the width.
#[derive(Default)]
pub(crate) struct Tally {
    sums: [f32; 8],
    counts: [f32; 8],
    largest: [f32; 8],
    next: usize,
}

impl Tally {
    /// `values` are zero or more. Whole vectors must come before single values.
    #[cfg_attr(not(small), inline(always))]
    pub fn add<L: Lanes>(&mut self, values: L) {
        let at = self.next % 8 / L::WIDTH * L::WIDTH;
        (L::load(&self.sums, at) + values).store(&mut self.sums, at);
        (L::load(&self.counts, at) + L::splat(1.0).only(L::zero().below(values)))
            .store(&mut self.counts, at);
        L::load(&self.largest, at).greater(values).store(&mut self.largest, at);
        self.next += L::WIDTH;
    }

    pub fn mean(&self) -> f32 {
        let sum = |lanes: &[f32; 8]| lanes.iter().fold(0.0, |sum, lane| sum + lane);
        sum(&self.sums) / sum(&self.counts).greater(1.0)
    }

    pub fn largest(&self) -> f32 {
        self.largest.into_iter().fold(0.0, f32::greater)
    }
}
