//! Playing a scene under the eye of the laws.

use crate::laws::{Breach, Judge};
use crate::scene::{Poured, Scene};
use bouncy_core::{HeapWorld, ObstacleId, Vec2, World};

/// The first breach of each law.
pub fn run(scene: &Scene) -> Vec<Breach> {
    run_in(scene.world(), scene)
}

/// As [`run`], in a world that need not be true to the scene.
pub fn run_in(mut world: HeapWorld, scene: &Scene) -> Vec<Breach> {
    let paddles: Vec<ObstacleId> =
        world.obstacles().skip(scene.obstacles.len()).map(|(id, _)| id).collect();
    let mut judge = Judge::new(scene, &world, &paddles);
    let (dt, mut stream) = (1.0 / scene.rate, scene.stream.as_slice());

    for step in 0..(scene.seconds * scene.rate).ceil() as usize {
        let time = step as f32 * dt;
        let is_busy = time < scene.busy_until;
        if is_busy {
            pour(&mut world, &mut stream, time, &mut judge);
        }
        for (&id, paddle) in paddles.iter().zip(&scene.paddles) {
            let velocity = if is_busy { paddle.velocity(time, dt) } else { Vec2::ZERO };
            if world.get_obstacle(id).unwrap().velocity != velocity {
                world.update_obstacle(id, |paddle| paddle.velocity = velocity).unwrap();
            }
        }
        let report = world.step(dt);
        if cfg!(debug_assertions) {
            bouncy_core::unstable::validate(&mut world);
        }
        judge.after_step(&world, &report, dt);
        // A world that has run out of work is slow, and what it does next says little.
        if !report.is_complete() {
            return judge.breaches();
        }
        if !is_busy && world.asleep_count() == world.len() {
            break;
        }
    }
    judge.at_end(&world);
    judge.breaches()
}

/// Adds the balls that are due. A blocked stream waits for room.
fn pour(world: &mut World, stream: &mut &[Poured], time: f32, judge: &mut Judge) {
    while let [Poured { due, ball }, rest @ ..] = *stream
        && *due <= time
        && world.balls_in_circle(ball.position, ball.radius).next().is_none()
    {
        let id = world.add(*ball).unwrap();
        judge.added(id, ball);
        *stream = rest;
    }
}
