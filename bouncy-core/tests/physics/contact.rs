//! A few balls in lasting contact.

use crate::support::*;

#[test]
fn a_heavy_ball_does_not_crush_a_light_one() {
    for (mass, most) in [(100.0, 0.02), (1000.0, 0.1)] {
        for (restitution, width) in [(1.0, 1.0), (0.1, 1.0), (1.0, 1.02)] {
            let mut world = lidless_box(width, 10.0);
            world.add(ball(0.5, 0.5).with_restitution(restitution)).unwrap();
            world.add(ball(0.5, 1.5).with_restitution(restitution).with_mass(mass)).unwrap();
            run(&mut world, 5.0);
            for _ in 0..600 {
                run(&mut world, DT);
                assert!(overlap(&world).1 <= most, "{:?} under {mass}", overlap(&world));
            }
            assert!(top_speed(&world) < 0.01, "{} under {mass}", top_speed(&world));
        }
    }
}

#[test]
fn balls_on_one_spot_part_gently() {
    for count in [2, 50] {
        let hashes = [0, 1].map(|_| {
            let mut world = space(0.0);
            for _ in 0..count {
                world.add(ball(0.0, 0.0)).unwrap();
            }
            for _ in 0..180 {
                world.checked_step(DT);
                assert!(top_speed(&world) <= 5.0);
            }
            assert!(overlap(&world).1 <= 0.01, "{:?}", overlap(&world));
            world.state_hash()
        });
        assert_eq!(hashes[0], hashes[1]);
    }
}

/// The fifty make a heap about five high, and a fall from its top ends at ten.
#[test]
fn balls_on_one_spot_of_a_floor_do_no_more_than_fall() {
    let mut world = floor(10.0);
    for _ in 0..50 {
        world.add(ball(0.0, 0.5)).unwrap();
    }
    for _ in 0..180 {
        world.checked_step(DT);
        assert!(top_speed(&world) <= 10.0, "{}", top_speed(&world));
    }
    assert!(overlap(&world).1 <= 0.01);
}

#[test]
fn joints_between_segments_do_not_kick_a_sliding_ball() {
    for (speed, thickness) in [(5.0, 0.0), (5.0, 0.1), (0.7, 0.0), (100.0, 0.0)] {
        let mut world = space(10.0);
        for n in 0..(4.0 * speed) as usize + 1 {
            world
                .add_obstacle(Obstacle::segment(
                    vec2(n as f32, 0.0),
                    vec2(n as f32 + 1.0, 0.0),
                    thickness,
                ))
                .unwrap();
        }
        let id = world.add(moving(0.5, 0.5 + thickness, speed, 0.0)).unwrap();
        for _ in 0..180 {
            world.checked_step(DT);
            assert!(get(&world, id).velocity.y.abs() < 1e-3, "{:?}", get(&world, id));
        }
        assert_close(get(&world, id).position.x - 0.5, 3.0 * speed);
    }
}

#[test]
fn friction_turns_sliding_into_rolling_for_ever() {
    for mut world in both_ways(floor(10.0)) {
        let id = world.add(moving(0.0, 0.5, 6.0, 0.0).with_friction(0.2)).unwrap();
        run(&mut world, 0.5);
        assert_within(get(&world, id).velocity.x, 5.0, 0.005);
        for seconds in [0.52, 60.0] {
            run(&mut world, seconds);
            assert_close(get(&world, id).velocity.x, 4.0);
            assert_close(get(&world, id).spin, -8.0);
        }
    }
}

#[test]
fn rolling_resistance_stops_a_ball_on_time() {
    for mut world in both_ways(floor(10.0)) {
        let rolling = moving(0.0, 0.5, 4.0, 0.0)
            .with_spin(-8.0)
            .with_friction(0.2)
            .with_rolling_resistance(0.03);
        let id = world.add(rolling).unwrap();
        run(&mut world, 19.0);
        assert_within(get(&world, id).velocity.x, 0.2, 0.02);
        run(&mut world, 2.0);
        assert_eq!((get(&world, id).velocity, get(&world, id).spin), (Vec2::ZERO, 0.0));
    }
}

#[test]
fn a_disc_rolls_down_a_slope_at_two_thirds_of_sliding() {
    for (friction, part) in [(0.0, 1.0), (0.5, 2.0 / 3.0)] {
        let mut world = space(10.0);
        world.add_obstacle(Obstacle::segment(vec2(-4.0, 3.0), vec2(40.0, -30.0), 0.0)).unwrap();
        let id = world.add(ball(0.3, 0.4).with_friction(friction)).unwrap();
        run(&mut world, 2.0);
        assert_within(get(&world, id).velocity.length(), 12.0 * part, 0.005);
    }
}

#[test]
fn a_ball_that_leaves_a_ledge_flies_a_true_parabola() {
    let mut world = space(10.0);
    world.add_obstacle(Obstacle::segment(vec2(-5.0, 0.0), vec2(0.0, 0.0), 0.0)).unwrap();
    let id = world.add(moving(-3.0, 0.5, 3.0, 0.0)).unwrap();
    run(&mut world, 1.1);
    let (start, before) = (get(&world, id), energy(&world));
    assert!((9.5 * 0.999..=9.5 * 1.0002).contains(&before), "{before}");
    run(&mut world, 1.0);
    assert_near(get(&world, id).position - start.position, (3.0, start.velocity.y - 5.0));
}

/// From rest on top, it leaves where the height above the centre is two thirds of what it was.
#[test]
fn a_ball_slides_off_a_peg_at_the_known_angle() {
    let mut world = space(10.0);
    world.add_obstacle(Obstacle::peg(Vec2::ZERO, 4.5)).unwrap();
    let id = world.add(moving(0.0, 5.0, 0.1, 0.0)).unwrap();
    let before = energy(&world);
    for _ in 0..300 {
        world.checked_step(DT);
        assert!(energy(&world) <= before * 1.0002);
    }
    assert_within(get(&world, id).velocity.x, (10.0f32 * 5.0 * 2.0 / 3.0).sqrt() * 2.0 / 3.0, 0.01);
}

#[test]
fn a_ball_bounces_off_a_resting_one_to_its_full_height() {
    for sleep in [false, true] {
        let mut world = floor(10.0);
        world.set_sleep(sleep);
        world.add(ball(0.0, 0.5)).unwrap();
        world.add(ball(0.0, 9.5)).unwrap();
        let before = energy(&world);
        for _ in 0..600 {
            world.checked_step(DT);
            assert!(energy(&world) <= before * 1.0002);
        }
        assert_close(energy(&world), before);
    }
}

#[test]
fn a_lift_carries_a_ball() {
    let mut world = space(10.0);
    world
        .add_obstacle(
            Obstacle::segment(vec2(-2.0, 0.0), vec2(2.0, 0.0), 0.0).with_velocity(vec2(0.0, 1.0)),
        )
        .unwrap();
    let id = world.add(ball(0.0, 0.5).with_restitution(0.3)).unwrap();
    run(&mut world, 5.0);
    assert_near(get(&world, id).position, (0.0, 5.5));
    assert_near(get(&world, id).velocity, (0.0, 1.0));
}
