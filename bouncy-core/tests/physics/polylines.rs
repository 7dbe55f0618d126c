//! Obstacles of many segments.

use crate::support::*;

#[test]
fn a_polyline_has_one_id_and_a_place_for_each_segment() {
    let mut world = FixedWorld::<2, 5, 2, 1>::new();
    let square = corners(4, 8f32.sqrt());
    assert_eq!(world.add_polyline(Obstacle::polygon(0.0), &corners(6, 1.0)), Err(Error::Full));
    let id = world.add_polyline(Obstacle::polygon(0.0).with_tag(5), &square).unwrap();
    assert_eq!(world.add_obstacle(Obstacle::ring(Vec2::ZERO, 9.0, 0.0)), Err(Error::Full));
    assert!(world.polyline_points(id).eq(square.iter().copied()));
    world.add(ball(0.0, 0.0).with_launch(9.0, 0.3)).unwrap();
    let impacts = run(&mut world, 3.0);
    assert!(impacts.len() > 8);
    for (_, impact) in impacts {
        assert!(matches!(impact.other, Party::Obstacle { id: struck, tag: 5, .. } if struck == id));
    }
    assert_eq!(world.obstacle_count(), 1);
    world.remove_obstacle(id).unwrap();
    world.add_polyline(Obstacle::polygon(0.0), &corners(5, 9.0)).unwrap();
    assert_eq!(world.polyline_points(id).count(), 0);
}

#[test]
fn a_polyline_moves_and_is_moved_as_a_whole() {
    let mut world = space(0.0);
    let points = [vec2(0.0, 0.0), vec2(3.0, 0.0), vec2(3.0, 3.0)];
    let line = Obstacle::polyline(0.1)
        .with_velocity(vec2(4.0, 0.0))
        .with_spin(std::f32::consts::FRAC_PI_2);
    let id = world.add_polyline(line, &points).unwrap();
    let assert_at = |world: &World, expected: [(f32, f32); 3]| {
        assert_eq!(world.polyline_points(id).count(), 3);
        world
            .polyline_points(id)
            .zip(expected)
            .for_each(|(point, place)| assert_near(point, place));
    };
    run(&mut world, 1.0);
    assert_at(&world, [(7.0, -1.0), (7.0, 2.0), (4.0, 2.0)]);
    world
        .update_obstacle(id, |it| it.shape = it.shape.turned(Vec2::ZERO, std::f32::consts::PI))
        .unwrap();
    assert_at(&world, [(-7.0, 1.0), (-7.0, -2.0), (-4.0, -2.0)]);
}

#[test]
fn a_ball_slides_over_the_joints_without_a_kick_and_pays_for_few() {
    let work = |count: i32| {
        let mut world = space(10.0);
        let points: Vec<Vec2> =
            (-count..=count).map(|n| vec2(0.8, -0.6) * (0.25 * n as f32)).collect();
        world.add_polyline(Obstacle::polyline(0.0), &points).unwrap();
        let id = world.add(dead(0.3, 0.4)).unwrap();
        assert_eq!(run(&mut world, 2.0), []);
        assert_near(get(&world, id).velocity, (9.6, -7.2));
        unstable::step_counting_work(&mut world, DT).1
    };
    assert!(work(4000) <= work(100) + 2);
}

#[test]
fn bad_machines_are_refused_by_name() {
    let (mut world, peg) = (space(0.0), Obstacle::peg(Vec2::ZERO, 1.0));
    for (obstacle, quantity) in [
        (Obstacle::ring(Vec2::ZERO, 0.0, 0.0), Quantity::Radius),
        (Obstacle::ring(Vec2::ZERO, 1.0, -1.0), Quantity::Thickness),
        (Obstacle::arc(Vec2::ZERO, 1.0, 0.0, 0.0, 0.0), Quantity::Sweep),
        (Obstacle::polyline(0.0), Quantity::Points),
        (peg.with_one_way(Vec2::ZERO), Quantity::OneWay),
        (peg.with_spin(1001.0), Quantity::Spin),
        (peg.with_pivot(vec2(f32::NAN, 0.0)), Quantity::Pivot),
        (peg.with_shake(Shake::new(vec2(1.0, 0.0), -1.0)), Quantity::Frequency),
        (peg.with_surface(Surface::new().with_kick(-1.0)), Quantity::Kick),
        (peg.with_surface(Surface::new().with_belt(f32::INFINITY)), Quantity::Belt),
    ] {
        assert_eq!(world.add_obstacle(obstacle), Err(Error::OutOfRange(quantity)));
    }
    let lone = world.add_polyline(Obstacle::polyline(0.0), &[Vec2::ZERO]);
    assert_eq!((lone, world.obstacle_count()), (Err(Error::OutOfRange(Quantity::Points)), 0));
}

#[test]
fn a_ray_ignores_the_whole_of_a_polyline_that_it_starts_in() {
    let mut world = space(0.0);
    let points = [vec2(0.0, 0.0), vec2(5.0, 0.0), vec2(10.0, 0.0)];
    world.add_polyline(Obstacle::polyline(1.0), &points).unwrap();
    assert_eq!(world.cast_ray(Ray::new(vec2(1.0, 0.0), vec2(1.0, 0.0))), None);
    assert_close(world.cast_ray(Ray::new(vec2(-3.0, 0.0), vec2(1.0, 0.0))).unwrap().distance, 2.0);
}
