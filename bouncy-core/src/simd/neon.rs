//! Four lanes of NEON.

use super::{Lanes, Row};
use core::arch::aarch64::*;

#[cfg(feature = "lane-choice")]
pub(super) const NAME: &str = "neon";

#[derive(Clone, Copy)]
pub(crate) struct Baseline(float32x4_t);

#[derive(Clone, Copy)]
pub(crate) struct Mask(uint32x4_t);

operators! { Baseline:
    Add add vaddq_f32,
    Sub sub vsubq_f32,
    Mul mul vmulq_f32,
    Div div vdivq_f32,
}
operators! { Mask:
    BitAnd bitand vandq_u32,
    BitOr bitor vorrq_u32,
}

impl Lanes for Baseline {
    const WIDTH: usize = 4;
    type Mask = Mask;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vdupq_n_f32(value) })
    }

    #[inline(always)]
    fn load(from: &[f32], at: usize) -> Self {
        // SAFETY: the target has NEON, and the slice has four items.
        Self(unsafe { vld1q_f32(from[at..at + 4].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [f32], at: usize) {
        // SAFETY: the target has NEON, and the slice has four items.
        unsafe { vst1q_f32(to[at..at + 4].as_mut_ptr(), self.0) }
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
        // SAFETY: the target has NEON.
        Self(unsafe { vsqrtq_f32(self.0) })
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vabsq_f32(self.0) })
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        // NEON's own minimum and maximum order ±0 differently.
        Self::select(self.below(other), self, other)
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self::select(other.below(self), self, other)
    }

    #[inline(always)]
    fn below(self, other: Self) -> Mask {
        // SAFETY: the target has NEON.
        Mask(unsafe { vcltq_f32(self.0, other.0) })
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Mask {
        // SAFETY: the target has NEON.
        Mask(unsafe { vcleq_f32(self.0, other.0) })
    }

    #[inline(always)]
    fn select(mask: Mask, yes: Self, no: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vbslq_f32(mask.0, yes.0, no.0) })
    }

    #[inline(always)]
    fn without(mask: Mask, except: Mask) -> Mask {
        // SAFETY: the target has NEON.
        Mask(unsafe { vbicq_u32(mask.0, except.0) })
    }

    #[inline(always)]
    fn bits(mask: Mask) -> u32 {
        // SAFETY: the target has NEON, and the array has four items.
        unsafe { vaddvq_u32(vandq_u32(mask.0, vld1q_u32([1, 2, 4, 8].as_ptr()))) }
    }

    #[inline(always)]
    fn matches(words: &[u32], at: usize, bits: u32, value: u32) -> Mask {
        // SAFETY: the target has NEON, and the slice has four items.
        Mask(unsafe {
            let found = vandq_u32(vld1q_u32(words[at..at + 4].as_ptr()), vdupq_n_u32(bits));
            vceqq_u32(found, vdupq_n_u32(value))
        })
    }

    #[inline(always)]
    fn mark(words: &mut [u32], at: usize, clear: u32, set: u32, mask: Mask) {
        let words = words[at..at + 4].as_mut_ptr();
        // SAFETY: the target has NEON, and the slice has four items.
        unsafe {
            let kept = vbicq_u32(vld1q_u32(words), vdupq_n_u32(clear));
            vst1q_u32(words, vorrq_u32(kept, vandq_u32(mask.0, vdupq_n_u32(set))));
        }
    }
}

#[inline(always)]
fn transpose([a, b, c, d]: [float32x4_t; 4]) -> [float32x4_t; 4] {
    // SAFETY: the target has NEON.
    unsafe {
        let (low_ac, high_ac) = (vzip1q_f32(a, c), vzip2q_f32(a, c));
        let (low_bd, high_bd) = (vzip1q_f32(b, d), vzip2q_f32(b, d));
        [
            vzip1q_f32(low_ac, low_bd),
            vzip2q_f32(low_ac, low_bd),
            vzip1q_f32(high_ac, high_bd),
            vzip2q_f32(high_ac, high_bd),
        ]
    }
}
