//! Gathering and scattering rows.

use super::{Lanes, Row};
use core::marker::PhantomData;
use core::ops::Range;

/// An index for each lane, checked once against a bound so that every use can skip the check.
#[derive(Clone, Copy)]
pub(crate) struct Picks<'i, L> {
    /// Times `unit`, each is where a row below `bound` starts, in bytes.
    places: &'i [u32],
    unit: usize,
    bound: usize,
    lanes: PhantomData<L>,
}

impl<'i, L: Lanes> Picks<'i, L> {
    #[cfg_attr(not(small), inline(always))]
    pub fn new(indices: &'i [u32], at: usize, bound: usize) -> Self {
        let places = &indices[at..at + L::WIDTH];
        assert!(L::all_below(places, bound as u32));
        Self { places, unit: size_of::<Row>(), bound, lanes: PhantomData }
    }

    #[inline(always)]
    fn bytes(&self, lane: usize) -> usize {
        self.places[lane] as usize * self.unit
    }

    #[inline(always)]
    #[cfg(not(small))]
    pub fn pick(self, column: &[f32]) -> L {
        let (column, mut values) = (&column[..self.bound], [0.0; 8]);
        for (lane, value) in values[..L::WIDTH].iter_mut().enumerate() {
            // SAFETY: every index is below the bound, which is the length of `column`.
            *value = *unsafe { column.get_unchecked(self.bytes(lane) / size_of::<Row>()) };
        }
        L::load(&values, 0)
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn gather(self, rows: &[Row]) -> [L; 4] {
        let rows = rows[..self.bound].as_ptr();
        // SAFETY: each place is the start of a row below the bound, which `rows` has.
        L::from_rows(|lane| unsafe { &*rows.byte_add(self.bytes(lane)) })
    }

    #[cfg_attr(not(small), inline(always))]
    pub fn scatter(self, columns: [L; 4], rows: &mut [Row]) {
        let rows = rows[..self.bound].as_mut_ptr();
        // SAFETY: each place is the start of a row below the bound, which `rows` has.
        L::to_rows(columns, |lane, row| unsafe { *rows.byte_add(self.bytes(lane)) = row });
    }
}

/// Many indices, checked and turned into bytes together. Each use then takes one instruction fewer.
pub(crate) struct PickList<const N: usize> {
    bytes: [u32; N],
    bound: usize,
}

impl<const N: usize> PickList<N> {
    /// The indices must be among `rows`, from whose start they are then counted.
    #[inline(always)]
    pub fn new(indices: &[u32], at: usize, rows: Range<usize>) -> Self {
        let (indices, mut bytes, mut greatest) = (&indices[at..at + N], [0; N], 0);
        let (first, bound) = (rows.start as u32, rows.end - rows.start);
        for (bytes, index) in bytes.iter_mut().zip(indices) {
            let index = index.wrapping_sub(first);
            (*bytes, greatest) = (index.wrapping_mul(size_of::<Row>() as u32), index.max(greatest));
        }
        // Wrapping leaves a multiple of a row's size, and only makes it smaller.
        assert!((greatest as usize) < bound);
        Self { bytes, bound }
    }

    #[inline(always)]
    pub fn picks<L: Lanes>(&self, at: usize) -> Picks<'_, L> {
        let places = &self.bytes[at..at + L::WIDTH];
        Picks { places, unit: 1, bound: self.bound, lanes: PhantomData }
    }
}
