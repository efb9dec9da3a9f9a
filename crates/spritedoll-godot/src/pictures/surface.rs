//! A texture that can be changed in part, in every renderer.
//!
//! An `ImageTexture` can only be replaced whole. So a frame's new pictures are staged in another
//! texture, and are drawn from there into a viewport that is never cleared.

use godot::classes::RenderingServer;
use godot::classes::rendering_server::{ViewportClearMode, ViewportUpdateMode};
use godot::prelude::*;
use spritedoll::atlas::Rect;

use super::staging::{Staging, Writer};

/// Godot draws the most deeply nested viewports first, and ours has to come before any that shows a
/// doll. So it lies within this many that draw nothing.
const NESTING: usize = 16;
/// How many frames pass in which most of the staging texture is unused, before it is freed.
const PATIENCE: u32 = 120;

pub(super) struct Surface {
    viewport: Rid,
    /// Kept, since asking for it waits for a separate rendering thread.
    pub(super) texture: Rid,
    item: Rid,
    material: Rid,
    /// All that lasts as long as it does, in the order that it was made.
    owned: Vec<Rid>,
    pub(super) size: [u32; 2],
    staging: Option<Staging>,
    frames_underused: u32,
}

/// What replaces one rectangle of the surface.
#[derive(Clone)]
pub(super) struct Patch {
    pub(super) rect: Rect,
    /// The position of its first pixel among those staged.
    pub(super) start: usize,
    pub(super) size: [u32; 2],
    /// The clear pixels round those.
    pub(super) margin: u32,
}

impl Patch {
    pub(super) fn clearing(rect: Rect) -> Self {
        Self { rect, start: 0, size: [0, 0], margin: 0 }
    }
}

impl Surface {
    pub(super) fn new() -> Self {
        let mut server = RenderingServer::singleton();
        let (mut owned, mut viewport) = (Vec::new(), Rid::Invalid);
        for _ in 0..=NESTING {
            let parent = std::mem::replace(&mut viewport, server.viewport_create());
            server.viewport_set_parent_viewport(viewport, parent);
            server.viewport_set_update_mode(viewport, ViewportUpdateMode::DISABLED);
            server.viewport_set_active(viewport, true);
            owned.push(viewport);
        }
        server.viewport_set_disable_3d(viewport, true);
        server.viewport_set_transparent_background(viewport, true);
        let (shader, material) = (server.shader_create(), server.material_create());
        server.shader_set_code(shader, include_str!("patch.gdshader"));
        server.material_set_shader(material, shader);
        let (canvas, item) = (server.canvas_create(), server.canvas_item_create());
        server.viewport_attach_canvas(viewport, canvas);
        server.canvas_item_set_parent(item, canvas);
        server.canvas_item_set_material(item, material);
        owned.extend([shader, material, canvas, item]);
        let texture = server.viewport_get_texture(viewport);
        let (size, staging, frames_underused) = Default::default();
        Self { viewport, texture, item, material, owned, size, staging, frames_underused }
    }

    pub(super) fn staged_pixels(&self) -> usize {
        self.staging.as_ref().map_or(0, Staging::capacity)
    }

    /// The editor, like any program in low processor mode, draws only after a call to the server.
    pub(super) fn ask_for_frame(&self) {
        RenderingServer::singleton().canvas_item_clear(self.item);
    }

    /// Makes it clear all over, at this size.
    pub(super) fn wipe(&mut self, size: [u32; 2]) {
        let mut server = RenderingServer::singleton();
        server.viewport_set_size(self.viewport, size[0] as i32, size[1] as i32);
        server.viewport_set_clear_mode(self.viewport, ViewportClearMode::ONLY_NEXT_FRAME);
        self.size = size;
    }

    /// Call this on every frame, with the number of pixels that it has to stage.
    pub(super) fn stage(&mut self, pixels: usize) -> Option<Writer> {
        let held = self.staged_pixels();
        self.frames_underused = if 4 * pixels < held { self.frames_underused + 1 } else { 0 };
        if pixels > held || self.frames_underused > PATIENCE {
            let staging = (pixels > 0).then(|| Staging::new(pixels));
            let texture = staging.as_ref().map_or(Variant::nil(), |it| it.texture.to_variant());
            RenderingServer::singleton().material_set_param(self.material, "staged", &texture);
            (self.staging, self.frames_underused) = (staging, 0);
        }
        self.staging.as_ref().filter(|_| pixels > 0).map(Staging::writer)
    }

    /// Has Godot apply the patches, in order, before it draws anything else.
    pub(super) fn draw(&mut self, patches: &[Patch]) {
        if patches.is_empty() {
            return;
        }
        let mut server = RenderingServer::singleton();
        let corners = 4 * patches.len();
        let (mut indices, mut colors) =
            (Vec::with_capacity(2 * corners), Vec::with_capacity(corners));
        let [mut points, mut uvs] = [corners; 2].map(Vec::with_capacity);
        for Patch { rect, start, size, margin } in patches {
            indices.extend([0, 1, 2, 2, 1, 3].map(|corner| points.len() as i32 + corner));
            for [x, y] in [[0, 0], [rect.width, 0], [0, rect.height], [rect.width, rect.height]] {
                points.push(Vector2::new((rect.x + x) as f32, (rect.y + y) as f32));
                uvs.push(Vector2::new(x as f32, y as f32) - Vector2::splat(*margin as f32));
                colors.push(Color::from_rgba(*start as f32, size[0] as f32, size[1] as f32, 1.0));
            }
        }
        let (indices, points, colors) = (indices[..].into(), points[..].into(), colors[..].into());
        server.canvas_item_clear(self.item);
        let triangles =
            server.canvas_item_add_triangle_array_ex(self.item, &indices, &points, &colors);
        triangles.uvs(&uvs[..].into()).done();
        server.viewport_set_update_mode(self.viewport, ViewportUpdateMode::ONCE);
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        self.owned.iter().rev().for_each(|&rid| RenderingServer::singleton().free_rid(rid));
    }
}
