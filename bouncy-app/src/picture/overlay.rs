//! The things that can be shown with a scene.

use serde::{Deserialize, Serialize};

/// Something shown on or beside the balls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Overlay {
    /// Recent paths
    Trails,
    /// Velocity arrows
    Arrows,
    /// A mark that turns with each ball
    Spin,
    /// Colour by speed
    Speed,
    /// A plot of kinetic, potential and total energy
    Energy,
    /// Speeds, under the Maxwell-Boltzmann curve
    Histogram,
    /// The pressure on the walls
    Pressure,
    /// The number of impacts
    Impacts,
}

/// The overlays that are on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlays(u8);

impl Overlays {
    /// Whether `overlay` is on.
    pub fn contains(self, overlay: Overlay) -> bool {
        self.0 >> overlay as u8 & 1 == 1
    }

    /// Turns `overlay` on.
    pub fn insert(&mut self, overlay: Overlay) {
        self.0 |= 1 << overlay as u8;
    }

    pub(crate) fn toggle(&mut self, overlay: Overlay) {
        self.0 ^= 1 << overlay as u8;
    }
}

impl FromIterator<Overlay> for Overlays {
    fn from_iter<I: IntoIterator<Item = Overlay>>(overlays: I) -> Self {
        let mut all = Self::default();
        overlays.into_iter().for_each(|overlay| all.insert(overlay));
        all
    }
}
