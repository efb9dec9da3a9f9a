//! One texture of the atlas, and which parts of it are taken.

use spritedoll::atlas::{self, Allocation, Packer};
use spritedoll::{LightMap, Pack, Rect};

use super::maps::{MapSurface, Textures};
use super::surface::{Patch, Surface};

/// Many GPUs take no more. At four bytes a pixel it is the budget of 64 MiB.
pub(super) const SIDE: u32 = 4096;
/// A texture grows by this much, since growing means painting everything again.
pub(super) const STEP: u32 = 512;
/// Nothing is painted while a window is minimised, so the list of freed places needs a limit.
const MOST_FREED: usize = 1 << 16;

pub(super) struct Page {
    packer: Packer,
    /// Places that have been given back. They are wiped, or a neighbour's shader could see into them.
    freed: Vec<atlas::Rect>,
    /// The size that holds every picture so far. A few dolls need only a corner.
    extent: [u32; 2],
    has_changed: bool,
    needs_wiping: bool,
    /// They refer to `surface`, and so are dropped first.
    maps: Vec<MapSurface>,
    surface: Surface,
}

impl Page {
    pub(super) fn new() -> Self {
        let (packer, surface, extent) = (Packer::new(SIDE, SIDE), Surface::new(), [STEP; 2]);
        let (freed, has_changed, needs_wiping, maps) = Default::default();
        Self { packer, freed, extent, has_changed, needs_wiping, maps, surface }
    }

    /// What the pictures of a pack are drawn with.
    pub(super) fn textures(&mut self, pack: &Pack) -> Textures {
        let mut textures = Textures { lit: self.surface.texture, glow: None };
        for map in pack.light_maps() {
            let at = self.maps.iter().position(|it| it.map == map).unwrap_or_else(|| {
                self.maps.push(MapSurface::new(map, self.surface.texture));
                self.needs_wiping = true;
                self.note_change();
                self.maps.len() - 1
            });
            let MapSurface { surface, handle, .. } = &self.maps[at];
            match map {
                LightMap::Normal => textures.lit = *handle,
                LightMap::Emission => textures.glow = Some((surface.texture, *handle)),
            }
        }
        textures
    }

    /// Gives back the memory of each map that no picture needs.
    pub(super) fn keep_maps(&mut self, is_needed: impl Fn(LightMap) -> bool) {
        self.maps.retain(|it| is_needed(it.map));
    }

    /// That of its colours, and then that of each of its maps.
    pub(super) fn surfaces(&mut self) -> impl Iterator<Item = (Option<LightMap>, &mut Surface)> {
        let maps = self.maps.iter_mut().map(|it| (Some(it.map), &mut it.surface));
        [(None, &mut self.surface)].into_iter().chain(maps)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.packer.is_empty()
    }

    pub(super) fn area(&self) -> usize {
        self.extent[0] as usize * self.extent[1] as usize
    }

    /// With those of its maps.
    pub(super) fn pixels(&self) -> usize {
        self.area() * (1 + self.maps.len())
    }

    pub(super) fn staged_pixels(&self) -> usize {
        let maps = self.maps.iter().map(|it| &it.surface);
        maps.chain([&self.surface]).map(Surface::staged_pixels).sum()
    }

    pub(super) fn allocate(&mut self, size: Rect) -> Option<Allocation> {
        let place = self.packer.allocate(size.width, size.height).ok()?;
        let (atlas::Rect { x, y, width, height }, [right, bottom]) = (place.rect, self.extent);
        self.extent =
            [right.max(x + width), bottom.max(y + height)].map(|it| it.next_multiple_of(STEP));
        self.note_change();
        Some(place)
    }

    pub(super) fn free(&mut self, place: Allocation) {
        let freed = self.packer.free(place.id);
        self.needs_wiping |= self.freed.len() == MOST_FREED;
        self.freed.extend(freed.filter(|_| !self.needs_wiping));
        self.note_change();
    }

    pub(super) fn clear(&mut self) {
        self.packer.clear();
        (self.extent, self.needs_wiping) = ([STEP; 2], true);
        self.note_change();
    }

    pub(super) fn note_change(&mut self) {
        if !std::mem::replace(&mut self.has_changed, true) {
            self.surface.ask_for_frame();
        }
    }

    /// Starts a frame. If anything has changed, says whether every picture has to be painted again.
    pub(super) fn begin(&mut self) -> Option<bool> {
        if !std::mem::take(&mut self.has_changed) {
            self.surfaces().for_each(|(_, surface)| _ = surface.stage(0));
            return None;
        }
        let is_wiped = std::mem::take(&mut self.needs_wiping) || self.surface.size != self.extent;
        if is_wiped {
            self.freed.clear();
            self.maps.iter().for_each(MapSurface::pair_normals);
            let size = self.extent;
            self.surfaces().for_each(|(_, surface)| surface.wipe(size));
        }
        Some(is_wiped)
    }

    /// What wipes the places that have been given back since this was last asked.
    pub(super) fn take_freed(&mut self) -> Vec<Patch> {
        self.freed.drain(..).map(Patch::clearing).collect()
    }
}
