use crate::dyes::Swaps;
use crate::located::{ALL_ROWS, LocatedFigure, LocatedLayer, drawn_rect, is_plain};
use crate::painting::{Paintings, is_painted};
use spritedoll_kernels::internal::{Cell, Composite, Recipe};
use spritedoll_kernels::{BitRows, Kernels, OutlineSum};
use spritedoll_model::def::Blend;
use spritedoll_model::internal::LayerExt;
use spritedoll_model::{Color, Effects, Figure, Layer, Outline, Pack, Rect};

/// Flattens figures onto transparency and applies their effects, with the vector kernels.
#[derive(Clone, Debug)]
pub(crate) struct Flattener {
    pub(crate) whole: Composite,
    /// One layer by itself, when it cannot go straight into the whole.
    single: Composite,
    pub(crate) swaps: Swaps,
    paintings: Paintings,
    outline: OutlineSum,
    drawn: BitRows,
    marked: BitRows,
    visible: BitRows,
}

impl Flattener {
    pub(crate) fn new(kernels: Kernels) -> Self {
        let (whole, single) = (Composite::new(kernels), Composite::new(kernels));
        let (swaps, paintings, outline, drawn, marked, visible) = Default::default();
        Self { whole, single, swaps, paintings, outline, drawn, marked, visible }
    }

    /// Leaves the part of a figure within `window` in [`whole`](Self::whole), with every effect but
    /// opacity. An outline is only right a pixel away from any edge that cuts the figure.
    #[inline]
    pub(crate) fn flatten(
        &mut self,
        pack: &Pack,
        located: &LocatedFigure<'_>,
        effects: &Effects,
        window: Rect,
    ) {
        match effects.outline() {
            None if located.is_plain => {
                self.whole.reset(window.width, window.height);
                self.stamp_all(pack, located, window);
            }
            Some(outline) if located.is_plain && window.width <= Composite::STRIP_WIDTH => {
                self.whole.reset_primed(window.width, window.height, outline.color().to_hex());
                self.stamp_all(pack, located, window);
                self.whole.outline(outline.diagonals());
            }
            outline => self.compose(pack, located, outline, window),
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

    /// As [`flatten`](Self::flatten), with the opacity too.
    #[inline]
    pub(crate) fn flatten_faded(
        &mut self,
        figure: &Figure<'_>,
        located: &LocatedFigure<'_>,
        window: Rect,
    ) {
        self.flatten(figure.pack, located, figure.effects, window);
        if figure.effects.opacity() < 255 {
            self.whole.fade(figure.effects.opacity());
        }
    }

    /// Layers that are not plain, or plain ones with an outline that is wider than a strip.
    #[inline(never)]
    fn compose(
        &mut self,
        pack: &Pack,
        located: &LocatedFigure<'_>,
        outline: Option<Outline>,
        window: Rect,
    ) {
        self.whole.reset(window.width, window.height);
        if outline.is_some() {
            self.outline.reset(window.width, window.height);
        }
        if located.is_plain {
            self.stamp_all(pack, located, window);
            self.whole.drawn(&mut self.drawn);
            self.outline.add_derived(&self.drawn);
        } else {
            for found in located.layers.iter().filter(|found| !found.layer.is_mask()) {
                self.add_separately(pack, located, found, window, outline.is_some());
            }
        }
        if let Some(outline) = outline {
            self.whole.paint(self.outline.finish(outline.diagonals()), outline.color().to_hex());
        }
    }

    #[inline(never)]
    fn stamp_all(&mut self, pack: &Pack, located: &LocatedFigure<'_>, window: Rect) {
        located.layers.iter().for_each(|found| self.stamp(pack, found, window));
    }

    /// Draws one plain layer straight into the whole.
    #[inline(always)]
    pub(crate) fn stamp(&mut self, pack: &Pack, found: &LocatedLayer<'_>, window: Rect) {
        stamp_dyed(&mut self.whole, (&mut self.swaps, &mut self.paintings), pack, found, window);
    }

    fn add_separately(
        &mut self,
        pack: &Pack,
        located: &LocatedFigure<'_>,
        found: &LocatedLayer<'_>,
        window: Rect,
        is_outlined: bool,
    ) {
        let layer = found.layer;
        if is_plain(layer) && !is_outlined {
            return self.stamp(pack, found, window);
        }
        let Self { whole, single, swaps, paintings, outline, drawn, marked, visible, .. } = self;
        let alone = |single: &mut Composite, layer: &Layer, cell: &Cell| {
            single.reset(window.width, window.height);
            let at = within(drawn_rect(layer, cell), window);
            single.stamp(cell, at, ALL_ROWS, layer.flip(), &Recipe::default());
        };
        let mut is_masked = false;
        for mask in &located.layers {
            let Some(keeps) = layer.kept_by(mask.layer) else { continue };
            alone(single, mask.layer, &mask.cell.art);
            single.drawn(drawn);
            let shown = |set: u32| if keeps { set } else { !set };
            if !is_masked {
                visible.reset(window.width, window.height);
            }
            let unmasked = if is_masked { 0 } else { u32::MAX };
            visible.combine(drawn, |so_far, set| shown(set) & (so_far | unmasked));
            is_masked = true;
        }
        let marks = found.cell.marks().filter(|_| is_outlined);
        if let Some(marks) = marks {
            alone(single, layer, marks);
            single.drawn(marked);
            if is_masked {
                marked.combine(visible, |marked, visible| marked & visible);
            }
        }
        single.reset(window.width, window.height);
        stamp_dyed(single, (swaps, paintings), pack, found, window);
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

#[inline(always)]
fn stamp_dyed(
    onto: &mut Composite,
    (swaps, paintings): (&mut Swaps, &mut Paintings),
    pack: &Pack,
    found: &LocatedLayer<'_>,
    window: Rect,
) {
    let (&LocatedLayer { layer, cell, rows, .. }, at) = (found, within(found.rect, window));
    if is_painted(layer, cell) {
        let coloring = (paintings.coloring(pack, layer, cell), layer.tint().to_hex());
        return onto.paint_cell(&cell.art, at, rows, layer.flip(), coloring);
    }
    onto.stamp(&cell.art, at, rows, layer.flip(), &swaps.recipe(pack, layer));
}

#[inline]
fn within(rect: Rect, window: Rect) -> [i32; 2] {
    // A window is never far from its figure's layers.
    [rect.x - window.x, rect.y - window.y]
}
