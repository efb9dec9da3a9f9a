use std::collections::BTreeMap;
use std::time::Duration;

use image::ImageEncoder;
use serde_json::{Value, json};
use spritedoll_kernels::Image;
use spritedoll_model::{Clip, LightMap, Name, Rect};
use spritedoll_resolve::Socket;

use crate::error::encode;
use crate::maps::{map_key, map_name};
use crate::{BakedFile, Result};

/// A baked image, and where each frame lies in it.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Only those that become files at once have more than one.
    pub(crate) pages: Vec<Image>,
    /// The same pages of each map that its pack has.
    pub(crate) maps: Vec<(LightMap, Vec<Image>)>,
    pub(crate) cell: Rect,
    pub(crate) tags: Vec<Tag>,
    pub(crate) frames: Vec<BakedFrame>,
}

#[derive(Clone, Debug)]
pub(crate) struct Tag {
    pub name: String,
    pub direction: &'static str,
    pub repeat: Option<u32>,
    pub frames: usize,
    pub action: Name,
    pub facing: Name,
    pub clip: Clip,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BakedFrame {
    pub name: String,
    pub duration: Duration,
    pub sockets: Vec<(Name, Socket)>,
    pub page: usize,
    /// Its top left corner on its page.
    pub position: [u32; 2],
    /// The part of the cell that is stored.
    pub trim: Rect,
    /// For one layer apart, on the frames that draw it.
    pub apart: Option<Apart>,
}

/// How a layer goes together with the others of its frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Apart {
    /// Its place among them, from the back.
    pub order: usize,
    pub depth: i32,
    pub is_ground: bool,
    pub multiplies: bool,
}

/// An image as a PNG file of straight 8-bit RGBA.
pub fn encode_png(image: &Image) -> Result<Vec<u8>> {
    use image::codecs::png::{CompressionType, FilterType, PngEncoder};
    let (mut bytes, rgba) = (Vec::new(), image::ExtendedColorType::Rgba8);
    // Pixel art repeats whole colours, which filtering only hides from the compressor.
    let png =
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::NoFilter);
    png.write_image(&image.to_rgba(), image.width(), image.height(), rgba).map_err(encode)?;
    Ok(bytes)
}

/// The file of one page: `hero.png`, then `hero-page2.png` and so on.
pub(crate) fn page_name(stem: &str, page: usize, extension: &str) -> String {
    match page {
        0 => format!("{stem}.{extension}"),
        _ => format!("{stem}-page{}.{extension}", page + 1),
    }
}

/// Has the first of several pages' JSON name the others, as TexturePacker's does.
pub(crate) fn list_pages(meta: &mut Value, count: usize, name: impl Fn(usize) -> String) {
    if count > 1 {
        meta["related_multi_packs"] = (1..count).map(name).collect();
    }
}

fn rect(Rect { x, y, width, height }: Rect) -> Value {
    json!({ "x": x, "y": y, "w": width, "h": height })
}

impl Sheet {
    /// No pages and no frames.
    pub(crate) fn empty() -> Self {
        let (pages, maps, cell, tags, frames) = Default::default();
        Self { pages, maps, cell, tags, frames }
    }

    /// The pixels.
    pub fn image(&self) -> &Image {
        &self.pages[0]
    }

    /// The same frames in one of their maps, if the pack has that map.
    pub fn map(&self, map: LightMap) -> Option<&Image> {
        self.map_pages(map).first()
    }

    pub(crate) fn map_pages(&self, map: LightMap) -> &[Image] {
        self.maps.iter().find(|it| it.0 == map).map_or(&[], |it| &it.1)
    }

    /// An untrimmed cell, measured from the character's origin.
    pub fn cell(&self) -> Rect {
        self.cell
    }

    /// The image as a PNG file.
    pub fn png(&self) -> Result<Vec<u8>> {
        encode_png(self.image())
    }

    /// The image as a PNG file of this name, then one [beside it](map_name) for each map.
    pub fn png_files(&self, image_name: &str) -> Result<Vec<BakedFile>> {
        self.page_files(0, image_name)
    }

    pub(crate) fn page_files(&self, page: usize, image_name: &str) -> Result<Vec<BakedFile>> {
        let maps = self.maps.iter().map(|(map, pages)| (map_name(image_name, *map), &pages[page]));
        let all = [(image_name.to_owned(), &self.pages[page])].into_iter().chain(maps);
        all.map(|(name, image)| Ok(BakedFile::new(name, encode_png(image)?))).collect()
    }

    /// JSON as Aseprite exports it, for the PNG of this name. Each row is a tag such as
    /// `walk_down`; the pivot, sockets and boxes are slices.
    pub fn json(&self, image_name: &str) -> String {
        format!("{:#}\n", self.json_value(image_name))
    }

    /// Each page as a sheet of its own, with the part of each row that lies on it.
    pub(crate) fn into_pages(self) -> Vec<Self> {
        let Self { pages, mut maps, cell, tags, frames } = self;
        let sheet = |page| {
            let maps = maps.iter_mut().map(|(map, pages)| (*map, vec![pages.remove(0)]));
            Self { pages: vec![page], maps: maps.collect(), cell, ..Self::empty() }
        };
        let (mut sheets, mut frames) = (Vec::from_iter(pages.into_iter().map(sheet)), &frames[..]);
        for tag in tags {
            let row = frames.split_off(..tag.frames).unwrap_or_default();
            for part in row.chunk_by(|a, b| a.page == b.page) {
                let sheet = &mut sheets[part[0].page];
                sheet.tags.push(Tag { frames: part.len(), ..tag.clone() });
                sheet.frames.extend(part.iter().map(|it| BakedFrame { page: 0, ..it.clone() }));
            }
        }
        sheets
    }

    pub(crate) fn json_value(&self, image_name: &str) -> Value {
        let frames = self.frames.iter().map(|frame| {
            let mut entry = self.frame_json(frame);
            entry["filename"] = frame.name.as_str().into();
            entry["duration"] =
                ((frame.duration.as_secs_f64() * 1000.0).round().max(1.0) as u64).into();
            entry["pivot"] = self.pivot_json();
            if let Some(Apart { order, .. }) = frame.apart {
                entry["order"] = order.into();
            }
            entry
        });
        let mut next = 0;
        let tags = self.tags.iter().map(|tag| {
            next += tag.frames;
            let mut entry =
                json!({ "name": tag.name, "from": next - tag.frames, "to": next - 1, "direction": tag.direction });
            if let Some(repeat) = tag.repeat {
                entry["repeat"] = repeat.to_string().into();
            }
            entry
        });
        let mut meta = self.meta(0, image_name);
        (meta["frameTags"], meta["slices"]) = (tags.collect(), self.slices());
        json!({ "frames": frames.collect::<Value>(), "meta": meta })
    }

    /// Where a frame lies, as every JSON atlas says it.
    pub(crate) fn frame_json(&self, frame: &BakedFrame) -> Value {
        let ([left, top], Rect { width, height, .. }) = (frame.position, self.cell);
        json!({
            "frame": { "x": left, "y": top, "w": frame.trim.width, "h": frame.trim.height },
            "rotated": false,
            "trimmed": frame.trim != Rect::new(0, 0, width, height),
            "spriteSourceSize": rect(frame.trim),
            "sourceSize": { "w": width, "h": height },
        })
    }

    /// The character's origin, as a share of the cell.
    pub(crate) fn pivot_json(&self) -> Value {
        let Rect { x, y, width, height } = self.cell;
        json!({ "x": f64::from(-x) / f64::from(width), "y": f64::from(-y) / f64::from(height) })
    }

    pub(crate) fn meta(&self, page: usize, image_name: &str) -> Value {
        let mut meta = json!({
            "app": "spritedoll",
            "version": "1",
            "image": image_name,
            "format": "RGBA8888",
            "size": { "w": self.pages[page].width(), "h": self.pages[page].height() },
            "scale": "1",
        });
        for &(map, _) in &self.maps {
            meta[map_key(map)] = map_name(image_name, map).into();
        }
        meta
    }

    fn slices(&self) -> Value {
        let corner = [-self.cell.x, -self.cell.y];
        let mut tracks: BTreeMap<&str, Vec<Option<Rect>>> = BTreeMap::new();
        for (at, frame) in self.frames.iter().enumerate() {
            for (name, socket) in frame.sockets.iter().filter(|(name, _)| *name != "pivot") {
                tracks.entry(name).or_insert_with(|| vec![None; self.frames.len()])[at] =
                    Some(socket.rect().moved(corner));
            }
        }
        let pivot = json!({ "frame": 0, "bounds": rect(self.cell.moved(corner)), "pivot": { "x": corner[0], "y": corner[1] } });
        let slices = tracks.into_iter().map(|(name, places)| {
            let changes = (0..places.len()).filter(|&at| at == 0 || places[at] != places[at - 1]);
            // Aseprite hides a slice by emptying it, so a point is one pixel with a pivot.
            let keys = changes.map(|at| match places[at] {
                Some(point) if point.is_empty() => {
                    json!({ "frame": at, "bounds": rect(Rect::new(point.x, point.y, 1, 1)), "pivot": { "x": 0, "y": 0 } })
                }
                place => json!({ "frame": at, "bounds": rect(place.unwrap_or_default()) }),
            });
            json!({ "name": name, "color": "#0000ffff", "keys": keys.collect::<Value>() })
        });
        let pivot = json!({ "name": "pivot", "color": "#ff0000ff", "keys": [pivot] });
        [pivot].into_iter().chain(slices).collect()
    }
}
