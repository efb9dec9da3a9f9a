//! Each doll's current picture, flattened on the CPU and kept in a texture that all dolls share.
//!
//! Sharing lets Godot draw a crowd in one batch. A picture keeps its place for a whole action, so a
//! new frame changes only the texture, and no node has to be drawn again.

mod atlas;
mod maps;
mod page;
mod painter;
mod staging;
mod surface;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use godot::classes::DisplayServer;
use godot::prelude::*;
use spritedoll::{Effects, Layers, Pack, Rect, Renderer};

use atlas::{Atlas, Entry};
pub(crate) use maps::Textures;
use page::SIDE;

/// The clear pixels that every picture has round it, and a doll's `padding` unless it is changed.
pub(crate) const PADDING: u32 = 4;

static RENDERER: LazyLock<Mutex<Renderer>> = LazyLock::new(Mutex::default);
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

/// The bytes of the pages, of what is on its way to them, and of decoded art.
pub(crate) fn bytes() -> [usize; 3] {
    let [pages, staged] = atlas().pixels();
    [4 * pages, 4 * staged, renderer().store().bytes() as usize]
}

pub(crate) fn stop() {
    painter::stop();
    *atlas() = Atlas::default();
}

fn area(rect: Rect) -> usize {
    rect.width as usize * rect.height as usize
}

/// What a picture shows, and whose it is.
pub(crate) struct Content {
    /// The node to draw again if the picture has to move.
    pub(crate) owner: InstanceId,
    pub(crate) pack: Pack,
    pub(crate) layers: Layers,
    pub(crate) effects: Effects,
}

/// A place in the atlas, which is given back when this is dropped.
pub(crate) struct Picture {
    key: usize,
    /// What it has room for, from its figure's origin.
    pub(crate) window: Rect,
    /// The smallest area that has been needed of that.
    least: usize,
    padding: u32,
}

impl Picture {
    /// A picture of what lies within `needed`. While that wastes little, it also has room for all that
    /// `old` had, so that a doll which turns or stops settles on one place.
    pub(crate) fn new(
        old: Option<Self>,
        content: Content,
        needed: Rect,
        padding: u32,
    ) -> Option<Self> {
        let (mut window, mut least) = (needed, area(needed));
        if let Some(mut old) = old.filter(|old| old.padding == padding) {
            let (both, smallest) = (old.window.union(needed), old.least.min(least));
            if 3 * area(both) <= 4 * smallest {
                (window, least) = (both, smallest);
            }
            if window == old.window {
                *atlas().change(old.key) = content;
                old.least = least;
                return Some(old);
            }
        }
        // A shader that outlines the padding looks as far again, where a neighbour's padding begins.
        let margin = (2 * padding).saturating_sub(PADDING).max(PADDING);
        let Rect { width, height, .. } = window.grown(margin);
        if width.max(height) > SIDE {
            let problem = format!("a doll needs {width}x{height} pixels");
            crate::report::error_once(format!(
                "{problem}, past the limit of {SIDE}; use smaller art or less padding"
            ));
            return None;
        }
        painter::start();
        Some(Self {
            key: atlas().insert(Entry::new(content, window, margin)),
            window,
            least,
            padding,
        })
    }

    /// Its textures now, and the part of those which goes on [`rect`](Self::rect).
    pub(crate) fn source(&self) -> (Textures, Rect) {
        let (textures, window) = atlas().find(self.key);
        (textures, window.grown(self.padding))
    }

    /// Its window and its padding, from its figure's origin.
    pub(crate) fn rect(&self) -> Rect {
        self.window.grown(self.padding)
    }

    /// Shows other layers, which have to lie within its window.
    pub(crate) fn show(&self, fill: impl FnOnce(&mut Layers)) {
        let mut atlas = atlas();
        let layers = &mut atlas.change(self.key).layers;
        layers.clear();
        fill(layers);
    }
}

impl Drop for Picture {
    fn drop(&mut self) {
        atlas().remove(self.key);
    }
}
