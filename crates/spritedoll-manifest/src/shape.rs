//! A small language for what a manifest may hold. One description checks manifests, expands their
//! short forms and gives the JSON Schema, so the three cannot disagree.

use serde_json::{Map, Value as Json, json};
use spritedoll_import::parse_color;
use spritedoll_model::Problem;

use crate::names::nearest;
use crate::node::{Content, Node};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    Any,
    Text,
    Flag,
    Color,
    Whole(i64, i64),
    /// Greater than zero.
    Positive,
    Choice(&'static [&'static str]),
    /// A list with one of these lengths.
    Tuple(&'static Shape, &'static [usize]),
    List(&'static Shape),
    /// A list, or one item alone.
    Many(&'static Shape),
    /// The first of these that takes the value's type.
    Either(&'static [Shape]),
    /// A table with any keys.
    Map(&'static Shape),
    /// A table with any keys, or a list of the keys alone.
    Named(&'static Shape),
    /// Tables to any depth, ending in this.
    Nested(&'static Shape),
    Record(Record),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    own: &'static [Field],
    /// Keys that other tables have too.
    shared: &'static [&'static [Field]],
    /// The key that a bare value stands for.
    short: Option<&'static str>,
    /// What other keys hold, if there may be any.
    rest: Option<&'static Shape>,
}

/// A key, what it holds, and what it means.
#[derive(Debug)]
pub(crate) struct Field(pub &'static str, pub &'static Shape, pub &'static str);

impl Record {
    fn fields(&self) -> impl Iterator<Item = &Field> {
        self.own.iter().chain(self.shared.iter().copied().flatten())
    }

    fn field(&self, key: &str) -> Option<&'static Shape> {
        self.fields().find(|field| field.0 == key).map(|field| field.1)
    }

    fn short(&self) -> Option<&'static Shape> {
        self.field(self.short?)
    }
}

/// A table of these keys.
pub(crate) const fn record(own: &'static [Field]) -> Shape {
    Shape::Record(Record { own, shared: &[], short: None, rest: None })
}

impl Shape {
    pub(crate) const fn and(self, shared: &'static [&'static [Field]]) -> Self {
        if let Self::Record(it) = self { Self::Record(Record { shared, ..it }) } else { self }
    }

    pub(crate) const fn short(self, key: &'static str) -> Self {
        let short = Some(key);
        if let Self::Record(it) = self { Self::Record(Record { short, ..it }) } else { self }
    }

    pub(crate) const fn rest(self, shape: &'static Self) -> Self {
        let rest = Some(shape);
        if let Self::Record(it) = self { Self::Record(Record { rest, ..it }) } else { self }
    }

    fn takes_type(&self, node: &Node) -> bool {
        match self {
            Self::Any => true,
            Self::Text | Self::Color | Self::Choice(_) => node.as_text().is_some(),
            Self::Flag => matches!(node.content(), Content::Flag(_)),
            Self::Whole(..) => node.as_whole().is_some(),
            Self::Positive => node.as_number().is_some(),
            Self::Tuple(..) | Self::List(_) => node.is_list(),
            Self::Many(item) => node.is_list() || item.takes_type(node),
            Self::Either(shapes) => shapes.iter().any(|shape| shape.takes_type(node)),
            Self::Map(_) => node.is_table(),
            Self::Named(_) => node.is_table() || node.items().iter().all(|n| n.as_text().is_some()),
            Self::Nested(leaf) => node.is_table() || leaf.takes_type(node),
            Self::Record(record) => {
                node.is_table() || record.short().is_some_and(|short| short.takes_type(node))
            }
        }
    }

    /// Checks a value and expands its short forms. Bad entries of tables are reported and removed,
    /// so that the rest of the manifest can still be checked; `false` means this value is bad.
    pub(crate) fn conform(&self, key: &str, node: &mut Node, problems: &mut Vec<Problem>) -> bool {
        let valid = self.takes_type(node)
            && match self {
                Self::Color => node.as_text().and_then(parse_color).is_some(),
                Self::Choice(words) => node.as_text().is_some_and(|word| words.contains(&word)),
                Self::Whole(min, max) => {
                    node.as_whole().is_some_and(|n| (*min..=*max).contains(&n))
                }
                Self::Positive => node.as_number().is_some_and(|n| n > 0.0 && n.is_finite()),
                Self::Tuple(_, lengths) => lengths.contains(&node.items().len()),
                _ => true,
            };
        if !valid {
            let message = format!("`{key}` cannot be {}", node.shown());
            problems.push(node.error("bad-value", message, format!("write {}", self.wanted())));
            return false;
        }
        self.expand(node);
        match (self, node.content_mut()) {
            (Self::Tuple(item, _) | Self::List(item) | Self::Many(item), Content::List(items)) => {
                let count = items.len();
                items.retain_mut(|node| item.conform(key, node, problems));
                items.len() == count
            }
            (Self::Map(value) | Self::Named(value), Content::Table(entries)) => {
                entries.retain_mut(|(key, node)| value.conform(key, node, problems));
                true
            }
            (Self::Nested(_), Content::Table(entries)) => {
                entries.retain_mut(|(key, node)| self.conform(key, node, problems));
                true
            }
            (Self::Record(record), Content::Table(entries)) => {
                entries.retain_mut(|(own, node)| match record.field(own).or(record.rest) {
                    Some(shape) => shape.conform(own, node, problems),
                    None => {
                        let remedy = nearest(own, record.fields().map(|field| field.0));
                        let message = format!("unknown key \"{own}\" in `{key}`");
                        problems.push(node.error("unknown-key", message, remedy));
                        false
                    }
                });
                true
            }
            (Self::Many(inner) | Self::Nested(inner), _) => inner.conform(key, node, problems),
            (Self::Either(shapes), _) => (shapes.iter().find(|shape| shape.takes_type(node)))
                .is_some_and(|shape| shape.conform(key, node, problems)),
            _ => true,
        }
    }

    fn expand(&self, node: &mut Node) {
        match self {
            _ if node.is_table() => {}
            Self::Named(_) => {
                let entries = node.items().iter().filter_map(|name| {
                    Some((name.as_text()?.to_owned(), name.replaced(Content::Table(Vec::new()))))
                });
                *node = node.replaced(Content::Table(entries.collect()));
            }
            Self::Record(Record { short: Some(short), .. }) => {
                *node = node.replaced(Content::Table(vec![((*short).to_owned(), node.clone())]));
            }
            _ => {}
        }
    }

    fn wanted(&self) -> String {
        match self {
            Self::Any => "anything".into(),
            Self::Text => "text in quotes".into(),
            Self::Flag => "true or false".into(),
            Self::Color => "a colour such as \"#4A7A3C\"".into(),
            Self::Whole(min, max) => format!("a whole number from {min} to {max}"),
            Self::Positive => "a number above 0".into(),
            Self::Choice(words) => format!("one of \"{}\"", words.join("\", \"")),
            Self::Tuple(_, lengths) => {
                let lengths: Vec<_> = lengths.iter().map(usize::to_string).collect();
                format!("a list of {} values", lengths.join(" or "))
            }
            Self::List(item) => format!("a list, each {}", item.wanted()),
            Self::Many(item) => format!("{}, or a list of those", item.wanted()),
            Self::Either(shapes) => {
                shapes.iter().map(Self::wanted).collect::<Vec<_>>().join(", or ")
            }
            Self::Named(_) => "a list of names, or a table".into(),
            Self::Nested(leaf) => format!("a table, or {}", leaf.wanted()),
            Self::Record(record) if let Some(short) = record.short() => {
                format!("a table, or {}", short.wanted())
            }
            Self::Map(_) | Self::Record(_) => "a table".into(),
        }
    }

    pub(crate) fn json_schema(&self) -> Json {
        let list = |item: &Self| json!({ "type": "array", "items": item.json_schema() });
        let map =
            |value: &Self| json!({ "type": "object", "additionalProperties": value.json_schema() });
        match self {
            Self::Any => json!({}),
            Self::Text => json!({ "type": "string" }),
            Self::Flag => json!({ "type": "boolean" }),
            Self::Color => json!({ "type": "string", "pattern": "^#?([0-9A-Fa-f]{3,4}){1,2}$" }),
            Self::Whole(min, max) => json!({ "type": "integer", "minimum": min, "maximum": max }),
            Self::Positive => json!({ "type": "number", "exclusiveMinimum": 0 }),
            Self::Choice(words) => json!({ "enum": words }),
            Self::Tuple(item, lengths) => json!({
                "type": "array",
                "items": item.json_schema(),
                "minItems": lengths.first(),
                "maxItems": lengths.last(),
            }),
            Self::List(item) => list(item),
            Self::Many(item) => json!({ "anyOf": [item.json_schema(), list(item)] }),
            Self::Either(shapes) => {
                json!({ "anyOf": shapes.iter().map(Self::json_schema).collect::<Json>() })
            }
            Self::Map(value) => map(value),
            Self::Named(value) => {
                json!({ "anyOf": [Self::Many(&Self::Text).json_schema(), map(value)] })
            }
            Self::Nested(leaf) => json!({ "anyOf": [leaf.json_schema(), { "type": "object" }] }),
            Self::Record(record) => {
                let properties = record.fields().map(|Field(key, shape, meaning)| {
                    let mut schema = shape.json_schema();
                    schema["description"] = (*meaning).into();
                    ((*key).to_owned(), schema)
                });
                let table = json!({
                    "type": "object",
                    "properties": properties.collect::<Map<_, _>>(),
                    "additionalProperties": record.rest.map_or(false.into(), Self::json_schema),
                });
                record
                    .short()
                    .map_or(table.clone(), |short| json!({ "anyOf": [table, short.json_schema()] }))
            }
        }
    }
}
