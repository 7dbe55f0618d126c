//! Parses one piece of a file, and finds the lines that its parts came from.

use std::borrow::Cow;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error::SceneError;
use crate::message::excerpt;

/// Part of a file that is a TOML document by itself.
#[derive(Default)]
pub struct Piece<'a> {
    text: Cow<'a, str>,
    /// For each stretch of the file that it is made of: its offset here, and its line there.
    stretches: Vec<(usize, usize)>,
}

impl<'a> Piece<'a> {
    pub fn append(&mut self, text: &'a str, first_line: usize) {
        self.stretches.push((self.text.len(), first_line));
        self.text += text;
    }

    pub fn parse(&self) -> Result<Spanned<DeValue<'_>>, SceneError> {
        let table = DeTable::parse(&self.text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start).min(self.text.len());
            let text = self.line_text(offset);
            let cause = error.message().to_owned() + pasting_hint(text).unwrap_or_default();
            let error = SceneError::new(cause).at_line(self.line(offset));
            match first_word(text) {
                Some(key) => error.for_key(excerpt(key)),
                None => error,
            }
        })?;
        Ok(Spanned::new(table.span(), DeValue::Table(table.into_inner())))
    }

    /// The line in the file of an offset in this piece.
    pub fn line(&self, offset: usize) -> usize {
        let stretch = self.stretches.iter().rfind(|stretch| stretch.0 <= offset);
        let (start, line) = stretch.copied().unwrap_or((0, 1));
        line + self.text.get(start..offset).map_or(0, line_ends)
    }

    pub fn text(&self, span: Range<usize>) -> &str {
        self.text.get(span).unwrap_or_default()
    }

    fn line_text(&self, offset: usize) -> &str {
        let start = self.text(0..offset).rfind('\n').map_or(0, |end| end + 1);
        self.text[start..].lines().next().unwrap_or_default()
    }
}

pub fn line_ends(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

fn first_word(line: &str) -> Option<&str> {
    let line = line.trim_start_matches([' ', '\t', '[']);
    let word = line.split(|c: char| !c.is_alphanumeric() && !"_-.".contains(c)).next()?;
    word.starts_with(char::is_alphabetic).then_some(word)
}

/// Points out what came along from a web page or a word processor, and looks right but is not.
fn pasting_hint(line: &str) -> Option<&'static str> {
    if line.starts_with("```") {
        return Some("; the line is a Markdown code fence, which is no part of the scene");
    }
    line.chars().find_map(|c| match c {
        '“' | '”' | '‘' | '’' => {
            Some("; the line has curly quotes, where TOML needs straight ones")
        }
        '−' | '–' => Some("; the line has a dash that is not a plain minus sign"),
        _ if c.is_whitespace() && !c.is_ascii() => Some("; the line has a no-break or wide space"),
        _ => None,
    })
}
