//! The initial state of each scene, in terms that belong to no engine.

use std::f32::consts::{PI, TAU};

use clap::ValueEnum;
use fastrand::Rng;
use serde::{Deserialize, Serialize};

const RADIUS: f32 = 0.5;
const GRAVITY: f32 = 10.0;
const SEED: u64 = 1;

/// A benchmark scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
pub enum Scene {
    /// `gas` under gravity, with restitution 0.9 and no collisions between balls
    Rain,
    /// Elastic balls at speed 10, covering 20% of a closed box
    Gas,
    /// A lattice of rough, unequal balls that slumps into a pile
    Pile,
    /// `gas` with one ball of radius 25, and one 10,000 times lighter at speed 1,000
    Mixed,
    /// `gas` once mixed: added in random order, and run for 10 s before the timing starts
    Stirred,
    /// `pile` once asleep, with one ball flying above it
    Sleeping,
}

/// One ball.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Disc {
    pub x: f32,
    pub y: f32,
    pub vx: f32,
    pub vy: f32,
    pub radius: f32,
    pub mass: f32,
}

/// Balls in a box that reaches from the origin to (`width`, `height`), with y up.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The balls, in the order in which they are added.
    pub discs: Vec<Disc>,
    /// The box's width.
    pub width: f32,
    /// The box's height.
    pub height: f32,
    /// Whether the top of the box is a wall.
    pub lid: bool,
    /// The downward acceleration.
    pub gravity: f32,
    /// Of every ball and wall.
    pub restitution: f32,
    /// Of every ball and wall.
    pub friction: f32,
    /// Whether balls meet each other.
    pub collisions: bool,
}

impl Scene {
    /// The numbers of balls at which the scene is measured.
    pub fn sizes(self) -> &'static [usize] {
        match self {
            Self::Rain => &[100, 1_000, 10_000, 100_000, 1_000_000],
            Self::Gas | Self::Pile | Self::Mixed => &[1_000, 10_000, 100_000],
            Self::Stirred => &[100_000],
            Self::Sleeping => &[10_000],
        }
    }

    /// The scene with `count` balls, the same at every call.
    pub fn setup(self, count: usize) -> Setup {
        let rng = &mut Rng::with_seed(SEED);
        match self {
            Self::Rain => {
                Setup { gravity: GRAVITY, restitution: 0.9, collisions: false, ..gas(count, rng) }
            }
            Self::Gas => gas(count, rng),
            Self::Pile | Self::Sleeping => pile(count, rng),
            Self::Mixed => mixed(count, rng),
            Self::Stirred => {
                // Diffusion would take hours to part every ball from those added next to it.
                let mut setup = gas(count, rng);
                rng.shuffle(&mut setup.discs);
                setup
            }
        }
    }
}

/// The centres of the first `count` cells of a square lattice, row by row from the origin.
fn lattice(count: usize, columns: usize, pitch: f32) -> impl Iterator<Item = (f32, f32)> {
    let centre = move |cell: usize| (cell as f32 + 0.5) * pitch;
    (0..count).map(move |i| (centre(i % columns), centre(i / columns)))
}

fn gas(count: usize, rng: &mut Rng) -> Setup {
    const COVER: f32 = 0.2;
    const SPEED: f32 = 10.0;
    let side = (count as f32 * PI * RADIUS * RADIUS / COVER).sqrt();
    let columns = (count as f64).sqrt().ceil() as usize;
    let discs = lattice(count, columns, side / columns as f32).map(|(x, y)| {
        let (sin, cos) = (rng.f32() * TAU).sin_cos();
        Disc { x, y, vx: SPEED * cos, vy: SPEED * sin, radius: RADIUS, mass: 1.0 }
    });
    Setup {
        discs: discs.collect(),
        width: side,
        height: side,
        lid: true,
        gravity: 0.0,
        restitution: 1.0,
        friction: 0.0,
        collisions: true,
    }
}

fn mixed(count: usize, rng: &mut Rng) -> Setup {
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

fn pile(count: usize, rng: &mut Rng) -> Setup {
    const PITCH: f32 = 1.05;
    const JITTER: f32 = 0.02;
    let columns = (2.0 * (count as f64).sqrt()).ceil() as usize;
    let mut uniform = |low: f32, high: f32| low + (high - low) * rng.f32();
    let discs = lattice(count, columns, PITCH).map(|(x, y)| {
        let (x, y) = (x + uniform(-JITTER, JITTER), y + uniform(-JITTER, JITTER));
        let radius = uniform(0.4, RADIUS);
        Disc { x, y, vx: 0.0, vy: 0.0, radius, mass: PI * radius * radius }
    });
    let width = columns as f32 * PITCH;
    Setup {
        discs: discs.collect(),
        width,
        height: width,
        lid: false,
        gravity: GRAVITY,
        restitution: 0.1,
        friction: 0.3,
        collisions: true,
    }
}
