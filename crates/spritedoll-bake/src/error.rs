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
    /// One frame, with its margin, is larger than a page.
    #[error(
        "a frame is {0}x{1} with its margin, and many devices refuse an image past 4096 on a side; \
         use smaller art or less padding, or bake a plain grid"
    )]
    FrameTooLarge(u32, u32),
    /// An atlas was asked for as one image, and needs more.
    #[error(
        "the atlas needs {0} pages of 4096x4096; call `atlas_files` (in JavaScript, `bakeAtlas`), or bake fewer actions"
    )]
    SeveralPages(usize),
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
    /// An animation has the name that Godot 3 keeps for the normals of another.
    #[error("Godot 3 would take the animation {0:?} for the normals of another; rename its action")]
    NameOfNormals(String),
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
