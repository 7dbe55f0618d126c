//! Asking what is where.

use crate::geometry::{Capsule, Motion, Outline, fall_time};
use crate::surfaces::Part;
use crate::{BallId, Boundary, Edge, Layers, ObstacleId, Party, Storage, Vec2, World};

/// A half-line to cast with [`World::cast_ray`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts, in lengths.
    pub origin: Vec2,
    /// Which way it goes; its length does not matter.
    pub direction: Vec2,
    /// How far it reaches, in lengths. It may be infinite.
    pub length: f32,
    /// Which balls and obstacles it meets. Walls stop every ray.
    pub layers: Layers,
}

impl Ray {
    /// An endless ray that meets everything.
    #[must_use]
    pub const fn new(origin: Vec2, direction: Vec2) -> Self {
        Self { origin, direction, length: f32::INFINITY, layers: Layers::ALL }
    }

    setters! {
        with_origin origin: Vec2,
        with_direction direction: Vec2,
        with_length length: f32,
        with_layers layers: Layers,
    }
}

/// The first thing that a [`Ray`] meets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct RayHit {
    /// What it met.
    pub other: Party,
    /// How far from the ray's origin, in lengths.
    pub distance: f32,
    /// The point on the surface, in lengths.
    pub point: Vec2,
    /// The unit vector out of the surface there.
    pub normal: Vec2,
}

/// # Queries
///
/// Points and radii are in lengths, and a NaN finds nothing. Each query takes time linear in the
/// number of balls or obstacles.
impl<S: Storage + ?Sized> World<S> {
    /// The ball that covers a point; of several, the one with the greatest [`BallId::index`],
    /// which is on top when they are drawn in order.
    #[must_use]
    pub fn ball_at(&self, point: Vec2) -> Option<BallId> {
        self.balls_in_circle(point, 0.0).last()
    }

    /// The balls that touch or overlap a circle, in order of [`BallId::index`].
    pub fn balls_in_circle(
        &self,
        center: Vec2,
        radius: f32,
    ) -> impl Iterator<Item = BallId> + Clone {
        let near =
            move |ball: &crate::Ball| (ball.position - center).length() - ball.radius <= radius;
        self.iter().filter(move |(_, ball)| near(ball)).map(|(id, _)| id)
    }

    /// The obstacles that touch or overlap a circle, in order of [`ObstacleId::index`].
    pub fn obstacles_in_circle(
        &self,
        center: Vec2,
        radius: f32,
    ) -> impl Iterator<Item = ObstacleId> + Clone {
        let near = move |part: Part| {
            center.is_within(f32::MAX) && part.outline(0.0).proximity(center).0.distance <= radius
        };
        let view = self.storage.view();
        self.obstacle_ids().filter(move |id| view.parts(id.index()).any(near))
    }

    /// The first ball, obstacle or wall along a ray. It ignores whatever it starts inside, so it
    /// can be cast from a ball's centre. It passes sensors and pockets, and a one-way obstacle unless
    /// it goes against that.
    ///
    /// ```
    /// use bouncy_core::{Ball, FixedWorld, Ray, Vec2, vec2};
    ///
    /// let mut world = FixedWorld::<1>::new();
    /// world.add(Ball::new(vec2(4.0, 0.0), 0.5))?;
    /// let hit = world.cast_ray(Ray::new(Vec2::ZERO, vec2(1.0, 0.0)));
    /// assert_eq!(hit.map(|hit| hit.distance), Some(3.5));
    /// # Ok::<(), bouncy_core::Error>(())
    /// ```
    #[must_use]
    pub fn cast_ray(&self, ray: Ray) -> Option<RayHit> {
        let direction = ray.direction.heading()?;
        if !ray.origin.is_within(f32::MAX) {
            return None;
        }
        let path = Motion { position: ray.origin, velocity: direction, acceleration: Vec2::ZERO };
        let hit = |other, distance, normal| RayHit {
            other,
            distance,
            point: path.position_at(distance),
            normal,
        };

        let balls = self.iter().filter(|(_, ball)| ball.layers.meets(ray.layers)).filter_map(
            |(id, ball)| {
                let disc = Outline::Capsule(Capsule::disc(ball.position, ball.radius));
                let (distance, normal) = disc.cast(ray.origin, direction)?;
                Some(hit(Party::Ball { id, tag: ball.tag }, distance, normal))
            },
        );
        let view = self.storage.view();
        let covers_origin = |part: Part| part.outline(0.0).proximity(ray.origin).0.distance < 0.0;
        let parts = self
            .obstacle_ids()
            .filter(|id| !view.parts(id.index()).any(covers_origin))
            .flat_map(|id| view.parts(id.index()).map(move |part| (id, part)));
        let shapes = balls.chain(parts.filter_map(|(id, part)| {
            let is_met = part.piece.layers.meets(ray.layers)
                && !part.rig.is_zone()
                && part.way(0.0).is_none_or(|way| way.dot(direction) < 0.0);
            let (distance, normal) =
                part.outline(0.0).cast(ray.origin, direction).filter(|_| is_met)?;
            Some(hit(Party::Obstacle { id, tag: part.piece.tag }, distance, normal))
        }));
        let walls = Edge::ALL
            .into_iter()
            .filter(|&edge| matches!(self.edge(edge), Boundary::Wall(_)))
            .filter_map(|edge| {
                let distance = fall_time(
                    edge.clearance(&self.bounds()?, ray.origin),
                    edge.inward(direction),
                    0.0,
                )?;
                Some(hit(Party::Edge(edge), distance, edge.normal()))
            });
        let in_reach = shapes
            .chain(walls)
            .filter(|hit| hit.distance <= ray.length && hit.point.is_within(f32::MAX));
        in_reach.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}
