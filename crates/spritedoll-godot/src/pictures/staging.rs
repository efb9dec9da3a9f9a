//! The texture in which a frame's new pictures go to the GPU, end to end.
//!
//! Godot can only replace a whole layer of a texture, so this has many small layers, and a frame sends
//! as many as it fills. Each is filled and sent while it is still in the processor's cache.

use godot::classes::image::Format;
use godot::classes::rendering_server::TextureLayeredType;
use godot::classes::{Image, RenderingServer};
use godot::prelude::*;

/// The shader has this number too.
const SIDE: usize = 256;
const LAYER: usize = SIDE * SIDE;
/// They hold a whole page, and every GPU takes that many.
const MOST_LAYERS: usize = 256;

pub(super) struct Staging {
    pub(super) texture: Rid,
    layers: usize,
}

impl Staging {
    /// With room for somewhat more, since the next frame may be busier.
    pub(super) fn new(pixels: usize) -> Self {
        let layers = (pixels + pixels / 4).div_ceil(LAYER).min(MOST_LAYERS);
        let blank = Image::create_empty(SIDE as i32, SIDE as i32, false, Format::RGBA8);
        let images = blank.iter().cycle().take(layers).cloned().collect();
        let kind = TextureLayeredType::LAYERED_2D_ARRAY;
        Self {
            texture: RenderingServer::singleton().texture_2d_layered_create(&images, kind),
            layers,
        }
    }

    /// How many pixels it holds.
    pub(super) fn capacity(&self) -> usize {
        self.layers * LAYER
    }

    pub(super) fn writer(&self) -> Writer {
        let mut layer = PackedByteArray::new();
        layer.resize(4 * LAYER);
        Writer { texture: self.texture, layer, written: 0 }
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.texture);
    }
}

/// Fills a [`Staging`] from its start.
pub(super) struct Writer {
    texture: Rid,
    layer: PackedByteArray,
    written: usize,
}

impl Writer {
    /// Gives the position of the first of them.
    pub(super) fn write(&mut self, pixels: &[u32]) -> usize {
        let (start, mut rest) = (self.written, pixels);
        while !rest.is_empty() {
            let within = self.written % LAYER;
            let part = rest.split_off(..rest.len().min(LAYER - within)).unwrap_or_default();
            let bytes = bytemuck::cast_slice(part);
            self.layer.as_mut_slice()[4 * within..][..4 * part.len()].copy_from_slice(bytes);
            self.written += part.len();
            if self.written.is_multiple_of(LAYER) {
                self.send();
            }
        }
        start
    }

    pub(super) fn finish(self) {
        if !self.written.is_multiple_of(LAYER) {
            self.send();
        }
    }

    fn send(&self) {
        let image =
            Image::create_from_data(SIDE as i32, SIDE as i32, false, Format::RGBA8, &self.layer);
        let layer = (self.written - 1) / LAYER;
        RenderingServer::singleton().texture_2d_update(self.texture, image.as_ref(), layer as i32);
    }
}
