//! An angle that runs on for ever without drifting.

use crate::snapshot::fields;
use crate::{Vec2, vec2};
use core::f32::consts::TAU;

/// In turns, within half a turn of zero, and kept in two floats.
#[derive(Clone, Copy)]
pub(crate) struct Phase {
    high: f32,
    /// What `high` has rounded off.
    low: f32,
}

fields!(Phase { high, low });

impl Phase {
    pub const ZERO: Self = Self { high: 0.0, low: 0.0 };

    pub fn of_radians(radians: f32) -> Self {
        Self { high: fraction(radians / TAU), low: 0.0 }
    }

    pub fn is_sound(self) -> bool {
        self.high.abs() + self.low.abs() < 1.0
    }

    pub fn radians(self) -> f32 {
        self.high * TAU
    }

    /// The unit vector, so many `turns` further on.
    #[inline]
    pub fn direction(self, turns: f32) -> Vec2 {
        unit(self.high + (self.low + turns))
    }

    pub fn advance(&mut self, turns: f32) {
        let (sum, error) = two_sum(self.high, fraction(turns));
        let (sum, low) = two_sum(fraction(sum), error + self.low);
        *self = Self { high: sum, low };
    }
}

/// A sum, and its exact error (Knuth).
pub(crate) fn two_sum(a: f32, b: f32) -> (f32, f32) {
    let sum = a + b;
    let taken = sum - a;
    (sum, (a - (sum - taken)) + (b - taken))
}

/// The nearest whole number, for a size below 2²².
#[inline]
fn nearest(value: f32) -> f32 {
    const SHIFT: f32 = (3 << 22) as f32;
    (value + SHIFT) - SHIFT
}

/// What is left over from the nearest whole number.
#[inline]
fn fraction(value: f32) -> f32 {
    if value.abs() < (1 << 22) as f32 { value - nearest(value) } else { 0.0 }
}

/// The unit vector at so many turns. `libm` would bring double precision into firmware.
#[inline]
pub(crate) fn unit(turns: f32) -> Vec2 {
    let turns = fraction(turns);
    let quarters = nearest(4.0 * turns);
    let x = (turns - 0.25 * quarters) * TAU;
    let xx = x * x;
    // Taylor's series, which within an eighth of a turn are good to the last digit.
    let odd = -1.0 / 6.0 + xx * (1.0 / 120.0 + xx * (-1.0 / 5040.0 + xx * (1.0 / 362_880.0)));
    let even = -0.5 + xx * (1.0 / 24.0 + xx * (-1.0 / 720.0 + xx * (1.0 / 40_320.0)));
    let (sin, cos) = (x + x * xx * odd, 1.0 + xx * even);
    match quarters as i32 & 3 {
        0 => vec2(cos, sin),
        1 => vec2(-sin, cos),
        2 => vec2(-cos, -sin),
        _ => vec2(sin, -cos),
    }
}

#[test]
fn unit_vectors_are_right_to_rounding() {
    for step in -3000..3000 {
        let turns = step as f32 * 0.000_731;
        let (sin, cos) = libm::sincos(f64::from(turns) * core::f64::consts::TAU);
        assert!((unit(turns) - vec2(cos as f32, sin as f32)).length() < 1.5e-7, "{turns}");
    }
}

#[test]
fn a_phase_does_not_drift() {
    let (mut phase, step) = (Phase::ZERO, 1.0 / 3000.0);
    (0..1_000_000).for_each(|_| phase.advance(step));
    let exact = (1e6 * f64::from(step)) % 1.0;
    assert!((f64::from(phase.high) - exact).abs() < 1e-7);
}
