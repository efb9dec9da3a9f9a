//! The JSON that TexturePacker and Aseprite export.

mod meta;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use self::meta::RawMeta;
use super::frame_names::{Origin, origins};
use super::{AtlasFrame, AtlasPage, sprites};
use crate::text::{Entries, Whole, read_json};
use crate::unread::{Kind, NINE_SLICE, SCALE, UNKNOWN, Unread};
use crate::{Limits, Problem};

const REMEDY: &str = "export it as JSON (hash or array) from TexturePacker or Aseprite";

const POLYGONS: Kind = Kind(
    "polygons that lack `verticesUV` or `triangles` are read as rectangles, and may show their neighbours",
    "export it with the trim mode \"Trim\"",
);
const NOT_TRIMMED: Kind = Kind(
    "`spriteSourceSize` and `sourceSize` are not applied where `trimmed` is false",
    "set `trimmed` to true if they are meant",
);
const RESIZED: Kind = Kind(
    "`frame` and `spriteSourceSize` differ in size, and `frame` is used",
    "export it again without scaling",
);

/// The keys of an object that nothing reads.
type Others = BTreeMap<String, IgnoredAny>;

#[derive(Default, Deserialize)]
#[serde(default)]
struct RawPage {
    frames: Entries<RawFrame>,
    animations: Entries<Vec<String>>,
    textures: Vec<RawPage>,
    meta: RawMeta,
    // Under `textures`, these three are not in a `meta`.
    image: Option<String>,
    size: Option<RawSize>,
    scale: Value,
    #[serde(alias = "premultipliedAlpha", alias = "premultiplyAlpha")]
    pma: Value,
    #[serde(flatten)]
    others: Others,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RawFrame {
    filename: Option<String>,
    frame: RawRect<Whole<u32>>,
    #[serde(default)]
    rotated: bool,
    trimmed: Option<bool>,
    sprite_source_size: Option<RawTrim>,
    source_size: Option<RawSize>,
    pivot: Option<RawPoint<f64>>,
    anchor: Option<RawPoint<f64>>,
    duration: Option<f64>,
    /// The same points as `verticesUV`, in the picture rather than on the page.
    vertices: Option<IgnoredAny>,
    #[serde(default, rename = "verticesUV")]
    vertices_on_page: Vec<[f64; 2]>,
    #[serde(default)]
    triangles: Vec<[Whole<usize>; 3]>,
    #[serde(flatten)]
    others: Others,
}

#[derive(Deserialize)]
struct RawRect<T> {
    x: T,
    y: T,
    w: Whole<u32>,
    h: Whole<u32>,
}

#[derive(Deserialize)]
struct RawTrim {
    x: Whole<i32>,
    y: Whole<i32>,
    w: Option<Whole<u32>>,
    h: Option<Whole<u32>>,
}

#[derive(Clone, Copy, Deserialize)]
struct RawSize {
    w: Whole<u32>,
    h: Whole<u32>,
}

#[derive(Deserialize)]
struct RawPoint<T> {
    x: T,
    y: T,
}

pub(super) fn read(bytes: &[u8], limits: &Limits) -> Result<Vec<AtlasPage>, Problem> {
    let mut file: RawPage = read_json(bytes, limits, REMEDY)?;
    let mut pages = std::mem::take(&mut file.textures);
    if is_set(&file.pma) || is_set(&file.meta.pma) {
        pages.iter_mut().for_each(|page| page.pma = true.into());
    }
    match pages.first_mut() {
        Some(first) => {
            first.animations.0.append(&mut file.animations.0);
            first.others.extend(file.others.into_iter().chain(file.meta.others));
        }
        None => pages.push(file),
    }
    let frames: usize = pages.iter().map(|page| page.frames.0.len()).sum();
    if frames == 0 {
        return Err(Problem::bad_file("the file lists no `frames`", REMEDY));
    }
    Limits::check("frames", frames as u64, "frames", limits.frames)?;
    let triangles =
        pages.iter().flat_map(|page| &page.frames.0).map(|it| it.1.triangles.len()).max();
    Limits::check("triangles in a frame", triangles.unwrap_or(0) as u64, "frames", limits.frames)?;
    pages.into_iter().map(|page| page.convert(limits)).collect()
}

fn note_others(others: &Others, unread: &mut Unread) {
    for key in others.keys() {
        let kind = match key.as_str() {
            // Which program wrote it, and how it encoded an image that says so itself.
            "app" | "version" | "smartupdate" | "format" | "target" => continue,
            "borders" | "scale9Borders" => NINE_SLICE,
            _ => UNKNOWN,
        };
        unread.add(kind, format!("`{key}`"));
    }
}

/// A number, which may be written as a string.
fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}

/// A flag, which may be written as a string or a number.
fn is_set(value: &Value) -> bool {
    *value == true || *value == "true" || number(value) == Some(1.0)
}

impl RawPage {
    fn convert(mut self, limits: &Limits) -> Result<AtlasPage, Problem> {
        let mut unread = Unread::default();
        note_others(&self.others, &mut unread);
        note_others(&self.meta.others, &mut unread);
        if let Some(scale) =
            number(&self.scale).or(number(&self.meta.scale)).filter(|&it| it != 1.0)
        {
            unread.add(SCALE, format!("`scale` is {scale}"));
        }
        let frames =
            Vec::from_iter(self.frames.0.into_iter().zip(0..).map(|((key, mut raw), at)| {
                let name = key.or(raw.filename.take()).unwrap_or_else(|| usize::to_string(&at));
                raw.convert(&name, &mut unread)
            }));
        let mut page =
            AtlasPage::new(self.image.or(self.meta.image.take()), frames.clone(), limits)?;
        page.size = self.size.or(self.meta.size).map(|size| [size.w.0, size.h.0]);
        page.is_premultiplied = is_set(&self.pma) || is_set(&self.meta.pma);
        page.related = std::mem::take(&mut self.meta.related_multi_packs);
        let animations = self.animations.0.into_iter();
        page.animations = animations.filter_map(|(name, frames)| Some((name?, frames))).collect();
        let names: Vec<&str> = frames.iter().map(|frame| frame.name.as_str()).collect();
        let is_aseprite = self.meta.is_from_aseprite(&names);
        let listed = self.meta.convert(&mut unread, limits)?;
        let layers: Vec<&str> = listed.layers.iter().map(|layer| layer.name.as_str()).collect();
        let origins = match is_aseprite {
            true => origins(&names, &layers, &listed.tags),
            false => vec![Origin::default(); names.len()],
        };
        if !frames.is_empty() {
            page.timeline =
                sprites::arrange(&frames, &origins, listed.clone(), &mut unread, limits)?;
        }
        page.warnings = unread.warnings();
        Ok(page)
    }
}

impl RawFrame {
    fn convert(self, name: &str, unread: &mut Unread) -> AtlasFrame {
        note_others(&self.others, unread);
        let RawRect { x: Whole(x), y: Whole(y), w: Whole(w), h: Whole(h) } = self.frame;
        let trim = self.sprite_source_size;
        let kept = trim.as_ref().and_then(|trim| Some([trim.w?.0, trim.h?.0])).unwrap_or([w, h]);
        let spare = [w.checked_sub(kept[0]), h.checked_sub(kept[1])];
        let mut frame = match spare {
            // Aseprite's inner padding lies within `frame`, on all four sides.
            [Some(wide), Some(high)] if wide == high && wide % 2 == 0 => {
                AtlasFrame::new(name, [x, y].map(|at| at.saturating_add(wide / 2)), kept)
            }
            // Some packers give a turned frame's size as it lies.
            _ if self.rotated && kept == [h, w] => AtlasFrame::new(name, [x, y], kept),
            _ => {
                // Others give the untrimmed size twice.
                if self.source_size.is_none_or(|size| [size.w.0, size.h.0] != kept) {
                    unread.add(RESIZED, format!("`{name}`"));
                }
                AtlasFrame::new(name, [x, y], [w, h])
            }
        };
        let offset = trim.map_or([0, 0], |trim| [trim.x.0, trim.y.0]);
        let source_size = self.source_size.map_or(frame.source_size, |size| [size.w.0, size.h.0]);
        if self.trimmed != Some(false) {
            (frame.offset, frame.source_size) = (offset, source_size);
        } else if (offset, source_size) != (frame.offset, frame.source_size) {
            unread.add(NOT_TRIMMED, format!("`{name}`"));
        }
        let [width, height] = frame.source_size.map(f64::from);
        let pixels = |at: RawPoint<f64>| [at.x * width, at.y * height].map(|it| it.round() as i32);
        frame.pivot = self.pivot.or(self.anchor).map(pixels);
        frame.duration_ms = self.duration.map(|ms| ms.round() as u32);
        frame.rotated = self.rotated;
        let triangle = |corners: &[Whole<usize>; 3]| {
            let [a, b, c] = corners.map(|at| self.vertices_on_page.get(at.0).copied());
            Some([a?, b?, c?])
        };
        frame.triangles =
            self.triangles.iter().map(triangle).collect::<Option<_>>().unwrap_or_default();
        if frame.triangles.is_empty() && (self.vertices.is_some() || !self.triangles.is_empty()) {
            unread.add(POLYGONS, format!("`{name}`"));
        }
        frame
    }
}
