//! The keys at the top of a file, and those of `[world]` and `[edges]`.

use std::collections::BTreeSet;

use bouncy_core::{Boundary, Integrator, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::numbers::{
    Air, Damping, Gravity, Rate, Seed, Side, SurfaceVelocity, TableFriction, Version,
};
use super::surface::SurfaceKeys;
use super::unless;
use super::values::{Css, Text, Vector};
use crate::limits::MAX_TEXT;
use crate::scene::EDGE_NAMES;
use crate::scene::fault::{self, Fault};
use crate::scene::forms::{OrTable, Several};
use crate::{Fit, Look, Overlay, Settings};

/// The newest format that this version reads, and the one that it writes.
const FORMAT: u64 = 1;

#[derive(Deserialize, Serialize)]
pub struct HeadKeys {
    /// First, so that a newer file is refused for its format and not for what that brings.
    format: Option<Format>,
    title: Option<Text<MAX_TEXT>>,
    about: Option<Text<MAX_TEXT>>,
    seed: Option<Seed>,
    show: Option<Several<Overlay>>,
}

impl HeadKeys {
    pub fn of(look: &Look, settings: &Settings) -> Self {
        let text = |text: &String| (!text.is_empty()).then(|| Text(text.clone()));
        Self {
            format: Some(Format(FORMAT)),
            title: text(&look.title),
            about: text(&look.about),
            seed: Some(Seed(settings.seed)),
            show: (!look.show.is_empty()).then(|| Several(look.show.clone())),
        }
    }

    pub fn with(self, world: WorldKeys, edges: EdgeKeys) -> fault::Result<(Look, Settings)> {
        let background = world.background.over(Look::BACKGROUND);
        let show: BTreeSet<_> = self.show.into_iter().flat_map(|show| show.0).collect();
        let look = Look {
            title: self.title.map(|text| text.0).unwrap_or_default(),
            about: self.about.map(|text| text.0).unwrap_or_default(),
            background,
            border: world.border.map(|color| color.over(background)),
            fit: world.fit,
            show: show.into_iter().collect(),
            labels: Vec::new(),
        };
        let settings = Settings {
            seed: self.seed.map_or(0, u64::from),
            size: world.size.into(),
            gravity: world.gravity.into(),
            rate: world.rate.into(),
            integrator: match world.integrator {
                IntegratorName::Exact => Integrator::Exact,
                IntegratorName::Euler => Integrator::Euler,
            },
            collisions: world.collisions,
            sleep: world.sleep,
            drag: world.drag.into(),
            wind: world.wind.into(),
            air: world.air.map_or(0.0, f32::from),
            table_friction: world.table_friction.map_or(0.0, f32::from),
            edges: edges.boundaries().map_err(|fault| fault.under("edges"))?,
        };
        Ok((look, settings))
    }
}

#[derive(Deserialize, Serialize)]
#[serde(try_from = "Version")]
struct Format(u64);

impl TryFrom<Version> for Format {
    type Error = String;

    fn try_from(Version(format): Version) -> Result<Self, String> {
        if format > FORMAT {
            return Err(format!(
                "format {format} is newer than this version of bouncy, which reads format {FORMAT}"
            ));
        }
        Ok(Self(format))
    }
}

#[derive(Deserialize, Serialize)]
#[serde(default)]
pub struct WorldKeys {
    size: Vector<Side>,
    gravity: Vector<Gravity>,
    rate: Rate,
    integrator: IntegratorName,
    collisions: bool,
    sleep: bool,
    drag: Damping,
    wind: Vector<SurfaceVelocity>,
    air: Option<Air>,
    table_friction: Option<TableFriction>,
    background: Css,
    border: Option<Css>,
    fit: Fit,
}

impl Default for WorldKeys {
    fn default() -> Self {
        Self {
            size: vec2(800.0, 600.0).into(),
            gravity: vec2(0.0, 980.0).into(),
            rate: Rate(60.0),
            integrator: IntegratorName::Exact,
            collisions: true,
            sleep: true,
            drag: Damping(0.0),
            wind: Vec2::ZERO.into(),
            air: None,
            table_friction: None,
            background: Look::BACKGROUND.into(),
            border: None,
            fit: Fit::default(),
        }
    }
}

impl WorldKeys {
    pub fn of(look: &Look, settings: &Settings) -> Self {
        Self {
            size: settings.size.into(),
            gravity: settings.gravity.into(),
            rate: settings.rate.into(),
            integrator: match settings.integrator {
                Integrator::Euler => IntegratorName::Euler,
                _ => IntegratorName::Exact,
            },
            collisions: settings.collisions,
            sleep: settings.sleep,
            drag: settings.drag.into(),
            wind: settings.wind.into(),
            air: unless(0.0, settings.air),
            table_friction: unless(0.0, settings.table_friction),
            background: look.background.into(),
            border: look.border.map(Css::from),
            fit: look.fit,
        }
    }
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum IntegratorName {
    Exact,
    Euler,
}

#[derive(Default, Deserialize, Serialize)]
pub struct EdgeKeys {
    left: Option<EdgeValue>,
    right: Option<EdgeValue>,
    top: Option<EdgeValue>,
    bottom: Option<EdgeValue>,
}

impl EdgeKeys {
    pub fn of(settings: &Settings) -> Self {
        let [left, right, top, bottom] = settings.edges.map(|edge| Some(edge.into()));
        Self { left, right, top, bottom }
    }

    fn boundaries(self) -> fault::Result<[Boundary; 4]> {
        let edges = [self.left, self.right, self.top, self.bottom]
            .map(|edge| edge.map_or(Boundary::WALL, Boundary::from));
        let is_periodic = |edge: usize| edges[edge] == Boundary::Periodic;
        let mut pairs = [(0, 1), (1, 0), (2, 3), (3, 2)].into_iter();
        match pairs.find(|&(edge, opposite)| is_periodic(edge) && !is_periodic(opposite)) {
            Some((edge, opposite)) => {
                let opposite = EDGE_NAMES[opposite];
                let cause =
                    format!("a periodic edge needs its opposite: {opposite} = \"periodic\"");
                Err(Fault::new(cause).under(EDGE_NAMES[edge]))
            }
            None => Ok(edges),
        }
    }
}

type EdgeValue = OrTable<BoundaryName, SurfaceKeys>;

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum BoundaryName {
    Wall,
    Wrap,
    Open,
    Drain,
    Periodic,
}

impl From<EdgeValue> for Boundary {
    fn from(value: EdgeValue) -> Self {
        match value {
            OrTable::Table(surface) => Self::Wall(surface.into()),
            OrTable::Other(BoundaryName::Wall) => Self::WALL,
            OrTable::Other(BoundaryName::Wrap) => Self::Wrap,
            OrTable::Other(BoundaryName::Open) => Self::Open,
            OrTable::Other(BoundaryName::Drain) => Self::Drain,
            OrTable::Other(BoundaryName::Periodic) => Self::Periodic,
        }
    }
}

impl From<Boundary> for EdgeValue {
    fn from(boundary: Boundary) -> Self {
        match boundary {
            Boundary::Wall(surface) if boundary != Boundary::WALL => Self::Table(surface.into()),
            Boundary::Wrap => Self::Other(BoundaryName::Wrap),
            Boundary::Open => Self::Other(BoundaryName::Open),
            Boundary::Drain => Self::Other(BoundaryName::Drain),
            Boundary::Periodic => Self::Other(BoundaryName::Periodic),
            _ => Self::Other(BoundaryName::Wall),
        }
    }
}
