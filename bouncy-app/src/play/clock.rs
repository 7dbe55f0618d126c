//! Turns real time into whole steps, so that speed does not depend on the display.

use std::time::Duration;

use super::keys::Change;

/// The speed of time is two to one of these powers.
pub const OCTAVES: std::ops::RangeInclusive<i32> = -6..=3;
/// A longer wait between frames is a stall, and is not made up for.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
const LEAST_BUDGET: Duration = Duration::from_millis(12);

#[derive(Default)]
pub(super) struct Clock {
    pub paused: bool,
    /// The speed is two to this power.
    octave: i32,
    /// The part of a step that has passed since the last one.
    phase: f64,
}

impl Clock {
    /// How many steps of `dt` seconds fall due in `elapsed`. Any that are not taken are dropped.
    pub fn steps_due(&mut self, elapsed: Duration, dt: f32) -> u64 {
        if self.paused {
            return 0;
        }
        let seconds = elapsed.min(LONGEST_FRAME).as_secs_f64() * 2f64.powi(self.octave);
        let due = self.phase + seconds / f64::from(dt);
        self.phase = due.fract();
        due as u64
    }

    /// How long a frame may spend on steps. As it is only half of the last frame, slow steps
    /// cannot make each frame longer than the one before.
    pub fn budget(elapsed: Duration) -> Duration {
        (elapsed.min(LONGEST_FRAME) / 2).max(LEAST_BUDGET)
    }

    /// How far the picture is from the last step's start to its end.
    pub fn blend(&self) -> f32 {
        if self.paused { 1.0 } else { self.phase as f32 }
    }

    pub fn octave(&self) -> i32 {
        self.octave
    }

    pub fn change_speed(&mut self, change: Change) {
        self.octave = (self.octave + change.sign()).clamp(*OCTAVES.start(), *OCTAVES.end());
    }

    /// Nothing at normal speed.
    pub fn describe(&self) -> Option<String> {
        match self.octave {
            _ if self.paused => Some("paused".to_owned()),
            0 => None,
            ..0 => Some(format!("speed 1/{}", 1 << -self.octave)),
            _ => Some(format!("speed {}x", 1 << self.octave)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DT: f32 = 1.0 / 60.0;

    /// The steps in ten seconds, with the part of one that the picture shows.
    fn progress(mut clock: Clock, frames_a_second: u32) -> f32 {
        let frame = Duration::from_secs(1) / frames_a_second;
        let steps: u64 = (0..10 * frames_a_second).map(|_| clock.steps_due(frame, DT)).sum();
        steps as f32 + clock.blend()
    }

    #[test]
    fn speed_is_the_same_on_every_display() {
        for rate in [5, 30, 60, 75, 144, 1000] {
            assert!((progress(Clock::default(), rate) - 600.0).abs() < 0.01, "{rate}");
        }
    }

    #[test]
    fn slow_motion_halves_the_steps_and_a_pause_takes_none() {
        let mut clock = Clock::default();
        clock.change_speed(Change::Less);
        assert!((progress(clock, 60) - 300.0).abs() < 0.01);
        assert_eq!(Clock { paused: true, ..Clock::default() }.steps_due(LONGEST_FRAME, DT), 0);
    }

    #[test]
    fn a_stall_is_not_made_up_for() {
        let mut clock = Clock::default();
        assert!(clock.steps_due(Duration::from_secs(3600), DT) <= 15);
        assert!(clock.steps_due(Duration::from_millis(1), DT) <= 1);
    }
}
