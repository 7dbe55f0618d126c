//! Queries, and holding a ball.

use crate::support::*;

#[test]
fn queries_find_what_is_there() {
    let mut world = closed_box(10.0, 10.0, 0.0);
    let [a, b] = [2.0, 5.0].map(|x| world.add(ball(x, 5.0)).unwrap());
    let peg = world.add_obstacle(Obstacle::peg(vec2(2.0, 8.0), 1.0)).unwrap();
    assert_eq!([2.4, 2.6].map(|x| world.ball_at(vec2(x, 5.0))), [Some(a), None]);
    assert_eq!(world.balls_in_circle(vec2(3.5, 5.0), 1.01).collect::<Vec<_>>(), [a, b]);
    assert_eq!(world.obstacles_in_circle(vec2(2.0, 6.5), 0.6).collect::<Vec<_>>(), [peg]);

    let cast = |x, y| {
        world
            .cast_ray(Ray::new(vec2(2.0, 5.0), vec2(x, y)))
            .map(|hit| (hit.other, hit.distance))
            .unwrap()
    };
    assert!(matches!(cast(9.0, 0.0), (Party::Ball { id, .. }, 2.5) if id == b));
    assert!(matches!(cast(0.0, 1.0), (Party::Obstacle { id, .. }, 2.0) if id == peg));
    assert_eq!(cast(0.0, -1.0), (Party::Edge(Edge::MinY), 5.0));
    assert_eq!(world.cast_ray(Ray::new(vec2(2.0, 5.0), vec2(1.0, 0.0)).with_length(2.0)), None);
}

#[test]
fn a_held_ball_follows_the_pointer_and_can_be_thrown() {
    for mut world in both_ways(closed_box(50.0, 50.0, 10.0)) {
        let id = world.add(ball(5.0, 5.0)).unwrap();
        for step in 0..60 {
            world.hold(id, vec2(5.0 + 0.1 * step as f32, 20.0)).unwrap();
            world.checked_step(DT);
        }
        assert_close(get(&world, id).position.y, 20.0);
        world.release(id);
        run(&mut world, 0.5);
        assert_near(get(&world, id).velocity, (6.0, -5.0));
    }
}

#[test]
fn a_held_ball_shoves_nothing_through_a_wall() {
    let mut world = pile(200);
    let (width, mut rng) = (world.bounds().unwrap().size().x, SeededRng::new(5));
    world.set_edge(Edge::MinY, Boundary::Open).unwrap();
    world.add_obstacle(Obstacle::segment(vec2(-1.0, 0.0), vec2(width + 1.0, 0.0), 0.0)).unwrap();
    let id = world.add(Ball::new(vec2(10.0, 20.0), 2.0)).unwrap();
    for _ in 0..20 {
        world.hold(id, vec2(rng.uniform(-20.0, width + 20.0), rng.uniform(-30.0, 3.0))).unwrap();
        for _ in 0..30 {
            world.checked_step(DT);
            assert_finite_and_inside(&world);
            assert!(world.iter().all(|(_, ball)| ball.position.y > 0.0));
        }
    }
    assert!(get(&world, id).position.y < 4.0, "it did not get through the pile");
}
