//! TOML text, a line at a time.

/// A string. JSON escapes text in a way that TOML also reads.
pub(crate) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007F")
}

pub(crate) fn key(text: &str) -> String {
    let is_bare =
        !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if is_bare { text.to_owned() } else { quoted(text) }
}

pub(crate) fn list(all: impl IntoIterator<Item: AsRef<str>>) -> String {
    format!(
        "[{}]",
        all.into_iter().map(|text| quoted(text.as_ref())).collect::<Vec<_>>().join(", ")
    )
}

/// One string, or a list of several.
pub(crate) fn strings(all: impl IntoIterator<Item: AsRef<str>>) -> String {
    let all: Vec<_> = all.into_iter().collect();
    if let [only] = &all[..] { quoted(only.as_ref()) } else { list(all) }
}

pub(crate) fn hex(color: u32) -> String {
    format!("#{color:06X}")
}

pub(crate) fn colors(all: &[u32]) -> String {
    list(all.iter().map(|&color| hex(color)))
}

/// An inline table of `key = value` pairs.
pub(crate) fn table(pairs: &[String]) -> String {
    if pairs.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", pairs.join(", ")) }
}

/// Text as a pattern that matches it, although it may hold the marks that patterns use.
pub(crate) fn literal(text: &str) -> String {
    text.replace(['{', '}', '*', '|', ':', '\\'], "?")
}

#[derive(Default)]
pub(crate) struct Document {
    pub text: String,
    /// Whether tables are written as dotted keys, so that a top-level list can come after them.
    pub is_dotted: bool,
}

impl Document {
    pub(crate) fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend([line.as_ref(), "\n"]);
    }

    /// Starts a paragraph.
    pub(crate) fn comment(&mut self, comment: &str) {
        self.line(format!("\n# {}", comment.replace(char::is_control, " ")));
    }

    /// A table with a line for each key and value, unless there are none.
    pub(crate) fn table(&mut self, name: &str, comment: &str, entries: Vec<(String, String)>) {
        if entries.is_empty() {
            return;
        }
        self.comment(comment);
        let prefix = if self.is_dotted { format!("{name}.") } else { String::new() };
        if !self.is_dotted {
            self.line(format!("[{name}]"));
        }
        entries
            .iter()
            .for_each(|(own, value)| self.line(format!("{prefix}{} = {value}", key(own))));
    }
}
