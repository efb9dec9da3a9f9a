use crate::status::ArtError;
use spritedoll_kernels::internal::{Cell, Companion};
use spritedoll_kernels::{Image, plain};
use spritedoll_model::def::{self, Cut, OutlineMask, Region};
use spritedoll_model::internal::{KeyMap, PackExt, mix, mix_all};
use spritedoll_model::{LightMap, Pack, Problem, SheetId};

/// One cell's pixels.
#[derive(Clone, Debug, Default)]
pub struct StoredCell {
    /// What is drawn.
    pub art: Cell,
    /// Apart, since most cells have none.
    extras: Option<Box<Extras>>,
    /// Names the drawn pixels, wherever they lie in the cell, and the extras relative to them; 0 if
    /// it has not been cut.
    pub key: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Extras {
    marks: Option<Cell>,
    /// In the order of [`def::Companions::to_array`].
    companions: [Option<Companion>; 3],
}

impl Extras {
    fn bytes(&self) -> usize {
        let companions = self.companions.iter().flatten().map(Companion::bytes);
        let all = self.marks.iter().map(Cell::bytes).chain(companions);
        size_of::<Self>() + all.map(<[u8]>::len).sum::<usize>()
    }

    fn key(&self, art: &Cell, mut key: u64) -> u64 {
        if let Some(marks) = &self.marks {
            let offset =
                [0, 1].map(|axis| marks.offset()[axis].wrapping_sub(art.offset()[axis]).into());
            key = mix_all(mix(key, content_key(marks)), offset);
        }
        let companions = self.companions.iter().map(|it| it.as_ref().map(Companion::bytes));
        mix_all(key, companions.map(|bytes| bytes.map_or(0, |bytes| bytes_key(1, bytes))))
    }
}

impl StoredCell {
    /// The outline that the artist marked, as opaque pixels.
    #[inline]
    pub fn marks(&self) -> Option<&Cell> {
        self.extras.as_ref()?.marks.as_ref()
    }

    /// Which channel dyes each pixel, and how much.
    #[inline]
    pub fn dye_mask(&self) -> Option<&Companion> {
        self.extras.as_ref()?.companions[0].as_ref()
    }

    /// One of its maps.
    pub fn map(&self, map: LightMap) -> Option<&Companion> {
        self.extras.as_ref()?.companions[1 + map as usize].as_ref()
    }

    pub(crate) fn is_cut(&self) -> bool {
        self.key != 0
    }

    fn bytes(&self) -> usize {
        self.art.bytes().len() + self.extras.as_deref().map_or(0, Extras::bytes)
    }
}

/// A sheet's cells, and the memory that they take.
#[derive(Debug, Default)]
pub(crate) struct Cells {
    pub(crate) all: Vec<StoredCell>,
    pub(crate) bytes: usize,
}

impl Cells {
    fn with_room(count: usize) -> Self {
        Self { all: Vec::with_capacity(count), bytes: size_of::<StoredCell>() * count }
    }

    /// A head is often the same picture on every frame, so twins share their pixels. That keeps a
    /// crowd's art in the processor's cache, and its atlas small.
    fn push(&mut self, mut art: Cell, extras: Extras, known: &mut KeyMap<usize>) {
        let key = content_key(&art);
        let twin = *known.entry(key).or_insert(self.all.len());
        let is_shared = self.all.get(twin).is_some_and(|twin| art.share(&twin.art));
        let extras = (extras != Extras::default()).then(|| Box::new(extras));
        let key = extras.as_ref().map_or(key, |extras| extras.key(&art, key));
        let cell = StoredCell { art, extras, key: key.max(1) };
        self.bytes += cell.bytes() - if is_shared { cell.art.bytes().len() } else { 0 };
        self.all.push(cell);
    }

    /// Fills in what it has not cut from an earlier cut of the sheet, as far as `most_bytes` allow.
    pub(crate) fn keep(&mut self, earlier: &[StoredCell], most_bytes: u64) {
        for (own, earlier) in self.all.iter_mut().zip(earlier).filter(|(own, _)| !own.is_cut()) {
            if (self.bytes + earlier.bytes()) as u64 <= most_bytes {
                self.bytes += earlier.bytes();
                *own = earlier.clone();
            }
        }
    }
}

/// Whether a sheet's parts overlap so much that cutting them all would cost far more than decoding.
pub(crate) fn is_cut_on_demand(pack: &Pack, sheet: SheetId) -> bool {
    const ALWAYS_CHEAP: u64 = 1 << 20;
    let sheet = &pack.compiled().sheets[sheet.index()].sheet;
    let Cut::Regions(parts) = &sheet.cut else { return false };
    let area = |[width, height]: [u32; 2]| u64::from(width) * u64::from(height);
    let image = area(pack.def().images[sheet.image as usize].size);
    parts.iter().map(|part| area(part.size)).sum::<u64>()
        > ALWAYS_CHEAP.max(image.saturating_mul(2))
}

fn content_key(cell: &Cell) -> u64 {
    bytes_key(mix_all(0, cell.size().map(u64::from)), cell.bytes())
}

fn bytes_key(seed: u64, bytes: &[u8]) -> u64 {
    // Four keys at once, since each step of one waits for the last.
    let mut keys = [seed, 1, 2, 3];
    // What is left over is padding, or only repeats what the pixels before it say.
    for words in bytes.as_chunks::<8>().0.as_chunks::<4>().0 {
        keys = [0, 1, 2, 3].map(|at| mix(keys[at], u64::from_le_bytes(words[at])));
    }
    mix_all(0, keys)
}

/// Decodes a sheet and keeps only the cells that are `wanted`; `None` if an image has not arrived.
pub(crate) fn cut(
    pack: &Pack,
    sheet: SheetId,
    wanted: impl Fn(u32) -> bool,
) -> Result<Option<Cells>, ArtError> {
    if let Some(cells) = from_trimmed(pack, sheet) {
        return Ok(Some(cells));
    }
    let images = pack.images_of(sheet).map(|image| load(pack, image));
    let Some(images) = images.collect::<Result<Option<Vec<_>>, _>>()? else { return Ok(None) };
    let sheet = &pack.compiled().sheets[sheet.index()];
    let is_opaque = |mask: &Image| mask.pixels().iter().all(|&pixel| plain::alpha(pixel) == 255);
    let (sidecar, companions) = sheet.sort_images(&images);
    let sidecar = sidecar.map(|mask| (mask, is_opaque(mask)));
    let (mut cells, mut known) = (Cells::with_room(sheet.cell_count as usize), KeyMap::default());
    for at in 0..sheet.cell_count {
        if !wanted(at) {
            cells.all.push(StoredCell::default());
            continue;
        }
        let region = sheet.region(at);
        let mut art = upright(&images[0], &region);
        let marks = match (&sheet.sheet.outline, sidecar) {
            (Some(OutlineMask::Key(key)), _) => {
                let is_key = |it: u32| plain::alpha(it) != 0 && it & 0xFF_FFFF == key.to_hex();
                let marks = marked(art.clone(), is_key);
                art.pixels_mut().iter_mut().filter(|it| is_key(**it)).for_each(|it| *it = 0);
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
        let marks = marks.map(|it| Cell::new(&it, region.offset)).filter(|it| it.size() != [0, 0]);
        let (art, [left, top]) =
            (Cell::new(&art, region.offset), region.offset.map(|it| it as i32));
        let companions = companions.map(|image| {
            let image = upright(image?, &region);
            Some(Companion::new(&art, |x, y| image.get(x - left, y - top)))
        });
        cells.push(art, Extras { marks, companions }, &mut known);
    }
    Ok(Some(cells))
}

/// A sheet's cells, if its source has cut them just as it would be.
fn from_trimmed(pack: &Pack, sheet: SheetId) -> Option<Cells> {
    let sheet = &pack.compiled().sheets[sheet.index()];
    let cell = sheet.plain_grid()?;
    let image = &pack.def().images[sheet.sheet.image as usize];
    let grid = pack.source().load_trimmed(image).filter(|grid| grid.cell == cell)?;
    let (mut cells, mut known) = (Cells::with_room(grid.cells.len()), KeyMap::default());
    (grid.cells.len() == sheet.cell_count as usize).then_some(())?;
    for cell in grid.cells {
        let art =
            Cell::from_indexes(&grid.colors, &grid.bytes[cell.pixels], cell.offset, cell.size);
        cells.push(art, Extras::default(), &mut known);
    }
    Some(cells)
}

fn load(pack: &Pack, image: &def::Image) -> Result<Option<Image>, ArtError> {
    let fail = |problem| ArtError::new(image, problem);
    let Some(bytes) = pack.source().load(image).map_err(fail)? else { return Ok(None) };
    let [width, height] = image.size;
    let resized = |_| {
        let message = format!("it is not the {width}x{height} that the pack expects");
        fail(Problem::bad_file(message, "load the pack again"))
    };
    Image::from_rgba(width, height, &bytes).map(Some).map_err(resized)
}

fn upright(image: &Image, region: &Region) -> Image {
    let ([left, top], [width, height]) = (region.position, region.size);
    if region.rotated {
        let turned = |x, y| image.row(top + x)[(left + height - 1 - y) as usize];
        return Image::from_fn(width, height, turned);
    }
    let mut cell = Image::new(width, height);
    for y in 0..height {
        cell.row_mut(y).copy_from_slice(&image.row(top + y)[left as usize..][..width as usize]);
    }
    cell
}

fn marked(mut image: Image, is_marked: impl Fn(u32) -> bool) -> Image {
    image.pixels_mut().iter_mut().for_each(|it| *it = if is_marked(*it) { u32::MAX } else { 0 });
    image
}
