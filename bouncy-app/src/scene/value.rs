//! Typed, range-checked access to parsed TOML, with errors that know their line and key.

use std::ops::RangeInclusive;

use bouncy_core::{Vec2, vec2};
use clap::ValueEnum;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::SceneError;
use super::piece::Piece;
use crate::limits::MAX_TEXT;
use crate::message::{excerpt, suggestion};
use crate::{Color, printable};

pub type Result<T> = std::result::Result<T, SceneError>;

/// A value, and where it stands.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    piece: &'a Piece<'a>,
    node: &'a Spanned<DeValue<'a>>,
    parent: Option<&'a Value<'a>>,
    key: &'a str,
}

/// A table with no unknown keys.
pub struct Table<'a> {
    pub value: Value<'a>,
    entries: Option<&'a DeTable<'a>>,
}

/// The range from `-limit` to `limit`.
pub fn within(limit: f32) -> RangeInclusive<f32> {
    -limit..=limit
}

/// What a file calls a choice.
pub fn name_of(choice: &impl ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

impl<'a> Value<'a> {
    pub fn root(piece: &'a Piece<'a>, node: &'a Spanned<DeValue<'a>>) -> Self {
        Self { piece, node, parent: None, key: "" }
    }

    pub fn line(self) -> usize {
        self.piece.line(self.node.span().start)
    }

    pub fn error(self, cause: impl ToString) -> SceneError {
        SceneError::new(cause).at_line(self.line()).for_key(self.path())
    }

    pub fn expected(self, wanted: &str) -> SceneError {
        let found = if self.is_table() { "a table".to_owned() } else { self.written() };
        self.error(format!("expected {wanted}, found {found}"))
    }

    fn written(self) -> String {
        excerpt(self.piece.text(self.node.span()))
    }

    fn path(self) -> String {
        match self.parent.filter(|parent| parent.parent.is_some()) {
            Some(parent) => format!("{}.{}", parent.path(), excerpt(self.key)),
            None => excerpt(self.key),
        }
    }

    pub fn is_table(self) -> bool {
        self.node.get_ref().is_table()
    }

    pub fn is_list(self) -> bool {
        self.node.get_ref().is_array()
    }

    /// A table whose keys are all in the groups of `known`.
    pub fn table(self, known: &[&[&str]]) -> Result<Table<'a>> {
        let table = self.any_table()?;
        let keys = table.entries.into_iter().flatten();
        let unknown = keys.filter(|(key, _)| !known.iter().any(|k| k.contains(&&**key.get_ref())));
        let Some((key, node)) = unknown.min_by_key(|(key, _)| key.span().start) else {
            return Ok(table);
        };
        let key = key.get_ref();
        let advice = match super::read::home_of(key) {
            Some(home) => format!("it belongs {home}"),
            None => suggestion(key, &known.concat()),
        };
        Err(Value { node, parent: Some(&self), key, ..self }
            .error(format!("unknown key; {advice}")))
    }

    pub fn any_table(self) -> Result<Table<'a>> {
        let entries = self.node.get_ref().as_table().ok_or_else(|| self.expected("a table"))?;
        Ok(Table { value: self, entries: Some(entries) })
    }

    /// The items of a list, or the value itself if it is not one.
    pub fn items(self) -> impl ExactSizeIterator<Item = Self> {
        let list = self.node.get_ref().as_array();
        let nodes = list.map_or(std::slice::from_ref(self.node), |list| &list[..]);
        nodes.iter().map(move |node| Self { node, ..self })
    }

    pub fn pair(self, wanted: &str) -> Result<[Self; 2]> {
        let mut items = self.items();
        match (items.next(), items.next(), items.next()) {
            (Some(first), Some(second), None) => Ok([first, second]),
            _ => Err(self.expected(wanted)),
        }
    }

    /// Parses the digits straight to `T`, since going through another width could round twice.
    fn parsed<T: std::str::FromStr>(self) -> Option<T> {
        match self.node.get_ref() {
            DeValue::Float(float) => float.as_str().parse().ok(),
            DeValue::Integer(integer) if integer.radix() == 10 => integer.as_str().parse().ok(),
            DeValue::Integer(integer) => u128::from_str_radix(integer.as_str(), integer.radix())
                .ok()?
                .to_string()
                .parse()
                .ok(),
            _ => None,
        }
    }

    pub fn number(self, range: RangeInclusive<f32>) -> Result<f32> {
        let number = self.parsed().ok_or_else(|| self.expected("a number"))?;
        if !range.contains(&number) {
            return Err(self.out_of_range(short(*range.start()), short(*range.end())));
        }
        Ok(number)
    }

    /// As [`number`](Self::number), with all its digits.
    pub fn precise(self, range: RangeInclusive<f32>) -> Result<f64> {
        let rounded = self.number(range)?;
        Ok(self.parsed().unwrap_or(rounded.into()))
    }

    pub fn whole(self, range: RangeInclusive<u64>) -> Result<u64> {
        let float = self.parsed::<f64>().filter(|float| float.fract() == 0.0);
        let whole = self.parsed::<i128>().or(float.map(|float| float as i128));
        let whole = u64::try_from(whole.ok_or_else(|| self.expected("a whole number"))?);
        let in_range = whole.ok().filter(|whole| range.contains(whole));
        in_range
            .ok_or_else(|| self.out_of_range(range.start().to_string(), range.end().to_string()))
    }

    fn out_of_range(self, low: String, high: String) -> SceneError {
        self.error(format!("{} is out of range; the limits are {low} and {high}", self.written()))
    }

    pub fn vector(self, range: RangeInclusive<f32>) -> Result<Vec2> {
        let [x, y] = self.pair("two numbers, [x, y]")?;
        Ok(vec2(x.number(range.clone())?, y.number(range)?))
    }

    pub fn boolean(self) -> Result<bool> {
        self.node.get_ref().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    fn string(self, wanted: &str) -> Result<&'a str> {
        self.node.get_ref().as_str().ok_or_else(|| self.expected(wanted))
    }

    /// Text that is safe to show.
    pub fn text(self) -> Result<String> {
        let text = self.string("text in quotes")?;
        if text.chars().nth(MAX_TEXT).is_some() {
            return Err(self.error(super::sections::too_many(MAX_TEXT, "characters")));
        }
        Ok(printable(text).trim().to_owned())
    }

    /// One of the named `choices`, in any letter case.
    pub fn keyword<T: Clone>(self, choices: &[(impl AsRef<str>, T)]) -> Result<T> {
        let names: Vec<&str> = choices.iter().map(|choice| choice.0.as_ref()).collect();
        let word = self.string(&format!("\"{}\"", names.join("\" or \"")))?.trim();
        match names.iter().position(|name| name.eq_ignore_ascii_case(word)) {
            Some(index) => Ok(choices[index].1.clone()),
            None => Err(self.error(format!(
                "unknown value {}; {}",
                self.written(),
                suggestion(word, &names)
            ))),
        }
    }

    pub fn choice<T: ValueEnum>(self) -> Result<T> {
        let choices = T::value_variants().iter().map(|choice| (name_of(choice), choice.clone()));
        self.keyword(&choices.collect::<Vec<_>>())
    }

    /// A CSS colour; a translucent one is laid over `behind`.
    pub fn color(self, behind: Color) -> Result<Color> {
        let text = self.string("a CSS colour in quotes")?;
        // The longest real colours are a tenth of this, and nested ones are parsed by recursion.
        let parsed = (text.len() < 500).then(|| csscolorparser::parse(text).ok()).flatten();
        let Some(color) = parsed else {
            let names = csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str());
            let advice = crate::message::nearest(text, names)
                .map_or("write a name or \"#rrggbb\"".to_owned(), |n| {
                    format!("did you mean `{n}`?")
                });
            return Err(self.error(format!("{} is not a CSS colour; {advice}", self.written())));
        };
        let [r, g, b, alpha] = color.to_rgba8();
        Ok(behind.mix(Color::rgb(r, g, b), f32::from(alpha) / 255.0))
    }
}

fn short(number: f32) -> String {
    let plain = number == 0.0 || (1e-3..=1e6).contains(&number.abs());
    if plain { number.to_string() } else { format!("{number:e}") }
}

impl Table<'_> {
    pub fn get<'b>(&'b self, key: &'b str) -> Option<Value<'b>> {
        let node = self.entries?.get(key)?;
        Some(Value { piece: self.value.piece, node, parent: Some(&self.value), key })
    }

    pub fn required<'b>(&'b self, key: &'b str) -> Result<Value<'b>> {
        let missing = Value { parent: Some(&self.value), key, ..self.value };
        self.get(key).ok_or_else(|| missing.error("this key is missing, and it has no default"))
    }

    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(Value) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// The table under `key`, which is empty if it is left out.
    pub fn table<'b>(&'b self, key: &'b str, known: &[&[&str]]) -> Result<Table<'b>> {
        let empty = Table { value: self.value, entries: None };
        self.get(key).map_or(Ok(empty), |value| value.table(known))
    }

    /// The items of the array of tables under `key`.
    pub fn list<'b>(&'b self, key: &'b str) -> Result<impl Iterator<Item = Value<'b>>> {
        match self.get(key) {
            Some(value) if !value.is_list() => {
                Err(value.error(format!("write [[{key}]], with double brackets, above each one")))
            }
            list => Ok(list.into_iter().flat_map(Value::items)),
        }
    }

    pub fn number(&self, key: &str, range: RangeInclusive<f32>, default: f32) -> Result<f32> {
        Ok(self.optional(key, |value| value.number(range))?.unwrap_or(default))
    }

    pub fn vector(&self, key: &str, range: RangeInclusive<f32>, default: Vec2) -> Result<Vec2> {
        Ok(self.optional(key, |value| value.vector(range))?.unwrap_or(default))
    }

    /// Refuses two keys that say the same thing in different ways.
    pub fn not_both(&self, key: &str, other: &str) -> Result<()> {
        match self.get(key).and(self.get(other)) {
            Some(value) => Err(value.error(format!("give `{key}` or `{other}`, not both"))),
            None => Ok(()),
        }
    }
}
