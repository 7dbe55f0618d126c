//! The names of what can be shown besides the scene.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

/// Something drawn besides the balls and obstacles.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, ValueEnum, Deserialize, Serialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Overlay {
    Trails,
    Arrows,
    Spin,
    Speed,
    Energy,
    Histogram,
    Pressure,
    Impacts,
    Momentum,
    Collision,
    Ball,
    Grid,
    Gravity,
    Forces,
    Center,
}
