//! Rapier.

use anyhow::Result;
use rapier2d::prelude::*;

use super::{Simulation, walls};
use crate::DT;
use crate::scene::{Disc, Setup};

pub struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<(RigidBodyHandle, Disc)>,
}

impl Rapier {
    pub fn new(setup: &Setup) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, -setup.gravity);
        world.integration_parameters.dt = DT;
        let with_material =
            |shape: ColliderBuilder| shape.friction(setup.friction).restitution(setup.restitution);

        for (centre, [half_width, half_height]) in walls(setup) {
            let slab = with_material(ColliderBuilder::cuboid(half_width, half_height));
            world.insert(RigidBodyBuilder::fixed().translation(centre.into()), slab);
        }

        // Walls are in every group.
        let filter = if setup.collisions { Group::ALL } else { Group::GROUP_1 };
        let groups = InteractionGroups::all().with_memberships(Group::GROUP_2).with_filter(filter);
        let add = |&disc: &Disc| {
            let body = RigidBodyBuilder::dynamic()
                .translation(Vector::new(disc.x, disc.y))
                .linvel(Vector::new(disc.vx, disc.vy))
                .can_sleep(false);
            let shape = with_material(ColliderBuilder::ball(disc.radius));
            (world.insert(body, shape.mass(disc.mass).collision_groups(groups)).0, disc)
        };
        let bodies = setup.discs.iter().map(add).collect();
        Self { world, bodies }
    }
}

impl Simulation for Rapier {
    fn step(&mut self) -> Result<()> {
        self.world.step();
        Ok(())
    }

    fn discs(&mut self) -> Result<Vec<Disc>> {
        let disc = |&(handle, disc): &(RigidBodyHandle, Disc)| {
            let body = &self.world.bodies[handle];
            let (p, v) = (body.translation(), body.linvel());
            Disc { x: p.x, y: p.y, vx: v.x, vy: v.y, ..disc }
        };
        Ok(self.bodies.iter().map(disc).collect())
    }
}
