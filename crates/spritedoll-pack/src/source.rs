use std::collections::HashMap;
use std::sync::Arc;

use spritedoll_bundle::Bundle;
use spritedoll_import::{Aseprite, decode_image};
use spritedoll_kernels::plain;
use spritedoll_model::def::Image;
use spritedoll_model::{PixelSource, unique_version};

use crate::path::child;
use crate::reader::Reader;

/// Decodes a pack's images when they are asked for, and keeps none of them.
#[derive(Debug)]
pub(crate) struct FileSource {
    pub reader: Reader,
    /// By the path that the pack knows each by.
    pub pictures: HashMap<String, Picture>,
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
}

/// Some layers of one frame of an Aseprite file, back to front.
#[derive(Debug)]
pub(crate) struct Within {
    pub document: Arc<Aseprite>,
    pub layers: Vec<usize>,
    pub frame: usize,
}

impl PixelSource for FileSource {
    fn version(&self, image: &Image) -> u64 {
        self.pictures.get(&image.path).map_or_else(unique_version, |picture| picture.version)
    }

    fn load(&self, image: &Image) -> Result<Option<Vec<u8>>, String> {
        let picture =
            self.pictures.get(&image.path).ok_or("the pack has no such file; reload it")?;
        let mut rgba = match &picture.within {
            Some(within) => within.flatten()?,
            None => {
                let bitmap =
                    self.reader.parse(&picture.file, decode_image).map_err(|it| it.sentence())?;
                if [bitmap.width, bitmap.height] != picture.size {
                    let why = "its size has changed since the pack was opened; reload the pack";
                    return Err(why.into());
                }
                bitmap.rgba
            }
        };
        clear_color(&mut rgba, picture.transparent);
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

impl Within {
    fn flatten(&self) -> Result<Vec<u8>, String> {
        let picture = |layer| self.document.picture(layer, self.frame).map_err(|e| e.to_string());
        if let [only] = self.layers[..] {
            return Ok(picture(only)?.rgba);
        }
        let [width, height] = self.document.size;
        let mut all = spritedoll_kernels::Image::new(width, height);
        for &layer in &self.layers {
            let multiplies = self.document.layers[layer].blend_mode == "multiply";
            let blend = if multiplies { plain::multiply_over } else { plain::over };
            for (back, &[r, g, b, a]) in
                all.pixels_mut().iter_mut().zip(picture(layer)?.rgba.as_chunks().0)
            {
                *back = blend(*back, u32::from_be_bytes([a, r, g, b]));
            }
        }
        Ok(all.to_rgba())
    }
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

    fn load(&self, image: &Image) -> Result<Option<Vec<u8>>, String> {
        if let Some(file) = self.bundle.file_of(image) {
            let bytes = self.reader.read(&child(&self.folder, &file)).map_err(|problem| {
                format!("\"{file}\": {}; keep it beside the bundle", problem.message)
            })?;
            self.bundle.deliver(&file, &bytes).map_err(|error| error.to_string())?;
        }
        self.bundle.pack().source().load(image)
    }
}
