//! Layers that are coloured pixel by pixel: by gradients, through a dye mask, or as a map.

use spritedoll_kernels::internal::{Coloring, Dye, Rest};
use spritedoll_kernels::plain::{self, MaskRegion};
use spritedoll_model::def::Paint;
use spritedoll_model::internal::{KeyMap, LayerExt};
use spritedoll_model::{Color, Layer, Pack, Recolor};
use spritedoll_store::internal::StoredCell;

/// Whether dyeing a cell's palette is not enough for a layer.
#[inline]
pub(crate) fn is_painted(layer: &Layer, cell: &StoredCell) -> bool {
    layer.is_painted() || cell.dye_mask().is_some()
}

/// The dyes of painted layers, since a gradient takes longer to make than to draw with.
#[derive(Clone, Debug, Default)]
pub(crate) struct Paintings {
    /// By a layer's dyes, and whether it has a mask.
    dyes: KeyMap<Vec<(MaskRegion, Dye)>>,
    count: usize,
}

impl Paintings {
    /// Past this many dyes it starts afresh. A gradient takes 1 KiB.
    const MOST: usize = 2048;

    #[inline(never)]
    pub(crate) fn coloring<'a>(
        &'a mut self,
        pack: &Pack,
        layer: &Layer,
        cell: &'a StoredCell,
    ) -> Coloring<'a> {
        if let Some(map) = layer.shown_map() {
            let (blank, inverted) = (map.blank().to_hex(), map.inverted_by(layer.flip()));
            return Coloring::Map { map: cell.map(map), blank, inverted };
        }
        if self.count > Self::MOST {
            *self = Self::default();
        }
        let mask = cell.dye_mask();
        let dyes =
            self.dyes.entry(layer.dye_key() ^ u64::from(mask.is_some())).or_insert_with(|| {
                let dyes = match mask {
                    Some(_) => by_region(pack, layer).map(|(at, it)| (at, dye([it]))).collect(),
                    None => vec![(MaskRegion::Nowhere, dye(layer.recolors(pack)))],
                };
                self.count += dyes.len().max(1);
                dyes
            });
        match mask {
            Some(mask) => Coloring::Masked(mask, dyes),
            None => Coloring::Dyed(&dyes[0].1),
        }
    }
}

/// A layer's channels in the order that it lists them, each with its part of a dye mask.
pub(crate) fn by_region<'a>(
    pack: &'a Pack,
    layer: &'a Layer,
) -> impl Iterator<Item = (MaskRegion, Recolor<'a>)> {
    let mut primaries = [MaskRegion::Red, MaskRegion::Green, MaskRegion::Blue].into_iter();
    (0..).map_while(|at| layer.recolors(pack).find(|it| it.position == at)).map(move |recolor| {
        let own = recolor.mask_color.map(|color| MaskRegion::Color(color.to_hex()));
        (own.or_else(|| primaries.next()).unwrap_or(MaskRegion::Nowhere), recolor)
    })
}

pub(crate) fn hexes(colors: &[Color]) -> Vec<u32> {
    colors.iter().map(|color| color.to_hex()).collect()
}

/// What some channels do together, where a pixel takes the first that claims it.
fn dye<'a>(recolors: impl IntoIterator<Item = Recolor<'a>>) -> Dye {
    let unchanged = Rest::Multiply(Color::WHITE.to_hex());
    let mut dye = Dye { from: Vec::new(), to: Vec::new(), rest: unchanged };
    for recolor in recolors {
        let (source, paint) = (hexes(recolor.source), recolor.to_paint());
        if recolor.is_painted || source.is_empty() {
            match paint.as_deref() {
                Some(Paint::Ramp(ramp)) if recolor.is_painted => {
                    dye.rest = Rest::gradient(&source, &hexes(ramp));
                }
                Some(Paint::Color(color)) => dye.rest = Rest::Multiply(color.to_hex()),
                _ => {}
            }
            break;
        }
        dye.to.extend(source.iter().enumerate().map(|(at, &from)| match paint.as_deref() {
            Some(Paint::Color(color)) => plain::tint(from, color.to_hex()),
            Some(Paint::Ramp(ramp)) if at < ramp.len() => ramp[at].to_hex(),
            _ => from,
        }));
        dye.from.extend(source);
    }
    dye
}
