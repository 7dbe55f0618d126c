//! Notices a scene that is too heavy for the device. The panels answer only once a turn.

use std::time::Duration;

const SLOW_TURN: Duration = Duration::from_millis(300);
/// In a row. One alone may be a crowd landing.
const MOST_SLOW_TURNS: u32 = 3;

#[derive(Default)]
pub struct Pace {
    slow_turns: u32,
    steps: u64,
}

impl Pace {
    /// Takes a turn that ended at `steps`. It is true once in a run, so the user can play on.
    pub fn is_too_slow(&mut self, steps: u64, taken: Duration) -> bool {
        if steps < self.steps {
            self.slow_turns = 0;
        }
        self.steps = steps;
        if self.slow_turns == MOST_SLOW_TURNS {
            return false;
        }
        self.slow_turns = if taken > SLOW_TURN { self.slow_turns + 1 } else { 0 };
        self.slow_turns == MOST_SLOW_TURNS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_slow_turns_in_a_row_count_once_in_each_run() {
        let mut pace = Pace::default();
        for _ in 0..2 {
            let turns = (1..).zip([900, 900, 5, 900, 900, 900, 900, 900, 900]);
            let slow =
                turns.filter(|&(step, ms)| pace.is_too_slow(step, Duration::from_millis(ms)));
            assert_eq!(slow.collect::<Vec<_>>(), [(6, 900)]);
        }
    }
}
