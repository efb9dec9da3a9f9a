use spritedoll_model::{Name, UnknownName};

/// Why something that a script or a command line asked for cannot be done.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The pack has no such name.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// The action is shorter.
    #[error("action \"{action}\" has only frames 0 to {last}")]
    Frame {
        /// The action.
        action: Name,
        /// Its last frame.
        last: u16,
    },
    /// A number is not of the kind wanted. This says which kind that is.
    #[error("{0}")]
    Number(&'static str),
}
