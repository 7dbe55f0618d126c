//! The lines at the bottom of the screen, and an error or a question at the top.

use std::time::Duration;

use bouncy_core::{Integrator, Vec2, vec2};

use super::{Playground, tuning};
use crate::picture::theme::{ACCENT, DIM, ERROR, PANEL, TEXT};
use crate::picture::{Layer, Rect, Screen, View, width};
use crate::{SceneError, Simulation};

const HINT: &str = "? keys";

/// A reply to the last key, shown in place of the scene's description.
pub(super) struct Notice {
    text: String,
    pub age: Duration,
}

impl Notice {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), age: Duration::ZERO }
    }

    /// An empty scene with nothing to say for itself is most likely a file that was not saved.
    pub fn on_opening(simulation: &Simulation) -> Option<Self> {
        let is_blank = simulation.is_empty() && simulation.look().about.is_empty();
        is_blank.then(|| Self::new("the scene is empty; click to add a ball"))
    }

    pub fn is_old(&self) -> bool {
        self.age > Duration::from_secs(4)
    }
}

/// How many lines the status takes. A low screen has none to spare for the description.
pub(super) fn rows(screen: Screen) -> usize {
    match screen.rows() {
        ..3 => 0,
        3..12 => 1,
        _ => 2,
    }
}

impl Playground {
    pub fn say(&mut self, text: impl Into<String>) {
        (self.notice, self.stale) = (Some(Notice::new(text)), true);
    }

    /// The reply to what the user did last, while it is fresh.
    pub fn notice(&self) -> Option<String> {
        self.notice.as_ref().map(|notice| crate::printable(&notice.text))
    }

    /// Why the scene that was asked for is not the one running.
    pub fn error(&self) -> Option<String> {
        self.error.as_ref().map(ToString::to_string)
    }

    /// The same, for a frontend that shows it beside the scene's text.
    pub fn take_error(&mut self) -> Option<SceneError> {
        self.error.take()
    }

    /// Stops showing that, though the file is still watched.
    pub fn dismiss_error(&mut self) {
        self.error = None;
    }

    /// The simulated time. Hundredths would be a blur while it runs at speed.
    pub fn time(&self) -> String {
        let decimals = if self.clock.paused || self.clock.octave() < -1 { 2 } else { 1 };
        format!("{:.decimals$} s", self.simulation().time())
    }

    /// The speed of time is two to this power.
    pub fn octave(&self) -> i32 {
        self.clock.octave()
    }

    pub fn gravity(&self) -> String {
        tuning::describe_gravity(self.simulation().world().gravity())
    }

    /// The number of balls, the time of a step, and the frame rate.
    pub fn figures(&self) -> [String; 3] {
        let (count, [step, rate]) = (self.simulation().world().len(), self.meter.describe());
        [format!("{count} ball{}", if count == 1 { "" } else { "s" }), step, rate]
    }

    pub(super) fn status(&self) -> Layer {
        let screen = self.view.screen;
        let area = Rect { min: vec2(0.0, self.view.free_area().max.y), max: screen.size };
        let mut layer = Layer::new(area, PANEL);
        let last_row = self.view.footer_rows.saturating_sub(1);
        match &self.notice {
            Some(notice) => layer.write(screen, (1, 0), &notice.text, ACCENT),
            None if last_row > 0 => {
                layer.write(screen, (1, 0), &self.simulation().look().about, DIM)
            }
            None => 0,
        };
        if self.notice.is_none() || last_row > 0 {
            self.write_figures(last_row, &mut layer);
        }
        layer
    }

    fn write_figures(&self, row: usize, layer: &mut Layer) {
        let (screen, world) = (self.view.screen, self.simulation().world());

        let euler = (world.integrator() == Integrator::Euler).then(|| "Euler".to_owned());
        let held = if self.pointer.by_keys && self.pointer.is_down() { ", held" } else { "" };
        let tool = format!("tool: {}{held}", self.pointer.tool.name());
        let [balls, step, rate] = self.figures();
        let parts = [
            (Some(self.time()), TEXT),
            (self.clock.describe(), ACCENT),
            (Some(balls), TEXT),
            (Some(step), DIM),
            (Some(rate), DIM),
            (euler, DIM),
            (Some(tool), DIM),
        ];

        // A long title gives way to the figures, and the last figures to the hint.
        let end = screen.columns().saturating_sub(HINT.len() + 1);
        let title = self.title().chars().take((end / 3).max(end.saturating_sub(56)));
        let title: String = title.chain((!self.is_saved()).then_some('*')).collect();
        let mut column = layer.write(screen, (1, row), &title, TEXT);
        for (text, color) in parts.into_iter().filter_map(|(text, color)| Some((text?, color))) {
            if column + 3 + width(&text) <= end {
                column = layer.write(screen, (column + 2, row), &text, color);
            }
        }
        layer.write(screen, (end.max(column + 1), row), HINT, ACCENT);
    }
}

pub(super) fn ask(question: &str, view: &View) -> Layer {
    banner(
        &format!("{question}\ns saves and quits, q quits without saving, any other key stays."),
        view,
    )
}

pub(super) fn banner(message: &str, view: &View) -> Layer {
    let screen = view.screen;
    let lines = textwrap::wrap(message, screen.columns().saturating_sub(2).max(1));
    let rows = lines.len().min(screen.rows().div_ceil(2));
    let area = Rect { min: Vec2::ZERO, max: vec2(screen.size.x, screen.cells(0, rows).y) };
    let mut layer = Layer::new(area, ERROR);
    for (row, line) in lines.iter().enumerate() {
        layer.write(screen, (1, row), line, TEXT);
    }
    layer
}
