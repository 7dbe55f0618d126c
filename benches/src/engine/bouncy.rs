//! bouncy, with no setting changed but sleep.

use anyhow::{Result, ensure};
use bouncy_core::{Ball, Boundary, Bounds, Edge, HeapWorld, Vec2, vec2};

use super::Simulation;
use crate::scene::{Disc, Scene, Setup};
use crate::{DT, STEPS};

pub struct Bouncy {
    world: HeapWorld,
    incomplete_steps: usize,
}

impl Bouncy {
    pub fn start(scene: Scene, setup: &Setup) -> Result<Self> {
        let mut world = HeapWorld::new();
        world.set_bounds(Bounds::new(Vec2::ZERO, vec2(setup.width, setup.height)))?;
        if !setup.lid {
            world.set_edge(Edge::MaxY, Boundary::Open)?;
        }
        world.set_gravity(vec2(0.0, -setup.gravity))?;
        world.set_collisions(setup.collisions);
        world.set_sleep(scene == Scene::Sleeping);
        for disc in &setup.discs {
            let ball = Ball::new(vec2(disc.x, disc.y), disc.radius)
                .with_velocity(vec2(disc.vx, disc.vy))
                .with_mass(disc.mass)
                .with_restitution(setup.restitution)
                .with_friction(setup.friction);
            world.add(ball)?;
        }
        match scene {
            Scene::Stirred => (0..STEPS).for_each(|_| _ = world.step(DT)),
            Scene::Sleeping => {
                fall_asleep(&mut world)?;
                throw_a_ball_above(&mut world, setup)?;
            }
            _ => {}
        }
        Ok(Self { world, incomplete_steps: 0 })
    }
}

/// The pile takes about 10 s, but a few balls roll on in hollows beneath it for a minute or so.
fn fall_asleep(world: &mut HeapWorld) -> Result<()> {
    while world.asleep_count() < world.len() {
        ensure!(world.time() < 600.0, "the pile is still awake after ten minutes");
        world.step(DT);
    }
    Ok(())
}

/// It bounces from wall to wall, and is back at its starting height as the run ends.
fn throw_a_ball_above(world: &mut HeapWorld, setup: &Setup) -> Result<()> {
    let top = world.iter().map(|(_, ball)| ball.position.y).fold(0.0, f32::max);
    let velocity = vec2(30.0, setup.gravity * DT * STEPS as f32 / 2.0);
    let ball = Ball::new(vec2(setup.width / 2.0, top + 5.0), 0.5);
    world.add(ball.with_velocity(velocity).with_restitution(1.0))?;
    Ok(())
}

impl Simulation for Bouncy {
    fn step(&mut self) -> Result<()> {
        self.incomplete_steps += usize::from(!self.world.step(DT).is_complete());
        Ok(())
    }

    fn discs(&mut self) -> Result<Vec<Disc>> {
        let disc = |(_, Ball { position: p, velocity: v, radius, mass, .. })| Disc {
            x: p.x,
            y: p.y,
            vx: v.x,
            vy: v.y,
            radius,
            mass,
        };
        Ok(self.world.iter().map(disc).collect())
    }

    fn allocated_bytes(&self) -> Option<usize> {
        Some(self.world.allocated_bytes())
    }

    fn incomplete_steps(&self) -> usize {
        self.incomplete_steps
    }
}
