use super::UndyedDraw;
use super::dye_table::DyeTable;
use crate::atlas::Lister;
use crate::located::{LocatedFigure, LocatedLayer, drawn_rect, is_plain};
use crate::painting::is_painted;
use crate::stages::Stages;
use spritedoll_atlas::Slot;
use spritedoll_atlas::internal::bucket_of;
use spritedoll_kernels::internal::{Cell, prefetch_one};
use spritedoll_kernels::plain;
use spritedoll_model::{Effects, Figure, Rect};
use spritedoll_store::internal::StoredCell;

/// The most rows of texels that a palette takes: when its cell is one texel wide.
const PALETTE_ROWS: u32 = 64;

pub(super) struct UndyedLister<'a> {
    /// Takes the figures that cannot be drawn layer by layer.
    pub(super) composer: Lister<'a>,
    pub(super) draws: &'a mut Vec<[u32; 8]>,
    pub(super) dyes: &'a mut DyeTable,
}

impl<'a> Stages<'a> for UndyedLister<'a> {
    #[inline]
    fn locate(&mut self, figure: &Figure<'a>, located: &mut LocatedFigure<'a>) -> bool {
        self.composer.locate(figure, located)
    }

    #[inline]
    fn prepare(&mut self, figure: &Figure<'a>, located: &mut LocatedFigure<'a>) -> bool {
        let side = self.composer.largest_side();
        let mut is_by_layer = *figure.effects == Effects::NONE;
        for LocatedLayer { layer, cell, .. } in &located.layers {
            let [width, height] = cell.art.size().map(u32::from);
            is_by_layer &=
                is_plain(&layer.with_opacity(255)) & (width.max(height + PALETTE_ROWS) <= side);
            is_by_layer &= !is_painted(layer, cell);
            prefetch_one(bucket_of(self.composer.cache, &cell.key));
        }
        located.key = None;
        is_by_layer || self.composer.prepare(figure, located)
    }

    #[inline]
    fn finish(&mut self, figure: &Figure<'a>, located: &LocatedFigure<'a>) {
        if located.key.is_some() {
            self.composer.finish(figure, located);
            let pictures = self.composer.pass.draws.drain(..);
            self.draws
                .extend(pictures.map(|draw| UndyedDraw::of_picture(&draw, DyeTable::UNDYED).0));
            return;
        }
        let shown = self.composer.shown(figure);
        for &LocatedLayer { layer, cell, .. } in &located.layers {
            let rect = drawn_rect(layer, &cell.art);
            let is_corner_shown = rect.width > 0 && shown.contains([rect.x, rect.y]);
            if !is_corner_shown && rect.intersection(shown).is_empty() {
                continue;
            }
            let slot = self.composer.cache.get(&cell.key).or_else(|| self.upload(cell));
            let Some(slot) = slot else { continue };
            let [x, y] = figure.position;
            let world = Rect { x: rect.x.wrapping_add(x), y: rect.y.wrapping_add(y), ..rect };
            let dye = self.dyes.start_of(figure.pack, layer, &mut self.composer.flattener.swaps);
            let art = (layer, cell.art.is_indexed());
            self.draws.push(UndyedDraw::of_layer(figure.id, art, world, slot, dye).0);
        }
    }
}

impl UndyedLister<'_> {
    #[cold]
    fn upload(&mut self, cell: &StoredCell) -> Option<Slot> {
        let Lister { cache, pass, .. } = &mut self.composer;
        let start = pass.pixels.len();
        let width = append_texels(&cell.art, &mut pass.pixels);
        let height = (pass.pixels.len() - start) as u32 / width;
        let slot = cache.insert_over_budget(cell.key, width, height).ok()?;
        let rect = Rect::new(slot.x as i32, slot.y as i32, width, height);
        pass.patches.push((slot.page, rect, start));
        Some(slot)
    }
}

/// Adds a cell as [`UndyedDraw`] describes it, in whole rows, and gives their width.
fn append_texels(cell: &Cell, texels: &mut Vec<u32>) -> u32 {
    let rgba = |pixel: u32| u32::from_ne_bytes(plain::to_rgba(pixel));
    let ([left, top], [width, height]) = (cell.offset().map(i32::from), cell.size().map(i32::from));
    let Some((palette, indexes)) = cell.indexed() else {
        for y in top..top + height {
            texels.extend((left..left + width).map(|x| rgba(cell.get(x, y))));
        }
        return width as u32;
    };
    let (width, across) = (width as usize, (width as usize).div_ceil(4));
    for row in indexes.chunks_exact(width) {
        let start = texels.len();
        texels.resize(start + across, 0);
        bytemuck::cast_slice_mut(&mut texels[start..])[..width].copy_from_slice(row);
    }
    let end = texels.len() + palette.len().next_multiple_of(across);
    texels.extend(palette.map(rgba));
    texels.resize(end, 0);
    across as u32
}
