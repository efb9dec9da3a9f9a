//! Where each picture lies, and which have yet to be painted.

use std::cmp::Reverse;

use godot::classes::CanvasItem;
use godot::prelude::*;
use slab::Slab;
use spritedoll::atlas::Allocation;
use spritedoll::{Figure, LightMap, PictureError, Rect, Renderer};
use spritedoll_render::internal::{as_map, paint_with_ground};

use super::page::{Page, SIDE, STEP};
use super::surface::Patch;
use super::{Content, Textures, area};
use crate::report;

const PAGE_AREA: usize = (SIDE * SIDE) as usize;

#[derive(Default)]
pub(super) struct Atlas {
    entries: Slab<Entry>,
    pages: Vec<Page>,
    /// The pixels that the entries take, and those that have been given back since the last repacking.
    used: usize,
    freed: usize,
}

pub(super) struct Entry {
    content: Content,
    window: Rect,
    margin: u32,
    place: Option<(usize, Allocation)>,
    is_painted: bool,
}

impl Entry {
    pub(super) fn new(content: Content, window: Rect, margin: u32) -> Self {
        Self { content, window, margin, place: None, is_painted: false }
    }

    fn size(&self) -> Rect {
        self.window.grown(self.margin)
    }

    /// Makes `pixels` those of its window: its colours, or one of its maps.
    fn paint(
        &self,
        map: Option<LightMap>,
        renderer: &mut Renderer,
        pixels: &mut Vec<u32>,
    ) -> Result<(), PictureError> {
        let figure = Figure::new(&self.content.pack, &self.content.layers, &self.content.effects);
        pixels.resize(area(self.window), 0);
        let mut paint =
            |figure: &Figure<'_>| paint_with_ground(renderer, figure, self.window, pixels);
        match map {
            None => paint(&figure),
            Some(map) => as_map(&figure, map, paint),
        }
    }
}

impl Atlas {
    /// The pixels of the pages, and of their staging.
    pub(super) fn pixels(&self) -> [usize; 2] {
        [Page::pixels, Page::staged_pixels].map(|count| self.pages.iter().map(count).sum())
    }

    /// It has to fit a page. Call this only while Godot is drawing nodes, since others may move.
    pub(super) fn insert(&mut self, entry: Entry) -> usize {
        self.used += area(entry.size());
        let key = self.entries.insert(entry);
        match self.place(key) {
            None if self.has_churned() && !self.pages.is_empty() => self.repack(),
            None => self.place_on_new_page(key),
            Some(()) => {}
        }
        key
    }

    pub(super) fn remove(&mut self, key: usize) {
        // A node that was leaked outlives the atlas.
        let Some(entry) = self.entries.try_remove(key) else { return };
        (self.used, self.freed) = (self.used - area(entry.size()), self.freed + area(entry.size()));
        entry.place.inspect(|&(page, place)| self.pages[page].free(place));
    }

    /// An entry's textures, and where its window is in those.
    pub(super) fn find(&mut self, key: usize) -> (Textures, Rect) {
        let Entry { window, margin, place, ref content, .. } = self.entries[key];
        let none = Textures { lit: Rid::Invalid, glow: None };
        place.map_or((none, window), |(page, Allocation { rect, .. })| {
            let (x, y) = ((rect.x + margin) as i32, (rect.y + margin) as i32);
            (self.pages[page].textures(&content.pack), Rect { x, y, ..window })
        })
    }

    /// What an entry shows, to be painted again.
    pub(super) fn change(&mut self, key: usize) -> &mut Content {
        let entry = &mut self.entries[key];
        entry.is_painted = false;
        entry.place.inspect(|&(page, _)| self.pages[page].note_change());
        &mut entry.content
    }

    fn place(&mut self, key: usize) -> Option<()> {
        let (entry, mut pages) = (&mut self.entries[key], self.pages.iter_mut().enumerate());
        entry.place = pages.find_map(|(at, page)| Some((at, page.allocate(entry.size())?)));
        entry.place.map(drop)
    }

    fn place_on_new_page(&mut self, key: usize) {
        if !self.pages.is_empty() {
            let problem = "the dolls that are shown need more than the 64 MiB of one page";
            report::warning_once(format!("{problem}; hide those that are far from view"));
        }
        self.pages.push(Page::new());
        self.place(key);
    }

    /// Repacking draws every doll again, so it waits until that is a small share of the work done.
    fn has_churned(&self) -> bool {
        2 * self.freed >= self.used
    }

    /// Whether repacking would give back much memory.
    pub(super) fn is_wasteful(&self) -> bool {
        let held: usize = self.pages.iter().map(Page::area).sum();
        let is_sparse = held > 2 * self.used + (SIDE * STEP) as usize;
        let would_fit_one = self.pages.len() > 1 && 4 * self.used <= 3 * PAGE_AREA;
        (is_sparse || would_fit_one) && self.has_churned()
    }

    /// Closes the gaps that pictures of other sizes have left.
    pub(super) fn repack(&mut self) {
        self.pages.iter_mut().for_each(Page::clear);
        self.freed = 0;
        let mut keys = Vec::from_iter(self.entries.iter().map(|(key, _)| key));
        keys.sort_by_key(|&key| Reverse(self.entries[key].size().height));
        for key in keys {
            self.place(key).unwrap_or_else(|| self.place_on_new_page(key));
            if let Ok(mut node) = Gd::<CanvasItem>::try_from_instance_id(self.change(key).owner) {
                node.queue_redraw();
            }
        }
    }

    /// Flattens each picture that has changed, and hands them all to their pages.
    pub(super) fn paint(&mut self) -> Vec<PictureError> {
        while self.pages.pop_if(|page| page.is_empty()).is_some() {}
        let (mut renderer, mut pixels, mut errors) = (super::renderer(), Vec::new(), Vec::new());
        for (at, page) in self.pages.iter_mut().enumerate() {
            let Some(is_wiped) = page.begin() else { continue };
            page.keep_maps(|map| {
                let is_here = |entry: &Entry| entry.place.is_some_and(|place| place.0 == at);
                self.entries.iter().any(|(_, it)| is_here(it) && it.content.pack.has_map(map))
            });
            let own = self.entries.iter_mut().filter_map(|(_, entry)| {
                let (_, place) = entry.place.filter(|place| place.0 == at)?;
                let was_painted = std::mem::replace(&mut entry.is_painted, true);
                (is_wiped || !was_painted).then_some((&*entry, place.rect))
            });
            let (due, freed) = (Vec::from_iter(own), page.take_freed());
            for (map, surface) in page.surfaces() {
                let has_map =
                    |it: &&(&Entry, _)| map.is_none_or(|map| it.0.content.pack.has_map(map));
                let (due, mut patches) = (due.iter().filter(has_map), freed.clone());
                if let Some(mut writer) =
                    surface.stage(due.clone().map(|it| area(it.0.window)).sum())
                {
                    for &(entry, rect) in due {
                        let Entry { window, margin, .. } = *entry;
                        let painted = entry.paint(map, &mut renderer, &mut pixels);
                        let size =
                            if painted.is_ok() { [window.width, window.height] } else { [0, 0] };
                        errors.extend(painted.err());
                        patches.push(Patch { rect, start: writer.write(&pixels), size, margin });
                    }
                    writer.finish();
                }
                surface.draw(&patches);
            }
        }
        errors
    }
}
