use std::fmt;

use serde::Serialize;
use spritedoll_import::ImportError;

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

/// One thing wrong with a pack: where it is, what it is and what to do.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// Whether it stops the pack from working.
    pub severity: Severity,
    /// A stable name for the kind of problem, such as `missing-art`.
    pub code: &'static str,
    /// The file to change.
    pub file: String,
    /// The line in that file, counting from 1.
    pub line: Option<u32>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub remedy: String,
    /// For missing or surplus art, whose it is.
    #[serde(flatten)]
    pub subject: Option<Box<Subject>>,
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
    pub body: std::collections::BTreeMap<String, String>,
    /// The action.
    pub action: String,
    /// The directions.
    pub directions: Vec<String>,
}

impl Problem {
    pub(crate) fn error(
        code: &'static str,
        file: &str,
        message: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Self {
        Self {
            severity: Severity::Error,
            code,
            file: file.to_owned(),
            line: None,
            message: message.into(),
            remedy: remedy.into(),
            subject: None,
        }
    }

    /// From the error of a bundle or a pixel source, which has the form `what is wrong; what to do`.
    pub(crate) fn from_sentence(file: &str, sentence: &str) -> Self {
        let (message, remedy) = sentence.split_once("; ").unwrap_or((sentence, "correct it"));
        let code = if remedy.contains("raise the limit") { "limit" } else { "bad-file" };
        Self::error(code, file, message, remedy)
    }

    pub(crate) fn unreadable(file: &str, error: &ImportError) -> Self {
        let code = if error.is_limit() { "limit" } else { "bad-file" };
        Self { line: error.line(), ..Self::error(code, file, error.message(), error.remedy()) }
    }

    pub(crate) fn warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// The form that [`Self::from_sentence`] reads.
    pub(crate) fn sentence(&self) -> String {
        format!("{}; {}", self.message, self.remedy)
    }

    /// Whether this is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.is_error() { "error" } else { "warning" };
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let Self { file, code, message, remedy, .. } = self;
        write!(f, "{file}{line}: {severity}[{code}]: {message}\n    {remedy}")
    }
}

/// Every error that kept a pack from loading.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct LoadError {
    pub(crate) problems: Vec<Problem>,
}

impl LoadError {
    /// The errors, of which there is at least one.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

/// `main` and `unwrap` print this form, and an artist has to be able to read it.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<Problem> for LoadError {
    fn from(problem: Problem) -> Self {
        Self { problems: vec![problem] }
    }
}
