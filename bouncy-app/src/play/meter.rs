//! The status line's step time and frame rate.

use std::time::Duration;

/// Long enough to read the figures before they change.
const PERIOD: Duration = Duration::from_millis(500);

#[derive(Default)]
struct Tally {
    elapsed: Duration,
    frames: u32,
    stepping: Duration,
    steps: u32,
}

#[derive(Default)]
pub(super) struct Meter {
    tally: Tally,
    /// Milliseconds a step and frames a second.
    shown: Option<(f64, f64)>,
}

impl Meter {
    pub fn count_time(&mut self, elapsed: Duration) {
        self.tally.elapsed += elapsed;
    }

    pub fn count_step(&mut self, time: Duration) {
        self.tally.stepping += time;
        self.tally.steps += 1;
    }

    /// The figures change only along with the picture, so that a still one costs nothing.
    pub fn count_frame(&mut self, moved: bool) {
        self.tally.frames += 1;
        let Tally { elapsed, frames, stepping, steps } = self.tally;
        if moved && elapsed >= PERIOD && steps > 0 {
            let step_ms = 1e3 * stepping.as_secs_f64() / f64::from(steps);
            self.shown = Some((step_ms, f64::from(frames) / elapsed.as_secs_f64()));
            self.tally = Tally::default();
        }
    }

    pub fn describe(&self) -> [String; 2] {
        match self.shown {
            Some((step_ms, rate)) => {
                let decimals = if step_ms < 0.1 { 3 } else { 2 };
                [format!("{step_ms:.decimals$} ms/step"), format!("{rate:.0} fps")]
            }
            None => ["- ms/step", "- fps"].map(str::to_owned),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_figures_are_means_and_hold_while_the_picture_is_still() {
        let mut meter = Meter::default();
        for (frame_ms, step_ms, moved) in [(20, 3, true), (10, 7, false)] {
            for _ in 0..100 {
                meter.count_time(Duration::from_millis(frame_ms));
                meter.count_step(Duration::from_millis(step_ms));
                meter.count_frame(moved);
            }
            assert_eq!(meter.describe(), ["3.00 ms/step", "50 fps"]);
        }
    }
}
