/// Why a window could not be opened or drawn in.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// No window system answered.
    #[error("there is no display to open a window on: {0}")]
    NoDisplay(String),
    /// A library that the window system needs at run time is not installed.
    #[error(
        "a window needs {library}, which could not be loaded; install it (on Debian and Ubuntu, the package {package})"
    )]
    #[non_exhaustive]
    MissingLibrary {
        /// The library's name.
        library: &'static str,
        /// The Debian package that holds it.
        package: &'static str,
    },
    /// The window system refused something.
    #[error("the window system failed: {0}")]
    System(String),
}

impl WindowError {
    pub(crate) fn system(error: impl ToString) -> Self {
        Self::System(error.to_string())
    }
}
