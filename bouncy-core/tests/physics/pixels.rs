//! Scenes in a scene file's units: pixels, y down, gravity 980, and balls of restitution 0.8
//! without friction.

pub use crate::support::*;
use std::f32::consts::PI;

pub const GRAVITY: f32 = 980.0;
/// The overlaps that count as in bounds, in radii of the smaller ball.
pub const MEAN_OVERLAP: f32 = 0.01;
pub const WORST_OVERLAP: f32 = 0.1;

#[track_caller]
pub fn full_step(world: &mut World, dt: f32) -> Report {
    let report = world.checked_step(dt);
    assert!(report.is_complete(), "{report:?} at {}", world.time());
    report
}

pub fn steps_in(seconds: f32) -> usize {
    (seconds / DT).round() as usize
}

/// Runs for some seconds, and counts the impacts.
#[track_caller]
pub fn play(world: &mut World, seconds: f32) -> u32 {
    watch(world, seconds, |_| {})
}

/// As [`play`], with a check after each step.
#[track_caller]
pub fn watch(world: &mut World, seconds: f32, mut check: impl FnMut(&World)) -> u32 {
    let mut impacts = 0;
    for _ in 0..steps_in(seconds) {
        impacts += full_step(world, DT).impacts;
        check(world);
    }
    impacts
}

#[track_caller]
pub fn play_until_asleep(world: &mut World, most_seconds: f32) {
    watch_until_asleep(world, DT, most_seconds, |_| {});
}

/// As [`play_until_asleep`], in steps of `dt` and with a check after each.
#[track_caller]
pub fn watch_until_asleep(
    world: &mut World,
    dt: f32,
    most_seconds: f32,
    mut check: impl FnMut(&World),
) {
    for _ in 0..(most_seconds / dt).round() as usize {
        if world.asleep_count() < world.len() {
            full_step(world, dt);
            check(world);
        }
    }
    assert_asleep(world);
}

/// A check that the energy is never above its lowest so far by more than a part of that.
pub fn energy_rises_at_most(part: f64, world: &World) -> impl FnMut(&World) + use<> {
    let mut lowest = energy(world);
    move |world| {
        let rise = energy(world) / lowest - 1.0;
        assert!(rise <= part, "energy has risen by {rise} at {}", world.time());
        lowest = lowest.min(energy(world));
    }
}

pub fn screen(width: f32, height: f32) -> HeapWorld {
    closed_box(width, height, -GRAVITY)
}

pub fn disc(x: f32, y: f32, radius: f32) -> Ball {
    Ball::new(vec2(x, y), radius)
}

/// A material for balls whose place and size are chosen later.
pub fn made_of(restitution: f32, friction: f32) -> impl Fn(Vec2, f32) -> Ball + Copy {
    move |at, radius| Ball::new(at, radius).with_restitution(restitution).with_friction(friction)
}

/// Rolling resistance lets a pile come to rest soon.
pub fn gravel(at: Vec2, radius: f32) -> Ball {
    made_of(0.3, 0.3)(at, radius).with_rolling_resistance(0.02)
}

/// A ball that grips, and soon stops rolling.
pub fn rough(x: f32, y: f32, radius: f32, restitution: f32) -> Ball {
    made_of(restitution, 0.5)(vec2(x, y), radius).with_rolling_resistance(0.05)
}

pub fn line(from: (f32, f32), to: (f32, f32)) -> Obstacle {
    Obstacle::segment(from.into(), to.into(), 0.0)
}

pub fn add_line(world: &mut World, from: (f32, f32), to: (f32, f32)) -> ObstacleId {
    world.add_obstacle(line(from, to)).unwrap()
}

/// The lower half of a circle, in equal segments.
pub fn add_bowl(world: &mut World, center: Vec2, radius: f32, segments: usize) {
    let corner = |n: usize| center + Vec2::from_angle(PI * n as f32 / segments as f32) * radius;
    for n in 0..segments {
        add_line(world, corner(n).into(), corner(n + 1).into());
    }
}

pub fn region(x: [f32; 2], y: [f32; 2]) -> Bounds {
    Bounds::new(vec2(x[0], y[0]), vec2(x[1], y[1]))
}

/// Fills hexagonal rows from the bottom up, spaced for the largest radius.
pub fn stack(
    world: &mut World,
    count: usize,
    region: Bounds,
    [least, most]: [f32; 2],
    material: impl Fn(Vec2, f32) -> Ball,
) {
    let (mut rng, pitch) = (SeededRng::new(1), 2.001 * most);
    let columns = (region.size().x / pitch - 0.5) as usize;
    for (row, column) in (0..count).map(|n| (n / columns, n % columns)) {
        let x = region.min.x + pitch * (0.5 + column as f32 + 0.5 * (row % 2) as f32);
        let y = region.max.y - pitch * (0.5 + row as f32 * 0.75f32.sqrt());
        assert!(y - most >= region.min.y, "the region is too small");
        world.add(material(vec2(x, y), rng.uniform(least, most))).unwrap();
    }
}

/// Adds balls at random free spots, the largest first.
pub fn scatter(
    world: &mut World,
    count: usize,
    region: Bounds,
    [least, most]: [f32; 2],
    material: impl Fn(Vec2, f32) -> Ball,
) {
    let mut rng = SeededRng::new(1);
    let mut radii: Vec<f32> = (0..count).map(|_| rng.uniform(least, most)).collect();
    radii.sort_by(|a, b| b.total_cmp(a));
    for radius in radii {
        let spot = free_spot(world, region, radius, &mut rng).expect("the region is too small");
        world.add(material(spot, radius)).unwrap();
    }
}

pub fn free_spot(world: &World, region: Bounds, radius: f32, rng: &mut SeededRng) -> Option<Vec2> {
    const TRIES: usize = 1_000;
    let mut between = |low: f32, high: f32| rng.uniform(low + radius, high - radius);
    let Bounds { min, max, .. } = region;
    (0..TRIES).map(|_| vec2(between(min.x, max.x), between(min.y, max.y))).find(|&spot| {
        world.balls_in_circle(spot, radius).next().is_none()
            && world.obstacles_in_circle(spot, radius).next().is_none()
    })
}

pub fn positions(world: &World) -> Vec<Vec2> {
    world.iter().map(|(_, ball)| ball.position).collect()
}

/// The farthest that any of the first balls is from its place in `before`, in its own radii.
pub fn farthest_move(world: &World, before: &[Vec2]) -> f32 {
    let moves = world.iter().zip(before);
    moves.map(|((_, ball), &at)| (ball.position - at).length() / ball.radius).fold(0.0, f32::max)
}

/// How far a ball is sunk into a shape, in its radii.
pub fn depth_in(ball: &Ball, shape: Shape) -> f32 {
    let (nearest, radius) = match shape {
        Shape::Peg { center, radius, .. } => (center, radius),
        Shape::Segment { from, to, radius, .. } => {
            let along = (ball.position - from).dot(to - from) / (to - from).length_squared();
            (from + (to - from) * along.clamp(0.0, 1.0), radius)
        }
        _ => panic!("no distance is known to {shape:?}"),
    };
    (ball.radius + radius - (ball.position - nearest).length()) / ball.radius
}

/// The mean and the worst overlap, among balls or against obstacles, whichever is greater.
pub fn overlap_with_obstacles(world: &World) -> (f32, f32) {
    let depths: Vec<f32> = world
        .iter()
        .flat_map(|(_, ball)| world.obstacles().map(move |(_, it)| depth_in(&ball, it.shape)))
        .filter(|&depth| depth > 0.0)
        .collect();
    let (mean, worst) = overlap(world);
    let obstacle_mean = depths.iter().sum::<f32>() / depths.len().max(1) as f32;
    (mean.max(obstacle_mean), depths.into_iter().fold(worst, f32::max))
}

#[track_caller]
pub fn assert_in_bounds(world: &World) {
    assert_finite_and_inside(world);
    let (mean, worst) = overlap_with_obstacles(world);
    assert!(
        mean <= MEAN_OVERLAP && worst <= WORST_OVERLAP,
        "the mean overlap is {mean} and the worst {worst} at {}",
        world.time()
    );
}

#[track_caller]
pub fn assert_asleep(world: &World) {
    let awake = world.len() - world.asleep_count();
    assert!(awake == 0, "{awake} awake at {}, at up to {}", world.time(), top_speed(world));
}

#[track_caller]
pub fn assert_no_ball(world: &World, what: &str, is_astray: impl Fn(&Ball) -> bool) {
    let astray = world.iter().filter(|(_, ball)| is_astray(ball)).count();
    assert!(astray == 0, "{astray} {what} at {}", world.time());
}
