//! Four lanes of WebAssembly SIMD.

use super::{Lanes, Row};
use core::arch::wasm32::*;

#[cfg(feature = "lane-choice")]
pub(super) const NAME: &str = "simd128";

#[derive(Clone, Copy)]
pub(crate) struct Baseline(v128);

#[derive(Clone, Copy)]
pub(crate) struct Mask(v128);

operators! { Baseline:
    Add add f32x4_add,
    Sub sub f32x4_sub,
    Mul mul f32x4_mul,
    Div div f32x4_div,
}
operators! { Mask:
    BitAnd bitand v128_and,
    BitOr bitor v128_or,
}

impl Lanes for Baseline {
    const WIDTH: usize = 4;
    type Mask = Mask;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(f32x4_splat(value))
    }

    #[inline(always)]
    fn load(from: &[f32], at: usize) -> Self {
        // SAFETY: the slice has four items, and WebAssembly needs no alignment.
        Self(unsafe { v128_load(from[at..at + 4].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [f32], at: usize) {
        // SAFETY: the slice has four items, and WebAssembly needs no alignment.
        unsafe { v128_store(to[at..at + 4].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn from_rows<'a>(row: impl Fn(usize) -> &'a Row) -> [Self; 4] {
        let [a, b, c, d] = transpose([
            Self::load(row(0), 0).0,
            Self::load(row(1), 0).0,
            Self::load(row(2), 0).0,
            Self::load(row(3), 0).0,
        ]);
        [Self(a), Self(b), Self(c), Self(d)]
    }

    #[inline(always)]
    fn to_rows(columns: [Self; 4], mut put: impl FnMut(usize, Row)) {
        let [a, b, c, d] = columns;
        for (lane, vector) in transpose([a.0, b.0, c.0, d.0]).into_iter().enumerate() {
            let mut row = [0.0; 4];
            Self(vector).store(&mut row, 0);
            put(lane, row);
        }
    }

    #[inline(always)]
    fn root(self) -> Self {
        Self(f32x4_sqrt(self.0))
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        Self(f32x4_abs(self.0))
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        // The pseudo-minimum and pseudo-maximum give their first operand on a tie.
        Self(f32x4_pmin(other.0, self.0))
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self(f32x4_pmax(other.0, self.0))
    }

    #[inline(always)]
    fn below(self, other: Self) -> Mask {
        Mask(f32x4_lt(self.0, other.0))
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Mask {
        Mask(f32x4_le(self.0, other.0))
    }

    #[inline(always)]
    fn select(mask: Mask, yes: Self, no: Self) -> Self {
        Self(v128_bitselect(yes.0, no.0, mask.0))
    }

    #[inline(always)]
    fn without(mask: Mask, except: Mask) -> Mask {
        Mask(v128_andnot(mask.0, except.0))
    }

    #[inline(always)]
    fn bits(mask: Mask) -> u32 {
        i32x4_bitmask(mask.0).into()
    }

    #[inline(always)]
    fn matches(words: &[u32], at: usize, bits: u32, value: u32) -> Mask {
        // SAFETY: the slice has four items, and WebAssembly needs no alignment.
        let words = unsafe { v128_load(words[at..at + 4].as_ptr().cast()) };
        Mask(i32x4_eq(v128_and(words, u32x4_splat(bits)), u32x4_splat(value)))
    }

    #[inline(always)]
    fn mark(words: &mut [u32], at: usize, clear: u32, set: u32, mask: Mask) {
        let words = words[at..at + 4].as_mut_ptr().cast();
        // SAFETY: the slice has four items, and WebAssembly needs no alignment.
        unsafe {
            let kept = v128_andnot(v128_load(words), u32x4_splat(clear));
            v128_store(words, v128_or(kept, v128_and(mask.0, u32x4_splat(set))));
        }
    }
}

#[inline(always)]
fn transpose([a, b, c, d]: [v128; 4]) -> [v128; 4] {
    let (low, high) = (i32x4_shuffle::<0, 4, 1, 5>, i32x4_shuffle::<2, 6, 3, 7>);
    let (low_ac, high_ac, low_bd, high_bd) = (low(a, c), high(a, c), low(b, d), high(b, d));
    [low(low_ac, low_bd), high(low_ac, low_bd), low(high_ac, high_bd), high(high_ac, high_bd)]
}
