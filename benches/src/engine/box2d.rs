//! Box2D, through the safe bindings of the `boxdd` crate, whose step adds a constant cost.

use std::f32::consts::PI;

use anyhow::{Context, Result};
use boxdd::{
    BodyBuilder, BodyId, BodyType, DistanceJointDef, Filter, Foundation, Position, ShapeDef,
    ShapeId, SurfaceMaterial, Vec2, WorkerCount, World, WorldBuilder, shapes,
};

use super::{Counts, Simulation, walls};
use crate::setup::{Capsule, Disc, Drum, Rod, RodEnd, Setup};

/// What Box2D's manual recommends.
const SUBSTEPS: i32 = 4;
/// Box2D must have a cap, and squares it. No ball comes near this one.
const SPEED_CAP: f32 = 1e15;
/// Box2D puts a shape in this category unless told otherwise.
const SCENERY: u64 = 1;
const BALLS: u64 = 2;

pub struct Box2d {
    foundation: &'static Foundation,
    world: World,
    dt: f32,
    material: SurfaceMaterial,
    ball_filter: Filter,
    balls: Vec<(BodyId, ShapeId)>,
    paddle: Option<BodyId>,
    has_drum: bool,
}

impl Box2d {
    pub fn new(setup: &Setup, threads: usize) -> Result<Self> {
        let foundation = Foundation::initialize_default()?;
        let definition = WorldBuilder::from(foundation.world_def())
            .gravity(Vec2::new(0.0, -setup.gravity))
            .maximum_linear_speed(SPEED_CAP)
            .worker_count(WorkerCount::new(threads.try_into()?)?)
            .enable_sleep(setup.sleep);
        let material = SurfaceMaterial::default()
            .with_friction(setup.friction)?
            .with_restitution(setup.restitution)?;
        let mask_bits = if setup.collisions { SCENERY | BALLS } else { SCENERY };
        let mut this = Self {
            foundation,
            world: foundation.create_world(definition.build()?)?,
            dt: setup.dt,
            material,
            ball_filter: Filter { category_bits: BALLS, mask_bits, group_index: 0 },
            balls: Vec::new(),
            paddle: None,
            has_drum: setup.drum.is_some(),
        };
        for ([x, y], [half_width, half_height]) in walls(setup) {
            let id = this.world.create_body(this.body_at(x, y).build()?)?;
            let slab = shapes::box_polygon(half_width, half_height)?;
            let shape = ShapeDef::builder().material(material).build()?;
            this.world.body(id)?.create_polygon(&shape, &slab)?;
        }
        for &shape in &setup.obstacles {
            this.add_obstacle(shape, BodyType::Static)?;
        }
        if let Some(paddle) = setup.paddle {
            this.paddle = Some(this.add_obstacle(paddle.shape, BodyType::Kinematic)?);
        }
        setup.drum.map(|drum| this.add_drum(drum)).transpose()?;
        setup.discs.iter().try_for_each(|&disc| this.add(disc))?;
        setup.rods.iter().try_for_each(|&rod| this.add_rod(rod))?;
        Ok(this)
    }

    fn body_at(&self, x: f32, y: f32) -> BodyBuilder {
        BodyBuilder::from(self.foundation.body_def()).position(Position::new(x, y))
    }

    fn add_rod(&mut self, Rod { ball, other, length }: Rod) -> Result<()> {
        let other = match other {
            RodEnd::Ball(other) => self.balls[other].0,
            RodEnd::Anchor([x, y]) => self.world.create_body(self.body_at(x, y).build()?)?,
        };
        let ends = self.world.joint_base(other, self.balls[ball].0)?;
        let joint = DistanceJointDef::new(ends.with_collide_connected(false)).length(length);
        self.world.create_distance_joint(&joint)?;
        Ok(())
    }

    fn add_drum(&mut self, drum: Drum) -> Result<()> {
        let body = self.body_at(drum.centre[0], drum.centre[1]).body_type(BodyType::Kinematic);
        let id = self.world.create_body(body.angular_velocity(drum.spin).build()?)?;
        let shape = ShapeDef::builder().material(self.material).build()?;
        for Capsule { from, to, radius } in drum.sides_at(0.0) {
            let [from, to] = [from, to].map(|[x, y]| Vec2::new(x, y));
            self.world.body(id)?.create_capsule(&shape, &shapes::capsule(from, to, radius)?)?;
        }
        Ok(())
    }

    fn add_obstacle(&mut self, capsule: Capsule, kind: BodyType) -> Result<BodyId> {
        let Capsule { from: [x, y], to, radius } = capsule;
        let id = self.world.create_body(self.body_at(x, y).body_type(kind).build()?)?;
        let shape = ShapeDef::builder().material(self.material).build()?;
        let mut body = self.world.body(id)?;
        if capsule.is_peg() {
            body.create_circle(&shape, &shapes::circle(Vec2::ZERO, radius)?)?;
        } else {
            let end = Vec2::new(to[0] - x, to[1] - y);
            body.create_capsule(&shape, &shapes::capsule(Vec2::ZERO, end, radius)?)?;
        }
        Ok(id)
    }
}

impl Simulation for Box2d {
    fn step(&mut self) -> Result<()> {
        drop(self.world.step(self.dt, SUBSTEPS)?);
        Ok(())
    }

    fn discs(&mut self) -> Result<Vec<Disc>> {
        let disc = |&(body, shape): &(BodyId, ShapeId)| {
            let radius = self.world.shape(shape)?.circle()?.radius();
            let body = self.world.body(body)?;
            let (p, v) = (body.position()?, body.linear_velocity()?);
            Ok(Disc { x: p.x, y: p.y, vx: v.x, vy: v.y, radius, mass: body.mass()? })
        };
        self.balls.iter().map(disc).collect()
    }

    fn add(&mut self, disc: Disc) -> Result<()> {
        let body = self
            .body_at(disc.x, disc.y)
            .body_type(BodyType::Dynamic)
            // Lifts the cap on spin, as Box2D advises for round bodies.
            .allow_fast_rotation(true)
            .linear_velocity(Vec2::new(disc.vx, disc.vy));
        let id = self.world.create_body(body.build()?)?;
        let shape = ShapeDef::builder()
            .material(self.material)
            .density(disc.mass / (PI * disc.radius.powi(2)))
            .filter(self.ball_filter);
        let circle = shapes::circle(Vec2::ZERO, disc.radius)?;
        self.balls.push((id, self.world.body(id)?.create_circle(&shape.build()?, &circle)?));
        Ok(())
    }

    fn drive_paddle(&mut self, velocity: f32) -> Result<()> {
        let id = self.paddle.context("the scene has no paddle")?;
        Ok(self.world.body(id)?.set_linear_velocity(Vec2::new(velocity, 0.0))?)
    }

    fn counts(&self) -> Counts {
        let bytes = self.world.counters().ok().and_then(|it| it.byte_count.try_into().ok());
        // The paddle and the drum never stop, so they are always among the bodies that are awake.
        let bodies =
            self.balls.len() + usize::from(self.paddle.is_some()) + usize::from(self.has_drum);
        let awake = self.world.awake_body_count().ok();
        let asleep = awake.map(|awake| bodies.saturating_sub(awake as usize));
        Counts { allocated_bytes: bytes, asleep, ..Counts::default() }
    }
}
