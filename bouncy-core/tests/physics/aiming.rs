//! A circle cast says what a shot will meet.

use crate::support::*;
use std::f32::consts::{PI, TAU};

fn aim(world: &World, id: BallId, direction: Vec2) -> Option<CircleHit> {
    let ball = get(world, id);
    world.cast_circle(Ray::new(ball.position, direction), ball.radius)
}

/// Shoots a ball in a copy of the world, and holds its first impact to the cast.
#[track_caller]
fn assert_shot_follows_aim(world: &HeapWorld, cue: BallId, direction: Vec2) -> CircleHit {
    const SPEED: f32 = 20.0;
    let (hit, mut world) = (aim(world, cue, direction).unwrap(), world.clone());
    world.update(cue, |ball| ball.velocity = direction * SPEED).unwrap();
    let impacts = run(&mut world, hit.distance / SPEED + 2.0 * DT);
    let (time, impact) = impacts.first().unwrap_or_else(|| panic!("no impact for {hit:?}"));
    let is_from_cue = impact.ball == cue;
    assert!(
        match hit.other {
            Party::Ball { id, .. } if !is_from_cue => impact.ball == id,
            other => is_from_cue && impact.other == other,
        },
        "{hit:?} {impact:?}"
    );
    // The step draws ends in by a skin, which a glancing shot takes longer to cross.
    let tolerance = 1e-3 / direction.dot(hit.normal).abs();
    let normal = if is_from_cue { impact.normal } else { -impact.normal };
    assert!((*time as f32 * SPEED - hit.distance).abs() < tolerance, "{hit:?} at {time}");
    assert!(impact.point.distance(hit.point) < tolerance, "{hit:?} {impact:?}");
    assert!(normal.distance(hit.normal) < 2.0 * tolerance, "{hit:?} {impact:?}");
    hit
}

fn table(rng: &mut SeededRng) -> HeapWorld {
    let mut world = closed_box(30.0, 30.0, 0.0);
    for cell in 0..9 {
        let at = vec2((cell % 3) as f32, (cell / 3) as f32) * 9.0 + vec2(6.0, 6.0);
        let turn = rng.uniform(0.0, TAU);
        let (arm, way) = (Vec2::from_angle(turn) * 2.5, Vec2::from_angle(rng.uniform(0.0, TAU)));
        let (arc, bend) = (Obstacle::arc(at, 2.5, turn, 4.0, 0.1), [at + arm, at, at + arm.perp()]);
        match cell {
            0 => world.add_obstacle(Obstacle::peg(at, 1.0)),
            1 => world.add_obstacle(Obstacle::segment(at - arm, at + arm, 0.0)),
            2 => world.add_obstacle(Obstacle::segment(at - arm, at + arm, 0.1).with_one_way(way)),
            3 => world.add_obstacle(arc),
            4 => world.add_obstacle(arc.with_one_way(way)),
            5 => world.add_obstacle(Obstacle::ring(at, 2.5, 0.0)),
            6 => world.add_polyline(Obstacle::polyline(0.2), &bend),
            7 => world.add_polyline(Obstacle::polyline(0.0).with_one_way(way), &bend),
            _ => world.add_obstacle(Obstacle::peg(at, 2.0).with_sensor(true)),
        }
        .unwrap();
    }
    let spawn = Spawn::new(ball(0.0, 0.0), world.bounds().unwrap()).with_radius(0.3..=0.7);
    (0..20).for_each(|_| _ = spawn.place(&mut world, rng).unwrap());
    world
}

#[test]
fn a_shot_meets_what_its_aiming_line_met_and_in_that_place() {
    let mut met = [0; 3];
    for seed in 0..60 {
        let rng = &mut SeededRng::new(seed);
        let world = table(rng);
        for (cue, _) in world.iter() {
            let hit = assert_shot_follows_aim(&world, cue, Vec2::from_angle(rng.uniform(0.0, TAU)));
            met[match hit.other {
                Party::Ball { .. } => 0,
                Party::Obstacle { .. } => 1,
                _ => 2,
            }] += 1;
        }
    }
    assert!(met.iter().all(|&count| count > 200), "{met:?}");
}

#[test]
fn a_ball_that_touches_a_wall_and_another_meets_only_what_it_heads_into() {
    let mut world = closed_box(10.0, 10.0, 0.0);
    let cue = world.add(ball(5.0, 0.5)).unwrap();
    let beside = world.add(ball(6.0, 0.5)).unwrap();
    let met = |x, y| aim(&world, cue, vec2(x, y)).map(|hit| (hit.other, hit.distance));
    assert_eq!(met(-1.0, -1.0), Some((Party::Edge(Edge::MinY), 0.0)));
    assert!(matches!(met(1.0, 1.0), Some((Party::Ball { id, .. }, 0.0)) if id == beside));
    assert_eq!(met(0.0, 1.0), Some((Party::Edge(Edge::MaxY), 9.0)));
    // Rounding tilts this a little into the floor.
    let along = aim(&world, cue, Vec2::from_angle(PI)).unwrap();
    assert_eq!((along.other, along.distance), (Party::Edge(Edge::MinX), 4.5));
}

#[test]
fn a_ball_sunk_in_a_polyline_is_aimed_over_its_joints() {
    let slope = Vec2::from_angle(0.3);
    let mut corners: Vec<_> = (0..10).map(|n| slope * n as f32).collect();
    corners.push(slope * 9.0 + slope.perp() * 3.0);
    for (start, depth) in [(0.5, 0.0), (1.0, 1e-4), (0.95, 0.01)] {
        let mut world = space(0.0);
        world.add_polyline(Obstacle::polyline(0.0), &corners).unwrap();
        let place = slope * start + slope.perp() * (0.5 - depth);
        let cue = world.add(ball(place.x, place.y)).unwrap();
        assert_close(aim(&world, cue, slope).unwrap().distance, 8.5 - start);
        assert_eq!(aim(&world, cue, -slope), None);
        assert_eq!(aim(&world, cue, slope - slope.perp()).unwrap().distance, 0.0);
    }
}

#[test]
fn a_ball_at_rest_in_a_bowl_is_aimed_at_the_far_side() {
    let mut world = space(10.0);
    world.add_obstacle(Obstacle::arc(Vec2::ZERO, 5.5, 0.75 * PI, 1.5 * PI, 0.0)).unwrap();
    let cue = world.add(dead(0.0, -4.9)).unwrap();
    run(&mut world, 1.0);
    assert_eq!(aim(&world, cue, vec2(0.0, 1.0)), None);
    assert_near(aim(&world, cue, vec2(2.0, 1.0)).unwrap().center, (4.0, -3.0));
    assert!(aim(&world, cue, vec2(1.0, 0.0)).unwrap().distance < 0.1);
}

#[test]
fn a_one_way_shelf_stops_a_ball_on_it_and_not_one_that_is_passing() {
    let mut world = space(0.0);
    let corners = [-2.0, 0.0, 2.0, 4.0].map(|x| vec2(x, 0.0));
    world.add_polyline(Obstacle::polyline(0.0).with_one_way(vec2(0.0, 1.0)), &corners).unwrap();
    let cast = |y, way| world.cast_circle(Ray::new(vec2(-1.0, y), way), 0.5).map(|it| it.distance);
    assert_eq!([2.0, 0.5, 0.3].map(|y| cast(y, vec2(0.0, -1.0))), [Some(1.5), Some(0.0), None]);
    assert_eq!(cast(-2.0, vec2(0.0, 1.0)), None);
    assert_eq!(cast(0.3, vec2(1.0, 0.0)), None);
}

#[test]
fn a_cast_heeds_its_length_and_layers_and_a_bad_value_finds_nothing() {
    let mut world = space(0.0);
    world.add(ball(4.0, 0.0)).unwrap();
    let ray = Ray::new(Vec2::ZERO, vec2(2.0, 0.0));
    let hit = world.cast_circle(ray.with_length(2.6), 1.0).unwrap();
    assert_near(hit.center, (2.5, 0.0));
    assert_near(hit.point, (3.5, 0.0));
    assert_eq!(world.cast_circle(ray, 0.0).unwrap().point, world.cast_ray(ray).unwrap().point);
    for ray in [
        ray.with_length(2.4),
        ray.with_length(f32::NAN),
        ray.with_layers(Layers::NONE),
        ray.with_direction(Vec2::ZERO),
        ray.with_origin(vec2(f32::NAN, 0.0)),
    ] {
        assert_eq!(world.cast_circle(ray, 1.0), None);
    }
    assert_eq!([-1.0, f32::NAN, f32::INFINITY].map(|it| world.cast_circle(ray, it)), [None; 3]);
}
