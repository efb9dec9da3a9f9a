//! A layer's dyes, as the kernels take them.

use crate::own_colors::OwnColors;
use spritedoll_kernels::internal::{Recipe, prefetch_one};
use spritedoll_kernels::plain;
use spritedoll_model::internal::{LayerExt, PackExt};
use spritedoll_model::{Figure, Layer, Pack};

/// Each channel's source and paint, and whether that is a ramp. A channel with no entry of its
/// palette is an empty ramp.
#[inline]
fn recolors<'a>(
    pack: &'a Pack,
    layer: &'a Layer,
) -> impl ExactSizeIterator<Item = (&'a [u32], &'a [u32], bool)> {
    layer.paints(pack.compiled()).map(|(source, paint)| {
        let (colors, is_ramp) =
            paint.map_or((&[][..], true), |paint| paint.colors(pack.compiled()));
        (source, colors, is_ramp)
    })
}

/// Whether a pack has too many palette entries for them to stay in the processor's cache.
pub(crate) fn has_large_palette(pack: &Pack) -> bool {
    pack.def().palettes.iter().any(|palette| palette.entries.len() > 1024)
}

#[inline]
pub(crate) fn prefetch_paints(figure: &Figure<'_>) {
    let paints = figure.layers.iter().flat_map(|layer| layer.paints(figure.pack.compiled()));
    paints.filter_map(|(_, paint)| paint).for_each(prefetch_one);
}

/// The swaps of a layer whose dyes are more than one ramp or one colour.
#[derive(Clone, Debug, Default)]
pub(crate) struct Swaps {
    from: Vec<u32>,
    to: Vec<u32>,
    own_colors: OwnColors,
}

impl Swaps {
    #[inline(always)]
    pub(crate) fn recipe<'a>(&'a mut self, pack: &'a Pack, layer: &'a Layer) -> Recipe<'a> {
        let undyed = Recipe { tint: layer.tint().to_hex(), ..Recipe::default() };
        let mut recolors = recolors(pack, layer);
        match (recolors.next(), recolors.len()) {
            (None, _) => undyed,
            (Some((from, to @ [_, ..], true)), 0) => Recipe { from, to, ..undyed },
            (Some(([], &[rest], false)), _) => Recipe { rest, ..undyed },
            (Some((_, [], _)), 0) if layer.own_color(pack.compiled(), 0).is_none() => undyed,
            _ => self.merge(pack, layer, undyed),
        }
    }

    #[inline(never)]
    fn merge<'a>(&'a mut self, pack: &Pack, layer: &Layer, mut recipe: Recipe<'a>) -> Recipe<'a> {
        self.from.clear();
        self.to.clear();
        for (at, (source, paint, is_ramp)) in recolors(pack, layer).enumerate() {
            let own = paint.is_empty().then(|| layer.own_color(pack.compiled(), at)).flatten();
            let (paint, is_ramp) =
                own.map_or((paint, is_ramp), |(of, color)| self.own_colors.paint(of, color));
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
