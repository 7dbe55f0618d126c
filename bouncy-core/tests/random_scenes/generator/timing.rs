//! How long a scene is watched once its streams and paddles have stopped.

use super::Plan;
use crate::scene::{Matter, Scene};
use bouncy_core::Boundary;

/// For a scene that need not rest, in falls through its box.
const FALLS: f32 = 8.0;
/// Multiplies the time that settling should take. A scene that sleeps ends there, so only one that
/// fails pays for this.
const GENEROSITY: f32 = 3.0;
const SECONDS_TO_FALL_ASLEEP: f32 = 10.0;

pub fn seconds_to_watch(scene: &Scene, plan: &Plan) -> f32 {
    if scene.matter == Matter::Settling {
        GENEROSITY * seconds_to_settle(scene, plan) + SECONDS_TO_FALL_ASLEEP
    } else {
        FALLS * plan.fall_time()
    }
}

/// For a scene that drag or a table stops within `braking` seconds, if it must rest.
pub fn seconds_to_watch_braked(matter: Matter, plan: &Plan, braking: f32) -> f32 {
    if matter == Matter::Settling {
        GENEROSITY * braking + SECONDS_TO_FALL_ASLEEP
    } else {
        FALLS * plan.fall_time()
    }
}

/// As if the fastest ball bounced, then rolled, and then waited for all the others to drain.
fn seconds_to_settle(scene: &Scene, plan: &Plan) -> f32 {
    let gravity = scene.gravity.length();
    let launch = scene.all_balls().map(|ball| ball.velocity.length()).fold(0.0, f32::max);
    // A paddle is no faster than a fall, and a ball leaves it at up to twice its speed.
    // Machines may be faster, but walls soon take what they give beyond that.
    let is_batted = !scene.paddles.is_empty() || scene.is_worked_at(0.0);
    let batted = if is_batted { 2.0 * plan.fall_speed } else { 0.0 };
    let speed = plan.fall_speed + launch + batted;

    let bouncing = 2.0 * speed / gravity / (1.0 - highest_restitution(scene));
    // A rolling disc slows at two thirds of rolling resistance × gravity.
    let rolling = 1.5 * speed / (plan.materials.rolling_resistance * gravity);
    // The narrowest gap passes about one ball in the time that it takes to fall its own diameter.
    let is_bare = scene.obstacles.is_empty() && scene.machines.is_empty();
    let queue = if is_bare { 0 } else { plan.radii.len() };
    let draining = queue as f32 * (4.0 * plan.smallest / gravity).sqrt();
    bouncing + rolling + draining
}

fn highest_restitution(scene: &Scene) -> f32 {
    let walls = scene.edges.iter().filter_map(|(_, boundary)| match boundary {
        Boundary::Wall(surface) => Some(*surface),
        _ => None,
    });
    let obstacles = scene.obstacles.iter().chain(scene.paddles.iter().map(|it| &it.obstacle));
    let obstacles = obstacles.chain(scene.machines.iter().map(|it| &it.obstacle));
    let surfaces = walls.chain(obstacles.map(|obstacle| obstacle.surface));
    let of_balls = scene.all_balls().map(|ball| ball.restitution);
    surfaces.filter_map(|surface| surface.restitution).chain(of_balls).fold(0.0, f32::max)
}
