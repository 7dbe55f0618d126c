//! A lossy crowd is as lively with its knocks taken together as with them taken one by one.

use crate::pixels::*;

const MOST_DIFFERENCE: f64 = 0.15;
/// Below this part of its greatest, what energy is left depends on how the pile happens to lie.
const LAST_PART: f64 = 0.01;

/// Compares kinetic energies in each tenth of a second, while they last.
#[track_caller]
fn assert_as_lively(mut together: HeapWorld) {
    const STEPS: usize = 6;
    let mut one_by_one = together.clone();
    unstable::take_impacts_one_by_one(&mut one_by_one);
    let mean_energy = |world: &mut World| {
        let energies = (0..STEPS).map(|_| {
            world.checked_step(DT);
            world.kinetic_energy()
        });
        energies.sum::<f64>() / STEPS as f64
    };
    let mut greatest = 0.0;
    loop {
        let (actual, expected) = (mean_energy(&mut together), mean_energy(&mut one_by_one));
        greatest = expected.max(greatest);
        if expected < LAST_PART * greatest {
            return;
        }
        assert_within(actual, expected, MOST_DIFFERENCE);
    }
}

/// Balls of radius 4 to 6 at speed 100, on a lattice that stands on the floor of a window.
fn thrown_about(count: usize, pitch: f32, material: impl Fn(Vec2, f32) -> Ball) -> HeapWorld {
    let (mut world, mut rng) = (closed_box(1920.0, 1080.0, GRAVITY), SeededRng::new(1));
    let columns = (1920.0 / pitch) as usize;
    for n in 0..count {
        let place = [n % columns, n / columns].map(|cell| (cell as f32 + 0.5) * pitch);
        let ball = material(place.into(), rng.uniform(4.0, 6.0));
        world.add(ball.with_launch(100.0, rng.uniform(0.0, std::f32::consts::TAU))).unwrap();
    }
    world
}

#[test]
fn rough_balls_land_as_they_would_one_by_one() {
    assert_as_lively(thrown_about(5000, 18.0, made_of(0.5, 0.3)));
}

#[test]
fn default_balls_land_as_they_would_one_by_one() {
    assert_as_lively(thrown_about(3000, 24.0, Ball::new));
}

#[test]
fn a_gas_cools_as_it_would_one_by_one() {
    for restitution in [0.9, 0.5] {
        let mut world = gas(2500, 0.2, 0.0);
        world.update_each(|_, ball| ball.restitution = restitution);
        assert_as_lively(world);
    }
}
