//! The keys of `[[segment]]` and `[[peg]]`, and of any surface.

use bouncy_core::{Obstacle, Shape, Surface, Vec2};
use serde::{Deserialize, Serialize};

use super::numbers::{
    Coordinate, Damping, Friction, ObstacleRadius, Restitution, SurfaceSpeed, SurfaceVelocity,
};
use super::unless;
use super::values::{Css, LayerKeys, Vector};
use crate::scene::forms::Both;
use crate::{Color, Look};

#[derive(Deserialize, Serialize)]
pub struct SegmentKeys {
    from: Vector<Coordinate>,
    to: Vector<Coordinate>,
    radius: Option<ObstacleRadius>,
}

impl SegmentKeys {
    pub fn of(from: Vec2, to: Vec2, radius: f32) -> Self {
        Self { from: from.into(), to: to.into(), radius: Some(radius.into()) }
    }

    pub fn shape(self) -> Shape {
        Shape::segment(self.from.into(), self.to.into(), self.radius.map_or(0.0, f32::from))
    }
}

#[derive(Deserialize, Serialize)]
pub struct PegKeys {
    position: Vector<Coordinate>,
    radius: ObstacleRadius,
}

impl PegKeys {
    pub fn of(center: Vec2, radius: f32) -> Self {
        Self { position: center.into(), radius: radius.into() }
    }

    pub fn shape(self) -> Shape {
        Shape::peg(self.position.into(), self.radius.into())
    }
}

/// What an obstacle of any shape takes.
pub type ObstacleKeys = Both<FixtureKeys, Both<SurfaceKeys, LayerKeys>>;

/// What an obstacle takes and an edge does not.
#[derive(Deserialize, Serialize)]
pub struct FixtureKeys {
    velocity: Option<Vector<SurfaceVelocity>>,
    color: Option<Css>,
}

impl ObstacleKeys {
    pub fn of(obstacle: &Obstacle, color: Color) -> Self {
        let velocity = unless(Vec2::ZERO, obstacle.velocity);
        Self {
            own: FixtureKeys { velocity, color: Some(color.into()) },
            shared: Both { own: obstacle.surface.into(), shared: obstacle.layers.into() },
        }
    }

    pub fn obstacle(self, shape: Shape, look: &Look) -> (Obstacle, Color) {
        let Both { own, shared: Both { own: surface, shared: layers } } = self;
        let obstacle = Obstacle::new(shape)
            .with_velocity(own.velocity.map_or(Vec2::ZERO, Vec2::from))
            .with_surface(surface.into())
            .with_layers(layers.into());
        (obstacle, own.color.map_or(look.obstacle_color(), |color| color.over(look.background)))
    }
}

#[derive(Deserialize, Serialize)]
pub struct SurfaceKeys {
    restitution: Option<Restitution>,
    friction: Option<Friction>,
    rest_speed: Option<SurfaceSpeed>,
    roll_damping: Option<Damping>,
    jitter: Option<SurfaceSpeed>,
}

impl From<Surface> for SurfaceKeys {
    fn from(surface: Surface) -> Self {
        Self {
            restitution: surface.restitution.map(Restitution),
            friction: surface.friction.map(Friction),
            rest_speed: unless(0.0, surface.rest_speed),
            roll_damping: unless(0.0, surface.roll_damping),
            jitter: unless(0.0, surface.jitter),
        }
    }
}

impl From<SurfaceKeys> for Surface {
    fn from(keys: SurfaceKeys) -> Self {
        let mut surface = Self::new()
            .with_rest_speed(keys.rest_speed.map_or(0.0, f32::from))
            .with_roll_damping(keys.roll_damping.map_or(0.0, f32::from))
            .with_jitter(keys.jitter.map_or(0.0, f32::from));
        surface.restitution = keys.restitution.map(f32::from);
        surface.friction = keys.friction.map(f32::from);
        surface
    }
}
