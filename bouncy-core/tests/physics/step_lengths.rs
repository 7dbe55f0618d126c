//! The length of a step does not change what happens. In pixels.

use crate::pixels::*;

/// In radii a second.
const STILL: f32 = 0.01;

/// Holds a settled pile still through 600 steps of the given lengths and then ordinary ones, and
/// has it fall asleep at those lengths.
#[track_caller]
fn assert_a_pile_ignores(gravity: f32, mut next_dt: impl FnMut() -> f32) {
    let mut world = closed_box(100.0, 600.0, -gravity);
    stack(&mut world, 110, region([0.0, 100.0], [0.0, 600.0]), [4.0, 5.0], gravel);
    play_until_asleep(&mut world, 30.0);
    world.set_sleep(false);
    play(&mut world, 2.0);

    let assert_still = |world: &World| {
        let speeds = world.iter().map(|(_, ball)| ball.velocity.length() / ball.radius);
        let fastest = speeds.fold(0.0, f32::max);
        assert!(fastest < STILL, "{fastest} radii a second at {}", world.time());
    };
    assert_still(&world);
    for _ in 0..600 {
        full_step(&mut world, next_dt());
        assert_still(&world);
    }
    watch(&mut world, 2.0, assert_still);

    world.set_sleep(true);
    let deadline = world.time() + 2.0;
    while world.asleep_count() < world.len() && world.time() < deadline {
        full_step(&mut world, next_dt());
    }
    assert_asleep(&world);
}

fn uneven_steps(spread: f32) -> impl FnMut() -> f32 {
    let mut rng = SeededRng::new(1);
    move || DT * rng.uniform(1.0 - spread, 1.0 + spread)
}

#[test]
fn a_pile_stays_still_through_steps_a_tenth_as_long() {
    assert_a_pile_ignores(GRAVITY, || 0.1 * DT);
}

#[test]
fn a_pile_stays_still_through_steps_a_thousandth_as_long() {
    assert_a_pile_ignores(GRAVITY, || 0.001 * DT);
}

#[test]
fn a_pile_stays_still_through_very_uneven_steps() {
    assert_a_pile_ignores(GRAVITY, uneven_steps(0.5));
}

#[test]
fn a_pile_under_strong_gravity_stays_still_through_slightly_uneven_steps() {
    assert_a_pile_ignores(3240.0, uneven_steps(0.02));
}

fn three_hundred_balls(material: impl Fn(Vec2, f32) -> Ball) -> HeapWorld {
    let mut world = screen(400.0, 600.0);
    scatter(&mut world, 300, region([0.0, 400.0], [0.0, 600.0]), [4.0, 6.0], material);
    world
}

#[test]
fn one_step_of_a_minute_settles_a_pile_or_says_that_it_did_not() {
    let mut world = three_hundred_balls(gravel);
    let report = world.checked_step(60.0);
    assert_finite_and_inside(&world);
    if report.is_complete() {
        assert_in_bounds(&world);
        assert!(top_speed(&world) < STILL * 4.0, "still moving at {}", top_speed(&world));
    }
}

#[test]
fn one_step_of_a_minute_keeps_the_energy_of_a_gas_or_says_that_it_did_not() {
    let mut world = three_hundred_balls(made_of(1.0, 0.0));
    let start = energy(&world);
    let report = world.checked_step(60.0);
    assert_finite_and_inside(&world);
    if report.is_complete() {
        assert_close(energy(&world), start);
        assert_in_bounds(&world);
    }
}
