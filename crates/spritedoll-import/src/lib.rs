//! Readers for the files that artists save: images, Aseprite files, paintings (Photoshop and
//! OpenRaster), packed atlases (TexturePacker and Aseprite JSON, Sparrow XML, libGDX) and palettes.
//!
//! Each reader takes bytes and [`Limits`] and gives plain data, in the file's own order. This
//! crate knows nothing of file systems, packs or characters. Pixels are straight 8-bit RGBA. A
//! [`Problem`] leaves the file for its caller to name.
//!
//! ```
//! use spritedoll_import::{Limits, PaletteFormat, read_palette};
//!
//! let json = br##"{ "Moss": ["#243", "4A7A3C"] }"##;
//! let palette = read_palette(json, PaletteFormat::Json, &Limits::default())?;
//! assert_eq!(palette[0].name.as_deref(), Some("Moss"));
//! assert_eq!(palette[0].colors, [[0x22, 0x44, 0x33, 255], [0x4A, 0x7A, 0x3C, 255]]);
//! # Ok::<(), spritedoll_import::Problem>(())
//! ```

mod aseprite;
mod atlas;
mod bitmap;
mod blend;
mod credits;
mod images;
mod painting;
mod palette;
mod points;
mod table;
mod text;
mod timeline;
mod unread;
mod xml;

pub use aseprite::{Aseprite, AsepriteLayer, Cel};
pub use atlas::{AtlasFrame, AtlasLayer, AtlasPage, AtlasTimeline, Corner};
pub use bitmap::Bitmap;
pub use credits::{CreditEntry, CreditFormat, CreditSubject, read_credits};
pub use images::{IMAGE_EXTENSIONS, ImageHeader, decode_image};
pub use painting::{Area, PaintedLayer, Painting, Portion};
pub use palette::{PaletteEntry, PaletteFormat, parse_color, read_palette};
pub use points::{PointList, read_points};
pub use spritedoll_model::{Limits, Problem};
pub use table::{Table, TableRow};
pub use text::{decode_text, read_json};
pub use timeline::{Slice, SliceKey, Tag, TagDirection};

type Result<T, E = Problem> = std::result::Result<T, E>;
