//! The definition of a figure's picture: plain code that dyes every pixel on every draw.

use spritedoll_kernels::planar::Cell;
use spritedoll_kernels::{Image, Surface, plain};
use spritedoll_model::def::{Blend, Paint};
use spritedoll_model::{Figure, Frame, Layer, Pack, Rect, View};
use spritedoll_store::{Store, StoredCell};

pub(crate) fn draw(store: &Store, frame: &Frame, surface: &mut Surface<'_>) {
    let view = frame.view();
    for figure in frame.figures() {
        let [x, y] = figure.position;
        let shown = view.world_rect().moved([x.saturating_neg(), y.saturating_neg()]);
        let cells =
            figure.layers.iter().fold(Rect::default(), |all, layer| all.union(layer.rect()));
        let window = cells.grown(1).intersection(shown.grown(1));
        if let Some(image) = picture(store, &figure, window) {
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
fn picture(store: &Store, figure: &Figure<'_>, window: Rect) -> Option<Image> {
    let mut layers: Vec<(&Layer, &StoredCell)> = Vec::new();
    for layer in figure.layers {
        let cell = store.cells(figure.pack, layer.sheet())?.get(layer.cell().cell as usize);
        layers.extend(cell.map(|cell| (layer, cell)));
    }
    let effects = figure.effects;
    let mut image = Image::new(window.width, window.height);
    let (mut outline, mut no_touch) =
        (vec![false; image.pixels().len()], vec![false; image.pixels().len()]);
    let position =
        |x: i32, y: i32| (y - window.y) as usize * window.width as usize + (x - window.x) as usize;
    let steps = effects.outline().map_or(&[][..], |outline| plain::neighbours(outline.diagonals()));
    for &(layer, cell) in layers.iter().filter(|(layer, _)| !layer.is_mask()) {
        let masks: Vec<_> = layers
            .iter()
            .filter_map(|&(mask, cell)| Some((layer.kept_by(mask)?, mask, cell)))
            .collect();
        let area = layer.rect().intersection(window);
        for (x, y) in
            (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| (x, y)))
        {
            if masks.iter().any(|&(keeps, mask, cell)| {
                keeps != (plain::alpha(sample(mask, &cell.art, x, y)) != 0)
            }) {
                continue;
            }
            let is_marked =
                cell.marks.as_ref().is_some_and(|marks| sample(layer, marks, x, y) != 0);
            outline[position(x, y)] |= is_marked;
            let pixel = plain::fade(sample(layer, &cell.art, x, y), layer.opacity());
            if plain::alpha(pixel) == 0 {
                continue;
            }
            no_touch[position(x, y)] |= !is_marked;
            for [dx, dy] in steps
                .iter()
                .filter(|[dx, dy]| cell.marks.is_none() && window.contains([x + dx, y + dy]))
            {
                outline[position(x + dx, y + dy)] = true;
            }
            let over =
                if layer.blend() == Blend::Multiply { plain::multiply_over } else { plain::over };
            let back = &mut image.pixels_mut()[position(x, y)];
            *back = over(*back, plain::tint(dye(figure.pack, layer, pixel), layer.tint().to_hex()));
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
        *pixel = plain::fade(
            plain::mix(*pixel, effects.flash().0.to_hex(), effects.flash().1),
            effects.opacity(),
        );
    }
    Some(image)
}

/// The pixel of a layer's cell at a point measured from the figure's origin.
fn sample(layer: &Layer, cell: &Cell, x: i32, y: i32) -> u32 {
    let (rect, [flip_x, flip_y]) = (layer.rect(), layer.flip());
    cell.get(
        if flip_x { rect.right() - 1 - x } else { x - rect.x },
        if flip_y { rect.bottom() - 1 - y } else { y - rect.y },
    )
}

fn dye(pack: &Pack, layer: &Layer, pixel: u32) -> u32 {
    for recolor in layer.recolors(pack) {
        let step = recolor.source.iter().position(|color| color.to_hex() == pixel & 0xFF_FFFF);
        if step.is_some() || recolor.source.is_empty() {
            return match (recolor.paint, step) {
                (Some(Paint::Color(color)), _) => plain::tint(pixel, color.to_hex()),
                (Some(Paint::Ramp(ramp)), Some(step)) if step < ramp.len() => {
                    pixel & 0xFF00_0000 | ramp[step].to_hex()
                }
                _ => pixel,
            };
        }
    }
    pixel
}
