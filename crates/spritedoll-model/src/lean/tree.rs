//! Any JSON value: the one type that the parser is compiled for.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

pub(super) enum Tree {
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
    pub(super) fn text(&self) -> &str {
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
