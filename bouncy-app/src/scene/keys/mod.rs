//! The keys of a scene file. Each is one field here, which serde both reads and writes.
//!
//! A field's name is the key, and its type gives the forms and the limits of the value. An
//! `Option` may be left out. Tables that share keys hold them as a [`Both`].

mod angles;
mod ball;
mod label;
mod link;
mod numbers;
mod obstacle;
mod shape;
mod spawn;
mod surface;
mod values;
mod world;

use serde::{Deserialize, Serialize};

pub use ball::BallKeys;
pub use label::LabelKeys;
pub use link::{AttractorKeys, LinkKeys};
pub use obstacle::ObstacleKeys;
pub use shape::{ArcKeys, PegKeys, PolylineKeys, SegmentKeys, ShapeKeys};
pub use spawn::{Defaults, RecipeKeys, SpawnKeys};
pub use world::{EdgeKeys, HeadKeys, WorldKeys};

use super::forms::Both;
use super::node::keys_of;

/// A whole file.
pub type FileKeys = Both<HeadKeys, Tables>;

/// The tables of a file, or of a piece of one.
#[derive(Default, Deserialize, Serialize)]
pub struct Tables {
    pub world: Option<WorldKeys>,
    pub edges: Option<EdgeKeys>,
    pub ball: Option<Vec<BallKeys>>,
    pub segment: Option<Vec<Both<SegmentKeys, ObstacleKeys>>>,
    pub peg: Option<Vec<Both<PegKeys, ObstacleKeys>>>,
    pub arc: Option<Vec<Both<ArcKeys, ObstacleKeys>>>,
    pub polyline: Option<Vec<Both<PolylineKeys, ObstacleKeys>>>,
    pub link: Option<Vec<LinkKeys>>,
    pub attractor: Option<Vec<AttractorKeys>>,
    pub label: Option<Vec<LabelKeys>>,
    pub spawn: Option<Vec<SpawnKeys>>,
    pub click: Option<RecipeKeys>,
}

/// Where a key should have been, if it has only one place.
pub fn home_of(key: &str) -> Option<&'static str> {
    let homes = [
        (keys_of::<HeadKeys>(), "at the top of the file, before any table"),
        (keys_of::<WorldKeys>(), "under [world]"),
        (keys_of::<EdgeKeys>(), "under [edges]"),
    ];
    homes.into_iter().find(|(keys, _)| keys.contains(&key)).map(|(_, home)| home)
}

/// The value of a key that is written only where leaving it out would say something else.
fn unless<T: PartialEq, Key: From<T>>(default: T, value: T) -> Option<Key> {
    (value != default).then(|| value.into())
}
