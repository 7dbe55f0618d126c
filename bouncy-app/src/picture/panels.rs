//! Draws the measures' panels in characters and lines, for a terminal or a picture file.

use bouncy_core::vec2;

use super::readout::{Plot, Readout, Row};
use super::theme::{COOL, DIM, PANEL, RULE};
use super::{Layer, Rect, Screen, Shape, View, rounded, width};
use crate::{Overlay, Simulation};

const MIN_COLUMNS: usize = 22;
/// With numbers on an axis, or two to a row.
const MIN_WIDE_COLUMNS: usize = 28;
const MAX_COLUMNS: usize = 40;
/// With the line of numbers under it.
const PLOT_ROWS: std::ops::RangeInclusive<usize> = 3..=10;
/// The longest that [`rounded`] makes most numbers.
const AXIS_COLUMNS: usize = 6;

/// A layer that is filled from the top down.
struct Panel {
    layer: Layer,
    screen: Screen,
    columns: usize,
    row: usize,
}

impl Panel {
    /// Values are set right, in columns `pitch` apart. A name gives way to them.
    fn line(&mut self, Row { name, values, color }: &Row, pitch: usize) {
        let end =
            |place: usize| (self.columns - 1).saturating_sub((values.len() - 1 - place) * pitch);
        let placed =
            values.iter().enumerate().map(|(place, it)| (end(place).saturating_sub(width(it)), it));
        let room = placed.clone().next().map_or(self.columns, |(left, _)| left).saturating_sub(2);
        let name: String = name.chars().take(room).collect();
        for (left, text) in [(1, &name)].into_iter().chain(placed) {
            self.layer.write(self.screen, (left, self.row), text, *color);
        }
        self.row += 1;
    }

    fn plot(&mut self, plot: &Plot, rows: usize) {
        let (screen, [across, up], last) = (self.screen, plot.bounds, self.row + rows - 1);
        let numbers = up.map(rounded);
        let left = 2 + numbers.iter().map(|it| width(it)).fold(AXIS_COLUMNS, usize::max);
        for (number, row) in numbers.iter().zip([last - 1, self.row]) {
            self.layer.write(screen, (left - 1 - width(number), row), number, DIM);
        }
        let [start, end] = across.map(rounded);
        let end_column = (self.columns - 1).saturating_sub(width(&end));
        let used = self.layer.write(screen, (left, last), &start, DIM);
        if let Some(spare) = end_column.checked_sub(used + plot.across.len() + 2) {
            self.layer.write(screen, (used + 1 + spare / 2, last), plot.across, DIM);
        }
        self.layer.write(screen, (end_column, last), &end, DIM);

        let corner = |column, row| self.layer.area.min + screen.cells(column, row);
        let area = Rect { min: corner(left, self.row), max: corner(self.columns - 1, last) };
        let area = area.grown(-1.5);
        self.row += rows;
        let share = |value: f64, [low, high]: [f64; 2]| ((value - low) / (high - low)) as f32;
        let at = |[x, y]: [f64; 2]| area.plotted(share(x, across).max(0.0), share(y, up));
        self.layer.hairline(at([across[0], 0.0]), at([across[1], 0.0]), RULE);
        self.layer.hairline(area.plotted(0.0, 0.0), area.plotted(0.0, 1.0), RULE);
        let half = vec2(0.4 * area.size().x / plot.bars.len() as f32, 0.0);
        for &[x, y] in plot.bars.iter().filter(|bar| bar[1] > 0.0) {
            let (foot, top) = (at([x, 0.0]), at([x, y]));
            self.layer.shapes.push(match screen.is_coarse() {
                true => Shape::Line { from: foot, to: top, radius: 0.0, color: COOL },
                false => Shape::Rect { area: Rect::spanning(foot - half, top + half), color: COOL },
            });
        }
        for (color, points) in &plot.lines {
            self.layer.path(points.iter().copied().map(at), screen.pen(), *color);
        }
    }

    fn fill(&mut self, readout: &Readout, plot_rows: usize) {
        let lines = || readout.rows.iter().chain([&readout.heading]);
        let pitch = 1 + lines().flat_map(|row| &row.values).map(|it| width(it)).max().unwrap_or(0);
        self.line(&readout.heading, pitch);
        if let Some(plot) = readout.plot.as_ref().filter(|_| plot_rows > 0) {
            self.plot(plot, plot_rows);
        }
        readout.rows.iter().for_each(|row| self.line(row, pitch));
    }
}

impl View {
    /// Plots and tables get a strip of their own where there is room. Mere figures lie over the
    /// scene.
    fn wants_sidebar(&self) -> bool {
        let is_wide = |overlay: &Overlay| overlay.has_plot() || *overlay == Overlay::Collision;
        self.table_rows.is_some() || self.overlays.iter().any(is_wide)
    }

    pub(crate) fn panel_columns(&self) -> usize {
        let columns = self.screen.columns();
        match self.wants_sidebar() {
            true => (columns * 3 / 10).clamp(MIN_WIDE_COLUMNS, MAX_COLUMNS),
            false => MIN_COLUMNS,
        }
        .min(columns.saturating_sub(1))
    }

    pub(super) fn sidebar_width(&self) -> f32 {
        let has_room = self.screen.columns() >= 2 * MIN_WIDE_COLUMNS && self.stage.is_none();
        match has_room && self.wants_sidebar() {
            true => self.screen.cells(self.panel_columns() + 1, 0).x,
            false => 0.0,
        }
    }

    /// Those that fit on the screen, under the table of properties if that is open.
    pub(super) fn panels(&self, simulation: &Simulation) -> Vec<Layer> {
        let (screen, columns) = (self.screen, self.panel_columns());
        if columns < MIN_COLUMNS || self.stage.is_some() {
            return Vec::new();
        }
        // A terminal cannot pad by less than a line.
        let (padding, gap) =
            if screen.is_coarse() { (0.0, screen.cell.y) } else { (screen.cell.x, screen.cell.x) };
        let margin = if screen.is_coarse() { 0.0 } else { gap };
        let mut top = self.table_rows.map_or(margin, |rows| screen.cells(0, rows).y + gap);
        let (bottom, readouts) = (self.free_area().max.y + 0.5, self.readouts(simulation));
        let text_height = |it: &Readout| screen.cells(0, 1 + it.rows.len()).y + 2.0 * padding;
        let taken: f32 = readouts.iter().map(|it| text_height(it) + gap).sum();
        let spare_rows = ((bottom - top - margin + gap - taken) / screen.cell.y) as usize;
        let plots = readouts.iter().filter(|it| it.plot.is_some()).count();
        let plot_rows = Some((spare_rows / plots.max(1)).min(*PLOT_ROWS.end()))
            .filter(|rows| PLOT_ROWS.contains(rows))
            .unwrap_or(0);
        let left = screen.size.x - screen.cells(columns + 1, 0).x;

        let mut layers = Vec::new();
        for readout in &readouts {
            let rows = 1 + readout.rows.len() + readout.plot.as_ref().map_or(0, |_| plot_rows);
            let min = vec2(left, top + padding);
            let area = Rect { min, max: min + screen.cells(columns, rows) };
            if area.max.y + padding > bottom {
                continue;
            }
            let mut panel = Panel { layer: Layer::new(area, PANEL), screen, columns, row: 0 };
            panel.fill(readout, plot_rows);
            panel.layer.area.min.y -= padding;
            panel.layer.area.max.y += padding;
            top = panel.layer.area.max.y + gap;
            layers.push(panel.layer);
        }
        layers
    }
}
