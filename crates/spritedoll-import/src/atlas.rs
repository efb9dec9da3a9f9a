use std::collections::HashMap;

use serde::Deserialize;

use crate::text::{Entries, Whole, read_json};
use crate::{Bitmap, ImportError, Limits, Slice, SliceKey, Tag, TagDirection};

const REMEDY: &str = "export it as JSON (hash or array) from TexturePacker or Aseprite";

/// One image of a packed atlas, as TexturePacker's or Aseprite's JSON describes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AtlasPage {
    /// The image's path from the JSON file. Without one, it is the PNG of the same name.
    pub image: Option<String>,
    /// The frames, in the file's order.
    pub frames: Vec<AtlasFrame>,
    /// Aseprite's frame tags.
    pub tags: Vec<Tag>,
    /// Aseprite's slices.
    pub slices: Vec<Slice>,
    /// TexturePacker's animations: each a name and its frames' names, which may be on other pages.
    pub animations: Vec<(String, Vec<String>)>,
    /// JSON files that hold further pages.
    pub related: Vec<String>,
}

/// One picture in an [`AtlasPage`].
#[derive(Clone, Debug, PartialEq)]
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
    /// Where the trimmed picture goes in the untrimmed one.
    pub offset: [i32; 2],
    /// Size of the untrimmed picture.
    pub source_size: [u32; 2],
    /// The pivot, in pixels of the untrimmed picture.
    pub pivot: Option<[i32; 2]>,
    /// How long it shows.
    pub duration_ms: Option<u32>,
}

impl AtlasPage {
    /// Reads frames given as a map or a list. A file with a `textures` list gives several pages.
    pub fn read(bytes: &[u8], limits: &Limits) -> Result<Vec<Self>, ImportError> {
        let mut file: RawPage = read_json(bytes, limits, REMEDY)?;
        let mut pages = std::mem::take(&mut file.textures);
        if pages.is_empty() {
            pages.push(file);
        }
        let frames: usize = pages.iter().map(|page| page.frames.0.len()).sum();
        if frames == 0 {
            return Err(ImportError::new("the file lists no `frames`", REMEDY));
        }
        Limits::check("frames", frames as u64, "frames", limits.frames)?;
        pages.into_iter().map(|page| page.convert(limits)).collect()
    }
}

impl AtlasFrame {
    /// Refuses a frame that does not lie wholly on a page of this size.
    pub fn check_fits(&self, page: [u32; 2]) -> Result<(), ImportError> {
        let [w, h] = self.size;
        let [w, h] = if self.rotated { [h, w] } else { [w, h] };
        let [x, y] = self.position;
        if x.saturating_add(w) <= page[0] && y.saturating_add(h) <= page[1] {
            return Ok(());
        }
        let message = format!(
            "frame `{}` ({w}x{h} at {x}, {y}) is outside its {}x{} image",
            self.name, page[0], page[1]
        );
        Err(ImportError::new(message, "export the image and its JSON together"))
    }

    /// The picture as it was before packing: upright and untrimmed.
    pub fn restore(&self, page: &Bitmap) -> Result<Bitmap, ImportError> {
        self.check_fits([page.width, page.height])?;
        let [w, h] = self.size;
        Ok(Bitmap::from_fn(self.source_size[0], self.source_size[1], |x, y| {
            let x = x.wrapping_sub(self.offset[0] as u32);
            let y = y.wrapping_sub(self.offset[1] as u32);
            if x >= w || y >= h {
                return [0; 4];
            }
            let (x, y) = if self.rotated { (h - 1 - y, x) } else { (x, y) };
            page.pixel(self.position[0] + x, self.position[1] + y)
        }))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct RawPage {
    image: Option<String>,
    frames: Entries<RawFrame>,
    animations: Entries<Vec<String>>,
    textures: Vec<RawPage>,
    meta: RawMeta,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct RawMeta {
    image: Option<String>,
    #[serde(rename = "frameTags")]
    tags: Vec<RawTag>,
    slices: Vec<RawSlice>,
    related_multi_packs: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RawFrame {
    filename: Option<String>,
    frame: RawRect<Whole<u32>>,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<RawPoint<Whole<i32>>>,
    source_size: Option<RawSize>,
    pivot: Option<RawPoint<f64>>,
    anchor: Option<RawPoint<f64>>,
    duration: Option<f64>,
}

#[derive(Deserialize)]
struct RawRect<T> {
    x: T,
    y: T,
    w: Whole<u32>,
    h: Whole<u32>,
}

#[derive(Deserialize)]
struct RawSize {
    w: Whole<u32>,
    h: Whole<u32>,
}

#[derive(Deserialize)]
struct RawPoint<T> {
    x: T,
    y: T,
}

#[derive(Deserialize)]
struct RawTag {
    name: String,
    from: Whole<usize>,
    to: Whole<usize>,
    #[serde(default)]
    direction: String,
    /// Aseprite writes this number as a string.
    #[serde(default)]
    repeat: serde_json::Value,
}

#[derive(Deserialize)]
struct RawSlice {
    name: String,
    keys: Vec<RawSliceKey>,
}

#[derive(Deserialize)]
struct RawSliceKey {
    frame: Whole<usize>,
    bounds: RawRect<Whole<i32>>,
    pivot: Option<RawPoint<Whole<i32>>>,
}

impl RawPage {
    fn convert(self, limits: &Limits) -> Result<AtlasPage, ImportError> {
        let mut frames = Vec::new();
        let mut names = HashMap::new();
        for (index, (key, raw)) in self.frames.0.into_iter().enumerate() {
            let RawRect { x: Whole(x), y: Whole(y), w: Whole(w), h: Whole(h) } = raw.frame;
            let source_size = raw.source_size.map_or([w, h], |size| [size.w.0, size.h.0]);
            limits.check_image(source_size[0].into(), source_size[1].into())?;
            let scale = |share: f64, side: u32| (share * f64::from(side)).round() as i32;
            let mut name = key.or(raw.filename).unwrap_or_else(|| index.to_string());
            // Aseprite repeats a name when its file name format leaves out the frame number.
            let uses = names.entry(name.clone()).or_insert(0);
            *uses += 1;
            if *uses > 1 {
                name = format!("{name} ({uses})");
            }
            frames.push(AtlasFrame {
                name,
                position: [x, y],
                size: [w, h],
                rotated: raw.rotated,
                offset: raw.sprite_source_size.map_or([0, 0], |at| [at.x.0, at.y.0]),
                source_size,
                pivot: (raw.pivot.or(raw.anchor))
                    .map(|at| [scale(at.x, source_size[0]), scale(at.y, source_size[1])]),
                duration_ms: raw.duration.map(|ms| ms.round() as u32),
            });
        }
        let mut budget = limits.cells;
        let tags = self.meta.tags.into_iter().map(|tag| tag.convert(frames.len(), &mut budget));
        Ok(AtlasPage {
            image: self.image.or(self.meta.image),
            tags: tags.collect::<Result<_, _>>()?,
            frames,
            slices: self.meta.slices.into_iter().map(RawSlice::convert).collect(),
            animations: (self.animations.0.into_iter())
                .filter_map(|(name, frames)| Some((name?, frames)))
                .collect(),
            related: self.meta.related_multi_packs,
        })
    }
}

impl RawTag {
    fn convert(self, frames: usize, budget: &mut u64) -> Result<Tag, ImportError> {
        let Self { name, from: Whole(from), to: Whole(to), direction, repeat } = self;
        if from > to || to >= frames {
            let message = format!("tag `{name}` runs from frame {from} to {to}, of {frames}");
            return Err(ImportError::new(
                message,
                "export again, keeping empty and repeated frames",
            ));
        }
        let direction = match &direction.to_lowercase().replace([' ', '-', '_'], "")[..] {
            "" | "forward" => TagDirection::Forward,
            "reverse" => TagDirection::Reverse,
            "pingpong" => TagDirection::PingPong,
            "pingpongreverse" => TagDirection::PingPongReverse,
            _ => {
                let message = format!("tag `{name}` has the direction `{direction}`");
                return Err(ImportError::new(
                    message,
                    "write forward, reverse, pingpong or pingpong_reverse",
                ));
            }
        };
        let length = (to - from + 1) as u64;
        Limits::check("frames in tags", length, "cells", *budget)?;
        *budget -= length;
        let repeat =
            repeat.to_string().trim_matches('"').parse().map_or(0, |times: f64| times as u16);
        Ok(Tag { name, frames: (from..=to).collect(), direction, repeat })
    }
}

impl RawSlice {
    fn convert(self) -> Slice {
        let keys = self.keys.into_iter().map(|key| SliceKey {
            frame: key.frame.0,
            position: [key.bounds.x.0, key.bounds.y.0],
            size: [key.bounds.w.0, key.bounds.h.0],
            pivot: key.pivot.map(|at| [at.x.0, at.y.0]),
        });
        Slice { name: self.name, keys: keys.collect() }
    }
}
