//! Surfaces that kick and carry.

use crate::support::*;

#[test]
fn a_kick_adds_its_speed_to_the_rebound() {
    let surface = Surface::new().with_restitution(0.5).with_kick(5.0);
    let mut pegged = space(0.0);
    pegged.add_obstacle(Obstacle::peg(vec2(5.0, -1.0), 1.0).with_surface(surface)).unwrap();
    let mut walled = floor(0.0);
    walled.set_edge(Edge::MinY, Boundary::Wall(surface)).unwrap();
    for mut world in [pegged, walled].into_iter().flat_map(both_ways) {
        let id = world.add(moving(5.0, 2.5, 0.0, -4.0)).unwrap();
        assert_close(run(&mut world, 1.0)[0].1.impulse, 11.0);
        assert_near(get(&world, id).velocity, (0.0, 7.0));
    }
}

#[test]
fn a_dead_ball_bounces_for_ever_on_a_kicking_floor() {
    let mut world = floor(10.0);
    world.set_edge(Edge::MinY, Boundary::Wall(Surface::new().with_kick(5.0))).unwrap();
    world.add(dead(0.0, 2.0)).unwrap();
    let impacts = run(&mut world, 21.0);
    assert_close(impacts[20].0 - impacts[0].0, 20.0);
}

#[test]
fn a_belt_leaves_a_ball_rolling_at_a_third_of_its_speed() {
    // With y up, a positive belt runs to the left along the top.
    let surface = Surface::new().with_belt(-3.0);
    let mut laid = space(10.0);
    laid.add_obstacle(
        Obstacle::segment(vec2(-9.0, 0.0), vec2(9.0, 0.0), 0.0).with_surface(surface),
    )
    .unwrap();
    let mut walled = floor(10.0);
    walled.set_edge(Edge::MinY, Boundary::Wall(surface)).unwrap();
    for mut world in [laid, walled].into_iter().flat_map(both_ways) {
        let id = world.add(dead(0.0, 0.5).with_friction(0.5)).unwrap();
        run(&mut world, 3.0);
        assert_near(get(&world, id).velocity, (1.0, 0.0));
        assert_close(get(&world, id).spin, 4.0);
    }
}

#[test]
fn a_belt_that_starts_wakes_a_heap_and_carries_it_however_slowly() {
    for speed in [0.02, 1.0] {
        let mut world = floor(10.0);
        for (x, y) in [(0.0, 0.5), (1.0, 0.5), (0.5, 0.5 + 0.75f32.sqrt())] {
            world.add(dead(x, y).with_friction(1.0).with_rolling_resistance(0.5)).unwrap();
        }
        run(&mut world, 2.0);
        assert_eq!(world.asleep_count(), 3);
        world.set_edge(Edge::MinY, Boundary::Wall(Surface::new().with_belt(-speed))).unwrap();
        run(&mut world, 5.0);
        world.iter().for_each(|(_, ball)| assert_within(ball.velocity.x, speed, 0.01));
    }
}

#[test]
fn a_very_rough_ball_that_a_belt_drives_into_a_corner_has_few_impacts() {
    for restitution in [0.0, 0.4] {
        let mut world = closed_box(10.0, 10.0, 10.0);
        world.set_edge(Edge::MinY, Boundary::Wall(Surface::new().with_belt(-20.0))).unwrap();
        let id =
            world.add(dead(5.0, 0.5).with_restitution(restitution).with_friction(1.3)).unwrap();
        assert!(run(&mut world, 10.0).len() < 3000);
        assert_finite_and_inside(&world);
        assert!(get(&world, id).velocity.length() < 20.0);
    }
}
