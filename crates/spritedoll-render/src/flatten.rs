use crate::shape::{Piece, Shape, drawn_rect};
use spritedoll_kernels::planar::{Composite, Recipe};
use spritedoll_kernels::{BitRows, Kernels, OutlineSum, plain};
use spritedoll_model::def::{Blend, Paint};
use spritedoll_model::{Color, Effects, Layer, Pack, Rect};

const WHITE: u32 = Color::WHITE.to_hex();

/// Flattens figures onto transparency and applies their effects, with the vector kernels.
#[derive(Clone, Debug)]
pub(crate) struct Flattener {
    pub(crate) whole: Composite,
    /// One layer by itself, when it cannot go straight into the whole.
    single: Composite,
    recipe: Recipe,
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
            recipe: Recipe::default(),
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
        write_recipe(&mut self.recipe, pack, piece.layer);
        self.whole.stamp(
            &piece.cell.art,
            within(piece.rect, window),
            piece.layer.flip(),
            &self.recipe,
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
        write_recipe(&mut self.recipe, pack, layer);
        let Self { whole, single, recipe, outline, drawn, marked, visible } = self;
        let alone = |single: &mut Composite, layer: &Layer, cell| {
            single.reset(window.width, window.height);
            single.stamp(cell, within(drawn_rect(layer, cell), window), layer.flip(), recipe);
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
    [rect.x.saturating_sub(window.x), rect.y.saturating_sub(window.y)]
}

#[inline]
fn write_recipe(recipe: &mut Recipe, pack: &Pack, layer: &Layer) {
    recipe.swaps.clear();
    (recipe.rest, recipe.tint) = (WHITE, layer.tint().to_hex());
    for recolor in layer.recolors(pack) {
        let sources = recolor.source.iter().map(|color| color.to_hex());
        match recolor.paint {
            Some(Paint::Color(color)) if recolor.source.is_empty() => {
                return recipe.rest = color.to_hex();
            }
            _ if recolor.source.is_empty() => return,
            Some(Paint::Color(color)) => {
                recipe.swaps.extend(sources.map(|from| (from, plain::tint(from, color.to_hex()))))
            }
            paint => {
                let ramp = paint.map_or(&[][..], Paint::colors);
                let swap =
                    |(at, from): (usize, u32)| (from, ramp.get(at).map_or(from, |to| to.to_hex()));
                recipe.swaps.extend(sources.enumerate().map(swap));
            }
        }
    }
}
