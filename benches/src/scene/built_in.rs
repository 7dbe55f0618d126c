//! A scene file as a [`Setup`], so that any core can run it without the viewers' library.

use anyhow::{Context, Result, anyhow};
use bouncy_app::{Scene, Simulation};
use bouncy_core::{Shape, Vec2};

use crate::setup::{Capsule, Disc, Setup};

/// It must be a closed box of balls of one material, among still, plain obstacles.
pub fn load(text: &str) -> Result<Setup> {
    let started = Scene::parse(text).and_then(|scene| Simulation::new(&scene));
    let simulation = started.map_err(|error| anyhow!("{error}"))?;
    let (world, size) = (simulation.world(), simulation.size());
    let (_, first) = world.iter().next().context("the scene has no balls")?;
    Ok(Setup {
        discs: world.iter().map(|(_, ball)| Disc::from(ball)).collect(),
        obstacles: world.obstacles().map(|(_, it)| capsule(it.shape)).collect::<Result<_>>()?,
        gravity: -world.gravity().y,
        restitution: first.restitution,
        friction: first.friction,
        rolling_resistance: first.rolling_resistance,
        sleep: world.sleep_enabled(),
        typical_radius: first.radius,
        dt: simulation.dt(),
        ..Setup::closed_box(size.x, size.y)
    })
}

fn capsule(shape: Shape) -> Result<Capsule> {
    let point = |point: Vec2| [point.x, point.y];
    match shape {
        Shape::Segment { from, to, radius, .. } => {
            Ok(Capsule { from: point(from), to: point(to), radius })
        }
        Shape::Peg { center, radius, .. } => Ok(Capsule::peg(point(center), radius)),
        other => Err(anyhow!("a benchmark cannot hold {other:?}")),
    }
}
