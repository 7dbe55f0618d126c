//! The measures' panels.

use std::collections::{BTreeMap, BTreeSet};

use bouncy_app::Overlay;
use bouncy_app::picture::{BallPlot, Plot, Readout};
use bouncy_app::play::keys::Action;
use bouncy_app::play::{Playground, Request};
use egui::{Align, Align2, Button, Color32, Layout, Response, Sense, TextStyle, Ui, Vec2, vec2};

use crate::icons::Icon;
use crate::lab::Controls;
use crate::plot;
use crate::style::{DIM, color};

const LINE_HEIGHT: f32 = 15.0;
/// As shares of the width: alone, and beside other measures.
const PLOT_HEIGHTS: [f32; 2] = [0.55, 0.34];
/// Of the window's height, the most that a plot takes.
const TALLEST_SHARE: f32 = 0.3;
/// From one value's right end to the next one's, as a share of the width.
const COLUMN_SHARE: f32 = 0.35;
/// A panel reads every ball, so a large scene's are renewed only once it has earned that many.
const BALLS_A_FRAME: usize = 6000;
const FIGURE_HEIGHT: f32 = 22.0;

#[derive(Default)]
pub struct Measures {
    readouts: Vec<Readout>,
    /// The overlays that those are for.
    overlays: BTreeSet<Overlay>,
    frames_since: usize,
    /// For each plot, the line that is shown alone.
    alone: BTreeMap<Overlay, String>,
}

impl Measures {
    fn renew(&mut self, playground: &Playground) {
        let (view, simulation) = (playground.view(), playground.simulation());
        self.frames_since += 1;
        let is_due =
            self.frames_since * BALLS_A_FRAME >= self.readouts.len() * simulation.world().len();
        if is_due || !playground.is_running() || self.overlays != view.overlays {
            (self.readouts, self.frames_since) = (view.readouts(simulation), 0);
            self.overlays.clone_from(&view.overlays);
        }
    }

    /// `width` counts a scroll bar too, or the plots would shrink until it went, and grow again.
    pub fn show(&mut self, ui: &mut Ui, width: f32, controls: &mut Controls) {
        self.renew(controls.playground);
        let height = PLOT_HEIGHTS[usize::from(self.readouts.len() > 1)] * width;
        let height = height.min(TALLEST_SHARE * ui.ctx().content_rect().height()).round();
        for (index, readout) in self.readouts.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            heading(ui, readout, controls);
            let timed = readout.plot.as_ref().filter(|plot| plot.across == Plot::TIME);
            let legend = &readout.rows[..timed.map_or(0, |plot| plot.lines.len())];
            let alone =
                legend.iter().position(|row| Some(&row.name) == self.alone.get(&readout.overlay));
            if readout.plot.is_some() {
                plot::show(ui, readout, alone, height);
            }
            if let [_, _] = readout.heading.values[..] {
                line(ui, "", &readout.heading.values, DIM);
            }
            for (place, row) in readout.rows.iter().enumerate() {
                let is_hidden = place < legend.len() && alone.is_some_and(|it| it != place);
                let ink = if is_hidden { DIM } else { color(row.color) };
                let response = line(ui, &row.name, &row.values, ink);
                let about = "Click to plot it alone, and again to plot all";
                if place < legend.len() && response.on_hover_text(about).clicked() {
                    match alone == Some(place) {
                        true => self.alone.remove(&readout.overlay),
                        false => self.alone.insert(readout.overlay, row.name.clone()),
                    };
                }
            }
        }
    }
}

fn heading(ui: &mut Ui, Readout { overlay, heading, .. }: &Readout, controls: &mut Controls) {
    ui.horizontal(|ui| {
        ui.heading(&heading.name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let close =
                ui.add(Button::new("").frame_when_inactive(false).min_size(Vec2::splat(20.0)));
            Icon::Close.paint(ui.painter(), close.rect.shrink(2.0), DIM);
            controls.bind(close, Action::Show(*overlay), "Hide this");
            if overlay.has_plot() {
                let action = Action::Ask(Request::Export(*overlay));
                controls.bind(ui.button("CSV"), action, "Export the numbers, for a spreadsheet");
            }
            match &heading.values[..] {
                [note] if overlay.has_plot() && *overlay != Overlay::Ball => drop(ui.weak(note)),
                [value] if !overlay.has_plot() => {
                    ui.label(
                        egui::RichText::new(value).size(FIGURE_HEIGHT).color(color(heading.color)),
                    );
                }
                _ => {}
            }
        });
    });
    if *overlay == Overlay::Ball {
        ui.horizontal(|ui| {
            for it in BallPlot::ALL {
                let tab =
                    ui.selectable_label(controls.playground.view().ball_plot() == it, it.name());
                controls.bind(tab, Action::Plot(it), "Of the ball that you clicked last");
            }
        });
    }
}

fn line(ui: &mut Ui, name: &str, values: &[String], ink: Color32) -> Response {
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::CLICK);
    let write = |at, anchor, text: &str| {
        ui.painter().text(at, anchor, text, TextStyle::Body.resolve(ui.style()), ink);
    };
    write(area.left_center(), Align2::LEFT_CENTER, name);
    for (place, value) in (0u8..).zip(values.iter().rev()) {
        let back = 4.0 + f32::from(place) * COLUMN_SHARE * area.width();
        write(area.right_center() - vec2(back, 0.0), Align2::RIGHT_CENTER, value);
    }
    response
}
