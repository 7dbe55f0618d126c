//! Scenes that cannot be run in full. A step that did quadratic work on them would take minutes.

use crate::support::*;

#[test]
fn twenty_thousand_balls_on_one_spot_are_cut_short() {
    let (mut world, mut rng) = (closed_box(300.0, 300.0, 10.0), SeededRng::new(6));
    for n in 0..20_000 {
        world
            .add(ball(150.0, 150.0).with_launch((n % 2 * 50) as f32, rng.uniform(0.0, 6.3)))
            .unwrap();
    }
    assert!(world.checked_step(DT).cut_short > 0);
    for _ in 0..10 {
        world.checked_step(DT);
    }
    assert_finite_and_inside(&world);
}

#[test]
fn a_box_smaller_than_its_balls_holds_them_at_its_middle() {
    for mut world in both_ways(closed_box(0.6, 0.2, 10.0)) {
        for _ in 0..100 {
            world.add(moving(0.3, 0.1, 5.0, 5.0)).unwrap();
        }
        for _ in 0..60 {
            world.checked_step(DT);
        }
        assert!(world.iter().all(|(_, ball)| ball.position == vec2(0.3, 0.1)));
    }
}

#[test]
fn a_ball_that_falls_for_ever_stops_at_the_limit_and_says_so() {
    for mut world in both_ways(space(1e5)) {
        let id = world.add(ball(0.0, 0.0).with_radius(100.0)).unwrap();
        let last = (0..10_000).map(|_| world.checked_step(DT)).last().unwrap();
        assert_eq!((last.out_of_range, get(&world, id).position.y), (1, -limits::MAX_COORDINATE));
    }
}

#[test]
fn a_piston_that_crushes_a_ball_against_a_wall_loses_nothing() {
    let mut world = closed_box(10.0, 10.0, 0.0);
    world
        .add_obstacle(
            Obstacle::segment(vec2(5.0, -1.0), vec2(5.0, 11.0), 0.0).with_velocity(vec2(-2.0, 0.0)),
        )
        .unwrap();
    world.add(ball(2.0, 5.0)).unwrap();
    for _ in 0..300 {
        world.checked_step(DT);
        assert_finite_and_inside(&world);
    }
}
