//! One lane: a plain float.

use super::{Lanes, Row};

impl Lanes for f32 {
    const WIDTH: usize = 1;
    type Mask = bool;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn load(from: &[f32], at: usize) -> Self {
        from[at]
    }

    #[inline(always)]
    fn store(self, to: &mut [f32], at: usize) {
        to[at] = self;
    }

    #[inline(always)]
    fn from_rows<'a>(row: impl Fn(usize) -> &'a Row) -> [Self; 4] {
        *row(0)
    }

    #[inline(always)]
    fn to_rows(columns: [Self; 4], mut put: impl FnMut(usize, Row)) {
        put(0, columns);
    }

    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    fn root(self) -> Self {
        square_root(self)
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }

    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    fn lesser(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    fn greater(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    #[inline(always)]
    fn below(self, other: Self) -> bool {
        self < other
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> bool {
        self <= other
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        if mask { yes } else { no }
    }

    #[inline(always)]
    fn without(mask: bool, except: bool) -> bool {
        mask & !except
    }

    #[inline(always)]
    fn bits(mask: bool) -> u32 {
        mask.into()
    }

    #[inline(always)]
    fn matches(words: &[u32], at: usize, bits: u32, value: u32) -> bool {
        words[at] & bits == value
    }

    #[inline(always)]
    fn mark(words: &mut [u32], at: usize, clear: u32, set: u32, mask: bool) {
        words[at] = words[at] & !clear | if mask { set } else { 0 };
    }
}

/// libm's own is inline assembly here, which the optimiser cannot see through.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
fn square_root(value: f32) -> f32 {
    use core::arch::x86_64::{_mm_cvtss_f32, _mm_set_ss, _mm_sqrt_ss};
    // SAFETY: the target has SSE2.
    unsafe { _mm_cvtss_f32(_mm_sqrt_ss(_mm_set_ss(value))) }
}

/// libm's own is software here.
#[cfg(all(target_arch = "arm", target_abi = "eabihf"))]
#[inline]
fn square_root(mut value: f32) -> f32 {
    // SAFETY: the hard-float ABI implies a floating-point unit, and the instructions touch only
    // the named registers and the status flags.
    unsafe {
        // Rust takes no operand in a float register where the unit is single-precision only.
        core::arch::asm!(
            "vmov s0, {0}",
            "vsqrt.f32 s0, s0",
            "vmov {0}, s0",
            inout(reg) value,
            out("s0") _,
            options(pure, nomem, nostack),
        )
    };
    value
}

#[cfg(not(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "arm", target_abi = "eabihf")
)))]
use libm::sqrtf as square_root;
