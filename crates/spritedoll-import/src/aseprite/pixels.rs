use std::borrow::Cow;
use std::collections::BTreeMap;

use super::{Aseprite, damaged};
use crate::{Bitmap, Problem};

type Palette = [[u8; 4]; 256];

/// How stored bytes become colours.
#[derive(Clone, Debug, Default)]
pub(super) struct Colors {
    pub bytes_per_pixel: usize,
    pub transparent_index: u8,
    /// Each palette holds from its frame until the next.
    pub palettes: BTreeMap<usize, Box<Palette>>,
}

/// A cel's pixels or tiles, as stored.
#[derive(Debug)]
pub(super) struct Content {
    pub size: [u32; 2],
    pub data: Vec<u8>,
    pub compressed: bool,
    pub tiles: Option<TileMasks>,
}

#[derive(Debug)]
pub(super) struct TileMasks {
    pub bytes: usize,
    pub id: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub transpose: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Tileset {
    pub tile_size: [u32; 2],
    pub pixels: usize,
    pub data: Vec<u8>,
}

impl Colors {
    pub(super) fn palette_on(&self, frame: usize) -> &Palette {
        self.palettes.range(..=frame).next_back().map_or(&[[0; 4]; 256], |(_, palette)| palette)
    }

    pub(super) fn palette_from(&mut self, frame: usize) -> &mut Palette {
        let current = Box::new(*self.palette_on(frame));
        self.palettes.entry(frame).or_insert(current)
    }
}

/// One cel on the canvas, faded further by the opacities of `groups`.
pub(super) fn picture(
    file: &Aseprite,
    index: usize,
    frame: usize,
    groups: impl Iterator<Item = u8>,
) -> Result<Bitmap, Problem> {
    let [width, height] = file.size;
    let found = file.layers.get(index).and_then(|layer| Some((layer, layer.cels.get(&frame)?)));
    let Some((layer, cel)) = found else {
        return Ok(Bitmap::from_fn(width, height, |_, _| [0; 4]));
    };
    let broken = || damaged(format!("layer `{}` on frame {}", layer.name, frame + 1));
    let content = &*cel.content;
    let [columns, rows] = content.size;
    let depth = file.colors.bytes_per_pixel;
    let unit = content.tiles.as_ref().map_or(depth, |masks| masks.bytes);
    let length = columns as usize * rows as usize * unit;
    let stored = unpack(&content.data, content.compressed, length).ok_or_else(broken)?;
    let tilemap = match &content.tiles {
        Some(masks) => {
            let set = layer.tileset.and_then(|id| file.tilesets.get(&id)).ok_or_else(broken)?;
            let pixels = unpack(&set.data, true, set.pixels * depth).ok_or_else(broken)?;
            Some((masks, set.tile_size, pixels))
        }
        None => None,
    };
    let unit_at = |x: u32, y: u32| {
        let start = || (y as usize * columns as usize + x as usize) * unit;
        (x < columns && y < rows).then(|| &stored[start()..][..unit])
    };
    let palette = file.colors.palette_on(frame);
    let opacity = groups.fold(multiply(cel.opacity, layer.opacity), multiply);
    Ok(Bitmap::from_fn(width, height, |x, y| {
        let (x, y) =
            (x.wrapping_sub(cel.position[0] as u32), y.wrapping_sub(cel.position[1] as u32));
        let bytes = match &tilemap {
            None => unit_at(x, y),
            Some((masks, [w, h], pixels)) => unit_at(x / w, y / h)
                .and_then(|tile| masks.locate(tile, [x % w, y % h], [*w, *h]))
                .and_then(|at| pixels.chunks_exact(depth).nth(at)),
        };
        let [r, g, b, a] = match bytes {
            Some(&[r, g, b, a]) => [r, g, b, a],
            Some(&[grey, a]) => [grey, grey, grey, a],
            Some(&[entry]) if layer.is_background || entry != file.colors.transparent_index => {
                palette[usize::from(entry)]
            }
            _ => [0; 4],
        };
        [r, g, b, multiply(a, opacity)]
    }))
}

impl TileMasks {
    /// Which of the tileset's pixels shows at a place within a tile.
    fn locate(&self, tile: &[u8], [x, y]: [u32; 2], [w, h]: [u32; 2]) -> Option<usize> {
        let tile = tile.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte));
        let x = if tile & self.flip_x != 0 { w - 1 - x } else { x };
        let y = if tile & self.flip_y != 0 { h - 1 - y } else { y };
        let (x, y) = if tile & self.transpose != 0 { (y, x) } else { (x, y) };
        let row = u64::from(tile & self.id) * u64::from(h) + u64::from(y);
        usize::try_from(row * u64::from(w) + u64::from(x)).ok().filter(|_| x < w && y < h)
    }
}

/// At least `length` bytes, never inflating past that.
fn unpack(data: &[u8], compressed: bool, length: usize) -> Option<Cow<'_, [u8]>> {
    let bytes = match compressed {
        true => miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(data, length).ok()?.into(),
        false => Cow::Borrowed(data),
    };
    (bytes.len() >= length).then_some(bytes)
}

fn multiply(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}
