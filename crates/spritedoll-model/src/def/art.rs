use super::{Companions, ImagePath, MapFile};
use crate::{Color, Name, NameMap};
use serde::{Deserialize, Serialize};

/// An image that the pack's pixel source can supply.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Image {
    /// What the source calls it.
    pub path: ImagePath,
    /// Width and height.
    pub size: [u32; 2],
    /// Positions in the pack's credits.
    pub credits: Vec<u32>,
    /// The artists' copies of it in other colours, whose credits go with those dyes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub recolorings: Vec<Recoloring>,
    /// For art that was displaced to fit a body: the maps that it went through.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub maps: Vec<MapFile>,
}

/// A file that is an image in other colours. It is never read, as a dye gives the same pixels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Recoloring {
    /// The file, as credits show it.
    pub path: String,
    /// The channel that gives it.
    pub channel: Name,
    /// The entry of that channel's palette that gives it.
    pub dye: Name,
    /// Positions in the pack's credits.
    pub credits: Vec<u32>,
}

impl Image {
    /// An image of this size.
    pub fn new(path: impl Into<ImagePath>, size: [u32; 2]) -> Self {
        Self { path: path.into(), size, ..Self::default() }
    }

    /// The file that holds it, as credits show it.
    pub fn file(&self) -> &str {
        self.path.file()
    }
}

/// An image cut into cells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Sheet {
    /// A position in the pack's images.
    pub image: u32,
    /// Where the cells are.
    pub cut: Cut,
    /// The artist's outline pixels. Without them the outline is derived from alpha.
    pub outline: Option<OutlineMask>,
    /// Its dye mask and its maps.
    #[serde(skip_serializing_if = "super::is_default")]
    pub companions: Companions,
}

impl Sheet {
    /// A sheet over the image at this position.
    pub fn new(image: u32, cut: Cut) -> Self {
        Self { image, cut, ..Self::default() }
    }
}

/// How a sheet is cut.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cut {
    /// Equal cells, numbered along each row from the top left.
    Grid(Grid),
    /// Any rectangles, numbered in this order.
    Regions(Vec<Region>),
}

impl Cut {
    /// A grid of this cell size, with no margin or spacing.
    pub fn grid(cell: [u32; 2]) -> Self {
        Self::Grid(Grid { cell, ..Grid::default() })
    }
}

impl Default for Cut {
    fn default() -> Self {
        Self::Regions(Vec::new())
    }
}

/// A grid of equal cells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Grid {
    /// A cell's width and height.
    pub cell: [u32; 2],
    /// Pixels before the first cell.
    pub margin: [u32; 2],
    /// Pixels between cells.
    pub spacing: [u32; 2],
}

impl Grid {
    /// The columns and rows in an image of this size; `None` if it does not divide into them.
    /// Exporters end an image with the margin, the spacing, both or neither, so all are accepted.
    pub fn shape(&self, image: [u32; 2]) -> Option<[u32; 2]> {
        let count = |axis: usize| {
            let [cell, margin, spacing] =
                [self.cell, self.margin, self.spacing].map(|pair| u64::from(pair[axis]));
            [margin, 0, spacing, margin + spacing].into_iter().find_map(|end| {
                let span = (u64::from(image[axis]) + spacing).checked_sub(margin + end)?;
                let divides = cell > 0 && span > 0 && span % (cell + spacing) == 0;
                divides.then(|| (span / (cell + spacing)) as u32)
            })
        };
        Some([count(0)?, count(1)?])
    }
}

/// One cell of a sheet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Region {
    /// What a pose calls this part.
    pub name: Option<Name>,
    /// The top-left corner in the image.
    pub position: [u32; 2],
    /// The width and height when upright.
    pub size: [u32; 2],
    /// Whether the image holds it turned a quarter clockwise.
    pub rotated: bool,
    /// For trimmed art, where it lies in the untrimmed cell.
    pub offset: [u32; 2],
    /// For trimmed art, the untrimmed cell's size.
    pub untrimmed: Option<[u32; 2]>,
    /// A pivot in the untrimmed cell, in place of the art's.
    pub pivot: Option<[i32; 2]>,
    /// For a frame that is filled in rather than drawn: the frame that it shows, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filled_from: Option<String>,
}

impl Region {
    /// An upright, untrimmed rectangle.
    pub fn new(position: [u32; 2], size: [u32; 2]) -> Self {
        Self { position, size, ..Self::default() }
    }

    /// Its width and height as the image holds it.
    pub fn stored_size(&self) -> [u32; 2] {
        if self.rotated { [self.size[1], self.size[0]] } else { self.size }
    }

    /// The size of the untrimmed cell.
    pub fn cell_size(&self) -> [u32; 2] {
        self.untrimmed.unwrap_or(self.size)
    }
}

/// How the artist marked a sheet's outline pixels. Its other drawn pixels are no-touch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OutlineMask {
    /// Pixels of this colour are outline, and otherwise empty.
    Key(Color),
    /// The position of an image of the same size whose pixels mark the outline where they are at
    /// least half opaque; or, if it is opaque throughout, where they are not black.
    Sidecar(u32),
}

/// The cells that one layer shows for some body, action and direction.
///
/// Art for a named action or direction is preferred to art for any; then the closest body wins;
/// then the first listed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Art {
    /// The value that each trait must have, or fall back to.
    pub when: NameMap<Name>,
    /// The action, or any.
    pub action: Option<Name>,
    /// The direction, or any.
    pub direction: Option<Name>,
    /// A position in the pack's sheets.
    pub sheet: u32,
    /// The cell for each frame.
    pub frames: Frames,
    /// The point of the cell that is put on the character's origin, or on the mark.
    pub pivot: [i32; 2],
    /// The track that places this art on each frame. The art is passed over for actions and
    /// directions that have no such track.
    pub at: Option<Name>,
}

impl Art {
    /// Art for any body, action and direction.
    pub fn new(sheet: u32, frames: Frames, pivot: [i32; 2]) -> Self {
        Self { sheet, frames, pivot, ..Self::default() }
    }
}

/// Which cell each frame shows. Frames past the end are [missing](super::MissingFrames).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Frames {
    /// Consecutive cells.
    Run {
        /// The cell of frame 0.
        first: u32,
        /// How many there are.
        count: u32,
    },
    /// One cell for every frame.
    Still(u32),
    /// A cell of any sheet, or none, for each frame.
    List(Vec<Option<CellRef>>),
    /// The region that the frame's mark names.
    Parts,
}

impl Default for Frames {
    fn default() -> Self {
        Self::Still(0)
    }
}

/// A cell of a sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CellRef {
    /// A position in the pack's sheets.
    pub sheet: u32,
    /// The cell's number in that sheet.
    pub cell: u32,
}
