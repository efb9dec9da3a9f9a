use std::collections::HashMap;
use std::sync::Arc;

use spritedoll_bundle::Bundle;
use spritedoll_import::{
    Aseprite, AtlasFrame, Bitmap, Limits, Painting, Portion, Problem, decode_image,
};
use spritedoll_manifest::path::child;
use spritedoll_model::def::{Image, ImagePath};
use spritedoll_model::{Pack, PixelSource, unique_version};

use crate::files::Reader;

/// Decodes a pack's images when they are asked for, and keeps none of them.
#[derive(Debug)]
pub(crate) struct FileSource {
    pub reader: Reader,
    /// By the path that the pack knows each by.
    pub pictures: HashMap<ImagePath, Picture>,
    /// The bundle that the manifest extends, which has all other images.
    pub base: Option<Pack>,
}

impl FileSource {
    /// The file to name in a problem with an image.
    pub(crate) fn file_of(&self, image: &Image) -> String {
        // A displaced image is made from a file, and is none itself.
        let picture = self.pictures.get(&image.path).or(self.pictures.get(&image.file().into()));
        picture.map_or(image.path.to_string(), |picture| picture.file.clone())
    }

    fn base_of(&self, image: &Image) -> Option<&Pack> {
        self.base.as_ref().filter(|_| !self.pictures.contains_key(&image.path))
    }
}

#[derive(Debug)]
pub(crate) struct Picture {
    /// The file that holds it.
    pub file: String,
    pub version: u64,
    pub within: Option<Within>,
    /// As stored, before any slack is cut off.
    pub size: [u32; 2],
    pub transparent: Option<[u8; 3]>,
    /// The x, y, width and height of each rectangle that is stored upside down.
    pub half_turned: Vec<[u32; 4]>,
    pub is_premultiplied: bool,
}

/// One frame of some layers, back to front, which is not an image by itself.
#[derive(Debug)]
pub(crate) enum Within {
    Layers {
        document: Arc<Aseprite>,
        layers: Vec<usize>,
        frame: usize,
    },
    Painted(Arc<Painting>, Vec<usize>, Portion),
    /// Frames of an atlas's page, each with its blend mode.
    Packed(Vec<(AtlasFrame, String)>),
}

impl PixelSource for FileSource {
    fn version(&self, image: &Image) -> u64 {
        if let Some(base) = self.base_of(image) {
            return base.source().version(image);
        }
        self.pictures.get(&image.path).map_or_else(unique_version, |picture| picture.version)
    }

    fn load(&self, image: &Image) -> Result<Option<Vec<u8>>, Problem> {
        if let Some(base) = self.base_of(image) {
            return base.source().load(image);
        }
        let stale = |what| Problem::bad_file(what, "reload the pack");
        let picture =
            self.pictures.get(&image.path).ok_or_else(|| stale("the pack has no such file"))?;
        let keyed = |mut bitmap: Bitmap| {
            clear_color(&mut bitmap.rgba, picture.transparent);
            bitmap
        };
        let decode = |bytes: &[u8], limits: &Limits| {
            let mut bitmap = decode_image(bytes, limits)?;
            if picture.is_premultiplied {
                bitmap.unpremultiply();
            }
            Ok(keyed(bitmap))
        };
        let stored = || self.reader.parse(&picture.file, decode);
        let Bitmap { width, height, mut rgba, .. } = match &picture.within {
            None => stored()?,
            Some(Within::Packed(frames)) => flatten(frames, &stored()?)?,
            Some(Within::Layers { document, layers, frame }) => {
                keyed(document.flatten(layers, *frame)?)
            }
            Some(Within::Painted(file, layers, portion)) => keyed(file.portion(layers, portion)?),
        };
        if [width, height] != picture.size {
            return Err(stale("its size has changed since the pack was opened"));
        }
        picture.half_turned.iter().for_each(|&rect| half_turn(&mut rgba, width, rect));
        if image.size != picture.size {
            let [width, height] = image.size.map(|side| side as usize);
            let rows = rgba.chunks_exact(4 * picture.size[0] as usize).take(height);
            rgba = rows.flat_map(|row| row.iter().take(4 * width)).copied().collect();
        }
        Ok(Some(rgba))
    }
}

pub(crate) fn clear_color(rgba: &mut [u8], color: Option<[u8; 3]>) {
    let Some(color) = color else { return };
    for pixel in rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[..3] == color) {
        *pixel = [0; 4];
    }
}

/// `frames` is never empty.
fn flatten(frames: &[(AtlasFrame, String)], page: &Bitmap) -> Result<Bitmap, Problem> {
    let mut all = frames[0].0.restore(page)?;
    for (frame, blend_mode) in &frames[1..] {
        all.blend(&frame.restore(page)?, blend_mode, 255);
    }
    Ok(all)
}

fn half_turn(rgba: &mut [u8], image_width: u32, rect: [u32; 4]) {
    let [x, y, width, height] = rect.map(|it| it as usize);
    let place = |at: usize| (y + at / width) * image_width as usize + x + at % width;
    let (pixels, count) = (rgba.as_chunks_mut::<4>().0, width * height);
    (0..count / 2).for_each(|at| pixels.swap(place(at), place(count - 1 - at)));
}

/// Reads the files of a split bundle from beside it, as they are needed.
#[derive(Debug)]
pub(crate) struct SplitSource {
    pub reader: Reader,
    pub folder: String,
    pub bundle: Bundle,
}

impl PixelSource for SplitSource {
    fn version(&self, image: &Image) -> u64 {
        self.bundle.pack().source().version(image)
    }

    fn load(&self, image: &Image) -> Result<Option<Vec<u8>>, Problem> {
        if let Some(file) = self.bundle.file_of(image) {
            let bytes = self.reader.read(&child(&self.folder, &file)).map_err(|problem| {
                let message = format!("\"{file}\": {}", problem.message);
                Problem::bad_file(message, "keep it beside the bundle")
            })?;
            // Wrong bytes make the image fail below, with the reason.
            _ = self.bundle.deliver(&file, &bytes);
        }
        self.bundle.pack().source().load(image)
    }
}
