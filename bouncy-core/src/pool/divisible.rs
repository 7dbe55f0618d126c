//! Cutting borrowed columns into parts that tasks can own.

use core::ops::Range;

/// Something with columns that have an item for each ball, or for each contact.
pub(crate) trait Divisible: Sized {
    /// Parts with the first `count` items of each column, or with all of one that has fewer.
    fn take_front(&mut self, count: usize) -> Self;

    /// A part for each of some spans, which are in order. It counts its items from the span's start.
    fn parts(
        &mut self,
        spans: impl Iterator<Item = Range<usize>>,
    ) -> impl Iterator<Item = (Range<usize>, Self)> {
        let mut taken = 0;
        spans.map(move |span| {
            if span.start > taken {
                self.take_front(span.start - taken);
            }
            taken = span.end;
            (span.clone(), self.take_front(span.len()))
        })
    }
}

/// Makes a struct [`Divisible`] by some of its fields. Every part gets a copy of the others.
macro_rules! divisible {
    ($type:ty: $($field:tt)*) => {
        impl $crate::pool::Divisible for $type {
            #[inline]
            #[allow(unused_variables, clippy::needless_update, reason = "it may be none, or all")]
            fn take_front(&mut self, count: usize) -> Self {
                Self { $($field: $crate::pool::Divisible::take_front(&mut self.$field, count),)* ..*self }
            }
        }
    };
}
pub(crate) use divisible;

impl<T> Divisible for &mut [T] {
    #[inline]
    fn take_front(&mut self, count: usize) -> Self {
        self.split_off_mut(..count.min(self.len())).unwrap_or_default()
    }
}

impl<T> Divisible for &[T] {
    #[inline]
    fn take_front(&mut self, count: usize) -> Self {
        self.split_off(..count.min(self.len())).unwrap_or_default()
    }
}

impl<T: Divisible, const N: usize> Divisible for [T; N] {
    #[inline]
    fn take_front(&mut self, count: usize) -> Self {
        self.each_mut().map(|column| column.take_front(count))
    }
}

impl<A: Divisible, B: Divisible> Divisible for (A, B) {
    #[inline]
    fn take_front(&mut self, count: usize) -> Self {
        (self.0.take_front(count), self.1.take_front(count))
    }
}
