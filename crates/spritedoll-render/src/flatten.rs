use crate::hidden::ALL_ROWS;
use crate::shape::{Piece, Shape, drawn_rect};
use spritedoll_kernels::planar::{Composite, Recipe, prefetch_one};
use spritedoll_kernels::{BitRows, Kernels, OutlineSum, plain};
use spritedoll_model::def::Blend;
use spritedoll_model::{Color, Effects, Figure, Layer, Pack, Rect};

/// Flattens figures onto transparency and applies their effects, with the vector kernels.
#[derive(Clone, Debug)]
pub(crate) struct Flattener {
    pub(crate) whole: Composite,
    /// One layer by itself, when it cannot go straight into the whole.
    single: Composite,
    swaps: Swaps,
    outline: OutlineSum,
    drawn: BitRows,
    marked: BitRows,
    visible: BitRows,
}

impl Flattener {
    pub(crate) fn new(kernels: Kernels) -> Self {
        Self {
            whole: Composite::new(kernels),
            single: Composite::new(kernels),
            swaps: Swaps::default(),
            outline: OutlineSum::default(),
            drawn: BitRows::default(),
            marked: BitRows::default(),
            visible: BitRows::default(),
        }
    }

    /// Leaves the part of a figure within `window` in [`whole`](Self::whole), with every effect but
    /// opacity. An outline is only right a pixel away from any edge that cuts the figure.
    #[inline]
    pub(crate) fn flatten(
        &mut self,
        pack: &Pack,
        shape: &Shape<'_>,
        effects: &Effects,
        window: Rect,
    ) {
        self.whole.reset(window.width, window.height);
        let outline = effects.outline();
        if outline.is_some() {
            self.outline.reset(window.width, window.height);
        }
        if shape.is_plain {
            for piece in &shape.pieces {
                self.stamp(pack, piece, window);
            }
            if outline.is_some() {
                self.whole.drawn(&mut self.drawn);
                self.outline.add_derived(&self.drawn);
            }
        } else {
            for piece in shape.pieces.iter().filter(|piece| !piece.layer.is_mask()) {
                self.add_carefully(pack, shape, piece, window, outline.is_some());
            }
        }
        if let Some(outline) = outline {
            self.whole.paint(self.outline.finish(outline.diagonals()), outline.color().to_hex());
        }
        if effects.tint() != Color::WHITE {
            self.whole.tint(effects.tint().to_hex());
        }
        if let Some(color) = effects.silhouette() {
            self.whole.mix(color.to_hex(), 255);
        }
        if let (color, amount @ 1..) = effects.flash() {
            self.whole.mix(color.to_hex(), amount);
        }
    }

    /// Draws one plain layer straight into the whole.
    #[inline]
    pub(crate) fn stamp(&mut self, pack: &Pack, piece: &Piece<'_>, window: Rect) {
        let recipe = self.swaps.recipe(pack, piece.layer);
        self.whole.stamp(
            &piece.cell.art,
            within(piece.rect, window),
            piece.rows,
            piece.layer.flip(),
            &recipe,
        );
    }

    fn add_carefully(
        &mut self,
        pack: &Pack,
        shape: &Shape<'_>,
        piece: &Piece<'_>,
        window: Rect,
        is_outlined: bool,
    ) {
        let layer = piece.layer;
        if layer.is_plain() && !is_outlined {
            return self.stamp(pack, piece, window);
        }
        let Self { whole, single, swaps, outline, drawn, marked, visible } = self;
        let recipe = &swaps.recipe(pack, layer);
        let alone = |single: &mut Composite, layer: &Layer, cell| {
            single.reset(window.width, window.height);
            single.stamp(
                cell,
                within(drawn_rect(layer, cell), window),
                ALL_ROWS,
                layer.flip(),
                recipe,
            );
        };
        let mut is_masked = false;
        for mask in &shape.pieces {
            let Some(keeps) = layer.kept_by(mask.layer) else { continue };
            alone(single, mask.layer, &mask.cell.art);
            single.drawn(drawn);
            let shown = |set: u32| if keeps { set } else { !set };
            if !is_masked {
                visible.reset(window.width, window.height);
            }
            visible.combine(drawn, |so_far, set| {
                shown(set) & if is_masked { so_far } else { u32::MAX }
            });
            is_masked = true;
        }
        let marks = piece.cell.marks.as_deref().filter(|_| is_outlined);
        if let Some(marks) = marks {
            alone(single, layer, marks);
            single.drawn(marked);
            if is_masked {
                marked.combine(visible, |marked, visible| marked & visible);
            }
        }
        alone(single, layer, &piece.cell.art);
        if is_masked {
            single.keep(visible);
        }
        if layer.opacity() < 255 {
            single.fade(layer.opacity());
        }
        if is_outlined {
            single.drawn(drawn);
            match marks {
                Some(_) => outline.add_marked(drawn, marked),
                None => outline.add_derived(drawn),
            }
        }
        match layer.blend() {
            Blend::Multiply => whole.multiply_over(single),
            _ => whole.over(single),
        }
    }
}

#[inline]
fn within(rect: Rect, window: Rect) -> [i32; 2] {
    // A window is never far from its figure's layers.
    [rect.x - window.x, rect.y - window.y]
}

/// Each channel's source and paint, and whether that is a ramp. An undyed channel is an empty ramp.
#[inline]
fn recolors<'a>(
    pack: &'a Pack,
    layer: &'a Layer,
) -> impl ExactSizeIterator<Item = (&'a [u32], &'a [u32], bool)> {
    layer.paints(pack.index()).map(|(source, paint)| {
        let (colors, is_ramp) = paint.map_or((&[][..], true), |paint| paint.colors(pack.index()));
        (source, colors, is_ramp)
    })
}

/// Asks for a figure's palette entries, if its pack has too many to stay in the cache.
#[inline]
pub(crate) fn prefetch_paints(figure: &Figure<'_>) {
    const CACHED_ENTRIES: usize = 1024;
    let index = figure.pack.index();
    if index.largest_palette > CACHED_ENTRIES {
        let paints = figure.layers.iter().flat_map(|layer| layer.paints(index));
        paints.filter_map(|(_, paint)| paint).for_each(prefetch_one);
    }
}

/// The swaps of a layer whose dyes are more than one ramp or one colour.
#[derive(Clone, Debug, Default)]
struct Swaps {
    from: Vec<u32>,
    to: Vec<u32>,
}

impl Swaps {
    #[inline]
    fn recipe<'a>(&'a mut self, pack: &'a Pack, layer: &'a Layer) -> Recipe<'a> {
        let undyed = Recipe { tint: layer.tint().to_hex(), ..Recipe::default() };
        let mut recolors = recolors(pack, layer);
        match (recolors.next(), recolors.len()) {
            (None, _) => undyed,
            (Some((from, to, true)), 0) => Recipe { from, to, ..undyed },
            (Some(([], &[rest], false)), _) => Recipe { rest, ..undyed },
            _ => self.merge(pack, layer, undyed),
        }
    }

    fn merge<'a>(&'a mut self, pack: &Pack, layer: &Layer, mut recipe: Recipe<'a>) -> Recipe<'a> {
        self.from.clear();
        self.to.clear();
        for (source, paint, is_ramp) in recolors(pack, layer) {
            if source.is_empty() {
                recipe.rest = if is_ramp { recipe.rest } else { paint[0] };
                break;
            }
            self.from.extend(source);
            self.to.extend(source.iter().enumerate().map(|(at, &from)| match is_ramp {
                true => paint.get(at).copied().unwrap_or(from),
                false => plain::tint(from, paint[0]),
            }));
        }
        Recipe { from: &self.from, to: &self.to, ..recipe }
    }
}
