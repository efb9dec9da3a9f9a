//! Each doll's current picture, flattened on the CPU and kept in a texture that all dolls share.
//!
//! Sharing lets Godot draw a crowd in one batch. A picture keeps its place for a whole action, so a
//! new frame changes only the texture, and no node has to be drawn again.

mod page;
mod staging;
mod surface;

use std::collections::HashSet;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use godot::classes::{DisplayServer, RenderingServer};
use godot::prelude::*;
use slab::Slab;
use spritedoll::{Effects, Layers, Pack, Rect, Renderer};

use crate::{Service, report};
use page::{Page, SIDE};

/// The clear pixels that every picture has round it, and a doll's `padding` unless it is changed.
pub(crate) const PADDING: u32 = 4;

static RENDERER: LazyLock<Mutex<Renderer>> = LazyLock::new(Mutex::default);
static PAINTER: Service = Service::new();
static ATLAS: LazyLock<Mutex<Atlas>> = LazyLock::new(Mutex::default);

pub(crate) fn renderer() -> MutexGuard<'static, Renderer> {
    RENDERER.lock().unwrap_or_else(PoisonError::into_inner)
}

fn atlas() -> MutexGuard<'static, Atlas> {
    ATLAS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether Godot draws anything at all. A server decodes no art.
pub(crate) fn are_seen() -> bool {
    static ARE_SEEN: LazyLock<bool> =
        LazyLock::new(|| DisplayServer::singleton().get_name() != "headless");
    *ARE_SEEN
}

#[derive(Default)]
struct Atlas {
    pages: Slab<Page>,
    /// What has been reported, since a crowd would say it again on every frame.
    told: HashSet<String>,
}

fn area(rect: Rect) -> usize {
    rect.width as usize * rect.height as usize
}

/// What a picture shows.
pub(crate) struct Content {
    pub(crate) pack: Pack,
    pub(crate) layers: Layers,
    pub(crate) effects: Effects,
}

/// A place in the atlas, which is given back when this is dropped.
pub(crate) struct Picture {
    page: usize,
    key: usize,
    /// What it shows, from its figure's origin.
    window: Rect,
    padding: u32,
    pub(crate) texture: Rid,
    /// The window and its padding, in the texture.
    pub(crate) source: Rect,
}

impl Picture {
    /// A picture of what lies within `window`. It is `old` again, if that suits.
    pub(crate) fn new(
        old: Option<Self>,
        content: Content,
        window: Rect,
        padding: u32,
    ) -> Option<Self> {
        if let Some(old) = old.filter(|old| old.suits(window, padding)) {
            atlas().pages[old.page].change(old.key, |own| *own = content);
            return Some(old);
        }
        // A shader that outlines the padding looks as far again, where a neighbour's padding begins.
        let margin = (2 * padding).saturating_sub(PADDING).max(PADDING);
        let (slot, mut atlas) = (window.grown(margin), atlas());
        if slot.width.max(slot.height) > SIDE {
            let (width, height) = (slot.width, slot.height);
            atlas.tell(format!("a doll needs {width}x{height} pixels, past the limit of {SIDE} on a side; use smaller art"));
            return None;
        }
        PAINTER.start(DollPainter::start);
        let found = atlas.pages.iter_mut().find_map(|(at, page)| Some((at, page.reserve(slot)?)));
        let (page, place) = found.or_else(|| atlas.reserve_on_new_page(slot))?;
        let key = atlas.pages[page].add(place, content, window, margin);
        let source = Rect { x: place.rect.x as i32, y: place.rect.y as i32, ..window };
        let source = source.moved([margin as i32; 2]).grown(padding);
        Some(Self { page, key, window, padding, texture: atlas.pages[page].texture(), source })
    }

    /// Whether it holds a window without much waste.
    fn suits(&self, window: Rect, padding: u32) -> bool {
        let is_snug = 4 * area(self.window) <= 5 * area(window);
        self.padding == padding && self.window.union(window) == self.window && is_snug
    }

    /// Where [`source`](Self::source) goes, from its figure's origin.
    pub(crate) fn rect(&self) -> Rect {
        self.window.grown(self.padding)
    }

    /// Shows other layers, which have to lie within its window.
    pub(crate) fn show(&self, fill: impl FnOnce(&mut Layers)) {
        atlas().pages[self.page].change(self.key, |own| {
            own.layers.clear();
            fill(&mut own.layers);
        });
    }
}

impl Drop for Picture {
    fn drop(&mut self) {
        let pages = &mut atlas().pages;
        // A node that was leaked outlives the pages.
        if let Some(page) = pages.get_mut(self.page) {
            page.remove(self.key);
        }
    }
}

impl Atlas {
    fn reserve_on_new_page(
        &mut self,
        slot: Rect,
    ) -> Option<(usize, spritedoll::atlas::Allocation)> {
        if !self.pages.is_empty() {
            self.tell("the dolls that are shown need more than the 64 MiB of one page, so there are more pages for now; hide those that are far from view".to_owned());
        }
        let page = self.pages.insert(Page::new());
        Some((page, self.pages[page].reserve(slot)?))
    }

    fn tell(&mut self, message: String) {
        if self.told.insert(message.clone()) {
            report::warning("spritedoll", message);
        }
    }
}

/// Reports art that cannot be drawn, once.
pub(crate) fn tell(error: impl ToString) {
    if atlas().told.insert(error.to_string()) {
        report::error("spritedoll", error.to_string());
    }
}

/// The bytes of the pages, of what is on its way to them, and of decoded art.
pub(crate) fn bytes() -> [u64; 3] {
    let sum = |of: fn(&Page) -> u64| atlas().pages.iter().map(|(_, page)| of(page)).sum();
    let (pages, staged) = (sum(Page::bytes), sum(Page::staged_bytes));
    [pages, staged, renderer().store().bytes()]
}

pub(crate) fn stop() {
    PAINTER.stop();
    *atlas() = Atlas::default();
}

/// Paints what has changed, once, just before Godot draws a frame.
#[derive(GodotClass)]
#[class(base = Object, tool, internal, init)]
struct DollPainter;

#[godot_api]
impl DollPainter {
    fn start() -> Gd<Object> {
        let painter = Self::new_alloc();
        RenderingServer::singleton().connect("frame_pre_draw", &painter.callable("paint"));
        painter.upcast()
    }

    #[func]
    fn paint(&self) {
        let mut errors = Vec::new();
        atlas().pages.retain(|_, page| {
            page.paint(&mut errors);
            !page.is_empty()
        });
        errors.into_iter().for_each(tell);
    }
}
