//! Pictures packed onto pages, and the timeline that they came from.

mod frame_names;
mod json;
mod libgdx;
mod polygons;
mod sparrow;
mod sprites;

use std::collections::{BTreeMap, HashMap};

use crate::{Bitmap, Limits, Problem, Result, Slice, Tag};

/// One image of a packed atlas.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AtlasPage {
    /// The image's path from the atlas's file. Without one, it is the PNG of the same name.
    pub image: Option<String>,
    /// The frames, in the file's order.
    pub frames: Vec<AtlasFrame>,
    /// Animations: each a name and its frames' names, which may be on other pages.
    pub animations: Vec<(String, Vec<String>)>,
    /// JSON files that hold further pages.
    pub related: Vec<String>,
    /// The size that the image should have, if the file says.
    pub size: Option<[u32; 2]>,
    /// Whether the image's colours are multiplied by its alpha. See [`Bitmap::unpremultiply`].
    pub is_premultiplied: bool,
    /// The corner at which frames of different sizes line up, if the format has one.
    pub shared_corner: Option<Corner>,
    /// The frames as they were before they were packed.
    pub timeline: AtlasTimeline,
    /// What the file holds that is not honoured.
    pub warnings: Vec<Problem>,
}

/// A corner of an untrimmed frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Corner {
    /// Where Starling and Flixel draw from.
    TopLeft,
    /// Where libGDX draws from.
    BottomLeft,
}

/// A page's frames in time. That is their own order, unless Aseprite split them by layer or tag,
/// or left out empty ones.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AtlasTimeline {
    /// How long each step of it shows, if the file says.
    pub durations_ms: Vec<Option<u32>>,
    /// Layers and groups, back to front. Unless they were split there is one, with no name.
    pub layers: Vec<AtlasLayer>,
    /// Named runs of its steps.
    pub tags: Vec<Tag>,
    /// Named rectangles, keyed by its steps.
    pub slices: Vec<Slice>,
    /// Events that cels' user data names, as `event:NAME`, each with its step.
    pub events: Vec<(usize, String)>,
}

/// A layer or a group of an [`AtlasTimeline`]. Its opacity is in its pixels already.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AtlasLayer {
    /// The name, which need not be unique.
    pub name: String,
    /// The index of the group that holds it.
    pub parent: Option<usize>,
    /// As in [`AsepriteLayer`](crate::AsepriteLayer).
    pub blend_mode: String,
    /// By step, an index into the page's frames. A group has none.
    pub frames: BTreeMap<usize, usize>,
    /// By step, how many layers forward (or back) it is drawn.
    pub z_indexes: BTreeMap<usize, i16>,
}

impl AtlasLayer {
    fn new(name: &str) -> Self {
        Self { name: name.to_owned(), blend_mode: "normal".into(), ..Self::default() }
    }
}

/// One picture in an [`AtlasPage`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AtlasFrame {
    /// Usually the name of the file that was packed.
    pub name: String,
    /// Top left corner on the page.
    pub position: [u32; 2],
    /// Size of the trimmed picture when upright.
    pub size: [u32; 2],
    /// Whether it lies on the page turned a quarter clockwise.
    pub rotated: bool,
    /// Whether it is turned a further half, which with `rotated` is a quarter anticlockwise.
    pub half_turned: bool,
    /// Whether the untrimmed picture is then mirrored left to right, and top to bottom.
    pub flipped: [bool; 2],
    /// If it was packed as polygons, the triangles of the page that are its own.
    pub triangles: Vec<[[f64; 2]; 3]>,
    /// Where the trimmed picture goes in the untrimmed one.
    pub offset: [i32; 2],
    /// Size of the untrimmed picture.
    pub source_size: [u32; 2],
    /// The pivot, in pixels of the untrimmed picture.
    pub pivot: Option<[i32; 2]>,
    /// How long it shows.
    pub duration_ms: Option<u32>,
}

/// Reads all the pages in a file.
type PageReader = fn(&[u8], &Limits) -> Result<Vec<AtlasPage>>;

impl AtlasPage {
    /// The reader for files with this extension, in lower case: `json`, `xml` for Sparrow
    /// (Starling), or `atlas` for libGDX.
    pub fn reader_for(extension: &str) -> Option<PageReader> {
        match extension {
            "json" => Some(Self::read),
            "xml" => Some(sparrow::read),
            "atlas" => Some(libgdx::read),
            _ => None,
        }
    }

    /// Reads TexturePacker's or Aseprite's JSON, with frames as a map or a list. A file with a
    /// `textures` list gives several pages.
    pub fn read(bytes: &[u8], limits: &Limits) -> Result<Vec<Self>> {
        json::read(bytes, limits)
    }

    /// A page whose frames follow one another.
    fn new(image: Option<String>, mut frames: Vec<AtlasFrame>, limits: &Limits) -> Result<Self> {
        let mut names = HashMap::new();
        for frame in &mut frames {
            limits.check_image(frame.source_size[0].into(), frame.source_size[1].into())?;
            // Aseprite repeats a name when its file name format leaves out the frame number.
            frame_names::name_apart(&mut frame.name, &mut names);
        }
        let mut layer = AtlasLayer::new("");
        layer.frames = (0..frames.len()).map(|at| (at, at)).collect();
        let durations_ms = frames.iter().map(|frame| frame.duration_ms).collect();
        let timeline = AtlasTimeline { durations_ms, layers: vec![layer], ..Default::default() };
        Ok(Self { image, frames, timeline, ..Self::default() })
    }
}

impl AtlasFrame {
    fn new(name: &str, position: [u32; 2], size: [u32; 2]) -> Self {
        let source_size = size.map(|side| side.max(1));
        Self { name: name.to_owned(), position, size, source_size, ..Self::default() }
    }

    /// The x, y, width and height of what it covers on the page.
    pub fn stored_rect(&self) -> [u32; 4] {
        let ([x, y], [w, h]) = (self.position, self.size);
        if self.rotated { [x, y, h, w] } else { [x, y, w, h] }
    }

    /// Refuses a frame that does not lie wholly on a page of this size.
    pub fn check_fits(&self, page: [u32; 2]) -> Result<()> {
        let [x, y, w, h] = self.stored_rect();
        if x.saturating_add(w) <= page[0] && y.saturating_add(h) <= page[1] {
            return Ok(());
        }
        let (name, size) = (&self.name, format!("{}x{}", page[0], page[1]));
        let message = format!("frame `{name}` ({w}x{h} at {x}, {y}) is outside its {size} image");
        Err(Problem::bad_file(message, "export the image and its atlas together"))
    }

    /// Whether it is all of its rectangle, unmirrored. Otherwise only [`Self::restore`] gives it.
    pub fn is_plain(&self) -> bool {
        self.flipped == [false; 2] && self.triangles.is_empty()
    }

    /// The picture as it was before packing: upright and untrimmed.
    pub fn restore(&self, page: &Bitmap) -> Result<Bitmap> {
        self.check_fits([page.width, page.height])?;
        let [w, h] = self.size;
        let ([wide, high], rect) = (self.source_size, self.stored_rect());
        let own = (!self.triangles.is_empty()).then(|| polygons::coverage(&self.triangles, rect));
        Ok(Bitmap::from_fn(wide, high, |x, y| {
            let x = if self.flipped[0] { wide - 1 - x } else { x };
            let y = if self.flipped[1] { high - 1 - y } else { y };
            let x = x.wrapping_sub(self.offset[0] as u32);
            let y = y.wrapping_sub(self.offset[1] as u32);
            if x >= w || y >= h {
                return [0; 4];
            }
            let (x, y) = if self.half_turned { (w - 1 - x, h - 1 - y) } else { (x, y) };
            let (x, y) = if self.rotated { (h - 1 - y, x) } else { (x, y) };
            if own.as_ref().is_some_and(|own| !own[y as usize * rect[2] as usize + x as usize]) {
                return [0; 4];
            }
            page.pixel(self.position[0] + x, self.position[1] + y)
        }))
    }
}
