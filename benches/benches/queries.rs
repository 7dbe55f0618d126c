//! Queries against a scan of every ball or peg: `cargo bench -p bouncy-benches --bench queries`.
//!
//! The two take turns, so that their ratio holds on a busy machine. The scan is the loop over
//! `iter` or `obstacles` that a caller would write.

use std::f32::consts::TAU;
use std::hint::black_box;

use anyhow::{Context, Result};
use bouncy_benches::DT;
use bouncy_benches::scene::Scene;
use bouncy_core::{Ball, Boundary, Bounds, Edge, HeapWorld, Obstacle, Ray, Vec2, vec2};
use cpu_time::ThreadTime;
use fastrand::Rng;

const SIZE: usize = 100_000;
const RADIUS: f32 = 0.5;
const WARM_UP_STEPS: usize = 30;
const ROUNDS: usize = 15;
const QUERIES_A_ROUND: usize = 500;
const SCANS_A_ROUND: usize = 3;
/// Of each kind: adding, moving and removing.
const EDITS: usize = 5;
/// In percent of a scan.
const TARGET: f64 = 1.0;

type Query = (&'static str, fn(&HeapWorld, Ray));

const OF_BALLS: [Query; 2] = [
    ("ball_at", |world, ray| _ = black_box(world.ball_at(ray.origin))),
    ("balls_in_circle", |world, ray| _ = black_box(world.balls_in_circle(ray.origin, 2.0).count())),
];
const OF_PEGS: [Query; 1] = [("obstacles_in_circle", |world, ray| {
    black_box(world.obstacles_in_circle(ray.origin, 2.0).count());
})];
const CASTS: [Query; 2] = [
    ("cast_ray", |world, ray| _ = black_box(world.cast_ray(ray))),
    ("cast_circle", |world, ray| _ = black_box(world.cast_circle(ray, RADIUS))),
];

fn scan(world: &HeapWorld, ray: Ray) {
    let balls = world.iter().filter(|(_, it)| it.position.distance(ray.origin) <= it.radius);
    let pegs = world.obstacles().filter(|(_, it)| it.shape.center().distance(ray.origin) <= RADIUS);
    black_box(balls.count() + pegs.count());
}

fn stepped(scene: Scene) -> Result<HeapWorld> {
    let (setup, mut world) = (scene.setup(SIZE)?, HeapWorld::new());
    world.set_bounds(Bounds::new(Vec2::ZERO, vec2(setup.width, setup.height)))?;
    world.set_gravity(vec2(0.0, -setup.gravity))?;
    if setup.periodic {
        world.set_edge_pair(Edge::MinX, Boundary::Periodic)?;
        world.set_edge_pair(Edge::MinY, Boundary::Periodic)?;
    }
    for peg in &setup.obstacles {
        world.add_obstacle(Obstacle::peg(peg.from.into(), peg.radius))?;
    }
    for disc in &setup.discs {
        let ball = Ball::new(vec2(disc.x, disc.y), disc.radius).with_friction(setup.friction);
        world
            .add(ball.with_velocity(vec2(disc.vx, disc.vy)).with_restitution(setup.restitution))?;
    }
    (0..WARM_UP_STEPS).for_each(|_| _ = world.step(DT));
    Ok(world)
}

/// From a place among the balls or the pegs.
fn rays(world: &HeapWorld, rng: &mut Rng) -> Vec<Ray> {
    let balls = world.iter().map(|(_, ball)| ball.position);
    let places: Vec<_> = balls.chain(world.obstacles().map(|(_, it)| it.shape.center())).collect();
    let mut ray = || {
        let [aside, direction] = [(); 2].map(|()| Vec2::from_angle(rng.f32() * TAU));
        Ray::new(places[rng.usize(..places.len())] + aside * RADIUS, direction)
    };
    (0..ROUNDS * QUERIES_A_ROUND).map(|_| ray()).collect()
}

fn edit(world: &mut HeapWorld, rng: &mut Rng) -> Result<()> {
    for ray in &rays(world, rng)[..EDITS] {
        let mut any = || world.iter().nth(rng.usize(..world.len())).context("no ball");
        let ((moved, ball), (removed, _)) = (any()?, any()?);
        world.add(ball)?;
        world.set(moved, ball.with_position(ray.origin))?;
        world.remove(removed);
    }
    Ok(())
}

fn report(state: &str, world: &HeapWorld, queries: &[Query], rng: &mut Rng) {
    let time = |query: fn(&HeapWorld, Ray), rays: &[Ray]| {
        let start = ThreadTime::now();
        rays.iter().for_each(|&ray| query(black_box(world), ray));
        start.elapsed().as_secs_f64() * 1e6 / rays.len() as f64
    };
    for &(name, query) in queries.iter().chain(&CASTS) {
        let round = |rays: &[Ray]| (time(query, rays), time(scan, &rays[..SCANS_A_ROUND]));
        let mut rounds: Vec<_> = rays(world, rng).chunks(QUERIES_A_ROUND).map(round).collect();
        rounds.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
        let (query, scan) = rounds[ROUNDS / 2];
        let share = 100.0 * query / scan;
        let verdict = if share < TARGET { "met" } else { "MISSED" };
        println!("| {state} | `{name}` | {query:.2} | {scan:.0} | {share:.2}% | {verdict} |");
    }
}

fn main() -> Result<()> {
    let rng = &mut Rng::with_seed(1);
    println!("| World of {SIZE} | Query | Query, µs | Scan, µs | Share | Under {TARGET}% |");
    println!("|---|---|---|---|---|---|");
    for scene in [Scene::Gas, Scene::Periodic, Scene::Pile] {
        let mut world = stepped(scene)?;
        report(&scene.to_string(), &world, &OF_BALLS, rng);
        edit(&mut world, rng)?;
        report(&format!("{scene}, edited"), &world, &OF_BALLS, rng);
    }
    report("pegs", &stepped(Scene::PegAdd)?, &OF_PEGS, rng);
    Ok(())
}
