//! The gas and the pile, in metres, and the scenes that are made from them.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;

use super::lattice;
use crate::DT;
use crate::setup::{Capsule, Disc, Edit, Prelude, Setup};

pub const RADIUS: f32 = 0.5;
pub const GRAVITY: f32 = 10.0;
const GAS_COVER: f32 = 0.2;
const DENSE_COVER: f32 = 0.65;

pub fn gas(count: usize, rng: &mut Rng) -> Setup {
    gas_covering(GAS_COVER, count, rng)
}

pub fn periodic(count: usize, rng: &mut Rng) -> Setup {
    Setup { periodic: true, ..gas(count, rng) }
}

pub fn dense(count: usize, rng: &mut Rng) -> Setup {
    gas_covering(DENSE_COVER, count, rng)
}

fn gas_covering(cover: f32, count: usize, rng: &mut Rng) -> Setup {
    const SPEED: f32 = 10.0;
    let side = (count as f32 * PI * RADIUS * RADIUS / cover).sqrt();
    let columns = (count as f64).sqrt().ceil() as usize;
    let discs = lattice(count, columns, side / columns as f32).map(|(x, y)| {
        let (sin, cos) = (rng.f32() * TAU).sin_cos();
        Disc { x, y, vx: SPEED * cos, vy: SPEED * sin, radius: RADIUS, mass: 1.0 }
    });
    Setup { discs: discs.collect(), ..Setup::closed_box(side, side) }
}

pub fn mixed(count: usize, rng: &mut Rng) -> Setup {
    const GIANT_RADIUS: f32 = 25.0;
    let mut setup = gas(count, rng);
    let centre = setup.width / 2.0;
    let mass = (GIANT_RADIUS / RADIUS).powi(2);
    let giant = Disc { x: centre, y: centre, radius: GIANT_RADIUS, mass, ..setup.discs[0] };
    setup.discs.retain(|disc| (disc.x - centre).hypot(disc.y - centre) > GIANT_RADIUS + RADIUS);
    if let Some(light) = setup.discs.first_mut() {
        *light = Disc { vx: light.vx * 100.0, vy: light.vy * 100.0, mass: 1e-4, ..*light };
    }
    setup.discs.push(giant);
    setup
}

pub fn pile(count: usize, rng: &mut Rng) -> Setup {
    const PITCH: f32 = 1.05;
    const JITTER: f32 = 0.02;
    let columns = (2.0 * (count as f64).sqrt()).ceil() as usize;
    let mut uniform = |low: f32, high: f32| low + (high - low) * rng.f32();
    let discs = lattice(count, columns, PITCH).map(|(x, y)| {
        let (x, y) = (x + uniform(-JITTER, JITTER), y + uniform(-JITTER, JITTER));
        Disc::still(x, y, uniform(0.4, RADIUS))
    });
    let width = columns as f32 * PITCH;
    Setup {
        discs: discs.collect(),
        lid: false,
        gravity: GRAVITY,
        restitution: 0.1,
        friction: 0.3,
        ..Setup::closed_box(width, width)
    }
}

pub fn rain(count: usize, rng: &mut Rng) -> Setup {
    Setup { gravity: GRAVITY, restitution: 0.9, collisions: false, ..gas(count, rng) }
}

pub fn stirred(count: usize, rng: &mut Rng) -> Setup {
    let mut setup = Setup { prelude: Prelude::Seconds(10.0), ..gas(count, rng) };
    // Diffusion would take hours to part every ball from those added next to it.
    rng.shuffle(&mut setup.discs);
    setup
}

pub fn sleeping(edit: Edit, count: usize, rng: &mut Rng) -> Setup {
    Setup { sleep: true, prelude: Prelude::UntilAsleep, edit: Some(edit), ..pile(count, rng) }
}

/// The pile once it has come to rest, still awake, at `steps_a_frame` times the usual rate.
pub fn settled(steps_a_frame: f32, count: usize, rng: &mut Rng) -> Setup {
    Setup { dt: DT / steps_a_frame, prelude: Prelude::Seconds(15.0), ..pile(count, rng) }
}

const SHAFT_WIDTH: f32 = 2.04 * RADIUS;

/// The pile behind a fence, and an empty shaft in the far corner of a wider box.
pub fn fenced(count: usize, rng: &mut Rng) -> Setup {
    const CLEARING: f32 = 20.0;
    const FENCE_RADIUS: f32 = 0.25;
    let pile = pile(count, rng);
    let width = pile.width + CLEARING;
    let fence = |x| Capsule { from: [x, 0.0], to: [x, pile.height], radius: FENCE_RADIUS };
    let obstacles =
        vec![fence(pile.width + FENCE_RADIUS), fence(width - SHAFT_WIDTH - FENCE_RADIUS)];
    Setup { width, obstacles, ..pile }
}

pub fn stacked(count: usize, rng: &mut Rng) -> Setup {
    const MASS_RATIO: f32 = 1_000.0;
    let mut setup = fenced(count, rng);
    let light = Disc::still(setup.width - SHAFT_WIDTH / 2.0, RADIUS, RADIUS);
    setup.discs.extend([light, Disc { y: 3.0 * RADIUS, mass: MASS_RATIO * light.mass, ..light }]);
    setup
}
