//! Reads art through displacement maps, as its image is loaded.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use spritedoll_model::def::{Image, ImagePath, Region};
use spritedoll_model::{PixelSource, Problem, Rect};

use crate::pictures::{Bitmap, points};
use crate::place::Place;

/// The red or green that moves nothing.
const NEUTRAL: i32 = 128;

/// How to make one image from another and some maps.
pub(crate) struct DisplacedImage {
    pub art: Image,
    /// In the order that they bend it.
    pub maps: Vec<Image>,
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
    /// Its cell in each map, if that has one.
    pub maps: Vec<Option<(Place, Region)>>,
}

/// Another source's images, and those made from them.
pub(crate) struct DisplacedSource {
    pub under: Arc<dyn PixelSource>,
    pub images: HashMap<ImagePath, DisplacedImage>,
}

impl PixelSource for DisplacedSource {
    fn version(&self, image: &Image) -> u64 {
        let Some(made) = self.images.get(&image.path) else { return self.under.version(image) };
        let mut hasher = DefaultHasher::new();
        made.maps.iter().chain([&made.art]).for_each(|it| self.under.version(it).hash(&mut hasher));
        for DisplacedCell { corner, rect, art, maps } in &made.cells {
            (corner, rect, made.is_outline).hash(&mut hasher);
            for (place, it) in maps.iter().flatten().chain([art]) {
                (place.rect, place.mark, place.flip).hash(&mut hasher);
                (it.position, it.size, it.offset, it.rotated).hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    fn load(&self, image: &Image) -> Result<Option<Vec<u8>>, Problem> {
        let Some(made) = self.images.get(&image.path) else { return self.under.load(image) };
        let mut art = Bitmap::load(&*self.under, &made.art)?;
        let maps = made.maps.iter().map(|map| Bitmap::load(&*self.under, map));
        let maps = maps.collect::<Result<Vec<_>, _>>()?;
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
                pixels[at] = cell.pixel(point, &art, &maps);
            }
        }
        Ok(Some(pixels.into_flattened()))
    }
}

impl DisplacedCell {
    /// Red and green say where to read from, rightward and downward, and alpha is a mask.
    fn pixel(&self, point: [i32; 2], art: &Bitmap, maps: &[Bitmap]) -> [u8; 4] {
        let read = |bitmap: &Bitmap, (place, region): &(Place, Region), [x, y]: [i32; 2]| {
            bitmap.pixel(region, [x - place.rect.x, y - place.rect.y])
        };
        let Some((last, earlier)) = maps.split_last() else { return read(art, &self.art, point) };
        let over = self.maps[earlier.len()].as_ref();
        let over = over.map(|cell| (cell, cell.0.in_cell(self.art.0.on_character(point))));
        // Art that is larger than the map stays as it is outside it.
        let Some((cell, [x, y])) = over.filter(|(cell, at)| cell.0.rect.contains(*at)) else {
            return self.pixel(point, art, earlier);
        };
        let [red, green, _, mask] = read(last, cell, [x, y]);
        let from = [x + i32::from(red) - NEUTRAL, y + i32::from(green) - NEUTRAL];
        let from = self.art.0.in_cell(cell.0.on_character(from));
        let [r, g, b, alpha] = self.pixel(from, art, earlier);
        [r, g, b, ((u32::from(alpha) * u32::from(mask) + 127) / 255) as u8]
    }
}
