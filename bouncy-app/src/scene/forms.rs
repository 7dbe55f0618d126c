//! Shapes of value that serde's own `flatten` and `untagged` would read from a copy, which has
//! lost the keys that a message needs and the digits that an `f32` needs.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The name under which [`Both`] asks to be given one table twice.
pub const BOTH: &str = "Both";
/// The variants of [`OrTable`] and [`OrList`], which the value's shape picks.
pub const TABLE_OR_OTHER: &[&str] = &["Table", "Other"];
pub const LIST_OR_OTHER: &[&str] = &["List", "Other"];

/// One table with two groups of keys. Either may be a `Both` in turn.
#[derive(Default, Serialize)]
pub struct Both<Own, Shared> {
    #[serde(flatten)]
    pub own: Own,
    #[serde(flatten)]
    pub shared: Shared,
}

impl<'de, A: Deserialize<'de>, B: Deserialize<'de>> Deserialize<'de> for Both<A, B> {
    fn deserialize<D: Deserializer<'de>>(table: D) -> Result<Self, D::Error> {
        table.deserialize_tuple_struct(BOTH, 2, Groups(PhantomData))
    }
}

struct Groups<A, B>(PhantomData<(A, B)>);

impl<'de, A: Deserialize<'de>, B: Deserialize<'de>> Visitor<'de> for Groups<A, B> {
    type Value = Both<A, B>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut groups: S) -> Result<Self::Value, S::Error> {
        // The second is read even if the first fails, so that its keys are not taken for unknown.
        let (own, shared) = (groups.next_element(), groups.next_element());
        let (own, shared) = own?.zip(shared?).ok_or_else(|| Error::invalid_length(0, &self))?;
        Ok(Both { own, shared })
    }
}

/// A table, or something else.
#[derive(Deserialize)]
pub enum OrTable<Other, Table> {
    Table(Table),
    Other(Other),
}

impl<A: Serialize, B: Serialize> Serialize for OrTable<A, B> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Table(table) => table.serialize(out),
            Self::Other(other) => other.serialize(out),
        }
    }
}

/// A list, or something else.
#[derive(Deserialize)]
pub enum OrList<Other, List> {
    List(List),
    Other(Other),
}

/// A list, whose brackets may be left off a single item.
#[derive(Clone, Deserialize, Serialize)]
#[serde(from = "OrList<T, Vec<T>>")]
pub struct Several<T>(pub Vec<T>);

impl<T> From<OrList<T, Vec<T>>> for Several<T> {
    fn from(given: OrList<T, Vec<T>>) -> Self {
        match given {
            OrList::List(items) => Self(items),
            OrList::Other(item) => Self(vec![item]),
        }
    }
}
