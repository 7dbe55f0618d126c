//! A parsed piece of a file: its values, and the line and wording of a fault in them.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::DeValue;

use super::error::SceneError;
use super::fault::{Cause, Fault, Step};
use super::piece::Piece;
use super::{keys, node};
use crate::message::{excerpt, suggestion};

pub struct Document<'a> {
    piece: &'a Piece<'a>,
    root: Spanned<DeValue<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(piece: &'a Piece<'a>) -> Result<Self, SceneError> {
        Ok(Self { piece, root: piece.parse()? })
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, SceneError> {
        node::read(self.root.get_ref()).map_err(|fault| self.explain(fault))
    }

    /// As [`read`](Self::read), whatever other keys there are.
    pub fn read_part<T: DeserializeOwned>(&self) -> Result<T, SceneError> {
        node::read_part(self.root.get_ref()).map_err(|fault| self.explain(fault))
    }

    pub fn has(&self, path: &[Step]) -> bool {
        path.iter().try_fold(&self.root, child).is_some()
    }

    pub fn line(&self, path: &[Step]) -> usize {
        self.piece.line(self.nearest(path).span().start)
    }

    pub fn explain(&self, Fault { cause, path }: Fault) -> SceneError {
        let keys = path.iter().filter_map(|step| match step {
            Step::Key(key) => Some(excerpt(key)),
            Step::Index(_) => None,
        });
        let keys: Vec<String> = keys.collect();
        let (key, full_key) = (keys.last().map_or("", String::as_str), keys.join("."));
        let value = self.nearest(&path);
        let written = match value.get_ref() {
            DeValue::Table(_) => "a table".to_owned(),
            _ => excerpt(self.piece.text(value.span())),
        };
        let cause = match cause {
            Cause::Plain(cause) => cause,
            Cause::Expected(shape) => format!("expected {shape}, found {written}"),
            Cause::Invalid(verdict) => format!("{written} is {verdict}"),
            Cause::UnknownValue(advice) => format!("unknown value {written}; {advice}"),
            Cause::UnknownKey(known) => match keys::home_of(key) {
                Some(home) => format!("unknown key; it belongs {home}"),
                None => format!("unknown key; {}", suggestion(key, &known)),
            },
            Cause::NotTables => {
                format!("write [[{full_key}]], with double brackets, above each one")
            }
        };
        SceneError::new(cause).at_line(self.line(&path)).for_key(full_key)
    }

    /// The value at the end of `path`, or the table that it is missing from.
    fn nearest(&self, path: &[Step]) -> &Spanned<DeValue<'a>> {
        path.iter().fold(&self.root, |value, step| child(value, step).unwrap_or(value))
    }
}

fn child<'a, 'b>(value: &'b Spanned<DeValue<'a>>, step: &Step) -> Option<&'b Spanned<DeValue<'a>>> {
    match step {
        Step::Key(key) => value.get_ref().get(&**key),
        Step::Index(index) => value.get_ref().get(*index),
    }
}
