//! Reads the index's JSON by way of a flat list of tokens.
//!
//! Read straight from `serde_json`, each of a definition's forty types gets its own copy of the
//! parser's loops, and one more to read it from a list. That adds 30 KB to the web's download.

use serde::de::{
    Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, Error as _,
    IgnoredAny, MapAccess, SeqAccess, VariantAccess, Visitor,
};
use serde_json::Error;

pub(crate) fn from_json<T: DeserializeOwned>(json: &[u8]) -> Result<T, Error> {
    let (mut tokens, mut parser) = (Tokens::default(), serde_json::Deserializer::from_slice(json));
    Writer(&mut tokens).deserialize(&mut parser)?;
    parser.end()?;
    T::deserialize(&mut tokens)
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Null,
    Flag(bool),
    Whole(u64),
    Negative(i64),
    Fraction(f64),
    /// Where it starts and ends in [`Tokens::text`].
    Text(u32, u32),
    List,
    Table,
    /// Of a list or a table.
    End,
}

#[derive(Default)]
struct Tokens {
    all: Vec<Token>,
    text: String,
    next: usize,
}

/// Adds the tokens of one value.
struct Writer<'a>(&'a mut Tokens);

impl Writer<'_> {
    fn add<E>(self, token: Token) -> Result<(), E> {
        self.0.all.push(token);
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Writer<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Writer<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.add(Token::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<(), E> {
        self.add(Token::Flag(flag))
    }

    fn visit_u64<E>(self, number: u64) -> Result<(), E> {
        self.add(Token::Whole(number))
    }

    fn visit_i64<E>(self, number: i64) -> Result<(), E> {
        self.add(Token::Negative(number))
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.add(Token::Fraction(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        // An index's length fits in 32 bits.
        let start = self.0.text.len() as u32;
        self.0.text.push_str(text);
        self.add(Token::Text(start, start + text.len() as u32))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        self.0.all.push(Token::List);
        while list.next_element_seed(Writer(self.0))?.is_some() {}
        self.add(Token::End)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<(), A::Error> {
        self.0.all.push(Token::Table);
        while table.next_key_seed(Writer(self.0))?.is_some() {
            table.next_value_seed(Writer(self.0))?;
        }
        self.add(Token::End)
    }
}

fn misplaced() -> Error {
    Error::custom("its index has a value of the wrong kind")
}

impl Tokens {
    #[inline(never)]
    fn peek(&self) -> Token {
        self.all.get(self.next).copied().unwrap_or(Token::End)
    }

    #[inline(never)]
    fn expect(&mut self, token: Token) -> Result<(), Error> {
        let found = self.peek();
        self.next += 1;
        if found == token { Ok(()) } else { Err(misplaced()) }
    }

    #[inline(never)]
    fn take_text(&mut self) -> Result<&str, Error> {
        let Token::Text(start, end) = self.peek() else { return Err(misplaced()) };
        self.next += 1;
        Ok(&self.text[start as usize..end as usize])
    }

    fn unless_ended<'de, S>(&mut self, seed: S) -> Result<Option<S::Value>, Error>
    where
        S: DeserializeSeed<'de>,
    {
        if self.peek() == Token::End { Ok(None) } else { seed.deserialize(self).map(Some) }
    }

    fn within<T>(
        &mut self,
        start: Token,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.expect(start)?;
        let value = read(self)?;
        self.expect(Token::End).map(|()| value)
    }
}

type Names = &'static [&'static str];

impl<'de> Deserializer<'de> for &mut Tokens {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let token = self.peek();
        self.next += usize::from(!matches!(token, Token::Text(..) | Token::List | Token::Table));
        match token {
            Token::Null => visitor.visit_unit(),
            Token::Flag(flag) => visitor.visit_bool(flag),
            Token::Whole(number) => visitor.visit_u64(number),
            Token::Negative(number) => visitor.visit_i64(number),
            Token::Fraction(number) => visitor.visit_f64(number),
            Token::Text(..) => self.deserialize_identifier(visitor),
            Token::List => self.deserialize_seq(visitor),
            Token::Table => self.deserialize_map(visitor),
            Token::End => Err(misplaced()),
        }
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_str(self.take_text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.peek() != Token::Null {
            return visitor.visit_some(self);
        }
        self.next += 1;
        visitor.visit_none()
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.within(Token::List, |list| visitor.visit_seq(list))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.within(Token::Table, |table| visitor.visit_map(table))
    }

    fn deserialize_struct<V>(self, _: &str, _: Names, visitor: V) -> Result<V::Value, Error>
    where
        V: Visitor<'de>,
    {
        self.deserialize_map(visitor)
    }

    /// A variant is its name, or a table from that to its contents.
    fn deserialize_enum<V>(self, _: &str, _: Names, visitor: V) -> Result<V::Value, Error>
    where
        V: Visitor<'de>,
    {
        let has_contents = self.peek() == Token::Table;
        self.next += usize::from(has_contents);
        let value = visitor.visit_enum(Variant { tokens: self, has_contents })?;
        if has_contents { self.expect(Token::End).map(|()| value) } else { Ok(value) }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct tuple_struct ignored_any
    }
}

impl<'de> SeqAccess<'de> for Tokens {
    type Error = Error;

    fn next_element_seed<S>(&mut self, seed: S) -> Result<Option<S::Value>, Error>
    where
        S: DeserializeSeed<'de>,
    {
        self.unless_ended(seed)
    }
}

impl<'de> MapAccess<'de> for Tokens {
    type Error = Error;

    fn next_key_seed<S>(&mut self, seed: S) -> Result<Option<S::Value>, Error>
    where
        S: DeserializeSeed<'de>,
    {
        self.unless_ended(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }
}

struct Variant<'a> {
    tokens: &'a mut Tokens,
    has_contents: bool,
}

impl<'a> Variant<'a> {
    fn contents(self) -> Result<&'a mut Tokens, Error> {
        if self.has_contents { Ok(self.tokens) } else { Err(misplaced()) }
    }
}

impl<'de> EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(&mut *self.tokens)?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        if self.has_contents { IgnoredAny::deserialize(self.tokens).map(drop) } else { Ok(()) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self.contents()?)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.contents()?.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: Names, visitor: V) -> Result<V::Value, Error> {
        self.contents()?.deserialize_map(visitor)
    }
}

#[test]
fn it_reads_what_the_library_does_and_refuses_what_that_refuses() {
    use spritedoll_model::def::PackDef;
    let whole = include_str!("../tests/v1/definition.json");
    let odd = [
        r#"{"later": [{"a": [null, -1, 0.5]}], "name": "\u00e9\n"} "#,
        r#"{"items": [{"layers": [{"art": [{"frames": "still"}]}]}]}"#,
        r#"{"items": [{"layers": [{"blend": {"multiply": null}}]}]}"#,
        r#"{"images": [{"size": [1, 2, 3]}]}"#,
        r#"{"images": [{"size": [1, -2]}]}"#,
        r#"{"name": "a", "name": "b"}"#,
        r#"{"slots": {}}"#,
        "{} {}",
    ];
    let cut = (0..whole.len()).step_by(97).filter_map(|end| whole.get(..end));
    for json in odd.into_iter().chain(cut).chain([whole, &"[".repeat(9999)]) {
        let ours = from_json::<PackDef>(json.as_bytes()).ok();
        assert_eq!(ours, serde_json::from_str(json).ok(), "{json}");
    }
    assert!(from_json::<PackDef>(whole.as_bytes()).is_ok_and(|def| !def.items.is_empty()));
}
