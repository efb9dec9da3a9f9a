use crate::Problem;

/// Ceilings on what a file may ask for, each checked before the memory is allocated.
///
/// Start from the defaults and change what you need:
///
/// ```
/// let mut limits = spritedoll_model::Limits::default();
/// limits.image_side = 32_768;
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes in one image, layered file or bundle as stored. Default 256 MiB.
    pub file_bytes: u64,
    /// Bytes in one manifest, palette, JSON file or bundle's index. Default 32 MiB.
    pub text_bytes: u64,
    /// Width or height of an image, in pixels. Default 16,384.
    pub image_side: u64,
    /// Bytes in one image once decoded to RGBA. Default 256 MiB, which is 8192x8192.
    pub decoded_bytes: u64,
    /// Frames in one file or action. Default 16,384.
    pub frames: u64,
    /// Layers and groups in one layered file. Default 4,096.
    pub layers: u64,
    /// Depth of folders, of layer groups, and of packs that extend one another. Default 32.
    pub nesting: u64,
    /// Colours in one palette. Default 65,536.
    pub colors: u64,
    /// Files and folders in a pack's art folder. Default 1,000,000.
    pub files: u64,
    /// Cells that a pack's art is cut into. Default 16,000,000.
    pub cells: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            file_bytes: 256 << 20,
            text_bytes: 32 << 20,
            image_side: 16_384,
            decoded_bytes: 256 << 20,
            frames: 16_384,
            layers: 4_096,
            nesting: 32,
            colors: 65_536,
            files: 1_000_000,
            cells: 16_000_000,
        }
    }
}

impl Limits {
    /// Refuses an image of this size if it is empty or past `image_side` or `decoded_bytes`.
    pub fn check_image(&self, width: u64, height: u64) -> Result<(), Problem> {
        if width == 0 || height == 0 {
            let message = format!("the image is {width}x{height}, so it has no pixels");
            return Err(Problem::bad_file(message, "export it again"));
        }
        Self::check("pixels on one side", width.max(height), "image_side", self.image_side)?;
        let bytes = width.saturating_mul(height).saturating_mul(4);
        Self::check("bytes once decoded", bytes, "decoded_bytes", self.decoded_bytes)
    }

    /// Refuses a `count` of `what` that is past `limit`, naming the limit so that it can be raised.
    pub fn check(what: &str, count: u64, name: &str, limit: u64) -> Result<(), Problem> {
        if count <= limit {
            return Ok(());
        }
        let message = format!("{count} {what} is past the limit of {limit}");
        Err(Problem::new("limit", message, format!("make it smaller, or raise the limit `{name}`")))
    }
}
