//! What a scene says about how it is shown.

use bouncy_core::Vec2;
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
    pub labels: Vec<SceneLabel>,
}

impl Look {
    pub(crate) const BACKGROUND: Color = Color::rgb(0x12, 0x16, 0x22);

    /// The colour of an obstacle that names none.
    pub(crate) fn obstacle_color(&self) -> Color {
        let dark = self.background.luminance() < 0.5;
        if dark { Color::rgb(0x9a, 0xa5, 0xbd) } else { Color::rgb(0x45, 0x4d, 0x60) }
    }
}

/// A line of text at a place in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneLabel {
    /// Free of control characters, and perhaps empty.
    pub text: String,
    /// Halfway up the letters.
    pub position: Vec2,
    /// `None` suits the background.
    pub color: Option<Color>,
    pub align: Align,
}

/// The part of a label that is at its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Align {
    Left,
    #[default]
    Center,
    Right,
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
