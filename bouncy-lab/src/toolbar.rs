//! The buttons along the top, and the tools down the side.

use bouncy_app::play::keys::{Action, Change};
use bouncy_app::play::{Moment, Request, Tool};

use egui::{Align2, Popup, Rect, ScrollArea, Sense, TextStyle, Ui, Vec2, vec2};

use crate::icons::Icon;
use crate::lab::Controls;
use crate::menus::{self, Gallery};
use crate::style::BUTTON_HEIGHT;
use crate::widgets::{Face, capitalised, tip};

const ONE_ROW_WIDTH: f32 = 420.0;
pub const TOOL_WIDTH: f32 = 54.0;
/// With its name, and the least for that.
const TOOL_HEIGHTS: [f32; 2] = [44.0, 36.0];
const TOOLS: [Tool; 13] = [
    Tool::Select,
    Tool::Ball,
    Tool::Segment,
    Tool::Peg,
    Tool::Arc,
    Tool::Rod,
    Tool::Rope,
    Tool::Spring,
    Tool::Attractor,
    Tool::Erase,
    Tool::Push,
    Tool::Pull,
    Tool::Ruler,
];

/// Without room, buttons lose their labels and the less used go into the first menu.
pub fn show(ui: &mut Ui, is_roomy: bool, gallery: &mut Gallery, controls: &mut Controls) {
    let labelled = |icon, text| Face::new(icon, if is_roomy { text } else { "" });
    let gap = |ui: &mut Ui| ui.add_space(if is_roomy { 4.0 } else { 0.0 });
    ui.spacing_mut().interact_size.y = BUTTON_HEIGHT;
    ui.horizontal_wrapped(|ui| {
        let face = Face { opens_menu: is_roomy, ..labelled(Icon::Menu, "Scenes") };
        let turns = [Change::More, Change::Less].map(Action::Scene);
        let button = tip(face.show(ui), &turns, "Choose a scene");
        Popup::menu(&button).show(|ui| {
            if !is_roomy {
                ui.horizontal_wrapped(|ui| files(ui, true, controls));
            }
            ui.vertical(|ui| gallery.show(ui, controls));
        });
        if is_roomy {
            files(ui, false, controls);
        }
        gap(ui);
        let kinds = [(Icon::Undo, "Undo", Action::Undo), (Icon::Redo, "Redo", Action::Redo)];
        for ((icon, verb, action), change) in
            kinds.into_iter().zip(controls.playground.next_changes())
        {
            let button =
                ui.add_enabled(change.is_some(), |ui: &mut Ui| labelled(icon, verb).show(ui));
            controls.bind(button, action, &format!("{verb} {}", change.unwrap_or_default()));
        }
        gap(ui);
        transport(ui, is_roomy, controls);
        gap(ui);
        if !is_roomy {
            tool_menu(ui, controls);
        }
        // A second row has room for words, which a finger cannot get from a tooltip.
        let wraps = ui.max_rect().width() < ONE_ROW_WIDTH;
        if wraps {
            ui.end_row();
        }
        let labelled = |icon, text| if wraps { Face::text(text) } else { labelled(icon, text) };
        menus::show(labelled(Icon::Eye, "Show"), ui, controls);
        menus::measure(labelled(Icon::Plot, "Measure"), ui, controls);
        let face =
            Face { is_on: controls.playground.inspects(), ..labelled(Icon::Sidebar, "Inspector") };
        controls.bind(
            face.show(ui),
            Action::Inspect,
            "Read and set the values of the world, or of what you click",
        );
        controls.bind(Face::text("Help").show(ui), Action::Help, "The mouse and the keys");
    });
}

fn files(ui: &mut Ui, is_in_menu: bool, controls: &mut Controls) {
    let buttons = [
        ("New", Action::New, "Start from an empty box"),
        ("Open", Action::Ask(Request::Open), "Open a scene file"),
    ];
    for (text, action, about) in buttons {
        controls.bind(Face::text(text).show(ui), action, about);
    }
    let [start, present] =
        [Moment::Start, Moment::Present].map(|it| Action::Ask(Request::SaveAs(it)));
    let about = "Save the scene under a name";
    if controls.playground.simulation().steps() == 0 {
        return controls.bind(Face::text("Save").show(ui), present, about);
    }
    let mut choices = |ui: &mut Ui| {
        controls.bind(ui.button("The start"), start, "Save what Restart goes back to");
        controls.bind(ui.button("This moment"), present, "Save everything as it is now");
    };
    if is_in_menu {
        ui.label("Save:");
        choices(ui);
    } else {
        Popup::menu(&tip(Face::text("Save").show(ui), &[present], about)).show(choices);
    }
}

fn transport(ui: &mut Ui, is_roomy: bool, controls: &mut Controls) {
    let labelled = |icon, text| Face::new(icon, if is_roomy { text } else { "" });
    let about = "Go back to time 0. What you set up before playing stays.";
    controls.bind(labelled(Icon::Restart, "Restart").show(ui), Action::Restart, about);
    let is_paused = controls.playground.is_paused();
    let face =
        if is_paused { labelled(Icon::Play, "Play") } else { labelled(Icon::Pause, "Pause") };
    let face = Face { is_on: is_paused, least_width: if is_roomy { 72.0 } else { 0.0 }, ..face };
    controls.bind(face.show(ui), Action::Pause, "Play or pause");
    controls.bind(labelled(Icon::Step, "Step").show(ui), Action::Step, "Take one step");

    let name = |octave: i32| match octave {
        ..0 => format!("1/{}×", 1 << -octave),
        _ => format!("{}×", 1 << octave),
    };
    let (now, changes) =
        (controls.playground.octave(), [Change::Less, Change::More].map(Action::Speed));
    let text = name(now);
    let face = Face {
        opens_menu: is_roomy,
        least_width: if is_roomy { 58.0 } else { 0.0 },
        ..Face::text(&text)
    };
    Popup::menu(&tip(face.show(ui), &changes, "Slow motion, or faster")).show(|ui| {
        for octave in bouncy_app::play::OCTAVES.rev() {
            if ui.selectable_label(octave == now, name(octave)).clicked() {
                (0..octave.abs_diff(now))
                    .for_each(|_| controls.act(changes[usize::from(octave > now)]));
            }
        }
    });
}

fn tool_menu(ui: &mut Ui, controls: &mut Controls) {
    let current = controls.playground.tool();
    let button = Face { opens_menu: true, ..Face::new(Icon::Tool(current), "") }.show(ui);
    Popup::menu(&tip(button, &[], "Choose a tool")).show(|ui| {
        ScrollArea::vertical().show(ui, |ui| {
            for tool in TOOLS {
                let name = capitalised(&tool.name());
                let face = Face { is_on: tool == current, ..Face::new(Icon::Tool(tool), &name) };
                controls.bind(face.show(ui), Action::Use(tool), &capitalised(tool.hint()));
            }
        });
    });
}

pub fn tools(ui: &mut Ui, controls: &mut Controls) {
    const ICON_SIZE: f32 = 18.0;
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = (ui.available_height() / TOOLS.len() as f32).floor().min(TOOL_HEIGHTS[0]);
    for tool in TOOLS {
        let (area, response) = ui.allocate_exact_size(vec2(TOOL_WIDTH, height), Sense::CLICK);
        let (painter, is_on) = (ui.painter(), controls.playground.tool() == tool);
        let look = ui.style().interact_selectable(&response, is_on);
        if is_on || response.hovered() {
            painter.rect_filled(area, look.corner_radius, look.weak_bg_fill);
        }
        let mut center = area.center();
        if height >= TOOL_HEIGHTS[1] {
            let (name, font) = (capitalised(&tool.name()), TextStyle::Small.resolve(ui.style()));
            painter.text(
                center + vec2(0.0, 4.0),
                Align2::CENTER_TOP,
                name,
                font,
                look.text_color(),
            );
            center.y -= 7.0;
        }
        let square = Rect::from_center_size(center, Vec2::splat(ICON_SIZE));
        Icon::Tool(tool).paint(painter, square, look.text_color());
        controls.bind(response, Action::Use(tool), &capitalised(tool.hint()));
    }
}
