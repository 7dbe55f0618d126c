//! What is wrong with a value, and the keys that lead to it. Its document knows the line.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Expected, Unexpected};

pub type Result<T> = std::result::Result<T, Fault>;

/// One step down from a table or a list.
#[derive(Clone, Debug)]
pub enum Step {
    Key(Cow<'static, str>),
    Index(usize),
}

impl From<&'static str> for Step {
    fn from(key: &'static str) -> Self {
        Self::Key(key.into())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

#[derive(Debug)]
pub enum Cause {
    Plain(String),
    /// The value is not of the shape described.
    Expected(String),
    /// What the value is, such as "out of range", and what to do about it.
    Invalid(String),
    /// With advice.
    UnknownValue(String),
    /// With the keys that the table does take.
    UnknownKey(Vec<&'static str>),
    /// `[key]` or `key = 1` where `[[key]]` is wanted.
    NotTables,
}

#[derive(Debug)]
pub struct Fault {
    pub cause: Cause,
    /// From the outermost table inwards.
    pub path: Vec<Step>,
}

impl Fault {
    pub fn new(cause: impl ToString) -> Self {
        Cause::Plain(cause.to_string()).into()
    }

    pub fn expected(shape: impl ToString) -> Self {
        Cause::Expected(shape.to_string()).into()
    }

    pub fn missing(key: &'static str) -> Self {
        Self::new("this key is missing, and it has no default").under(key)
    }

    /// For two keys that say the same thing in different ways.
    pub fn not_both(key: &str, other: &'static str) -> Self {
        Self::new(format!("give `{key}` or `{other}`, not both")).under(other)
    }

    /// The same fault, seen from one table or list further out.
    #[must_use]
    pub fn under(mut self, step: impl Into<Step>) -> Self {
        self.path.insert(0, step.into());
        self
    }
}

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self { cause, path: Vec::new() }
    }
}

/// serde requires this. What a user reads is worded by the document, which can quote the value.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::new(cause)
    }

    fn invalid_type(_: Unexpected, shape: &dyn Expected) -> Self {
        Self::expected(shape)
    }

    fn invalid_value(verdict: Unexpected, advice: &dyn Expected) -> Self {
        Cause::Invalid(format!("{verdict}; {advice}")).into()
    }

    fn missing_field(key: &'static str) -> Self {
        Self::missing(key)
    }
}

/// [`Cause::Expected`], for code that serde makes generic over the error.
pub fn expected<E: de::Error>(shape: &str) -> E {
    E::invalid_type(Unexpected::Other("something else"), &shape)
}

/// [`Cause::Invalid`], likewise.
pub fn invalid<E: de::Error>(verdict: &str, advice: &str) -> E {
    E::invalid_value(Unexpected::Other(verdict), &advice)
}
