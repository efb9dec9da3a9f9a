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
    /// Its pack is not valid or is past a limit, or one of its images could not be read.
    Pack(#[from] PackError),
}

impl From<Problem> for BundleError {
    fn from(problem: Problem) -> Self {
        Self::Pack(problem.into())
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
            BundleError::Pack(error) => return error,
        })
    }
}
