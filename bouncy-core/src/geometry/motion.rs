//! Parabolas, and the times at which they meet lines and circles.

use crate::simd::{Lanes, Wide};
use crate::{Bounds, Vec2};

/// An approach under this part of the speeds involved is rounding error.
pub(crate) const NOISE: f32 = 1e-6;

#[derive(Clone, Copy)]
pub(crate) struct Motion {
    pub position: Vec2,
    pub velocity: Vec2,
    pub acceleration: Vec2,
}

impl Motion {
    #[inline]
    pub fn position_at(&self, time: f32) -> Vec2 {
        self.position + (self.velocity + self.acceleration * (0.5 * time)) * time
    }

    #[inline]
    pub fn velocity_at(&self, time: f32) -> Vec2 {
        self.velocity + self.acceleration * time
    }

    /// The same path, with its clock started `time` later.
    #[inline]
    pub fn after(&self, time: f32) -> Self {
        Self { position: self.position_at(time), velocity: self.velocity_at(time), ..*self }
    }

    /// The motion as seen from `other`.
    #[inline]
    pub fn relative_to(&self, other: &Self) -> Self {
        Self {
            position: self.position - other.position,
            velocity: self.velocity - other.velocity,
            acceleration: self.acceleration - other.acceleration,
        }
    }

    /// A box around the path's next `time` seconds.
    #[inline]
    pub fn hull(&self, time: f32) -> Bounds {
        let wide = Wide::<f32>::splat;
        let (low, high) =
            hull(wide(self.position), wide(self.velocity), wide(self.position_at(time)), time);
        Bounds::new(low.into(), high.into())
    }
}

/// The corners of a box around an arc of a parabola, which lies within its Bézier triangle.
#[cfg_attr(not(small), inline(always))]
pub(crate) fn hull<L: Lanes>(
    start: Wide<L>,
    velocity: Wide<L>,
    end: Wide<L>,
    time: L,
) -> (Wide<L>, Wide<L>) {
    let control = start + velocity * (time * L::splat(0.5));
    (start.lesser(control).lesser(end), start.greater(control).greater(end))
}

/// When gap + speed × t + acceleration × t² / 2 next falls through zero.
#[inline]
pub(crate) fn fall_time(gap: f32, speed: f32, acceleration: f32) -> Option<f32> {
    falling_root(gap, speed, acceleration, speed * speed - 2.0 * acceleration * gap)
}

/// Each branch takes the form of the root that adds like signs, and so does not cancel.
#[inline]
fn falling_root(gap: f32, speed: f32, acceleration: f32, discriminant: f32) -> Option<f32> {
    if discriminant >= 0.0 && speed < 0.0 && gap >= 0.0 {
        Some(2.0 * gap / (discriminant.root() - speed))
    } else if discriminant >= 0.0 && speed >= 0.0 && acceleration < 0.0 {
        Some((speed + discriminant.root()) / -acceleration)
    } else {
        None
    }
}

/// When a point next comes within `reach` of the origin, if that is within `horizon`. One that is
/// already within reach meets the circle whenever it moves further in, faster than `noise`.
///
/// The squared distance is a quartic in time. A quadratic that stays under it gives a time that is
/// never late, and repeating from there converges quadratically.
#[cfg_attr(small, inline)]
#[cfg_attr(not(small), inline(always))]
pub(crate) fn circle_time(motion: &Motion, reach: f32, horizon: f32, noise: f32) -> Option<f32> {
    // In units of the reach, no product leaves the range of a float.
    let scale = 1.0 / reach;
    let Motion { position, velocity, acceleration } = *motion;
    let motion = Motion {
        position: position * scale,
        velocity: velocity * scale,
        acceleration: acceleration * scale,
    };
    let (mut time, mut now) = (0.0, motion);
    for _ in 0..8 {
        let Motion { position, velocity, acceleration } = now;
        let excess = (position.length_squared() - 1.0).greater(0.0);
        let closing = position.dot(velocity);
        let closing = if closing < -noise * scale { closing } else { closing.greater(0.0) };
        let bend =
            position.dot(acceleration) + velocity.dot(acceleration).lesser(0.0) * (horizon - time);
        let curve = velocity.length_squared() + bend;
        let discriminant = if excess < 1.0 {
            closing * closing - curve * excess
        } else {
            // The same, by Lagrange's identity, without the difference of two large products.
            let aside = position.cross(velocity);
            velocity.length_squared() - aside * aside - bend * excess
        };
        let step = falling_root(0.5 * excess, closing, curve, discriminant)?;
        time += step;
        if time > horizon || time.is_nan() {
            return None;
        }
        if acceleration == Vec2::ZERO || (excess < 1e-5 && closing <= 0.0) {
            break;
        }
        now = motion.after(time);
    }
    Some(time)
}
