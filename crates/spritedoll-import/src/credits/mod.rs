//! Authors and licences, as artists write them down: a table, JSON, or text.

mod table;
mod text;

use serde_json::Value;

use crate::text::read_json;
use crate::{Limits, Problem, decode_text};

/// Who made some art, and on what terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CreditEntry {
    /// The art that it is about.
    pub subject: CreditSubject,
    /// Who made it.
    pub authors: Vec<String>,
    /// The licences, of which a user may choose any one.
    pub licenses: Vec<String>,
    /// Where it was published.
    pub urls: Vec<String>,
    /// Anything else that the entry says.
    pub notes: String,
    /// What is wrong with it, if it cannot be trusted. It then has only its subject.
    pub fault: Option<Problem>,
}

/// How a [`CreditEntry`] names its art.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CreditSubject {
    /// It does not, and is about the art beside it.
    #[default]
    Beside,
    /// By the path of a file or a folder, with forward slashes.
    Path(String),
    /// By a heading, such as an item's name.
    Heading(String),
}

/// The kinds of credits file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CreditFormat {
    /// A row for each file or folder, under a header that names the columns.
    Csv,
    /// An object with keys such as `author` and `license`, or a list of them, perhaps under `credits`.
    Json,
    /// Lines such as `Artist: NAME`, perhaps under a heading for each item; or any short notice.
    Text,
}

impl CreditFormat {
    /// The format that a file's extension stands for, in any letter case.
    pub fn of_file(path: &str) -> Option<Self> {
        let name = path.rsplit('/').next().unwrap_or(path);
        Some(match name.rsplit_once('.').unwrap_or((name, "txt")).1.to_ascii_lowercase().as_str() {
            "csv" | "tsv" => Self::Csv,
            "json" => Self::Json,
            "txt" | "md" => Self::Text,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Path,
    Authors,
    Licenses,
    Urls,
    Notes,
}

/// What a column, key or label such as `ARTIST(S)` or `url2` holds.
fn field(name: &str) -> Option<Field> {
    let letters: String = name.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
    Some(match letters.strip_suffix('s').unwrap_or(&letters) {
        "file" | "filename" | "path" | "filepath" | "image" | "sheet" | "asset" => Field::Path,
        "author" | "artist" | "creator" | "by" | "artby" | "madeby" | "createdby" | "copyright"
        | "attribution" | "contributor" | "credit" => Field::Authors,
        "license" | "licence" => Field::Licenses,
        "url" | "link" | "source" | "website" => Field::Urls,
        "note" | "detail" | "comment" => Field::Notes,
        _ => return None,
    })
}

/// The start of each well-known licence's short name.
const LICENSES: [&str; 10] =
    ["CC0", "CC-BY", "CC BY", "OGA-BY", "LGPL", "GPL", "MIT", "Apache", "WTFPL", "Unlicense"];

fn starts_with_license(text: &str) -> bool {
    let mut rests = LICENSES.iter().filter_map(|name| text.strip_prefix(name));
    rests.any(|rest| !rest.starts_with(|c: char| c.is_alphabetic() && c != 'v'))
}

/// The names in a list, which may have commas within brackets or before `Jr.`.
fn listed(text: &str) -> Vec<String> {
    let mut depth = 0;
    let parts = text.split(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth <= 0 && matches!(c, ',' | ';' | '\n')
    });
    let mut names: Vec<String> = Vec::new();
    for part in parts.map(str::trim).filter(|part| !part.is_empty()) {
        let goes_on = ["Jr", "Sr", "Inc", "Ltd", "LLC"]
            .contains(&part.split(['.', ' ']).next().unwrap_or(""));
        match names.last_mut().filter(|_| goes_on) {
            Some(last) => *last += &format!(", {part}"),
            None => names.push(part.strip_prefix("and ").unwrap_or(part).to_owned()),
        }
    }
    names
}

impl CreditEntry {
    fn add(&mut self, field: Field, text: &str) {
        let text = text.trim();
        match field {
            _ if text.is_empty() => {}
            Field::Path => {
                let names = text.split(['/', '\\']).filter(|name| !matches!(*name, "" | "."));
                self.subject = CreditSubject::Path(names.collect::<Vec<_>>().join("/"));
            }
            Field::Authors => self.authors.extend(listed(text)),
            Field::Licenses => {
                self.licenses.extend(listed(&text.replace(" or ", ",").replace(" OR ", ",")))
            }
            Field::Urls if text.contains("://") => {
                let urls = text.split_whitespace().map(|url| url.trim_end_matches([',', ';']));
                self.urls.extend(urls.map(str::to_owned));
            }
            Field::Urls | Field::Notes => {
                self.notes = format!("{} {text}", self.notes).trim().to_owned()
            }
        }
    }

    fn names_anyone(&self) -> bool {
        !self.authors.is_empty() || !self.licenses.is_empty()
    }
}

/// Reads credits, in the file's order. A file that credits nobody gives none.
pub fn read_credits(
    bytes: &[u8],
    format: CreditFormat,
    limits: &Limits,
) -> Result<Vec<CreditEntry>, Problem> {
    match format {
        CreditFormat::Csv => table::read(&decode_text(bytes, limits)?),
        CreditFormat::Json => {
            let remedy = r#"write it as { "author": "NAME", "license": "NAME" }"#;
            Ok(of_json(&read_json(bytes, limits, remedy)?, None))
        }
        CreditFormat::Text => Ok(text::read(&decode_text(bytes, limits)?)),
    }
}

/// `path` is the key that a value stands under, in an object from files to their credits.
fn of_json(value: &Value, path: Option<&str>) -> Vec<CreditEntry> {
    let Value::Object(object) = value else {
        return value.as_array().into_iter().flatten().flat_map(|it| of_json(it, path)).collect();
    };
    let mut own = CreditEntry::default();
    own.add(Field::Path, path.unwrap_or(""));
    let mut within = Vec::new();
    for (key, value) in object {
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let texts = values
            .iter()
            .filter_map(|it| it.as_str().or(it["name"].as_str().filter(|_| key != "credits")));
        match field(key) {
            // This is a sentence, as in "Taken from a game, edited by someone".
            Some(Field::Authors) if key.eq_ignore_ascii_case("copyright") => {
                own.authors.extend(texts.map(str::to_owned))
            }
            Some(field) => texts.for_each(|text| own.add(field, text)),
            None => {}
        }
        let names_file = key.contains(['/', '.']);
        let is_list = matches!(&*key.to_lowercase(), "credits" | "files" | "assets" | "meta");
        if names_file || is_list {
            within.extend(of_json(value, names_file.then_some(key)));
        }
    }
    Some(own).filter(CreditEntry::names_anyone).into_iter().chain(within).collect()
}
