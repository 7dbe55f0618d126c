//! A scene from a seed. It is drawn with y up and the origin in a corner, and moved afterwards.

mod balls;
pub mod linked;
pub mod machines;
mod materials;
mod obstacles;
mod timing;

use crate::dice::Dice;
use crate::scene::{Matter, Scene};
use bouncy_core::{Boundary, Bounds, Edge, Shape, Vec2, vec2};
use materials::Materials;
use std::f32::consts::PI;

/// Weights and ranges of the number of balls. Large scenes are rare because they take the time.
const COUNTS: [(f32, [f32; 2]); 4] =
    [(38.0, [1.0, 10.0]), (42.0, [10.0, 60.0]), (18.0, [60.0, 400.0]), (2.0, [400.0, 2001.0])];

#[derive(Clone, Copy)]
struct Unit {
    name: &'static str,
    /// The range of the smallest radius.
    radius: [f32; 2],
    gravities: &'static [f32],
}

const UNITS: [Unit; 3] = [
    Unit { name: "px", radius: [2.0, 25.0], gravities: &[980.0, 980.0, 300.0, 500.0, 2000.0] },
    Unit { name: "m", radius: [0.02, 0.5], gravities: &[9.81, 10.0] },
    Unit { name: "mm", radius: [4.0, 40.0], gravities: &[9810.0] },
];

/// The broad choices, which the details of a scene follow.
struct Plan {
    radii: Vec<f32>,
    smallest: f32,
    largest: f32,
    size: Vec2,
    /// The speed of a fall through the box under the unit's gravity, even if the scene has none.
    fall_speed: f32,
    materials: Materials,
}

impl Plan {
    fn fall_time(&self) -> f32 {
        2.0 * self.size.y / self.fall_speed
    }
}

pub fn scene(seed: u64) -> Scene {
    let dice = &mut Dice::new(seed);
    let unit = dice.pick(&UNITS);
    let gravity = dice.pick(unit.gravities);
    let matter =
        dice.weighted(&[(2.0, Matter::Elastic), (4.0, Matter::Settling), (4.0, Matter::Any)]);
    let plan = plan(dice, unit, gravity, matter, &COUNTS);
    let mut scene = empty_scene(dice, &plan, unit, gravity, matter);
    if scene.gravity != Vec2::ZERO && dice.chance(0.2) {
        scene.edges.push((Edge::MaxY, Boundary::Open));
    }
    obstacles::furnish(&mut scene, &plan, dice);
    balls::fill(&mut scene, &plan, dice);
    finish(scene, &plan, dice)
}

fn empty_scene(dice: &mut Dice, plan: &Plan, unit: Unit, gravity: f32, matter: Matter) -> Scene {
    let is_weightless = matter != Matter::Settling && dice.chance(0.12);
    Scene {
        unit: unit.name,
        features: Vec::new(),
        matter,
        bounds: Bounds::new(Vec2::ZERO, plan.size),
        edges: vec![(Edge::MinY, Boundary::Wall(plan.materials.surface(dice)))],
        gravity: if is_weightless { Vec2::ZERO } else { vec2(0.0, -gravity) },
        sleep: matter == Matter::Settling || dice.chance(0.85),
        rate: dice.pick(&[30.0, 30.0, 50.0, 60.0, 60.0, 60.0, 60.0, 90.0, 120.0, 144.0, 240.0]),
        busy_until: 0.0,
        driven_until: 0.0,
        may_pinch: false,
        seconds: 0.0,
        obstacles: Vec::new(),
        paddles: Vec::new(),
        machines: Vec::new(),
        balls: Vec::new(),
        stream: Vec::new(),
        rigging: None,
    }
}

/// Sets how long it runs, and where it lies.
fn finish(mut scene: Scene, plan: &Plan, dice: &mut Dice) -> Scene {
    scene.seconds = scene.busy_until + timing::seconds_to_watch(&scene, plan);
    relocate(scene, plan, dice)
}

fn relocate(mut scene: Scene, plan: &Plan, dice: &mut Dice) -> Scene {
    if dice.chance(0.5) {
        turn_y_down(&mut scene);
    }
    if dice.chance(0.25) {
        transform(&mut scene, 1.0, plan.size * -0.5);
    }
    scene
}

fn plan(
    dice: &mut Dice,
    unit: Unit,
    gravity: f32,
    matter: Matter,
    counts: &[(f32, [f32; 2])],
) -> Plan {
    let [fewest, most] = dice.weighted(counts);
    let count = (dice.magnitude(fewest, most) as usize).min(2000);
    let least = dice.magnitude(unit.radius[0], unit.radius[1]);
    let spreads = [(3.0, [1.0, 1.0]), (4.0, [1.1, 2.0]), (3.0, [2.0, 10.0]), (0.5, [10.0, 10.0])];
    let [low, high] = dice.weighted(&spreads);
    let (ratio, is_few_large) = (dice.magnitude(low, high), dice.chance(0.3));
    let mut radius = |n: usize| match (is_few_large, n % 16) {
        (true, 1) => least * ratio,
        (true, _) => least,
        (false, _) => least * dice.between(1.0, ratio),
    };
    let radii: Vec<f32> = (0..count).map(&mut radius).collect();
    let largest = radii.iter().copied().fold(least, f32::max);

    let area =
        radii.iter().map(|radius| PI * radius * radius).sum::<f32>() / dice.between(0.04, 0.3);
    let width = (area * dice.magnitude(0.3, 2.5)).sqrt();
    let mut roomy = |side: f32| side.max(largest * dice.magnitude(10.0, 50.0));
    let size = vec2(roomy(width), roomy(area / width));
    let (fall_speed, materials) = ((2.0 * gravity * size.y).sqrt(), Materials::new(dice, matter));
    Plan { radii, smallest: least, largest, size, fall_speed, materials }
}

fn turn_y_down(scene: &mut Scene) {
    transform(scene, -1.0, vec2(0.0, scene.bounds.max.y));
    for (edge, _) in &mut scene.edges {
        *edge = match *edge {
            Edge::MinY => Edge::MaxY,
            Edge::MaxY => Edge::MinY,
            side => side,
        };
    }
}

/// Multiplies every y by `y_sign`, and then shifts the whole scene.
fn transform(scene: &mut Scene, y_sign: f32, shift: Vec2) {
    let turn = |vector: Vec2| vec2(vector.x, y_sign * vector.y);
    let place = |point: Vec2| turn(point) + shift;
    let [a, b] = [scene.bounds.min, scene.bounds.max].map(place);
    scene.bounds = Bounds::new(vec2(a.x, a.y.min(b.y)), vec2(b.x, a.y.max(b.y)));
    scene.gravity = turn(scene.gravity);
    for paddle in &mut scene.paddles {
        paddle.swing = turn(paddle.swing);
    }
    let paddles = scene.paddles.iter_mut().map(|paddle| &mut paddle.obstacle);
    for obstacle in scene.obstacles.iter_mut().chain(paddles) {
        obstacle.shape = match obstacle.shape {
            Shape::Segment { from, to, radius, .. } => {
                Shape::segment(place(from), place(to), radius)
            }
            shape => shape.translated(place(shape.center()) - shape.center()),
        };
    }
    scene.rigging.iter_mut().for_each(|rigging| rigging.transform(turn, shift));
    for machine in &mut scene.machines {
        machines::transform(machine, y_sign, shift);
    }
    for ball in scene.balls.iter_mut().chain(scene.stream.iter_mut().map(|it| &mut it.ball)) {
        (ball.position, ball.velocity) = (place(ball.position), turn(ball.velocity));
        ball.spin *= y_sign;
    }
}
