//! Chains that swing, in metres.

use fastrand::Rng;

use super::classic::{GRAVITY, RADIUS};
use super::lattice;
use crate::setup::{Disc, Rod, RodEnd, Setup};

const BALLS_A_CHAIN: usize = 50;
const ROD_LENGTH: f32 = 1.1;
/// Each chain hangs from the middle of a square this wide, which it cannot leave.
const CELL: f32 = 120.0;
/// From the vertical, in degrees.
const LEAST_ANGLE: f32 = 30.0;
const MOST_ANGLE: f32 = 60.0;

/// The anchors are on a lattice: at the end of one long row, rounding alone would stretch the rods.
pub fn chains(count: usize, rng: &mut Rng) -> Setup {
    let chains = count.div_ceil(BALLS_A_CHAIN);
    let columns = (chains as f64).sqrt().ceil() as usize;
    let (mut discs, mut rods) = (Vec::new(), Vec::new());
    for (x, y) in lattice(chains, columns, CELL) {
        let angle = LEAST_ANGLE + (MOST_ANGLE - LEAST_ANGLE) * rng.f32();
        let (sin, cos) = angle.to_radians().sin_cos();
        let mut other = RodEnd::Anchor([x, y]);
        for number in 1..=BALLS_A_CHAIN {
            let (ball, reach) = (discs.len(), ROD_LENGTH * number as f32);
            discs.push(Disc { mass: 1.0, ..Disc::still(x + reach * sin, y - reach * cos, RADIUS) });
            rods.push(Rod { ball, other, length: ROD_LENGTH });
            other = RodEnd::Ball(ball);
        }
    }
    let side = CELL * columns as f32;
    Setup { discs, rods, gravity: GRAVITY, restitution: 0.0, ..Setup::closed_box(side, side) }
}
