//! bouncy, with no setting changed but sleep. This must also build against the released core.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use bouncy_core::{
    Ball, Boundary, Bounds, Edge, HeapWorld, Obstacle, ObstacleId, Report, Vec2, vec2,
};

use super::edits::Editor;
use super::stopwatch::Stopwatch;
use super::{Counts, Simulation};
use crate::setup::{Capsule, Disc, Drum, Prelude, Rod, Setup};

/// A pile takes about 10 s, but a few balls roll on in hollows beneath it for a minute or so.
const MOST_SECONDS_AWAKE: f64 = 600.0;

pub enum Stepper {
    Alone,
    /// On the rayon pool that the thread is in.
    Shared,
    Timed(Stopwatch),
}

impl Stepper {
    pub fn on(threads: usize) -> Self {
        if threads > 1 { Self::Shared } else { Self::Alone }
    }

    fn step(&self, world: &mut HeapWorld, dt: f32) -> Report {
        let start = Instant::now();
        let report = match self {
            #[cfg(not(feature = "released"))]
            Self::Shared => world.step_with(dt, &bouncy_core::Rayon),
            #[cfg(not(feature = "released"))]
            Self::Timed(stopwatch) => world.step_with(dt, stopwatch),
            _ => world.step(dt),
        };
        self.stopwatch().inspect(|stopwatch| stopwatch.end_step(start.elapsed()));
        report
    }

    fn stopwatch(&self) -> Option<&Stopwatch> {
        if let Self::Timed(stopwatch) = self { Some(stopwatch) } else { None }
    }
}

pub struct Bouncy {
    world: HeapWorld,
    stepper: Stepper,
    dt: f32,
    /// A ball of the scene's material.
    pattern: Ball,
    paddle: Option<ObstacleId>,
    editor: Option<Editor>,
    incomplete_steps: usize,
    impacts: u64,
}

impl From<Ball> for Disc {
    fn from(Ball { position: p, velocity: v, radius, mass, .. }: Ball) -> Self {
        Self { x: p.x, y: p.y, vx: v.x, vy: v.y, radius, mass }
    }
}

fn obstacle(shape: Capsule) -> Obstacle {
    if shape.is_peg() {
        Obstacle::peg(shape.from.into(), shape.radius)
    } else {
        Obstacle::segment(shape.from.into(), shape.to.into(), shape.radius)
    }
}

#[cfg(not(feature = "released"))]
fn add_drum(world: &mut HeapWorld, drum: Drum) -> Result<ObstacleId> {
    let corners: Vec<Vec2> =
        drum.sides_at(0.0).map(|side| Vec2::from(drum.centre) + side.from.into()).collect();
    Ok(world.add_polyline(Obstacle::polygon(drum.half_thickness).with_spin(drum.spin), &corners)?)
}

#[cfg(feature = "released")]
fn add_drum(_: &mut HeapWorld, _: Drum) -> Result<ObstacleId> {
    anyhow::bail!("the released core has no obstacles that turn")
}

#[cfg(not(feature = "released"))]
fn add_rods(world: &mut HeapWorld, rods: &[Rod]) -> Result<()> {
    use crate::setup::RodEnd;
    use bouncy_core::Link;

    let ids: Vec<_> = world.iter().map(|(id, _)| id).collect();
    for &Rod { ball, other, length } in rods {
        world.add_link(match other {
            RodEnd::Ball(other) => Link::rod(ids[ball], ids[other], length),
            RodEnd::Anchor(point) => Link::rod(ids[ball], Vec2::from(point), length),
        })?;
    }
    Ok(())
}

#[cfg(feature = "released")]
fn add_rods(_: &mut HeapWorld, rods: &[Rod]) -> Result<()> {
    ensure!(rods.is_empty(), "the released core has no links");
    Ok(())
}

#[cfg(not(feature = "released"))]
fn make_periodic(world: &mut HeapWorld) -> Result<()> {
    world.set_edge_pair(Edge::MinX, Boundary::Periodic)?;
    Ok(world.set_edge_pair(Edge::MinY, Boundary::Periodic)?)
}

#[cfg(feature = "released")]
fn make_periodic(_: &mut HeapWorld) -> Result<()> {
    anyhow::bail!("the released core has no periodic edges")
}

impl Bouncy {
    pub fn new(setup: &Setup, stepper: Stepper) -> Result<Self> {
        let mut world = HeapWorld::new();
        world.set_bounds(Bounds::new(Vec2::ZERO, vec2(setup.width, setup.height)))?;
        if !setup.lid {
            world.set_edge(Edge::MaxY, Boundary::Open)?;
        }
        if setup.periodic {
            make_periodic(&mut world)?;
        }
        world.set_gravity(vec2(0.0, -setup.gravity))?;
        world.set_collisions(setup.collisions);
        world.set_sleep(setup.sleep);
        for &shape in &setup.obstacles {
            world.add_obstacle(obstacle(shape))?;
        }
        let paddle = setup.paddle.map(|it| world.add_obstacle(obstacle(it.shape))).transpose()?;
        setup.drum.map(|drum| add_drum(&mut world, drum)).transpose()?;
        let pattern = Ball::new(Vec2::ZERO, setup.typical_radius)
            .with_restitution(setup.restitution)
            .with_friction(setup.friction)
            .with_rolling_resistance(setup.rolling_resistance);
        let dt = setup.dt;
        let mut bouncy = Self {
            world,
            stepper,
            dt,
            pattern,
            paddle,
            editor: None,
            incomplete_steps: 0,
            impacts: 0,
        };
        setup.discs.iter().try_for_each(|&disc| bouncy.add(disc))?;
        add_rods(&mut bouncy.world, &setup.rods)?;
        Ok(bouncy)
    }
}

impl Simulation for Bouncy {
    fn step(&mut self) -> Result<()> {
        if let Some(editor) = &mut self.editor {
            editor.edit(&mut self.world)?;
        }
        let report = self.stepper.step(&mut self.world, self.dt);
        self.incomplete_steps += usize::from(!report.is_complete());
        self.impacts += u64::from(report.impacts);
        Ok(())
    }

    fn discs(&mut self) -> Result<Vec<Disc>> {
        Ok(self.world.iter().map(|(_, ball)| ball.into()).collect())
    }

    fn add(&mut self, disc: Disc) -> Result<()> {
        let mut ball = self.pattern;
        (ball.position, ball.velocity) = (vec2(disc.x, disc.y), vec2(disc.vx, disc.vy));
        (ball.radius, ball.mass) = (disc.radius, disc.mass);
        self.world.add(ball)?;
        Ok(())
    }

    fn drive_paddle(&mut self, velocity: f32) -> Result<()> {
        let id = self.paddle.context("the scene has no paddle")?;
        Ok(self.world.update_obstacle(id, |paddle| paddle.velocity = vec2(velocity, 0.0))?)
    }

    fn prepare(&mut self, setup: &Setup) -> Result<()> {
        let world = &mut self.world;
        match setup.prelude {
            Prelude::None => {}
            Prelude::Seconds(seconds) => {
                (0..(seconds / self.dt).round() as usize).for_each(|_| _ = world.step(self.dt));
            }
            Prelude::UntilAsleep => {
                while world.asleep_count() < world.len() {
                    ensure!(world.time() < MOST_SECONDS_AWAKE, "the pile does not fall asleep");
                    world.step(self.dt);
                }
            }
        }
        self.editor =
            setup.edit.map(|edit| Editor::new(edit, world, setup, self.pattern)).transpose()?;
        Ok(())
    }

    fn counts(&self) -> Counts {
        Counts {
            allocated_bytes: Some(self.world.allocated_bytes()),
            incomplete_steps: Some(self.incomplete_steps),
            impacts: Some(self.impacts),
            asleep: Some(self.world.asleep_count()),
            shares: self.stepper.stopwatch().map(Stopwatch::shares),
        }
    }
}
