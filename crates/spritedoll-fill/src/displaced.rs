//! Reads art through a displacement map, as its image is loaded.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use spritedoll_model::def::{Image, Region};
use spritedoll_model::{PixelSource, Rect};

use crate::pictures::{Bitmap, points};
use crate::place::Place;

/// The red or green that moves nothing.
const NEUTRAL: i32 = 128;

/// How to make one image from another and a map.
pub(crate) struct DisplacedImage {
    pub art: Image,
    pub map: Option<Image>,
    pub cells: Vec<DisplacedCell>,
    /// Whether it is the artist's outline mask.
    pub is_outline: bool,
}

#[derive(Clone)]
pub(crate) struct DisplacedCell {
    /// Its corner in the new image.
    pub corner: [u32; 2],
    /// What it holds, from the art's pivot.
    pub rect: Rect,
    pub art: (Place, Region),
    pub map: Option<(Place, Region)>,
}

/// Another source's images, and those made from them.
pub(crate) struct DisplacedSource {
    under: Arc<dyn PixelSource>,
    images: HashMap<String, DisplacedImage>,
}

impl DisplacedSource {
    pub(crate) fn new(
        under: Arc<dyn PixelSource>,
        images: HashMap<String, DisplacedImage>,
    ) -> Self {
        Self { under, images }
    }
}

impl PixelSource for DisplacedSource {
    fn version(&self, image: &Image) -> u64 {
        let Some(made) = self.images.get(&image.path) else { return self.under.version(image) };
        let mut hasher = DefaultHasher::new();
        made.map.iter().chain([&made.art]).for_each(|it| self.under.version(it).hash(&mut hasher));
        for DisplacedCell { corner, rect, art, map } in &made.cells {
            (corner, rect, made.is_outline).hash(&mut hasher);
            for (place, it) in map.iter().chain([art]) {
                (place.rect, place.mark, place.flip).hash(&mut hasher);
                (it.position, it.size, it.offset, it.rotated).hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    fn load(&self, image: &Image) -> Result<Option<Vec<u8>>, String> {
        let Some(made) = self.images.get(&image.path) else { return self.under.load(image) };
        let mut art = Bitmap::load(&*self.under, &made.art).map_err(|it| it.reason)?;
        let map = made.map.as_ref().map(|map| Bitmap::load(&*self.under, map)).transpose();
        let map =
            map.map_err(|it| format!("its displacement map \"{}\": {}", it.file, it.reason))?;
        // An opaque mask marks with what is not black, and the new image will not be opaque.
        if made.is_outline && art.pixels.iter().all(|pixel| pixel[3] == 255) {
            art.pixels.iter_mut().filter(|pixel| pixel[..3] == [0; 3]).for_each(|it| *it = [0; 4]);
        }
        let [width, height] = image.size.map(|side| side as usize);
        let mut pixels = vec![[0; 4]; width * height];
        for cell in &made.cells {
            for point @ [x, y] in points(cell.rect) {
                let [left, top] = cell.corner.map(|it| it as usize);
                let at =
                    (top + (y - cell.rect.y) as usize) * width + left + (x - cell.rect.x) as usize;
                pixels[at] = cell.pixel(point, &art, map.as_ref());
            }
        }
        Ok(Some(pixels.into_flattened()))
    }
}

impl DisplacedCell {
    /// Red and green say where to read from, rightward and downward, and alpha is a mask.
    fn pixel(&self, point: [i32; 2], art: &Bitmap, map: Option<&Bitmap>) -> [u8; 4] {
        let read = |bitmap: &Bitmap, (place, region): &(Place, Region), [x, y]: [i32; 2]| {
            bitmap.pixel(region, [x - place.rect.x, y - place.rect.y])
        };
        let over =
            self.map.as_ref().zip(map).map(|(cell, bitmap)| {
                (cell, bitmap, cell.0.in_cell(self.art.0.on_character(point)))
            });
        // Art that is larger than the map stays as it is outside it.
        let Some((cell, bitmap, [x, y])) = over.filter(|(cell, _, at)| cell.0.rect.contains(*at))
        else {
            return read(art, &self.art, point);
        };
        let [red, green, _, mask] = read(bitmap, cell, [x, y]);
        let from = [x + i32::from(red) - NEUTRAL, y + i32::from(green) - NEUTRAL];
        let [r, g, b, alpha] = read(art, &self.art, self.art.0.in_cell(cell.0.on_character(from)));
        [r, g, b, ((u32::from(alpha) * u32::from(mask) + 127) / 255) as u8]
    }
}
