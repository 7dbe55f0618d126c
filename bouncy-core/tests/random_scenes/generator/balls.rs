//! Balls on lattices, scattered, laid on obstacles, or poured in over time. None starts in another
//! or in an obstacle.

use super::{Plan, machines, obstacles};
use crate::dice::Dice;
use crate::geometry::Capsule;
use crate::grid::Grid;
use crate::scene::{Poured, Scene};
use bouncy_core::{Ball, Vec2, vec2};

/// The room left round a ball, in its radii, so that rounding makes no overlap.
const MARGIN: f32 = 1.001;
/// The spots tried for a ball before it is left out.
const TRIES: usize = 200;
/// More balls than this would not find room on the obstacles.
const MOST_LAID: usize = 30;

pub fn fill(scene: &mut Scene, plan: &Plan, dice: &mut Dice) {
    let mut taken = Grid::new(scene.bounds, 2.0 * plan.smallest);
    for obstacle in &scene.obstacles {
        taken.insert(obstacle.shape.into());
    }
    for paddle in &scene.paddles {
        taken.insert(obstacles::sweep(paddle));
    }
    machines::cover(scene).for_each(|capsule| taken.insert(capsule));
    let balls = launched(scene, plan, dice);
    match dice.count(0, 4) {
        0 => lattice(scene, plan, dice, &taken, &balls),
        1 => stream(scene, plan, dice, &taken, &balls),
        2 if balls.len() <= MOST_LAID => lay(scene, plan, dice, &mut taken, &balls),
        _ => {}
    }
    // A layout that found no room at all falls back on this one.
    if scene.all_balls().next().is_none() {
        scatter(scene, plan, dice, &mut taken, balls);
    }
}

/// The balls with their motion, but no place yet.
pub fn launched(scene: &Scene, plan: &Plan, dice: &mut Dice) -> Vec<Ball> {
    let is_dropped = scene.gravity != Vec2::ZERO && dice.chance(0.5);
    let speed = if is_dropped { 0.0 } else { plan.fall_speed * dice.magnitude(0.05, 1.5) };
    let rim_speed = if dice.chance(0.15) { speed } else { 0.0 };
    let launch = |&radius: &f32| {
        let ball = plan.materials.ball(dice, radius);
        ball.with_velocity(dice.direction() * (speed * dice.between(0.3, 1.0)))
            .with_spin(dice.between(-1.0, 1.0) * rim_speed / radius)
    };
    plan.radii.iter().map(launch).collect()
}

fn is_free(taken: &Grid, spot: Vec2, radius: f32) -> bool {
    taken.is_clear_of(Capsule::disc(spot, MARGIN * radius))
}

/// A place between two corners that holds the ball whole.
fn free_spot(dice: &mut Dice, taken: &Grid, [min, max]: [Vec2; 2], radius: f32) -> Option<Vec2> {
    let inset = vec2(radius, radius) * MARGIN;
    (0..TRIES).map(|_| dice.point(min + inset, max - inset)).find(|&it| is_free(taken, it, radius))
}

fn scatter(
    scene: &mut Scene,
    plan: &Plan,
    dice: &mut Dice,
    taken: &mut Grid,
    mut balls: Vec<Ball>,
) {
    let above = [vec2(0.0, plan.size.y * dice.pick(&[0.0, 0.4])), plan.size];
    balls.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    for ball in balls {
        let mut regions = [above, [Vec2::ZERO, plan.size]].into_iter();
        if let Some(spot) = regions.find_map(|region| free_spot(dice, taken, region, ball.radius)) {
            taken.insert(Capsule::disc(spot, ball.radius));
            scene.balls.push(ball.with_position(spot));
        }
    }
    scene.features.push("scattered");
}

/// Square or hexagonal rows, hung from the top or stood on the floor, and often exactly regular.
fn lattice(scene: &mut Scene, plan: &Plan, dice: &mut Dice, taken: &Grid, balls: &[Ball]) {
    let slack = if dice.chance(0.3) { 0.0 } else { plan.largest * dice.between(0.0, 0.5) };
    let (pitch, jitter) = (2.0 * (MARGIN * plan.largest + slack), dice.pick(&[0.0, slack / 2.0]));
    let (stagger, row_height) = dice.pick(&[(0.0, pitch), (0.5, pitch * 0.75f32.sqrt())]);
    let rows = ((plan.size.y - pitch) / row_height) as usize + 1;
    let most_columns = (plan.size.x / pitch - stagger) as usize;
    let columns = dice.count(balls.len().div_ceil(rows).min(most_columns), most_columns);
    let left = (plan.size.x - pitch * (columns as f32 + stagger)) / 2.0;
    let is_hung = dice.chance(0.7);
    let mut sites = (0..rows * columns).map(|n| {
        let (row, column) = (n / columns, n % columns);
        let x = left + pitch * (column as f32 + 0.5 + stagger * (row % 2) as f32);
        let y = pitch / 2.0 + row_height * row as f32;
        vec2(x, if is_hung { plan.size.y - y } else { y }) + dice.direction() * jitter
    });
    scene.balls.extend(balls.iter().map_while(|ball| {
        sites.find(|&site| is_free(taken, site, ball.radius)).map(|site| ball.with_position(site))
    }));
    scene.features.push("lattice");
}

/// At rest and just touching a segment, so that they slide or roll from the start.
fn lay(scene: &mut Scene, plan: &Plan, dice: &mut Dice, taken: &mut Grid, balls: &[Ball]) {
    /// The overlap that rounding may leave, in radii.
    const ROUNDING: f32 = 1e-4;
    let shapes = scene.obstacles.iter().map(|obstacle| Capsule::from(obstacle.shape));
    let segments: Vec<Capsule> = shapes.filter(|it| it.from != it.to).collect();
    if segments.is_empty() || scene.gravity == Vec2::ZERO {
        return;
    }
    for ball in balls {
        let mut spots = (0..TRIES).map(|_| {
            let Capsule { from, to, radius } = dice.pick(&segments);
            let along = (to - from) / (to - from).length();
            let up = vec2(-along.y, along.x) * along.x.signum();
            from + (to - from) * dice.between(0.0, 1.0) + up * (radius + ball.radius)
        });
        let fits = |&spot: &Vec2| {
            let far = plan.size - spot;
            [spot.x, spot.y, far.x, far.y].into_iter().all(|room| room >= MARGIN * ball.radius)
                && taken.is_clear_of(Capsule::disc(spot, (1.0 - ROUNDING) * ball.radius))
        };
        if let Some(spot) = spots.find(fits) {
            taken.insert(Capsule::disc(spot, ball.radius));
            scene.balls.push(ball.with_position(spot).with_velocity(Vec2::ZERO).with_spin(0.0));
        }
    }
    scene.features.push("laid");
}

/// A steady flow from a nozzle at the top.
fn stream(scene: &mut Scene, plan: &Plan, dice: &mut Dice, taken: &Grid, balls: &[Ball]) {
    /// Time for the balls that had to wait for room, as a part of the flow's own.
    const GRACE: f32 = 0.5;
    let diameter = 2.0 * MARGIN * plan.largest;
    let lanes = (balls.len() as f32).sqrt() * dice.between(0.3, 2.0);
    let width = (diameter * lanes.max(1.0)).min(plan.size.x);
    let left = dice.between(0.0, plan.size.x - width);
    let nozzle = [vec2(left, plan.size.y - 2.0 * diameter), vec2(left + width, plan.size.y)];
    let seconds = plan.fall_time() * dice.between(1.0, 5.0);
    let velocity = vec2(dice.between(-0.3, 0.3), -dice.between(0.1, 0.7)) * plan.fall_speed;
    for (n, ball) in balls.iter().enumerate() {
        if let Some(spot) = free_spot(dice, taken, nozzle, ball.radius) {
            let ball = ball.with_position(spot).with_velocity(velocity);
            scene.stream.push(Poured { due: seconds * n as f32 / balls.len() as f32, ball });
        }
    }
    scene.busy_until = scene.busy_until.max((1.0 + GRACE) * seconds);
    scene.features.push("stream");
}
