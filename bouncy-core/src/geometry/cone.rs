//! The nearest vector that some half-planes all allow.
//!
//! A ball between nearly opposed surfaces would need thousands of turns to satisfy them one at a
//! time. In the plane at most two of them push, so they can be solved at once. This is Seidel's
//! incremental method: the answer that satisfies one more plane lies on that plane.

use crate::Vec2;
use crate::simd::Lanes;

/// Planes at a smaller angle than this, in radians, are parallel.
const PARALLEL: f32 = 1e-4;
/// A result this many times larger than all that was asked for comes of planes that leave no room.
const LARGEST_GAIN: f32 = 50.0;
/// The part of the sizes involved that rounding can hide.
const ROUNDING: f32 = 1e-6;

/// Allows the vectors whose component along `normal` is at least `least`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Plane {
    pub normal: Vec2,
    pub least: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Projection {
    pub vector: Vec2,
    /// The planes that push, each with how far along its normal.
    pub pushes: [Option<(usize, f32)>; 2],
}

/// `None` if the planes leave no room.
#[cfg_attr(not(small), inline(always))]
pub(crate) fn project(planes: &[Plane], wanted: Vec2) -> Option<Projection> {
    let mut best = Projection { vector: wanted, pushes: [None; 2] };
    for (at, plane) in planes.iter().enumerate() {
        if plane.normal.dot(best.vector) < plane.least {
            let push = plane.least - plane.normal.dot(wanted);
            let vector = wanted + plane.normal * push;
            best = Projection { vector, pushes: [Some((at, push.greater(0.0))), None] };
            if at > 0 {
                best = slide_along(&planes[..=at], wanted, best)?;
            }
        }
    }
    Some(best)
}

/// Moves a result along the last plane until those before it are satisfied too.
fn slide_along(planes: &[Plane], wanted: Vec2, start: Projection) -> Option<Projection> {
    let (last, earlier) = planes.split_last()?;
    let tangent = last.normal.perp();
    let size = planes.iter().fold(wanted.taxicab(), |size, plane| size.greater(plane.least));
    let (mut slid, mut blocker) = (0.0, None);
    for (at, plane) in earlier.iter().enumerate() {
        let (room, slope) =
            (plane.normal.dot(start.vector) - plane.least, plane.normal.dot(tangent));
        let shortfall = -(room + slope * slid);
        if shortfall <= ROUNDING * size {
        } else if slope.abs() > PARALLEL && slope * slid >= 0.0 {
            (slid, blocker) = (-room / slope, Some((at, -room / (slope * slope))));
        } else if shortfall > LARGEST_GAIN * PARALLEL * size {
            return None;
        }
    }
    let Some((at, push)) = blocker else { return Some(start) };
    let vector = start.vector + tangent * slid;
    let own = (vector - wanted - planes[at].normal * push).dot(last.normal);
    let is_allowed =
        |plane: &Plane| plane.normal.dot(vector) >= plane.least - LARGEST_GAIN * PARALLEL * size;
    (slid.abs() <= LARGEST_GAIN * size && earlier.iter().all(is_allowed)).then_some(Projection {
        vector,
        pushes: [Some((earlier.len(), own.greater(0.0))), Some((at, push))],
    })
}
