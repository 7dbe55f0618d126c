//! Values as little-endian bytes. Each type has one width, so a table can be read at any row.

use core::marker::PhantomData;
use core::ops::Range;

pub(crate) trait Field: Sized {
    const WIDTH: usize;

    fn put(&self, out: &mut Writer);
    /// `None` if the bytes run out, or are no such value.
    fn take(input: &mut Reader) -> Option<Self>;
}

/// Writes a struct as its fields, in the order given. One that is left out fails to compile.
macro_rules! fields {
    ($type:ident { $($field:ident),* $(,)? }) => {
        const _: () = {
            use $crate::snapshot::{Field, Reader, Writer, width_of};

            impl Field for $type {
                const WIDTH: usize = 0 $(+ width_of(|it: &Self| &it.$field))*;

                fn put(&self, out: &mut Writer) {
                    let Self { $($field),* } = self;
                    $(out.put($field);)*
                }

                fn take(input: &mut Reader) -> Option<Self> {
                    Some(Self { $($field: input.take()?),* })
                }
            }
        };
    };
}
pub(crate) use fields;

pub(crate) const fn width_of<S, T: Field>(_: fn(&S) -> &T) -> usize {
    T::WIDTH
}

/// Counts what does not fit, so one with no room at all measures.
pub(crate) struct Writer<'a> {
    bytes: &'a mut [u8],
    at: usize,
}

impl<'a> Writer<'a> {
    pub fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes, at: 0 }
    }

    pub fn written(&self) -> usize {
        self.at
    }

    #[inline]
    fn advance(&mut self, count: usize) -> Option<&mut [u8]> {
        let start = self.at;
        self.at = start.saturating_add(count);
        self.bytes.get_mut(start..self.at)
    }

    #[inline]
    pub fn put<T: Field>(&mut self, value: &T) {
        value.put(self);
    }

    /// Fills with zeros to `width` bytes from `start`.
    pub fn pad(&mut self, start: usize, width: usize) {
        if let Some(room) = self.advance(width - (self.at - start).min(width)) {
            room.fill(0);
        }
    }

    /// Writes a count, and then the rows.
    pub fn table<T: Field>(&mut self, rows: impl Iterator<Item = T>) {
        let (start, mut count) = (self.at, 0u32);
        self.put(&count);
        let Some(head) = self.bytes.get(start..self.at).map(|_| start..self.at) else {
            self.advance(rows.count().saturating_mul(T::WIDTH));
            return;
        };
        for row in rows {
            self.put(&row);
            count += 1;
        }
        Writer::new(&mut self.bytes[head]).put(&count);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    #[inline]
    pub fn take<T: Field>(&mut self) -> Option<T> {
        T::take(self)
    }

    /// The next `width` bytes, of which a value may leave some as padding.
    pub fn part(&mut self, width: usize) -> Option<Self> {
        self.0.split_off(..width).map(Self)
    }

    /// A table, every row of which can be read.
    pub fn table<T: Field>(&mut self) -> Option<Table<'a, T>> {
        let count = self.take::<u32>()? as usize;
        let table = Table(self.part(count.checked_mul(T::WIDTH)?)?.0, PhantomData);
        (0..count).all(|at| table.get(at).is_some()).then_some(table)
    }
}

pub(crate) struct Table<'a, T>(&'a [u8], PhantomData<T>);

impl<T: Field> Table<'_, T> {
    pub fn len(&self) -> usize {
        self.0.len() / T::WIDTH
    }

    pub fn get(&self, at: usize) -> Option<T> {
        Reader(self.0.get(at.checked_mul(T::WIDTH)?..)?).take()
    }

    pub fn iter(&self) -> impl Iterator<Item = T> {
        (0..self.len()).filter_map(|at| self.get(at))
    }
}

/// For a chain of checks with `?`.
#[inline]
pub(crate) fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

/// The value at an index of one of an array's equal columns, or zero if it has yet to grow so far.
pub(crate) fn cell<T: Copy + Default>(items: &[T], columns: usize, column: usize, at: usize) -> T {
    let length = items.len() / columns;
    if at < length { items[column * length + at] } else { T::default() }
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Field for $type {
            const WIDTH: usize = size_of::<Self>();

            #[inline]
            fn put(&self, out: &mut Writer) {
                if let Some(room) = out.advance(Self::WIDTH) {
                    room.copy_from_slice(&self.to_le_bytes());
                }
            }

            #[inline]
            fn take(input: &mut Reader) -> Option<Self> {
                let (bytes, rest) = input.0.split_first_chunk()?;
                input.0 = rest;
                Some(Self::from_le_bytes(*bytes))
            }
        }
    )*};
}

integers!(u8 u32 u64);

/// A world keeps only finite numbers.
impl Field for f32 {
    const WIDTH: usize = u32::WIDTH;

    #[inline]
    fn put(&self, out: &mut Writer) {
        out.put(&self.to_bits());
    }

    #[inline]
    fn take(input: &mut Reader) -> Option<Self> {
        Some(Self::from_bits(input.take()?)).filter(|value| value.is_finite())
    }
}

impl Field for bool {
    const WIDTH: usize = u8::WIDTH;

    fn put(&self, out: &mut Writer) {
        out.put(&u8::from(*self));
    }

    fn take(input: &mut Reader) -> Option<Self> {
        [false, true].get(usize::from(input.take::<u8>()?)).copied()
    }
}

impl<T: Field> Field for Option<T> {
    const WIDTH: usize = bool::WIDTH + T::WIDTH;

    fn put(&self, out: &mut Writer) {
        let start = out.written();
        out.put(&self.is_some());
        self.iter().for_each(|value| out.put(value));
        out.pad(start, Self::WIDTH);
    }

    fn take(input: &mut Reader) -> Option<Self> {
        let mut input = input.part(Self::WIDTH)?;
        if input.take()? { input.take().map(Some) } else { Some(None) }
    }
}

impl<T: Field + Copy + Default, const N: usize> Field for [T; N] {
    const WIDTH: usize = N * T::WIDTH;

    fn put(&self, out: &mut Writer) {
        self.iter().for_each(|value| out.put(value));
    }

    fn take(input: &mut Reader) -> Option<Self> {
        let mut values = [T::default(); N];
        for value in &mut values {
            *value = input.take()?;
        }
        Some(values)
    }
}

impl<A: Field, B: Field> Field for (A, B) {
    const WIDTH: usize = A::WIDTH + B::WIDTH;

    fn put(&self, out: &mut Writer) {
        out.put(&self.0);
        out.put(&self.1);
    }

    fn take(input: &mut Reader) -> Option<Self> {
        Some((input.take()?, input.take()?))
    }
}

type Span = Range<u32>;
fields!(Span { start, end });
