//! Godot's text format, read only as far as sections and properties. Values stay as written.

use std::collections::HashSet;
use std::fmt;

use crate::export::godot::syntax::Syntax;

/// A scene or a resource.
#[derive(Clone)]
pub(super) struct Text {
    pub syntax: Syntax,
    /// The file's own heading comes first.
    pub sections: Vec<Section>,
}

/// `[tag name=value]`, and the lines under it.
#[derive(Clone)]
pub(super) struct Section {
    pub tag: String,
    pub attributes: Pairs,
    pub properties: Pairs,
}

/// Keys and values, in order. A comment is a key with no value.
#[derive(Clone, Default)]
pub(super) struct Pairs(pub Vec<(String, String)>);

impl Pairs {
    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|it| it.0 == key).map(|it| it.1.as_str())
    }

    pub(super) fn set(&mut self, key: &str, value: &str) {
        match self.0.iter_mut().find(|it| it.0 == key) {
            Some(known) => known.1 = value.to_owned(),
            None => self.0.push((key.to_owned(), value.to_owned())),
        }
    }

    pub(super) fn remove(&mut self, keys: &[&str]) {
        self.0.retain(|(key, _)| !keys.contains(&key.as_str()));
    }

    /// The entries of `{ key: value, … }`.
    pub(super) fn of_dictionary(value: &str) -> Option<Self> {
        let entries = items(value)?.into_iter().map(|entry| pair(entry, ':'));
        entries.collect::<Option<_>>().map(Self)
    }
}

/// Each character that is in no string or comment, with its position and its depth of brackets.
fn marks(text: &str) -> impl Iterator<Item = (usize, char, i32)> {
    let (mut until, mut is_escaped, mut depth) = (None, false, 0);
    text.char_indices().filter_map(move |(at, letter)| {
        match (until, letter) {
            _ if std::mem::take(&mut is_escaped) => return None,
            (Some('"'), '\\') => is_escaped = true,
            (Some(end), _) if end == letter => until = None,
            (Some(_), _) => {}
            (None, '"') => until = Some('"'),
            (None, ';') => until = Some('\n'),
            (None, '[' | '(' | '{') => depth += 1,
            (None, ']' | ')' | '}') => depth -= 1,
            (None, _) => {}
        }
        until.is_none().then_some((at, letter, depth))
    })
}

/// Whether every string and bracket has closed by the last byte. One that stays open would take the
/// nodes after it into a value, which a bake might replace.
fn is_balanced(text: &str) -> bool {
    marks(text).all(|it| it.2 >= 0) && marks(text).last() == Some((text.len() - 1, '\n', 0))
}

/// The trimmed pieces between the separators that are in no brackets.
fn split(text: &str, separator: char) -> Vec<&str> {
    let ends = marks(text).filter(|it| (it.1, it.2) == (separator, 0)).map(|it| it.0);
    let mut start = 0;
    let ends = ends.chain([text.len()]);
    let pieces = ends.map(|end| text[std::mem::replace(&mut start, end + 1)..end].trim());
    pieces.filter(|piece| !piece.is_empty()).collect()
}

fn pair(text: &str, separator: char) -> Option<(String, String)> {
    let (at, ..) = marks(text).find(|it| (it.1, it.2) == (separator, 0))?;
    Some((text[..at].trim().to_owned(), text[at + 1..].trim().to_owned()))
}

/// What an array or a dictionary holds.
pub(super) fn items(value: &str) -> Option<Vec<&str>> {
    Some(split(value.strip_prefix(['[', '{'])?.strip_suffix([']', '}'])?, ','))
}

/// The text of a string, a name or a bare word.
pub(super) fn unquoted(value: &str) -> String {
    let value = value.trim();
    let inner = value.trim_start_matches('&').strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    let mut letters = inner.unwrap_or(value).chars();
    let next = || letters.next().and_then(|it| if it == '\\' { letters.next() } else { Some(it) });
    std::iter::from_fn(next).collect()
}

/// The path of a node below another.
pub(super) fn joined(parent: &str, path: &str) -> String {
    match (parent, path) {
        (".", only) | (only, ".") => only.to_owned(),
        _ => format!("{parent}/{path}"),
    }
}

/// A resource that a value refers to: the tag of its section, and its id.
pub(super) type Reference = (&'static str, String);

/// Each reference in a value, with where it is written.
pub(super) fn references(value: &str) -> Vec<(std::ops::Range<usize>, Reference)> {
    let calls = marks(value).filter(|it| it.1 == '(').filter_map(|(open, ..)| {
        let kinds = [("ExtResource", "ext_resource"), ("SubResource", "sub_resource")];
        let (call, tag) = kinds.into_iter().find(|(call, _)| value[..open].ends_with(call))?;
        let close = open + value[open..].find(')')?;
        Some((open - call.len()..close + 1, (tag, unquoted(&value[open + 1..close]))))
    });
    calls.collect()
}

impl Section {
    fn parse(heading: &str) -> Option<Self> {
        let words = split(heading.strip_prefix('[')?.strip_suffix(']')?, ' ');
        let mut attributes = Pairs::default();
        for word in words.get(1..)? {
            // Godot writes `binds= [1]` with a space.
            match (pair(word, '='), attributes.0.last_mut()) {
                (Some(pair), _) => attributes.0.push(pair),
                (None, last) => last?.1 += word,
            }
        }
        Some(Self { tag: words[0].to_owned(), attributes, properties: Pairs::default() })
    }

    pub(super) fn attribute(&self, name: &str) -> Option<String> {
        self.attributes.get(name).map(unquoted)
    }

    pub(super) fn is(&self, (tag, id): &Reference) -> bool {
        self.tag == *tag && self.attribute("id").as_ref() == Some(id)
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &str> {
        self.attributes.0.iter().chain(&self.properties.0).map(|it| it.1.as_str())
    }

    pub(super) fn node_path(&self) -> Option<String> {
        let name = self.attribute("name").filter(|_| self.tag == "node")?;
        Some(self.attribute("parent").map_or(".".to_owned(), |parent| joined(&parent, &name)))
    }

    /// For an external resource, its file without the folder.
    pub(super) fn file(&self) -> Option<String> {
        Some(self.attribute("path")?.rsplit('/').next()?.to_owned())
    }
}

impl Text {
    /// `None` unless it is a file of this kind, such as `gd_scene`.
    pub(super) fn parse(text: &str, kind: &str) -> Option<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n") + "\n";
        is_balanced(&text).then_some(())?;
        let mut sections: Vec<Section> = Vec::new();
        for line in split(&text, '\n') {
            match (line.chars().next()?, sections.last_mut()) {
                ('[', _) => sections.push(Section::parse(line)?),
                (';', last) => last?.properties.0.push((line.to_owned(), String::new())),
                (_, last) => last?.properties.0.push(pair(line, '=')?),
            }
        }
        let format = sections.first().filter(|it| it.tag == kind)?.attribute("format")?;
        let syntax = if format.parse::<u8>().ok()? > 2 { Syntax::Godot4 } else { Syntax::Godot3 };
        Some(Self { syntax, sections })
    }

    /// The position of the first resource that a value refers to.
    pub(super) fn target(&self, value: &str) -> Option<usize> {
        let (_, reference) = references(value).into_iter().next()?;
        self.sections.iter().position(|it| it.is(&reference))
    }

    /// Adds a resource after the others of its kind, and gives the value that refers to it.
    pub(super) fn append(&mut self, resource: Section) -> String {
        let is_earlier = |it: &Section| it.tag == "ext_resource" || it.tag == resource.tag;
        self.insert(self.sections.iter().rposition(is_earlier).unwrap_or(0) + 1, resource)
    }

    /// Adds a resource under an id that is free, and gives the value that refers to it.
    pub(super) fn insert(&mut self, at: usize, mut resource: Section) -> String {
        let ids = self.sections.iter().filter(|it| it.tag == resource.tag);
        let ids = HashSet::<_>::from_iter(ids.filter_map(|it| it.attribute("id")));
        let id = (1usize..).find(|id| !ids.contains(&id.to_string())).unwrap_or(0);
        resource.attributes.set("id", &self.syntax.id(id));
        let kind = if resource.tag == "ext_resource" { "Ext" } else { "Sub" };
        self.sections.insert(at, resource);
        self.syntax.reference(kind, id)
    }

    /// The position of the node at a path from the root, which is itself `.`.
    pub(super) fn node(&self, path: &str) -> Option<usize> {
        self.sections.iter().position(|it| it.node_path().as_deref() == Some(path))
    }

    /// Removes the resources that nothing refers to, as Godot does when it saves.
    pub(super) fn drop_unused(&mut self) {
        let mut used = HashSet::new();
        // A resource is written before whatever refers to it.
        for at in (0..self.sections.len()).rev() {
            let section = &self.sections[at];
            let id = section.attribute("id").filter(|_| section.tag.ends_with("_resource"));
            if id.is_some_and(|id| !used.contains(&(section.tag.as_str().to_owned(), id))) {
                self.sections.remove(at);
                continue;
            }
            let named = section.values().flat_map(references);
            used.extend(named.map(|(_, (tag, id))| (tag.to_owned(), id)));
        }
        if self.sections[0].attributes.get("load_steps").is_some() {
            self.sections[0].attributes.set("load_steps", &(used.len() + 1).to_string());
        }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, section) in self.sections.iter().enumerate() {
            let is_list =
                ["ext_resource", "connection", "editable"].contains(&section.tag.as_str());
            let runs_on = at == 0 || is_list && self.sections[at - 1].tag == section.tag;
            write!(f, "{}[{}", if runs_on { "" } else { "\n" }, section.tag)?;
            for (name, value) in &section.attributes.0 {
                write!(f, " {name}={value}")?;
            }
            writeln!(f, "]")?;
            for (key, value) in &section.properties.0 {
                writeln!(f, "{key}{}{value}", if value.is_empty() { "" } else { " = " })?;
            }
        }
        Ok(())
    }
}
