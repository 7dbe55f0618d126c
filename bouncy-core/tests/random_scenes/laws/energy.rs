//! Energy does not rise, and elastic scenes keep it.

use super::{Law, Record};
use bouncy_core::{Ball, HeapWorld, World};

/// As a part of the lowest energy so far.
const MOST_RISE: f64 = 0.01;
const MOST_ELASTIC_DRIFT: f64 = 0.001;
/// Without gravity the energy may decay to nothing; below this part of all that was put in, it is
/// rounding.
const NEGLIGIBLE: f64 = 1e-6;

pub struct Ledger {
    is_elastic: bool,
    /// An empty world of the same box and gravity, in which to measure a new ball.
    scales: HeapWorld,
    /// What the world would hold had it lost nothing since work was last done on it.
    supplied: f64,
    /// The least that it has held since then, plus what later balls brought.
    lowest: f64,
}

fn energy(world: &World) -> f64 {
    world.kinetic_energy() + world.potential_energy()
}

impl Ledger {
    pub fn new(world: &World, is_elastic: bool) -> Self {
        let mut scales = HeapWorld::new();
        scales.set_bounds(world.bounds().unwrap()).unwrap();
        scales.set_gravity(world.gravity()).unwrap();
        Self { is_elastic, scales, supplied: energy(world), lowest: energy(world) }
    }

    pub fn add(&mut self, ball: &Ball) {
        self.scales.clear();
        self.scales.add(*ball).unwrap();
        let brought = energy(&self.scales);
        self.supplied += brought;
        self.lowest += brought;
    }

    /// Starts afresh, after a step in which something may have done work.
    pub fn accept_work(&mut self, world: &World) {
        self.supplied = energy(world);
        self.lowest = self.supplied;
    }

    pub fn check(&mut self, world: &World, record: &mut Record) {
        let now = energy(world);
        let (rise, scale) = (now - self.lowest, self.lowest.max(NEGLIGIBLE * self.supplied));
        if rise > MOST_RISE * scale {
            let [of_lowest, of_supplied] = [scale, self.supplied].map(|it| 100.0 * rise / it);
            let detail = format!("{of_lowest:.2}% of its lowest, {of_supplied:.2}% of all put in");
            record.note(Law::NoEnergyGain, format_args!("up by {detail}"));
        }
        if self.is_elastic && (now - self.supplied).abs() > MOST_ELASTIC_DRIFT * self.supplied {
            let kept = 100.0 * now / self.supplied;
            record.note(Law::EnergyKept, format_args!("{kept:.2}% of it is there"));
        }
        self.lowest = self.lowest.min(now);
    }
}
