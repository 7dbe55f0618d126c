//! What a scene says about how it is shown.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::{Color, Overlay};

/// The part of a scene that has no effect on its physics.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// Free of control characters, and perhaps empty.
    pub title: String,
    /// Free of control characters, and perhaps empty.
    pub about: String,
    pub background: Color,
    /// The colour of the walls.
    pub border: Option<Color>,
    pub fit: Fit,
    /// The overlays that the scene opens with.
    pub show: Vec<Overlay>,
}

impl Look {
    pub(crate) const BACKGROUND: Color = Color::rgb(0x12, 0x16, 0x22);

    /// The colour of an obstacle that names none.
    pub(crate) fn obstacle_color(&self) -> Color {
        let dark = self.background.luminance() < 0.5;
        if dark { Color::rgb(0x9a, 0xa5, 0xbd) } else { Color::rgb(0x45, 0x4d, 0x60) }
    }
}

/// What happens to the box when the viewer's shape changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fit {
    /// It keeps its size, and the viewer scales it.
    #[default]
    Letterbox,
    /// It grows and shrinks with the viewer.
    Follow,
}
