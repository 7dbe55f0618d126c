//! What to draw: a simulation and its overlays as plain shapes, which any frontend can show.

mod arrows;
mod attractors;
mod balls;
mod camera;
mod chamber;
mod digits;
mod export;
#[cfg(feature = "font")]
mod font;
mod gauges;
mod geometry;
mod grid;
mod labels;
mod links;
mod log;
mod markings;
mod marks;
mod motion;
mod obstacles;
mod panels;
mod readout;
mod rope;
mod signs;
mod stage;
mod stretch;
mod text;
pub mod theme;
mod trails;
mod view;

use bouncy_core::Vec2;

pub(crate) use balls::ARROW_SECONDS;
pub(crate) use camera::Camera;
#[cfg(feature = "font")]
pub use font::Font;
pub use geometry::{Curve, Rect, Screen};
pub(crate) use grid::rounded_to;
pub(crate) use readout::kinetic_energy;
pub use readout::{BallPlot, Plot, Readout, Row};
pub(crate) use rope::Sag;
pub(crate) use text::width;
pub use text::{Label, round_step, rounded};
pub use view::View;

use crate::Color;

/// One frame, in pixels from the top left corner.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    /// Back to front. The first is the scene and fills the screen; a viewer's last is its status
    /// line.
    pub layers: Vec<Layer>,
}

impl Picture {
    /// Every layer but the last.
    pub fn above_status_line(&self) -> &[Layer] {
        self.layers.split_last().map_or(&[], |(_, rest)| rest)
    }
}

/// An opaque rectangle and what is drawn on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Where it is. Its shapes never leave it, except at the sides of the screen.
    pub area: Rect,
    /// Fills the area first.
    pub background: Color,
    /// Back to front.
    pub shapes: Vec<Shape>,
    /// Drawn over the shapes.
    pub labels: Vec<Label>,
}

impl Layer {
    pub(crate) fn new(area: Rect, background: Color) -> Self {
        Self { area, background, shapes: Vec::new(), labels: Vec::new() }
    }

    /// Adds a line as thin as the frontend can draw.
    pub(crate) fn hairline(&mut self, from: Vec2, to: Vec2, color: Color) {
        self.shapes.push(Shape::Line { from, to, radius: 0.0, color });
    }

    /// Cuts lines short that run far outside, since no frontend can draw them at any length.
    pub(crate) fn trim_lines(&mut self) {
        let margin = self.area.size().length();
        self.shapes.retain_mut(|shape| match shape {
            Shape::Line { from, to, radius, .. } => {
                let part = self.area.grown(margin + *radius).clip([*from, *to]);
                part.map(|ends| [*from, *to] = ends).is_some()
            }
            _ => true,
        });
    }

    /// Adds a line through `points`.
    pub(crate) fn path(&mut self, points: impl Iterator<Item = Vec2>, radius: f32, color: Color) {
        points.reduce(|from, to| {
            self.shapes.push(Shape::Line { from, to, radius, color });
            to
        });
    }
}

/// Something filled with one colour. However small, a disc or a line must stay visible.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A rectangle, used as a backdrop.
    Rect { area: Rect, color: Color },
    /// A disc.
    Disc { center: Vec2, radius: f32, color: Color },
    /// A line with round ends, twice `radius` thick.
    Line { from: Vec2, to: Vec2, radius: f32, color: Color },
    /// The same along a curve. Drawn as separate lines, its smooth rims would ripple where those
    /// overlap. One that is too large or too thick for this does come as lines.
    Arc { curve: Curve, radius: f32, color: Color },
}
