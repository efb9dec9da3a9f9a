use crate::ArtError;
use spritedoll_kernels::planar::Cell;
use spritedoll_kernels::{Image, plain};
use spritedoll_model::def::{self, OutlineMask, Region};
use spritedoll_model::{Pack, SheetId};

/// One cell's pixels.
#[derive(Debug)]
pub struct StoredCell {
    /// What is drawn.
    pub art: Cell,
    /// The outline that the artist marked, as opaque pixels.
    pub marks: Option<Box<Cell>>,
}

impl StoredCell {
    pub(crate) fn bytes(&self) -> usize {
        let marks = self.marks.as_ref().map_or(0, |marks| size_of::<Cell>() + marks.bytes());
        size_of::<Self>() + self.art.bytes() + marks
    }
}

/// Decodes a sheet and keeps only its cells; `None` if an image has not arrived.
pub(crate) fn cut(pack: &Pack, sheet: SheetId) -> Result<Option<Box<[StoredCell]>>, ArtError> {
    let images = pack.images_of(sheet).map(|image| load(pack, image));
    let Some(images) = images.collect::<Result<Option<Vec<_>>, _>>()? else { return Ok(None) };
    let index = &pack.index().sheets[sheet.index()];
    let sidecar = images
        .get(1)
        .map(|mask| (mask, mask.pixels().iter().all(|&pixel| plain::alpha(pixel) == 255)));
    let cell = |at| {
        let region = index.region(at);
        let mut art = upright(&images[0], &region);
        let marks = match (&index.sheet.outline, sidecar) {
            (Some(OutlineMask::Key(key)), _) => {
                let is_key =
                    |pixel: u32| plain::alpha(pixel) != 0 && pixel & 0xFF_FFFF == key.to_hex();
                let marks = marked(art.clone(), is_key);
                art.pixels_mut()
                    .iter_mut()
                    .filter(|pixel| is_key(**pixel))
                    .for_each(|pixel| *pixel = 0);
                Some(marks)
            }
            (_, Some((mask, true))) => {
                Some(marked(upright(mask, &region), |pixel| pixel << 8 != 0))
            }
            (_, Some((mask, false))) => {
                Some(marked(upright(mask, &region), |pixel| plain::alpha(pixel) >= 128))
            }
            _ => None,
        };
        // A part that the artist left unmarked gets its outline from alpha.
        let marks = marks
            .map(|marks| Cell::new(&marks, region.offset))
            .filter(|marks| marks.size() != [0, 0]);
        StoredCell { art: Cell::new(&art, region.offset), marks: marks.map(Box::new) }
    };
    Ok(Some((0..index.cell_count).map(cell).collect()))
}

fn load(pack: &Pack, image: &def::Image) -> Result<Option<Image>, ArtError> {
    let fail = |reason| ArtError::new(&image.path, reason);
    let Some(bytes) = pack.source().load(image).map_err(fail)? else { return Ok(None) };
    let [width, height] = image.size;
    let resized = |_| {
        fail(format!("it is not the {width}x{height} that the pack expects; load the pack again"))
    };
    Image::from_rgba(width, height, &bytes).map(Some).map_err(resized)
}

fn upright(image: &Image, region: &Region) -> Image {
    let ([left, top], [width, height]) = (region.position, region.size);
    if region.rotated {
        return Image::from_fn(width, height, |x, y| {
            image.row(top + x)[(left + height - 1 - y) as usize]
        });
    }
    let mut cell = Image::new(width, height);
    for y in 0..height {
        cell.row_mut(y).copy_from_slice(&image.row(top + y)[left as usize..][..width as usize]);
    }
    cell
}

fn marked(mut image: Image, is_marked: impl Fn(u32) -> bool) -> Image {
    image
        .pixels_mut()
        .iter_mut()
        .for_each(|pixel| *pixel = if is_marked(*pixel) { u32::MAX } else { 0 });
    image
}
