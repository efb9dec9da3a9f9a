//! One texture of the atlas: where each picture lies, and which have yet to be painted.

use godot::prelude::*;
use slab::Slab;
use spritedoll::atlas::{self, Allocation, Packer};
use spritedoll::{Figure, PictureError, Rect};
use spritedoll_render::internal::paint_with_ground;

use super::surface::{Patch, Surface};
use super::{Content, area};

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
    pub(super) fn paint(&mut self, errors: &mut Vec<PictureError>) {
        if !std::mem::take(&mut self.has_changed) {
            return self.surface.make_room(0);
        }
        let is_wiped = self.surface.resize(self.extent);
        let all = self.pictures.iter_mut().map(|(_, entry)| entry);
        let due = Vec::from_iter(all.filter(|entry| is_wiped || !entry.is_painted));
        self.surface.make_room(due.iter().map(|entry| area(entry.window)).sum());
        let mut patches = Vec::with_capacity(self.freed.len() + due.len());
        patches.extend(self.freed.drain(..).map(Patch::clearing));
        if let Some(mut writer) = self.surface.writer() {
            let (mut renderer, mut pixels) = (super::renderer(), Vec::new());
            for Entry { place, content, window, margin, is_painted } in due {
                let figure = Figure::new(&content.pack, &content.layers, &content.effects);
                pixels.resize(area(*window), 0);
                let painted = paint_with_ground(&mut renderer, &figure, *window, &mut pixels);
                let size = if painted.is_ok() { [window.width, window.height] } else { [0, 0] };
                errors.extend(painted.err());
                let (rect, start, margin) = (place.rect, writer.write(&pixels), *margin);
                patches.push(Patch { rect, start, size, margin });
                *is_painted = true;
            }
            writer.finish();
        }
        if !patches.is_empty() {
            self.surface.draw(&patches);
        }
    }
}
