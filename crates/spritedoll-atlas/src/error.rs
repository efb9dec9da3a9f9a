use std::fmt;

/// Why a rectangle was not placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InsertError {
    /// It never fits, however much is freed.
    TooLarge {
        /// The width and height asked for.
        size: [u32; 2],
        /// The largest width and height that fit.
        limit: [u32; 2],
    },
    /// There is no room now. With a [`Packer`](crate::Packer), free something. With an
    /// [`AtlasCache`](crate::AtlasCache), submit the queued draws and call
    /// [`next_pass`](crate::AtlasCache::next_pass); the same insertion then succeeds.
    Full,
}

impl fmt::Display for InsertError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge { size: [width, height], limit: [max_w, max_h] } => write!(
                f,
                "a {width}x{height} image never fits an atlas page that holds at most {max_w}x{max_h}; \
                 raise the page size or the budget"
            ),
            Self::Full => f.write_str("the atlas is full; free some of it or start a new pass"),
        }
    }
}

impl std::error::Error for InsertError {}
