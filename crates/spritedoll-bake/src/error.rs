use spritedoll_model::UnknownName;
use spritedoll_render::PictureError;

/// Why something could not be baked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// The pack has no such action.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// Some art could not be read, or has not arrived.
    #[error(transparent)]
    Picture(#[from] PictureError),
    /// The pack has nothing for characters to do, so there are no frames.
    #[error("the pack has no actions to bake; declare one under `actions`")]
    NoActions,
    /// The result would be too large to hold.
    #[error("an image of {0}x{1} is too large (2^28 pixels at most); bake fewer actions at once")]
    TooLarge(u64, u64),
    /// There are too many frames to hold.
    #[error("{0} frames is past the limit of 2^20; bake fewer actions at once")]
    TooManyFrames(u64),
    /// None of the actions has any of the directions that were asked for.
    #[error("none of these actions faces that way; ask for another direction or action")]
    NoDirections,
    /// The character has no layers to bake apart.
    #[error("the character draws nothing in these actions; wear something")]
    NothingDrawn,
    /// Only some engines take a character layer by layer.
    #[error("a node for each layer is for Godot, not {0}; bake the character whole")]
    NoLayers(crate::Engine),
    /// An export's name cannot be a file's.
    #[error(
        "{0:?} cannot name a file on every system; leave out a leading dot, and / \\ : * ? \" < > |"
    )]
    BadName(String),
    /// The encoder refused.
    #[error("cannot encode the image: {0}")]
    Encode(String),
    /// Separate layers were asked for, with a mount.
    #[error("separate layers are of one character; bake the rider's and the mount's apart")]
    LayersOfTwo,
}

pub(crate) fn encode(error: impl ToString) -> BakeError {
    BakeError::Encode(error.to_string())
}
