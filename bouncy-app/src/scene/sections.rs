//! Cuts a file into pieces that are parsed one at a time.
//!
//! A TOML tree takes some thirty times the memory of its text. Each table of a ball, a link or an
//! obstacle is a whole document by itself, so a file with a million of them needs no tree of that
//! size, and one with too many is refused before any tree is built.

use std::borrow::Cow;
use std::iter;
use std::ops::Range;

use bouncy_core::limits::MAX_ATTRACTORS;
use toml_parser::lexer::TokenKind;

use super::error::SceneError;
use super::piece::{Piece, line_ends};
use crate::limits::{MAX_BALLS, MAX_LINKS, MAX_OBSTACLES, MAX_TOKENS, too_many};

/// The arrays of tables that may be long.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum List {
    Ball,
    Segment,
    Peg,
    Arc,
    Polyline,
    Link,
    Attractor,
}

impl List {
    const ALL: [Self; 7] = [
        Self::Ball,
        Self::Segment,
        Self::Peg,
        Self::Arc,
        Self::Polyline,
        Self::Link,
        Self::Attractor,
    ];

    pub fn key(self) -> &'static str {
        ["ball", "segment", "peg", "arc", "polyline", "link", "attractor"][self as usize]
    }

    /// The list that a header adds a table to.
    fn of_header(header: &str) -> Option<Self> {
        Self::named(header.strip_prefix("[[")?.split_once("]]")?.0)
    }

    /// The list that a dotted header starts with.
    fn above(header: &str) -> Option<Self> {
        Self::named(header.trim_start_matches('[').split_once('.')?.0)
    }

    fn named(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|list| list.key() == key.trim().trim_matches(['"', '\'']))
    }
}

/// A header and the lines under it.
struct Section {
    list: Option<List>,
    /// Whether it belongs to the list's latest table, as one headed `[ball.key]` does.
    continues: bool,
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
        let mut section =
            Section { list: None, continues: false, bytes: 0..text.len(), first_line: 1 };
        let mut tally = Tally::default();
        let (mut depth, mut starts_line) = (0_usize, true);
        for token in toml_parser::Source::new(text).lex() {
            let (start, end) = (token.span().start(), token.span().end());
            match token.kind() {
                TokenKind::LeftSquareBracket if starts_line && depth == 0 => {
                    depth = 1;
                    let header = text[start..].lines().next().unwrap_or_default();
                    let parent = List::above(header).filter(|&list| tally.has_begun(list));
                    let (list, continues) = (List::of_header(header).or(parent), parent.is_some());
                    if list.is_some() || section.list.is_some() {
                        section.bytes.end = start;
                        let lines = line_ends(&text[section.bytes.clone()]);
                        let first_line = section.first_line + lines;
                        file.sections.try_reserve(1).map_err(SceneError::new)?;
                        file.sections.push(section);
                        section = Section { list, continues, bytes: start..text.len(), first_line };
                        if let (Some(list), false) = (list, continues) {
                            tally.table(list).map_err(|error| error.at_line(first_line))?;
                        }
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

    /// Everything that is in none of the lists.
    pub fn rest(&self) -> Piece<'_> {
        self.joined(self.sections.iter().filter(|section| section.list.is_none()))
    }

    /// A piece for each table of a list.
    pub fn pieces(&self, list: List) -> impl Iterator<Item = Piece<'_>> {
        let mut sections = self.sections.iter().filter(move |it| it.list == Some(list)).peekable();
        iter::from_fn(move || {
            let first = sections.next()?;
            let more = iter::from_fn(|| sections.next_if(|section| section.continues));
            Some(self.joined(iter::once(first).chain(more)))
        })
    }

    fn joined<'b>(&self, sections: impl Iterator<Item = &'b Section>) -> Piece<'_> {
        let mut piece = Piece::default();
        sections.for_each(|it| piece.append(&self.text[it.bytes.clone()], it.first_line));
        piece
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
    links: usize,
    attractors: usize,
    /// In each list's latest table.
    tokens_in_table: [usize; List::ALL.len()],
    tokens_in_rest: usize,
}

impl Tally {
    fn has_begun(&self, list: List) -> bool {
        self.tokens_in_table[list as usize] > 0
    }

    fn table(&mut self, list: List) -> Result<(), SceneError> {
        self.tokens_in_table[list as usize] = 0;
        let (count, limit, things) = match list {
            List::Ball => (&mut self.balls, MAX_BALLS, "balls"),
            List::Link => (&mut self.links, MAX_LINKS, "links"),
            List::Attractor => (&mut self.attractors, MAX_ATTRACTORS, "attractors"),
            _ => (&mut self.obstacles, MAX_OBSTACLES, "obstacles"),
        };
        *count += 1;
        if *count > limit {
            return Err(SceneError::new(too_many(limit, things)).for_key(list.key()));
        }
        Ok(())
    }

    fn token(&mut self, list: Option<List>) -> Result<(), SceneError> {
        let count = match list {
            Some(list) => &mut self.tokens_in_table[list as usize],
            None => &mut self.tokens_in_rest,
        };
        *count += 1;
        if *count > MAX_TOKENS {
            let advice = match list {
                Some(List::Polyline) => "; split the polyline",
                _ => "; give each ball a [[ball]] table of its own",
            };
            return Err(SceneError::new(too_many(MAX_TOKENS, "TOML tokens") + advice));
        }
        Ok(())
    }
}
