//! The back end of targets without SIMD.

pub(crate) type Baseline = f32;

#[cfg(feature = "lane-choice")]
pub(super) const NAME: &str = "portable";
