//! How large the panels are on a canvas.

use bouncy_core::Vec2;
use bouncy_lab::Atlas;
use egui::{Pos2, Rect};
use serde::Deserialize;

use crate::frame::Area;

/// Fingers need larger buttons.
const FOR_FINGERS: f32 = 1.2;
/// Beside the scene's text on a laptop, the panels shrink this far to keep their labels.
const SMALLEST: f32 = 0.85;
/// In CSS pixels. A scene's labels shrink with a narrow picture, or they would cover it.
const TEXT_HEIGHTS: [f32; 2] = [11.0, 16.0];
const TEXT_HEIGHTS_ACROSS: f32 = 46.0;

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
pub struct Canvas {
    /// In real pixels.
    pub size: [f32; 2],
    /// Real pixels to a CSS pixel.
    pub density: f32,
    pub is_for_fingers: bool,
}

impl Default for Canvas {
    fn default() -> Self {
        Self { size: [1100.0, 720.0], density: 1.0, is_for_fingers: false }
    }
}

impl Canvas {
    /// CSS pixels to one of the panels' points.
    fn zoom(self) -> f32 {
        // A little less than fits, which rounding cannot undo.
        let (size, roomy) = (Vec2::from(self.size) / self.density, bouncy_lab::ROOMY * 1.01);
        match (size.x / roomy.x).min(size.y / roomy.y) {
            _ if self.is_for_fingers && size.y > size.x => FOR_FINGERS,
            fitting @ SMALLEST..1.0 if !self.is_for_fingers => fitting,
            _ => 1.0,
        }
    }

    pub fn pixels_per_point(self) -> f32 {
        self.zoom() * self.density
    }

    /// Of the letters in the scene, in pixels.
    pub fn text_height(self) -> f32 {
        let [least, most] = TEXT_HEIGHTS.map(|height| height * self.density);
        (self.size[0] / TEXT_HEIGHTS_ACROSS)
            .max(least)
            .min(most)
            .round()
            .clamp(1.0, Atlas::MAX_TEXT_HEIGHT)
    }

    pub fn point(self, css: [f32; 2]) -> Pos2 {
        Pos2::from(css) / self.zoom()
    }

    pub fn area(self, points: Rect) -> Area {
        [points.min.x, points.min.y, points.width(), points.height()].map(|it| it * self.zoom())
    }
}
