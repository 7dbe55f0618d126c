//! The scenes that users write: a window in pixels, real gravity, and sleep on.

use std::f32::consts::TAU;
use std::ops::Range;

use fastrand::Rng;

use super::lattice;
use crate::setup::{Capsule, Disc, Drum, Paddle, Setup};

const WIDTH: f32 = 1920.0;
const HEIGHT: f32 = 1080.0;
const GRAVITY: f32 = 980.0;
const FRICTION: f32 = 0.3;
/// Of pegs, ramps, the paddle and the drum.
const OBSTACLE_RADIUS: f32 = 4.0;
/// How much of the room round the largest ball in its cell the jitter may use.
const JITTER_SHARE: f32 = 0.9;

fn uniform(range: &Range<f32>, rng: &mut Rng) -> f32 {
    range.start + (range.end - range.start) * rng.f32()
}

fn window(width: f32, height: f32, radii: &Range<f32>, restitution: f32) -> Setup {
    Setup {
        gravity: GRAVITY,
        restitution,
        friction: FRICTION,
        sleep: true,
        typical_radius: radii.start.midpoint(radii.end),
        ..Setup::closed_box(width, height)
    }
}

/// Balls on a jittered square lattice as wide as the box.
struct Crowd {
    radii: Range<f32>,
    pitch: f32,
    /// The height of the lattice's lower edge.
    base: f32,
    /// In random directions.
    speed: f32,
    restitution: f32,
}

impl Crowd {
    fn in_box(self, width: f32, height: f32, count: usize, rng: &mut Rng) -> Setup {
        let columns = (width / self.pitch) as usize;
        let margin = (width - columns as f32 * self.pitch) / 2.0;
        let reach = JITTER_SHARE * (self.pitch / 2.0 - self.radii.end);
        let discs = lattice(count, columns, self.pitch).map(|(x, y)| {
            let x = margin + x + uniform(&(-reach..reach), rng);
            let y = self.base + y + uniform(&(-reach..reach), rng);
            let (sin, cos) = (rng.f32() * TAU).sin_cos();
            let still = Disc::still(x, y, uniform(&self.radii, rng));
            Disc { vx: self.speed * cos, vy: self.speed * sin, ..still }
        });
        Setup { discs: discs.collect(), ..window(width, height, &self.radii, self.restitution) }
    }

    fn in_window(self, count: usize, rng: &mut Rng) -> Setup {
        self.in_box(WIDTH, HEIGHT, count, rng)
    }
}

pub fn pit(count: usize, rng: &mut Rng) -> Setup {
    let crowd = Crowd { radii: 4.0..6.0, pitch: 18.0, base: 0.0, speed: 100.0, restitution: 0.5 };
    crowd.in_window(count, rng)
}

pub fn defaults(count: usize, rng: &mut Rng) -> Setup {
    let crowd = Crowd { radii: 4.0..6.0, pitch: 24.0, base: 0.0, speed: 100.0, restitution: 0.8 };
    Setup { friction: 0.0, ..crowd.in_window(count, rng) }
}

pub fn toy(count: usize, rng: &mut Rng) -> Setup {
    let crowd = Crowd { radii: 10.0..20.0, pitch: 44.0, base: 0.0, speed: 100.0, restitution: 0.7 };
    crowd.in_box(800.0, 600.0, count, rng)
}

pub fn pour(count: usize, rng: &mut Rng) -> Setup {
    const JETS: usize = 10;
    const SPACING: f32 = 20.0;
    const SPEED: f32 = 800.0;
    /// Without it, each jet would land as a perfectly balanced column.
    const JITTER: Range<f32> = -1.0..1.0;
    let radii = 4.0..6.0;
    let left = (WIDTH - SPACING * (JETS - 1) as f32) / 2.0;
    let mut ball = |jet: usize| {
        let x = left + SPACING * jet as f32 + uniform(&JITTER, rng);
        Disc { vy: -SPEED, ..Disc::still(x, HEIGHT - SPACING, uniform(&radii, rng)) }
    };
    let arrivals = (0..count / JETS).map(|_| (0..JETS).map(&mut ball).collect()).collect();
    Setup { arrivals, ..window(WIDTH, HEIGHT, &radii, 0.2) }
}

pub fn plinko(count: usize, rng: &mut Rng) -> Setup {
    const ROWS: usize = 18;
    const TOP_ROW: f32 = 780.0;
    const ACROSS: f32 = 40.0;
    const DOWN: f32 = 30.0;
    let row = |row: usize| {
        let first = if row.is_multiple_of(2) { ACROSS / 2.0 } else { ACROSS };
        let xs = (0..).map(move |i| first + ACROSS * i as f32).take_while(|&x| x < WIDTH);
        xs.map(move |x| Capsule::peg([x, TOP_ROW - DOWN * row as f32], OBSTACLE_RADIUS))
    };
    let crowd = Crowd { radii: 4.0..5.0, pitch: 12.0, base: 820.0, speed: 0.0, restitution: 0.5 };
    Setup { obstacles: (0..ROWS).flat_map(row).collect(), ..crowd.in_window(count, rng) }
}

pub fn hopper(count: usize, rng: &mut Rng) -> Setup {
    const GAP: f32 = 120.0;
    let ramp =
        |wall, lip| Capsule { from: [wall, 700.0], to: [lip, 400.0], radius: OBSTACLE_RADIUS };
    let run = (WIDTH - GAP) / 2.0 - OBSTACLE_RADIUS;
    let crowd = Crowd { radii: 4.0..6.0, pitch: 13.0, base: 710.0, speed: 0.0, restitution: 0.2 };
    Setup {
        obstacles: vec![ramp(0.0, run), ramp(WIDTH, WIDTH - run)],
        ..crowd.in_window(count, rng)
    }
}

pub fn stir(count: usize, rng: &mut Rng) -> Setup {
    let middle = WIDTH / 2.0;
    let shape = Capsule { from: [middle, 80.0], to: [middle, 500.0], radius: OBSTACLE_RADIUS };
    let paddle = Paddle { shape, peak_speed: 500.0, period: 4.0 };
    let crowd = Crowd { radii: 5.0..7.0, pitch: 15.0, base: 520.0, speed: 0.0, restitution: 0.2 };
    Setup { paddle: Some(paddle), ..crowd.in_window(count, rng) }
}

pub fn sizes(count: usize, rng: &mut Rng) -> Setup {
    const BOULDERS: usize = 20;
    const BOULDER_RADIUS: f32 = 40.0;
    const HEIGHTS: Range<f32> = 400.0..1000.0;
    let crowd = Crowd { radii: 3.0..5.0, pitch: 11.0, base: 0.0, speed: 0.0, restitution: 0.2 };
    let mut setup = crowd.in_window(count, rng);
    let places = lattice(BOULDERS, BOULDERS, WIDTH / BOULDERS as f32);
    setup.discs.extend(places.map(|(x, _)| Disc::still(x, uniform(&HEIGHTS, rng), BOULDER_RADIUS)));
    setup
}

pub fn drum(count: usize, rng: &mut Rng) -> Setup {
    /// Of the square in the middle that the balls start in.
    const SIDE: f32 = 630.0;
    let centre = [WIDTH / 2.0, HEIGHT / 2.0];
    let drum = Drum { centre, radius: 520.0, sides: 7, half_thickness: OBSTACLE_RADIUS, spin: 1.0 };
    let base = centre[1] - SIDE / 2.0;
    let crowd = Crowd { radii: 4.0..6.0, pitch: 14.0, base, speed: 100.0, restitution: 0.5 };
    let mut setup = crowd.in_box(SIDE, HEIGHT, count, rng);
    setup.discs.iter_mut().for_each(|disc| disc.x += centre[0] - SIDE / 2.0);
    Setup { drum: Some(drum), width: WIDTH, ..setup }
}
