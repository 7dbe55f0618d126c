//! A few balls and obstacles, meeting.

use crate::support::*;

#[test]
fn a_glancing_hit_parts_the_balls_along_their_line_of_centres() {
    for (restitution, first, second) in
        [(1.0, (1.8, -2.4), (3.2, 2.4)), (0.0, (3.4, -1.2), (1.6, 1.2))]
    {
        let mut world = space(0.0);
        let a = world
            .add(moving(0.0, 0.0, 5.0, 0.0).with_restitution(restitution).with_tag(1))
            .unwrap();
        let b = world.add(ball(4.0, 0.6).with_tag(2)).unwrap();
        let [(time, impact)] = run(&mut world, 1.0)[..] else { panic!("not one impact") };
        assert_close(time, 0.64);
        assert_near(get(&world, a).velocity, first);
        assert_near(get(&world, b).velocity, second);
        assert!(
            matches!((impact.ball, impact.tag, impact.other), (ball, 1, Party::Ball { id, tag: 2, .. }) if (ball, id) == (a, b))
        );
        assert_near(impact.point, (3.6, 0.3));
        assert_near(impact.normal, (-0.8, -0.6));
        assert_close(impact.impulse, 2.0 * (1.0 + restitution));
    }
}

fn assert_only_the_last_ball_leaves(world: &HeapWorld, tolerance: f64) {
    for speed in [0.2, 5.0, 20.0] {
        for gap in [0.0, 0.01] {
            for wait in [0.0, 2.0] {
                let mut world = world.clone();
                let mut ids: Vec<_> =
                    (0..5).map(|n| world.add(ball(n as f32 * (1.0 + gap), 0.5)).unwrap()).collect();
                run(&mut world, wait);
                ids.insert(0, world.add(moving(-1.13, 0.5, speed, 0.0)).unwrap());
                run(&mut world, 2.0);
                assert_within(get(&world, ids[5]).velocity.x, speed, tolerance);
                assert!(
                    ids[..5]
                        .iter()
                        .all(|&id| get(&world, id).velocity.length() <= speed * tolerance as f32)
                );
            }
        }
    }
}

#[test]
fn a_cradle_passes_momentum_to_the_last_ball() {
    assert_only_the_last_ball_leaves(&space(0.0), 1e-3);
}

#[test]
fn a_cradle_works_on_a_floor() {
    assert_only_the_last_ball_leaves(&floor(10.0), 1e-2);
}

#[test]
fn fast_balls_do_not_pass_through_each_other() {
    let mut world = space(0.0);
    let ids = [-1.0, 1.0].map(|side| {
        (side, world.add(moving(2.0 * side, 0.0, -300.0 * side, 0.0).with_radius(0.1)).unwrap())
    });
    world.checked_step(DT);
    for (side, id) in ids {
        assert_near(get(&world, id).position, (3.2 * side, 0.0));
        assert_near(get(&world, id).velocity, (300.0 * side, 0.0));
    }
}

#[test]
fn a_fast_ball_does_not_pass_through_a_thin_wall() {
    for mut world in both_ways(space(0.0)) {
        world.add_obstacle(Obstacle::segment(vec2(3.0, -1.0), vec2(3.0, 1.0), 0.0)).unwrap();
        let id = world.add(moving(0.0, 0.0, 600.0, 0.0).with_radius(0.05)).unwrap();
        world.checked_step(DT);
        assert_near(get(&world, id).position, (-4.1, 0.0));
        assert_near(get(&world, id).velocity, (-600.0, 0.0));
    }
}

#[test]
fn a_wall_and_two_balls_count_the_digits_of_pi() {
    for gravity in [0.0, 10.0] {
        for (mass, impacts) in [(1e2, 31), (1e4, 314), (1e6, 3141)] {
            let mut world = floor(gravity);
            world.set_edge(Edge::MinX, Boundary::WALL).unwrap();
            world.add(ball(2.0, 0.5)).unwrap();
            world.add(moving(4.0, 0.5, -1.0, 0.0).with_mass(mass)).unwrap();
            let before = world.kinetic_energy();
            assert_eq!(run(&mut world, 60.0).len(), impacts, "mass {mass}, gravity {gravity}");
            assert_within(world.kinetic_energy(), before, 1e-4);
        }
    }
}

#[test]
fn inelastic_collapse_ends_with_the_balls_moving_together() {
    let mut world = space(0.0);
    for (x, vx) in [(0.0, 3.0), (2.0, 0.0), (4.0, 0.0)] {
        world.add(moving(x, 0.0, vx, 0.0).with_restitution(0.05)).unwrap();
    }
    run(&mut world, 5.0);
    for (_, ball) in world.iter() {
        assert_within(ball.velocity.x, 1.0, 0.01);
    }
}

#[test]
fn pegs_keep_energy() {
    let (mut world, mut rng) = (closed_box(62.0, 50.0, 10.0), SeededRng::new(3));
    for n in 0..200 {
        let (column, row) = ((n % 20) as f32, (n / 20) as f32);
        world
            .add_obstacle(Obstacle::peg(
                vec2(2.0 + 3.0 * column + 1.5 * (row % 2.0), 4.0 + 3.0 * row),
                0.3,
            ))
            .unwrap();
    }
    let spawn = Spawn::new(ball(0.0, 0.0), Bounds::new(vec2(0.0, 33.0), vec2(62.0, 50.0)))
        .with_speed(0.0..=3.0);
    for _ in 0..100 {
        spawn.place(&mut world, &mut rng).unwrap();
    }
    let before = energy(&world);
    assert!(
        run(&mut world, 60.0)
            .iter()
            .filter(|(_, impact)| matches!(impact.other, Party::Obstacle { .. }))
            .count()
            > 5000
    );
    assert_close(energy(&world), before);
}

#[test]
fn a_paddle_sends_a_ball_off_at_twice_its_speed() {
    for speed in [3.0, 300.0] {
        let mut world = space(0.0);
        let id = world.add(ball(4.0, 0.0)).unwrap();
        run(&mut world, 2.0);
        world
            .add_obstacle(
                Obstacle::segment(vec2(0.0, -1.0), vec2(0.0, 1.0), 0.0)
                    .with_velocity(vec2(speed, 0.0)),
            )
            .unwrap();
        let [(time, _)] = run(&mut world, 2.0)[..] else { panic!("not one impact") };
        assert_close(time - 2.0, 3.5 / speed);
        assert_near(get(&world, id).velocity, (2.0 * speed, 0.0));
    }
}

#[test]
fn a_rough_bounce_leaves_the_ball_rolling() {
    for mut world in both_ways(floor(0.0)) {
        let id = world.add(moving(0.0, 1.0, 3.0, -5.0).with_friction(1.0)).unwrap();
        run(&mut world, 1.0);
        assert_near(get(&world, id).velocity, (2.0, 5.0));
        assert_close(get(&world, id).spin, -4.0);
    }
}

#[test]
fn rough_balls_keep_angular_momentum() {
    let mut world = space(0.0);
    world.add(moving(0.0, 0.3, 5.0, 0.0).with_friction(0.4).with_spin(9.0)).unwrap();
    world.add(ball(4.0, 0.0).with_radius(0.8).with_mass(3.0).with_friction(0.5)).unwrap();
    let angular_momentum = |world: &World| -> f32 {
        world
            .iter()
            .map(|(_, it)| {
                it.mass * (it.position.cross(it.velocity) + it.radius * it.radius * it.spin / 2.0)
            })
            .sum()
    };
    let before = angular_momentum(&world);
    assert_eq!(run(&mut world, 1.0).len(), 1);
    assert!(world.iter().all(|(_, ball)| ball.spin != 0.0));
    assert_close(angular_momentum(&world), before);
}

#[test]
fn balls_under_unequal_gravity_meet_on_time() {
    let mut world = space(10.0);
    world.add(ball(0.0, 0.0).with_gravity_scale(0.0)).unwrap();
    world.add(ball(0.6, 5.8)).unwrap();
    assert_close(run(&mut world, 1.1)[0].0, 1.0);
}

#[test]
fn layers_choose_who_meets() {
    let mut world = space(0.0);
    let (red, blue) = (Layers::new(1, 1), Layers::new(2, 2));
    world.add(moving(0.0, 0.0, 5.0, 0.0).with_layers(red)).unwrap();
    world.add(ball(2.0, 0.0).with_layers(blue)).unwrap();
    world.add_obstacle(Obstacle::peg(vec2(4.0, 0.0), 0.5).with_layers(blue)).unwrap();
    world.add_obstacle(Obstacle::peg(vec2(6.0, 0.0), 0.5).with_layers(red).with_tag(7)).unwrap();
    let [(time, impact)] = run(&mut world, 3.0)[..] else { panic!("not one impact") };
    assert_close(time, 1.0);
    assert!(matches!(impact.other, Party::Obstacle { tag: 7, .. }));
}
