//! The clock, the timeline and the status line.

use bouncy_app::Hand;
use bouncy_app::play::keys::Action;
use egui::style::HandleShape;
use egui::{
    Align, Align2, Label, Layout, Rect, RichText, Sense, Slider, TextStyle, Ui, Vec2, vec2,
};

use crate::icons::Icon;
use crate::lab::Controls;
use crate::style::{ACCENT, DIM, ROW_HEIGHT};
use crate::widgets::{capitalised, tip};

const CLOCK_WIDTH: f32 = 72.0;
/// The least width that leaves room for the scene's description beside the figures.
const WIDTH_FOR_FIGURES: f32 = 760.0;
const WIDTH_FOR_RATES: f32 = 1060.0;
const RATES_WIDTH: f32 = 136.0;

/// Returns where the flippers' buttons are.
pub fn show(ui: &mut Ui, is_roomy: bool, controls: &mut Controls) -> Vec<(Hand, Rect)> {
    let mut flippers = Vec::new();
    ui.spacing_mut().item_spacing = vec2(10.0, 2.0);
    let row = |ui: &mut Ui, height, fill: &mut dyn FnMut(&mut Ui)| {
        let size = vec2(ui.available_width(), height);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), fill);
    };
    row(ui, ROW_HEIGHT, &mut |ui| timeline(ui, is_roomy, &mut flippers, controls));
    row(ui, ROW_HEIGHT - 4.0, &mut |ui| status(ui, controls));
    flippers
}

fn timeline(
    ui: &mut Ui,
    is_roomy: bool,
    flippers: &mut Vec<(Hand, Rect)>,
    controls: &mut Controls,
) {
    let mut now = controls.playground.simulation().time();
    if is_roomy {
        let button = ui.add_enabled(now > 0.0, egui::Button::new("Start here"));
        let about = "Set the clock to 0, so that Restart comes back to this moment";
        controls.bind(button, Action::StartHere, about);
    }
    if controls.playground.simulation().has_flippers() {
        for (hand, text) in [(Hand::Right, "Flip right"), (Hand::Left, "Flip left")] {
            let button = tip(ui.button(text), &[Action::Flip(hand)], "Hold to keep them up");
            flippers.push((hand, button.rect));
            if button.is_pointer_button_down_on() {
                controls.act(Action::Flip(hand));
            }
        }
    }
    let [first, last] = controls.playground.timeline();
    ui.spacing_mut().slider_width = (ui.available_width() - CLOCK_WIDTH - 10.0).max(0.0);
    // As a share, so that at the present it looks the same from frame to frame.
    let mut share =
        if last > first { (now - first) / (last - first) } else { f64::from(now > 0.0) };
    let slider = Slider::new(&mut share, 0.0..=1.0).show_value(false).smart_aim(false);
    let slider = ui.add(slider.handle_shape(HandleShape::Circle));
    if slider.changed() || slider.drag_started() {
        now = first + share * (last - first);
        controls.playground.seek(now);
    }
    if slider.drag_stopped() {
        controls.playground.end_stroke();
    }
    tip(slider, &[Action::Rewind], "Drag to go back, by up to 30 s");
    ui.label(RichText::new(controls.playground.time()).heading()).on_hover_text("Simulated time");
}

fn status(ui: &mut Ui, controls: &Controls) {
    let playground = &*controls.playground;
    let dim = |text: String| RichText::new(text).color(DIM);
    if ui.available_width() >= WIDTH_FOR_FIGURES {
        let [balls, step, rate] = playground.figures();
        if ui.available_width() >= WIDTH_FOR_RATES {
            // Its width is fixed, so that the figures beside it do not jitter.
            let (area, _) = ui.allocate_exact_size(vec2(RATES_WIDTH, 0.0), Sense::hover());
            let (text, font) = (format!("{step}  {rate}"), TextStyle::Body.resolve(ui.style()));
            ui.painter().text(area.right_center(), Align2::RIGHT_CENTER, text, font, DIM);
        }
        ui.label(dim(balls));
        ui.label(dim(playground.gravity()));
        let gravity = Vec2::from(<[f32; 2]>::from(playground.simulation().world().gravity()));
        if gravity != Vec2::ZERO {
            ui.add_space(-6.0);
            let (area, _) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover());
            Icon::Arrow(gravity.normalized()).paint(ui.painter(), area, ACCENT);
        }
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let about = || dim(playground.simulation().look().about.clone());
        let notice = playground.notice().map(|it| RichText::new(capitalised(&it)).color(ACCENT));
        ui.add(Label::new(notice.unwrap_or_else(about)).truncate());
    });
}
