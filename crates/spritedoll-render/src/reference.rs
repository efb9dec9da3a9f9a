//! The definition of a figure's picture: plain code that dyes every pixel on every draw. It reads
//! the pack's images itself, so that a fault in the store cannot hide from the tests.

use crate::painting::{by_region, hexes};
use spritedoll_kernels::{Image, Surface, plain};
use spritedoll_model::def::{Blend, OutlineMask, Paint, Region};
use spritedoll_model::internal::{LayerExt, PackExt};
use spritedoll_model::{Figure, Frame, Layer, Pack, Recolor, Rect, SheetId, View};
use std::collections::HashMap;

/// The images of each sheet that has arrived, by pack and sheet; none if they could not be read.
type Images = HashMap<(u64, SheetId), Vec<Image>>;

pub(crate) fn draw(frame: &Frame, surface: &mut Surface<'_>) {
    let images = frame.sheets().filter_map(|(pack, it)| Some(((pack.id(), it), load(pack, it)?)));
    let images: Images = images.collect();
    let view = frame.view();
    for figure in frame.figures() {
        let [x, y] = figure.position;
        let shown = view.world_rect().moved([x.saturating_neg(), y.saturating_neg()]);
        let cells =
            figure.layers.iter().fold(Rect::default(), |all, layer| all.union(layer.rect()));
        let window = cells.grown(1).intersection(shown.grown(1));
        if let Some(image) = picture(&images, &figure, window) {
            blend(surface, view, window.moved(figure.position), &image);
        }
    }
}

/// Blends a picture that lies on a world rectangle, a screen pixel at a time.
fn blend(surface: &mut Surface<'_>, view: View, world: Rect, picture: &Image) {
    let screen =
        view.rect_to_screen(world).intersection(Rect::new(0, 0, surface.width(), surface.height()));
    for y in screen.y..screen.bottom() {
        for x in screen.x..screen.right() {
            let [world_x, world_y] = view.to_world([x, y]);
            surface.blend_pixel(x, y, picture.get(world_x - world.x, world_y - world.y));
        }
    }
}

/// `None` if any layer has yet to arrive.
fn picture(images: &Images, figure: &Figure<'_>, window: Rect) -> Option<Image> {
    let mut cells = Vec::new();
    for layer in figure.layers {
        let art = images.get(&(figure.pack.id(), layer.sheet()))?;
        cells.extend(Cell::new(figure.pack, layer, art));
    }
    let effects = figure.effects;
    let mut image = Image::new(window.width, window.height);
    let (mut outline, mut no_touch) =
        (vec![false; image.pixels().len()], vec![false; image.pixels().len()]);
    let position =
        |x: i32, y: i32| (y - window.y) as usize * window.width as usize + (x - window.x) as usize;
    let steps = effects.outline().map_or(&[][..], |outline| plain::neighbours(outline.diagonals()));
    for cell in cells.iter().filter(|cell| !cell.layer.is_mask()) {
        let (layer, has_marks) = (cell.layer, cell.has_marks());
        let masks: Vec<_> =
            cells.iter().filter_map(|mask| Some((layer.kept_by(mask.layer)?, mask))).collect();
        for (x, y) in points(layer.rect().intersection(window)) {
            if masks.iter().any(|&(keeps, mask)| keeps != (plain::alpha(mask.pixel(x, y)) != 0)) {
                continue;
            }
            let is_marked = has_marks && cell.is_marked(x, y);
            outline[position(x, y)] |= is_marked;
            let pixel = plain::fade(cell.pixel(x, y), layer.opacity());
            if plain::alpha(pixel) == 0 {
                continue;
            }
            no_touch[position(x, y)] |= !is_marked;
            for [dx, dy] in
                steps.iter().filter(|[dx, dy]| !has_marks && window.contains([x + dx, y + dy]))
            {
                outline[position(x + dx, y + dy)] = true;
            }
            let over =
                if layer.blend() == Blend::Multiply { plain::multiply_over } else { plain::over };
            let colored = pixel & 0xFF00_0000 | cell.color(figure.pack, x, y) & 0xFF_FFFF;
            let back = &mut image.pixels_mut()[position(x, y)];
            *back = over(*back, plain::tint(colored, layer.tint().to_hex()));
        }
    }
    for (at, pixel) in image.pixels_mut().iter_mut().enumerate() {
        if let Some(line) = effects.outline().filter(|_| outline[at] && !no_touch[at]) {
            *pixel = 0xFF00_0000 | line.color().to_hex();
        }
        if *pixel == 0 {
            continue;
        }
        *pixel = plain::tint(*pixel, effects.tint().to_hex());
        if let Some(color) = effects.silhouette() {
            *pixel = plain::mix(*pixel, color.to_hex(), 255);
        }
        let (color, amount) = effects.flash();
        *pixel = plain::fade(plain::mix(*pixel, color.to_hex(), amount), effects.opacity());
    }
    Some(image)
}

fn load(pack: &Pack, sheet: SheetId) -> Option<Vec<Image>> {
    pack.request(sheet).then_some(())?;
    let mut images = Vec::new();
    for image in pack.images_of(sheet) {
        let Ok(bytes) = pack.source().load(image) else { return Some(Vec::new()) };
        let Ok(image) = Image::from_rgba(image.size[0], image.size[1], &bytes?) else {
            return Some(Vec::new());
        };
        images.push(image);
    }
    Some(images)
}

/// A layer's cell, where it lies in its sheet's images.
struct Cell<'a> {
    layer: &'a Layer,
    region: Region,
    art: &'a Image,
    /// The colour that marks an outline in the art.
    key: Option<u32>,
    /// The image that marks an outline, and whether it does so by colour, having no transparency.
    sidecar: Option<(&'a Image, bool)>,
    /// The dye mask, the normal map and the emission map.
    companions: [Option<&'a Image>; 3],
}

impl<'a> Cell<'a> {
    fn new(pack: &Pack, layer: &'a Layer, images: &'a [Image]) -> Option<Self> {
        let (art, cell) = (images.first()?, layer.cell().cell);
        let sheet = &pack.compiled().sheets[layer.sheet().index()];
        let region = (cell < sheet.cell_count).then(|| sheet.region(cell))?;
        let key = match sheet.sheet.outline {
            Some(OutlineMask::Key(key)) => Some(key.to_hex()),
            _ => None,
        };
        let is_opaque = |image: &Image| image.pixels().iter().all(|&it| plain::alpha(it) == 255);
        let (sidecar, companions) = sheet.sort_images(images);
        let sidecar = sidecar.map(|it| (it, is_opaque(it)));
        Some(Self { layer, region, art, key, sidecar, companions })
    }

    /// An image's pixel at a point measured from the figure's origin.
    fn sample(&self, image: &Image, x: i32, y: i32) -> u32 {
        let (rect, [flip_x, flip_y]) = (self.layer.rect(), self.layer.flip());
        let x = if flip_x { rect.right() - 1 - x } else { x - rect.x };
        let y = if flip_y { rect.bottom() - 1 - y } else { y - rect.y };
        let Region { position: [left, top], size: [width, height], offset, rotated, .. } =
            self.region;
        match ((x as u32).wrapping_sub(offset[0]), (y as u32).wrapping_sub(offset[1])) {
            (x, y) if x >= width || y >= height => 0,
            (x, y) if rotated => image.row(top + x)[(left + height - 1 - y) as usize],
            (x, y) => image.row(top + y)[(left + x) as usize],
        }
    }

    fn is_key(&self, pixel: u32) -> bool {
        plain::alpha(pixel) != 0 && Some(pixel & 0xFF_FFFF) == self.key
    }

    fn pixel(&self, x: i32, y: i32) -> u32 {
        Some(self.sample(self.art, x, y)).filter(|&pixel| !self.is_key(pixel)).unwrap_or(0)
    }

    /// A pixel in its dyes, or as the map that its layer shows has it.
    fn color(&self, pack: &Pack, x: i32, y: i32) -> u32 {
        let (layer, art) = (self.layer, self.pixel(x, y));
        let [mask, maps @ ..] =
            self.companions.map(|image| Some(plain::over_art(self.sample(image?, x, y), art)));
        if let Some(map) = layer.shown_map() {
            let own = maps[map as usize].unwrap_or(0) ^ map.inverted_by(layer.flip());
            return plain::mix(map.blank().to_hex(), own, plain::alpha(own));
        }
        let Some(mask) = mask else {
            return layer.recolors(pack).find_map(|it| dyed(&it, art)).unwrap_or(art);
        };
        let dyes = by_region(pack, layer)
            .map(|(region, it)| (dyed(&it, art).unwrap_or(art), plain::masked(mask, region)));
        plain::shared(art, dyes)
    }

    /// Whether the artist marked a point as outline.
    fn is_marked(&self, x: i32, y: i32) -> bool {
        match self.sidecar {
            Some((marks, true)) => self.sample(marks, x, y) & 0xFF_FFFF != 0,
            Some((marks, false)) => plain::alpha(self.sample(marks, x, y)) >= 128,
            None => self.is_key(self.sample(self.art, x, y)),
        }
    }

    fn has_marks(&self) -> bool {
        (self.key.is_some() || self.sidecar.is_some())
            && points(self.layer.rect()).any(|(x, y)| self.is_marked(x, y))
    }
}

fn points(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| (x, y)))
}

/// What a channel makes of a pixel's colour, if it claims it.
fn dyed(recolor: &Recolor<'_>, pixel: u32) -> Option<u32> {
    let step = recolor.source.iter().position(|color| color.to_hex() == pixel & 0xFF_FFFF);
    let is_claimed = step.is_some() || recolor.source.is_empty() || recolor.is_painted;
    is_claimed.then(|| match (recolor.to_paint().as_deref(), step) {
        (Some(Paint::Ramp(ramp)), _) if recolor.is_painted => {
            plain::gradient(&hexes(recolor.source), &hexes(ramp), plain::brightness(pixel))
        }
        (Some(Paint::Color(color)), _) => plain::tint(pixel, color.to_hex()),
        (Some(Paint::Ramp(ramp)), Some(step)) if step < ramp.len() => ramp[step].to_hex(),
        _ => pixel,
    })
}
