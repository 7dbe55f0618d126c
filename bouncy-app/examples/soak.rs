//! Runs each built-in scene for an hour of simulated time, or the largest for ten minutes, and
//! fails if a ball escapes, memory keeps growing, or balls end up sunk into each other.
//!
//! `cargo run --release -p bouncy-app --example soak [SCENE]...`

use std::process::ExitCode;
use std::time::Instant;

use bouncy_app::{BUILT_IN, Failure, Simulation, Source, edge_name, exit_code};
use bouncy_core::{Ball, Boundary, Edge, Vec2};

/// A scene with more balls than this gets the shorter run.
const LARGE: usize = 10_000;
/// In radii. Only a crushed pile is deeper than this at the end.
const MOST_OVERLAP: f32 = 0.25;

fn main() -> ExitCode {
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    if names.is_empty() {
        names.extend(BUILT_IN.iter().map(|scene| scene.name.to_owned()));
    }
    let failed = names.iter().filter_map(|name| Some(format!("{name}: {}", soak(name).err()?)));
    let faults = failed.collect::<Vec<_>>().join("; ");
    exit_code("soak", if faults.is_empty() { Ok(()) } else { Err(faults.into()) })
}

fn soak(name: &str) -> Result<(), Failure> {
    let mut simulation = Source::find(name.as_ref())?.start()?;
    let seconds = if simulation.world().len() > LARGE { 600 } else { 3600 };
    let (started, mut settled_bytes, mut incomplete) = (Instant::now(), 0, 0);
    for second in 1..=seconds {
        for _ in 0..simulation.rate().ceil() as u32 {
            incomplete += u32::from(!simulation.step().is_complete());
        }
        for (_, ball) in simulation.world().iter() {
            check(&ball, &simulation)
                .map_err(|fault| format!("at {second} s, {fault}: {ball:?}"))?;
        }
        if second == seconds / 4 {
            settled_bytes = simulation.allocated_bytes();
        }
    }
    let (world, bytes) = (simulation.world(), simulation.allocated_bytes());
    let overlap = simulation.max_overlap();
    println!(
        "{name:<14}{seconds} s in {:.1?}: {} balls, {} asleep, overlap {overlap:.3}, {bytes} bytes, \
         {incomplete} steps incomplete",
        started.elapsed(),
        world.len(),
        world.asleep_count(),
    );
    if bytes > settled_bytes {
        return Err(format!("memory grew from {settled_bytes} to {bytes} bytes").into());
    }
    if overlap > MOST_OVERLAP {
        return Err(format!("two balls overlap by {overlap} radii").into());
    }
    Ok(())
}

fn check(ball: &Ball, simulation: &Simulation) -> Result<(), Failure> {
    ball.validate()?;
    for edge in Edge::ALL {
        let inward = edge.normal();
        let corner = if inward.x + inward.y > 0.0 { Vec2::ZERO } else { simulation.size() };
        let depth = (ball.position - corner).dot(inward);
        let has_escaped = match simulation.world().edge(edge) {
            Boundary::Open => false,
            // A stream's balls start up to a diameter outside, on their way in.
            Boundary::Wall(_) if ball.velocity.dot(inward) <= 0.0 => depth < 0.0,
            _ => depth < -3.0 * ball.radius,
        };
        if has_escaped {
            return Err(format!("a ball is past the {} edge", edge_name(edge)).into());
        }
    }
    Ok(())
}
