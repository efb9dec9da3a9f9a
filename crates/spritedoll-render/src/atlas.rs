//! Turns a frame into passes of atlas patches and draws.

use crate::flatten::Flattener;
use crate::keys::{key_of_whole, pair};
use crate::located::{LocatedFigure, LocatedLayer, drawn_rect, is_plain};
use crate::pass::{Draw, Pass, PassOptions};
use crate::sheets::Sheets;
use crate::stages::Stages;
use spritedoll_atlas::internal::bucket_of;
use spritedoll_atlas::{AtlasCache, InsertError, Slot};
use spritedoll_kernels::internal::prefetch_one;
use spritedoll_model::internal::{LayerExt, mix};
use spritedoll_model::{Effects, Figure, Frame, Layer, LightMap, Rect};

pub(crate) struct Lister<'a> {
    pub(crate) cache: &'a mut AtlasCache<u64>,
    pub(crate) flattener: &'a mut Flattener,
    pub(crate) pass: &'a mut Pass,
    pub(crate) options: PassOptions,
    pub(crate) submit: &'a mut dyn FnMut(&Pass),
    pub(crate) sheets: &'a Sheets,
    /// The view, in the world.
    pub(crate) area: Rect,
}

/// What goes into a cell of the atlas.
#[derive(Clone, Copy)]
enum Content<'a, 'b> {
    Layer(&'a LocatedLayer<'b>),
    Whole(&'a LocatedFigure<'b>),
}

impl<'a> Stages<'a> for Lister<'a> {
    #[inline]
    fn locate(&mut self, figure: &Figure<'a>, located: &mut LocatedFigure<'a>) -> bool {
        let sheets = self.sheets.of(figure.pack);
        figure.effects.opacity() > 0 && located.locate(figure, &[], |sheet| sheets.cells(sheet))
    }

    #[inline]
    fn prepare(&mut self, figure: &Figure<'a>, located: &mut LocatedFigure<'a>) -> bool {
        let mut is_exact = !self.options.whole_figures && *figure.effects == Effects::NONE;
        if is_exact {
            for LocatedLayer { layer, cell, .. } in &located.layers {
                is_exact &= is_plain(layer) & !cell.art.is_soft();
                prefetch_one(bucket_of(self.cache, &layer.key(cell.key)));
            }
        }
        located.key = None;
        if !is_exact && located.measure(figure) {
            let key = key_of_whole(figure.effects, located);
            prefetch_one(bucket_of(self.cache, located.key.insert(key)));
        }
        is_exact || located.key.is_some()
    }

    #[inline]
    fn finish(&mut self, figure: &Figure<'a>, located: &LocatedFigure<'a>) {
        if let Some(key) = located.key {
            return self.add(figure, Content::Whole(located), key, located.rect);
        }
        let (shown, side) = (self.shown(figure), self.largest_side());
        for found in &located.layers {
            let (rect, key) =
                (drawn_rect(found.layer, &found.cell.art), found.layer.key(found.cell.key));
            let is_one_tile = rect.width > 0 && rect.width.max(rect.height) <= side;
            if is_one_tile && shown.contains([rect.x, rect.y]) {
                self.add_tile(figure, Content::Layer(found), key, rect);
            } else {
                self.add(figure, Content::Layer(found), key, rect);
            }
        }
    }
}

impl<'a> Lister<'a> {
    pub(crate) fn list(&mut self, frame: &'a Frame) {
        self.begin(frame);
        self.run(frame.figures());
        self.flush();
    }

    pub(crate) fn begin(&mut self, frame: &Frame) {
        self.cache.begin_frame();
        self.pass.clear();
        (self.pass.view, self.pass.has_maps) = (frame.view(), self.options.maps);
    }

    /// The view, from a figure's origin.
    #[inline]
    pub(crate) fn shown(&self, figure: &Figure<'_>) -> Rect {
        self.area.moved(figure.position.map(i32::saturating_neg))
    }

    /// Of a picture that fits a page.
    pub(crate) fn largest_side(&self) -> u32 {
        let gutters = self.cache.gutter().saturating_mul(2);
        self.cache.page_size().saturating_sub(gutters).clamp(1, u16::MAX.into())
    }

    /// Adds a picture in tiles that each fit a page, but for those that are out of view.
    #[inline(never)]
    fn add(&mut self, figure: &Figure<'_>, content: Content<'_, '_>, key: u64, rect: Rect) {
        let (shown, side) = (self.shown(figure), self.largest_side());
        if rect.intersection(shown).is_empty() {
            return;
        }
        if rect.width.max(rect.height) <= side {
            return self.add_tile(figure, content, key, rect);
        }
        for y in (rect.y..rect.bottom()).step_by(side as usize) {
            for x in (rect.x..rect.right()).step_by(side as usize) {
                let tile = Rect::new(x, y, side, side).intersection(rect);
                if !tile.intersection(shown).is_empty() {
                    self.add_tile(figure, content, mix(key, pair([x - rect.x, y - rect.y])), tile);
                }
            }
        }
    }

    #[inline(always)]
    fn add_tile(&mut self, figure: &Figure<'_>, content: Content<'_, '_>, key: u64, tile: Rect) {
        let slot = self.cache.get(&key).or_else(|| self.upload(figure, content, key, tile));
        let Some(slot) = slot else { return };
        let [x, y] = figure.position;
        self.pass.draws.push(Draw {
            id: figure.id,
            position: [tile.x.wrapping_add(x), tile.y.wrapping_add(y)],
            source: [slot.x, slot.y, slot.width, slot.height].map(|value| value as u16),
            page: slot.page,
            opacity: figure.effects.opacity(),
            is_ground: figure.is_ground(),
        });
    }

    #[cold]
    fn upload(
        &mut self,
        figure: &Figure<'_>,
        content: Content<'_, '_>,
        key: u64,
        tile: Rect,
    ) -> Option<Slot> {
        let slot = self.place(key, tile).ok()?;
        let rect = Rect::new(slot.x as i32, slot.y as i32, slot.width, slot.height)
            .grown(self.cache.gutter());
        self.pass.patches.push((slot.page, rect, self.pass.pixels.len()));
        let alone;
        let located = match content {
            Content::Whole(located) => located,
            Content::Layer(found) => {
                alone = LocatedFigure::of_plain(*found);
                &alone
            }
        };
        self.append(figure, located, tile);
        for map in LightMap::ALL.into_iter().take(if self.options.maps { 2 } else { 0 }) {
            let layers: Vec<Layer> = located.layers.iter().map(|it| map.layer(*it.layer)).collect();
            let effects = map.effects(figure.effects);
            let figure = Figure::new(figure.pack, &layers, &effects);
            self.append(&figure, &located.with_layers(&layers), tile);
        }
        Some(slot)
    }

    /// Adds a tile of a figure to the pass's pixels, within a gutter.
    fn append(&mut self, figure: &Figure<'_>, located: &LocatedFigure<'_>, tile: Rect) {
        // The margin makes an outline right where a tile cuts the figure.
        self.flattener.flatten(figure.pack, located, figure.effects, tile.grown(1));
        let (rect, gutter) = (tile.grown(self.cache.gutter()), self.cache.gutter() as usize);
        let (start, stride) = (self.pass.pixels.len(), rect.width as usize);
        self.pass.pixels.resize(start + stride * rect.height as usize, 0);
        let pixels = &mut self.pass.pixels[start + gutter * stride + gutter..];
        self.flattener.whole.read_inner(pixels, stride, true);
    }

    fn place(&mut self, key: u64, Rect { width, height, .. }: Rect) -> Result<Slot, InsertError> {
        if self.options.single_pass {
            return self.cache.insert_over_budget(key, width, height);
        }
        self.cache.insert(key, width, height).or_else(|_| {
            self.flush();
            self.cache.next_pass();
            self.cache.insert(key, width, height)
        })
    }

    fn flush(&mut self) {
        (self.pass.page_count, self.pass.page_size) =
            (self.cache.page_count(), self.cache.page_size());
        (self.submit)(self.pass);
        self.pass.clear();
    }
}
