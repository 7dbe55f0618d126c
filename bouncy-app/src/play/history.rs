//! Copies of the recent past, within a memory budget.

use web_time::{Duration, Instant};

use super::work::Revision;
use crate::Simulation;
use crate::limits::MEMORY_FOR_THE_PAST;

/// In seconds.
const SPAN: f64 = 30.0;
/// Just under a quarter of a second, so that rounding never costs an extra step.
const INTERVAL: f64 = 0.249;
/// For the steps from a copy to the moment that was asked for, so that a drag stays smooth.
const REPLAY_TIME: Duration = Duration::from_millis(20);

struct Moment {
    simulation: Simulation,
    revision: Revision,
    /// Whether steps alone lead from it to the next.
    is_untouched: bool,
}

impl Moment {
    fn time(&self) -> f64 {
        self.simulation.time()
    }
}

pub(super) struct History {
    /// Oldest first. Those after the present stay until time goes on or there is an edit.
    moments: Vec<Moment>,
    /// In bytes.
    budget: usize,
}

impl Default for History {
    fn default() -> Self {
        Self { moments: Vec::new(), budget: MEMORY_FOR_THE_PAST }
    }
}

impl History {
    /// Keeps a copy if one is due. Call it before each step.
    pub fn record(&mut self, now: &Simulation, revision: Revision) {
        self.moments.truncate(self.moments.partition_point(|it| it.time() <= now.time()));
        let interval = INTERVAL.max(SPAN * now.allocated_bytes() as f64 / self.budget as f64);
        if self.moments.last().is_none_or(|last| now.time() - last.time() >= interval) {
            self.keep(now, revision);
        }
    }

    /// Call before leaving the present, so that there is a way forward to it again.
    pub fn keep_present(&mut self, now: &Simulation, revision: Revision) {
        if self.moments.last().is_some_and(|last| last.time() < now.time()) {
            self.keep(now, revision);
        }
    }

    fn keep(&mut self, now: &Simulation, revision: Revision) {
        let bytes = now.allocated_bytes();
        if bytes > self.budget {
            return;
        }
        let too_old = self.moments.partition_point(|moment| now.time() - moment.time() >= SPAN);
        self.moments.drain(..too_old.saturating_sub(1));
        while self.bytes() + bytes > self.budget {
            self.moments.remove(self.least_missed());
        }
        let is_untouched = !now.has_flippers();
        self.moments.push(Moment { simulation: now.clone(), revision, is_untouched });
    }

    /// For when the simulation has been changed at `time`.
    pub fn forget_from(&mut self, time: f64) {
        self.moments.truncate(self.moments.partition_point(|moment| moment.time() < time));
        if let Some(last) = self.moments.last_mut() {
            last.is_untouched = false;
        }
    }

    /// The times of the first copy and the last.
    pub fn span(&self) -> Option<[f64; 2]> {
        Some([self.moments.first()?.time(), self.moments.last()?.time()])
    }

    /// The last copy from no later than `time`, or else the first. To be there `exactly`, it is
    /// stepped on as far as it would repeat the past.
    pub fn at(&self, time: f64, exactly: bool) -> Option<(Simulation, Revision)> {
        let next = self.moments.partition_point(|moment| moment.time() <= time).max(1);
        let moment = self.moments.get(next - 1)?;
        let (mut simulation, started) = (moment.simulation.clone(), Instant::now());
        let is_short = |it: &Simulation| it.time() + f64::from(it.dt()) / 2.0 < time;
        let replays = exactly && moment.is_untouched && next < self.moments.len();
        while replays && is_short(&simulation) && started.elapsed() < REPLAY_TIME {
            simulation.step();
        }
        Some((simulation, moment.revision))
    }

    fn bytes(&self) -> usize {
        self.moments.iter().map(|moment| moment.simulation.allocated_bytes()).sum()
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
            history.record(&simulation, Revision::AS_OPENED);
            assert!(history.bytes() <= history.budget);
            simulation.step();
        }
        (history, simulation.time())
    }

    #[test]
    fn thirty_seconds_are_kept_under_a_generous_or_a_tight_budget() {
        for (copies, fewest_stops) in [(1000, 120), (12, 5)] {
            let (history, end) = minute(copies);
            let (stops, reach) = (history.moments.len(), end - history.span().unwrap()[0]);
            assert!(stops >= fewest_stops && (30.0..40.0).contains(&reach), "{stops} {reach}");
        }
    }

    #[test]
    fn a_scene_larger_than_the_budget_is_not_copied() {
        let (history, end) = minute(0);
        assert!(history.at(end, false).is_none());
    }
}
