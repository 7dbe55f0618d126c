//! The table of properties in a terminal, worked from the keyboard.

use std::ops::Range;

use bouncy_core::{Vec2, vec2};

use super::keys::Change;
use super::properties::{Field, Property, shown};
use super::status::Notice;
use super::{Key, Playground, Subject};
use crate::Color;
use crate::picture::theme::{ACCENT, COOL, DIM, PANEL, RULE, SURROUND, TEXT, WARM};
use crate::picture::{Layer, Rect, Screen, Shape, width};

/// A press of an arrow moves a slider by this many of its steps.
const STRIDE: f64 = 5.0;
/// Longer than any number or colour.
const LONGEST_ENTRY: usize = 24;
/// With plots to show, it takes this share of the height.
const SHARE_BESIDE_PLOTS: f32 = 0.6;
/// The least that the meaning or a refusal takes. Most fit, so the rows above seldom shift.
const REMARK_ROWS: usize = 2;

#[derive(Default)]
pub(super) struct Table {
    row: usize,
    /// What has been typed for that row.
    entry: Option<String>,
    refusal: Option<String>,
}

enum Line<'a> {
    Heading(&'static str),
    Row(usize, &'a Property),
}

fn lines(properties: &[Property]) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    for (row, property) in properties.iter().enumerate() {
        if row > 0 && properties[row - 1].group != property.group {
            lines.push(Line::Heading(property.group));
        }
        lines.push(Line::Row(row, property));
    }
    lines
}

/// The value one press of an arrow away.
fn nudged(field: &Field, change: Change) -> Option<String> {
    let sign = f64::from(change.sign());
    Some(match *field {
        Field::Flag(is_on) => Field::Flag(!is_on).text(),
        Field::Choice { chosen, names } => {
            let next = (chosen + names.len()).wrapping_add_signed(change.sign() as isize);
            names[next % names.len()].to_owned()
        }
        Field::Number { value, slider: Some(scale), ref limits } => {
            let next = value.map_or(scale.high, f64::from) + sign * STRIDE * scale.step;
            scale.text(if *limits.start() == 0.0 { next.max(0.0) } else { next })
        }
        Field::Number { value: Some(value), .. } => {
            let step =
                if value == 0.0 { 1.0 } else { crate::picture::round_step(value.abs() / 50.0) };
            shown(f64::from(value) + sign * step)
        }
        _ => return None,
    })
}

impl Playground {
    /// Says whether the open table took the key. Those that it has no use for act as ever.
    pub(super) fn table_key(&mut self, key: Key) -> bool {
        let properties = self.properties(self.chosen());
        let Some(table) = &mut self.table else { return false };
        table.row = table.row.min(properties.len() - 1);
        let property = &properties[table.row];
        let is_picked = matches!(property.field, Field::Flag(_) | Field::Choice { .. });
        let mut new = None;
        match (&mut table.entry, key) {
            (_, Key::Ctrl(_)) => return false,
            (Some(entry), Key::Char(letter)) if entry.len() < LONGEST_ENTRY => entry.push(letter),
            (Some(entry), Key::Backspace) => drop(entry.pop()),
            (Some(entry), Key::Enter) => new = Some(entry.clone()),
            (Some(_), Key::Escape) => table.entry = None,
            (Some(_), _) => {}
            (None, Key::Char(first @ ('0'..='9' | '-'))) => table.entry = Some(first.into()),
            (None, Key::Enter) if is_picked => new = nudged(&property.field, Change::More),
            (None, Key::Enter | Key::Backspace) => table.entry = Some(String::new()),
            (None, Key::Left) => new = nudged(&property.field, Change::Less),
            (None, Key::Right) => new = nudged(&property.field, Change::More),
            (None, Key::Up) => table.row = (table.row + properties.len() - 1) % properties.len(),
            (None, Key::Down) => table.row = (table.row + 1) % properties.len(),
            (None, Key::Tab) => return self.choose_next(Change::More),
            (None, Key::BackTab) => return self.choose_next(Change::Less),
            (None, Key::Escape) => {
                self.toggle_inspector();
                return true;
            }
            (None, _) => return false,
        }
        let outcome = new.map(|text| self.set(self.chosen(), property, &text));
        self.end_stroke();
        if let Some(table) = &mut self.table {
            table.entry.take_if(|_| outcome == Some(Ok(())));
            table.refusal = outcome.and_then(Result::err);
        }
        true
    }

    fn choose_next(&mut self, change: Change) -> bool {
        let all = Subject::all(self.simulation());
        let (count, place) = (all.clone().count(), all.clone().position(|it| it == self.chosen()));
        let next = (place.unwrap_or(0) + count).wrapping_add_signed(change.sign() as isize);
        let next = all.clone().nth(next % count).unwrap_or_default();
        drop(all);
        self.choose(next);
        self.notice = (count == 1).then(|| Notice::new("there is nothing in the world"));
        true
    }

    pub(super) fn table_rows(&self) -> usize {
        let free = self.view.screen.rows() - self.view.footer_rows;
        let shares = self.view.overlays.iter().any(|overlay| overlay.has_panel());
        if shares { (free as f32 * SHARE_BESIDE_PLOTS) as usize } else { free }
    }

    fn table_area(&self) -> Rect {
        let (screen, columns) = (self.view.screen, self.view.panel_columns());
        let min = vec2(screen.size.x - screen.cells(columns + 1, 0).x, 0.0);
        Rect { min, max: min + screen.cells(columns, self.table_rows()) }
    }

    /// Under the properties: the row's meaning or a refusal, and the keys.
    fn foot(&self, table: &Table, properties: &[Property]) -> Vec<(String, Color)> {
        let about = properties.get(table.row).map_or("", |property| property.about);
        let (text, color) = table.refusal.as_deref().map_or((about, DIM), |why| (why, WARM));
        let keys = match table.entry {
            Some(_) => "Enter sets, Esc cancels",
            None => "Type or arrows; Esc closes",
        };
        let mut remark = textwrap::wrap(text, self.view.panel_columns().saturating_sub(2).max(1));
        remark.resize(remark.len().max(REMARK_ROWS), "".into());
        let remark = remark.into_iter().map(|line| (line.into_owned(), color));
        remark.chain([(keys.to_owned(), COOL)]).collect()
    }

    /// Which of the lines fit between the title and the foot, with the table's row among them.
    fn shown_lines(&self, table: &Table, properties: &[Property]) -> Range<usize> {
        let (lines, foot) = (lines(properties), self.foot(table, properties));
        let room = self.table_rows().saturating_sub(1 + foot.len()).max(1);
        let place =
            lines.iter().position(|it| matches!(it, Line::Row(row, _) if *row == table.row));
        let first =
            place.unwrap_or(0).saturating_sub(room / 2).min(lines.len().saturating_sub(room));
        first..lines.len().min(first + room)
    }

    /// Says whether the click was on the open table, where it picks a row.
    pub(super) fn table_click(&mut self, pixel: Vec2) -> bool {
        let Some(table) = self.table.as_ref().filter(|_| self.table_area().contains(pixel)) else {
            return false;
        };
        let (properties, line) =
            (self.properties(self.chosen()), pixel.y / self.view.screen.cell.y);
        let lines = &lines(&properties)[self.shown_lines(table, &properties)];
        if let Some(&Line::Row(row, _)) = lines.get((line as usize).wrapping_sub(1)) {
            self.table = Some(Table { row, ..Table::default() });
        }
        true
    }

    pub(super) fn table_layer(&self) -> Option<Layer> {
        let (table, screen, rows) = (self.table.as_ref()?, self.view.screen, self.table_rows());
        let (properties, columns) = (self.properties(self.chosen()), self.view.panel_columns());
        let mut layer = Layer::new(self.table_area(), PANEL);
        let set_right = |text: &str| columns.saturating_sub(1 + width(text));
        layer.write(screen, (1, 0), &self.title_of(self.chosen()), TEXT);
        layer.write(screen, (set_right("Tab: next"), 0), "Tab: next", DIM);
        let (lines, shown) = (lines(&properties), self.shown_lines(table, &properties));
        for (line, at) in lines[shown.clone()].iter().zip(1..) {
            match *line {
                Line::Heading(heading) => drop(layer.write(screen, (1, at), heading, COOL)),
                Line::Row(row, Property { name, field, .. }) => {
                    let is_here = row == table.row;
                    let typed = table.entry.as_ref().filter(|_| is_here);
                    let value = typed.map_or(field.text(), |entry| format!("{entry}_"));
                    let plain = if let Field::Reading(_) = field { DIM } else { TEXT };
                    let color = if is_here { ACCENT } else { plain };
                    if is_here {
                        shade(at..at + 1, PANEL.mix(RULE, 0.5), screen, &mut layer);
                    }
                    layer.write(screen, (0, at), if is_here { ">" } else { "" }, color);
                    layer.write(screen, (2, at), name, color);
                    layer.write(screen, (set_right(&value), at), &value, color);
                }
            }
        }
        draw_scroll_bar(shown, lines.len(), screen, &mut layer);
        let foot = self.foot(table, &properties);
        let top = rows.saturating_sub(foot.len()).max(2).min(rows);
        shade(top..rows, PANEL.mix(SURROUND, 0.6), screen, &mut layer);
        for ((line, color), at) in foot.iter().zip(top..) {
            layer.write(screen, (1, at), line, *color);
        }
        Some(layer)
    }
}

fn shade(rows: Range<usize>, color: Color, screen: Screen, layer: &mut Layer) {
    let [top, bottom] = [rows.start, rows.end].map(|row| screen.cells(0, row).y);
    let area = Rect { min: vec2(layer.area.min.x, top), max: vec2(layer.area.max.x, bottom) };
    layer.shapes.push(Shape::Rect { area, color });
}

/// Beside the lines that are `shown`, if there are more.
fn draw_scroll_bar(shown: Range<usize>, count: usize, screen: Screen, layer: &mut Layer) {
    if shown.len() < count {
        // Just short of the lines' full height, which would reach into the foot.
        let (x, height) = (layer.area.max.x - 1.0, screen.cells(0, shown.len()).y - 1.0);
        let at = |line: usize| vec2(x, screen.cell.y + height * line as f32 / count as f32);
        layer.hairline(at(0), at(count), RULE);
        layer.hairline(at(shown.start), at(shown.end), TEXT);
    }
}
