//! Surfaces that stop balls from one side only.

use crate::support::*;

/// A shelf at a height of 3, whole or in pieces.
fn shelves() -> [HeapWorld; 2] {
    let (mut whole, mut jointed) = (space(10.0), space(10.0));
    let shelf = Obstacle::segment(vec2(-8.0, 3.0), vec2(8.0, 3.0), 0.0);
    whole.add_obstacle(shelf.with_one_way(vec2(0.0, 1.0))).unwrap();
    let points: Vec<Vec2> = (-16..=16).map(|x| vec2(0.5 * x as f32, 3.0)).collect();
    jointed.add_polyline(Obstacle::polyline(0.0).with_one_way(vec2(0.0, 7.0)), &points).unwrap();
    [whole, jointed]
}

#[test]
fn a_ball_thrown_up_through_a_shelf_lands_on_it() {
    for mut world in shelves() {
        let id = world.add(dead(-2.0, 0.0).with_velocity(vec2(2.0, 10.0))).unwrap();
        let impacts = run(&mut world, 3.0);
        assert_eq!(impacts.len(), 1);
        assert_close(impacts[0].0, 1.0 + 0.3f64.sqrt());
        assert_near(get(&world, id).position, (4.0, 3.5));
    }
}

#[test]
fn a_ball_that_turns_back_halfway_falls_without_a_jolt() {
    for apex in [2.7f32, 3.0, 3.2, 3.45] {
        for mut world in shelves() {
            let speed = (20.0 * apex).sqrt();
            let id = world.add(moving(-2.0, 0.0, 3.0, speed)).unwrap();
            assert_eq!(run(&mut world, 2.0), []);
            assert_near(get(&world, id).position, (4.0, 2.0 * speed - 20.0));
        }
    }
}

#[test]
fn a_pile_rests_on_a_shelf_and_a_ray_passes_only_its_way() {
    for mut world in shelves() {
        for n in 0..12 {
            world.add(dead((n % 2) as f32 * 3.1, 3.6 + (n / 2) as f32 * 1.1)).unwrap();
        }
        run(&mut world, 5.0);
        assert_eq!(world.asleep_count(), 12);
        assert!(world.iter().all(|(_, ball)| ball.position.y > 3.499));
        assert_eq!(world.cast_ray(Ray::new(vec2(-4.2, 0.0), vec2(0.0, 1.0))), None);
        assert_close(
            world.cast_ray(Ray::new(vec2(-4.2, 5.0), vec2(0.0, -1.0))).unwrap().distance,
            2.0,
        );
    }
}

#[test]
fn a_ball_on_its_way_through_one_surface_is_stopped_by_the_ridge_of_another() {
    let mut world = space(0.0);
    let hatch = Obstacle::segment(vec2(-8.0, 0.7), vec2(8.0, 0.7), 0.0);
    world.add_obstacle(hatch.with_one_way(vec2(0.0, -1.0))).unwrap();
    let roof = [vec2(-4.0, -2.0), vec2(0.0, 0.0), vec2(4.0, -2.0)];
    world.add_polyline(Obstacle::polyline(0.0).with_one_way(vec2(0.0, 1.0)), &roof).unwrap();
    let id = world.add(moving(0.0, 2.5, 0.0, -2.0)).unwrap();
    let impacts = run(&mut world, 2.0);
    assert_eq!(impacts.len(), 1);
    assert_close(impacts[0].0, 1.0);
    assert_near(get(&world, id).position, (0.0, 2.5));
}
