//! Draws a scene's own labels.

use bouncy_core::{Vec2, vec2};

use super::{Label, Layer, Rect, View, theme, width};
use crate::look::{Align, SceneLabel};
use crate::{Color, Simulation};

/// In pixels: rounding may leave letters this far over a side, or over their neighbours.
const SLACK: f32 = 0.01;

impl View {
    pub(super) fn draw_labels(&self, simulation: &Simulation, layer: &mut Layer) {
        let (look, mut taken) = (simulation.look(), Vec::<Rect>::new());
        let paragraphs = look.labels.chunk_by(|above, below| above.position == below.position);
        for (row, label) in paragraphs.flat_map(|lines| lines.iter().enumerate()) {
            let Some(area) = self.place_label(label, row) else { continue };
            // Letters keep their size as the scene shrinks, and could not be read on each other.
            if taken.iter().any(|other| other.grown(-SLACK).overlaps(area)) {
                continue;
            }
            taken.push(area);
            let color = label.color.unwrap_or(theme::ink_on(look.background));
            let mut line = Layer::new(area, layer.background);
            line.write(self.screen, (0, 0), &label.text, color);
            layer.labels.append(&mut line.labels);
        }
    }

    /// Nowhere if its position is out of sight. Otherwise it slides as far as it must to be read,
    /// and lies so many rows lower.
    fn place_label(&self, label: &SceneLabel, row: usize) -> Option<Rect> {
        let (anchor, free, step) =
            (self.camera.pixel(label.position), self.free_area(), self.text_step());
        let room = Rect { min: snapped(free.min, step, f32::ceil), max: free.max };
        let columns = width(&label.text).min((room.size().x / self.screen.cell.x) as usize);
        let size = self.screen.cells(columns, 1);
        if !free.contains(anchor) || columns == 0 || size.y > room.size().y {
            return None;
        }
        let before = match label.align {
            Align::Left => 0.0,
            Align::Center => size.x / 2.0,
            Align::Right => size.x,
        };
        let corners = Rect { min: room.min, max: snapped(room.max - size, step, f32::floor) };
        let min = corners.nearest(snapped(anchor - vec2(before, size.y / 2.0), step, f32::round));
        let min = min + self.screen.cells(0, row);
        (min.y <= corners.max.y + SLACK).then_some(Rect { min, max: min + size })
    }

    /// A few letters centred on a pixel, if they fit in the free area.
    pub(super) fn sign_at(&self, center: Vec2, text: &str, color: Color) -> Option<(Label, Rect)> {
        let size = self.screen.cells(width(text), 1);
        let min = snapped(center - size / 2.0, self.text_step(), f32::round);
        let (area, free) = (Rect { min, max: min + size }, self.free_area().grown(SLACK));
        let fits = free.contains(area.min) && free.contains(area.max);
        fits.then(|| (Label { position: min, text: text.to_owned(), color }, area))
    }

    /// Letters lie on whole pixels, or in a terminal on whole cells.
    fn text_step(&self) -> Vec2 {
        if self.screen.is_coarse() { self.screen.cell } else { self.screen.grain }
    }
}

fn snapped(point: Vec2, step: Vec2, round: fn(f32) -> f32) -> Vec2 {
    vec2(round(point.x / step.x) * step.x, round(point.y / step.y) * step.y)
}
