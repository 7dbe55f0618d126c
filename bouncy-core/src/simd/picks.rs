//! Gathering and scattering rows.

use super::{Lanes, Row};
use core::marker::PhantomData;

/// An index for each lane, checked once against a bound so that every use can skip the check.
#[derive(Clone, Copy)]
pub(crate) struct Picks<'i, L> {
    indices: &'i [u32],
    bound: usize,
    lanes: PhantomData<L>,
}

impl<'i, L: Lanes> Picks<'i, L> {
    #[cfg_attr(not(small), inline(always))]
    pub fn new(indices: &'i [u32], at: usize, bound: usize) -> Self {
        let indices = &indices[at..at + L::WIDTH];
        assert!(L::all_below(indices, bound as u32));
        Self { indices, bound, lanes: PhantomData }
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn gather(self, rows: &[Row]) -> [L; 4] {
        let rows = &rows[..self.bound];
        // SAFETY: every index is below the bound, which is the length of `rows`.
        L::from_rows(|lane| unsafe { rows.get_unchecked(self.indices[lane] as usize) })
    }

    #[inline(always)]
    pub fn pick(self, column: &[f32]) -> L {
        let (column, mut values) = (&column[..self.bound], [0.0; 8]);
        for (value, &index) in values.iter_mut().zip(self.indices) {
            // SAFETY: every index is below the bound, which is the length of `column`.
            *value = *unsafe { column.get_unchecked(index as usize) };
        }
        L::load(&values, 0)
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn scatter(self, columns: [L; 4], rows: &mut [Row]) {
        let rows = &mut rows[..self.bound];
        L::to_rows(columns, |lane, row| {
            // SAFETY: every index is below the bound, which is the length of `rows`.
            *unsafe { rows.get_unchecked_mut(self.indices[lane] as usize) } = row
        });
    }
}
