/// Why a file could not be read. The caller knows the file's name, so the message leaves it out.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{}{message}; {remedy}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ImportError {
    line: Option<u32>,
    message: String,
    remedy: String,
    is_limit: bool,
}

impl ImportError {
    pub(crate) fn new(message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { line: None, message: message.into(), remedy: remedy.into(), is_limit: false }
    }

    pub(crate) fn past_limit(message: String, remedy: String) -> Self {
        Self { is_limit: true, ..Self::new(message, remedy) }
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.line = u32::try_from(line).ok().filter(|&line| line > 0);
        self
    }

    /// The line of a text file, counting from 1.
    pub fn line(&self) -> Option<u32> {
        self.line
    }

    /// Whether the file is only past one of the [`Limits`](crate::Limits), rather than faulty.
    pub fn is_limit(&self) -> bool {
        self.is_limit
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn remedy(&self) -> &str {
        &self.remedy
    }
}
