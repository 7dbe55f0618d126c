//! Walls, wrapping, drains and resizing.

use crate::support::*;

#[test]
fn a_grazing_ball_still_bounces() {
    for mut world in both_ways(floor(0.0)) {
        let id = world.add(moving(0.0, 0.6, 10.0, -0.05)).unwrap();
        let [(time, _)] = run(&mut world, 3.0)[..] else { panic!("not one impact") };
        assert_close(time, 2.0);
        assert_eq!(get(&world, id).velocity, vec2(10.0, 0.05));
    }
}

#[test]
fn shrinking_the_box_brings_balls_in_at_once() {
    for vx in [-2.0, 2.0] {
        let mut world = closed_box(20.0, 10.0, 0.0);
        let id = world.add(moving(15.0, 5.0, vx, 0.0)).unwrap();
        world.set_bounds(Bounds::new(Vec2::ZERO, vec2(8.0, 10.0))).unwrap();
        assert_eq!((get(&world, id).position.x, get(&world, id).velocity.x), (7.5, vx));
    }
}

#[test]
fn a_ball_leaving_a_wall_is_not_turned_back() {
    for mut world in both_ways(closed_box(10.0, 10.0, 0.0)) {
        let id = world.add(moving(0.2, 5.0, 0.1, 0.0)).unwrap();
        assert!(run(&mut world, 10.0).is_empty());
        assert_eq!(get(&world, id).velocity.x, 0.1);
    }
}

#[test]
fn a_ball_grown_into_a_wall_stays_inside() {
    for mut world in both_ways(closed_box(10.0, 10.0, 0.0)) {
        let id = world.add(moving(0.6, 5.0, -1.0, 0.0)).unwrap();
        world.update(id, |ball| ball.radius = 1.0).unwrap();
        assert_finite_and_inside(&world);
        world.checked_step(DT);
        assert_eq!(get(&world, id).velocity.x, 1.0);
    }
}

#[test]
fn a_wall_lets_in_a_falling_ball_and_catches_a_stray_one() {
    for mut world in both_ways(closed_box(10.0, 10.0, 10.0)) {
        let falling = world.add(ball(5.0, 15.0)).unwrap();
        let stray = world.add(moving(-3.0, 5.0, -1.0, 0.0)).unwrap();
        assert_eq!((get(&world, falling).position.y, get(&world, stray).position.x), (15.0, 0.5));
        run(&mut world, 1.2);
        assert_close(get(&world, falling).position.y, 7.8);
        for _ in 0..300 {
            world.checked_step(DT);
            assert_finite_and_inside(&world);
        }
    }
}

#[test]
fn wrapping_has_a_period_of_the_size_and_a_diameter() {
    for mut world in both_ways(closed_box(10.0, 10.0, 0.0)) {
        world.set_edge(Edge::MinX, Boundary::Wrap).unwrap();
        world.set_edge(Edge::MaxX, Boundary::Wrap).unwrap();
        let ids =
            [(2.0, 5.5), (7.0, -1100.0)].map(|(y, vx)| world.add(moving(3.0, y, vx, 0.0)).unwrap());
        assert!(run(&mut world, 2.0).is_empty());
        for id in ids {
            assert_close(get(&world, id).position.x, 3.0);
        }
    }
}

#[test]
fn a_drain_removes_a_ball_once_it_is_wholly_past() {
    for mut world in both_ways(closed_box(10.0, 10.0, 10.0)) {
        world.set_edge(Edge::MinY, Boundary::Drain).unwrap();
        let id = world.add(ball(5.0, 4.4).with_tag(9)).unwrap();
        run(&mut world, 59.0 * DT);
        assert!(world.contains(id));
        assert_eq!(world.checked_step(DT).drained, 1);
        let drained = world.pop_drained().unwrap();
        assert_eq!(
            (drained.id, drained.tag, drained.edge, world.get(id)),
            (id, 9, Edge::MinY, None)
        );
        assert_near(drained.velocity, (0.0, -98f32.sqrt()));
    }
}

#[test]
fn a_floor_can_be_sticky_and_damp_rolling() {
    for mut world in both_ways(floor(10.0)) {
        let sticky =
            Surface::new().with_restitution(0.5).with_rest_speed(6.0).with_roll_damping(0.5);
        world.set_edge(Edge::MinY, Boundary::Wall(sticky)).unwrap();
        let id = world.add(moving(0.0, 5.5, 4.0, 0.0)).unwrap();
        // It arrives at 10, and a second later at 5.
        assert_eq!(run(&mut world, 4.0).len(), 2);
        assert_within(get(&world, id).velocity.x, 4.0 * (-1.0f32).exp(), 0.005);
    }
}

#[test]
fn jitter_is_even_bounded_and_seeded() {
    let kicks = |seed| {
        let mut world = floor(10.0);
        world.set_seed(seed);
        world.set_collisions(false);
        world.set_edge(Edge::MinY, Boundary::Wall(Surface::new().with_jitter(2.0))).unwrap();
        for _ in 0..2000 {
            world.add(ball(0.0, 5.5)).unwrap();
        }
        run(&mut world, 1.5);
        world.iter().map(|(_, ball)| ball.velocity.x).collect::<Vec<_>>()
    };
    let first = kicks(1);
    assert!(first.iter().all(|kick| kick.abs() <= 2.0));
    assert!((first.iter().sum::<f32>() / 2000.0).abs() < 0.1);
    assert_within(first.iter().map(|kick| kick * kick).sum::<f32>() / 2000.0, 4.0 / 3.0, 0.07);
    assert!(first == kicks(1) && first != kicks(2));
}
