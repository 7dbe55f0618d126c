//! Parabolas, and the times at which they meet lines and circles.

use crate::obstacle::Capsule;
use crate::simd::{Lanes, Wide};
use crate::{Bounds, Vec2};

/// An approach under this part of the speeds involved is rounding error.
pub(super) const NOISE: f32 = 1e-6;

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
        let [start, velocity, end] =
            [self.position, self.velocity, self.position_at(time)].map(Wide::<f32>::splat);
        let (low, high) = hull(start, velocity, end, time);
        Bounds::new(low.into(), high.into())
    }
}

/// The corners of a box around an arc of a parabola, which lies within its Bézier triangle.
#[cfg_attr(not(small), inline(always))]
pub(super) fn hull<L: Lanes>(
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
#[inline]
pub(super) fn circle_time(motion: &Motion, reach: f32, horizon: f32, noise: f32) -> Option<f32> {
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

#[derive(Clone, Copy)]
pub(crate) struct Meeting {
    pub time: f32,
    /// Out of the capsule.
    pub normal: Vec2,
    pub on_end: bool,
}

/// The first time within `horizon` at which a ball meets a capsule in a way that `counts`.
pub(crate) fn first_meeting(
    motion: &Motion,
    radius: f32,
    capsule: &Capsule,
    horizon: f32,
    noise: f32,
    counts: &dyn Fn(&Meeting) -> bool,
) -> Option<Meeting> {
    let reach = radius + capsule.radius;
    let mut first: Option<Meeting> = None;
    let mut consider = |meeting: Meeting| {
        if first.map_or(meeting.time <= horizon, |first| meeting.time < first.time)
            && counts(&meeting)
        {
            first = Some(meeting);
        }
    };
    let from = |point: Vec2| Motion { position: motion.position - point, ..*motion };

    let line = (capsule.to - capsule.from).direction();
    if let Some((tangent, length)) = line {
        let motion = from(capsule.from);
        // The sides run a little into the ends, so that rounding leaves no crack between them.
        let margin = 1e-3 * reach + 1e-6 * length;
        let is_beside = |point: Vec2| (-margin..=length + margin).contains(&point.dot(tangent));
        for normal in [tangent.perp(), -tangent.perp()] {
            let height = motion.position.dot(normal);
            let is_on_side = height >= 0.0 && is_beside(motion.position);
            let gap = if is_on_side { (height - reach).greater(0.0) } else { height - reach };
            let speed = motion.velocity.dot(normal);
            let speed = if speed < -noise { speed } else { speed.greater(0.0) };
            if let Some(time) = fall_time(gap, speed, motion.acceleration.dot(normal))
                && is_beside(motion.position_at(time))
            {
                consider(Meeting { time, normal, on_end: false });
            }
        }
    }
    for &end in &[capsule.from, capsule.to][..1 + usize::from(line.is_some())] {
        let motion = from(end);
        if let Some(time) = circle_time(&motion, reach, horizon, noise)
            && let Some((normal, _)) = motion.position_at(time).direction()
        {
            consider(Meeting { time, normal, on_end: true });
        }
    }
    first
}
