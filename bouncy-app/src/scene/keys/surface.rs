//! The keys of any surface, whether an edge's or an obstacle's.

use bouncy_core::Surface;
use serde::{Deserialize, Serialize};

use super::numbers::{Damping, Friction, Restitution, SurfaceSpeed, SurfaceVelocity};
use super::unless;

#[derive(Deserialize, Serialize)]
pub struct SurfaceKeys {
    restitution: Option<Restitution>,
    friction: Option<Friction>,
    rest_speed: Option<SurfaceSpeed>,
    roll_damping: Option<Damping>,
    jitter: Option<SurfaceSpeed>,
    kick: Option<SurfaceSpeed>,
    belt: Option<SurfaceVelocity>,
}

impl From<Surface> for SurfaceKeys {
    fn from(surface: Surface) -> Self {
        Self {
            restitution: surface.restitution.map(Restitution),
            friction: surface.friction.map(Friction),
            rest_speed: unless(0.0, surface.rest_speed),
            roll_damping: unless(0.0, surface.roll_damping),
            jitter: unless(0.0, surface.jitter),
            kick: unless(0.0, surface.kick),
            belt: unless(0.0, surface.belt),
        }
    }
}

impl From<SurfaceKeys> for Surface {
    fn from(keys: SurfaceKeys) -> Self {
        let mut surface = Self::new()
            .with_rest_speed(keys.rest_speed.map_or(0.0, f32::from))
            .with_roll_damping(keys.roll_damping.map_or(0.0, f32::from))
            .with_jitter(keys.jitter.map_or(0.0, f32::from))
            .with_kick(keys.kick.map_or(0.0, f32::from))
            .with_belt(keys.belt.map_or(0.0, f32::from));
        surface.restitution = keys.restitution.map(f32::from);
        surface.friction = keys.friction.map(f32::from);
        surface
    }
}
