//! Art that was saved in slightly shifted colours, put back on its ramps as it is read.

use crate::def::{CellRef, Channel, Cut, Frames, Image, ItemLayer, OutlineMask, PackDef};
use crate::hash::{KeyMap, mix, mix_all};
use crate::trimmed::TrimmedGrid;
use crate::{Color, PixelSource, Problem, Rect};
use std::sync::Arc;

/// A layer's source colours, each with how far off it a pixel may be.
type Targets = Arc<[(Color, u8)]>;

/// What is to be repainted in one image.
#[derive(Default)]
struct Repaint {
    /// The parts of it that such layers show.
    areas: Vec<(Rect, Targets)>,
    /// Colours that mean something as they are.
    exact: Vec<Color>,
    key: u64,
}

struct Settling {
    source: Arc<dyn PixelSource>,
    /// By [`path_key`].
    repaints: KeyMap<Repaint>,
}

/// The source itself, unless some channel of a definition, valid or not, has a tolerance.
pub fn settling_near_misses(def: &PackDef, source: Arc<dyn PixelSource>) -> Arc<dyn PixelSource> {
    if def.channels.iter().all(|channel| channel.tolerance == 0) {
        return source;
    }
    let mut repaints = KeyMap::<Repaint>::default();
    for layer in def.items.iter().flat_map(|item| &item.layers) {
        let of = |(channel, source): (&Channel, &[Color])| {
            let swapped = source.iter().filter(|_| !channel.painted);
            Vec::from_iter(swapped.map(|&it| (it, channel.tolerance)))
        };
        let targets: Targets = def.sources(layer).flat_map(of).collect();
        for_each_area(def, layer, &mut |image, area, outline| {
            let repaint = repaints.entry(path_key(image)).or_default();
            for color in targets.iter().map(|target| target.0).chain(outline) {
                repaint.exact.extend((!repaint.exact.contains(&color)).then_some(color));
            }
            let is_new = repaint.areas.last().is_none_or(|it| it.0 != area || it.1 != targets);
            if is_new && targets.iter().any(|target| target.1 > 0) {
                let sides = [area.x as u32, area.y as u32, area.width, area.height];
                let colors = targets.iter().map(|&(color, far)| color.to_hex() << 8 | far as u32);
                repaint.key = mix_all(repaint.key, colors.chain(sides).map(u64::from));
                repaint.areas.push((area, targets.clone()));
            }
        });
    }
    Arc::new(Settling { source, repaints })
}

/// Tells an image from the others of its pack.
pub fn path_key(image: &Image) -> u64 {
    image.path.key()
}

/// Each image that a layer shows, with the rectangle and any key colour of its outline. A grid
/// counts whole, but the regions of an atlas may belong to different items.
fn for_each_area(
    def: &PackDef,
    layer: &ItemLayer,
    visit: &mut dyn FnMut(&Image, Rect, Option<Color>),
) {
    let mut cells = |sheet: u32, first: u32, count: u32| {
        let Some(sheet) = def.sheets.get(sheet as usize) else { return };
        let Some(image) = def.images.get(sheet.image as usize) else { return };
        let outline =
            if let Some(OutlineMask::Key(key)) = sheet.outline { Some(key) } else { None };
        let whole = Rect::new(0, 0, image.size[0], image.size[1]);
        let Cut::Regions(regions) = &sheet.cut else { return visit(image, whole, outline) };
        for region in regions.iter().skip(first as usize).take(count as usize) {
            let ([x, y], [width, height]) = (region.position, region.stored_size());
            visit(image, Rect::new(x as i32, y as i32, width, height).intersection(whole), outline);
        }
    };
    for art in &layer.art {
        match &art.frames {
            &Frames::Run { first, count } => cells(art.sheet, first, count),
            &Frames::Still(cell) => cells(art.sheet, cell, 1),
            Frames::List(all) => {
                all.iter().flatten().for_each(|&CellRef { sheet, cell }| cells(sheet, cell, 1))
            }
            Frames::Parts => cells(art.sheet, 0, u32::MAX),
        }
    }
}

impl Repaint {
    fn apply(&self, rgba: &mut [u8], width: u32) {
        for (area, targets) in &self.areas {
            let rows = rgba.as_chunks_mut::<4>().0.chunks_exact_mut(width.max(1) as usize);
            let mut last = None;
            for row in rows.skip(area.y as usize).take(area.height as usize) {
                let pixels = row.iter_mut().skip(area.x as usize).take(area.width as usize);
                for [rgb @ .., _] in pixels.filter(|pixel| pixel[3] != 0) {
                    let known = last.filter(|(from, _)| from == rgb);
                    let (from, to) = known.unwrap_or_else(|| (*rgb, self.settled(*rgb, targets)));
                    (*rgb, last) = (to, Some((from, to)));
                }
            }
        }
    }

    /// Whether it would change none of these colours, as it would not in a bundle of its own pack.
    fn leaves(&self, colors: &[u32]) -> bool {
        let mut colors = colors.iter().map(|&color| Color::hex(color).to_array());
        colors.all(|rgb| self.areas.iter().all(|(_, targets)| self.settled(rgb, targets) == rgb))
    }

    fn settled(&self, rgb: [u8; 3], targets: &[(Color, u8)]) -> [u8; 3] {
        let near = targets.iter().filter_map(|&(color, tolerance)| {
            let offs = [0, 1, 2].map(|at| color.to_array()[at].abs_diff(rgb[at]));
            let distance: u32 = offs.iter().map(|&off| u32::from(off).pow(2)).sum();
            offs.iter().all(|&off| off <= tolerance).then_some((distance, color))
        });
        let nearest = near.min_by_key(|it| it.0).filter(|_| !self.exact.contains(&rgb.into()));
        nearest.map_or(rgb, |(_, color)| color.to_array())
    }
}

impl PixelSource for Settling {
    fn version(&self, image: &Image) -> u64 {
        let version = self.source.version(image);
        match self.repaints.get(&path_key(image)).filter(|it| !it.areas.is_empty()) {
            Some(it) => mix_all(mix(version, it.key), it.exact.iter().map(|it| it.to_hex().into())),
            None => version,
        }
    }

    fn load(&self, image: &Image) -> Result<Option<Vec<u8>>, Problem> {
        let mut loaded = self.source.load(image)?;
        if let Some((rgba, repaint)) = loaded.as_mut().zip(self.repaints.get(&path_key(image))) {
            repaint.apply(rgba, image.size[0]);
        }
        Ok(loaded)
    }

    fn streams(&self) -> bool {
        self.source.streams()
    }

    fn request(&self, image: &Image) -> bool {
        self.source.request(image)
    }

    fn load_trimmed(&self, image: &Image) -> Option<TrimmedGrid> {
        let grid = self.source.load_trimmed(image)?;
        let repaint = self.repaints.get(&path_key(image));
        repaint.is_none_or(|it| it.leaves(&grid.colors[1..])).then_some(grid)
    }
}
