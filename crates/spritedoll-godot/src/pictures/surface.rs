//! A texture that can be changed in part, in every renderer.
//!
//! An `ImageTexture` can only be replaced whole. So a frame's new pictures go up end to end in one
//! small texture, and are drawn from there into a viewport that is never cleared.

use godot::classes::image::Format;
use godot::classes::rendering_server::{ViewportClearMode, ViewportUpdateMode};
use godot::classes::{Image, RenderingServer};
use godot::prelude::*;
use spritedoll::atlas::Rect;

/// Godot draws the most deeply nested viewports first, and ours has to come before any that shows a
/// doll. So it lies within this many that draw nothing.
const NESTING: usize = 16;
/// How many frames with no change pass before the staging texture is freed.
const PATIENCE: u32 = 120;

pub(super) struct Surface {
    viewport: Rid,
    item: Rid,
    material: Rid,
    /// All that lasts as long as it does, in the order that it was made.
    owned: Vec<Rid>,
    size: [u32; 2],
    staging: Option<Rid>,
    staging_size: [usize; 2],
    frames_at_rest: u32,
}

/// What replaces one rectangle of the surface.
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
        let (size, staging, staging_size, frames_at_rest) = Default::default();
        Self { viewport, item, material, owned, size, staging, staging_size, frames_at_rest }
    }

    pub(super) fn texture(&self) -> Rid {
        RenderingServer::singleton().viewport_get_texture(self.viewport)
    }

    pub(super) fn staged_bytes(&self) -> u64 {
        4 * (self.staging_size[0] * self.staging_size[1]) as u64
    }

    /// The editor, like any program in low processor mode, draws only after a call to the server.
    pub(super) fn ask_for_frame(&self) {
        RenderingServer::singleton().canvas_item_clear(self.item);
    }

    /// Says whether that wiped it.
    pub(super) fn resize(&mut self, size: [u32; 2]) -> bool {
        let is_new = std::mem::replace(&mut self.size, size) != size;
        if is_new {
            let mut server = RenderingServer::singleton();
            server.viewport_set_size(self.viewport, size[0] as i32, size[1] as i32);
            server.viewport_set_clear_mode(self.viewport, ViewportClearMode::ONLY_NEXT_FRAME);
        }
        is_new
    }

    /// Prepares to stage some pixels, and gives the bytes that `draw` then has to be given.
    pub(super) fn make_room(&mut self, pixels: usize) -> usize {
        const LEAST: usize = 64 * 64;
        let (needed, held) = (pixels.max(LEAST), self.staged_bytes() as usize / 4);
        // The whole of it is sent, so it is kept only while it is about right.
        if !(needed..=needed + needed / 2).contains(&held) {
            self.free_staging();
            let wanted = (needed + needed / 8).min((super::page::SIDE as usize).pow(2));
            let width = wanted.isqrt().next_power_of_two();
            self.staging_size = [width, wanted.div_ceil(width)];
        }
        self.staged_bytes() as usize
    }

    /// Has Godot apply the patches, in order, before it draws anything else.
    pub(super) fn draw(&mut self, staged: &PackedByteArray, patches: &[Patch]) {
        let (mut server, [width, height]) = (RenderingServer::singleton(), self.staging_size);
        let image =
            Image::create_from_data(width as i32, height as i32, false, Format::RGBA8, staged);
        let Some(image) = image.filter(|_| !patches.is_empty()) else { return };
        match self.staging {
            Some(staging) => server.texture_2d_update(staging, &image, 0),
            None => {
                let staging = *self.staging.insert(server.texture_2d_create(&image));
                server.material_set_param(self.material, "staged", &staging.to_variant());
            }
        }
        let (mut indices, mut points, mut colors, mut uvs) = (vec![], vec![], vec![], vec![]);
        for Patch { rect, start, size, margin } in patches {
            indices.extend([0, 1, 2, 2, 1, 3].map(|corner| points.len() as i32 + corner));
            let (column, row) = ((start % width) as f32, (start / width) as f32);
            for [x, y] in [[0, 0], [rect.width, 0], [0, rect.height], [rect.width, rect.height]] {
                points.push(Vector2::new((rect.x + x) as f32, (rect.y + y) as f32));
                uvs.push(Vector2::new(x as f32, y as f32) - Vector2::splat(*margin as f32));
                colors.push(Color::from_rgba(column, row, size[0] as f32, size[1] as f32));
            }
        }
        let (indices, points, colors) = (indices.into(), points.into(), colors.into());
        server.canvas_item_clear(self.item);
        let triangles =
            server.canvas_item_add_triangle_array_ex(self.item, &indices, &points, &colors);
        triangles.uvs(&uvs.into()).done();
        server.viewport_set_update_mode(self.viewport, ViewportUpdateMode::ONCE);
        self.frames_at_rest = 0;
    }

    /// Notes a frame in which nothing changed.
    pub(super) fn rest(&mut self) {
        self.frames_at_rest = self.frames_at_rest.saturating_add(1);
        if self.frames_at_rest == PATIENCE {
            self.free_staging();
        }
    }

    fn free_staging(&mut self) {
        self.staging_size = [0, 0];
        if let Some(staging) = self.staging.take() {
            let mut server = RenderingServer::singleton();
            server.material_set_param(self.material, "staged", &Variant::nil());
            server.free_rid(staging);
        }
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        self.free_staging();
        self.owned.iter().rev().for_each(|&rid| RenderingServer::singleton().free_rid(rid));
    }
}
