//! What the pointer's tools do to a simulation. Every length here is in the scene's own unit.

use bouncy_core::{BallId, Obstacle, Vec2, World, vec2};

use crate::Simulation;

/// Adds the scene's click ball at `point` or, in a crowd, at the first gap above it.
pub(super) fn add_ball(simulation: &mut Simulation, point: Vec2) {
    const TRIES: u8 = 32;
    let (size, gravity) = (simulation.size(), simulation.world().gravity());
    let up = if gravity == Vec2::ZERO { vec2(0.0, -1.0) } else { -gravity / gravity.length() };
    let stride = up * (size.length() / f32::from(TRIES));
    (0..TRIES).find_map(|index| simulation.click(point + stride * f32::from(index)));
}

/// The ball under `point`, or else the nearest within `reach`.
pub(super) fn ball_near(world: &World, point: Vec2, reach: f32) -> Option<BallId> {
    let gap = |&id: &BallId| {
        world.get(id).map_or(0.0, |ball| (ball.position - point).length() - ball.radius)
    };
    let nearest = || world.balls_in_circle(point, reach).min_by(|a, b| gap(a).total_cmp(&gap(b)));
    world.ball_at(point).or_else(nearest)
}

/// Removes one ball or, failing that, one obstacle.
pub(super) fn erase(world: &mut World, point: Vec2, reach: f32) {
    let obstacle = |reach| world.obstacles_in_circle(point, reach).last();
    // What is right under the pointer goes before what is merely near it.
    match (world.ball_at(point), obstacle(0.0), ball_near(world, point, reach), obstacle(reach)) {
        (Some(id), ..) | (_, None, Some(id), None) => drop(world.remove(id)),
        (_, Some(id), ..) | (.., Some(id)) => drop(world.remove_obstacle(id)),
        _ => {}
    }
}

/// Removes everything that touches a circle.
pub(super) fn erase_all(world: &mut World, center: Vec2, radius: f32) {
    world.retain(|_, ball| (ball.position - center).length() > ball.radius + radius);
    for id in world.obstacles_in_circle(center, radius).collect::<Vec<_>>() {
        world.remove_obstacle(id);
    }
}

/// An obstacle too far out for the world to take is simply not drawn.
pub(super) fn build(simulation: &mut Simulation, obstacle: Obstacle) {
    simulation.add_obstacle(obstacle, None).ok();
}

/// For one step, drives the balls in a circle outward, or inward for a negative `sign`.
pub(super) fn blow(simulation: &mut Simulation, center: Vec2, radius: f32, sign: f32) {
    // A slow rate must not turn the push into a blast.
    let dt = simulation.dt().min(0.05);
    let world = simulation.world_mut();
    // Enough to lift balls against gravity, and to cross the circle in a quarter of a second.
    let acceleration = 3.0 * world.gravity().length() + 30.0 * radius;
    // Undamped, pulled balls would orbit ever faster instead of gathering.
    let kept = if sign < 0.0 { (-6.0 * dt).exp() } else { 1.0 };
    for id in world.balls_in_circle(center, radius).collect::<Vec<_>>() {
        let blown = world.update(id, |ball| {
            let offset = ball.position - center;
            let outward = offset / offset.length().max(radius / 4.0);
            ball.velocity = ball.velocity * kept + outward * (sign * acceleration * dt);
        });
        // A ball at the speed limit stays there.
        blown.ok();
    }
}
