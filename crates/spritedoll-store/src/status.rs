use spritedoll_model::Problem;
use spritedoll_model::def::Image;
use std::sync::Arc;

/// An image that could not be read. Cloning shares it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("image \"{path}\": {}", problem.sentence())]
pub struct ArtError {
    path: Arc<str>,
    problem: Arc<Problem>,
}

impl ArtError {
    pub(crate) fn new(image: &Image, problem: Problem) -> Self {
        Self { path: image.path.to_string().into(), problem: problem.in_file(image.file()).into() }
    }

    /// The image's path.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What is wrong, and what to do.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }
}

/// Whether pixels can be drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// They are in memory.
    Ready,
    /// They have been asked for and have not arrived.
    Pending,
    /// They could not be read.
    Failed(ArtError),
}
