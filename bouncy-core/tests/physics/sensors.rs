//! Sensors and pockets.

use crate::support::*;
use Passage::*;

fn line(x: f32) -> Obstacle {
    Obstacle::segment(vec2(x, -50.0), vec2(x, 50.0), 0.0).with_sensor(true)
}

/// Runs for some seconds, and gives the crossings with their times since the world began.
fn watch(world: &mut World, seconds: f32) -> Vec<(f64, Crossing)> {
    let mut crossings = Vec::new();
    for _ in 0..(seconds / DT).round() as usize {
        let start = world.time();
        run(world, DT);
        crossings.extend(world.crossings().map(|it| (start + f64::from(it.time), it)));
    }
    crossings
}

#[track_caller]
fn assert_passages(crossings: &[(f64, Crossing)], expected: &[(Passage, f32)]) {
    assert_eq!(crossings.len(), expected.len(), "{crossings:?}");
    for ((time, crossing), &(passage, instant)) in crossings.iter().zip(expected) {
        assert_eq!(crossing.passage, passage);
        assert_within(*time, instant, 1e-4);
    }
}

#[test]
fn a_thin_sensor_reports_each_instant_at_any_speed() {
    for speed in [1.0, 600.0, 1e5] {
        for mut world in both_ways(space(0.0)) {
            let sensor = world.add_obstacle(line(3.21).with_tag(7)).unwrap();
            let id = world.add(moving(0.0, 0.0, speed, 0.0).with_tag(9)).unwrap();
            let crossings = watch(&mut world, 5.0);
            assert_passages(&crossings, &[(Entered, 2.71 / speed), (Left, 3.71 / speed)]);
            let Crossing { ball, tag, obstacle, obstacle_tag, position, .. } = crossings[1].1;
            assert_eq!((ball, tag, obstacle, obstacle_tag), (id, 9, sensor, 7));
            assert_near(position, (3.71, 0.0));
            assert_eq!(get(&world, id).velocity, vec2(speed, 0.0));
        }
    }
}

#[test]
fn a_polyline_is_one_sensor_and_a_ring_has_a_hole() {
    let mut world = space(0.0);
    let points: Vec<Vec2> = (2..=10).map(|x| vec2(x as f32, 0.0)).collect();
    world.add_polyline(Obstacle::polyline(0.0).with_sensor(true), &points).unwrap();
    world.add_obstacle(Obstacle::ring(vec2(20.0, 0.3), 3.0, 1.0).with_sensor(true)).unwrap();
    world.add(moving(0.0, 0.3, 10.0, 0.0)).unwrap();
    let times = [0.16, 1.04, 1.6, 1.8, 2.2, 2.4];
    let expected: Vec<_> = [Entered, Left].into_iter().cycle().zip(times).collect();
    assert_passages(&watch(&mut world, 3.0), &expected);
}

#[test]
fn a_turning_sensor_sweeps_a_sleeper() {
    let mut world = floor(10.0);
    let id = world.add(dead(5.0, 0.5)).unwrap();
    let hand = Obstacle::segment(vec2(0.0, 0.5), vec2(-9.0, 0.5), 0.0).with_pivot(vec2(0.0, 0.5));
    world.add_obstacle(hand.with_spin(1.0).with_sensor(true)).unwrap();
    assert_passages(&watch(&mut world, 2.0), &[]);
    assert!(world.is_asleep(id));
    let (middle, half) = (std::f32::consts::PI, 0.1f32.asin());
    assert_passages(&watch(&mut world, 2.0), &[(Entered, middle - half), (Left, middle + half)]);
}

#[test]
fn the_callers_moves_and_the_edges_keep_the_count_even() {
    let mut world = closed_box(10.0, 10.0, 0.0);
    world.set_edge(Edge::MaxX, Boundary::Drain).unwrap();
    let id = world.add(ball(9.0, 5.0)).unwrap();
    world.add_obstacle(Obstacle::peg(vec2(9.0, 5.0), 4.0).with_sensor(true)).unwrap();
    assert_passages(&watch(&mut world, 1.0), &[(Entered, 0.0)]);
    world.set(id, moving(1.5, 5.0, 6.0, 0.0)).unwrap();
    assert_passages(&watch(&mut world, 2.0), &[(Left, 1.0), (Entered, 1.5), (Left, 2.5)]);
    assert!(world.is_empty());
}

#[test]
fn a_pile_that_settles_through_sensors_is_counted_exactly() {
    let mut world = pile(300);
    let levels = [2.0, 4.0, 7.0];
    for y in levels {
        let level = Obstacle::segment(vec2(-1.0, y), vec2(99.0, y), 0.3);
        world.add_obstacle(level.with_sensor(true)).unwrap();
    }
    let mut inside = [[false; 300]; 3];
    for _ in 0..240 {
        for (_, it) in watch(&mut world, DT) {
            let was_in = &mut inside[it.obstacle.index()][it.ball.index()];
            assert_eq!(std::mem::replace(was_in, it.passage == Entered), it.passage == Left);
        }
        for (y, inside) in levels.iter().zip(&inside) {
            for (id, ball) in world.iter() {
                let gap = (ball.position.y - y).abs() - 0.3 - ball.radius;
                assert!(gap.abs() < 5e-3 || (gap < 0.0) == inside[id.index()], "{gap}");
            }
        }
    }
}

#[test]
fn a_pocket_takes_a_ball_whose_centre_enters() {
    for speed in [2.0, 900.0] {
        let mut world = space(0.0);
        world.add_obstacle(Obstacle::peg(vec2(5.0, 0.0), 1.0).with_pocket(true)).unwrap();
        let taken = world.add(moving(0.0, 0.6, speed, 0.0)).unwrap();
        let grazing = world.add(moving(0.0, -1.01, speed, 0.0)).unwrap();
        assert_passages(&watch(&mut world, 4.0), &[(Pocketed, 4.2 / speed)]);
        assert!(!world.contains(taken));
        assert_eq!(get(&world, grazing).velocity, vec2(speed, 0.0));
    }
}

#[test]
fn a_full_log_keeps_crossings_before_impacts() {
    let mut world = FixedWorld::<1, 1, 0, 1>::new();
    world.set_bounds(Bounds::new(Vec2::ZERO, vec2(2.0, 10.0))).unwrap();
    world
        .add_obstacle(Obstacle::segment(vec2(0.0, 8.0), vec2(2.0, 8.0), 0.0).with_sensor(true))
        .unwrap();
    let id = world.add(moving(1.0, 1.0, 30.0, 8.0)).unwrap();
    let report = world.checked_step(1.0);
    assert!(world.crossings().map(|it| (it.ball, it.passage)).eq([(id, Entered), (id, Left)]));
    assert_eq!((report.impacts, world.impacts().len(), report.lost_events), (30, 6, 24));
}
