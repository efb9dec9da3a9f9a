use spritedoll_store::ArtError;

/// Why a frame will not be drawn whole.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WgpuError {
    /// An image could not be read. All else will be drawn.
    #[error(transparent)]
    Art(#[from] ArtError),
    /// The frame needs a larger texture or buffer than the device allows. Nothing will be drawn.
    #[error(
        "the frame's {0} do not fit the device's limits; ask for higher limits, or draw fewer \
         characters"
    )]
    PastLimits(&'static str),
}
