//! Reads JSON in a third of the code, for the web, where code has to be downloaded.
//!
//! serde_json compiles its parser and its messages into every type that it reads. Here it reads
//! one type, a tree, and the rest are taken from that by calls that are too small to matter.
//!
//! A struct is handed its fields as a sequence, so that its code to match keys is never compiled.
//! Types read this way can therefore have no `alias`, and an optional field needs `default`.

use std::cell::Cell;
use std::fmt;

use serde::de::{
    self, Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, MapAccess, SeqAccess,
    Visitor,
};

/// As `serde_json::from_slice`, but a value of the wrong kind is placed by its keys, not its line.
/// Unknown keys are always skipped.
pub fn from_slice<T: DeserializeOwned>(json: &[u8]) -> Result<T, String> {
    T::deserialize(&parse(json, false)?).map_err(|Unreadable| MESSAGE.take())
}

/// As [`from_slice`], for a type that has `deny_unknown_fields` throughout.
pub fn from_slice_exact<T: DeserializeOwned>(json: &[u8]) -> Result<T, String> {
    T::deserialize(&parse(json, true)?).map_err(|Unreadable| MESSAGE.take())
}

/// Not generic, or each crate that reads JSON would have its own copy of the parser.
#[inline(never)]
fn parse(json: &[u8], is_exact: bool) -> Result<Tree, String> {
    IS_EXACT.set(is_exact);
    serde_json::from_slice(json).map_err(|error| error.to_string())
}

thread_local! {
    /// What the [`Unreadable`] on its way up is about.
    static MESSAGE: Cell<String> = const { Cell::new(String::new()) };
    static IS_EXACT: Cell<bool> = const { Cell::new(false) };
}

/// It has no size, since every call has to pass one on and be ready to drop it.
#[derive(Debug, thiserror::Error)]
#[error("unreadable JSON")]
struct Unreadable;

#[cold]
#[inline(never)]
fn message(text: &dyn fmt::Display) -> Unreadable {
    MESSAGE.set(text.to_string());
    Unreadable
}

#[inline(never)]
fn expected(what: &dyn de::Expected) -> Unreadable {
    message(&format_args!("expected {what}"))
}

/// Adds a key to the place of the error on its way up.
#[inline(never)]
fn within(key: &str) -> Unreadable {
    message(&format_args!("in \"{key}\": {}", MESSAGE.take()))
}

/// The usual messages would bring in the code that prints floating-point numbers.
impl de::Error for Unreadable {
    fn custom<T: fmt::Display>(text: T) -> Self {
        message(&text)
    }

    fn invalid_type(_: de::Unexpected<'_>, what: &dyn de::Expected) -> Self {
        expected(what)
    }

    fn invalid_value(_: de::Unexpected<'_>, what: &dyn de::Expected) -> Self {
        expected(what)
    }
}

enum Tree {
    Null,
    Bool(bool),
    Unsigned(u64),
    Signed(i64),
    Float(f64),
    Text(Box<str>),
    List(Box<[Tree]>),
    /// Keys and values in turn.
    Table(Box<[Tree]>),
}

impl Tree {
    fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(Grower)
    }
}

struct Grower;

macro_rules! leaves {
    ($($visit:ident($kind:ty) => $leaf:ident,)*) => {$(
        fn $visit<E>(self, value: $kind) -> Result<Tree, E> {
            Ok(Tree::$leaf(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for Grower {
    type Value = Tree;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    leaves! {
        visit_bool(bool) => Bool,
        visit_u64(u64) => Unsigned,
        visit_i64(i64) => Signed,
        visit_f64(f64) => Float,
        visit_str(&str) => Text,
    }

    fn visit_unit<E>(self) -> Result<Tree, E> {
        Ok(Tree::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Tree, A::Error> {
        let mut all = Vec::new();
        while let Some(tree) = list.next_element()? {
            all.push(tree);
        }
        Ok(Tree::List(all.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Tree, A::Error> {
        let mut all = Vec::new();
        while let Some(key) = table.next_key()? {
            all.push(Tree::Text(key));
            all.push(table.next_value()?);
        }
        Ok(Tree::Table(all.into()))
    }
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

#[cfg(test)]
mod tests {
    use crate::Rect;
    use crate::def::PackDef;

    #[test]
    fn it_reads_what_serde_json_does_and_refuses_the_wrong_kind() {
        let json = r##"{
            "later": [{"x": null}], "name": "a\né", "directions": [{"vector": [-1, 0.5]}],
            "palettes": [{"entries": [{"name": null, "paint": {"ramp": ["#fff"]}}]}],
            "actions": [{"frames": [0, 2], "playback": {"mode": "hold", "timing": {"fps": 8}}}],
            "items": [{"dyes": {"a": 1, "b": "c"}, "unlisted": true, "properties": {"p": [-1, {}]},
                "layers": [{"depth": {"base": -3}, "blend": "multiply"}]}]
        }"##;
        let read = |json: &str| super::from_slice::<PackDef>(json.as_bytes()).ok();
        assert_eq!(read(json), Some(serde_json::from_str(json).unwrap()));
        let wrong = super::from_slice::<PackDef>(json.replace("-3", "0.5").as_bytes()).unwrap_err();
        assert!(wrong.ends_with(r#"in "depth": in "base": expected i32"#), "{wrong}");
        for (good, bad) in [("[0, 2]", "[65536]"), ("true", "1"), ("hold", "held"), ("}]}]", "")] {
            assert_eq!(read(&json.replace(good, bad)), None, "{bad}");
        }
    }

    #[test]
    fn a_missing_repeated_or_unknown_key_is_named() {
        let rect = r#"{"height": 4, "width": 3, "y": 2, "x": 1}"#;
        let exact = |json: &str| super::from_slice_exact::<Rect>(json.as_bytes());
        assert_eq!(exact(rect), Ok(Rect::new(1, 2, 3, 4)));
        let extra = rect.replace('{', r#"{"z": 0, "#);
        assert_eq!(super::from_slice(extra.as_bytes()), exact(rect));
        for (json, said) in [
            (extra, "unknown field `z`, expected one of `x`, `y`, `width`, `height`"),
            (rect.replace(r#""y": 2,"#, ""), "missing field `y`"),
            (rect.replace('y', "x"), "duplicate field `x`"),
        ] {
            assert_eq!(exact(&json), Err(said.into()));
        }
    }
}
