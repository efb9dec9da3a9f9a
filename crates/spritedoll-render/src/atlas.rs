//! Turns a frame into passes of atlas patches and draws.

use crate::flatten::Flattener;
use crate::pass::{Draw, Pass, PassOptions};
use crate::shape::{Piece, Shape, each_shape};
use spritedoll_atlas::{AtlasCache, InsertError, Slot};
use spritedoll_model::hash::{mix, mix_all};
use spritedoll_model::{Effects, Figure, Frame, Rect};
use spritedoll_store::Store;

pub(crate) struct Lister<'a> {
    pub(crate) cache: &'a mut AtlasCache<u64>,
    pub(crate) flattener: &'a mut Flattener,
    pub(crate) pass: &'a mut Pass,
    pub(crate) options: PassOptions,
    pub(crate) submit: &'a mut dyn FnMut(&Pass),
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

impl Lister<'_> {
    pub(crate) fn list(&mut self, store: &Store, frame: &Frame) {
        self.cache.begin_frame();
        self.pass.clear();
        self.pass.view = frame.view();
        each_shape(
            store,
            frame,
            frame.view().world_rect(),
            &[],
            |_| {},
            |figure, shape, local| {
                let is_exact = shape.is_plain && !shape.is_soft && *figure.effects == Effects::NONE;
                if is_exact && !self.options.whole_figures {
                    for piece in shape.pieces.iter().filter(|piece| !piece.rect.is_empty()) {
                        self.add(
                            figure,
                            Content::Layer(piece),
                            piece.layer.key(piece.cell.key),
                            piece.rect,
                            local,
                        );
                    }
                } else {
                    // Measured from the picture's corner, so that moving all layers together still hits.
                    let corner = [-shape.rect.x, -shape.rect.y];
                    let key = shape.pieces.iter().fold(figure.effects.key(), |key, piece| {
                        let rect = piece.rect.moved(corner);
                        mix_all(
                            key,
                            [
                                piece.layer.key(piece.cell.key) ^ u64::from(piece.layer.masks()),
                                pair([rect.x, rect.y]),
                            ],
                        )
                    });
                    self.add(figure, Content::Whole(shape), key, shape.rect, local);
                }
            },
        );
        self.flush();
    }

    #[inline]
    fn add(
        &mut self,
        figure: &Figure<'_>,
        content: Content<'_, '_>,
        key: u64,
        rect: Rect,
        shown: Rect,
    ) {
        let side = self
            .cache
            .page_size()
            .saturating_sub(2 * self.cache.gutter())
            .clamp(1, u16::MAX.into());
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

    #[inline]
    fn add_tile(&mut self, figure: &Figure<'_>, content: Content<'_, '_>, key: u64, tile: Rect) {
        let Some(slot) = self.cache.get(&key).or_else(|| self.upload(figure, content, key, tile))
        else {
            return;
        };
        let world = tile.moved(figure.position);
        self.pass.draws.push(Draw {
            id: figure.id,
            position: [world.x, world.y],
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
                self.flattener.stamp(figure.pack, piece, window);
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
