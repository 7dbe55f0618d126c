//! Shapes, their motion, distances and times of impact. Everything here is a pure function.

mod capsule;
mod cone;
mod motion;

pub(crate) use capsule::Capsule;
pub(crate) use cone::{Plane, Projection, project};
pub(crate) use motion::{Motion, NOISE, circle_time, fall_time, hull};

use crate::simd::Lanes;

/// The skin of a ball near the origin, in radii.
const THINNEST_SKIN: f32 = 2e-4;
/// Beyond this many radii, rounding has left nothing to protect.
const THICKEST_SKIN: f32 = 0.02;

/// A gap too small to mean anything, for a ball placed by coordinates as large as `scale`.
#[inline]
pub(crate) fn skin(radius: f32, scale: f32) -> f32 {
    (THINNEST_SKIN * radius + 2.0 * f32::EPSILON * scale).lesser(THICKEST_SKIN * radius)
}
