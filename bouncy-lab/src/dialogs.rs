//! What lies over the scene: an error, the help, and the question before quitting.

use bouncy_app::picture::theme;
use bouncy_app::play::keys::{self, Action};
use bouncy_app::play::{Answer, Frontend};
use egui::{Area, Context, Frame, Grid, Id, Modal, Rect, RichText, ScrollArea, Ui, vec2};

use crate::lab::Controls;
use crate::style::{ACCENT, DIM, color};
use crate::widgets::{Face, capitalised};

const HELP_COLUMN_WIDTH: f32 = 320.0;
const MOUSE: [(&str, &str); 6] = [
    ("Click a thing", "read and set its values"),
    ("Drag a thing", "move it, or throw a ball"),
    ("Drag a handle", "set a velocity or a size"),
    ("Right button", "erase"),
    ("Wheel", "zoom"),
    ("Middle button", "pan"),
];
const TOUCH: [(&str, &str); 2] =
    [("One finger", "the same as the mouse"), ("Two fingers", "zoom and pan")];

pub fn show(context: &Context, stage: Rect, controls: &mut Controls) {
    if let Some(error) = controls.playground.error() {
        Area::new(Id::new("error")).fixed_pos(stage.min).constrain(false).show(context, |ui| {
            Frame::NONE.fill(color(theme::ERROR)).inner_margin(8).show(ui, |ui| {
                ui.set_width((stage.width() - 16.0).max(0.0));
                ui.label(error);
                if ui.button("Dismiss").clicked() {
                    controls.playground.dismiss_error();
                }
            });
        });
    }
    if let Some(question) = controls.playground.question() {
        ask(context, &question, controls);
    } else if controls.playground.shows_help() {
        let modal = Modal::new(Id::new("help")).show(context, |ui| {
            help(ui, controls.playground.frontend());
            Face::text("Close").show(ui).clicked()
        });
        if modal.inner || modal.should_close() {
            controls.act(Action::Help);
        }
    }
}

fn ask(context: &Context, question: &str, controls: &mut Controls) {
    let modal = Modal::new(Id::new("quit")).show(context, |ui| {
        ui.set_width((context.content_rect().width() - 40.0).clamp(0.0, 400.0));
        ui.spacing_mut().item_spacing = vec2(8.0, 10.0);
        ui.heading(question);
        let folder = std::path::absolute(controls.playground.free_scene_path());
        if let Some(folder) = folder.as_deref().ok().and_then(|path| path.parent()) {
            let folder = bouncy_app::printable(&folder.to_string_lossy());
            ui.label(RichText::new(format!("Saving makes a new file in {folder}")).color(DIM));
        }
        let answers = [
            ("Save and quit", Answer::Save, "Key: s"),
            ("Quit without saving", Answer::Discard, "Key: q"),
            ("Cancel", Answer::Stay, "Key: Esc"),
        ];
        let row = ui.horizontal_wrapped(|ui| {
            answers.map(|(text, answer, key)| {
                let face = Face { is_on: answer == Answer::Save, ..Face::text(text) };
                face.show(ui).on_hover_text(key).clicked().then_some(answer)
            })
        });
        row.inner.into_iter().flatten().next()
    });
    if let Some(answer) = modal.inner.or(modal.should_close().then_some(Answer::Stay)) {
        controls.requests.extend(controls.playground.answer(answer));
    }
}

fn help(ui: &mut Ui, frontend: Frontend) {
    const MOST_COLUMNS: usize = 3;
    let room = ui.ctx().content_rect().size() - vec2(48.0, 80.0);
    let line = |(gesture, purpose): (&str, _)| (vec![gesture.to_owned()], purpose);
    let mut sections = keys::list(frontend);
    sections.insert(0, ("Mouse", MOUSE.map(line).into()));
    if frontend == Frontend::Page {
        sections.insert(0, ("Touch", TOUCH.map(line).into()));
    }
    let count = ((room.x / HELP_COLUMN_WIDTH) as usize).clamp(1, MOST_COLUMNS);
    ui.set_max_size(
        vec2((count as f32 * HELP_COLUMN_WIDTH).min(room.x), room.y).max(vec2(1.0, 1.0)),
    );
    ScrollArea::vertical().min_scrolled_height(room.y).show(ui, |ui| {
        ui.columns(count, |columns| {
            let mut lengths = vec![0; count];
            for (heading, lines) in sections {
                let shortest = (0..count).min_by_key(|&column| lengths[column]).unwrap_or(0);
                lengths[shortest] += lines.len() + 2;
                let ui = &mut columns[shortest];
                ui.heading(heading);
                Grid::new(heading).min_col_width(128.0).show(ui, |ui| {
                    for (names, purpose) in lines {
                        ui.label(RichText::new(names.join("  ")).color(ACCENT));
                        ui.label(capitalised(purpose));
                        ui.end_row();
                    }
                });
                ui.add_space(10.0);
            }
        });
    });
}
