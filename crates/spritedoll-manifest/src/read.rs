//! From text to a checked tree.

use std::rc::Rc;

use spritedoll_model::Problem;
use toml_edit::{Document, Item, TableLike, TomlError, Value};

use crate::names::composed;
use crate::node::{Content, Node};
use crate::path::file_name;
use crate::schema::{MANIFEST, MOVES};
use crate::shape::Shape;

/// What a folder's manifest is called.
pub const FILE_NAME: &str = "pack.toml";
/// The latest `format`.
pub const FORMAT: i64 = 1;
/// Each costs another parse.
const MOST_SYNTAX_ERRORS: usize = 20;

/// A JSON Schema for `pack.toml`, which gives editors completion and checking.
pub fn json_schema() -> String {
    let mut schema = MANIFEST.json_schema();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "spritedoll pack.toml".into();
    format!("{schema:#}\n")
}

/// Reads a manifest and writes out its short forms. A bad key is reported and left out, so that the
/// rest can be checked. `None` means that nothing can be.
pub fn read_manifest(text: &str, file: &str, problems: &mut Vec<Problem>) -> Option<Node> {
    read(&MANIFEST, text, file, problems)
}

/// As [`read_manifest`], for a file that `moves` names.
pub fn read_moves(text: &str, file: &str, problems: &mut Vec<Problem>) -> Option<Node> {
    read(&MOVES, text, file, problems)
}

fn read(shape: &Shape, text: &str, file: &str, problems: &mut Vec<Problem>) -> Option<Node> {
    let text = composed(text);
    let Ok(document) = Document::parse(&text) else {
        problems.extend(syntax_errors(&text).map(|problem| problem.in_file(file)));
        return None;
    };
    let breaks = text.match_indices('\n').map(|(at, _)| at).collect();
    let mut node = Source { file: file.into(), breaks }.item(document.as_item(), 1);
    match node.get("format") {
        Some(format) if format.as_whole().is_some_and(|format| format > FORMAT) => {
            let message =
                format!("format {} is newer than {FORMAT}, which this reads", format.shown());
            problems.push(format.error("bad-value", message, "update spritedoll"));
            return None;
        }
        Some(_) => {}
        None => {
            let remedy = format!("start it with `format = {FORMAT}`");
            problems.push(node.error("missing-key", "the file does not say its format", remedy));
        }
    }
    shape.conform(file_name(file), &mut node, problems);
    Some(node)
}

/// The parser stops at a fault. One that is confined to its line is passed over to find the next.
fn syntax_errors(text: &str) -> impl Iterator<Item = Problem> {
    let mut lines = Some(Vec::from_iter(text.split('\n')));
    let errors = std::iter::from_fn(move || {
        let mut rest = lines.take()?;
        let text = rest.join("\n");
        let problem = syntax_error(&text, &Document::parse(&text).err()?);
        let line = problem.line.map_or("", |line| std::mem::take(&mut rest[line as usize - 1]));
        let is_closed = line.matches(['[', '{']).count() == line.matches([']', '}']).count();
        lines = (is_closed && Document::parse(line.trim_end()).is_err()).then_some(rest);
        Some(problem)
    });
    errors.take(MOST_SYNTAX_ERRORS)
}

pub(crate) fn syntax_error(text: &str, error: &TomlError) -> Problem {
    let before = error.span().and_then(|span| text.as_bytes().get(..span.start));
    let line = before.map(|before| before.iter().filter(|&&byte| byte == b'\n').count());
    let source = line.and_then(|line| text.lines().nth(line)).unwrap_or_default().trim();
    let remedy = match source.chars().find(|c| "\\\r\u{a0}`".contains(*c)) {
        Some('\\') => "a path with backslashes goes in 'single quotes'; or write it with /",
        Some('\r') => "lines end in a carriage return alone; save it with LF or CRLF",
        Some('`') => "remove the Markdown fence",
        Some(_) => "replace the no-break space with an ordinary one",
        None => "correct the TOML; text goes in \"straight quotes\"",
    };
    let message =
        format!("{} in `{}`", error.message(), String::from_iter(source.chars().take(80)));
    Problem::new("syntax", message, remedy).on_line(line.map_or(0, |line| line + 1))
}

struct Source {
    file: Rc<str>,
    /// Where each line ends.
    breaks: Vec<usize>,
}

impl Source {
    fn line(&self, span: Option<std::ops::Range<usize>>, otherwise: u32) -> u32 {
        span.map_or(otherwise, |it| self.breaks.partition_point(|&end| end < it.start) as u32 + 1)
    }

    fn item(&self, item: &Item, line: u32) -> Node {
        match item {
            Item::Value(value) => self.value(value, line),
            Item::Table(table) => self.table(table, line),
            _ => {
                let tables = item.as_array_of_tables().into_iter().flatten();
                let tables = tables.map(|table| self.table(table, self.line(table.span(), line)));
                Node::new(Content::List(tables.collect()), &self.file, line)
            }
        }
    }

    fn table(&self, table: &dyn TableLike, line: u32) -> Node {
        let entries = table.iter().map(|(key, item)| {
            let line = self.line(table.key(key).and_then(|key| key.span()), line);
            (key.to_owned(), self.item(item, line))
        });
        Node::new(Content::Table(entries.collect()), &self.file, line)
    }

    fn value(&self, value: &Value, line: u32) -> Node {
        let content = match value {
            Value::String(text) => Content::Text(text.value().clone()),
            Value::Datetime(date) => Content::Text(date.value().to_string()),
            Value::Boolean(flag) => Content::Flag(*flag.value()),
            Value::Integer(number) => Content::Whole(*number.value()),
            Value::Float(number) => Content::Fraction(*number.value()),
            Value::Array(list) => {
                let items = list.iter().map(|item| self.value(item, self.line(item.span(), line)));
                Content::List(items.collect())
            }
            Value::InlineTable(table) => return self.table(table, line),
        };
        Node::new(content, &self.file, line)
    }
}
