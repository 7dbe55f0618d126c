//! The lane type that every kernel is written over, and the choice of back end.
//!
//! Every operation is exactly rounded and acts on each lane alone, so a kernel gives the same bits
//! at any width. `f32` is the one-lane back end: it serves targets without SIMD, and the ends of
//! ranges on the others.
#![allow(unsafe_code)]

/// Implements operators for a wrapped vector from the intrinsics that perform them.
#[allow(unused_macros, reason = "targets without SIMD have no back end to use it")]
macro_rules! operators {
    ($type:ident: $($trait:ident $method:ident $intrinsic:path,)*) => {$(
        impl core::ops::$trait for $type {
            type Output = Self;
            #[inline(always)]
            #[allow(unused_unsafe, reason = "some targets' intrinsics are safe")]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a back end is only used where the processor has its instructions.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )*};
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
#[cfg_attr(all(target_arch = "x86_64", target_feature = "sse2"), path = "sse2.rs")]
#[cfg_attr(all(target_arch = "aarch64", target_feature = "neon"), path = "neon.rs")]
#[cfg_attr(all(target_arch = "wasm32", target_feature = "simd128"), path = "simd128.rs")]
mod baseline;
mod picks;
mod portable;
mod wide;

pub(crate) use baseline::Baseline;
pub(crate) use picks::{PickList, Picks};
pub(crate) use wide::Wide;

use core::ops::{Add, BitAnd, BitOr, Div, Mul, Range, Sub};

/// Four floats that belong to one ball, loaded whole and transposed into lanes.
pub(crate) type Row = [f32; 4];

/// `WIDTH` floats side by side. Loads and stores start at index `at`, and are bounds-checked.
pub(crate) trait Lanes:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    const WIDTH: usize;
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask>;

    fn splat(value: f32) -> Self;
    fn load(from: &[f32], at: usize) -> Self;
    fn store(self, to: &mut [f32], at: usize);
    /// Transposes the rows that `row` gives for each lane.
    fn from_rows<'a>(row: impl Fn(usize) -> &'a Row) -> [Self; 4];
    /// Transposes back, and hands each lane's row to `put`.
    fn to_rows(columns: [Self; 4], put: impl FnMut(usize, Row));

    fn root(self) -> Self;
    fn magnitude(self) -> Self;
    /// `if self < other { self } else { other }`. Unlike `f32::min`, this fixes the result for ±0.
    fn lesser(self, other: Self) -> Self;
    /// `if self > other { self } else { other }`.
    fn greater(self, other: Self) -> Self;

    fn below(self, other: Self) -> Self::Mask;
    fn at_most(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// The lanes that are in `mask` and not in `except`.
    fn without(mask: Self::Mask, except: Self::Mask) -> Self::Mask;
    /// Bit n is lane n.
    fn bits(mask: Self::Mask) -> u32;

    /// The lanes in which the word's `bits` are `value`.
    fn matches(words: &[u32], at: usize, bits: u32, value: u32) -> Self::Mask;
    /// Clears `clear` in every word, then sets `set` in the lanes of `mask`.
    fn mark(words: &mut [u32], at: usize, clear: u32, set: u32, mask: Self::Mask);

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0.0)
    }

    /// Every lane.
    #[inline(always)]
    fn all() -> Self::Mask {
        Self::zero().at_most(Self::zero())
    }

    /// `self` in the lanes of `mask`, and zero in the others.
    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, Self::zero())
    }

    /// Zero in the lanes of `mask`, and `self` in the others.
    #[inline(always)]
    fn unless(self, mask: Self::Mask) -> Self {
        Self::select(mask, Self::zero(), self)
    }

    /// Clamped to ±`limit`.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    fn within(self, limit: Self) -> Self {
        self.lesser(limit).greater(Self::zero() - limit)
    }

    /// The lanes whose word has none of `bits`.
    #[inline(always)]
    fn lacks(words: &[u32], at: usize, bits: u32) -> Self::Mask {
        Self::matches(words, at, bits, 0)
    }

    /// The lanes whose word has any of `bits`.
    #[inline(always)]
    fn has(words: &[u32], at: usize, bits: u32) -> Self::Mask {
        Self::without(Self::all(), Self::lacks(words, at, bits))
    }

    #[cfg_attr(not(small), inline(always))]
    fn load_rows(rows: &[Row], at: usize) -> [Self; 4] {
        let rows = &rows[at..at + Self::WIDTH];
        Self::from_rows(|lane| &rows[lane])
    }

    #[cfg_attr(not(small), inline(always))]
    fn store_rows(columns: [Self; 4], rows: &mut [Row], at: usize) {
        let rows = &mut rows[at..at + Self::WIDTH];
        Self::to_rows(columns, |lane, row| rows[lane] = row);
    }

    /// Whether each of `WIDTH` words is below `bound`.
    #[inline(always)]
    fn all_below(words: &[u32], bound: u32) -> bool {
        words.iter().fold(true, |all, &word| all & (word < bound))
    }
}

/// Work that is compiled once for each back end. `run` and all it calls with lanes must be
/// `#[inline(always)]`, or it would be compiled without the instructions chosen at run time.
pub(crate) trait Job {
    type Output;
    fn run<L: Lanes>(self) -> Self::Output;
}

/// The body of a loop over balls or contacts, which handles `L::WIDTH` of them from `at`.
pub(crate) trait Kernel<Columns> {
    fn run<L: Lanes>(&mut self, columns: &mut Columns, at: usize);

    /// Whether the loop should end early, for scalar code to take over.
    #[inline(always)]
    fn is_interrupted(&self) -> bool {
        false
    }

    /// Runs over `range`, but one item at a time from `wide_end` on.
    #[inline(always)]
    fn sweep<L: Lanes>(
        &mut self,
        columns: &mut Columns,
        Range { start: mut at, end }: Range<usize>,
        wide_end: usize,
    ) {
        if L::WIDTH > 1
            && let Some(last) = wide_end.min(end).checked_sub(L::WIDTH)
        {
            while at <= last && !self.is_interrupted() {
                self.run::<L>(columns, at);
                at += L::WIDTH;
            }
        }
        while at < end && !self.is_interrupted() {
            self.run_one(columns, at);
            at += 1;
        }
    }

    /// Inside its loop, a body grows by a pointer for each column.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    fn run_one(&mut self, columns: &mut Columns, at: usize) {
        self.run::<f32>(columns, at);
    }
}

/// A question about `L::WIDTH` items from `at`, answered with a bit for each.
pub(crate) trait Probe {
    fn test<L: Lanes>(&self, at: usize) -> u32;

    /// Asks about `count` items, at most eight. `room` is the length of the arrays being read:
    /// whole vectors are loaded where they fit, and the surplus bits dropped.
    #[inline(always)]
    fn test_group<L: Lanes>(&self, at: usize, count: usize, room: usize) -> u32 {
        let mut bits = 0;
        if L::WIDTH > 1 && at + 8 <= room {
            for part in 0..8 / L::WIDTH {
                bits |= self.test::<L>(at + part * L::WIDTH) << (part * L::WIDTH);
            }
            return bits & ((1 << count) - 1);
        }
        for lane in 0..count {
            bits |= self.test::<f32>(at + lane) << lane;
        }
        bits
    }
}

/// Asks for an item to be brought into the cache, where the target has a way to.
#[inline(always)]
#[allow(unused_variables, reason = "most targets have no use for it")]
pub(crate) fn prefetch<T>(items: &[T], at: usize) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: the target has SSE, and a prefetch of any address is harmless.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(
            items.as_ptr().wrapping_add(at).cast(),
        );
    }
}

/// `condition`, with a hint to lay the code out for its being false.
#[inline(always)]
pub(crate) fn rarely(condition: bool) -> bool {
    #[cold]
    #[inline(always)]
    fn seldom_called() {}
    if condition {
        seldom_called();
    }
    condition
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> + Clone {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Which lanes a world uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Backend {
    /// The widest that the processor has.
    Widest,
    #[cfg(feature = "lane-choice")]
    Baseline,
    #[cfg(feature = "lane-choice")]
    Portable,
}

impl Backend {
    #[inline(always)]
    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if self == Self::Widest && avx2::is_available() {
            // SAFETY: the processor has AVX2, as just checked.
            return unsafe { avx2::run(job) };
        }
        #[cfg(feature = "lane-choice")]
        if self == Self::Portable {
            return run::<f32, J>(job);
        }
        run::<Baseline, J>(job)
    }
}

/// Out of line, so that the jobs' stack frames do not add up in their caller's.
#[cfg_attr(not(small), inline(never))]
fn run<L: Lanes, J: Job>(job: J) -> J::Output {
    job.run::<L>()
}

/// The name of each back end that this processor can run, narrowest first.
#[cfg(feature = "lane-choice")]
pub(crate) fn available() -> impl Iterator<Item = (&'static str, Backend)> {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    let widest = avx2::is_available().then_some(("avx2", Backend::Widest));
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    let widest = None;
    let baseline = (Baseline::WIDTH > 1).then_some((baseline::NAME, Backend::Baseline));
    [Some(("portable", Backend::Portable)), baseline, widest].into_iter().flatten()
}
