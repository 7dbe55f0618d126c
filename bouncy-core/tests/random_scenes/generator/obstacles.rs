//! Ramps, funnels, bowls, bins, pegs and paddles.

use super::Plan;
use crate::dice::Dice;
use crate::geometry::Capsule;
use crate::scene::{Paddle, Scene};
use bouncy_core::{Obstacle, Shape, Vec2, vec2};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// Draws one feature, with segments of a given half thickness.
type Feature = fn(&Plan, &mut Dice, f32) -> Vec<Shape>;

const FEATURES: [(&str, Feature); 6] = [
    ("ramps", ramps),
    ("bars", bars),
    ("funnel", funnel),
    ("bowl", bowl),
    ("bins", bins),
    ("pegs", pegs),
];

/// The room between a paddle's sweep and anything still, in diameters of the largest ball. Balls
/// arch across narrower gaps, and would be pinched.
pub const PADDLE_ROOM: f32 = 3.0;

pub fn furnish(scene: &mut Scene, plan: &Plan, dice: &mut Dice) {
    for _ in 0..dice.weighted(&[(1.5, 0), (5.0, 1), (2.5, 2), (1.0, 3)]) {
        let (name, draw) = dice.pick(&FEATURES);
        let (radius, surface) = (half_thickness(plan, dice), plan.materials.surface(dice));
        let shapes = draw(plan, dice, radius).into_iter();
        scene.obstacles.extend(shapes.map(|shape| Obstacle::new(shape).with_surface(surface)));
        scene.features.push(name);
    }
    // Most scenes have no room for one.
    if dice.chance(0.5) {
        add_paddle(scene, plan, dice);
    }
}

/// A capsule round every place that a paddle takes.
pub fn sweep(paddle: &Paddle) -> Capsule {
    let Capsule { from, to, radius } = paddle.obstacle.shape.into();
    Capsule { from, to, radius: radius + paddle.swing.length() }
}

pub fn half_thickness(plan: &Plan, dice: &mut Dice) -> f32 {
    if dice.chance(0.6) { 0.0 } else { plan.smallest * dice.between(0.1, 1.0) }
}

/// A point given in parts of the box's width and height.
pub fn spot(plan: &Plan, dice: &mut Dice, x: [f32; 2], y: [f32; 2]) -> Vec2 {
    vec2(plan.size.x * dice.between(x[0], x[1]), plan.size.y * dice.between(y[0], y[1]))
}

fn tilt(dice: &mut Dice) -> f32 {
    if dice.chance(0.6) { 0.0 } else { dice.between(-0.8, 0.8) }
}

/// Slopes from alternate walls.
fn ramps(plan: &Plan, dice: &mut Dice, radius: f32) -> Vec<Shape> {
    let (count, first_side) = (dice.count(1, 4), dice.count(0, 1));
    let storey = 0.8 * plan.size.y / count as f32;
    let ramp = |n: usize| {
        let (reach, top) = (dice.between(0.4, 0.9), storey * (n + 1) as f32);
        let [from, to] = if n % 2 == first_side { [0.0, reach] } else { [1.0, 1.0 - reach] };
        let foot = top - storey * dice.between(0.05, 1.0);
        Shape::segment(vec2(from * plan.size.x, top), vec2(to * plan.size.x, foot), radius)
    };
    (0..count).map(ramp).collect()
}

/// Loose segments at any angle, which may cross each other and the walls.
fn bars(plan: &Plan, dice: &mut Dice, radius: f32) -> Vec<Shape> {
    let count = dice.count(1, 6);
    let bar = |_| {
        let middle = spot(plan, dice, [0.1, 0.9], [0.05, 0.75]);
        let direction = if dice.chance(0.2) { vec2(1.0, 0.0) } else { dice.direction() };
        let half = direction * (plan.size.x * dice.between(0.05, 0.35));
        Shape::segment(middle - half, middle + half, radius)
    };
    (0..count).map(bar).collect()
}

/// A V of 1° to 150°, closed or with a gap that may or may not let balls through.
fn funnel(plan: &Plan, dice: &mut Dice, radius: f32) -> Vec<Shape> {
    let (throat, axis) = (spot(plan, dice, [0.35, 0.65], [0.05, 0.4]), FRAC_PI_2 + tilt(dice));
    let degrees =
        if dice.chance(0.3) { dice.between(1.0, 20.0) } else { dice.between(20.0, 150.0) };
    let half_gap = if dice.chance(0.4) { 0.0 } else { plan.largest * dice.between(0.5, 5.0) };
    let length = plan.size.y * dice.between(0.3, 0.7);
    let side = |sign: f32| {
        let lip = throat + Vec2::from_angle(axis + sign * FRAC_PI_2) * half_gap;
        let direction = Vec2::from_angle(axis + sign * degrees.to_radians() / 2.0);
        Shape::segment(lip + direction * length, lip, radius)
    };
    vec![side(-1.0), side(1.0)]
}

/// An arc of segments, now and then upside down.
fn bowl(plan: &Plan, dice: &mut Dice, radius: f32) -> Vec<Shape> {
    let reach = plan.size.x.min(plan.size.y) * dice.between(0.25, 0.5);
    let center = spot(plan, dice, [0.45, 0.55], [0.0, 0.2]) + vec2(0.0, reach);
    let middle = tilt(dice) + if dice.chance(0.1) { FRAC_PI_2 } else { -FRAC_PI_2 };
    let arc = if dice.chance(0.6) { PI } else { dice.between(1.0, 4.5) };
    let segments = dice.magnitude(4.0, 180.0) as usize;
    let corner = |n: usize| {
        center + Vec2::from_angle(middle + arc * (n as f32 / segments as f32 - 0.5)) * reach
    };
    (0..segments).map(|n| Shape::segment(corner(n), corner(n + 1), radius)).collect()
}

/// Dividers that stand on the floor.
fn bins(plan: &Plan, dice: &mut Dice, radius: f32) -> Vec<Shape> {
    let count = ((plan.size.x / (plan.largest * dice.between(2.0, 12.0))) as usize).clamp(2, 24);
    let rise = Vec2::from_angle(FRAC_PI_2 + tilt(dice)) * (plan.size.y * dice.between(0.1, 0.45));
    let foot = |n: usize| vec2(plan.size.x * n as f32 / count as f32, 0.0);
    (1..count).map(|n| Shape::segment(foot(n), foot(n) + rise, radius)).collect()
}

/// Staggered rows, or a few large ones anywhere.
fn pegs(plan: &Plan, dice: &mut Dice, _: f32) -> Vec<Shape> {
    if dice.chance(0.3) {
        let count = dice.count(1, 8);
        let peg = |_| {
            let center = spot(plan, dice, [0.0, 1.0], [0.0, 0.6]);
            Shape::peg(center, plan.size.x.min(plan.size.y) * dice.between(0.01, 0.12))
        };
        return (0..count).map(peg).collect();
    }
    let radius = plan.smallest * dice.between(0.2, 1.5);
    let pitch = (2.0 * radius + plan.largest * dice.between(1.8, 6.0)).max(plan.size.x / 30.0);
    let rows = ((0.45 * plan.size.y / pitch) as usize).clamp(1, 12);
    let columns = (plan.size.x / pitch) as usize + 1;
    let peg = |n: usize| {
        let (row, column) = (n / columns, n % columns);
        let x = pitch * (column as f32 + 0.5 * (row % 2) as f32);
        Shape::peg(vec2(x, 0.2 * plan.size.y + pitch * row as f32), radius)
    };
    (0..rows * columns).map(peg).collect()
}

/// Adds one if there is room for it.
fn add_paddle(scene: &mut Scene, plan: &Plan, dice: &mut Dice) {
    const TRIES: usize = 30;
    let (room, side) = (PADDLE_ROOM * 2.0 * plan.largest, plan.size.x.min(plan.size.y));
    for _ in 0..TRIES {
        let middle = spot(plan, dice, [0.2, 0.8], [0.1, 0.6]);
        let half = dice.direction() * (side * dice.between(0.05, 0.25));
        let obstacle = Obstacle::segment(middle - half, middle + half, half_thickness(plan, dice))
            .with_surface(plan.materials.surface(dice));
        let swing = dice.direction() * (side * dice.between(0.03, 0.2));
        let period = TAU * swing.length() / (plan.fall_speed * dice.magnitude(0.1, 1.0));
        let paddle = Paddle { obstacle, swing, period };

        let swept = sweep(&paddle);
        let [low, high] = [swept.bounds().min, plan.size - swept.bounds().max];
        if [low.x, low.y, high.x, high.y].into_iter().all(|gap| gap >= room)
            && scene.obstacles.iter().all(|other| swept.gap(&other.shape.into()) >= room)
        {
            scene.paddles.push(paddle);
            scene.features.push("paddle");
            scene.busy_until = plan.fall_time() * dice.between(2.0, 5.0);
            return;
        }
    }
}
