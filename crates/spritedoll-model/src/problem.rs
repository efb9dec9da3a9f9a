use std::collections::BTreeMap;
use std::{fmt, sync::Arc};

use serde::Serialize;

use crate::{Kind, Name, UnknownName};

/// How much a [`Problem`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The pack does not load, or some of its art cannot be read.
    Error,
    /// The pack loads, but probably not as its author meant.
    Warning,
}

/// One thing wrong with a pack or a file: where it is, what it is and what to do.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// Whether it stops the pack from working.
    pub severity: Severity,
    /// A stable name for the kind of problem, such as `missing-art`.
    pub code: &'static str,
    /// The file to change. It is empty where there is none, as for a pack that is built in code.
    pub file: String,
    /// The line in that file, counting from 1.
    pub line: Option<u32>,
    /// The place in a pack's definition, if validating that found it.
    #[serde(skip)]
    pub place: Option<Box<Place>>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub remedy: String,
    /// For missing or surplus art, whose it is.
    #[serde(flatten)]
    pub subject: Option<Arc<Subject>>,
}

/// Where in a pack's definition a [`Problem`] is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place {
    /// The kind of thing at fault.
    pub kind: Kind,
    /// Its name, or an image's path.
    pub name: Name,
    /// The name within it that is wrong, if one is.
    pub value: Option<Name>,
    /// The palette or trait that `value` was looked for in.
    pub scope: Option<(Kind, Name)>,
}

/// The art that a [`Problem`] is about.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Subject {
    /// The item.
    pub item: String,
    /// Its layer; empty for the main one.
    pub layer: String,
    /// The value of each trait that matters to it.
    pub body: BTreeMap<String, String>,
    /// The action.
    pub action: String,
    /// The directions.
    pub directions: Vec<String>,
}

impl Problem {
    /// An error that is not yet [in a file](Self::in_file).
    pub fn new(code: &'static str, message: impl Into<String>, remedy: impl Into<String>) -> Self {
        let (severity, file) = (Severity::Error, String::new());
        let (message, remedy) = (message.into(), remedy.into());
        Self { severity, code, file, line: None, place: None, message, remedy, subject: None }
    }

    /// A file that cannot be read as what it should be.
    pub fn bad_file(message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::new("bad-file", message, remedy)
    }

    /// Names its file, unless it has one already.
    #[must_use]
    pub fn in_file(self, file: &str) -> Self {
        if self.file.is_empty() { Self { file: file.to_owned(), ..self } } else { self }
    }

    /// Names its line. 0 stands for none.
    #[must_use]
    pub fn on_line(self, line: usize) -> Self {
        Self { line: u32::try_from(line).ok().filter(|&line| line > 0), ..self }
    }

    /// The same, as a warning.
    #[must_use]
    pub fn warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// Whether this is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// What is wrong and what to do, on one line, for where the file is named already.
    pub fn sentence(&self) -> String {
        match self.line {
            Some(line) => format!("line {line}: {}; {}", self.message, self.remedy),
            None => format!("{}; {}", self.message, self.remedy),
        }
    }

    /// Places it in a thing of the definition.
    pub(crate) fn about(mut self, kind: Kind, name: &Name) -> Self {
        let (value, scope) = self.place.map_or((None, None), |place| (place.value, place.scope));
        self.place = Some(Box::new(Place { kind, name: name.clone(), value, scope }));
        Self { message: format!("{kind} \"{name}\": {}", self.message), ..self }
    }

    /// Says which name is wrong.
    pub(crate) fn naming(self, value: &Name, scope: Option<(Kind, Name)>) -> Self {
        let (name, value) = (Name::default(), Some(value.clone()));
        Self { place: Some(Box::new(Place { kind: Kind::Pack, name, value, scope })), ..self }
    }
}

impl From<UnknownName> for Problem {
    fn from(error: UnknownName) -> Self {
        Self::new("unknown-name", error.message(), error.remedy())
            .naming(&error.name().into(), error.scope())
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.file.is_empty() {
            return f.write_str(&self.sentence());
        }
        let severity = if self.is_error() { "error" } else { "warning" };
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let Self { file, code, message, remedy, .. } = self;
        write!(f, "{file}{line}: {severity}[{code}]: {message}\n    {remedy}")
    }
}

impl std::error::Error for Problem {}

/// Why there is no pack: every error, not just the first.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct PackError(Vec<Problem>);

impl PackError {
    /// The errors, of which there is at least one.
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }
}

/// `main` and `unwrap` print this form, and an artist has to be able to read it.
impl fmt::Debug for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<Problem> for PackError {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl From<Vec<Problem>> for PackError {
    fn from(problems: Vec<Problem>) -> Self {
        Self(problems)
    }
}
