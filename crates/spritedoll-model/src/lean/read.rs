//! Takes typed values from a tree.

use std::cell::Cell;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::error::{Unreadable, expected, message, within};
use super::tree::Tree;

thread_local! {
    /// Whether an unknown key is an error. Passing it down would add to every call.
    pub(super) static IS_EXACT: Cell<bool> = const { Cell::new(false) };
}

/// Each request is answered in one way only, so that a visitor's other methods are never compiled.
macro_rules! answer {
    ($($($request:ident($($unused:ty),*))|+: $tree:pat => $visit:ident($value:expr);)*) => {$($(
        fn $request<V: Visitor<'de>>(self, $(_: $unused,)* visitor: V) -> Result<V::Value, Unreadable> {
            let $tree = self else { return Err(expected(&visitor)) };
            visitor.$visit($value)
        }
    )+)*};
}

type Names = &'static [&'static str];

impl<'de> Deserializer<'de> for &Tree {
    type Error = Unreadable;

    answer! {
        deserialize_bool(): &Tree::Bool(value) => visit_bool(value);
        deserialize_u8() | deserialize_u16() | deserialize_u32() | deserialize_u64():
            &Tree::Unsigned(value) => visit_u64(value);
        deserialize_str() | deserialize_string() | deserialize_identifier():
            Tree::Text(text) => visit_str(text);
        deserialize_seq() | deserialize_tuple(usize):
            Tree::List(list) => visit_seq(Branches(list, 0));
        deserialize_map(): Tree::Table(table) => visit_map(Branches(table, 0));
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: Names,
        visitor: V,
    ) -> Result<V::Value, Unreadable> {
        let mut fields = Fields::new(self, names)?;
        visitor.visit_seq(&mut fields).map_err(|Unreadable| fields.blame())
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unreadable> {
        match *self {
            Tree::Null => visitor.visit_unit(),
            Tree::Bool(_) => self.deserialize_bool(visitor),
            Tree::Unsigned(value) => visitor.visit_u64(value),
            Tree::Signed(value) => visitor.visit_i64(value),
            Tree::Float(value) => visitor.visit_f64(value),
            Tree::Text(_) => self.deserialize_str(visitor),
            Tree::List(_) => self.deserialize_seq(visitor),
            Tree::Table(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unreadable> {
        match self {
            Tree::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Unreadable> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: Names,
        visitor: V,
    ) -> Result<V::Value, Unreadable> {
        let (name, value) = match self {
            Tree::Table(table) if table.len() == 2 => (&table[0], &table[1]),
            name => (name, &Tree::Null),
        };
        visitor.visit_enum(Variant { name, value })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Unreadable> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 f32 f64 char bytes byte_buf unit unit_struct tuple_struct
    }
}

/// Some trees, and how many have been read.
struct Branches<'a>(&'a [Tree], usize);

impl<'a> Branches<'a> {
    fn next(&mut self) -> Option<&'a Tree> {
        self.1 += 1;
        self.0.get(self.1 - 1)
    }

    /// Adds the key of the value just read.
    #[inline(never)]
    fn blame(&self) -> Unreadable {
        within(self.0.get(self.1.wrapping_sub(2)).map_or("", Tree::text))
    }
}

impl<'de> SeqAccess<'de> for Branches<'_> {
    type Error = Unreadable;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Unreadable> {
        self.next().map(|tree| seed.deserialize(tree)).transpose()
    }
}

impl<'de> MapAccess<'de> for Branches<'_> {
    type Error = Unreadable;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Unreadable> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<S::Value, Unreadable> {
        seed.deserialize(self.next().unwrap_or(&Tree::Null)).map_err(|Unreadable| self.blame())
    }
}

/// A table's values in the order of a struct's fields.
struct Fields<'a> {
    table: &'a [[Tree; 2]],
    names: std::slice::Iter<'static, &'static str>,
    /// The field asked for last, and whether the table has it.
    last: (&'static str, bool),
}

impl<'a> Fields<'a> {
    #[inline(never)]
    fn new(tree: &'a Tree, names: Names) -> Result<Self, Unreadable> {
        let Tree::Table(table) = tree else { return Err(expected(&"a table")) };
        let table = table.as_chunks().0;
        for (at, [key, _]) in table.iter().enumerate() {
            let key = key.text();
            if !names.contains(&key) {
                if IS_EXACT.get() {
                    let names = names.join("`, `");
                    let text = format_args!("unknown field `{key}`, expected one of `{names}`");
                    return Err(message(&text));
                }
            } else if table[..at].iter().any(|[other, _]| other.text() == key) {
                return Err(message(&format_args!("duplicate field `{key}`")));
            }
        }
        Ok(Self { table, names: names.iter(), last: ("", false) })
    }

    #[inline(never)]
    fn next(&mut self) -> Option<&'a Tree> {
        let name = *self.names.next()?;
        let found = self.table.iter().find(|[key, _]| key.text() == name);
        self.last = (name, found.is_some());
        found.map(|[_, value]| value)
    }

    #[inline(never)]
    fn blame(&self) -> Unreadable {
        match self.last {
            (name, true) => within(name),
            (name, false) => message(&format_args!("missing field `{name}`")),
        }
    }
}

impl<'de> SeqAccess<'de> for Fields<'_> {
    type Error = Unreadable;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Unreadable> {
        self.next().map(|tree| seed.deserialize(tree)).transpose()
    }
}

struct Variant<'a> {
    name: &'a Tree,
    value: &'a Tree,
}

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Unreadable;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self), Unreadable> {
        Ok((seed.deserialize(self.name)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Unreadable;

    fn unit_variant(self) -> Result<(), Unreadable> {
        Deserialize::deserialize(self.value)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<S::Value, Unreadable> {
        seed.deserialize(self.value)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Unreadable> {
        self.value.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        names: Names,
        visitor: V,
    ) -> Result<V::Value, Unreadable> {
        self.value.deserialize_struct("", names, visitor)
    }
}
