//! The keys of `[[spawn]]` and `[click]`.

use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::ball::TraitKeys;
use super::numbers::{Coordinate, Count, PerSecond, Radius, Start};
use super::values::{Css, Range, Vector};
use crate::Color;
use crate::color::PALETTE;
use crate::limits::{MAX_COLORS, MAX_CORNERS, too_many};
use crate::scene::fault::{self, Fault, expected};
use crate::scene::forms::{Both, OrList, OrTable, Several};
use crate::scene::polygon::Polygon;
use crate::scene::recipe::{Arrange, ColorBy, Flow, Recipe, Region, Spawn, Spread, Timing};

pub type SpawnKeys = Both<TimingKeys, RecipeKeys>;

impl SpawnKeys {
    pub fn of(spawn: &Spawn) -> Self {
        let own = match spawn.timing {
            Timing::Burst { count, arrange } => TimingKeys {
                count: Some(Count(count as u64)),
                arrange: Some(arrange),
                ..TimingKeys::default()
            },
            Timing::Stream(flow) => TimingKeys {
                count: flow.count.map(Count),
                arrange: None,
                per_second: Some(flow.per_second.into()),
                start: Some(flow.start.into()),
            },
        };
        Self { own, shared: RecipeKeys::of(&spawn.recipe) }
    }
}

#[derive(Default, Deserialize, Serialize)]
pub struct TimingKeys {
    count: Option<Count>,
    arrange: Option<Arrange>,
    per_second: Option<PerSecond>,
    start: Option<Start>,
}

impl TimingKeys {
    pub fn timing(&self) -> fault::Result<Timing> {
        match self.per_second {
            Some(_) if self.arrange.is_some() => Err(Fault::not_both("per_second", "arrange")),
            Some(per_second) => Ok(Timing::Stream(Flow {
                count: self.count.map(u64::from),
                per_second: per_second.into(),
                start: self.start.map_or(0.0, f64::from),
            })),
            None if self.start.is_some() => {
                let cause = "only a stream has a start, and `per_second` is missing";
                Err(Fault::new(cause).under("start"))
            }
            None => Ok(Timing::Burst {
                count: self.count.ok_or_else(|| Fault::missing("count"))?.0 as usize,
                arrange: self.arrange.unwrap_or_default(),
            }),
        }
    }
}

pub type RecipeKeys = Both<RandomKeys, TraitKeys<true>>;

/// What a random ball does not take in the same form as a listed one.
#[derive(Default, Deserialize, Serialize)]
pub struct RandomKeys {
    position: Option<Vector<Coordinate>>,
    region: Option<Region>,
    polygon: Option<Polygon>,
    radius: Option<Range<Radius>>,
    color: Option<OrTable<Colors, GradientKeys>>,
    outline: Option<Css>,
}

/// What a recipe's table is read against.
pub struct Defaults<Radius: Fn(Region) -> Spread> {
    /// [`Region::Pointer`] is allowed only where it is the default.
    pub region: Region,
    pub radius: Radius,
    pub background: Color,
}

impl RecipeKeys {
    pub fn of(recipe: &Recipe) -> Self {
        let colors = Colors(recipe.colors.iter().copied().map(Css::from).collect());
        let none = GradientKeys::default();
        let color = match recipe.color_by {
            ColorBy::Chance => OrTable::Other(colors),
            ColorBy::X => OrTable::Table(GradientKeys { by_x: Some(colors), ..none }),
            ColorBy::Y => OrTable::Table(GradientKeys { by_y: Some(colors), ..none }),
            ColorBy::Radius => OrTable::Table(GradientKeys { by_radius: Some(colors), ..none }),
        };
        let own = RandomKeys {
            position: None,
            region: recipe.polygon.is_none().then_some(recipe.region),
            polygon: recipe.polygon.clone(),
            radius: Some(recipe.radius.into()),
            color: Some(color),
            outline: recipe.outline.map(Css::from),
        };
        Self { own, shared: recipe.traits.into() }
    }

    pub fn recipe(self, defaults: &Defaults<impl Fn(Region) -> Spread>) -> fault::Result<Recipe> {
        let Self { own: keys, shared: traits } = self;
        let region = match (&keys.polygon, keys.position, keys.region) {
            (Some(_), Some(_), _) => return Err(Fault::not_both("position", "polygon")),
            (Some(_), _, Some(_)) => return Err(Fault::not_both("region", "polygon")),
            (Some(polygon), None, None) => polygon.region(),
            (None, Some(_), Some(_)) => return Err(Fault::not_both("position", "region")),
            (None, Some(Vector(x, y)), None) => Region::Area([Some([x.0; 2]), Some([y.0; 2])]),
            (None, None, Some(Region::Pointer)) if defaults.region != Region::Pointer => {
                return Err(Fault::new("only [click] has a pointer").under("region"));
            }
            (None, None, region) => region.unwrap_or(defaults.region),
        };
        let (Colors(colors), color_by) = match keys.color {
            None => (Colors(PALETTE.map(Css::from).into()), ColorBy::Chance),
            Some(OrTable::Other(colors)) => (colors, ColorBy::Chance),
            Some(OrTable::Table(keys)) => keys.gradient().map_err(|fault| fault.under("color"))?,
        };
        Ok(Recipe {
            region,
            polygon: keys.polygon,
            radius: keys.radius.map_or_else(|| (defaults.radius)(region), |range| range.0),
            traits: traits.try_into()?,
            colors: colors.iter().map(|color| color.over(defaults.background)).collect(),
            color_by,
            outline: keys.outline.map(|color| color.over(defaults.background)),
        })
    }
}

/// Never empty.
#[derive(Deserialize, Serialize)]
#[serde(try_from = "Several<Css>")]
struct Colors(Vec<Css>);

impl TryFrom<Several<Css>> for Colors {
    type Error = String;

    fn try_from(Several(colors): Several<Css>) -> Result<Self, String> {
        match colors.len() {
            0 => Err("expected at least one colour".to_owned()),
            1..=MAX_COLORS => Ok(Self(colors)),
            _ => Err(too_many(MAX_COLORS, "colours")),
        }
    }
}

#[derive(Default, Deserialize, Serialize)]
struct GradientKeys {
    by_x: Option<Colors>,
    by_y: Option<Colors>,
    by_radius: Option<Colors>,
}

impl GradientKeys {
    fn gradient(self) -> fault::Result<(Colors, ColorBy)> {
        match (self.by_x, self.by_y, self.by_radius) {
            (Some(stops), None, None) => Ok((stops, ColorBy::X)),
            (None, Some(stops), None) => Ok((stops, ColorBy::Y)),
            (None, None, Some(stops)) => Ok((stops, ColorBy::Radius)),
            _ => Err(Fault::new("give just one of by_x, by_y and by_radius")),
        }
    }
}

impl<'de> Deserialize<'de> for Polygon {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        match OrList::<IgnoredAny, Vec<Vector<Coordinate>>>::deserialize(value)? {
            OrList::List(corners) if corners.len() > MAX_CORNERS => {
                Err(Error::custom(too_many(MAX_CORNERS, "corners")))
            }
            OrList::List(corners) if corners.len() >= 3 => {
                Ok(Self(corners.into_iter().map(Into::into).collect()))
            }
            _ => Err(expected("three or more corners, [[x, y], [x, y], [x, y]]")),
        }
    }
}

impl Serialize for Polygon {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.iter().copied().map(Vector::<Coordinate>::from))
    }
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum RegionName {
    Box,
    Above,
    Pointer,
}

#[derive(Deserialize, Serialize)]
struct AxisKeys {
    x: Option<Range<Coordinate>>,
    y: Option<Range<Coordinate>>,
}

impl<'de> Deserialize<'de> for Region {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        let OrList::<_, IgnoredAny>::Other(region) = OrList::deserialize(value)? else {
            return Err(expected("{ x = [left, right], y = [top, bottom] }"));
        };
        Ok(match region {
            OrTable::Other(RegionName::Box) => Self::BOX,
            OrTable::Other(RegionName::Above) => Self::Above,
            OrTable::Other(RegionName::Pointer) => Self::Pointer,
            OrTable::Table(AxisKeys { x, y }) => Self::Area([x, y].map(|it| Some(it?.0.ends))),
        })
    }
}

impl Serialize for Region {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::BOX => RegionName::Box.serialize(out),
            Self::Above => RegionName::Above.serialize(out),
            Self::Pointer => RegionName::Pointer.serialize(out),
            Self::Area(spans) => {
                let range = |[low, high]: [f32; 2]| Spread::between(low, high).into();
                let [x, y] = spans.map(|span| span.map(range));
                AxisKeys { x, y }.serialize(out)
            }
        }
    }
}
