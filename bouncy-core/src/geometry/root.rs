//! When a smooth function of time falls through zero, found by steps that are never too long.

use super::fall_time;
use crate::simd::Lanes;

/// After so many steps the search gives the time that it has reached, as a false alarm.
const MOST_STEPS: usize = 48;

/// A function's value and first two derivatives.
#[derive(Clone, Copy)]
pub(crate) struct Trend {
    pub value: f32,
    pub rate: f32,
    pub curve: f32,
}

pub(crate) struct Descent<'a> {
    pub horizon: f32,
    /// Values this near zero are zero.
    pub blur: f32,
    /// The seconds that rounding may hide.
    pub instant: f32,
    /// Slower falls are rounding.
    pub noise: f32,
    /// A function that starts less than this far below zero is taken to start at zero.
    pub forgiven: f32,
    /// Whether a fall at this time is the one that is wanted.
    pub counts: &'a dyn Fn(f32) -> bool,
}

impl Descent<'_> {
    /// The first fall that counts, of a function whose third derivative stays within ±`jerk`.
    #[inline]
    pub fn first_fall(&self, trend_at: impl Fn(f32) -> Trend, jerk: f32) -> Option<f32> {
        let (mut time, mut now) = (0.0, trend_at(0.0));
        let is_below = now.value < -self.forgiven;
        let zero = if is_below { 0.0 } else { now.value.lesser(0.0) };
        let mut side = if is_below { -1.0 } else { 1.0 };
        for _ in 0..MOST_STEPS {
            let (value, blur) = (now.value - zero, self.blur + now.rate.abs() * self.instant);
            if side * value <= blur && (side * now.rate < -self.noise || side * value < -blur) {
                if side > 0.0 && (self.counts)(time) {
                    return Some(time);
                }
                side = -side;
            }
            let (mut room, rate) = ((side * value).greater(0.0), side * now.rate);
            // A function that lingers at zero is followed until it is plainly through.
            if room <= blur && rate <= self.noise {
                room = side * value + 2.0 * blur;
            }
            time += safe_step(room, rate, side * now.curve, jerk, self.horizon - time)?;
            now = trend_at(time);
        }
        Some(time)
    }
}

/// A time for which the function stays above zero; `None` if it does so for all that is `left`.
#[inline]
fn safe_step(value: f32, rate: f32, curve: f32, jerk: f32, left: f32) -> Option<f32> {
    // Within a window, the cubic term is no worse than this much more curve.
    let within = |window: f32| fall_time(value, rate, curve - jerk * window / 3.0);
    let (mut step, mut window) = (within(left).filter(|&step| step <= left)?, left);
    for _ in 0..3 {
        if step > 0.7 * window || jerk == 0.0 {
            break;
        }
        let middle = (step * window).root();
        let longer = within(middle).unwrap_or(middle).lesser(middle);
        (step, window) = (longer.greater(step), if longer < middle { middle } else { window });
    }
    Some(step)
}
