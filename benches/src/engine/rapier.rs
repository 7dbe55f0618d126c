//! Rapier.

use anyhow::{Context, Result};
use rapier2d::prelude::*;

use super::{Counts, Simulation, walls};
use crate::setup::{Capsule, Disc, Drum, Rod, RodEnd, Setup};

pub struct Rapier {
    world: PhysicsWorld,
    friction: f32,
    restitution: f32,
    sleep: bool,
    ball_groups: InteractionGroups,
    balls: Vec<(RigidBodyHandle, ColliderHandle)>,
    paddle: Option<RigidBodyHandle>,
}

impl Rapier {
    pub fn new(setup: &Setup) -> Result<Self> {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, -setup.gravity);
        world.integration_parameters.dt = setup.dt;
        world.integration_parameters.normalized_max_linear_velocity = Real::MAX;

        // Walls are in every group.
        let filter = if setup.collisions { Group::ALL } else { Group::GROUP_1 };
        let ball_groups =
            InteractionGroups::all().with_memberships(Group::GROUP_2).with_filter(filter);
        let Setup { friction, restitution, sleep, .. } = *setup;
        let balls = Vec::new();
        let mut this =
            Self { world, friction, restitution, sleep, ball_groups, balls, paddle: None };

        for (centre, [half_width, half_height]) in walls(setup) {
            let slab = ColliderBuilder::cuboid(half_width, half_height);
            this.insert(RigidBodyBuilder::fixed().translation(centre.into()), slab);
        }
        for &shape in &setup.obstacles {
            this.add_obstacle(shape, RigidBodyBuilder::fixed());
        }
        if let Some(paddle) = setup.paddle {
            let body = RigidBodyBuilder::kinematic_velocity_based();
            this.paddle = Some(this.add_obstacle(paddle.shape, body));
        }
        setup.drum.inspect(|&drum| this.add_drum(drum));
        setup.discs.iter().try_for_each(|&disc| this.add(disc))?;
        setup.rods.iter().for_each(|&rod| this.add_rod(rod));
        Ok(this)
    }

    fn insert(
        &mut self,
        body: RigidBodyBuilder,
        shape: ColliderBuilder,
    ) -> (RigidBodyHandle, ColliderHandle) {
        self.world.insert(body, shape.friction(self.friction).restitution(self.restitution))
    }

    /// Rapier has no rigid distance joint, and its rope joint is slower and lets a long chain fly
    /// apart. So the ball carries its rod, hinged at the far end.
    fn add_rod(&mut self, Rod { ball, other, length }: Rod) {
        let other = match other {
            RodEnd::Ball(other) => self.balls[other].0,
            RodEnd::Anchor(point) => {
                self.world.insert_body(RigidBodyBuilder::fixed().translation(point.into()))
            }
        };
        let (ball, bodies) = (self.balls[ball].0, &self.world.bodies);
        let arm = (bodies[other].translation() - bodies[ball].translation()).normalize() * length;
        let hinge = RevoluteJointBuilder::new().local_anchor2(arm).contacts_enabled(false);
        self.world.insert_impulse_joint(other, ball, hinge);
    }

    fn add_drum(&mut self, drum: Drum) {
        let body = RigidBodyBuilder::kinematic_velocity_based().translation(drum.centre.into());
        let world = &mut self.world;
        let body = world.bodies.insert(body.angvel(drum.spin));
        for Capsule { from, to, radius } in drum.sides_at(0.0) {
            let side = ColliderBuilder::capsule_from_endpoints(from.into(), to.into(), radius);
            let side = side.friction(self.friction).restitution(self.restitution);
            world.colliders.insert_with_parent(side, body, &mut world.bodies);
        }
    }

    fn add_obstacle(&mut self, capsule: Capsule, body: RigidBodyBuilder) -> RigidBodyHandle {
        let (from, to) = (Vector::from(capsule.from), Vector::from(capsule.to));
        let shape = if capsule.is_peg() {
            ColliderBuilder::ball(capsule.radius)
        } else {
            ColliderBuilder::capsule_from_endpoints(Vector::ZERO, to - from, capsule.radius)
        };
        self.insert(body.translation(from), shape).0
    }
}

impl Simulation for Rapier {
    fn step(&mut self) -> Result<()> {
        self.world.step();
        Ok(())
    }

    fn discs(&mut self) -> Result<Vec<Disc>> {
        let disc = |&(body, collider): &(RigidBodyHandle, ColliderHandle)| {
            let (body, collider) = (&self.world.bodies[body], &self.world.colliders[collider]);
            let radius = collider.shape().as_ball().context("a ball is not round")?.radius;
            let (p, v) = (body.translation(), body.linvel());
            Ok(Disc { x: p.x, y: p.y, vx: v.x, vy: v.y, radius, mass: collider.mass() })
        };
        self.balls.iter().map(disc).collect()
    }

    fn add(&mut self, disc: Disc) -> Result<()> {
        let body = RigidBodyBuilder::dynamic()
            .translation(Vector::new(disc.x, disc.y))
            .linvel(Vector::new(disc.vx, disc.vy))
            // Lifts the cap on spin.
            .allow_fast_rotation(true)
            .can_sleep(self.sleep);
        let shape = ColliderBuilder::ball(disc.radius).mass(disc.mass);
        let ball = self.insert(body, shape.collision_groups(self.ball_groups));
        self.balls.push(ball);
        Ok(())
    }

    fn drive_paddle(&mut self, velocity: f32) -> Result<()> {
        let paddle = self.paddle.context("the scene has no paddle")?;
        self.world.bodies[paddle].set_linvel(Vector::new(velocity, 0.0), true);
        Ok(())
    }

    fn counts(&self) -> Counts {
        let asleep = self.balls.iter().filter(|&&(body, _)| self.world.bodies[body].is_sleeping());
        Counts { asleep: Some(asleep.count()), ..Counts::default() }
    }
}
