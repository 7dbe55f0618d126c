//! The menus of scenes, of what is drawn over the scene, and of measures.

use std::collections::HashMap;

use bouncy_app::play::Request;
use bouncy_app::play::keys::{Action, Change};
use bouncy_app::{Overlay, Scene, Source};
use egui::text::LayoutJob;
use egui::{Button, FontId, Popup, PopupCloseBehavior, ScrollArea, TextFormat, Ui, vec2};

use crate::lab::Controls;
use crate::style::{DIM, TEXT};
use crate::widgets::{Face, tip};

type Entry = (Overlay, &'static str, &'static str);

const SHOWN: [Entry; 8] = [
    (Overlay::Arrows, "Velocity arrows", "Each ends where its ball would be in 0.2 s"),
    (Overlay::Trails, "Trails", "Recent paths"),
    (Overlay::Speed, "Colour by speed", "Blue for slow, yellow for fast"),
    (Overlay::Spin, "Spin marks", "A spoke that turns with each ball"),
    (Overlay::Grid, "Grid", "What you draw and drag then lands on round numbers"),
    (Overlay::Gravity, "Gravity dial", "Which way gravity points, and how strongly"),
    (Overlay::Forces, "Force chains", "The forces between things that lie on each other"),
    (Overlay::Center, "Centre of mass", "Of all the balls"),
];
const MEASURES: [Entry; 7] = [
    (Overlay::Ball, "One ball", "The position, speed and energy of the ball that you click"),
    (Overlay::Energy, "Energy", "Kinetic, potential and total, against time"),
    (Overlay::Momentum, "Momentum", "The total, against time"),
    (Overlay::Collision, "Last collision", "Momentum and energy before and after two balls met"),
    (Overlay::Histogram, "Speeds", "Their spread, under the Maxwell-Boltzmann curve"),
    (Overlay::Pressure, "Pressure", "On the walls, beside two theories"),
    (Overlay::Impacts, "Impact counter", "Since the start"),
];

/// It stays open while several are ticked.
fn menu(face: Face, about: &str, ui: &mut Ui, fill: impl FnOnce(&mut Ui)) {
    let button = Face { opens_menu: !face.text.is_empty(), ..face }.show(ui);
    let menu = Popup::menu(&tip(button, &[], about));
    menu.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        ScrollArea::vertical().show(ui, fill);
    });
}

fn ticks(entries: &[Entry], ui: &mut Ui, controls: &mut Controls) {
    for &(overlay, name, about) in entries {
        let tick = ui.checkbox(&mut controls.playground.view().shows(overlay), name);
        controls.bind(tick, Action::Show(overlay), about);
    }
}

pub fn show(face: Face, ui: &mut Ui, controls: &mut Controls) {
    menu(face, "What is drawn over the scene", ui, |ui| {
        ticks(&SHOWN, ui, controls);
        ui.separator();
        let buttons = [
            ("Zoom in", Action::Zoom(Change::More), "Or turn the wheel"),
            ("Zoom out", Action::Zoom(Change::Less), "Or turn the wheel"),
            ("Whole box", Action::ShowAll, "Undo zooming and panning"),
            ("Full screen", Action::Ask(Request::Fullscreen), "Enter or leave it"),
        ];
        for (text, action, about) in buttons {
            controls.bind(ui.button(text), action, about);
        }
    });
}

pub fn measure(face: Face, ui: &mut Ui, controls: &mut Controls) {
    menu(face, "Plots and figures", ui, |ui| ticks(&MEASURES, ui, controls));
}

/// The built-in scenes' titles and descriptions, read when they are first shown.
#[derive(Default)]
pub struct Gallery(HashMap<&'static str, [String; 2]>);

impl Gallery {
    const COLUMN_WIDTH: f32 = 310.0;
    const MOST_COLUMNS: usize = 3;
    const ROW_HEIGHT: f32 = 58.0;

    fn words(&mut self, source: &Source) -> [String; 2] {
        match source {
            Source::BuiltIn(built_in) => {
                let read = || Scene::parse(built_in.text).map(|it| [it.look.title, it.look.about]);
                self.0.entry(built_in.name).or_insert_with(|| read().unwrap_or_default()).clone()
            }
            Source::Draft(_) => [source.name(), "Your own scene".to_owned()],
            Source::File(path) => [source.name(), bouncy_app::printable(&path.to_string_lossy())],
        }
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        let room = ui.ctx().content_rect().size() - vec2(48.0, 110.0);
        let columns = ((room.x / Self::COLUMN_WIDTH) as usize).clamp(1, Self::MOST_COLUMNS);
        let width = Self::COLUMN_WIDTH.min(room.x);
        let (sources, open) = controls.playground.scenes();
        let mut picked = None;
        ui.set_max_size(vec2(room.x, room.y.max(Self::ROW_HEIGHT)));
        ScrollArea::vertical().min_scrolled_height(room.y).show(ui, |ui| {
            for row in sources.chunks(columns) {
                ui.horizontal(|ui| {
                    for source in row {
                        let [title, about] = self.words(source);
                        let mut job = LayoutJob::default();
                        job.append(
                            &title,
                            0.0,
                            TextFormat::simple(FontId::proportional(14.5), TEXT),
                        );
                        job.append(
                            &format!("\n{about}"),
                            0.0,
                            TextFormat::simple(
                                FontId::proportional(12.0),
                                if source == open { TEXT } else { DIM },
                            ),
                        );
                        (job.wrap.max_width, job.wrap.max_rows) = (width - 12.0, 3);
                        let button = Button::selectable(
                            source == open,
                            (ui.painter().layout_job(job), egui::Atom::grow()),
                        );
                        if ui.add(button.min_size(vec2(width, Self::ROW_HEIGHT))).clicked() {
                            picked = Some(source.clone());
                        }
                    }
                });
            }
        });
        if let Some(source) = picked {
            controls.playground.open(&source);
        }
    }
}
