//! Turns a frame into passes of atlas patches and draws.

use crate::flatten::Flattener;
use crate::pass::{Draw, Pass, PassOptions};
use crate::shape::{Piece, Shape, drawn_rect};
use crate::sheets::Sheets;
use crate::stages::Stages;
use spritedoll_atlas::{AtlasCache, InsertError, Slot};
use spritedoll_kernels::planar::prefetch_one;
use spritedoll_model::hash::{mix, mix_all};
use spritedoll_model::{Effects, Figure, Frame, Rect};

pub(crate) struct Lister<'a> {
    pub(crate) cache: &'a mut AtlasCache<u64>,
    pub(crate) flattener: &'a mut Flattener,
    pub(crate) pass: &'a mut Pass,
    pub(crate) options: PassOptions,
    pub(crate) submit: &'a mut dyn FnMut(&Pass),
    pub(crate) sheets: &'a Sheets,
    /// The view, in the world.
    pub(crate) area: Rect,
    /// Where a figure can stand with each of its layers wholly in view and no larger than a page.
    pub(crate) inner: Rect,
}

/// What goes into a cell of the atlas.
#[derive(Clone, Copy)]
enum Content<'a, 'b> {
    Layer(&'a Piece<'b>),
    Whole(&'a Shape<'b>),
}

fn pair([x, y]: [i32; 2]) -> u64 {
    u64::from(x as u32) << 32 | u64::from(y as u32)
}

/// Names a figure's picture. It is measured from the picture's corner, so that moving all layers
/// together keeps the name.
fn key_of_whole(effects: &Effects, shape: &Shape<'_>) -> u64 {
    let corner = [-shape.rect.x, -shape.rect.y];
    shape.pieces.iter().fold(effects.key(), |key, piece| {
        let rect = piece.rect.moved(corner);
        mix_all(key, [piece.layer.key(piece.cell.key), pair([rect.x, rect.y])])
    })
}

impl<'a> Stages<'a> for Lister<'a> {
    #[inline]
    fn locate(&mut self, figure: &Figure<'a>, shape: &mut Shape<'a>) -> bool {
        let sheets = self.sheets.of(figure.pack);
        figure.effects.opacity() > 0 && shape.locate(figure, &[], |sheet| sheets.cells(sheet))
    }

    #[inline]
    fn prepare(&mut self, figure: &Figure<'a>, shape: &mut Shape<'a>) -> bool {
        let mut is_exact = !self.options.whole_figures && *figure.effects == Effects::NONE;
        if is_exact {
            for Piece { layer, cell, .. } in &shape.pieces {
                is_exact &= layer.is_plain() & !cell.art.is_soft();
                prefetch_one(self.cache.home(&layer.key(cell.key)));
            }
        }
        shape.key = None;
        if !is_exact && shape.measure(figure) {
            let key = key_of_whole(figure.effects, shape);
            prefetch_one(self.cache.home(shape.key.insert(key)));
        }
        is_exact || shape.key.is_some()
    }

    #[inline]
    fn finish(&mut self, figure: &Figure<'a>, shape: &Shape<'a>) {
        if let Some(key) = shape.key {
            return self.add(figure, Content::Whole(shape), key, shape.rect);
        }
        let is_inside = self.inner.contains(figure.position);
        for piece in &shape.pieces {
            let (rect, key) =
                (drawn_rect(piece.layer, &piece.cell.art), piece.layer.key(piece.cell.key));
            if is_inside && rect.width > 0 {
                self.add_tile(figure, Content::Layer(piece), key, rect);
            } else {
                self.add(figure, Content::Layer(piece), key, rect);
            }
        }
    }
}

impl<'a> Lister<'a> {
    pub(crate) fn list(&mut self, frame: &'a Frame) {
        self.cache.begin_frame();
        self.pass.clear();
        self.pass.view = frame.view();
        let (area, reach) = (self.area, frame.reach());
        if reach.width.max(reach.height) <= self.largest_side() {
            let [left, top] = [area.x.saturating_sub(reach.x), area.y.saturating_sub(reach.y)];
            let right = area.right().saturating_sub(reach.right());
            self.inner =
                Rect::from_edges(left, top, right, area.bottom().saturating_sub(reach.bottom()));
        }
        self.run(frame.figures_near(area));
        self.flush();
    }

    /// Of a picture that fits a page.
    fn largest_side(&self) -> u32 {
        let gutters = self.cache.gutter().saturating_mul(2);
        self.cache.page_size().saturating_sub(gutters).clamp(1, u16::MAX.into())
    }

    /// Adds a picture in tiles that each fit a page, but for those that are out of view.
    #[inline(never)]
    fn add(&mut self, figure: &Figure<'_>, content: Content<'_, '_>, key: u64, rect: Rect) {
        let side = self.largest_side();
        let shown = self.area.moved(figure.position.map(i32::saturating_neg));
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
        let Some(slot) = self.cache.get(&key).or_else(|| self.upload(figure, content, key, tile))
        else {
            return;
        };
        self.pass.draws.push(Draw {
            id: figure.id,
            position: [
                tile.x.wrapping_add(figure.position[0]),
                tile.y.wrapping_add(figure.position[1]),
            ],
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
        // The margin makes an outline right where a tile cuts the figure.
        let window = tile.grown(1);
        match content {
            Content::Whole(shape) => {
                self.flattener.flatten(figure.pack, shape, figure.effects, window)
            }
            Content::Layer(piece) => {
                self.flattener.whole.reset(window.width, window.height);
                let rect = drawn_rect(piece.layer, &piece.cell.art);
                self.flattener.stamp(figure.pack, &Piece { rect, ..*piece }, window);
            }
        }
        let rect = Rect::new(slot.x as i32, slot.y as i32, slot.width, slot.height)
            .grown(self.cache.gutter());
        let (start, stride, gutter) =
            (self.pass.pixels.len(), rect.width as usize, self.cache.gutter() as usize);
        self.pass.pixels.resize(start + stride * rect.height as usize, 0);
        let pixels = &mut self.pass.pixels[start + gutter * stride + gutter..];
        self.flattener.whole.read_inner(pixels, stride, true);
        self.pass.patches.push((slot.page, rect, start));
        Some(slot)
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
