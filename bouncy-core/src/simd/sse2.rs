//! Four lanes of SSE2, which every x86-64 has.

use super::{Lanes, Row};
use core::arch::x86_64::*;

#[cfg(feature = "lane-choice")]
pub(super) const NAME: &str = "sse2";

#[derive(Clone, Copy)]
pub(crate) struct Baseline(__m128);

#[derive(Clone, Copy)]
pub(crate) struct Mask(__m128);

operators! { Baseline:
    Add add _mm_add_ps,
    Sub sub _mm_sub_ps,
    Mul mul _mm_mul_ps,
    Div div _mm_div_ps,
}
operators! { Mask:
    BitAnd bitand _mm_and_ps,
    BitOr bitor _mm_or_ps,
}

impl Lanes for Baseline {
    const WIDTH: usize = 4;
    type Mask = Mask;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        // SAFETY: the target has SSE2.
        Self(unsafe { _mm_set1_ps(value) })
    }

    #[inline(always)]
    fn load(from: &[f32], at: usize) -> Self {
        // SAFETY: the target has SSE2, and the slice has four items.
        Self(unsafe { _mm_loadu_ps(from[at..at + 4].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [f32], at: usize) {
        // SAFETY: the target has SSE2, and the slice has four items.
        unsafe { _mm_storeu_ps(to[at..at + 4].as_mut_ptr(), self.0) }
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
        // SAFETY: the target has SSE2.
        Self(unsafe { _mm_sqrt_ps(self.0) })
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        // SAFETY: the target has SSE2.
        Self(unsafe { _mm_andnot_ps(_mm_set1_ps(-0.0), self.0) })
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        // SAFETY: the target has SSE2.
        Self(unsafe { _mm_min_ps(self.0, other.0) })
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        // SAFETY: the target has SSE2.
        Self(unsafe { _mm_max_ps(self.0, other.0) })
    }

    #[inline(always)]
    fn below(self, other: Self) -> Mask {
        // SAFETY: the target has SSE2.
        Mask(unsafe { _mm_cmplt_ps(self.0, other.0) })
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Mask {
        // SAFETY: the target has SSE2.
        Mask(unsafe { _mm_cmple_ps(self.0, other.0) })
    }

    #[inline(always)]
    fn select(mask: Mask, yes: Self, no: Self) -> Self {
        // SAFETY: the target has SSE2.
        Self(unsafe { _mm_or_ps(yes.only(mask).0, no.unless(mask).0) })
    }

    #[inline(always)]
    fn only(self, mask: Mask) -> Self {
        // SAFETY: the target has SSE2.
        Self(unsafe { _mm_and_ps(mask.0, self.0) })
    }

    #[inline(always)]
    fn unless(self, mask: Mask) -> Self {
        // SAFETY: the target has SSE2.
        Self(unsafe { _mm_andnot_ps(mask.0, self.0) })
    }

    #[inline(always)]
    fn without(mask: Mask, except: Mask) -> Mask {
        // SAFETY: the target has SSE2.
        Mask(unsafe { _mm_andnot_ps(except.0, mask.0) })
    }

    #[inline(always)]
    fn bits(mask: Mask) -> u32 {
        // SAFETY: the target has SSE2.
        unsafe { _mm_movemask_ps(mask.0) as u32 }
    }

    #[inline(always)]
    fn matches(words: &[u32], at: usize, bits: u32, value: u32) -> Mask {
        // SAFETY: the target has SSE2, and the slice has four items.
        unsafe {
            let words = _mm_loadu_si128(words[at..at + 4].as_ptr().cast());
            let found = _mm_and_si128(words, _mm_set1_epi32(bits as i32));
            Mask(_mm_castsi128_ps(_mm_cmpeq_epi32(found, _mm_set1_epi32(value as i32))))
        }
    }

    #[inline(always)]
    fn mark(words: &mut [u32], at: usize, clear: u32, set: u32, mask: Mask) {
        let words = words[at..at + 4].as_mut_ptr().cast();
        // SAFETY: the target has SSE2, and the slice has four items.
        unsafe {
            let kept = _mm_andnot_si128(_mm_set1_epi32(clear as i32), _mm_loadu_si128(words));
            let added = _mm_and_si128(_mm_castps_si128(mask.0), _mm_set1_epi32(set as i32));
            _mm_storeu_si128(words, _mm_or_si128(kept, added));
        }
    }
}

/// Transposes four by four.
#[inline(always)]
fn transpose([a, b, c, d]: [__m128; 4]) -> [__m128; 4] {
    // SAFETY: the target has SSE2.
    unsafe {
        let (low_ab, high_ab) = (_mm_unpacklo_ps(a, b), _mm_unpackhi_ps(a, b));
        let (low_cd, high_cd) = (_mm_unpacklo_ps(c, d), _mm_unpackhi_ps(c, d));
        [
            _mm_shuffle_ps::<0x44>(low_ab, low_cd),
            _mm_shuffle_ps::<0xee>(low_ab, low_cd),
            _mm_shuffle_ps::<0x44>(high_ab, high_cd),
            _mm_shuffle_ps::<0xee>(high_ab, high_cd),
        ]
    }
}
