//! A doll's picture, its glow, and its shadow's if that is apart, on Godot's canvas.

use godot::classes::canvas_item::TextureFilter;
use godot::classes::rendering_server::CanvasItemTextureFilter;
use godot::classes::{CanvasItem, RenderingServer};
use godot::prelude::*;
use spritedoll::{Effects, Figure, Layer, Layers, LightMap, Outline, Pose, Rect};
use spritedoll_binding::Played;
use spritedoll_model::internal::split_ground;
use spritedoll_render::internal::loose_bounds;

use super::Doll2D;
use crate::convert::{our_color, rect2};
use crate::pictures::{self, Content, Picture};
use crate::report;

/// A second track makes a new row on each of its frames, so only this many are remembered.
const MOST_ROWS: usize = 16;

#[derive(Default)]
pub(super) struct Drawn {
    body: Option<Picture>,
    shadow: Option<Picture>,
    shadow_item: Option<BareItem>,
    glow_item: Option<BareItem>,
    /// The first pose of each row of frames that its pictures have room for.
    rows: Vec<Pose>,
    /// Whether the present pose is in one of those.
    is_current: bool,
}

impl Drawn {
    /// Notes that the node has to be drawn again, and says whether Godot needs to be told.
    pub(super) fn outdate(&mut self) -> bool {
        self.rows.clear();
        std::mem::take(&mut self.is_current)
    }

    /// Shows another pose. If there may be no room for it, says that the node has to be drawn again.
    pub(super) fn show(&mut self, played: Played<'_>, pose: &Pose, is_same_row: bool) -> bool {
        if !is_same_row && !self.rows.contains(&pose.clone().with_frame(0)) {
            return std::mem::take(&mut self.is_current);
        }
        match (&self.shadow, &self.body) {
            _ if !self.is_current => {}
            (None, Some(body)) => body.show(|layers| played.layers(pose, layers)),
            (None, None) => {}
            (shadow, body) => {
                for (picture, part) in [shadow, body].into_iter().zip(parts(played, pose, true)) {
                    picture.as_ref().inspect(|picture| picture.show(|layers| *layers = part));
                }
            }
        }
        false
    }
}

/// A canvas item with no node, so that the scene stays as its author made it.
struct BareItem(Rid);

impl BareItem {
    /// An empty child of a node, which is the `old` one if there is one.
    fn under(node: &CanvasItem, old: Option<Self>) -> Self {
        let mut server = RenderingServer::singleton();
        let item = old.unwrap_or_else(|| Self(server.canvas_item_create()));
        server.canvas_item_clear(item.0);
        server.canvas_item_set_parent(item.0, node.get_canvas_item());
        server.canvas_item_set_light_mask(item.0, node.get_light_mask());
        server.canvas_item_set_visibility_layer(item.0, node.get_visibility_layer());
        server.canvas_item_set_default_texture_filter(item.0, filter_of(node));
        item
    }
}

impl Drop for BareItem {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}

#[godot_api(secondary)]
impl Doll2D {
    /// A rectangle round all that it draws on this frame, in its own space.
    #[func]
    fn get_rect(&self) -> Rect2 {
        let (act, effects) = (self.act.lock(), self.effects());
        let Some((played, pose)) = act.shown() else { return Rect2::default() };
        let [_, layers] = parts(played, pose, false);
        let bounds = pictures::renderer().bounds(&Figure::new(played.pack(), &layers, &effects));
        bounds.map(|rect| self.placed_rect(rect).abs()).unwrap_or_default()
    }

    /// Whether it draws on a point of its own space. Its shadow does not count.
    #[func]
    fn is_pixel_opaque(&self, point: Vector2) -> bool {
        let act = self.act.lock();
        let Some((played, pose)) = act.shown() else { return false };
        let point = (point - self.offset).floor();
        let dot =
            Rect::new(point.x as i32, point.y as i32, 1, 1).flipped([self.flip_h, self.flip_v]);
        let ([_, layers], effects) = (parts(played, pose, true), self.effects());
        let image = pictures::renderer().image(&Figure::new(played.pack(), &layers, &effects), dot);
        image.is_ok_and(|image| image.get(0, 0) != 0)
    }

    /// The bytes that all dolls take together: their `pictures`, the `staging` that new ones pass
    /// through, and the decoded `art`.
    #[func]
    fn get_memory_usage() -> VarDictionary {
        let [pictures, staging, art] = pictures::bytes().map(|bytes| bytes as i64);
        vdict! { "pictures" => pictures, "staging" => staging, "art" => art }
    }
}

/// The layers of the shadow's own picture, if it is apart, and of the doll's.
fn parts(played: Played<'_>, pose: &Pose, is_apart: bool) -> [Layers; 2] {
    let [mut ground, mut rest] = [Layers::new(), Layers::new()];
    played.layers(pose, &mut rest);
    if is_apart {
        let count = split_ground(&mut rest);
        std::mem::swap(&mut ground, &mut rest);
        rest.extend_from_slice(&ground[count..]);
        ground.truncate(count);
    }
    [ground, rest]
}

impl Doll2D {
    pub(super) fn effects(&self) -> Effects {
        Effects::NONE
            .with_outline(self.outlined.then(|| Outline::new(our_color(self.outline_color))))
    }

    pub(super) fn drop_pictures(&mut self) {
        self.act.lock().drawn = Drawn::default();
        // The item must not go on showing a place that another doll may be given.
        RenderingServer::singleton().canvas_item_clear(self.base().get_canvas_item());
    }

    /// On a server no doll is ever current, so none asks to be drawn again.
    pub(super) fn draw_pictures(&self) {
        if !pictures::are_seen() {
            return;
        }
        let (mut act, effects) = (self.act.lock(), self.effects());
        let Drawn { body, shadow, shadow_item, glow_item, mut rows, .. } =
            std::mem::take(&mut act.drawn);
        let windows = |both: [&Option<Picture>; 2]| {
            both.map(|it| it.as_ref().map(|it| it.window).unwrap_or_default())
        };
        let before = windows([&shadow, &body]);
        act.drawn.is_current = true;
        let Some((played, pose)) = act.shown() else { return };
        let mut row = [Layers::new(), Layers::new()];
        for pose in (0..act.frame_count()).map(|frame| pose.clone().with_frame(frame)) {
            played.layers(&pose, &mut row[1]);
        }
        if self.shadow_apart {
            row[0] = row[1].clone();
            row[0].retain(Layer::is_ground);
            row[1].retain(|layer| !layer.is_ground());
        }
        let (owner, is_same_look) = (self.base().instance_id(), !rows.is_empty());
        let picture = |old: Option<Picture>, layers, row: &Layers| {
            let old = old.filter(|_| is_same_look);
            let (pack, padding) = (played.pack().clone(), self.padding as u32);
            let window =
                loose_bounds(&mut pictures::renderer(), &Figure::new(&pack, row, &effects));
            let window = window.map_err(report::error_once).ok().filter(|it| !it.is_empty())?;
            Picture::new(old, Content { owner, pack, layers, effects }, window, padding)
        };
        let [ground, rest] = parts(played, pose, self.shadow_apart);
        let (shadow, body) = (picture(shadow, ground, &row[0]), picture(body, rest, &row[1]));
        // A glow breaks a crowd's batch, so only a doll that has shown one has the item.
        let glows = is_same_look && glow_item.is_some()
            || row[1].iter().any(|layer| LightMap::Emission.is_on(played.pack(), layer));
        let glow_item = body.as_ref().and_then(|body| self.draw_body(glow_item, body, glows));
        let shadow_item = shadow.as_ref().map(|shadow| self.draw_shadow(shadow_item, shadow));
        let has_shrunk =
            before.iter().zip(windows([&shadow, &body])).any(|(old, new)| old.union(new) != new);
        if has_shrunk || rows.len() == MOST_ROWS {
            rows.clear();
        }
        let row = pose.clone().with_frame(0);
        rows.retain(|other| *other != row);
        rows.push(row);
        act.drawn = Drawn { body, shadow, shadow_item, glow_item, rows, is_current: true };
    }

    /// Gives the item of its glow, if it has one.
    fn draw_body(&self, item: Option<BareItem>, body: &Picture, glows: bool) -> Option<BareItem> {
        let (textures, source) = body.source();
        self.add_quad(self.base().get_canvas_item(), body, textures.lit, source);
        let (texture, material) = textures.glow.filter(|_| glows)?;
        let item = BareItem::under(&self.base(), item);
        RenderingServer::singleton().canvas_item_set_material(item.0, material);
        self.add_quad(item.0, body, texture, source);
        Some(item)
    }

    fn draw_shadow(&self, item: Option<BareItem>, shadow: &Picture) -> BareItem {
        let (mut server, item) =
            (RenderingServer::singleton(), BareItem::under(&self.base(), item));
        server.canvas_item_set_z_index(item.0, self.shadow_z_index);
        server.canvas_item_set_draw_behind_parent(item.0, true);
        let (textures, source) = shadow.source();
        self.add_quad(item.0, shadow, textures.lit, source);
        item
    }

    fn add_quad(&self, item: Rid, picture: &Picture, texture: Rid, source: Rect) {
        let rect = self.placed_rect(picture.rect());
        // Godot takes a negative size to mean a mirror, and keeps the corner as the top left one.
        let rect = Rect2 { position: rect.abs().position, ..rect };
        let mut server = RenderingServer::singleton();
        server
            .canvas_item_add_texture_rect_region_ex(item, rect, texture, rect2(source))
            .clip_uv(false)
            .done();
    }

    /// In the doll's own space, with a negative size where it is mirrored.
    fn placed_rect(&self, rect: Rect) -> Rect2 {
        let (rect, mirror) = (rect2(rect), self.mirror());
        Rect2::new(self.offset + rect.position * mirror, rect.size * mirror)
    }

    pub(super) fn mirror(&self) -> Vector2 {
        signs([self.flip_h, self.flip_v])
    }
}

pub(super) fn signs([x, y]: [bool; 2]) -> Vector2 {
    Vector2::new(if x { -1.0 } else { 1.0 }, if y { -1.0 } else { 1.0 })
}

/// The filter that a node has or inherits.
fn filter_of(node: &CanvasItem) -> CanvasItemTextureFilter {
    let parent = node.get_parent().and_then(|parent| parent.try_cast::<CanvasItem>().ok());
    match (node.get_texture_filter(), parent) {
        (TextureFilter::PARENT_NODE, Some(parent)) => filter_of(&parent),
        (filter, _) => CanvasItemTextureFilter::from_ord(filter.ord()),
    }
}
