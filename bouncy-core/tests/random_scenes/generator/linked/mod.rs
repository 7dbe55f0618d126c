//! Scenes of links, of forces other than gravity, and of periodic boxes.

mod structures;

use super::{Plan, UNITS, balls, empty_scene, obstacles, plan, relocate, timing};
use crate::dice::Dice;
use crate::geometry::Capsule;
use crate::rigging::Rigging;
use crate::scene::{MOST_MACHINE_BALLS, Matter, Scene};
use bouncy_core::{Attractor, Ball, Boundary, Edge, Obstacle, Vec2, vec2};
use structures::{STRUCTURES, Structure, Workshop};

/// Keeps these seeds apart from those of the other families.
const FAMILY: u64 = 0x6c69_6e6b_6564_0000;
/// The box's least side, in radii of the largest ball, so that there is room to swing.
const LEAST_SIDE: f32 = 40.0;
/// The room left round a ball, in its radii, so that rounding makes no overlap.
const MARGIN: f32 = 1.0005;
const TRIES: usize = 30;
/// A swing dies away in so many times one over the drag.
const DECAYS: f32 = 20.0;

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    /// Gravity, and walls.
    Room,
    /// Gravity, and periodic sides.
    Channel,
    /// Seen from above, with friction.
    Table,
    /// Attractors, and no gravity.
    Space,
    /// Periodic both ways, with no gravity.
    Torus,
}

pub fn scene(seed: u64) -> Scene {
    let dice = &mut Dice::new(seed ^ FAMILY);
    let unit = dice.pick(&UNITS);
    let gravity = dice.pick(unit.gravities);
    let matter =
        dice.weighted(&[(3.0, Matter::Elastic), (4.0, Matter::Settling), (3.0, Matter::Any)]);
    let setting = dice.weighted(&[
        (5.0, Setting::Room),
        (1.2, Setting::Channel),
        (if matter == Matter::Elastic { 0.0 } else { 1.5 }, Setting::Table),
        (1.5, Setting::Space),
        (1.2, Setting::Torus),
    ]);
    let counts = [(4.0, [1.0, 6.0]), (5.0, [6.0, 30.0]), (1.0, [30.0, 80.0])];
    let mut plan = plan(dice, unit, gravity, matter, &counts);
    let least = LEAST_SIDE * plan.largest;
    plan.size = vec2(plan.size.x.max(least), plan.size.y.max(least));
    plan.fall_speed = (2.0 * gravity * plan.size.y).sqrt();

    let mut scene = empty_scene(dice, &plan, unit, gravity, matter);
    let mut rigging = Rigging::default();
    set_up(&mut scene, &mut rigging, &plan, dice, setting, gravity);
    let has_links = dice.chance(if setting == Setting::Room { 0.9 } else { 0.5 });
    let shop = &mut Workshop::new(&plan, dice, matter, gravity, scene.gravity != Vec2::ZERO);
    for _ in 0..if has_links { shop.dice.count(1, 3) } else { 0 } {
        install(&mut scene, &mut rigging, shop);
    }
    if scene.balls.is_empty() || dice.chance(0.65) {
        scatter(&mut scene, &rigging, &plan, dice);
    }
    add_losses(&mut scene, &mut rigging, &plan, dice);
    if setting != Setting::Torus && dice.chance(0.2) {
        push_some(&mut scene, &mut rigging, dice, gravity);
    }

    let braking = rigging.drag.max(DECAYS * rigging.table_friction / (2.0 * plan.fall_speed));
    scene.seconds = timing::seconds_to_watch_braked(matter, &plan, DECAYS / braking);
    scene.rigging = Some(rigging);
    relocate(scene, &plan, dice)
}

/// Sets the edges, the fields and the obstacles.
fn set_up(
    scene: &mut Scene,
    rigging: &mut Rigging,
    plan: &Plan,
    dice: &mut Dice,
    setting: Setting,
    gravity: f32,
) {
    let has_weight = matches!(setting, Setting::Room | Setting::Channel);
    scene.gravity = if has_weight { vec2(0.0, -gravity) } else { Vec2::ZERO };
    if setting == Setting::Table {
        rigging.table_friction = gravity * dice.magnitude(0.05, 0.5);
        scene.features.push("table");
    }
    let is_torus = setting == Setting::Torus || (!has_weight && dice.chance(0.15));
    if is_torus {
        scene.edges = vec![(Edge::MinX, Boundary::Periodic), (Edge::MinY, Boundary::Periodic)];
        scene.features.push("torus");
    } else if setting == Setting::Channel {
        scene.edges.push((Edge::MinX, Boundary::Periodic));
        scene.features.push("channel");
    }
    if scene.period() == Vec2::ZERO && setting != Setting::Space && dice.chance(0.35) {
        obstacles::furnish(scene, plan, dice);
        // A paddle would crush what hangs in its way.
        (scene.paddles, scene.busy_until) = (Vec::new(), 0.0);
        scene.features.retain(|&name| name != "paddle");
    } else if scene.period() != Vec2::ZERO && dice.chance(0.3) {
        for _ in 0..dice.count(1, 4) {
            let spot = dice.point(Vec2::ZERO, plan.size);
            let center = dice.pick(&[spot, vec2(0.0, spot.y)]);
            scene.obstacles.push(Obstacle::peg(center, plan.largest * dice.between(0.3, 3.0)));
        }
        scene.features.push("pegs");
    }
    if setting == Setting::Space || dice.chance(0.05) {
        add_attractors(scene, rigging, plan, dice, gravity);
    }
}

/// Each pulls about as hard as gravity would, at an eighth of the box's side.
fn add_attractors(
    scene: &mut Scene,
    rigging: &mut Rigging,
    plan: &Plan,
    dice: &mut Dice,
    gravity: f32,
) {
    let (reach, has_pegs) = (plan.size.x.min(plan.size.y) / 8.0, dice.chance(0.6));
    for n in 0..dice.weighted(&[(7.0, 1), (2.0, 2), (1.0, 3)]) {
        let position = obstacles::spot(plan, dice, [0.3, 0.7], [0.3, 0.7]);
        let sign = if n > 0 && dice.chance(0.3) { -1.0 } else { 1.0 };
        let strength = sign * gravity * reach * reach * dice.magnitude(0.5, 4.0);
        rigging.attractors.push(Attractor::new(position, strength));
        if has_pegs {
            scene.obstacles.push(Obstacle::peg(position, reach * dice.between(0.3, 1.0)));
        }
    }
    scene.features.push(if has_pegs { "planets" } else { "attractors" });
}

fn is_free(scene: &Scene, ball: &Ball) -> bool {
    let (room, period) = (MARGIN * ball.radius, scene.period());
    let fits =
        |place: f32, side: f32, period: f32| period > 0.0 || (room..=side - room).contains(&place);
    let is_clear_of = |other: Capsule| {
        scene.images().all(|shift| other.distance(scene.fold(ball.position) + shift) >= room)
    };
    fits(ball.position.x, scene.bounds.max.x, period.x)
        && fits(ball.position.y, scene.bounds.max.y, period.y)
        && scene.obstacles.iter().map(|obstacle| obstacle.shape.into()).all(is_clear_of)
        && scene.balls.iter().map(Capsule::from).all(is_clear_of)
}

/// Adds one structure, if a place can be found for it.
fn install(scene: &mut Scene, rigging: &mut Rigging, shop: &mut Workshop) {
    let (name, build) = shop.dice.pick(&STRUCTURES);
    for _ in 0..TRIES {
        let Structure { balls, joins } = shop.make(build, scene.balls.len() as u64);
        let before = scene.balls.len();
        let has_room = before + balls.len() <= MOST_MACHINE_BALLS / 2
            && balls.into_iter().all(|ball| {
                let is_free = is_free(scene, &ball);
                scene.balls.push(ball.with_position(scene.fold(ball.position)));
                is_free
            });
        if has_room {
            rigging.joins.extend(joins);
            return scene.features.push(name);
        }
        scene.balls.truncate(before);
    }
}

/// Loose balls, which may be put in orbit.
fn scatter(scene: &mut Scene, rigging: &Rigging, plan: &Plan, dice: &mut Dice) {
    let sun = rigging.attractors.first().filter(|_| dice.chance(0.6));
    for ball in balls::launched(scene, plan, dice) {
        let ball = ball.with_tag(scene.balls.len() as u64);
        let mut spots = (0..TRIES).map(|_| ball.with_position(dice.point(Vec2::ZERO, plan.size)));
        let Some(mut ball) = spots.find(|ball| is_free(scene, ball)) else { continue };
        if let Some(sun) = sun {
            let offset = ball.position - sun.position;
            let circling = (sun.strength / offset.length().max(ball.radius).powi(3)).sqrt();
            ball.velocity = offset.perp() * (circling * dice.between(0.5, 1.1));
        }
        scene.balls.push(ball);
    }
    scene.features.push("loose");
}

/// Only drag or a table stops a swing or an orbit, since the air's hold fades with the speed squared.
fn add_losses(scene: &mut Scene, rigging: &mut Rigging, plan: &Plan, dice: &mut Dice) {
    let must_brake = scene.matter == Matter::Settling && rigging.table_friction == 0.0;
    if must_brake || (scene.matter == Matter::Any && dice.chance(0.1)) {
        rigging.drag = dice.between(0.7, 2.0) / plan.fall_time();
        scene.features.push("drag");
    }
    if scene.matter != Matter::Elastic && dice.chance(0.3) {
        let ball = dice.pick(&scene.balls);
        let stopping_distance = plan.size.y * dice.magnitude(0.1, 3.0);
        rigging.air = ball.mass / (ball.radius * stopping_distance);
        scene.features.push("air");
        if scene.matter == Matter::Any && dice.chance(0.4) {
            rigging.wind = vec2(plan.fall_speed * dice.between(-0.5, 0.5), 0.0);
            scene.features.push("wind");
        }
    }
}

/// Balloons, thrusters and magnets. None pushes along a periodic axis, where it would never stop.
fn push_some(scene: &mut Scene, rigging: &mut Rigging, dice: &mut Dice, gravity: f32) {
    let period = scene.period();
    let along = |force: f32, period: f32| if period > 0.0 { 0.0 } else { force };
    let first = dice.count(0, scene.balls.len() - 1);
    for ball in scene.balls[first..].iter().take(dice.count(1, 4)) {
        let force = dice.direction() * (ball.mass * gravity * dice.magnitude(0.3, 5.0));
        rigging.pushes.push((ball.tag, vec2(along(force.x, period.x), along(force.y, period.y))));
    }
    scene.features.push("pushed");
}
