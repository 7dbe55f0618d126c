//! Buttons with icons, and tooltips that name keys.

use bouncy_app::play::keys::{Action, keys_for};
use egui::{Atom, Button, Id, Response, RichText, Ui, Vec2, vec2};

use crate::icons::Icon;
use crate::lab::Controls;
use crate::style::{ACCENT, BUTTON_HEIGHT};

const ICON_SIZE: f32 = 15.0;

/// A button with an icon, a text, or both.
#[derive(Clone, Copy, Default)]
pub struct Face<'a> {
    pub icon: Option<Icon>,
    pub text: &'a str,
    /// It has a mark that says so.
    pub opens_menu: bool,
    pub is_on: bool,
    pub least_width: f32,
}

impl<'a> Face<'a> {
    pub fn text(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn new(icon: Icon, text: &'a str) -> Self {
        Self { icon: Some(icon), ..Self::text(text) }
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let [before, after] = ["icon", "unfold"].map(Id::new);
        let mut atoms = egui::Atoms::default();
        if self.icon.is_some() {
            atoms.push_right(Atom::custom(before, Vec2::splat(ICON_SIZE)));
        }
        if !self.text.is_empty() {
            atoms.push_right(self.text);
        }
        if self.opens_menu {
            atoms.push_right(Atom::custom(after, vec2(9.0, ICON_SIZE)));
        }
        let button = Button::new(atoms).min_size(vec2(self.least_width, BUTTON_HEIGHT));
        let shown = button.selected(self.is_on).atom_ui(ui);
        for (id, icon) in [(before, self.icon), (after, Some(Icon::Unfold))] {
            if let Some((area, icon)) = shown.rect(id).zip(icon) {
                icon.paint(ui.painter(), area, ui.visuals().text_color());
            }
        }
        shown.response
    }
}

impl Controls<'_> {
    /// Makes a widget do what a key does. Its tooltip says what that is, and names the key.
    pub fn bind(&mut self, response: Response, action: Action, about: &str) {
        if tip(response, &[action], about).clicked() {
            self.act(action);
        }
    }
}

pub fn tip(response: Response, actions: &[Action], about: &str) -> Response {
    let explain = |ui: &mut Ui| {
        ui.set_max_width(ui.spacing().tooltip_width.min(320.0));
        ui.label(about);
        let keys = actions.iter().flat_map(|&action| keys_for(action));
        let keys: Vec<_> = keys.map(|key| key.to_string()).collect();
        if !keys.is_empty() {
            ui.label(RichText::new(format!("Key: {}", keys.join("  or  "))).color(ACCENT));
        }
    };
    response.on_hover_ui(explain).on_disabled_hover_ui(explain)
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
