//! Queries find what a scan of everything finds, in each state that a world can be in.

use crate::support::*;
use std::f32::consts::TAU;

const SIDE: f32 = 60.0;
const BALLS: usize = 400;

fn anywhere(rng: &mut SeededRng) -> Vec2 {
    vec2(rng.uniform(0.0, SIDE), rng.uniform(0.0, SIDE))
}

fn any_ball(rng: &mut SeededRng) -> Ball {
    Ball::new(anywhere(rng), rng.uniform(0.2, 0.8))
        .with_launch(rng.uniform(0.0, 30.0), rng.uniform(0.0, TAU))
}

fn add_any_obstacle(world: &mut World, rng: &mut SeededRng) {
    let (at, turn) = (anywhere(rng), rng.uniform(0.0, TAU));
    let arm = Vec2::from_angle(turn) * 2.0;
    let segment = Obstacle::segment(at, at + arm, 0.1);
    match rng.uniform(0.0, 8.0) as u32 {
        0 => world.add_obstacle(Obstacle::peg(at, 0.6)),
        1 => world.add_obstacle(Obstacle::segment(at, at + arm, 0.0)),
        2 => world.add_obstacle(Obstacle::arc(at, 2.0, turn, 4.0, 0.2)),
        3 => world.add_obstacle(segment.with_one_way(arm.perp())),
        4 => world.add_obstacle(segment.with_spin(2.0)),
        5 => world.add_obstacle(segment.with_velocity(arm)),
        6 => world.add_obstacle(Obstacle::peg(at, 1.0).with_sensor(true)),
        _ => {
            world.add_polyline(Obstacle::polyline(0.3), &[at + arm, at, at + arm.perp(), at - arm])
        }
    }
    .unwrap();
}

/// Balls that overlap each other and the obstacles as chance has it.
fn fill(world: &mut World, obstacles: usize, rng: &mut SeededRng) {
    (0..obstacles).for_each(|_| add_any_obstacle(world, rng));
    (0..BALLS).for_each(|_| _ = world.add(any_ball(rng)).unwrap());
}

fn any_id(world: &World, rng: &mut SeededRng) -> BallId {
    world.iter().nth(rng.uniform(0.0, world.len() as f32 - 0.5) as usize).unwrap().0
}

fn edit(world: &mut World, rng: &mut SeededRng) {
    let (id, other) = (any_id(world, rng), any_ball(rng));
    match rng.uniform(0.0, 6.0) as u32 {
        0 => _ = world.add(other).unwrap(),
        1 => _ = world.remove(id).unwrap(),
        2 => world.update(id, |ball| ball.position = other.position).unwrap(),
        3 => world.update(id, |ball| ball.radius = 2.0 * other.radius).unwrap(),
        4 => world.update(id, |ball| ball.velocity = other.velocity).unwrap(),
        _ => {
            let first = world.obstacles().next().map(|(id, _)| id);
            if first.and_then(|id| world.remove_obstacle(id)).is_some() {
                add_any_obstacle(world, rng);
            }
        }
    }
}

/// The size of the box along each periodic axis, and zero along any other.
fn period(world: &World) -> Vec2 {
    let along = |edge| f32::from(world.edge(edge) == Boundary::Periodic);
    let size = world.bounds().unwrap().size();
    vec2(size.x * along(Edge::MinX), size.y * along(Edge::MinY))
}

fn shortest(offset: Vec2, period: Vec2) -> Vec2 {
    let along = |it: f32, by: f32| if by > 0.0 { it - (it / by).round() * by } else { it };
    vec2(along(offset.x, period.x), along(offset.y, period.y))
}

/// The distance at which a circle that starts clear of the balls meets one, by the textbook.
fn first_ball(world: &World, ray: Ray, radius: f32) -> f64 {
    let period = period(world);
    let laps = |period: f32| if period > 0.0 { -1..=1 } else { 0..=0 };
    let mut first = f64::INFINITY;
    for (_, ball) in world.iter() {
        for (x, y) in laps(period.x).flat_map(|x| laps(period.y).map(move |y| (x, y))) {
            let offset =
                ball.position + vec2(period.x * x as f32, period.y * y as f32) - ray.origin;
            let [along, aside, reach] =
                [offset.dot(ray.direction), offset.cross(ray.direction), ball.radius + radius]
                    .map(f64::from);
            if along > 0.0 && aside.abs() < reach {
                first = first.min(along - (reach * reach - aside * aside).sqrt());
            }
        }
    }
    first
}

#[track_caller]
fn check(world: &mut HeapWorld, rng: &mut SeededRng) {
    unstable::validate(world);
    let mut scanned = world.clone();
    unstable::forget_trees(&mut scanned);
    let period = period(&scanned);
    for reach in [0f32, 0.0, 0.0, 0.5, 0.5, 2.0, 5.0, 15.0, 20.0, 100.0] {
        // On a ball's rim, where a box that is too small would show.
        let ball = get(&scanned, any_id(&scanned, rng));
        let way = Vec2::from_angle(rng.uniform(0.0, 4.0).floor() * TAU / 4.0);
        let point = ball.position + way * (0.999 * ball.radius + reach.min(0.5));
        let found: Vec<_> = world.balls_in_circle(point, reach).collect();
        assert!(scanned.balls_in_circle(point, reach).eq(found.iter().copied()));
        assert!(found.is_sorted_by(|a, b| a < b));
        for (id, ball) in world.iter() {
            let gap = shortest(ball.position - point, period).length() - ball.radius - reach;
            let is_rounding = period != Vec2::ZERO && gap.abs() < 1e-4;
            assert!(is_rounding || found.contains(&id) == (gap <= 0.0), "{ball:?} from {point:?}");
        }
        assert_eq!(world.ball_at(point), scanned.ball_at(point));
        assert!(
            world.obstacles_in_circle(point, reach).eq(scanned.obstacles_in_circle(point, reach))
        );

        let slanted = Vec2::from_angle(rng.uniform(0.0, TAU));
        for direction in [slanted, vec2(way.x.round(), way.y.round())] {
            let ray = Ray::new(point, direction);
            assert_eq!(world.cast_ray(ray), scanned.cast_ray(ray), "{ray:?}");
            let shot = ray.with_origin(ball.position);
            assert_eq!(
                world.cast_circle(shot, ball.radius),
                scanned.cast_circle(shot, ball.radius)
            );
        }
        check_cast(
            &scanned,
            Ray::new(anywhere(rng), slanted).with_length(SIDE / 2.0),
            reach / 20.0,
        );
    }
}

/// Holds a cast from open space to the textbook, and to a walk along it in small paces.
fn check_cast(world: &World, ray: Ray, radius: f32) {
    const MARGIN: f32 = 5e-3;
    let is_solid = |id| world.get_obstacle(id).is_some_and(|it| !it.sensor && it.one_way.is_none());
    let room = ray.origin.min(vec2(SIDE, SIDE) - ray.origin);
    let is_in_wall = |room: f32, period: f32| period == 0.0 && room < radius;
    if is_in_wall(room.x, period(world).x)
        || is_in_wall(room.y, period(world).y)
        || world.balls_in_circle(ray.origin, radius + MARGIN).count() > 0
        || world.obstacles_in_circle(ray.origin, 1.1 * radius + MARGIN).count() > 0
    {
        return;
    }
    let hit = world.cast_circle(ray, radius);
    let distance = hit.map_or(ray.length, |hit| hit.distance);
    assert!(
        f64::from(distance - MARGIN) < first_ball(world, ray, radius - 1e-4),
        "{ray:?} {hit:?}"
    );
    for pace in 0..(distance * 4.0) as usize {
        let center = ray.origin + ray.direction * (pace as f32 / 4.0);
        assert!(!world.obstacles_in_circle(center, radius - MARGIN).any(is_solid), "{ray:?}");
    }
    let Some(hit) = hit else { return };
    let end = ray.origin + ray.direction * distance;
    assert!(shortest(hit.center - end, period(world)).length() < MARGIN);
    assert!(
        match hit.other {
            Party::Ball { id, .. } => world.balls_in_circle(hit.point, MARGIN).any(|it| it == id),
            Party::Obstacle { id, .. } =>
                world.obstacles_in_circle(hit.point, MARGIN).any(|it| it == id),
            _ =>
                [hit.point.x, hit.point.y].iter().any(|at| at.abs().min((at - SIDE).abs()) < MARGIN),
        },
        "{ray:?} {hit:?}"
    );
}

/// Checks before the first step, after steps, and after edits between them.
fn play(world: &mut HeapWorld, steps: usize, rng: &mut SeededRng) {
    check(world, rng);
    for step in 0..steps {
        world.checked_step(DT);
        if step % 8 == 0 {
            check(world, rng);
            (0..5).for_each(|_| edit(world, rng));
            check(world, rng);
        }
    }
}

fn seeded(obstacles: usize, seed: u64, set_up: impl Fn(&mut HeapWorld)) -> (HeapWorld, SeededRng) {
    let (mut world, mut rng) = (closed_box(SIDE, SIDE, 0.0), SeededRng::new(seed));
    set_up(&mut world);
    fill(&mut world, obstacles, &mut rng);
    (world, rng)
}

fn play_seeded(set_up: impl Fn(&mut HeapWorld)) {
    for (seed, obstacles) in [(1, 0), (2, 90)] {
        let (mut world, mut rng) = seeded(obstacles, seed, &set_up);
        play(&mut world, 100, &mut rng);
    }
}

fn fall(world: &mut HeapWorld) {
    world.set_gravity(vec2(0.0, -40.0)).unwrap();
}

#[test]
fn in_a_gas() {
    play_seeded(|_| ());
}

#[test]
fn in_a_crowd_that_lands() {
    play_seeded(fall);
}

#[test]
fn among_balls_that_wrap_and_drain() {
    play_seeded(|world| {
        world.set_edge_pair(Edge::MinX, Boundary::Wrap).unwrap();
        world.set_edge(Edge::MinY, Boundary::Drain).unwrap();
    });
}

#[test]
fn under_eulers_rule() {
    play_seeded(|world| {
        fall(world);
        world.set_edge_pair(Edge::MinX, Boundary::Wrap).unwrap();
        world.set_integrator(Integrator::Euler);
    });
}

#[test]
fn with_collisions_off() {
    play_seeded(|world| world.set_collisions(false));
}

#[test]
fn in_a_periodic_gas() {
    play_seeded(|world| {
        world.set_edge_pair(Edge::MinX, Boundary::Periodic).unwrap();
        world.set_edge_pair(Edge::MinY, Boundary::Periodic).unwrap();
    });
}

#[test]
fn in_a_crowd_that_lands_across_a_seam() {
    play_seeded(|world| {
        fall(world);
        world.set_edge_pair(Edge::MinX, Boundary::Periodic).unwrap();
    });
}

#[test]
fn as_balls_fall_asleep() {
    let (mut world, mut rng) = seeded(0, 3, fall);
    world.update_each(|_, ball| *ball = ball.with_restitution(0.0).with_friction(0.5));
    world.set_drag(2.0).unwrap();
    while world.asleep_count() < world.len() {
        let asleep = world.asleep_count();
        world.checked_step(DT);
        assert!(world.time() < 120.0);
        if world.asleep_count() > asleep {
            check(&mut world, &mut rng);
        }
    }
    play(&mut world, 10, &mut rng);
}

#[test]
fn after_changes_to_the_whole_world() {
    let changes: [fn(&mut HeapWorld, &mut SeededRng); 6] = [
        |world, _| world.set_bounds(Bounds::new(Vec2::ZERO, vec2(SIDE, SIDE + 9.0) * 0.5)).unwrap(),
        |world, _| world.set_edge_pair(Edge::MinY, Boundary::Periodic).unwrap(),
        |world, rng| _ = world.update_each(|_, ball| ball.position = anywhere(rng)),
        |world, _| world.retain(|id, _| id.index() % 3 == 0),
        |world, rng| {
            fill(world, 200, rng);
            world.step(0.0);
        },
        |world, rng| {
            world.clear();
            world.clear_obstacles();
            fill(world, 20, rng);
        },
    ];
    for (seed, change) in (0..).zip(changes) {
        let (mut world, mut rng) = seeded(20, seed, |_| ());
        world.checked_step(DT);
        change(&mut world, &mut rng);
        world.set_bounds(Bounds::new(Vec2::ZERO, vec2(SIDE, SIDE))).unwrap();
        play(&mut world, 2, &mut rng);
    }
}

#[test]
fn a_full_fixed_world_has_room_for_what_queries_need() {
    fn fill_and_ask<const N: usize>() {
        let (mut world, mut rng) = (FixedWorld::<N>::new(), SeededRng::new(1));
        world.set_bounds(Bounds::new(Vec2::ZERO, vec2(SIDE, SIDE))).unwrap();
        (0..N).for_each(|_| _ = world.add(any_ball(&mut rng)).unwrap());
        (0..5).for_each(|_| _ = world.checked_step(DT));
        for (id, ball) in world.iter() {
            assert!(world.balls_in_circle(ball.position, 0.0).any(|it| it == id));
        }
        let scanned = if N < 64 || cfg!(small) { N } else { 0 };
        assert_eq!(unstable::scanned_by_queries(&world), [scanned, 0]);
    }
    fill_and_ask::<63>();
    fill_and_ask::<64>();
    fill_and_ask::<65>();
    fill_and_ask::<73>();
}

#[cfg(not(small))]
#[test]
fn only_what_the_last_step_had_no_box_for_is_scanned() {
    let (mut world, mut rng) = seeded(20, 1, |_| ());
    assert_eq!(unstable::scanned_by_queries(&world)[0], BALLS);
    world.checked_step(DT);
    assert_eq!(unstable::scanned_by_queries(&world.clone()), [0, 0]);
    world.remove(any_id(&world, &mut rng)).unwrap();
    world.set(any_id(&world, &mut rng), any_ball(&mut rng)).unwrap();
    world.set_bounds(Bounds::new(Vec2::ZERO, vec2(SIDE, SIDE - 1.0))).unwrap();
    (0..3).for_each(|_| _ = world.add(any_ball(&mut rng)).unwrap());
    assert_eq!(unstable::scanned_by_queries(&world), [2, 0]);
    world.set_collisions(false);
    world.clear_obstacles();
    world.checked_step(DT);
    assert_eq!(unstable::scanned_by_queries(&world), [BALLS + 2, 0]);
}

#[test]
fn queries_see_across_a_seam_and_a_cast_ends() {
    let mut world = closed_box(10.0, 10.0, 0.0);
    world.set_edge_pair(Edge::MinX, Boundary::Periodic).unwrap();
    let near_seam = world.add(ball(0.2, 5.0)).unwrap();
    let peg = world.add_obstacle(Obstacle::peg(vec2(9.9, 8.0), 0.5)).unwrap();
    assert_eq!(
        [9.6, 9.8, 30.0].map(|x| world.ball_at(vec2(x, 5.0))),
        [None, Some(near_seam), Some(near_seam)]
    );
    assert!(world.obstacles_in_circle(vec2(0.3, 8.0), 0.0).eq([peg]));

    let hit = world.cast_circle(Ray::new(vec2(3.0, 8.0), vec2(-1.0, 0.0)), 0.5).unwrap();
    assert_near(hit.center, (0.9, 8.0));
    // Neither its own ball nor that one's images stop it.
    assert_eq!(world.cast_circle(Ray::new(vec2(0.2, 5.0), vec2(1.0, 0.0)), 0.5), None);
    let floor = |run: f32| world.cast_ray(Ray::new(vec2(5.0, 1.0), vec2(run, -1.0)));
    assert_near(floor(38.0).unwrap().point, (3.0, 0.0));
    assert_eq!(floor(10.0 * limits::MAX_CAST_PERIODS + 1.0), None);
    assert_eq!(world.cast_circle(Ray::new(vec2(5.0, 5.0), vec2(0.0, 1.0)), 2.5), None);
}
