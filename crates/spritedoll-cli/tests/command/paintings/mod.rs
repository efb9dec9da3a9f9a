//! Photoshop and OpenRaster files as packs, and as art in a manifest.

mod composing;
mod items;
mod open_raster;
mod properties;
mod psd;
mod real_files;
mod refusals;

use psd::{Layer, Mask, Pixel, Storage, group, layer, psd};
use spritedoll_import::{Limits, Painting};

use super::*;

const CLEAR: Pixel = [0; 4];
const RED: Pixel = [255, 0, 0, 255];
const GREEN: Pixel = [0, 255, 0, 255];
const BLUE: Pixel = [0, 0, 255, 255];
const GREY: Pixel = [128, 128, 128, 255];
const WHITE: Pixel = [255; 4];

fn faint([r, g, b, _]: Pixel, alpha: u8) -> Pixel {
    [r, g, b, alpha]
}

/// A body, and two styles of hair that each have several layers.
pub(super) fn hero() -> Vec<u8> {
    let long =
        [layer("base", &[CLEAR, RED, RED]), layer("shade", &[GREY; 2]).mode(b"mul ").clipped()];
    let short = [layer("base", &[CLEAR, BLUE]), layer("sketch", &[GREY]).hidden()];
    let hair = group("Hair", [group("Long", long), group("Short", short).hidden()]);
    psd(3, &[layer("Body", &[WHITE; 3]), hair])
}

/// The picture of a file's visible layers, as the reader composes it.
fn merged(file: &[u8]) -> Vec<Pixel> {
    let painting = Painting::read(file, &Limits::default()).unwrap();
    painting.flatten(&painting.visible_layers()).unwrap().rgba.as_chunks().0.to_vec()
}

impl Desk {
    fn of_file(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let desk = Self(Folder::new());
        desk.write(name, bytes);
        desk
    }

    /// The pixels of a bake, and its warnings.
    #[track_caller]
    fn baked_row(&self, arguments: &str) -> (Vec<Pixel>, String) {
        let (_, warnings) = self.ok(&format!("bake {arguments} --layout grid -o out/out.png"));
        let pixels = self.picture("out/out.png").pixels().map(|it| it.0).collect();
        std::fs::remove_dir_all(self.path("out")).unwrap();
        (pixels, warnings)
    }
}

/// The greatest difference between two rows, premultiplied.
#[track_caller]
fn off_by(a: &[Pixel], b: &[Pixel]) -> u32 {
    let image = |it: &[Pixel]| RgbaImage::from_raw(it.len() as u32, 1, it.concat()).unwrap();
    difference(&image(a), &image(b))
}
