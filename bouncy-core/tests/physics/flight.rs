//! One ball, under gravity and drag.

use crate::support::*;

#[test]
fn an_elastic_ball_keeps_its_height_for_a_thousand_bounces() {
    for mut world in both_ways(floor(10.0)) {
        world.add(ball(0.0, 4.5)).unwrap();
        let bounces = run(&mut world, 1789.0);
        assert_eq!(bounces.len(), 1000);
        for pair in bounces.windows(2) {
            assert_close(pair[1].0 - pair[0].0, 1.788854);
            assert_close((pair[1].1.impulse / 2.0).powi(2) / 20.0, 4.0);
        }
    }
}

#[test]
fn bounces_die_out_on_time_in_any_unit_of_length() {
    for unit in [1.0, 0.001, 1000.0] {
        for mut world in both_ways(floor(10.0 * unit)) {
            world.set_sleep(false);
            let id = world
                .add(ball(0.0, 5.5 * unit).with_radius(0.5 * unit).with_restitution(0.8))
                .unwrap();
            for ((_, bounce), apex) in run(&mut world, 8.8).into_iter().zip([3.2, 2.048, 1.31072]) {
                let rebound = bounce.impulse * 0.8 / 1.8 / unit;
                assert_close(rebound * rebound / 20.0, apex);
            }
            assert!(!run(&mut world, 0.37).is_empty(), "it stopped early");
            for _ in 0..100 {
                assert_eq!(get(&world, id).velocity, Vec2::ZERO);
                assert_eq!(world.checked_step(DT).impacts, 0);
            }
            assert_eq!(get(&world, id).position.y, 0.5 * unit);
        }
    }
}

#[test]
fn a_dead_ball_lands_once() {
    for mut world in both_ways(floor(10.0)) {
        world.add(ball(0.0, 20.5).with_restitution(0.0)).unwrap();
        let [(time, impact)] = run(&mut world, 5.0)[..] else { panic!("not one impact") };
        assert_close(time, 2.0);
        assert_close(impact.impulse, 20.0);
        assert_eq!(
            (impact.other, impact.normal, impact.point),
            (Party::Edge(Edge::MinY), vec2(0.0, 1.0), Vec2::ZERO)
        );
    }
}

#[test]
fn a_dead_ball_lands_once_beside_a_resting_one() {
    let mut world = floor(10.0);
    world.set_sleep(false);
    world.add(ball(5.0, 0.5)).unwrap();
    world.add(ball(0.0, 20.5).with_restitution(0.0)).unwrap();
    let [(time, _)] = run(&mut world, 5.0)[..] else { panic!("not one impact") };
    assert_close(time, 2.0);
}

#[test]
fn a_throw_does_not_depend_on_the_frame_rate() {
    for rate in [1, 30, 60, 144] {
        for mut world in both_ways(space(10.0)) {
            let id = world.add(moving(0.0, 0.0, 3.0, 10.0)).unwrap();
            for _ in 0..rate {
                world.checked_step(1.0 / rate as f32);
            }
            assert_near(get(&world, id).position, (3.0, 5.0));
        }
    }
}

#[test]
fn a_step_of_a_minute_is_as_good_as_many_short_ones() {
    for mut world in both_ways(closed_box(10.0, 10.0, 0.0)) {
        let id = world.add(moving(5.0, 5.0, 7.0, 0.0)).unwrap();
        assert_eq!(world.checked_step(60.0).impacts, 47);
        assert_close(get(&world, id).position.x, 8.0);
        assert_near(get(&world, id).velocity, (-7.0, 0.0));
    }
}

#[test]
fn a_zero_step_moves_nothing_and_a_bad_one_is_refused() {
    let mut world = floor(10.0);
    world.add(moving(0.0, 3.0, 1.0, 2.0)).unwrap();
    let before = world.state_hash();
    for (dt, refused) in [(0.0, false), (-DT, true), (f32::NAN, true), (f32::INFINITY, true)] {
        assert_eq!(world.checked_step(dt).refused, refused);
        assert_eq!((world.state_hash(), world.time()), (before, 0.0));
    }
}

#[test]
fn a_lively_ball_gains_energy_but_stays_in_the_box() {
    for mut world in both_ways(closed_box(10.0, 10.0, 10.0)) {
        world.add(ball(5.0, 2.5).with_restitution(1.2)).unwrap();
        let bounces = run(&mut world, 4.5);
        for pair in bounces[..3].windows(2) {
            assert_close((pair[1].1.impulse / pair[0].1.impulse).powi(2), 1.44);
        }
        let mut capped = 0;
        for _ in 0..36_000 {
            capped += world.checked_step(DT).speed_capped;
            assert_finite_and_inside(&world);
        }
        assert!(capped > 0);
    }
}

#[test]
fn drag_follows_the_exponential_to_terminal_velocity() {
    for mut world in both_ways(space(10.0)) {
        world.set_drag(0.5).unwrap();
        world.set_wind(vec2(3.0, 0.0)).unwrap();
        let id = world.add(ball(0.0, 0.0)).unwrap();
        run(&mut world, 2.0);
        let reached = 1.0 - (-1.0f32).exp();
        assert_near(get(&world, id).velocity, (3.0 * reached, -20.0 * reached));
        assert_near(get(&world, id).position, (6.0 * (1.0 - reached), -40.0 * (1.0 - reached)));
        run(&mut world, 30.0);
        assert_near(get(&world, id).velocity, (3.0, -20.0));
    }
}

#[test]
fn gravity_points_any_way_and_scales_for_each_ball() {
    for mut world in both_ways(space(0.0)) {
        world.set_gravity(vec2(6.0, 8.0)).unwrap();
        let id = world.add(ball(0.0, 0.0).with_gravity_scale(-0.5).with_spin(2.0)).unwrap();
        run(&mut world, 2.0);
        assert_near(get(&world, id).position, (-6.0, -8.0));
        assert_close(get(&world, id).angle, 4.0 - std::f32::consts::TAU);
    }
}

#[test]
fn an_arc_that_tops_out_past_the_ceiling_within_one_step_bounces() {
    for mut world in both_ways(closed_box(10.0, 10.0, 3600.0)) {
        // Unhindered, it would rise 1.25 and be back by the end of the step. It has room for 1.
        let id = world.add(moving(5.0, 8.5, 0.0, 300.0).with_gravity_scale(10.0)).unwrap();
        world.checked_step(1.0 / 60.0);
        assert_near(get(&world, id).position, (5.0, 7.5 - 5.0_f32.sqrt()));
    }
}
