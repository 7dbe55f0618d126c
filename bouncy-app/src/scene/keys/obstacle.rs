//! The keys that an obstacle of any shape takes.

use bouncy_core::{Obstacle, Shake, Shape, Vec2};
use serde::{Deserialize, Deserializer, Serialize};

use super::angles::{degrees, radians};
use super::numbers::{
    Amplitude, Coordinate, FlipperSpeed, Frequency, ObstacleSpin, Rotation, SurfaceVelocity, Swing,
};
use super::surface::SurfaceKeys;
use super::values::{Css, LayerKeys, Vector};
use super::{ShapeKeys, unless};
use crate::scene::fault::{Fault, Result, invalid};
use crate::scene::forms::Both;
use crate::{Flipper, Hand, Look, SceneObstacle};

/// In radians a second: a usual swing takes three steps at the usual rate.
const FLIPPER_SPEED: f32 = 20.0;

pub type ObstacleKeys = Both<BodyKeys, Both<SurfaceKeys, LayerKeys>>;

/// What an obstacle takes and an edge does not.
#[derive(Deserialize, Serialize)]
pub struct BodyKeys {
    velocity: Option<Vector<SurfaceVelocity>>,
    spin: Option<ObstacleSpin>,
    pivot: Option<Vector<Coordinate>>,
    shake: Option<ShakeKeys>,
    flipper: Option<FlipperKeys>,
    one_way: Option<Direction>,
    sensor: Option<bool>,
    pocket: Option<bool>,
    color: Option<Css>,
}

impl ObstacleKeys {
    pub fn of(SceneObstacle { obstacle, color, flipper, .. }: &SceneObstacle) -> Self {
        let own = BodyKeys {
            velocity: unless(Vec2::ZERO, obstacle.velocity),
            spin: unless(0.0, obstacle.spin),
            pivot: obstacle.pivot.map(Vector::from),
            shake: unless(Shake::NONE, obstacle.shake),
            flipper: flipper.map(FlipperKeys::from),
            one_way: obstacle.one_way.map(|way| Direction(way.into())),
            sensor: unless(false, obstacle.sensor),
            pocket: unless(false, obstacle.pocket),
            color: Some((*color).into()),
        };
        Self { own, shared: Both { own: obstacle.surface.into(), shared: obstacle.layers.into() } }
    }

    pub fn obstacle(self, shape: impl ShapeKeys, look: &Look) -> Result<SceneObstacle> {
        let Both { own, shared: Both { own: surface, shared: layers } } = self;
        let (shape, points) = shape.shape();
        if own.flipper.is_some() && own.spin.is_some() {
            return Err(Fault::not_both("flipper", "spin"));
        }
        if own.flipper.is_some() && !Flipper::can_be(shape) {
            let cause = "a disc cannot be a flipper; use a segment, an arc or a polyline";
            return Err(Fault::new(cause).under("flipper"));
        }
        let mut obstacle = Obstacle::new(shape)
            .with_velocity(own.velocity.map_or(Vec2::ZERO, Vec2::from))
            .with_spin(own.spin.map_or(0.0, f32::from))
            .with_shake(own.shake.map_or(Shake::NONE, Shake::from))
            .with_sensor(own.sensor.unwrap_or(false))
            .with_pocket(own.pocket.unwrap_or(false))
            .with_surface(surface.into())
            .with_layers(layers.into());
        obstacle.pivot = own.pivot.map(Vec2::from);
        obstacle.one_way = own.one_way.map(|way| way.0.into());
        let color = own.color.map_or(look.obstacle_color(), |color| color.over(look.background));
        let listed =
            SceneObstacle { obstacle, points, color, flipper: own.flipper.map(Into::into) };
        if obstacle.shake.phase != 0.0 {
            let fault = |error| Fault::new(format!("at this phase, {error}")).under("shake");
            listed.displaced().0.validate().map_err(fault)?;
        }
        Ok(listed)
    }
}

#[derive(Serialize)]
struct Direction(Vector<Coordinate>);

impl<'de> Deserialize<'de> for Direction {
    fn deserialize<D: Deserializer<'de>>(value: D) -> std::result::Result<Self, D::Error> {
        let way = Vector::<Coordinate>::deserialize(value)?;
        match Vec2::from(way) == Vec2::ZERO {
            true => Err(invalid("no direction", "give the way that balls pass, such as [0, -1]")),
            false => Ok(Self(way)),
        }
    }
}

#[derive(Deserialize, Serialize)]
struct ShakeKeys {
    amplitude: Vector<Amplitude>,
    frequency: Frequency,
    phase: Option<Rotation>,
}

impl From<Shake> for ShakeKeys {
    fn from(Shake { amplitude, frequency, phase, .. }: Shake) -> Self {
        Self {
            amplitude: amplitude.into(),
            frequency: frequency.into(),
            phase: unless(0.0, degrees(phase)),
        }
    }
}

impl From<ShakeKeys> for Shake {
    fn from(keys: ShakeKeys) -> Self {
        Self::new(keys.amplitude.into(), keys.frequency.into())
            .with_phase(radians(keys.phase.map_or(0.0, f64::from)))
    }
}

#[derive(Deserialize, Serialize)]
struct FlipperKeys {
    key: Hand,
    swing: Swing,
    speed: Option<FlipperSpeed>,
    turned: Option<Rotation>,
}

impl From<Flipper> for FlipperKeys {
    fn from(Flipper { hand, swing, speed, turned }: Flipper) -> Self {
        Self {
            key: hand,
            swing: degrees(swing).into(),
            speed: Some(speed.into()),
            turned: unless(0.0, degrees(turned)),
        }
    }
}

impl From<FlipperKeys> for Flipper {
    fn from(keys: FlipperKeys) -> Self {
        Self {
            hand: keys.key,
            swing: radians(keys.swing.into()),
            speed: keys.speed.map_or(FLIPPER_SPEED, f32::from),
            turned: radians(keys.turned.map_or(0.0, f64::from)),
        }
    }
}
