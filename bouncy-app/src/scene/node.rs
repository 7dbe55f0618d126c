//! Hands parsed TOML to serde.
//!
//! The TOML library's own deserializer rounds a number to `f64` before it can become an `f32`,
//! which changes some, and gives its faults as finished sentences.

use std::cell::RefCell;
use std::iter;
use std::str::FromStr;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, Expected, IntoDeserializer, MapAccess,
    SeqAccess, Visitor,
};
use toml::de::{DeArray, DeTable, DeValue};

use super::fault::{Cause, Fault, Result, Step};
use super::forms::{BOTH, LIST_OR_OTHER, TABLE_OR_OTHER};
use crate::message::suggestion;

/// The keys of each group that has been read from one table.
type Known = RefCell<Vec<&'static [&'static str]>>;

/// Reads a value, refusing any key that `T` does not have.
pub fn read<T: DeserializeOwned>(value: &DeValue) -> Result<T> {
    T::deserialize(Node::new(value))
}

/// Reads some of a table's keys, and leaves the others alone.
pub fn read_part<T: DeserializeOwned>(value: &DeValue) -> Result<T> {
    T::deserialize(Node { value, shared: Some(&Known::default()) })
}

/// The keys that a table of type `T` takes.
pub fn keys_of<T: DeserializeOwned>() -> Vec<&'static str> {
    let known = Known::default();
    T::deserialize(Node { value: &DeValue::Table(DeTable::new()), shared: Some(&known) }).ok();
    known.into_inner().concat()
}

#[derive(Clone, Copy)]
struct Node<'a> {
    value: &'a DeValue<'a>,
    /// Set while a table is read for one of its groups of keys.
    shared: Option<&'a Known>,
}

impl<'a> Node<'a> {
    fn new(value: &'a DeValue<'a>) -> Self {
        Self { value, shared: None }
    }

    fn digits<T: FromStr>(self) -> Option<T> {
        match self.value {
            DeValue::Float(float) => float.as_str().parse().ok(),
            DeValue::Integer(whole) if whole.radix() == 10 => whole.as_str().parse().ok(),
            DeValue::Integer(whole) => {
                u128::from_str_radix(whole.as_str(), whole.radix()).ok()?.to_string().parse().ok()
            }
            _ => None,
        }
    }

    /// An unknown key outranks any other fault, since a misspelt key is also a missing one.
    fn table<T>(self, read: impl FnOnce(&DeTable, &Known) -> Result<T>) -> Result<T> {
        let table = self.value.as_table().ok_or_else(|| Fault::expected("a table"))?;
        if let Some(known) = self.shared {
            return read(table, known);
        }
        let known = Known::default();
        let (outcome, known) = (read(table, &known), known.take());
        let is_known = |key: &str| known.iter().any(|group| group.contains(&key));
        let unknown = table.keys().filter(|key| !is_known(key.get_ref()));
        match unknown.min_by_key(|key| key.span().start) {
            Some(key) => Err(Fault::from(Cause::UnknownKey(known.concat()))
                .under(Step::Key(key.get_ref().to_string().into()))),
            None => outcome,
        }
    }

    /// The one of `names` that this is, in any letter case.
    fn keyword(self, names: &[&'static str]) -> Result<&'static str> {
        let choices = || Fault::expected(format!("\"{}\"", names.join("\" or \"")));
        let word = self.value.as_str().ok_or_else(choices)?.trim();
        let name = names.iter().copied().find(|name| name.eq_ignore_ascii_case(word));
        name.ok_or_else(|| Cause::UnknownValue(suggestion(word, names)).into())
    }
}

impl<'de> Deserializer<'de> for Node<'_> {
    type Error = Fault;

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.value.as_bool().ok_or_else(|| Fault::expected("true or false"))?)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f32(self.digits().ok_or_else(|| Fault::expected("a number"))?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.digits().ok_or_else(|| Fault::expected("a number"))?)
    }

    fn deserialize_i128<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let float = self.digits::<f64>().filter(|float| float.fract() == 0.0);
        let whole = self.digits().or(float.map(|float| float as i128));
        visitor.visit_i128(whole.ok_or_else(|| Fault::expected("a whole number"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.value.as_str().ok_or_else(|| Fault::expected("text in quotes"))?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        // Any list but one of tables has had its shape checked by now.
        let list = self.value.as_array().ok_or(Cause::NotTables)?;
        visitor.visit_seq(Items { list, next: 0 })
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value> {
        match self.value {
            _ if name == BOTH => self.table(|_, known| {
                let group = Node { value: self.value, shared: Some(known) };
                visitor.visit_seq(SeqDeserializer::new(iter::repeat_n(group, length)))
            }),
            DeValue::Array(list) if list.len() == length => self.deserialize_seq(visitor),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.table(|table, known| {
            known.borrow_mut().push(keys);
            visitor.visit_map(Entries { table, keys: keys.iter(), pending: None })
        })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let has_shape = match variants {
            TABLE_OR_OTHER => self.value.is_table(),
            LIST_OR_OTHER => self.value.is_array(),
            names => return visitor.visit_enum(self.keyword(names)?.into_deserializer()),
        };
        let variant = iter::once((variants[usize::from(!has_shape)], self));
        visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new(variant)))
    }

    /// Every type that a key may have says which shape it wants, and this is none of them.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        Err(Fault::expected(&visitor as &dyn Expected))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 u128 char str bytes byte_buf unit unit_struct newtype_struct
        tuple map identifier
    }
}

impl IntoDeserializer<'_, Fault> for Node<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Items<'a> {
    list: &'a DeArray<'a>,
    next: usize,
}

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let index = self.next;
        self.next += 1;
        let item = self.list.get(index).map(|item| seed.deserialize(Node::new(item.get_ref())));
        item.transpose().map_err(|fault| fault.under(index))
    }
}

/// Those of `keys` that a table has, in the order that they are declared.
struct Entries<'a> {
    table: &'a DeTable<'a>,
    keys: std::slice::Iter<'static, &'static str>,
    pending: Option<(&'static str, &'a DeValue<'a>)>,
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.pending = self.keys.find_map(|&key| Some((key, self.table.get(key)?.get_ref())));
        self.pending.map(|(key, _)| seed.deserialize(key.into_deserializer())).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let (key, value) = self.pending.take().expect("serde asks for a key before its value");
        seed.deserialize(Node::new(value)).map_err(|fault| fault.under(key))
    }
}
