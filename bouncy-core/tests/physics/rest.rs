//! Rest and sleep come when they should, and only then. In pixels.

use crate::pixels::*;

/// The Earth's, where lengths are millimetres. A ball then falls much of its radius in a step.
const MILLIMETRE_GRAVITY: f32 = 9810.0;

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

#[test]
fn a_ball_sleeps_between_a_peg_and_a_wall() {
    for x in [14.0, 15.0, 16.0] {
        let mut world = closed_box(100.0, 200.0, -MILLIMETRE_GRAVITY);
        world.add_obstacle(Obstacle::peg(vec2(x, 110.0), 10.0)).unwrap();
        let id = world.add(rough(8.0, 89.0, 8.0, 0.8)).unwrap();
        play_until_asleep(&mut world, 5.0);
        let above_the_peg = (18f32.powi(2) - (x - 8.0).powi(2)).sqrt();
        assert_near(get(&world, id).position, (8.0, 110.0 - above_the_peg));
    }
}

#[test]
fn a_ball_that_rolls_down_a_ramp_sleeps_against_the_end_of_another() {
    for (x, restitution, gravity) in [(180.0, 0.8, GRAVITY), (200.0, 0.3, MILLIMETRE_GRAVITY)] {
        let mut world = closed_box(300.0, 600.0, -gravity);
        let ramps = [
            Obstacle::segment(vec2(280.0, 435.0), vec2(80.0, 460.0), 12.0),
            Obstacle::segment(vec2(0.0, 280.0), vec2(125.0, 410.0), 12.0),
        ];
        ramps.into_iter().for_each(|ramp| _ = world.add_obstacle(ramp).unwrap());
        let ball = rough(x, 390.0, 25.0, restitution).with_rolling_resistance(0.02);
        let id = world.add(ball).unwrap();
        watch_until_asleep(&mut world, DT / 2.0, 20.0, |_| {});
        for ramp in ramps {
            let depth = depth_in(&get(&world, id), ramp.shape);
            assert!(depth.abs() <= MEAN_OVERLAP, "sunk by {depth} in {:?}", ramp.shape);
        }
    }
}

#[test]
fn small_balls_come_to_rest_beside_a_large_one() {
    for (gravity, rate, balls) in [
        (GRAVITY, 120.0, [(25.0, 135.0, 5.0), (12.0, 104.0, 5.0), (32.0, 73.0, 15.0)]),
        (MILLIMETRE_GRAVITY, 144.0, [(39.0, 135.0, 15.0), (38.0, 104.0, 5.0), (21.0, 73.0, 5.0)]),
    ] {
        let mut world = closed_box(200.0, 150.0, -gravity);
        for (x, y, radius) in balls {
            world.add(rough(x, y, radius, 0.4).with_rolling_resistance(0.08)).unwrap();
        }
        watch_until_asleep(&mut world, 1.0 / rate, 20.0, |_| {});
        assert_in_bounds(&world);
    }
}

/// Some processors take a hundred times longer over subnormal numbers.
#[track_caller]
fn assert_nothing_is_subnormal(world: &World) {
    for (_, Ball { velocity, spin, .. }) in world.iter() {
        let motion = [velocity.x, velocity.y, spin];
        assert!(!motion.iter().any(|it| it.is_subnormal()), "{motion:?} at {}", world.time());
    }
}

/// A dead ball rolls along a rough floor into the end of a ramp, with sleep off.
#[track_caller]
fn assert_stops_exactly(speed: f32, friction: f32, rolling_resistance: f32) {
    let mut world = screen(800.0, 600.0);
    world.set_sleep(false);
    world.set_edge(Edge::MaxY, Boundary::Wall(Surface::new().with_friction(0.4))).unwrap();
    add_line(&mut world, (600.0, 510.0), (450.0, 570.0));
    let ball = made_of(0.0, friction)(vec2(400.0, 580.0), 20.0).with_velocity(vec2(speed, 0.0));
    let id = world.add(ball.with_rolling_resistance(rolling_resistance)).unwrap();
    watch(&mut world, 10.0, assert_nothing_is_subnormal);
    assert_eq!(get(&world, id).velocity, Vec2::ZERO);
}

#[test]
fn a_rough_ball_stopped_by_a_ramp_has_a_velocity_of_exactly_zero() {
    assert_stops_exactly(100.0, 0.4, 0.05);
    assert_stops_exactly(200.0, 0.4, 0.05);
}

#[test]
fn a_smooth_ball_stopped_by_a_ramp_has_a_velocity_of_exactly_zero() {
    assert_stops_exactly(50.0, 0.0, 0.0);
    assert_stops_exactly(200.0, 0.0, 0.0);
}

#[test]
fn a_ball_held_still_under_another_has_no_subnormal_motion() {
    let mut world = screen(25.0, 100.0);
    world.add(rough(10.0, 90.0, 10.0, 0.0)).unwrap();
    world.add(rough(15.0, 65.0, 10.0, 0.0)).unwrap();
    watch_until_asleep(&mut world, DT / 2.0, 5.0, assert_nothing_is_subnormal);
}
