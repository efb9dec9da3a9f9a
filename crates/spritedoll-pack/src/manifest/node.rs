//! A manifest as a tree in which every value remembers its file and line.

use std::collections::HashMap;
use std::rc::Rc;

use spritedoll_model::Name;
use toml::de::{DeTable, DeValue};
use unicode_normalization::UnicodeNormalization;

use crate::Problem;
use crate::names::fold;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub value: Value,
    /// From 1; 0 in the manifest that a bare file stands for.
    pub line: u32,
    pub file: Rc<str>,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Text(String),
    Whole(i64),
    Fraction(f64),
    Flag(bool),
    List(Vec<Node>),
    /// In the order written.
    Table(Vec<(String, Node)>),
}

pub(crate) fn parse(text: &str, file: &str) -> Result<Node, Vec<Problem>> {
    // A Mac may spell an accent as two characters where every other system uses one.
    let text: String = text.nfc().collect();
    let breaks: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_at = |at: usize| breaks.partition_point(|&end| end < at) as u32 + 1;
    let (table, errors) = DeTable::parse_recoverable(&text);
    if errors.is_empty() {
        return Ok(convert(&DeValue::Table(table.into_inner()), 1, &file.into(), &line_at));
    }
    let lines: Vec<&str> = text.lines().collect();
    let mut problems: Vec<Problem> = (errors.iter())
        .map(|error| {
            let line = error.span().map(|span| line_at(span.start));
            let source = line.and_then(|line| lines.get(line as usize - 1)).unwrap_or(&"").trim();
            let remedy = match source.chars().find(|c| "\\\r\u{a0}`".contains(*c)) {
                Some('\\') => "a path with backslashes goes in 'single quotes'; or write it with /",
                Some('\r') => "lines end in a carriage return alone; save it with LF or CRLF",
                Some('`') => "remove the Markdown fence",
                Some(_) => "replace the no-break space with an ordinary one",
                None => "correct the TOML; text goes in \"straight quotes\"",
            };
            let source: String = source.chars().take(80).collect();
            let message = format!("{} in `{source}`", error.message());
            Problem { line, ..Problem::error("syntax", file, message, remedy) }
        })
        .collect();
    problems.sort_by_key(|problem| problem.line);
    problems.dedup_by_key(|problem| problem.line);
    Err(problems)
}

fn convert(value: &DeValue<'_>, line: u32, file: &Rc<str>, line_at: &dyn Fn(usize) -> u32) -> Node {
    let value = match value {
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Datetime(date) => Value::Text(date.to_string()),
        DeValue::Boolean(flag) => Value::Flag(*flag),
        DeValue::Integer(number) => {
            Value::Whole(i64::from_str_radix(number.as_str(), number.radix()).unwrap_or(i64::MAX))
        }
        DeValue::Float(number) => Value::Fraction(number.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::Array(list) => Value::List(
            (list.iter())
                .map(|item| convert(item.get_ref(), line_at(item.span().start), file, line_at))
                .collect(),
        ),
        DeValue::Table(table) => {
            let mut entries: Vec<_> = table.iter().collect();
            entries.sort_by_key(|(key, _)| key.span().start);
            let entries = entries.into_iter().map(|(key, item)| {
                let line = line_at(key.span().start);
                (key.get_ref().to_string(), convert(item.get_ref(), line, file, line_at))
            });
            Value::Table(entries.collect())
        }
    };
    Node { value, line, file: file.clone() }
}

impl Node {
    pub(crate) fn get(&self, key: &str) -> Option<&Node> {
        self.entries().find(|(own, _)| *own == key).map(|(_, node)| node)
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (&str, &Node)> {
        let entries = if let Value::Table(entries) = &self.value { &entries[..] } else { &[] };
        entries.iter().map(|(key, node)| (key.as_str(), node))
    }

    /// The entries of the table under a key.
    pub(crate) fn table<'a>(
        &'a self,
        key: &str,
    ) -> impl Iterator<Item = (&'a str, &'a Node)> + use<'a> {
        self.get(key).into_iter().flat_map(Node::entries)
    }

    /// A list's items. Anything else stands for a list of itself alone.
    pub(crate) fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    /// The items under a key, which may be absent.
    pub(crate) fn list(&self, key: &str) -> &[Node] {
        self.get(key).map_or(&[], Node::items)
    }

    pub(crate) fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    pub(crate) fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub(crate) fn as_whole(&self) -> Option<i64> {
        if let Value::Whole(number) = self.value { Some(number) } else { None }
    }

    pub(crate) fn as_number(&self) -> Option<f64> {
        match self.value {
            Value::Whole(number) => Some(number as f64),
            Value::Fraction(number) => Some(number),
            _ => None,
        }
    }

    pub(crate) fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_text()
    }

    pub(crate) fn string(&self, key: &str) -> Option<String> {
        self.text(key).map(str::to_owned)
    }

    pub(crate) fn strings(&self, key: &str) -> Vec<String> {
        self.list(key).iter().filter_map(Node::as_text).map(str::to_owned).collect()
    }

    /// The schema has already checked the range.
    pub(crate) fn whole<T: TryFrom<i64>>(&self, key: &str) -> Option<T> {
        self.get(key)?.as_whole()?.try_into().ok()
    }

    pub(crate) fn wholes<T: TryFrom<i64>>(&self) -> Vec<T> {
        self.items().iter().filter_map(|item| item.as_whole()?.try_into().ok()).collect()
    }

    /// `[x, y]`, or one number for both.
    pub(crate) fn pair<T: TryFrom<i64> + Copy>(&self, key: &str) -> Option<[T; 2]> {
        let numbers = self.get(key)?.wholes();
        Some([*numbers.first()?, *numbers.last()?])
    }

    pub(crate) fn flag(&self, key: &str) -> Option<bool> {
        if let Value::Flag(flag) = self.get(key)?.value { Some(flag) } else { None }
    }

    pub(crate) fn name(&self, key: &str) -> Option<Name> {
        self.text(key).map(Name::new)
    }

    pub(crate) fn names(&self, key: &str) -> Vec<Name> {
        self.list(key).iter().filter_map(Node::as_text).map(Name::new).collect()
    }

    /// The first value or key within this one that is `text`.
    pub(crate) fn search(&self, text: &str) -> Option<&Node> {
        match &self.value {
            Value::Text(own) => (own == text).then_some(self),
            Value::List(items) => items.iter().find_map(|item| item.search(text)),
            _ => (self.entries())
                .find_map(|(key, node)| if key == text { Some(node) } else { node.search(text) }),
        }
    }

    /// Another value in the same place.
    pub(crate) fn replaced(&self, value: Value) -> Node {
        Node { value, line: self.line, file: self.file.clone() }
    }

    /// The value, briefly, for a message.
    pub(crate) fn shown(&self) -> String {
        match &self.value {
            Value::Text(text) => format!("{:?}", text.chars().take(60).collect::<String>()),
            Value::Whole(number) => number.to_string(),
            Value::Fraction(number) => format!("{number:?}"),
            Value::Flag(flag) => flag.to_string(),
            Value::List(items) if items.len() <= 6 => {
                format!("[{}]", items.iter().map(Node::shown).collect::<Vec<_>>().join(", "))
            }
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Table(_) => "a table".to_owned(),
        }
    }

    pub(crate) fn error(
        &self,
        code: &'static str,
        message: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Problem {
        let line = Some(self.line).filter(|&line| line > 0);
        Problem { line, ..Problem::error(code, &self.file, message, remedy) }
    }

    /// Lays another value over this one: tables merge key by key, and anything else is replaced.
    pub(crate) fn merge(&mut self, over: Node) {
        match (&mut self.value, over.value) {
            (Value::Table(entries), Value::Table(others)) => {
                let places: HashMap<String, usize> =
                    entries.iter().enumerate().map(|(at, (key, _))| (fold(key), at)).collect();
                for (key, node) in others {
                    match places.get(&fold(&key)) {
                        Some(&at) => entries[at].1.merge(node),
                        None => entries.push((key, node)),
                    }
                }
            }
            (_, value) => *self = Node { value, ..over },
        }
    }

    pub(crate) fn remove(&mut self, key: &str) -> Option<Node> {
        let Value::Table(entries) = &mut self.value else { return None };
        Some(entries.remove(entries.iter().position(|(own, _)| own == key)?).1)
    }

    pub(crate) fn push(&mut self, key: &str, node: Node) {
        if let Value::Table(entries) = &mut self.value {
            entries.push((key.to_owned(), node));
        }
    }
}
