//! Playing a scene under the eye of the laws.

use crate::laws::{Breach, Judge};
use crate::machine::{stopped, switched_off};
use crate::outline::Outline;
use crate::scene::{Poured, Scene};
use crate::twin::Twin;
use bouncy_core::{Ball, Boundary, HeapWorld, Obstacle, ObstacleId, Report, Vec2, World};

/// The first breach of each law.
pub fn run(scene: &Scene) -> Vec<Breach> {
    play(scene.world(), Twin::of(scene), scene, |world, dt| world.step(dt))
}

/// As [`run`], in a world that need not be true to the scene.
pub fn run_in(world: HeapWorld, scene: &Scene) -> Vec<Breach> {
    play(world, Twin::none(), scene, |world, dt| world.step(dt))
}

/// As [`run`], with steps that need not be true to the world.
pub fn run_with(scene: &Scene, step: impl FnMut(&mut World, f32) -> Report) -> Vec<Breach> {
    play(scene.world(), Twin::none(), scene, step)
}

fn play(
    mut world: HeapWorld,
    mut twin: Twin,
    scene: &Scene,
    mut take_step: impl FnMut(&mut World, f32) -> Report,
) -> Vec<Breach> {
    let ids: Vec<ObstacleId> =
        world.obstacles().skip(scene.obstacles.len()).map(|(id, _)| id).collect();
    let (paddles, machines) = ids.split_at(scene.paddles.len());
    let mut judge = Judge::new(scene, &world, paddles, machines);
    let (dt, mut stream) = (1.0 / scene.rate, scene.stream.as_slice());

    for step in 0..(scene.seconds * scene.rate).ceil() as usize {
        let time = step as f32 * dt;
        let is_busy = time < scene.busy_until;
        while is_busy && let Some(ball) = next_due(&world, machines, &mut stream, time) {
            judge.added(world.add(ball).unwrap(), &ball);
            twin.call(|twin| _ = twin.add(ball).unwrap());
        }
        drive(&mut world, scene, &ids, time);
        twin.call(|twin| drive(twin, scene, &ids, time));

        judge.before_step(&world, dt);
        let report = take_step(&mut world, dt);
        if cfg!(debug_assertions) {
            bouncy_core::unstable::validate(&mut world);
        }
        judge.after_step(&world, &report, dt, scene.is_worked_at(time));
        if let Some(difference) = twin.follow(&mut world, report, dt) {
            judge.twin_differs(&difference);
        }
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

/// Sets the paddles, the machines and the edges for the step from `time`.
fn drive(world: &mut World, scene: &Scene, ids: &[ObstacleId], time: f32) {
    let (dt, is_on) = (1.0 / scene.rate, time < scene.driven_until);
    let mut change = |id: ObstacleId, change: &dyn Fn(Obstacle) -> Obstacle| {
        let old = world.get_obstacle(id).unwrap();
        if change(old) != old {
            world.set_obstacle(id, change(old)).unwrap();
        }
    };
    for (&id, paddle) in ids.iter().zip(&scene.paddles) {
        let velocity = if time < scene.busy_until { paddle.velocity(time, dt) } else { Vec2::ZERO };
        change(id, &|now| now.with_velocity(velocity));
    }
    for (&id, machine) in ids[scene.paddles.len()..].iter().zip(&scene.machines) {
        change(id, &|now| if is_on { machine.driven(now, time, dt) } else { stopped(now) });
    }
    for &(edge, _) in scene.edges.iter().filter(|_| !is_on) {
        if let Boundary::Wall(surface) = world.edge(edge)
            && surface != switched_off(surface)
        {
            world.set_edge(edge, Boundary::Wall(switched_off(surface))).unwrap();
        }
    }
}

/// Takes the next ball if it is due. A blocked stream waits for room.
fn next_due(
    world: &World,
    machines: &[ObstacleId],
    stream: &mut &[Poured],
    time: f32,
) -> Option<Ball> {
    let (&Poured { due, ball }, rest) = stream.split_first()?;
    let blocks = |&id: &ObstacleId| {
        let (obstacle, points) = (world.get_obstacle(id).unwrap(), world.polyline_points(id));
        let outline = Outline::new(obstacle.shape, &points.collect::<Vec<_>>());
        !(obstacle.sensor || obstacle.pocket)
            && outline.nearest(ball.position.into()).distance < ball.radius.into()
    };
    let is_due = due <= time
        && world.balls_in_circle(ball.position, ball.radius).next().is_none()
        && !machines.iter().any(blocks);
    is_due.then(|| {
        *stream = rest;
        ball
    })
}
