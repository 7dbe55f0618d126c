//! A type for each kind of number, which refuses what is outside its limits.

use std::fmt::Display;
use std::ops::RangeInclusive;

use bouncy_core::limits::*;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};

use crate::limits::{MASS, MAX_ACROSS, MAX_BALLS, MAX_NUMBER, MAX_START, PER_SECOND, RADIUS, RATE};
use crate::scene::fault::invalid;

/// Any of the types below that holds an `f32`.
pub trait Number: Copy + From<f32> + Into<f32> + DeserializeOwned + Serialize {}

impl<N: Copy + From<f32> + Into<f32> + DeserializeOwned + Serialize> Number for N {}

const DEGREES: RangeInclusive<f32> = either_way(1e9);

macro_rules! numbers {
    ($read:ident -> $inner:ty { $($name:ident: $range:expr,)* }) => {$(
        #[derive(Clone, Copy, Serialize)]
        pub struct $name(pub $inner);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
                $read(value, $range).map(Self)
            }
        }

        impl From<$inner> for $name {
            fn from(number: $inner) -> Self {
                Self(number)
            }
        }

        impl From<$name> for $inner {
            fn from(number: $name) -> Self {
                number.0
            }
        }
    )*};
}

numbers!(single -> f32 {
    Coordinate: either_way(MAX_COORDINATE),
    Side: MIN_RADIUS..=MAX_BOUND,
    Gravity: either_way(MAX_GRAVITY),
    GravityScale: either_way(MAX_GRAVITY_SCALE),
    Rate: RATE,
    Damping: 0.0..=MAX_DAMPING,
    Radius: RADIUS,
    ObstacleRadius: 0.0..=MAX_RADIUS,
    Mass: MASS,
    Speed: 0.0..=MAX_SPEED,
    Velocity: either_way(MAX_SPEED),
    SurfaceSpeed: 0.0..=MAX_SURFACE_SPEED,
    SurfaceVelocity: either_way(MAX_SURFACE_SPEED),
    Spin: either_way(MAX_SPIN),
    ObstacleSpin: either_way(MAX_OBSTACLE_SPIN),
    FlipperSpeed: 0.0..=MAX_OBSTACLE_SPIN,
    Amplitude: either_way(MAX_AMPLITUDE),
    Frequency: 0.0..=MAX_FREQUENCY,
    Degrees: DEGREES,
    Restitution: 0.0..=MAX_RESTITUTION,
    Friction: 0.0..=MAX_FRICTION,
    Length: 0.0..=MAX_COORDINATE,
    Stiffness: 0.0..=MAX_STIFFNESS,
    Strength: either_way(MAX_STRENGTH),
    Force: either_way(MAX_FORCE),
    Air: 0.0..=MAX_AIR,
    TableFriction: 0.0..=MAX_GRAVITY,
});

numbers!(double -> f64 {
    // Degrees need more digits than the radians that they must read back to.
    Rotation: DEGREES,
    // A flipper goes the shorter way round.
    Swing: either_way(179.0),
    PerSecond: PER_SECOND,
    Start: 0.0..=MAX_START,
});

numbers!(whole -> u64 {
    Version: 1..=u64::MAX,
    Seed: 0..=u64::MAX,
    Count: 0..=MAX_BALLS as u64,
    Layer: 1..=u32::BITS.into(),
    BallNumber: 0..=MAX_BALLS as u64 - 1,
});

numbers!(whole -> u8 {
    Numeral: 0..=MAX_NUMBER,
});

numbers!(whole -> i32 {
    Boxes: -MAX_ACROSS..=MAX_ACROSS,
});

const fn either_way(limit: f32) -> RangeInclusive<f32> {
    -limit..=limit
}

fn single<'de, D: Deserializer<'de>>(
    value: D,
    range: RangeInclusive<f32>,
) -> Result<f32, D::Error> {
    let number = f32::deserialize(value)?;
    check(number, &range).map(|()| number)
}

fn double<'de, D: Deserializer<'de>>(
    value: D,
    range: RangeInclusive<f32>,
) -> Result<f64, D::Error> {
    let number = f64::deserialize(value)?;
    check(number as f32, &range).map(|()| number)
}

fn whole<'de, D: Deserializer<'de>, N: TryFrom<i128> + PartialOrd + Display>(
    value: D,
    range: RangeInclusive<N>,
) -> Result<N, D::Error> {
    let number = N::try_from(i128::deserialize(value)?).ok();
    number.filter(|it| range.contains(it)).ok_or_else(|| out_of_range(range.start(), range.end()))
}

fn check<E: Error>(number: f32, range: &RangeInclusive<f32>) -> Result<(), E> {
    match range.contains(&number) {
        true => Ok(()),
        false => Err(out_of_range(short(*range.start()), short(*range.end()))),
    }
}

fn out_of_range<E: Error>(low: impl Display, high: impl Display) -> E {
    invalid("out of range", &format!("the limits are {low} and {high}"))
}

fn short(number: f32) -> String {
    let plain = number == 0.0 || (1e-3..=1e6).contains(&number.abs());
    if plain { number.to_string() } else { format!("{number:e}") }
}
