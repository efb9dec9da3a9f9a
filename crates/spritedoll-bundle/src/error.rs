use spritedoll_model::{PackError, Problem};

use crate::format::VERSION;

/// Why a bundle could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", PackError::from(self.clone()))]
#[non_exhaustive]
pub enum BundleError {
    /// The bytes are something else, such as a server's error page.
    NotABundle,
    /// It was written by a later release.
    Version(u32),
    /// It is cut short or altered.
    Damaged(String),
    /// It asks for more memory than is allowed.
    #[non_exhaustive]
    Limit {
        /// The field of [`BundleLimits`](crate::BundleLimits).
        name: &'static str,
        /// What was asked for.
        size: u64,
        /// What is allowed.
        limit: u64,
    },
    /// Its pack is not valid, or one of its images could not be read.
    Pack(PackError),
}

impl From<PackError> for BundleError {
    fn from(error: PackError) -> Self {
        Self::Pack(error)
    }
}

pub(crate) fn damaged(what: &str) -> Problem {
    let message = format!("the bundle is damaged ({what})");
    Problem::bad_file(message, "copy it again in binary mode, or make it again")
}

impl From<BundleError> for PackError {
    fn from(error: BundleError) -> Self {
        Self::from(match error {
            BundleError::NotABundle => Problem::bad_file(
                "this is not a spritedoll bundle",
                "check the path, or make one with `spritedoll bundle`",
            ),
            BundleError::Version(version) => Problem::bad_file(
                format!("the bundle has version {version}, and this release reads up to {VERSION}"),
                "update spritedoll",
            ),
            BundleError::Damaged(what) => damaged(&what),
            BundleError::Limit { name, size, limit } => Problem::new(
                "limit",
                format!("{size} is past the limit of {limit}"),
                format!("make it smaller, or raise the limit `{name}`"),
            ),
            BundleError::Pack(error) => return error,
        })
    }
}
