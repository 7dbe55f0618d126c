//! Draws a grid at round coordinates, with their numbers along the top and the left.

use bouncy_core::{Vec2, vec2};

use super::{Label, Layer, Rect, View, round_step, theme, width};
use crate::{Overlay, Simulation};

/// In characters: the least gap between lines, which leaves room for their numbers.
const LEAST_GAP: f32 = 6.0;

impl View {
    /// With the grid on, the nearest point whose coordinates are round at this zoom.
    pub(crate) fn snapped(&self, point: Vec2) -> Vec2 {
        let step = 0.75 * self.screen.cell.x / self.camera.scale();
        if self.shows(Overlay::Grid) { rounded_to(point, step) } else { point }
    }

    pub(super) fn draw_grid(&self, simulation: &Simulation, inside: Rect, layer: &mut Layer) {
        if !self.shows(Overlay::Grid) {
            return;
        }
        let (free, cell) = (self.free_area(), self.screen.cell);
        let area = Rect { min: free.nearest(inside.min), max: free.nearest(inside.max) };
        let gap = if self.screen.is_coarse() { 1.5 * LEAST_GAP } else { LEAST_GAP };
        let step = round_step(gap * cell.x / self.camera.scale());
        let background = simulation.look().background;
        let [rule, ink] = [0.14, 0.55].map(|it| background.mix(theme::ink_on(background), it));
        let (first, last) = (self.camera.point(area.min), self.camera.point(area.max));
        for (across, down) in [(vec2(1.0, 0.0), vec2(0.0, 1.0)), (vec2(0.0, 1.0), vec2(1.0, 0.0))] {
            let most = (area.size().dot(across) / cell.x) as usize;
            let [from, to] = [first, last].map(|it| (f64::from(it.dot(across)) / step) as i64);
            for value in (from.saturating_add(1)..=to).take(most).map(|it| it as f64 * step) {
                let along = self.camera.pixel(across * value as f32).dot(across);
                let start: Vec2 = across * (along.floor() + 0.5) + down * area.min.dot(down);
                layer.hairline(start, start + down * area.size().dot(down), rule);
                let (position, text) = (start + vec2(2.5, 0.5), (value as f32).to_string());
                if area.contains(position + self.screen.cells(width(&text), 1)) {
                    layer.labels.push(Label { position, text, color: ink });
                }
            }
        }
    }
}

/// Each part as a multiple of a round number that is at least `step`.
pub(crate) fn rounded_to(vector: Vec2, step: f32) -> Vec2 {
    let step = round_step(step);
    [vector.x, vector.y].map(|it| ((f64::from(it) / step).round() * step) as f32 + 0.0).into()
}
