//! The changes that some scenes make to bouncy's world before a step.

use anyhow::{Context, Result};
use bouncy_core::{Ball, HeapWorld, Obstacle, ObstacleId, Vec2, vec2};
use fastrand::Rng;

use crate::setup::{Edit, Setup};

const SEED: u64 = 2;
/// In radii above the highest ball: clear of the layers that dropped balls will add.
const CLEARANCE: f32 = 10.0;
/// In radii a second: fast enough that nearly every timed step has a landing.
const DROP_SPEED: f32 = 20.0;
/// In radii a second.
const THROW_SPEED: f32 = 60.0;
/// Strides of the golden ratio keep each drop far from those just before it.
const DROP_STRIDE: f32 = 0.618_034;

pub struct Editor {
    edit: Edit,
    edits_made: usize,
    size: Vec2,
    /// The ball to throw or drop, above the middle of the box.
    ball: Ball,
    obstacles: Vec<Obstacle>,
    ids: Vec<ObstacleId>,
    rng: Rng,
}

impl Editor {
    pub fn new(edit: Edit, world: &mut HeapWorld, setup: &Setup, mut ball: Ball) -> Result<Self> {
        let top = world.iter().map(|(_, ball)| ball.position.y).fold(0.0, f32::max);
        ball.position = vec2(setup.width / 2.0, top + CLEARANCE * ball.radius);
        if edit == Edit::ThrowBall {
            // It bounces from wall to wall without loss, and is back at this height as the run ends.
            let upward = setup.gravity * setup.dt * setup.steps as f32 / 2.0;
            let thrown = ball.with_velocity(vec2(THROW_SPEED * ball.radius, upward));
            world.add(thrown.with_restitution(1.0).with_friction(0.0))?;
        }
        let (ids, obstacles) = world.obstacles().unzip();
        Ok(Self {
            edit,
            edits_made: 0,
            size: vec2(setup.width, setup.height),
            ball,
            obstacles,
            ids,
            rng: Rng::with_seed(SEED),
        })
    }

    pub fn edit(&mut self, world: &mut HeapWorld) -> Result<()> {
        let radius = self.ball.radius;
        match self.edit {
            Edit::ThrowBall => {}
            Edit::DropBall => {
                let across = (self.edits_made as f32 * DROP_STRIDE).fract();
                self.ball.position.x = radius + across * (self.size.x - 2.0 * radius);
                world.add(self.ball.with_velocity(vec2(0.0, -DROP_SPEED * radius)))?;
            }
            Edit::AddPeg => _ = world.add_obstacle(self.peg_anywhere())?,
            Edit::MovePeg => {
                let index = self.any_index()?;
                world.set_obstacle(self.ids[index], self.peg_anywhere())?;
            }
            Edit::RemovePeg => {
                let index = self.any_index()?;
                world.remove_obstacle(self.ids.swap_remove(index)).context("a stale id")?;
            }
            Edit::RebuildPegs => {
                world.clear_obstacles();
                for &obstacle in &self.obstacles {
                    world.add_obstacle(obstacle)?;
                }
            }
        }
        self.edits_made += 1;
        Ok(())
    }

    fn any_index(&mut self) -> Result<usize> {
        self.rng.choice(0..self.ids.len()).context("no peg is left")
    }

    fn peg_anywhere(&mut self) -> Obstacle {
        let centre = vec2(self.rng.f32() * self.size.x, self.rng.f32() * self.size.y);
        Obstacle::peg(centre, self.ball.radius)
    }
}
