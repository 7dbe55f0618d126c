//! Properties as values, and reading what is typed into one.

use std::ops::RangeInclusive;

use bouncy_core::Vec2;

use crate::play::work::Usual;
use crate::{Color, printable};

/// What is typed or shown for a number that is left to each ball.
const UNSET: &str = "ball's";
/// The digits that are shown of a number. What is typed keeps all of its own.
const FIGURES: usize = 5;

pub(super) type Range = RangeInclusive<f32>;

pub(super) const fn either_way(limit: f32) -> Range {
    -limit..=limit
}

/// One row of the table.
#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    /// The heading that it stands under. No two in a group have the same name.
    pub group: &'static str,
    /// Whether its group is for the few who need it, and may start folded.
    pub is_extra: bool,
    /// Whether it is part of how a ball moves just now, which a restart does not keep.
    pub is_motion: bool,
    pub name: &'static str,
    /// What it means, in a line.
    pub about: &'static str,
    pub field: Field,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    /// `None` leaves it to each ball. A value may be typed that is off its slider.
    Number {
        value: Option<f32>,
        limits: Range,
        slider: Option<Scale>,
    },
    Flag(bool),
    Choice {
        chosen: usize,
        names: &'static [&'static str],
    },
    Color(Color),
    /// It cannot be set.
    Reading(f64),
}

/// The values that a slider spans, and the round step between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub low: f64,
    pub high: f64,
    pub step: f64,
}

impl Scale {
    const MOST_STEPS: f32 = 200.0;

    fn of(span: &Range) -> Self {
        let step =
            crate::picture::round_step((span.end() - span.start()) / Self::MOST_STEPS * 0.999);
        let [low, high] =
            [span.start(), span.end()].map(|&it| (f64::from(it) / step).round() * step);
        Self { low, high, step }
    }

    /// The nearest step, as it would be typed.
    pub fn text(self, value: f64) -> String {
        (((value / self.step).round() * self.step) as f32).to_string()
    }
}

/// A number to five figures, without the zeros that say nothing.
pub fn shown(value: f64) -> String {
    let short: f64 = format!("{value:.*e}", FIGURES - 1).parse().unwrap_or(value);
    match short.abs() {
        0.0 => "0".to_owned(),
        1e-3..1e7 => short.to_string(),
        _ => format!("{short:e}"),
    }
}

impl Field {
    /// The value as it is shown, which can be typed back.
    pub fn text(&self) -> String {
        match *self {
            Self::Number { value, .. } => value.map_or(UNSET.to_owned(), |it| shown(it.into())),
            Self::Flag(is_on) => ["off", "on"][usize::from(is_on)].to_owned(),
            Self::Choice { chosen, names } => names[chosen].to_owned(),
            Self::Color(color) => color.to_string(),
            Self::Reading(value) => shown(value),
        }
    }
}

/// Collects properties, and gives one of them a new value if it has been asked to.
pub(super) struct Form<'a> {
    pub usual: Usual,
    pub properties: Vec<Property>,
    /// Of the rows that follow.
    pub is_motion: bool,
    group: &'static str,
    is_extra: bool,
    entry: Option<(&'a Property, &'a str)>,
    verdict: Result<(), String>,
}

impl<'a> Form<'a> {
    pub fn new(usual: Usual, entry: Option<(&'a Property, &'a str)>) -> Self {
        let verdict = Err("it cannot be set".to_owned());
        Self {
            usual,
            properties: Vec::new(),
            is_motion: false,
            group: "",
            is_extra: false,
            entry,
            verdict,
        }
    }

    pub fn verdict(self) -> Result<(), String> {
        self.verdict
    }

    pub fn group(&mut self, heading: &'static str) {
        (self.group, self.is_extra) = (heading, false);
    }

    pub fn extra(&mut self, heading: &'static str) {
        (self.group, self.is_extra) = (heading, true);
    }

    /// Adds a row. If it is the one being set, `value` takes what `read` makes of the text.
    fn row<T>(
        &mut self,
        [name, about]: [&'static str; 2],
        field: Field,
        value: &mut T,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> bool {
        let Self { group, is_extra, is_motion, .. } = *self;
        self.properties.push(Property { group, is_extra, is_motion, name, about, field });
        let Some((_, text)) = self.entry.filter(|(it, _)| [it.group, it.name] == [group, name])
        else {
            return false;
        };
        self.verdict = read(printable(text).trim()).map(|new| *value = new);
        self.verdict.is_ok()
    }

    /// This and those below say whether they set `value`. `words` are its name and its meaning.
    pub fn number(&mut self, words: [&'static str; 2], value: &mut f32, limits: Range) -> bool {
        let field = Field::Number { value: Some(*value), limits: limits.clone(), slider: None };
        self.row(words, field, value, |text| number(text, &limits))
    }

    pub fn slider(
        &mut self,
        words: [&'static str; 2],
        value: &mut f32,
        limits: Range,
        span: Range,
    ) -> bool {
        let slider = Some(Scale::of(&span));
        let field = Field::Number { value: Some(*value), limits: limits.clone(), slider };
        self.row(words, field, value, |text| number(text, &limits))
    }

    /// A share from 0 to 1 on its slider, or else left to each ball.
    pub fn optional(&mut self, words: [&'static str; 2], value: &mut Option<f32>, limits: Range) {
        let slider = Some(Scale::of(&(0.0..=1.0)));
        let field = Field::Number { value: *value, limits: limits.clone(), slider };
        self.row(words, field, value, |text| match text {
            "" | UNSET => Ok(None),
            _ => number(text, &limits).map(Some).map_err(|why| why + ", or nothing for the ball's"),
        });
    }

    pub fn pair(
        &mut self,
        [x, y, about]: [&'static str; 3],
        value: &mut Vec2,
        limits: Range,
    ) -> bool {
        self.number([x, about], &mut value.x, limits.clone())
            | self.number([y, about], &mut value.y, limits)
    }

    /// An angle that is kept in radians.
    pub fn degrees(&mut self, words: [&'static str; 2], radians: &mut f32, span: Range) -> bool {
        let mut degrees = radians.to_degrees();
        let is_set = self.slider(words, &mut degrees, either_way(360.0), span);
        *radians = if is_set { degrees.to_radians() } else { *radians };
        is_set
    }

    /// The direction of a vector, which keeps its length. One of no length points `usually`.
    pub fn direction(&mut self, words: [&'static str; 2], vector: &mut Vec2, usually: Vec2) {
        let way = if *vector == Vec2::ZERO { usually } else { *vector };
        let mut degrees = way.y.atan2(way.x).to_degrees();
        if self.slider(words, &mut degrees, either_way(360.0), either_way(180.0)) {
            if *vector == Vec2::ZERO {
                self.verdict = Err("there is no direction while the size of it is 0".to_owned());
            }
            *vector = crate::scene::recipe::aimed(vector.length(), degrees);
        }
    }

    /// The length of a vector, which keeps its direction.
    pub fn length(
        &mut self,
        words: [&'static str; 2],
        vector: &mut Vec2,
        usually: Vec2,
        [most, slid]: [f32; 2],
    ) {
        let (mut length, old) = (vector.length(), *vector);
        if self.slider(words, &mut length, 0.0..=most, 0.0..=slid) {
            *vector = if old.length() > 0.0 { old / old.length() } else { usually } * length;
        }
    }

    pub fn flag(&mut self, words: [&'static str; 2], value: &mut bool) -> bool {
        self.row(words, Field::Flag(*value), value, |text| Ok(choice(text, &["off", "on"])? == 1))
    }

    pub fn choice<T: Copy + PartialEq>(
        &mut self,
        words: [&'static str; 2],
        value: &mut T,
        names: &'static [&'static str],
        values: &[T],
    ) {
        let chosen = values.iter().position(|it| it == value).unwrap_or(0);
        self.row(words, Field::Choice { chosen, names }, value, |text| {
            Ok(values[choice(text, names)?])
        });
    }

    pub fn color(&mut self, value: &mut Color) {
        self.row(["colour", "Any CSS colour"], Field::Color(*value), value, |text| {
            let color = csscolorparser::parse(text).map(|color| color.to_rgba8());
            let [r, g, b, _] = color.map_err(|_| "give a colour, such as teal or #3db8f5")?;
            Ok(Color::rgb(r, g, b))
        });
    }

    pub fn reading(&mut self, words: [&'static str; 2], value: f64) {
        self.row(words, Field::Reading(value), &mut (), |_| Err("it follows from the rest".into()));
    }
}

fn number(text: &str, limits: &Range) -> Result<f32, String> {
    let [low, high] = [limits.start(), limits.end()].map(|&limit| shown(limit.into()));
    // In 1,500 a comma could be either a decimal one or between thousands.
    let hint = if text.contains(',') { ", with a point and no comma" } else { "" };
    let value = text.replace('−', "-").parse().ok().filter(|value| limits.contains(value));
    value.map(|value: f32| value + 0.0).ok_or(format!("give a number from {low} to {high}{hint}"))
}

fn choice(text: &str, names: &[&str]) -> Result<usize, String> {
    let chosen = names.iter().position(|name| name.eq_ignore_ascii_case(text));
    chosen.ok_or_else(|| format!("give one of {}", names.join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_shown_as_they_would_be_typed() {
        let values = [0.0, 2.0, f64::from(0.3f32), -1234.567, 9.999_99, 3e9, f64::from(1e-20f32)];
        assert_eq!(values.map(shown), ["0", "2", "0.3", "-1234.6", "10", "3e9", "1e-20"]);
    }

    #[test]
    fn a_refusal_gives_the_range() {
        assert_eq!(number("−2.5", &either_way(9.0)), Ok(-2.5));
        for bad in ["10", "", "fast", "nan", "inf", "1,5"] {
            assert!(number(bad, &either_way(9.0)).unwrap_err().contains("from -9 to 9"), "{bad}");
        }
    }
}
