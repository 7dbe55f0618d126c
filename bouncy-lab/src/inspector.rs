//! The table of properties, as fields and sliders.

use bouncy_app::Overlay;
use bouncy_app::play::keys::Action;
use bouncy_app::play::{Field, Playground, Property, Scale, Subject};
use egui::color_picker::color_edit_button_srgb;
use egui::text::{CCursor, CCursorRange};
use egui::{
    Align, Align2, Area, CollapsingHeader, ComboBox, Frame, Id, Key, Layout, Order, Rect, RichText,
    Sense, Slider, SliderClamping, TextEdit, TextStyle, Ui, UiBuilder, vec2,
};

use crate::lab::Controls;
use crate::style::{DIM, REFUSAL, ROW_HEIGHT, TEXT};
use crate::widgets::capitalised;

const NAME_WIDTH: f32 = 92.0;
const VALUE_WIDTH: f32 = 70.0;
const REFUSAL_WIDTH: f32 = 320.0;

/// A field that is being typed in, or that holds something refused.
struct Entry {
    id: Id,
    text: String,
    /// Until the click that began it is over, all its text stays selected.
    is_fresh: bool,
    is_changed: bool,
}

/// The field that is being typed in, for a frontend that lays one of its own over it.
#[derive(Clone, Debug, PartialEq)]
pub struct Typing {
    pub id: Id,
    pub name: &'static str,
    pub text: String,
    /// In points.
    pub area: Rect,
}

#[derive(Default)]
pub struct Inspector {
    /// As of the last pass that showed it.
    pub typing: Option<Typing>,
    entry: Option<Entry>,
    /// The row whose value was refused, and why.
    refusal: Option<(Id, String)>,
    /// Whether a slider or a colour is being dragged, all of which is undone as one.
    is_sliding: bool,
}

/// One property of one subject.
#[derive(Clone, Copy)]
struct Row<'a> {
    id: Id,
    subject: Subject,
    property: &'a Property,
    /// All that is to the right of its name.
    area: Rect,
}

impl Row<'_> {
    fn value_area(&self) -> Rect {
        self.area.with_min_x(self.area.max.x - VALUE_WIDTH)
    }

    fn ui(&self, ui: &mut Ui, part: &str, area: Rect) -> Ui {
        let layout = Layout::right_to_left(Align::Center);
        ui.new_child(UiBuilder::new().id(self.id.with(part)).max_rect(area).layout(layout))
    }
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, controls: &mut Controls) {
        // A refused entry is given up by the next click, wherever that is.
        let is_mended = self.entry.as_ref().is_some_and(|entry| entry.is_changed);
        if ui.input(|input| input.pointer.any_pressed())
            && !is_mended
            && self.refusal.take().is_some()
        {
            self.entry = None;
        }
        heading(ui, controls);
        let playground = &mut *controls.playground;
        let subject = playground.chosen();
        let properties = playground.properties(subject);
        let mut rows = Vec::new();
        for group in properties.chunk_by(|a, b| a.group == b.group) {
            let mut fill = |ui: &mut Ui| {
                rows.extend(group.iter().filter_map(|it| self.row(ui, subject, it, playground)));
            };
            match group[0] {
                Property { group: "", .. } => fill(ui),
                Property { group, is_extra, .. } => {
                    let header = CollapsingHeader::new(RichText::new(group).color(DIM));
                    let header = header.id_salt((std::mem::discriminant(&subject), group));
                    header.default_open(!is_extra).show_unindented(ui, fill);
                }
            }
        }
        // After every field, so that Tab goes from one of those to the next.
        rows.into_iter().for_each(|row| self.slider(ui, row, playground));
        if self.is_sliding && !ui.input(|input| input.pointer.any_down()) {
            self.is_sliding = false;
            playground.end_stroke();
        }
        if subject == Subject::World {
            ui.add_space(6.0);
            ui.label(
                RichText::new("Click a ball, an obstacle or a link to see its values.").color(DIM),
            );
        }
    }

    fn set(&mut self, row: Row, text: &str, playground: &mut Playground) {
        self.refusal =
            playground.set(row.subject, row.property, text).err().map(|why| (row.id, why));
        self.entry.take_if(|entry| entry.id != row.id || self.refusal.is_none());
        if !self.is_sliding {
            playground.end_stroke();
        }
    }

    /// All but its slider. Returns it if it is in sight.
    fn row<'a>(
        &mut self,
        ui: &mut Ui,
        subject: Subject,
        property: &'a Property,
        playground: &mut Playground,
    ) -> Option<Row<'a>> {
        let (_, whole) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        let (name, area) = whole.split_left_right_at_x(whole.min.x + NAME_WIDTH);
        let row =
            Row { id: Id::new((subject, property.group, property.name)), subject, property, area };
        let (font, is_seen) = (TextStyle::Body.resolve(ui.style()), ui.is_rect_visible(whole));
        ui.painter().text(
            name.left_center(),
            Align2::LEFT_CENTER,
            property.name,
            font.clone(),
            TEXT,
        );
        ui.interact(name, row.id.with("name"), Sense::hover()).on_hover_text(property.about);
        match property.field {
            Field::Number { .. } => self.field(ui, row, playground),
            Field::Reading(_) => {
                let end = area.right_center() - vec2(4.0, 0.0);
                ui.painter().text(end, Align2::RIGHT_CENTER, property.field.text(), font, DIM);
            }
            Field::Flag(mut is_on) => {
                let text = property.field.text();
                if row.ui(ui, "flag", area).checkbox(&mut is_on, text).changed() {
                    self.set(row, &Field::Flag(is_on).text(), playground);
                }
            }
            Field::Choice { chosen, names } => {
                let mut new = chosen;
                let menu = ComboBox::from_id_salt(row.id).width(area.width());
                menu.show_index(&mut row.ui(ui, "choice", area), &mut new, names.len(), |it| {
                    names[it]
                });
                if new != chosen {
                    self.set(row, names[new], playground);
                }
            }
            Field::Color(color) => {
                let mut rgb = [color.r, color.g, color.b];
                if color_edit_button_srgb(&mut row.ui(ui, "colour", area), &mut rgb).changed() {
                    self.is_sliding = true;
                    self.set(
                        row,
                        &bouncy_app::Color::rgb(rgb[0], rgb[1], rgb[2]).to_string(),
                        playground,
                    );
                }
            }
        }
        if let Some((_, why)) = self.refusal.as_ref().filter(|(id, _)| *id == row.id && is_seen) {
            refuse(ui, row, why);
        }
        is_seen.then_some(row)
    }

    fn field(&mut self, ui: &mut Ui, row: Row, playground: &mut Playground) {
        let mine = self.entry.as_ref().filter(|entry| entry.id == row.id);
        let mut text = mine.map_or_else(|| row.property.field.text(), |entry| entry.text.clone());
        let is_refused = mine.is_some() && self.refusal.as_ref().is_some_and(|it| it.0 == row.id);
        let field = TextEdit::singleline(&mut text).id(row.id).horizontal_align(Align::Max);
        let field = field.text_color(if is_refused { REFUSAL } else { TEXT }).char_limit(40);
        let mut shown =
            field.desired_width(f32::INFINITY).show(&mut row.ui(ui, "value", row.value_area()));
        let has_focus = ui.memory(|memory| memory.has_focus(row.id));
        if has_focus {
            let (name, area) = (row.property.name, row.value_area());
            self.typing = Some(Typing { id: row.id, name, text: text.clone(), area });
        }
        if has_focus && mine.is_none() {
            // One that was left by this very click or Tab is further down, and is set first.
            if self.entry.as_ref().is_some_and(|entry| entry.is_changed) {
                return ui.ctx().request_discard("the last field is not finished");
            }
            self.entry =
                Some(Entry { id: row.id, text: text.clone(), is_fresh: true, is_changed: false });
            shown.response.scroll_to_me(None);
        }
        let Some(entry) = self.entry.as_mut().filter(|entry| entry.id == row.id) else { return };
        if shown.response.changed() {
            (entry.text, entry.is_changed, entry.is_fresh) = (text.clone(), true, false);
        }
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        if !has_focus && ui.input(|input| input.key_pressed(Key::Escape)) {
            (self.entry, self.refusal) = (None, None);
        } else if !has_focus && std::mem::take(&mut entry.is_changed) {
            self.set(row, &text, playground);
            if let Some(entry) = self.entry.as_mut().filter(|_| is_entered) {
                entry.is_fresh = true;
                shown.response.request_focus();
            }
        } else if !has_focus && !is_refused {
            self.entry = None;
        }
        if let Some(entry) = self.entry.as_mut().filter(|entry| entry.is_fresh) {
            entry.is_fresh = ui.input(|input| input.pointer.any_down());
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
            shown.state.cursor.set_char_range(Some(all));
            shown.state.store(ui.ctx(), row.id);
        }
    }

    fn slider(&mut self, ui: &mut Ui, row: Row, playground: &mut Playground) {
        let Field::Number { value, ref limits, slider: Some(scale) } = row.property.field else {
            return;
        };
        let (Scale { low, high, step }, area) =
            (scale, row.area.with_max_x(row.value_area().min.x - 6.0));
        let mut ui = row.ui(ui, "slider", area);
        ui.spacing_mut().slider_width = area.width();
        ui.spacing_mut().interact_size.y = 14.0;
        ui.multiply_opacity(if value.is_some() { 1.0 } else { 0.45 });
        let mut slid = value.map_or(low, f64::from);
        let slider = Slider::new(&mut slid, low..=high).show_value(false);
        if ui.add(slider.clamping(SliderClamping::Never)).changed() {
            // A slider starts at 0 even where that is no value, as for a mass.
            let least = if *limits.start() > 0.0 { step } else { low };
            self.is_sliding = true;
            self.set(row, &scale.text(slid.max(least)), playground);
        }
    }
}

/// Beside the field and over the rest, so that no row moves from under the pointer.
fn refuse(ui: &Ui, row: Row, why: &str) {
    let note = Area::new(row.id.with("refusal")).order(Order::Tooltip).interactable(false);
    let place = row.value_area().left_center() - vec2(4.0, 0.0);
    note.pivot(Align2::RIGHT_CENTER).fixed_pos(place).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).stroke((1.0, REFUSAL)).inner_margin(4).show(ui, |ui| {
            ui.set_max_width(REFUSAL_WIDTH.min(place.x - 12.0));
            let text = capitalised(&format!("{}: {why}", row.property.name));
            ui.label(RichText::new(text).color(REFUSAL));
        });
    });
}

/// The chosen thing's name, the way back to the world, and what can be done to the thing.
fn heading(ui: &mut Ui, controls: &mut Controls) {
    let subject = controls.playground.chosen();
    ui.horizontal(|ui| {
        ui.set_height(crate::style::BUTTON_HEIGHT);
        ui.heading(controls.playground.title_of(subject));
        if subject == Subject::World {
            return;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("World").on_hover_text("Gravity, the edges and the rest").clicked() {
                controls.playground.choose(Subject::World);
            }
            controls.bind(ui.button("Delete"), Action::Delete, "Remove it from the scene");
            if let Subject::Ball(_) = subject {
                let is_on = controls.playground.view().shows(Overlay::Ball);
                let button = ui.add(egui::Button::new("Plot").selected(is_on));
                controls.bind(button, Action::Show(Overlay::Ball), "Plot it against time");
            }
        });
    });
}
