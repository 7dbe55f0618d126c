//! What is said about a run as a whole.

use std::time::{Duration, Instant};

use bouncy_app::{Simulation, step_world};
use bouncy_core::{HeapWorld, Report};

/// Sums over the steps so far.
#[derive(Default)]
pub struct Summary {
    stepping: Duration,
    cut_short: u64,
    speed_capped: u64,
    out_of_range: u64,
    pinched: u64,
}

impl Summary {
    /// Steps the world, and takes note of it.
    pub fn step(&mut self, world: &mut HeapWorld, dt: f32) -> Report {
        let started = Instant::now();
        let report = step_world(world, dt);
        self.stepping += started.elapsed();
        self.cut_short += u64::from(report.cut_short > 0);
        self.speed_capped += u64::from(report.speed_capped > 0);
        self.out_of_range += u64::from(report.out_of_range > 0);
        self.pinched += u64::from(report.pinched > 0);
        report
    }

    pub fn json(&self, simulation: &Simulation) -> serde_json::Value {
        let world = simulation.world();
        serde_json::json!({
            "balls": world.len(),
            "steps": simulation.steps(),
            "time": simulation.time(),
            "kinetic_energy": world.kinetic_energy(),
            "potential_energy": world.potential_energy(),
            "impacts": simulation.impact_count(),
            "asleep": world.asleep_count(),
            "max_overlap": simulation.max_overlap(),
            // As a number, most JSON readers would round it.
            "hash": format!("{:016x}", world.state_hash()),
            "step_ms": self.step_ms(simulation),
        })
    }

    /// For a run with no other output.
    pub fn line(&self, simulation: &Simulation) -> String {
        format!(
            "steps {}, time {:.3} s, balls {}, impacts {}, {:.3} ms a step",
            simulation.steps(),
            simulation.time(),
            simulation.world().len(),
            simulation.impact_count(),
            self.step_ms(simulation),
        )
    }

    /// Where the results are not what the scene's physics would give.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let kinds = [
            (self.cut_short, "crowded balls were cut short to bound the work"),
            (self.speed_capped, "a ball was slowed to the speed limit"),
            (self.out_of_range, "something was stopped at the largest coordinate"),
            (self.pinched, "a moving obstacle left a ball no room and passed over it"),
        ];
        let met = kinds.into_iter().filter(|kind| kind.0 > 0);
        met.map(|(steps, what)| format!("in {steps} of the steps, {what}"))
    }

    fn step_ms(&self, simulation: &Simulation) -> f64 {
        1e3 * self.stepping.as_secs_f64() / simulation.steps().max(1) as f64
    }
}
