//! Obstacles that turn.

use crate::support::*;
use bouncy_core::limits::MAX_OBSTACLE_SPIN;

fn bar(spin: f32) -> Obstacle {
    Obstacle::segment(Vec2::ZERO, vec2(10.0, 0.0), 0.0).with_pivot(Vec2::ZERO).with_spin(spin)
}

#[test]
fn a_turning_bar_strikes_with_its_own_speed() {
    for (spin, along) in
        [2.0, 200.0, -MAX_OBSTACLE_SPIN].into_iter().flat_map(|it| [(it, 3.0), (it, 8.0)])
    {
        let mut world = space(0.0);
        world.add_obstacle(bar(spin)).unwrap();
        let square = Vec2::from_angle(1.0 + std::f32::consts::FRAC_PI_2) * spin.signum();
        let place = Vec2::from_angle(1.0) * along + square * 0.5;
        world.add(ball(place.x, place.y)).unwrap();
        let (time, impact) = run(&mut world, 1.0)[0];
        assert_close(time, if spin > 0.0 { 1.0 } else { 1.0 - std::f32::consts::TAU } / spin);
        assert_near(impact.normal * impact.impulse, (square * (2.0 * spin.abs() * along)).into());
    }
}

#[test]
fn a_dead_ball_is_flung_along_a_bar_as_a_bead_is() {
    for spin in [2.0, 30.0] {
        let mut world = space(0.0);
        let id = world.add(dead(2.0, 0.0).with_velocity(vec2(0.0, 2.0 * spin))).unwrap();
        let behind = bar(spin).shape.translated(vec2(0.0, -0.5));
        world.add_obstacle(bar(spin).with_shape(behind)).unwrap();
        assert_eq!(run(&mut world, 2.0 / spin), []);
        let (place, along) = (get(&world, id).position, Vec2::from_angle(2.0));
        assert_close(place.dot(along), 2.0 * 2f32.cosh());
        assert!(along.cross(place).abs() < 1e-3);
    }
}

#[test]
fn a_spinning_peg_throws_a_rough_ball_aside() {
    let mut world = space(0.0);
    world.add_obstacle(Obstacle::peg(Vec2::ZERO, 2.0).with_spin(3.0)).unwrap();
    let id = world.add(moving(5.0, 0.0, -4.0, 0.0).with_friction(1.0)).unwrap();
    run(&mut world, 1.0);
    assert_near(get(&world, id).velocity, (4.0, 2.0));
    assert_close(get(&world, id).spin, -8.0);
}

#[test]
fn a_flipper_stops_at_its_angle_and_a_ball_sleeps_until_it_moves() {
    let mut world = space(10.0);
    let flipper = world.add_obstacle(bar(0.0)).unwrap();
    let id = world.add(dead(6.0, 0.5)).unwrap();
    let work = |world: &mut World, angle| {
        for _ in 0..60 {
            world.update_obstacle(flipper, |it| it.turn_towards(angle, 12.0, DT)).unwrap();
            run(world, DT);
        }
        assert!((world.get_obstacle(flipper).unwrap().shape.angle() - angle).abs() < 1e-4);
    };
    work(&mut world, 0.0);
    assert!(world.is_asleep(id));
    work(&mut world, 0.3);
    assert!(get(&world, id).position.y > 50.0);
}

fn drum(spin: f32, restitution: f32, friction: f32, seconds: f32) {
    let (mut world, mut rng) = (space(10.0), SeededRng::new(3));
    let drum =
        world.add_polyline(Obstacle::polygon(0.0).with_spin(spin), &corners(7, 20.0)).unwrap();
    for n in 0..500 {
        let place =
            [n % 23, n / 23].map(|cell| (cell as f32 - 11.0) * 1.05 + rng.uniform(-0.02, 0.02));
        world
            .add(Ball::new(place.into(), 0.5).with_restitution(restitution).with_friction(friction))
            .unwrap();
    }
    for _ in 0..(seconds / DT) as usize {
        run(&mut world, DT);
        let points: Vec<Vec2> = world.polyline_points(drum).collect();
        for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
            for (_, ball) in world.iter() {
                let height = (*to - *from).cross(ball.position - *from) / (*to - *from).length();
                assert!(height > 0.45, "{height} at {}", world.time());
            }
        }
    }
}

#[test]
fn a_slow_heptagon_holds_its_balls() {
    drum(1.0, 0.5, 0.3, 60.0);
    drum(1.0, 0.9, 0.0, 15.0);
}

#[test]
fn a_fast_heptagon_holds_its_balls() {
    drum(12.0, 0.5, 0.3, 60.0);
    drum(12.0, 0.9, 0.0, 15.0);
    drum(12.0, 0.0, 0.0, 15.0);
}

#[test]
fn a_bar_keeps_its_length_and_its_time() {
    let mut world = space(0.0);
    let id = world.add_obstacle(bar(7.0)).unwrap();
    run(&mut world, 600.0);
    let Shape::Segment { from, to, .. } = world.get_obstacle(id).unwrap().shape else { panic!() };
    let (sin, cos) = (7.0 * world.time()).sin_cos();
    assert_eq!(from, Vec2::ZERO);
    assert_within(to.length(), 10.0, 1e-6);
    assert_near(to, (10.0 * cos as f32, 10.0 * sin as f32));
}
