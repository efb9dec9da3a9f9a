//! One texture of the atlas: where each picture lies, and which have yet to be painted.

use godot::prelude::*;
use slab::Slab;
use spritedoll::atlas::{self, Allocation, Packer};
use spritedoll::{Figure, PictureError, Rect};
use spritedoll_render::internal::image_with_ground;

use super::Content;
use super::surface::{Patch, Surface};

/// Many GPUs take no more. At four bytes a pixel it is the budget of 64 MiB.
pub(super) const SIDE: u32 = 4096;
/// A texture grows by this much, since growing means painting everything again.
const STEP: u32 = 512;

pub(super) struct Page {
    packer: Packer,
    pictures: Slab<Entry>,
    /// Places that have been given back. They are wiped, or a neighbour's shader could see into them.
    freed: Vec<atlas::Rect>,
    /// The size that holds every picture so far. A few dolls need only a corner.
    extent: [u32; 2],
    has_changed: bool,
    surface: Surface,
}

struct Entry {
    place: Allocation,
    content: Content,
    window: Rect,
    margin: u32,
    is_painted: bool,
}

impl Page {
    pub(super) fn new() -> Self {
        let (packer, surface, extent) = (Packer::new(SIDE, SIDE), Surface::new(), [STEP; 2]);
        let (pictures, freed) = Default::default();
        Self { packer, pictures, freed, extent, has_changed: false, surface }
    }

    pub(super) fn texture(&self) -> Rid {
        self.surface.texture()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.pictures.is_empty()
    }

    pub(super) fn bytes(&self) -> u64 {
        4 * u64::from(self.extent[0]) * u64::from(self.extent[1])
    }

    pub(super) fn staged_bytes(&self) -> u64 {
        self.surface.staged_bytes()
    }

    pub(super) fn reserve(&mut self, size: Rect) -> Option<Allocation> {
        self.packer.allocate(size.width, size.height).ok()
    }

    pub(super) fn add(
        &mut self,
        place: Allocation,
        content: Content,
        window: Rect,
        margin: u32,
    ) -> usize {
        let (atlas::Rect { x, y, width, height }, [right, bottom]) = (place.rect, self.extent);
        self.extent =
            [right.max(x + width), bottom.max(y + height)].map(|it| it.next_multiple_of(STEP));
        self.note_change();
        self.pictures.insert(Entry { place, content, window, margin, is_painted: false })
    }

    pub(super) fn change(&mut self, key: usize, change: impl FnOnce(&mut Content)) {
        change(&mut self.pictures[key].content);
        self.pictures[key].is_painted = false;
        self.note_change();
    }

    pub(super) fn remove(&mut self, key: usize) {
        self.freed.extend(self.packer.free(self.pictures.remove(key).place.id));
        // Nothing is painted while a window is minimised, and the list must not grow meanwhile.
        if self.freed.len() > 2 * self.pictures.capacity() {
            self.freed = vec![atlas::Rect { x: 0, y: 0, width: SIDE, height: SIDE }];
            self.pictures.iter_mut().for_each(|(_, entry)| entry.is_painted = false);
        }
        self.note_change();
    }

    fn note_change(&mut self) {
        if !std::mem::replace(&mut self.has_changed, true) {
            self.surface.ask_for_frame();
        }
    }

    /// Flattens each picture that has changed, and hands them all to the surface.
    pub(super) fn paint(&mut self, staged: &mut PackedByteArray, errors: &mut Vec<PictureError>) {
        if !std::mem::take(&mut self.has_changed) {
            return self.surface.rest();
        }
        let is_wiped = self.surface.resize(self.extent);
        let mut due = Vec::from_iter(
            self.pictures.iter_mut().map(|it| it.1).filter(|it| is_wiped || !it.is_painted),
        );
        let count = due.iter().map(|it| it.window.width as usize * it.window.height as usize).sum();
        staged.resize(self.surface.make_room(count));
        let (bytes, mut renderer, mut start) = (staged.as_mut_slice(), super::renderer(), 0);
        let mut patches = Vec::from_iter(self.freed.drain(..).map(Patch::clearing));
        for Entry { place, content, window, margin, is_painted } in &mut due {
            let figure = Figure::new(&content.pack, &content.layers, &content.effects);
            let mut patch = Patch::clearing(place.rect);
            match image_with_ground(&mut renderer, &figure, Some(*window)) {
                Ok((image, _)) => {
                    let pixels: &[u8] = bytemuck::cast_slice(image.pixels());
                    bytes[4 * start..][..pixels.len()].copy_from_slice(pixels);
                    patch = Patch {
                        start,
                        size: [window.width, window.height],
                        margin: *margin,
                        ..patch
                    };
                    start += image.pixels().len();
                }
                Err(error) => errors.push(error),
            }
            patches.push(patch);
            *is_painted = true;
        }
        self.surface.draw(staged, &patches);
    }
}
