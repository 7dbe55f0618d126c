//! A field of pegs, for timing edits to obstacles.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::classic::RADIUS;
use super::lattice;
use crate::DT;
use crate::setup::{Capsule, Disc, Edit, Prelude, Setup};

const PITCH: f32 = 4.0;
/// Enough that every step must search the pegs, and too few to hide the cost of an edit.
const BALLS: usize = 16;
const SPEED: f32 = 10.0;

pub fn field(edit: Edit, count: usize, rng: &mut Rng) -> Setup {
    let columns = ((count as f64).sqrt().ceil() as usize).max(BALLS + 1);
    let side = columns as f32 * PITCH;
    let pegs = lattice(count, columns, PITCH).map(|(x, y)| Capsule::peg([x, y], RADIUS));
    let discs = (1..=BALLS).map(|ball| {
        // The corners of the cells on the diagonal are clear of every peg.
        let corner = (ball * columns / (BALLS + 1)) as f32 * PITCH;
        let (sin, cos) = (rng.f32() * TAU).sin_cos();
        Disc { vx: SPEED * cos, vy: SPEED * sin, ..Disc::still(corner, corner, RADIUS) }
    });
    Setup {
        discs: discs.collect(),
        obstacles: pegs.collect(),
        // The first step indexes the pegs, which is no part of an edit's cost.
        prelude: Prelude::Seconds(DT),
        edit: Some(edit),
        ..Setup::closed_box(side, side)
    }
}
