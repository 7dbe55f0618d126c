//! Eight lanes of AVX2, chosen at run time.
//!
//! The lane type is private, so its instructions are reached only through [`run`].

use super::{Job, Lanes, Row};
use core::arch::x86_64::*;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// # Safety
/// [`is_available`] must have returned true.
#[target_feature(enable = "avx2,bmi1,bmi2")]
pub(super) unsafe fn run<J: Job>(job: J) -> J::Output {
    job.run::<Avx2>()
}

#[inline]
pub(super) fn is_available() -> bool {
    const UNKNOWN: u8 = 2;
    // `cpuid` takes microseconds under a hypervisor, so ask once.
    static ANSWER: AtomicU8 = AtomicU8::new(UNKNOWN);
    // Miri cannot run `cpuid`, and a small build does not inline helpers into AVX2 code.
    // The narrower lanes give the same bits.
    if cfg!(miri) || cfg!(small) {
        return false;
    }
    if ANSWER.load(Relaxed) == UNKNOWN {
        ANSWER.store(detect().into(), Relaxed);
    }
    ANSWER.load(Relaxed) == 1
}

#[cold]
#[allow(unused_unsafe, reason = "`__cpuid` is safe only in newer compilers")]
fn detect() -> bool {
    const OSXSAVE_AND_AVX: u32 = 1 << 27 | 1 << 28;
    const BMI_AND_AVX2: u32 = 1 << 3 | 1 << 8 | 1 << 5;
    const SAVES_XMM_AND_YMM: u64 = 0b110;
    // SAFETY: every x86-64 has `cpuid`, and OSXSAVE says that it has `xgetbv`.
    unsafe {
        __cpuid(0).eax >= 7
            && __cpuid(1).ecx & OSXSAVE_AND_AVX == OSXSAVE_AND_AVX
            && _xgetbv(0) & SAVES_XMM_AND_YMM == SAVES_XMM_AND_YMM
            && __cpuid_count(7, 0).ebx & BMI_AND_AVX2 == BMI_AND_AVX2
    }
}

#[derive(Clone, Copy)]
struct Avx2(__m256);

#[derive(Clone, Copy)]
struct Mask(__m256);

operators! { Avx2:
    Add add _mm256_add_ps,
    Sub sub _mm256_sub_ps,
    Mul mul _mm256_mul_ps,
    Div div _mm256_div_ps,
}
operators! { Mask:
    BitAnd bitand _mm256_and_ps,
    BitOr bitor _mm256_or_ps,
}

impl Lanes for Avx2 {
    const WIDTH: usize = 8;
    type Mask = Mask;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        // SAFETY: only `run` reaches this.
        Self(unsafe { _mm256_set1_ps(value) })
    }

    #[inline(always)]
    fn load(from: &[f32], at: usize) -> Self {
        // SAFETY: only `run` reaches this, and the slice has eight items.
        Self(unsafe { _mm256_loadu_ps(from[at..at + 8].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [f32], at: usize) {
        // SAFETY: only `run` reaches this, and the slice has eight items.
        unsafe { _mm256_storeu_ps(to[at..at + 8].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn from_rows<'a>(row: impl Fn(usize) -> &'a Row) -> [Self; 4] {
        // SAFETY: only `run` reaches this, and a row has four floats.
        let [a, b, c, d] = transpose(unsafe {
            [
                _mm256_loadu2_m128(row(4).as_ptr(), row(0).as_ptr()),
                _mm256_loadu2_m128(row(5).as_ptr(), row(1).as_ptr()),
                _mm256_loadu2_m128(row(6).as_ptr(), row(2).as_ptr()),
                _mm256_loadu2_m128(row(7).as_ptr(), row(3).as_ptr()),
            ]
        });
        [Self(a), Self(b), Self(c), Self(d)]
    }

    #[inline(always)]
    fn to_rows(columns: [Self; 4], mut put: impl FnMut(usize, Row)) {
        let [a, b, c, d] = columns;
        for (lane, vector) in transpose([a.0, b.0, c.0, d.0]).into_iter().enumerate() {
            let (mut low, mut high) = ([0.0; 4], [0.0; 4]);
            // SAFETY: only `run` reaches this, and a row has four floats.
            unsafe { _mm256_storeu2_m128(high.as_mut_ptr(), low.as_mut_ptr(), vector) };
            put(lane, low);
            put(lane + 4, high);
        }
    }

    #[inline(always)]
    fn root(self) -> Self {
        // SAFETY: only `run` reaches this.
        Self(unsafe { _mm256_sqrt_ps(self.0) })
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        // SAFETY: only `run` reaches this.
        Self(unsafe { _mm256_andnot_ps(_mm256_set1_ps(-0.0), self.0) })
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        // SAFETY: only `run` reaches this.
        Self(unsafe { _mm256_min_ps(self.0, other.0) })
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        // SAFETY: only `run` reaches this.
        Self(unsafe { _mm256_max_ps(self.0, other.0) })
    }

    #[inline(always)]
    fn below(self, other: Self) -> Mask {
        // SAFETY: only `run` reaches this.
        Mask(unsafe { _mm256_cmp_ps::<_CMP_LT_OQ>(self.0, other.0) })
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Mask {
        // SAFETY: only `run` reaches this.
        Mask(unsafe { _mm256_cmp_ps::<_CMP_LE_OQ>(self.0, other.0) })
    }

    #[inline(always)]
    fn select(mask: Mask, yes: Self, no: Self) -> Self {
        // SAFETY: only `run` reaches this.
        Self(unsafe { _mm256_blendv_ps(no.0, yes.0, mask.0) })
    }

    #[inline(always)]
    fn only(self, mask: Mask) -> Self {
        // SAFETY: only `run` reaches this.
        Self(unsafe { _mm256_and_ps(mask.0, self.0) })
    }

    #[inline(always)]
    fn unless(self, mask: Mask) -> Self {
        // SAFETY: only `run` reaches this.
        Self(unsafe { _mm256_andnot_ps(mask.0, self.0) })
    }

    #[inline(always)]
    fn without(mask: Mask, except: Mask) -> Mask {
        // SAFETY: only `run` reaches this.
        Mask(unsafe { _mm256_andnot_ps(except.0, mask.0) })
    }

    #[inline(always)]
    fn bits(mask: Mask) -> u32 {
        // SAFETY: only `run` reaches this.
        unsafe { _mm256_movemask_ps(mask.0) as u32 }
    }

    #[inline(always)]
    fn all_below(words: &[u32], bound: u32) -> bool {
        // SAFETY: only `run` reaches this, and the slice has eight items.
        unsafe {
            let words = _mm256_lddqu_si256(words[..8].as_ptr().cast());
            let too_high =
                _mm256_cmpeq_epi32(_mm256_max_epu32(words, _mm256_set1_epi32(bound as i32)), words);
            _mm256_movemask_epi8(too_high) == 0
        }
    }

    #[inline(always)]
    fn matches(words: &[u32], at: usize, bits: u32, value: u32) -> Mask {
        // SAFETY: only `run` reaches this, and the slice has eight items.
        unsafe {
            let words = _mm256_loadu_si256(words[at..at + 8].as_ptr().cast());
            let found = _mm256_and_si256(words, _mm256_set1_epi32(bits as i32));
            Mask(_mm256_castsi256_ps(_mm256_cmpeq_epi32(found, _mm256_set1_epi32(value as i32))))
        }
    }

    #[inline(always)]
    fn mark(words: &mut [u32], at: usize, clear: u32, set: u32, mask: Mask) {
        let words = words[at..at + 8].as_mut_ptr().cast();
        // SAFETY: only `run` reaches this, and the slice has eight items.
        unsafe {
            let kept =
                _mm256_andnot_si256(_mm256_set1_epi32(clear as i32), _mm256_loadu_si256(words));
            let added =
                _mm256_and_si256(_mm256_castps_si256(mask.0), _mm256_set1_epi32(set as i32));
            _mm256_storeu_si256(words, _mm256_or_si256(kept, added));
        }
    }
}

/// Transposes four by four in each half.
#[inline(always)]
fn transpose([a, b, c, d]: [__m256; 4]) -> [__m256; 4] {
    // SAFETY: only `run` reaches this.
    unsafe {
        let (low_ab, high_ab) = (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
        let (low_cd, high_cd) = (_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
        [
            _mm256_shuffle_ps::<0x44>(low_ab, low_cd),
            _mm256_shuffle_ps::<0xee>(low_ab, low_cd),
            _mm256_shuffle_ps::<0x44>(high_ab, high_cd),
            _mm256_shuffle_ps::<0xee>(high_ab, high_cd),
        ]
    }
}
