//! Arcs and rings.

use crate::support::*;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// A ball at the bottom of a ring, with its centre on a circle of radius `path`.
fn in_ring(path: f32, ball: Ball) -> (HeapWorld, BallId) {
    let mut world = space(10.0);
    world.add_obstacle(Obstacle::ring(Vec2::ZERO, path + 0.5, 0.0)).unwrap();
    let id = world.add(ball.with_position(vec2(0.0, -path))).unwrap();
    (world, id)
}

#[test]
fn a_thousand_bounces_in_a_ring_keep_the_speed_and_the_angle() {
    let mut world = space(0.0);
    world.add_obstacle(Obstacle::ring(Vec2::ZERO, 10.0, 0.0)).unwrap();
    let id = world.add(moving(0.0, 6.0, 100.0, 0.0)).unwrap();
    let impacts = run(&mut world, 150.0);
    let chord = 2.0 * (9.5f32 * 9.5 - 36.0).sqrt();
    assert_close(impacts[1000].0 - impacts[0].0, 1000.0 * chord / 100.0);
    for (_, impact) in &impacts {
        assert_close(impact.impulse, 200.0 * 0.5 * chord / 9.5);
        assert_within(impact.point.length(), 10.0, 1e-5);
    }
    assert_within(get(&world, id).velocity.length(), 100.0, 1e-4);
}

#[test]
fn a_ball_loops_the_loop_with_no_impacts_and_no_loss() {
    for path in [1.0f32, 5.0, 40.0] {
        let speed = (5.1 * 10.0 * path).sqrt();
        let (mut world, id) = in_ring(path, dead(0.0, 0.0).with_velocity(vec2(speed, 0.0)));
        let (start, mut turned) = (energy(&world), 0.0);
        while turned < 10.0 * TAU {
            let before = get(&world, id).position;
            assert_eq!(run(&mut world, DT), [], "at {turned} on {path}");
            let after = get(&world, id).position;
            turned += before.cross(after).atan2(before.dot(after));
            assert_close(after.length(), path);
            assert!((energy(&world) - start).abs() < 1e-3 * 0.5 * f64::from(speed * speed));
        }
    }
}

#[test]
fn a_slower_ball_leaves_the_ring_where_its_weight_is_too_much() {
    let (mut world, id) = in_ring(5.0, dead(0.0, 0.0).with_velocity(vec2(175.0f32.sqrt(), 0.0)));
    run(&mut world, 1.6);
    // Its parabola parts from the circle at 30° above the centre, at the speed √(g R / 2).
    let ball = get(&world, id);
    assert!(ball.position.length() < 4.99);
    assert_within(ball.velocity.x, -2.5, 5e-3);
    let apex = 5.0 + ball.position.y + ball.velocity.y * ball.velocity.y / 20.0;
    assert_close(apex, 7.5 + 25.0 * 0.75 / 20.0);
}

#[test]
fn small_swings_in_a_ring_have_a_pendulums_period() {
    for (friction, inertia) in [(0.0, 1.0f32), (1.0, 1.5)] {
        let ball = dead(0.0, 0.0).with_friction(friction).with_velocity(vec2(0.3, 0.0));
        let (mut world, id) = in_ring(5.0, ball.with_spin(-0.6 * friction));
        let (start, mut passes) = (world.kinetic_energy(), Vec::new());
        while passes.len() < 6 {
            let before = get(&world, id).position.x;
            assert_eq!(run(&mut world, DT), []);
            let after = get(&world, id).position.x;
            if before < 0.0 && after >= 0.0 {
                passes.push(world.time() - f64::from(DT * after / (after - before)));
            }
            assert!(world.time() < 60.0);
        }
        assert_close((passes[5] - passes[0]) / 5.0, TAU * (inertia * 5.0 / 10.0).sqrt());
        assert_within(world.kinetic_energy(), start, 0.01);
    }
}

#[test]
fn a_ball_slides_off_the_outside_at_two_thirds_of_the_height() {
    let mut world = space(10.0);
    world.add_obstacle(Obstacle::arc(Vec2::ZERO, 4.0, 0.0, PI, 1.0)).unwrap();
    let id = world.add(dead(0.0, 5.0).with_velocity(vec2(0.05, 0.0))).unwrap();
    while get(&world, id).position.y > 0.0 {
        assert_eq!(run(&mut world, DT), []);
    }
    assert_within(get(&world, id).velocity.x, 2.0 / 3.0 * (100.0f32 / 3.0).sqrt(), 2e-3);
}

#[test]
fn an_arc_has_round_ends_and_an_open_side() {
    let mut world = space(0.0);
    world.add_obstacle(Obstacle::arc(Vec2::ZERO, 5.0, 0.0, PI, 1.0)).unwrap();
    let at_end = world.add(moving(5.0, -4.0, 0.0, 3.0)).unwrap();
    let inside = world.add(moving(0.0, -8.0, 0.0, 6.0)).unwrap();
    let impacts = run(&mut world, 2.5);
    assert_eq!(impacts.iter().map(|(_, it)| it.ball).collect::<Vec<_>>(), [at_end, inside]);
    assert_close(impacts[0].0, 1.0);
    assert_close(impacts[1].0, 2.0);
    assert_near(get(&world, at_end).velocity, (0.0, -3.0));
    assert_near(get(&world, inside).velocity, (0.0, -6.0));
}

#[test]
fn a_quarter_pipe_turns_a_ball_upward_without_loss() {
    for (is_segment, speed) in [(true, 12.0), (false, 12.0), (true, 40.0), (false, 40.0)] {
        let mut world = if is_segment { space(10.0) } else { floor(10.0) };
        if is_segment {
            world.add_obstacle(Obstacle::segment(vec2(-9.0, 0.0), Vec2::ZERO, 0.0)).unwrap();
        }
        world.add_obstacle(Obstacle::arc(vec2(0.0, 5.0), 5.0, -FRAC_PI_2, FRAC_PI_2, 0.0)).unwrap();
        let id = world.add(dead(-3.1, 0.5).with_velocity(vec2(speed, 0.0))).unwrap();
        let start = energy(&world);
        assert_eq!(run(&mut world, 1.3), [], "{is_segment} {speed}");
        assert_close(energy(&world), start);
        assert!(get(&world, id).velocity.x.abs() < 5e-3 * speed, "{:?}", get(&world, id));
    }
}

#[test]
fn a_pile_comes_to_rest_in_a_bowl() {
    let mut world = space(10.0);
    world.add_obstacle(Obstacle::arc(Vec2::ZERO, 12.0, PI, PI, 0.2)).unwrap();
    for n in 0..120 {
        let place = vec2((n % 12) as f32 * 1.1 - 6.0, (n / 12) as f32 * 1.1 - 8.0);
        let ball = Ball::new(place, 0.5).with_restitution(0.2).with_friction(0.3);
        world.add(ball.with_rolling_resistance(0.02)).unwrap();
    }
    run(&mut world, 20.0);
    assert_eq!(world.asleep_count(), 120);
    assert!(world.iter().all(|(_, ball)| ball.position.length() < 11.405));
}

#[test]
fn rays_meet_an_arc_on_both_sides_and_at_its_ends() {
    let mut world = space(0.0);
    let arc = world.add_obstacle(Obstacle::arc(Vec2::ZERO, 5.0, 0.0, PI, 1.0)).unwrap();
    let cast = |x, y, up| world.cast_ray(Ray::new(vec2(x, y), vec2(0.0, up)));
    for (hit, distance, normal) in [
        (cast(0.0, -8.0, 1.0), 12.5, (0.0, -1.0)),
        (cast(3.3, 10.0, -1.0), 5.6, (0.6, 0.8)),
        (cast(-5.0, -3.0, 1.0), 2.5, (0.0, -1.0)),
    ] {
        assert_close(hit.unwrap().distance, distance);
        assert_near(hit.unwrap().normal, normal);
    }
    assert_eq!(cast(0.0, 0.0, -1.0), None);
    assert_eq!(world.obstacles_in_circle(Vec2::ZERO, 4.4).count(), 0);
    assert!(world.obstacles_in_circle(Vec2::ZERO, 4.6).eq([arc]));
}

#[test]
fn a_ball_slides_from_the_end_of_a_thick_arc_into_it() {
    let mut world = space(10.0);
    world.add_obstacle(Obstacle::arc(Vec2::ZERO, 2.0, PI + 0.04, PI - 0.08, 0.9)).unwrap();
    for x in [-1.9, 2.1] {
        world.add(ball(x, (0.95f32 * 0.95 - 0.01).sqrt() - 0.08)).unwrap();
    }
    let start = energy(&world);
    run(&mut world, 3.0);
    assert!((energy(&world) - start).abs() < 0.02);
}

#[test]
fn a_ball_too_large_for_an_arcs_mouth_rests_on_both_its_ends() {
    // A ring with a gap at the top, one with a gap at the bottom, and an egg cup.
    for (radius, up, from) in [(3.0f32, 1.0, 4.0), (3.0, -1.0, -2.0), (0.32, 1.0, 1.0)] {
        for (restitution, friction, aside) in [(0.0, 0.0, 0.0), (0.3, 0.0, 0.005), (0.1, 0.5, 0.05)]
        {
            let (mut world, half_gap) = (space(10.0), (0.3 / radius).asin());
            let (start, sweep) = (up * 0.5 * PI + half_gap, 2.0 * (PI - half_gap));
            world.add_obstacle(Obstacle::arc(Vec2::ZERO, radius, start, sweep, 0.0)).unwrap();
            let ball = dead(aside, from).with_restitution(restitution).with_friction(friction);
            let id = world.add(ball).unwrap();
            run(&mut world, 5.0);
            assert_near(get(&world, id).position, (0.0, up * radius * half_gap.cos() + 0.4));
            assert_eq!(world.asleep_count(), 1);
        }
    }
}
