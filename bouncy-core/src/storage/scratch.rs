//! Memory that holds nothing from one use to the next. Each use borrows all of it under a type of
//! its own, so two at once do not compile.

use super::columns;
use crate::pool::{Lent, divisible};
use crate::simd::Row;
use crate::solver::Note;

/// Rows for each ball.
pub(crate) const SCRATCH_ROWS: usize = 2;
/// The same where there may be links, and so an island of one ball.
pub(crate) const LINKED_SCRATCH_ROWS: usize = 4;

/// Half a row, in which a task keeps something that it has found.
pub(crate) type Entry = [f32; 2];
/// Equal balls list fewer than three pairs each, so this is enough for most searches.
pub(crate) const ENTRIES_A_BALL: usize = 2 * SCRATCH_ROWS;

pub(crate) struct Scratch<'a>(&'a mut [Row], Lent<&'a mut [Note]>);

impl<'a> Scratch<'a> {
    pub fn new(rows: &'a mut [Row]) -> Self {
        Self(rows, Lent::NONE)
    }

    pub fn lend(&mut self, notes: &'a mut [Note]) {
        self.1 = Lent::new(notes);
    }

    /// The rows, and beside them the notes that a step with a pool has.
    pub fn with_notes(&mut self) -> (Scratch<'_>, &mut [Note]) {
        (Scratch::new(self.0), self.1.get().map_or(&mut [], |notes| notes))
    }

    /// Two arrays, each with a row for every ball.
    #[inline]
    pub fn rows(&mut self) -> [&mut [Row]; SCRATCH_ROWS] {
        columns(self.0)
    }

    pub fn entries(&mut self) -> &mut [Entry] {
        self.0.as_flattened_mut().as_chunks_mut().0
    }

    /// `count` whole numbers, and the floats that are left.
    pub fn words(&mut self, count: usize) -> (Words<'_>, &mut [f32]) {
        let (words, rest) = self.0.as_flattened_mut().split_at_mut(count);
        (Words(words), rest)
    }
}

/// Whole numbers kept in an array of floats.
pub(crate) struct Words<'c>(&'c mut [f32]);

divisible!(Words<'_>: 0);

impl<'c> Words<'c> {
    #[inline]
    pub fn new(floats: &'c mut [f32]) -> Self {
        Self(floats)
    }

    #[inline(always)]
    pub fn first(&mut self, count: usize) -> Words<'_> {
        Words(&mut self.0[..count])
    }

    #[inline]
    pub fn get(&self, at: usize) -> u32 {
        self.0[at].to_bits()
    }

    #[inline]
    pub fn set(&mut self, at: usize, word: u32) {
        self.0[at] = f32::from_bits(word);
    }

    #[inline(always)]
    pub fn clear(&mut self, span: core::ops::Range<usize>) {
        self.0[span].fill(0.0);
    }
}
