//! The keys of `[[ball]]`, most of which `[[spawn]]` and `[click]` take too.

use bouncy_core::{Ball, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::numbers::{
    Coordinate, Degrees, Force, Friction, GravityScale, Mass, Numeral, Radius, Restitution,
    Rotation, Speed, Spin, Velocity,
};
use super::unless;
use super::values::{Amount, Css, LayerKeys, Vector};
use crate::color::PALETTE;
use crate::scene::fault::{Fault, Result};
use crate::scene::forms::Both;
use crate::scene::recipe::{Launch, Spread, Traits};
use crate::{Color, Paint};

pub type BallKeys = Both<ListedKeys, TraitKeys<false>>;

/// What a listed ball does not take in the same form as a random one.
#[derive(Deserialize, Serialize)]
pub struct ListedKeys {
    position: Vector<Coordinate>,
    radius: Radius,
    rotation: Option<Rotation>,
    color: Option<Css>,
    outline: Option<Css>,
    number: Option<Numeral>,
    stripe: Option<bool>,
}

impl BallKeys {
    pub fn of(ball: &Ball, paint: Paint, force: Vec2) -> Self {
        let own = ListedKeys {
            position: ball.position.into(),
            radius: ball.radius.into(),
            rotation: unless(0.0, f64::from(ball.angle).to_degrees()),
            color: Some(paint.fill.into()),
            outline: paint.outline.map(Css::from),
            number: paint.number.map(Numeral),
            stripe: unless(false, paint.stripe),
        };
        let force = [force.x, force.y].map(Spread::exactly);
        Self { own, shared: Traits { force, ..Traits::of(ball) }.into() }
    }

    /// The ball, its colours and its steady force. Without a colour, it takes the palette's for its
    /// `index`.
    pub fn ball(self, index: usize, background: Color) -> Result<(Ball, Paint, Vec2)> {
        let Self { own, shared } = self;
        let traits = Traits::try_from(shared)?;
        let ball = traits
            .ball(own.radius.into(), Spread::least)
            .with_position(own.position.into())
            .with_angle(own.rotation.map_or(0.0, f64::from).to_radians() as f32);
        let [fill, outline] = [own.color, own.outline].map(|it| it.map(|it| it.over(background)));
        let paint = Paint {
            fill: fill.unwrap_or(PALETTE[index % PALETTE.len()]),
            outline,
            number: own.number.map(u8::from),
            stripe: own.stripe.unwrap_or(false),
        };
        Ok((ball, paint, vec2(traits.force[0].least(), traits.force[1].least())))
    }
}

/// The keys of [`Traits`]. Their numbers may be ranges where each ball `VARIES` from the next.
pub type TraitKeys<const VARIES: bool> = Both<AmountKeys<VARIES>, LayerKeys>;

#[derive(Default, Deserialize, Serialize)]
pub struct AmountKeys<const VARIES: bool> {
    velocity: Option<Vector<Amount<Velocity, VARIES>>>,
    speed: Option<Amount<Speed, VARIES>>,
    angle: Option<Amount<Degrees, VARIES>>,
    mass: Option<Amount<Mass, VARIES>>,
    restitution: Option<Amount<Restitution, VARIES>>,
    friction: Option<Amount<Friction, VARIES>>,
    rolling_resistance: Option<Amount<Friction, VARIES>>,
    gravity_scale: Option<Amount<GravityScale, VARIES>>,
    spin: Option<Amount<Spin, VARIES>>,
    force: Option<Vector<Amount<Force, VARIES>>>,
}

impl<const VARIES: bool> From<Traits> for TraitKeys<VARIES> {
    fn from(traits: Traits) -> Self {
        let (velocity, speed, angle) = match traits.launch {
            Launch::Velocity([x, y]) => (Some(Vector(x.into(), y.into())), None, None),
            Launch::Aimed { speed, degrees } => (None, Some(speed.into()), Some(degrees.into())),
        };
        let plain = Traits::plain();
        let own = AmountKeys {
            velocity,
            speed,
            angle,
            mass: traits.mass.map(Amount::from),
            restitution: unless(plain.restitution, traits.restitution),
            friction: unless(plain.friction, traits.friction),
            rolling_resistance: unless(plain.rolling_resistance, traits.rolling_resistance),
            gravity_scale: unless(plain.gravity_scale, traits.gravity_scale),
            spin: unless(plain.spin, traits.spin),
            force: traits
                .has_force()
                .then(|| Vector(traits.force[0].into(), traits.force[1].into())),
        };
        Self { own, shared: traits.layers.into() }
    }
}

impl<const VARIES: bool> TryFrom<TraitKeys<VARIES>> for Traits {
    type Error = Fault;

    fn try_from(Both { own: keys, shared: layers }: TraitKeys<VARIES>) -> Result<Self> {
        let plain = Self::plain();
        let any_way = if VARIES { Spread::between(0.0, 360.0) } else { Spread::exactly(0.0) };
        let launch = match (keys.velocity, keys.speed, keys.angle) {
            (Some(_), Some(_), _) => return Err(Fault::not_both("velocity", "speed")),
            (_, None, Some(_)) => {
                let cause = "this is the direction of `speed`, which is missing";
                return Err(Fault::new(cause).under("angle"));
            }
            (None, Some(speed), angle) => {
                Launch::Aimed { speed: speed.0, degrees: angle.map_or(any_way, |it| it.0) }
            }
            (Some(Vector(x, y)), None, None) => Launch::Velocity([x.0, y.0]),
            (None, None, None) => plain.launch,
        };
        Ok(Self {
            launch,
            mass: keys.mass.map(|it| it.0),
            restitution: keys.restitution.map_or(plain.restitution, |it| it.0),
            friction: keys.friction.map_or(plain.friction, |it| it.0),
            rolling_resistance: keys.rolling_resistance.map_or(plain.rolling_resistance, |it| it.0),
            gravity_scale: keys.gravity_scale.map_or(plain.gravity_scale, |it| it.0),
            spin: keys.spin.map_or(plain.spin, |it| it.0),
            force: keys.force.map_or(plain.force, |Vector(x, y)| [x.0, y.0]),
            layers: layers.into(),
        })
    }
}
