//! A heap world's arrays.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

const CACHE_LINE: usize = 64;

/// An array that starts on a cache line where its items allow, so that no load of a whole vector
/// straddles two.
pub(crate) struct Array<T> {
    items: Vec<T>,
    /// The items before this one are padding.
    start: usize,
}

impl<T: Copy + Default> Array<T> {
    pub const EMPTY: Self = Self { items: Vec::new(), start: 0 };
    const MOST_PADDING: usize = CACHE_LINE / size_of::<T>();

    /// An empty array in a buffer with room for its padding.
    fn within(mut items: Vec<T>) -> Self {
        let bytes = items.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let start = bytes / size_of::<T>();
        items.resize(start, T::default());
        Self { items, start }
    }

    pub fn allocated_bytes(&self) -> usize {
        self.items.capacity() * size_of::<T>()
    }

    fn capacity(&self) -> usize {
        self.items.capacity() - self.start
    }

    /// Makes room for `count` items in all, and says whether that was possible.
    pub fn reserve(&mut self, count: usize) -> bool {
        if count <= self.capacity() {
            return true;
        }
        let mut items = Vec::new();
        if items.try_reserve_exact(count.saturating_add(Self::MOST_PADDING)).is_err() {
            return false;
        }
        let old = core::mem::replace(self, Self::within(items));
        self.items.extend_from_slice(&old);
        true
    }

    /// Makes each of its `columns` at least `length` long, keeping what they hold.
    pub fn lengthen(&mut self, columns: usize, length: usize) -> bool {
        let old = self.len() / columns;
        if length <= old {
            return true;
        }
        if !self.reserve(columns * length) {
            return false;
        }
        self.items.resize(self.start + columns * length, T::default());
        for column in (1..columns).rev() {
            self.copy_within(column * old..(column + 1) * old, column * length);
            self[(column - 1) * length + old..column * length].fill(T::default());
        }
        true
    }
}

impl<T: Copy + Default> Clone for Array<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::EMPTY;
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        if source.len() > self.capacity() {
            *self = Self::within(Vec::with_capacity(source.len() + Self::MOST_PADDING));
        }
        self.items.truncate(self.start);
        self.items.extend_from_slice(source);
    }
}

impl<T> Deref for Array<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items[self.start..]
    }
}

impl<T> DerefMut for Array<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[self.start..]
    }
}
