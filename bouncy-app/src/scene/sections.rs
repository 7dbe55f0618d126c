//! Cuts a file into pieces that are parsed one at a time.
//!
//! A TOML tree takes some thirty times the memory of its text. Each `[[ball]]`, `[[segment]]` and
//! `[[peg]]` table is a whole document by itself, so a file with a million of them needs no tree
//! of that size, and one past the limits is refused before any tree is built.

use std::borrow::Cow;
use std::ops::Range;

use toml_parser::lexer::TokenKind;

use super::SceneError;
use super::piece::{Piece, line_ends};
use crate::limits::{MAX_BALLS, MAX_OBSTACLES, MAX_TOKENS};

/// The arrays of tables that may be long.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum List {
    Ball,
    Segment,
    Peg,
}

impl List {
    pub const ALL: [Self; 3] = [Self::Ball, Self::Segment, Self::Peg];

    pub fn key(self) -> &'static str {
        ["ball", "segment", "peg"][self as usize]
    }

    /// The list that the header at the start of `text` adds to.
    fn of_header(text: &str) -> Option<Self> {
        let (key, _) = text.lines().next()?.strip_prefix("[[")?.split_once("]]")?;
        Self::ALL.into_iter().find(|list| list.key() == key.trim().trim_matches(['"', '\'']))
    }
}

/// A header and the lines under it.
struct Section {
    list: Option<List>,
    bytes: Range<usize>,
    first_line: usize,
}

/// A file, cut at its headers.
pub struct Sections<'a> {
    text: Cow<'a, str>,
    sections: Vec<Section>,
}

impl<'a> Sections<'a> {
    pub fn cut(text: &'a str) -> Result<Self, SceneError> {
        let mut file = Self { text: text.into(), sections: Vec::new() };
        let mut section = Section { list: None, bytes: 0..text.len(), first_line: 1 };
        let mut tally = Tally::default();
        let (mut depth, mut starts_line) = (0_usize, true);
        for token in toml_parser::Source::new(text).lex() {
            let (start, end) = (token.span().start(), token.span().end());
            match token.kind() {
                TokenKind::LeftSquareBracket if starts_line && depth == 0 => {
                    depth = 1;
                    let list = List::of_header(&text[start..]);
                    if list.is_some() || section.list.is_some() {
                        section.bytes.end = start;
                        let lines = line_ends(&text[section.bytes.clone()]);
                        let first_line = section.first_line + lines;
                        file.sections.try_reserve(1).map_err(SceneError::new)?;
                        file.sections.push(section);
                        section = Section { list, bytes: start..text.len(), first_line };
                        tally.section(list).map_err(|error| error.at_line(first_line))?;
                    }
                }
                TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
                TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                    depth = depth.saturating_sub(1);
                }
                TokenKind::Atom if is_miscased_boolean(&text[start..end]) => {
                    file.text.to_mut()[start..end].make_ascii_lowercase();
                }
                _ => {}
            }
            starts_line = token.kind() == TokenKind::Newline
                || (starts_line && token.kind() == TokenKind::Whitespace);
            tally
                .token(section.list)
                .map_err(|error| error.at_line(1 + line_ends(&text[..start])))?;
        }
        file.sections.push(section);
        Ok(file)
    }

    /// Everything that is in none of the lists, joined up.
    pub fn rest(&self) -> Piece<'_> {
        let mut piece = Piece { text: Cow::default(), first_line: 1, gaps: Vec::new() };
        for section in self.sections.iter().filter(|section| section.list.is_none()) {
            piece.gaps.push((piece.text.len(), section.first_line));
            piece.text += &self.text[section.bytes.clone()];
        }
        piece
    }

    /// A piece for each table of a list.
    pub fn pieces(&self, list: List) -> impl Iterator<Item = Piece<'_>> {
        self.sections.iter().filter(move |section| section.list == Some(list)).map(|section| {
            Piece {
                text: self.text[section.bytes.clone()].into(),
                first_line: section.first_line,
                gaps: Vec::new(),
            }
        })
    }
}

/// TOML knows only `true` and `false`, but Python and spreadsheets write `True` and `FALSE`.
fn is_miscased_boolean(word: &str) -> bool {
    ["true", "false"].iter().any(|&boolean| word != boolean && word.eq_ignore_ascii_case(boolean))
}

/// Running counts of what has a limit.
#[derive(Default)]
struct Tally {
    balls: usize,
    obstacles: usize,
    tokens_in_table: usize,
    tokens_in_rest: usize,
}

impl Tally {
    fn section(&mut self, list: Option<List>) -> Result<(), SceneError> {
        self.tokens_in_table = 0;
        let Some(list) = list else { return Ok(()) };
        let (count, limit, things) = match list {
            List::Ball => (&mut self.balls, MAX_BALLS, "balls"),
            List::Segment | List::Peg => (&mut self.obstacles, MAX_OBSTACLES, "obstacles"),
        };
        *count += 1;
        if *count > limit {
            return Err(SceneError::new(too_many(limit, things)).for_key(list.key()));
        }
        Ok(())
    }

    fn token(&mut self, list: Option<List>) -> Result<(), SceneError> {
        let count =
            if list.is_some() { &mut self.tokens_in_table } else { &mut self.tokens_in_rest };
        *count += 1;
        if *count > MAX_TOKENS {
            let cause = too_many(MAX_TOKENS, "TOML tokens");
            return Err(SceneError::new(cause + "; give each ball a [[ball]] table of its own"));
        }
        Ok(())
    }
}

pub fn too_many(limit: usize, things: &str) -> String {
    format!("over the limit of {limit} {things}")
}
