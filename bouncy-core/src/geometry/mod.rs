//! Shapes, their motion, distances and times of impact. Everything here is a pure function.

mod arc;
mod capsule;
mod cone;
mod motion;
mod outline;
mod period;
mod phase;
mod root;

pub(crate) use arc::Arc;
pub(crate) use capsule::{Capsule, Proximity};
pub(crate) use cone::{Plane, Projection, project};
pub(crate) use motion::{Motion, NOISE, circle_time, fall_time, hull};
pub(crate) use outline::Outline;
pub(crate) use period::Period;
pub(crate) use phase::{Phase, two_sum, unit};
pub(crate) use root::{Descent, Trend};

use crate::simd::Lanes;

/// The skin of a ball near the origin, in radii.
const THINNEST_SKIN: f32 = 2e-4;
/// Beyond this many radii, rounding has left nothing to protect.
const THICKEST_SKIN: f32 = 0.02;

/// A gap too small to mean anything, for a ball placed by coordinates as large as `scale`.
#[cfg_attr(not(small), inline(always))]
pub(crate) fn skin<L: Lanes>(radius: L, scale: L) -> L {
    (L::splat(THINNEST_SKIN) * radius + L::splat(2.0 * f32::EPSILON) * scale)
        .lesser(L::splat(THICKEST_SKIN) * radius)
}
