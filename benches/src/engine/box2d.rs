//! Box2D, through the safe bindings of the `boxdd` crate, whose step adds a constant cost.

use std::f32::consts::PI;

use anyhow::Result;
use boxdd::{
    BodyBuilder, BodyId, BodyType, Filter, Foundation, Position, ShapeDef, SurfaceMaterial, Vec2,
    World, WorldBuilder, shapes,
};

use super::{Simulation, walls};
use crate::DT;
use crate::scene::{Disc, Setup};

/// What Box2D's manual recommends.
const SUBSTEPS: i32 = 4;

pub struct Box2d {
    world: World,
    bodies: Vec<(BodyId, Disc)>,
}

impl Box2d {
    pub fn new(setup: &Setup) -> Result<Self> {
        let foundation = Foundation::initialize_default()?;
        let definition = WorldBuilder::from(foundation.world_def())
            .gravity(Vec2::new(0.0, -setup.gravity))
            .enable_sleep(false);
        let mut world = foundation.create_world(definition.build()?)?;
        let material = SurfaceMaterial::default()
            .with_friction(setup.friction)?
            .with_restitution(setup.restitution)?;
        let shape = || ShapeDef::builder().material(material);
        let body_at = |x, y| BodyBuilder::from(foundation.body_def()).position(Position::new(x, y));

        for ([x, y], [half_width, half_height]) in walls(setup) {
            let id = world.create_body(body_at(x, y).build()?)?;
            let slab = shapes::box_polygon(half_width, half_height)?;
            world.body(id)?.create_polygon(&shape().build()?, &slab)?;
        }

        // Walls are in category 1.
        let mask_bits = if setup.collisions { u64::MAX } else { 1 };
        let filter = Filter { category_bits: 2, mask_bits, group_index: 0 };
        let mut bodies = Vec::with_capacity(setup.discs.len());
        for &disc in &setup.discs {
            let body = body_at(disc.x, disc.y)
                .body_type(BodyType::Dynamic)
                .linear_velocity(Vec2::new(disc.vx, disc.vy));
            let id = world.create_body(body.build()?)?;
            let shape = shape().density(disc.mass / (PI * disc.radius.powi(2))).filter(filter);
            let circle = shapes::circle(Vec2::ZERO, disc.radius)?;
            world.body(id)?.create_circle(&shape.build()?, &circle)?;
            bodies.push((id, disc));
        }
        Ok(Self { world, bodies })
    }
}

impl Simulation for Box2d {
    fn step(&mut self) -> Result<()> {
        drop(self.world.step(DT, SUBSTEPS)?);
        Ok(())
    }

    fn discs(&mut self) -> Result<Vec<Disc>> {
        let disc = |&(id, disc): &(BodyId, Disc)| {
            let body = self.world.body(id)?;
            let (p, v) = (body.position()?, body.linear_velocity()?);
            Ok(Disc { x: p.x, y: p.y, vx: v.x, vy: v.y, ..disc })
        };
        self.bodies.iter().map(disc).collect()
    }

    fn allocated_bytes(&self) -> Option<usize> {
        self.world.counters().ok()?.byte_count.try_into().ok()
    }
}
