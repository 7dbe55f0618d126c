//! A plot's numbers as CSV.

use std::fmt::Display;

use super::View;
use super::gauges::Speeds;
use super::readout::SPEED_BINS;
use crate::{Overlay, Simulation};

impl View {
    /// All that has been logged for an overlay's plot, up to the present.
    pub fn csv(&self, simulation: &Simulation, overlay: Overlay) -> String {
        let mut table = String::new();
        let mut row = |cells: &[&dyn Display]| {
            table += &cells.iter().map(ToString::to_string).collect::<Vec<_>>().join(",");
            table.push('\n');
        };
        match overlay {
            Overlay::Ball => {
                row(&[&"time,x,y,height,vx,vy,speed,kinetic_energy,potential_energy"]);
                let fixes = self.fixes_in(simulation, f64::INFINITY);
                for (time, it) in fixes.into_iter().flat_map(|(_, fixes)| fixes) {
                    let ([x, y], [vx, vy]) = (it.position.into(), it.velocity.into());
                    let lengths: [f32; 6] = [x, y, it.height, vx, vy, it.velocity.length()];
                    let lengths = lengths.map(|length| length.to_string()).join(",");
                    row(&[&time, &lengths, &it.kinetic, &it.potential]);
                }
            }
            Overlay::Momentum => {
                row(&[&"time,momentum_x,momentum_y"]);
                for (time, it) in self.totals_in(simulation, f64::INFINITY) {
                    row(&[&time, &it.momentum.x, &it.momentum.y]);
                }
            }
            Overlay::Histogram => {
                row(&[&"speed,share,maxwell_boltzmann"]);
                if let Some(speeds) = Speeds::of(simulation.world(), SPEED_BINS) {
                    for (speed, share) in speeds.bins() {
                        row(&[&speed, &share, &speeds.expected_share(speed)]);
                    }
                }
            }
            _ => {
                row(&[&"time,kinetic_energy,potential_energy,total_energy,supplied_energy"]);
                for (time, it) in self.totals_in(simulation, f64::INFINITY) {
                    row(&[&time, &it.kinetic, &it.potential, &it.energy(), &it.supplied]);
                }
            }
        }
        table
    }
}
