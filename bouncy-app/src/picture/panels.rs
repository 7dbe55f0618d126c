//! The plots and figures beside the scene.

use bouncy_core::{Integrator, World, vec2};

use super::gauges::{Energy, EnergyLog, Speeds, hard_disc_pressure, ideal_pressure};
use super::theme::{ACCENT, COOL, DIM, PANEL, RULE, TEXT, WARM};
use super::{Layer, Rect, Screen, Shape, View, rounded, width};
use crate::{Color, Overlay, Simulation};

/// The overlays that have a panel, from the top down, with their lines of text.
const PANELS: [(Overlay, usize); 4] =
    [(Overlay::Energy, 5), (Overlay::Histogram, 3), (Overlay::Pressure, 3), (Overlay::Impacts, 1)];
const PLOTS: [Overlay; 2] = [Overlay::Energy, Overlay::Histogram];
const MIN_COLUMNS: usize = 22;
const MAX_COLUMNS: usize = 40;
const MAX_PLOT_ROWS: usize = 9;

/// A layer that is filled from the top down.
struct Panel {
    layer: Layer,
    screen: Screen,
    columns: usize,
    row: usize,
}

impl Panel {
    fn line(&mut self, name: &str, value: &str, color: Color) {
        let right = (self.columns - 1).saturating_sub(width(value)).max(2 + width(name));
        self.layer.write(self.screen, (1, self.row), name, color);
        self.layer.write(self.screen, (right, self.row), value, color);
        self.row += 1;
    }

    /// Takes `rows` lines for a plot, and draws its axis.
    fn plot(&mut self, rows: usize) -> Option<Rect> {
        let min = self.layer.area.min + self.screen.cells(1, self.row);
        let area = Rect { min, max: min + self.screen.cells(self.columns - 2, rows) }.grown(-1.5);
        self.row += rows;
        (rows > 0).then(|| {
            self.layer.hairline(area.plotted(0.0, 0.0), area.plotted(1.0, 0.0), RULE);
            area
        })
    }
}

impl View {
    fn plot_count(&self) -> usize {
        PLOTS.into_iter().filter(|&plot| self.shows(plot)).count()
    }

    fn panel_columns(&self) -> usize {
        let most = if self.plot_count() > 0 { MAX_COLUMNS } else { MIN_COLUMNS };
        (self.screen.columns() * 3 / 10).clamp(MIN_COLUMNS, most)
    }

    /// Plots get a strip of their own where there is room. Mere figures lie over the scene.
    pub(super) fn sidebar_width(&self) -> f32 {
        let has_room = self.screen.columns() >= 2 * MIN_COLUMNS && self.plot_count() > 0;
        if has_room { self.screen.cells(self.panel_columns() + 1, 0).x } else { 0.0 }
    }

    /// Those that fit on the screen.
    pub(super) fn panels(&self, simulation: &Simulation) -> Vec<Layer> {
        let (screen, columns, world) = (self.screen, self.panel_columns(), simulation.world());
        if screen.columns() <= columns {
            return Vec::new();
        }
        let shown = PANELS.into_iter().filter(|&(overlay, _)| self.shows(overlay));
        // A terminal cannot pad by less than a line.
        let (padding, gap) =
            if screen.is_coarse() { (0.0, screen.cell.y) } else { (screen.cell.x, screen.cell.x) };
        let mut top = if screen.is_coarse() { 0.0 } else { gap };
        let bottom = self.free_area().max.y + 0.5;
        let taken: f32 =
            shown.clone().map(|(_, rows)| screen.cells(0, rows).y + 2.0 * padding + gap).sum();
        let spare_rows = ((bottom - 2.0 * top + gap - taken) / screen.cell.y) as usize;
        let plot_rows = (spare_rows / self.plot_count().max(1)).min(MAX_PLOT_ROWS);
        let left = screen.size.x - screen.cells(columns + 1, 0).x;

        let mut layers = Vec::new();
        for (overlay, text_rows) in shown {
            let rows = text_rows + if PLOTS.contains(&overlay) { plot_rows } else { 0 };
            let min = vec2(left, top + padding);
            let area = Rect { min, max: min + screen.cells(columns, rows) };
            if area.max.y + padding > bottom {
                continue;
            }
            let mut panel = Panel { layer: Layer::new(area, PANEL), screen, columns, row: 0 };
            match overlay {
                Overlay::Energy => self.energy_plot(world, plot_rows, &mut panel),
                Overlay::Histogram => histogram(world, plot_rows, &mut panel),
                Overlay::Pressure => {
                    let figure = |value: Option<f64>| value.map_or("-".to_owned(), rounded);
                    panel.line("Pressure", &figure(self.pressure.pressure()), TEXT);
                    panel.line("hard discs", &figure(hard_disc_pressure(world)), DIM);
                    panel.line("ideal gas", &figure(ideal_pressure(world)), DIM);
                }
                _ => panel.line("Impacts", &simulation.impact_count().to_string(), ACCENT),
            }
            panel.layer.area.min.y -= padding;
            panel.layer.area.max.y += padding;
            top = panel.layer.area.max.y + gap;
            layers.push(panel.layer);
        }
        layers
    }

    fn energy_plot(&self, world: &World, rows: usize, panel: &mut Panel) {
        type Series = (&'static str, Color, fn(&Energy) -> f64);
        const SERIES: [Series; 3] = [
            ("kinetic", WARM, |energy| energy.kinetic),
            ("potential", COOL, |energy| energy.potential),
            ("total", TEXT, Energy::total),
        ];
        let euler = world.integrator() == Integrator::Euler;
        panel.line("Energy", if euler { "Euler" } else { "exact" }, TEXT);
        let now = Energy::of(world);
        if let Some(area) = panel.plot(rows) {
            let samples = || self.energy.samples.iter().chain([&now]);
            let values = || samples().flat_map(|sample| SERIES.map(|(.., value)| value(sample)));
            let (low, high) = (values().fold(0.0, f64::min), values().fold(1e-300, f64::max));
            let start =
                self.energy.samples.front().unwrap_or(&now).time.max(now.time - EnergyLog::SPAN);
            for (_, color, value) in SERIES {
                let points = samples().map(|sample| {
                    let across = ((sample.time - start) / EnergyLog::SPAN).max(0.0);
                    area.plotted(
                        across as f32,
                        (0.92 * (value(sample) - low) / (high - low)) as f32,
                    )
                });
                panel.layer.path(points, self.screen.pen(), color);
            }
        }
        for (name, color, value) in SERIES {
            panel.line(name, &rounded(value(&now)), color);
        }
        // A drift too slight for the plot still shows here.
        let first = self.energy.samples.front().unwrap_or(&now).total();
        let percent = (1e4 * (now.total() - first) / first.abs()).round() / 100.0;
        let change =
            if percent.is_finite() { format!("{:+.2}%", percent + 0.0) } else { "-".to_owned() };
        panel.line("change", &change, DIM);
    }
}

fn histogram(world: &World, rows: usize, panel: &mut Panel) {
    let screen = panel.screen;
    let bins = if screen.is_coarse() { panel.columns - 2 } else { 24 };
    panel.line("Speeds", "", TEXT);
    let area = panel.plot(rows);
    let Some(speeds) = Speeds::of(world, bins) else { return panel.line("nothing moves", "", DIM) };
    if let Some(area) = area {
        let curve: Vec<_> =
            (0..=60).map(|at| speeds.expected_share(speeds.top * f64::from(at) / 60.0)).collect();
        // Scaled to the curve, which holds still while the bars flicker.
        let ceiling = 1.35 * curve.iter().copied().fold(1e-9, f64::max);
        let height = |share: f64| (share / ceiling).min(1.0) as f32;
        for (bin, &share) in speeds.shares.iter().enumerate().filter(|&(_, &share)| share > 0.0) {
            let at = |within: f32, up| area.plotted((bin as f32 + within) / bins as f32, up);
            if screen.is_coarse() {
                panel.layer.hairline(at(0.5, 0.0), at(0.5, height(share)), COOL);
            } else {
                let area = Rect::spanning(at(0.1, 0.0), at(0.9, height(share)));
                panel.layer.shapes.push(Shape::Rect { area, color: COOL });
            }
        }
        let points = curve
            .iter()
            .enumerate()
            .map(|(at, &share)| area.plotted(at as f32 / 60.0, height(share)));
        panel.layer.path(points, 1.3 * screen.pen(), ACCENT);
    }
    panel.line("0", &rounded(speeds.top), DIM);
    panel.line("Maxwell-Boltzmann", "", ACCENT);
}
