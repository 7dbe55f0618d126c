//! The seconds and the steps so far.

use crate::geometry::two_sum;
use crate::snapshot::fields;

/// A sum kept to 48 bits in two floats. Adding to an `f64` would cost firmware a kilobyte of flash.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    high: f32,
    /// What `high` has rounded off.
    low: f32,
    steps: u64,
}

fields!(Clock { high, low, steps });

impl Clock {
    pub const ZERO: Self = Self { high: 0.0, low: 0.0, steps: 0 };

    pub fn advance(&mut self, seconds: f32) {
        let (sum, error) = two_sum(self.high, seconds);
        let rest = error + self.low;
        self.high = sum + rest;
        self.low = rest - (self.high - sum);
        self.steps += 1;
    }

    /// Whether it is as far from overflowing as any clock that has really run.
    pub fn is_sound(self) -> bool {
        const MOST_STEPS: u64 = 1 << 63;
        let latest = MOST_STEPS as f32 * crate::limits::MAX_STEP;
        self.steps < MOST_STEPS && self.low.abs() <= self.high && self.high <= latest
    }

    pub fn steps(self) -> u64 {
        self.steps
    }

    pub fn seconds(self) -> f64 {
        f64::from(self.high) + f64::from(self.low)
    }
}

#[test]
fn an_hour_of_steps_adds_up_exactly() {
    let (mut clock, dt) = (Clock::ZERO, 1.0 / 240.0);
    for _ in 0..864_000 {
        clock.advance(dt);
    }
    assert_eq!(clock.seconds(), 864_000.0 * f64::from(dt));
}
