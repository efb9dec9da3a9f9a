use std::rc::Rc;

use spritedoll_model::{Dye, Name, NameMap, Problem};

/// A value of a manifest, and where it is written. Cloning shares it.
#[derive(Clone, Debug)]
pub struct Node {
    content: Rc<Content>,
    /// The manifest's path.
    pub file: Rc<str>,
    /// From 1; 0 where no text holds it, as in the manifest that a bare Aseprite file stands for.
    pub line: u32,
}

/// What a [`Node`] holds.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "these are TOML's types")]
pub enum Content {
    Text(String),
    Whole(i64),
    Fraction(f64),
    Flag(bool),
    List(Vec<Node>),
    /// In the order written.
    Table(Vec<(String, Node)>),
}

/// Reading has checked each value's type and range, so a method that gives nothing means that the
/// manifest leaves the key out.
impl Node {
    pub(crate) fn new(content: Content, file: &Rc<str>, line: u32) -> Self {
        Self { content: content.into(), file: file.clone(), line }
    }

    /// A table of these texts that stands for a whole file.
    pub fn of_file(file: &str, texts: &[(&str, &str)]) -> Self {
        let node = |content| Self::new(content, &file.into(), 0);
        let entries = texts.iter().map(|&(key, it)| (key.into(), node(Content::Text(it.into()))));
        node(Content::Table(entries.collect()))
    }

    /// Another value in the same place.
    #[must_use]
    pub fn replaced(&self, content: Content) -> Self {
        Self::new(content, &self.file, self.line)
    }

    /// What it holds.
    pub fn content(&self) -> &Content {
        &self.content
    }

    pub(crate) fn content_mut(&mut self) -> &mut Content {
        Rc::make_mut(&mut self.content)
    }

    /// The value under a key of a table.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().find(|(own, _)| *own == key).map(|(_, node)| node)
    }

    /// Whether a table has a key.
    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// A table's keys and values. Anything else has none.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Self)> {
        let entries = if let Content::Table(entries) = self.content() { &entries[..] } else { &[] };
        entries.iter().map(|(key, node)| (key.as_str(), node))
    }

    /// The entries of the table under a key.
    pub fn table<'a>(&'a self, key: &str) -> impl Iterator<Item = (&'a str, &'a Self)> + use<'a> {
        self.get(key).into_iter().flat_map(Self::entries)
    }

    /// The entry of the table under a key that has this name, in any letter case.
    pub fn named(&self, key: &str, name: &Name) -> Option<&Self> {
        self.table(key).find(|(own, _)| *name == *own).map(|(_, node)| node)
    }

    /// A list's items. Anything else stands for a list of itself alone.
    pub fn items(&self) -> &[Self] {
        if let Content::List(items) = self.content() { items } else { std::slice::from_ref(self) }
    }

    /// The items under a key.
    pub fn list(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::items)
    }

    /// Whether it is a list.
    pub fn is_list(&self) -> bool {
        matches!(self.content(), Content::List(_))
    }

    /// Whether it is a table.
    pub fn is_table(&self) -> bool {
        matches!(self.content(), Content::Table(_))
    }

    /// Itself, if it is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Content::Text(text) = self.content() { Some(text) } else { None }
    }

    /// Itself, where the format allows nothing but text.
    pub fn as_str(&self) -> &str {
        self.as_text().unwrap_or_default()
    }

    /// Itself, if it is a whole number.
    pub fn as_whole(&self) -> Option<i64> {
        if let Content::Whole(number) = *self.content { Some(number) } else { None }
    }

    /// Itself, if it is any number.
    pub fn as_number(&self) -> Option<f64> {
        match *self.content {
            Content::Fraction(number) => Some(number),
            _ => self.as_whole().map(|number| number as f64),
        }
    }

    /// Itself, if it is a palette entry's name or position.
    pub fn as_dye(&self) -> Option<Dye> {
        let index = || Some(Dye::Index(self.as_whole()?.try_into().ok()?));
        self.as_text().map(Dye::from).or_else(index)
    }

    /// The whole numbers among its items.
    pub fn wholes<T: TryFrom<i64>>(&self) -> Vec<T> {
        self.items().iter().filter_map(|item| item.as_whole()?.try_into().ok()).collect()
    }

    /// The text under a key.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_text()
    }

    /// The name, or other owned text, under a key.
    pub fn name<T: for<'a> From<&'a str>>(&self, key: &str) -> Option<T> {
        self.text(key).map(T::from)
    }

    /// The names, or other owned texts, under a key.
    pub fn names<T: for<'a> From<&'a str>>(&self, key: &str) -> Vec<T> {
        self.list(key).iter().filter_map(Self::as_text).map(T::from).collect()
    }

    /// The table from names to names under a key.
    pub fn name_map(&self, key: &str) -> NameMap<Name> {
        self.table(key).filter_map(|(key, value)| Some((key, value.as_text()?.into()))).collect()
    }

    /// The whole number under a key.
    pub fn whole<T: TryFrom<i64>>(&self, key: &str) -> Option<T> {
        self.get(key)?.as_whole()?.try_into().ok()
    }

    /// `[x, y]` under a key, or one number for both.
    pub fn pair<T: TryFrom<i64> + Copy>(&self, key: &str) -> Option<[T; 2]> {
        let numbers = self.get(key)?.wholes();
        Some([*numbers.first()?, *numbers.last()?])
    }

    /// `true` or `false` under a key.
    pub fn flag(&self, key: &str) -> Option<bool> {
        if let Content::Flag(flag) = *self.get(key)?.content { Some(flag) } else { None }
    }

    /// The first value or key within this one that is `text`.
    pub fn search(&self, text: &str) -> Option<&Self> {
        match self.content() {
            Content::Text(own) => (own == text).then_some(self),
            Content::List(items) => items.iter().find_map(|item| item.search(text)),
            _ => (self.entries())
                .find_map(|(key, node)| if key == text { Some(node) } else { node.search(text) }),
        }
    }

    /// The value, briefly, for a message.
    pub fn shown(&self) -> String {
        match self.content() {
            Content::Text(text) => format!("{:?}", text.chars().take(60).collect::<String>()),
            Content::Whole(number) => number.to_string(),
            Content::Fraction(number) => format!("{number:?}"),
            Content::Flag(flag) => flag.to_string(),
            Content::List(items) if items.len() <= 6 => {
                format!("[{}]", items.iter().map(Self::shown).collect::<Vec<_>>().join(", "))
            }
            Content::List(items) => format!("a list of {}", items.len()),
            Content::Table(_) => "a table".to_owned(),
        }
    }

    /// An error on its line.
    pub fn error(
        &self,
        code: &'static str,
        message: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Problem {
        self.blame(Problem::new(code, message, remedy))
    }

    /// Moves a problem to its line. If the problem was in another file, the message names that.
    pub fn blame(&self, mut problem: Problem) -> Problem {
        if !problem.file.is_empty() {
            problem.message = format!("\"{}\": {}", problem.file, problem.message);
        }
        problem.file = self.file.to_string();
        problem.on_line(self.line as usize)
    }
}
