//! Rest and sleep come when they should, and only then. In pixels.

use crate::pixels::*;

#[test]
fn a_slow_ball_that_nothing_opposes_keeps_sliding() {
    let mut world = screen(800.0, 600.0);
    let slider = |x| disc(x, 580.0, 20.0).with_mass(1.0).with_restitution(0.9);
    let striker = world.add(slider(355.0).with_velocity(vec2(10.0, 0.0))).unwrap();
    let struck = world.add(slider(400.0)).unwrap();
    play(&mut world, 2.0);
    assert_close(get(&world, striker).velocity.x, 0.5);
    assert_close(get(&world, struck).velocity.x, 9.5);
}

/// A pile that sleeps within a few seconds when nothing hinders it.
fn pile_at(corner: Vec2) -> HeapWorld {
    let (mut world, bounds) = (space(-GRAVITY), Bounds::new(corner, corner + vec2(200.0, 600.0)));
    world.set_bounds(bounds).unwrap();
    stack(&mut world, 300, bounds, [4.5, 5.5], gravel);
    world
}

#[test]
fn a_pile_sleeps_8000_radii_from_the_origin() {
    let mut world = pile_at(vec2(40_000.0, 40_000.0));
    play_until_asleep(&mut world, 15.0);
    assert_in_bounds(&world);
}

/// Sets gravity before each step as an accelerometer would, with 0.01% of noise.
fn play_with_noise(world: &mut World, seconds: f32, tilt_at: impl Fn(f32) -> f32) {
    let mut rng = SeededRng::new(1);
    for n in 0..steps_in(seconds) {
        let (sin, cos) = tilt_at(n as f32 * DT).sin_cos();
        let noise = vec2(rng.uniform(-1e-4, 1e-4), rng.uniform(-1e-4, 1e-4));
        world.set_gravity((vec2(sin, cos) + noise) * GRAVITY).unwrap();
        full_step(world, DT);
    }
}

#[test]
fn a_pile_sleeps_under_noisy_gravity() {
    let mut world = pile_at(Vec2::ZERO);
    play_with_noise(&mut world, 15.0, |_| 0.0);
    assert_asleep(&world);
}

fn smooth_ball_asleep_on_the_floor() -> (HeapWorld, BallId) {
    let mut world = screen(800.0, 600.0);
    let id = world.add(disc(400.0, 590.0, 10.0)).unwrap();
    play_until_asleep(&mut world, 2.0);
    (world, id)
}

#[test]
fn a_tilt_wakes_a_ball_that_noise_does_not() {
    let (mut world, id) = smooth_ball_asleep_on_the_floor();
    play_with_noise(&mut world, 2.0, |_| 0.0);
    assert_asleep(&world);
    let tilt = 1f32.to_radians();
    play_with_noise(&mut world, 1.0, |_| tilt);
    assert_within(get(&world, id).velocity.x, GRAVITY * tilt.sin(), 0.01);
}

#[test]
fn a_tilt_that_grows_by_less_than_the_noise_each_step_wakes_a_ball() {
    const RADIANS_A_SECOND: f32 = 0.003;
    let (mut world, id) = smooth_ball_asleep_on_the_floor();
    play_with_noise(&mut world, 6.0, |time| RADIANS_A_SECOND * time);
    assert_within(get(&world, id).velocity.x, GRAVITY * RADIANS_A_SECOND * 6.0 * 6.0 / 2.0, 0.05);
}

#[test]
fn a_ball_under_drag_sleeps_once_it_has_all_but_arrived() {
    let (radius, speed, drag) = (10.0, 100.0, 1.0);
    let mut world = space(0.0);
    world.set_drag(drag).unwrap();
    let id = world.add(disc(0.0, 0.0, radius).with_velocity(vec2(speed, 0.0))).unwrap();
    // The way left to go is speed / drag, and decays as the speed does.
    let all_but_there = (speed / drag / (1e-3 * radius)).ln() / drag;
    play_until_asleep(&mut world, all_but_there + 1.0);
    assert_close(get(&world, id).position.x, speed / drag);
}

#[test]
fn a_pile_rests_under_a_force_given_as_impulses() {
    /// A pile has at most three contacts a ball, and none needs striking twice in a step.
    const IMPACTS_A_BALL: u32 = 3;
    let mut world = screen(150.0, 600.0);
    stack(&mut world, 150, region([0.0, 150.0], [0.0, 600.0]), [4.0, 5.0], made_of(0.0, 0.0));
    play(&mut world, 5.0);
    world.set_gravity(Vec2::ZERO).unwrap();
    let push_for = |world: &mut World, seconds| {
        for _ in 0..steps_in(seconds) {
            world.update_each(|_, ball| ball.velocity.y += GRAVITY * DT);
            let impacts = full_step(world, DT).impacts;
            assert!(impacts <= IMPACTS_A_BALL * 150, "{impacts} impacts at {}", world.time());
        }
    };
    push_for(&mut world, 4.0);
    let before = positions(&world);
    push_for(&mut world, 1.0);
    let moved = farthest_move(&world, &before);
    assert!(moved < 0.1, "a ball moved by {moved} radii in a second");
    assert_in_bounds(&world);
}
