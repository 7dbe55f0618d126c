//! Random balls: what `[[spawn]]` and `[click]` describe.

use bouncy_core::{Ball, Bounds, Layers, SeededRng, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::polygon::Polygon;
use crate::limits::{MASS, RADIUS};
use crate::seams::Seams;
use crate::{Color, Paint};

/// A `[[spawn]]` table.
#[derive(Clone, Debug, PartialEq)]
pub struct Spawn {
    pub recipe: Recipe,
    pub timing: Timing,
    pub line: Line,
}

/// Where a table was in its file. It is for messages, and makes no two scenes differ.
#[derive(Clone, Copy, Debug)]
pub struct Line(pub usize);

impl PartialEq for Line {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    /// All are there from the start.
    Burst {
        count: usize,
        arrange: Arrange,
    },
    Stream(Flow),
}

/// What is left of a stream.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flow {
    /// `None` is endless.
    pub count: Option<u64>,
    pub per_second: f64,
    /// Seconds until the next ball.
    pub start: f64,
}

/// How the balls of a burst are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Arrange {
    #[default]
    Random,
    Grid,
    Hex,
}

/// Where new balls go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Region {
    /// The least and greatest x, then y. An axis without them spans the box.
    Area([Option<[f32; 2]>; 2]),
    /// Across the box, with each centre one diameter above the top.
    Above,
    Pointer,
}

impl Region {
    pub const BOX: Self = Self::Area([None; 2]);

    /// What a ball of `radius` must lie within, in a box of `size`.
    pub fn bounds(self, size: Vec2, radius: f32) -> Bounds {
        let [x, y] = match self {
            Self::Area(spans) => spans,
            Self::Above => [None, Some([-2.0 * radius; 2])],
            Self::Pointer => [None; 2],
        };
        let (x, y) = (x.unwrap_or([0.0, size.x]), y.unwrap_or([0.0, size.y]));
        Bounds::new(vec2(x[0], y[0]), vec2(x[1], y[1]))
    }

    /// Cut to one period along each periodic axis, so that it does not overlap its own image.
    pub fn once_round(self, seams: Seams) -> Self {
        let Self::Area([x, y]) = self else { return self };
        let cut = |span: Option<[f32; 2]>, period: f32| {
            span.map(|[low, high]| [low, if period > 0.0 { high.min(low + period) } else { high }])
        };
        Self::Area([cut(x, seams.period.x), cut(y, seams.period.y)])
    }

    /// Where its centre may be: midway, along an axis that is too short for the ball.
    pub fn centers(self, size: Vec2, radius: f32) -> Bounds {
        let Bounds { min, max, .. } = self.bounds(size, radius);
        let inset = |low: f32, high: f32| match (low + radius, high - radius) {
            (first, last) if first <= last => (first, last),
            _ => (low.midpoint(high), low.midpoint(high)),
        };
        let (x, y) = (inset(min.x, max.x), inset(min.y, max.y));
        Bounds::new(vec2(x.0, y.0), vec2(x.1, y.1))
    }
}

/// A number that differs from ball to ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub ends: [f32; 2],
    /// The ends belong to the smallest and the largest radius. Otherwise chance decides.
    pub by_radius: bool,
}

impl Spread {
    pub const fn between(first: f32, second: f32) -> Self {
        Self { ends: [first, second], by_radius: false }
    }

    pub const fn exactly(value: f32) -> Self {
        Self::between(value, value)
    }

    pub fn least(self) -> f32 {
        self.ends[0].min(self.ends[1])
    }

    pub fn most(self) -> f32 {
        self.ends[0].max(self.ends[1])
    }

    fn at(self, share: f32) -> f32 {
        (self.ends[0] + (self.ends[1] - self.ends[0]) * share).clamp(self.least(), self.most())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Launch {
    Velocity([Spread; 2]),
    Aimed { speed: Spread, degrees: Spread },
}

/// Whole quarter turns are taken apart, so that 90° is straight down to the last bit.
pub(crate) fn aimed(speed: f32, degrees: f32) -> Vec2 {
    let quarters = (f64::from(degrees) / 90.0).round();
    let rest = (f64::from(degrees) - 90.0 * quarters).to_radians();
    let turn = |v: Vec2, _| vec2(0.0 - v.y, v.x);
    (0..quarters.rem_euclid(4.0) as u8).fold(Vec2::from_angle(rest as f32) * speed, turn)
}

/// All that there is to a ball but its place, size and colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Traits {
    pub launch: Launch,
    /// `None` is by area.
    pub mass: Option<Spread>,
    pub restitution: Spread,
    pub friction: Spread,
    pub rolling_resistance: Spread,
    pub gravity_scale: Spread,
    pub spin: Spread,
    pub force: [Spread; 2],
    pub layers: Layers,
}

impl Traits {
    /// Those of a ball that is given none.
    pub fn plain() -> Self {
        Self { mass: None, ..Self::of(&Ball::new(Vec2::ZERO, 1.0)) }
    }

    pub fn of(ball: &Ball) -> Self {
        Self {
            launch: Launch::Velocity([ball.velocity.x, ball.velocity.y].map(Spread::exactly)),
            mass: Some(Spread::exactly(ball.mass)),
            restitution: Spread::exactly(ball.restitution),
            friction: Spread::exactly(ball.friction),
            rolling_resistance: Spread::exactly(ball.rolling_resistance),
            gravity_scale: Spread::exactly(ball.gravity_scale),
            spin: Spread::exactly(ball.spin),
            force: [Spread::exactly(0.0); 2],
            layers: ball.layers,
        }
    }

    pub fn has_force(&self) -> bool {
        self.force != [Spread::exactly(0.0); 2]
    }

    /// A ball at the origin. What a seed gives depends on the number and order of the draws.
    pub fn ball(&self, radius: f32, mut draw: impl FnMut(Spread) -> f32) -> Ball {
        let mut ball = Ball::new(Vec2::ZERO, radius).with_layers(self.layers);
        ball.velocity = match self.launch {
            Launch::Velocity([x, y]) => vec2(draw(x), draw(y)),
            Launch::Aimed { speed, degrees } => aimed(draw(speed), draw(degrees)),
        };
        ball.mass = self.mass.map_or(ball.mass, &mut draw);
        ball.restitution = draw(self.restitution);
        ball.friction = draw(self.friction);
        ball.rolling_resistance = draw(self.rolling_resistance);
        ball.gravity_scale = draw(self.gravity_scale);
        ball.spin = draw(self.spin);
        ball
    }
}

/// What picks a ball's colour from a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorBy {
    Chance,
    X,
    Y,
    Radius,
}

/// How to make a random ball.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub region: Region,
    /// The part of the region that balls must lie in, if not all of it.
    pub polygon: Option<Polygon>,
    pub radius: Spread,
    pub traits: Traits,
    /// Never empty.
    pub colors: Vec<Color>,
    pub color_by: ColorBy,
    pub outline: Option<Color>,
}

impl Recipe {
    /// A ball that has yet to be given a position.
    pub fn sample(&self, rng: &mut SeededRng) -> Ball {
        let bigness = rng.uniform(0.0, 1.0);
        self.traits.ball(self.radius.at(bigness), |spread| {
            spread.at(if spread.by_radius { bigness } else { rng.uniform(0.0, 1.0) })
        })
    }

    /// Whether a ball that is in the region is in the polygon too, if there is one.
    pub fn admits(&self, ball: &Ball) -> bool {
        self.polygon.as_ref().is_none_or(|polygon| polygon.holds(ball))
    }

    /// The steady force on one of its balls. A recipe that has none draws nothing.
    pub fn force(&self, ball: &Ball, rng: &mut SeededRng) -> Option<Vec2> {
        let (least, range) = (self.radius.least(), self.radius.most() - self.radius.least());
        let bigness = if range > 0.0 { (ball.radius - least) / range } else { 0.0 };
        let draw = |it: Spread| it.at(if it.by_radius { bigness } else { rng.uniform(0.0, 1.0) });
        self.traits.has_force().then(|| self.traits.force.map(draw).into())
    }

    /// The colours of a ball that has been placed in a box of `size`.
    pub fn paint(&self, ball: &Ball, size: Vec2, rng: &mut SeededRng) -> Paint {
        let Bounds { min, max, .. } = self.region.bounds(size, ball.radius);
        let along = |value: f32, low: f32, high: f32| {
            Color::gradient(
                &self.colors,
                if high > low { (value - low) / (high - low) } else { 0.0 },
            )
        };
        let fill = match self.color_by {
            ColorBy::Chance => {
                let pick = rng.uniform(0.0, self.colors.len() as f32) as usize;
                self.colors[pick % self.colors.len()]
            }
            ColorBy::X => along(ball.position.x, min.x, max.x),
            ColorBy::Y => along(ball.position.y, min.y, max.y),
            ColorBy::Radius => along(ball.radius, self.radius.least(), self.radius.most()),
        };
        Paint { outline: self.outline, ..Paint::plain(fill) }
    }

    /// Scales the radius, at the same density.
    pub fn scale(&mut self, factor: f32) {
        let scaled = |ends: [f32; 2], factor: f32, range: std::ops::RangeInclusive<f32>| {
            ends.map(|end| (end * factor).max(*range.start()).min(*range.end()))
        };
        self.radius.ends = scaled(self.radius.ends, factor, RADIUS);
        if let Some(mass) = &mut self.traits.mass {
            mass.ends = scaled(mass.ends, factor * factor, MASS);
        }
    }

    pub fn change_restitution(&mut self, change: impl Fn(f32) -> f32) {
        let restitution = &mut self.traits.restitution;
        restitution.ends = restitution.ends.map(change);
    }
}
