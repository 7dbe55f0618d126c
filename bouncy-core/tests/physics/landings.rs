//! A few balls that land on each other gain no energy as they come into lasting contact. In pixels.

use crate::pixels::*;

/// As parts of the lowest energy so far. Contacts are a little springy, and a group has several.
const MOST_RISE_OF_A_PAIR: f64 = 0.001;
const MOST_RISE_OF_A_GROUP: f64 = 0.01;

/// Runs until all sleep, with no rise of energy and no deep overlap on the way.
#[track_caller]
fn assert_settles(mut world: HeapWorld, balls: &[Ball], rate: f32, most_rise: f64) {
    balls.iter().for_each(|&ball| _ = world.add(ball).unwrap());
    let mut check_energy = energy_rises_at_most(most_rise, &world);
    watch_until_asleep(&mut world, 1.0 / rate, 20.0, |world| {
        check_energy(world);
        assert_finite_and_inside(world);
        assert!(overlap(world).1 <= WORST_OVERLAP, "{:?} at {}", overlap(world), world.time());
    });
}

/// The box is too narrow for both to reach the floor.
#[test]
fn a_pair_pressed_together_gains_no_energy() {
    for width in [21.0, 30.0, 39.5] {
        for (restitution, rate) in [(0.0, 60.0), (0.0, 144.0), (0.5, 60.0)] {
            let pair =
                [(10.0, 90.0), (width - 10.0, 30.0)].map(|(x, y)| rough(x, y, 10.0, restitution));
            assert_settles(screen(width, 100.0), &pair, rate, MOST_RISE_OF_A_PAIR);
        }
    }
}

#[test]
fn a_ball_a_hundred_times_as_heavy_lands_on_another_without_sinking_it() {
    for (offset, restitution) in [(0.0, 0.0), (0.5, 0.0), (0.5, 0.65)] {
        let light = rough(200.0, 496.0, 4.0, restitution);
        let heavy = rough(200.0 + offset, 447.0, 40.0, restitution);
        assert_settles(screen(400.0, 500.0), &[light, heavy], 60.0, MOST_RISE_OF_A_PAIR);
    }
}

#[test]
fn a_bouncy_group_settles_on_the_floor_at_240_hz() {
    let balls = [(27.0, 130.0, 15.0), (28.0, 95.0, 10.0), (16.0, 60.0, 10.0)];
    let balls = balls.map(|(x, y, radius)| rough(x, y, radius, 0.8));
    assert_settles(closed_box(50.0, 150.0, -2000.0), &balls, 240.0, MOST_RISE_OF_A_GROUP);
}

#[test]
fn a_dead_group_settles_on_the_floor_at_240_hz() {
    let balls = [(38.0, 130.0, 15.0), (81.0, 95.0, 5.0), (17.0, 60.0, 10.0), (66.0, 25.0, 15.0)];
    let balls = balls.map(|(x, y, radius)| rough(x, y, radius, 0.0));
    assert_settles(screen(90.0, 150.0), &balls, 240.0, MOST_RISE_OF_A_GROUP);
}

#[test]
fn a_ball_that_falls_between_another_and_a_wall_gains_no_energy() {
    let balls = [(46.0, 130.0, 15.0), (17.0, 95.0, 10.0), (22.0, 60.0, 15.0)];
    let balls = balls.map(|(x, y, radius)| rough(x, y, radius, 0.8));
    assert_settles(closed_box(90.0, 150.0, -2000.0), &balls, 120.0, MOST_RISE_OF_A_GROUP);
}
