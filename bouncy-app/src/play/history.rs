//! Copies of the recent past, within a memory budget.

use crate::Simulation;

/// In seconds.
const SPAN: f64 = 30.0;
/// Just under a quarter of a second, so that rounding never costs an extra step.
const INTERVAL: f64 = 0.249;

pub(super) struct History {
    /// Oldest first.
    moments: Vec<Simulation>,
    /// In bytes.
    budget: usize,
}

impl Default for History {
    fn default() -> Self {
        Self { moments: Vec::new(), budget: 256 << 20 }
    }
}

impl History {
    /// Keeps a copy if one is due. Call it before each step.
    pub fn record(&mut self, now: &Simulation) {
        let bytes = now.allocated_bytes();
        let interval = INTERVAL.max(SPAN * bytes as f64 / self.budget as f64);
        let is_due = self.moments.last().is_none_or(|last| now.time() - last.time() >= interval);
        if !is_due || bytes > self.budget {
            return;
        }
        let too_old = self.moments.partition_point(|moment| now.time() - moment.time() >= SPAN);
        self.moments.drain(..too_old.saturating_sub(1));
        while self.bytes() + bytes > self.budget {
            self.moments.remove(self.least_missed());
        }
        self.moments.push(now.clone());
    }

    /// The last copy from before `time`. Later ones are dropped.
    pub fn before(&mut self, time: f64) -> Option<&Simulation> {
        let earlier = self.moments.partition_point(|moment| moment.time() < time);
        self.moments.truncate(earlier.max(1));
        self.moments.last().filter(|_| earlier > 0)
    }

    fn bytes(&self) -> usize {
        self.moments.iter().map(Simulation::allocated_bytes).sum()
    }

    /// The copy whose neighbours are closest, so that thinning keeps the whole span.
    fn least_missed(&self) -> usize {
        let gaps = self.moments.windows(3).map(|three| three[2].time() - three[0].time());
        gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scene;

    /// A minute of a scene, with room for `copies` of it.
    fn minute(copies: usize) -> (History, f64) {
        let mut simulation =
            Simulation::new(&Scene::parse("[[spawn]]\ncount = 5").unwrap()).unwrap();
        simulation.step();
        let mut history =
            History { moments: vec![], budget: copies * simulation.allocated_bytes() };
        for _ in 0..3600 {
            history.record(&simulation);
            assert!(history.bytes() <= history.budget);
            simulation.step();
        }
        (history, simulation.time())
    }

    #[test]
    fn thirty_seconds_are_kept_under_a_generous_or_a_tight_budget() {
        for (copies, fewest_stops) in [(1000, 120), (12, 5)] {
            let (mut history, end) = minute(copies);
            let earlier = |&time: &f64| history.before(time).map(Simulation::time);
            let stops: Vec<_> = std::iter::successors(Some(end), earlier).collect();
            let reach = end - stops[stops.len() - 1];
            assert!(stops.len() > fewest_stops && (30.0..40.0).contains(&reach), "{stops:?}");
        }
    }

    #[test]
    fn a_scene_larger_than_the_budget_is_not_copied() {
        let (mut history, end) = minute(0);
        assert!(history.before(end).is_none());
    }
}
