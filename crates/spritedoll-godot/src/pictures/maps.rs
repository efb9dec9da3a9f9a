//! A page's normal and emission maps, which it has only while a doll needs them.

use godot::classes::RenderingServer;
use godot::classes::rendering_server::CanvasTextureChannel;
use godot::prelude::*;
use spritedoll::LightMap;

use super::surface::Surface;

const GLOW: &str = "shader_type canvas_item;\nrender_mode blend_add, unshaded;\n";

/// A surface that is laid out as the page's colours are.
pub(super) struct MapSurface {
    pub(super) map: LightMap,
    pub(super) surface: Surface,
    /// What Godot uses it through: a texture that pairs normals with the colours, or a material
    /// that adds emitted light.
    pub(super) handle: Rid,
    shader: Option<Rid>,
}

impl MapSurface {
    pub(super) fn new(map: LightMap, colors: Rid) -> Self {
        let (mut server, surface) = (RenderingServer::singleton(), Surface::new());
        let (handle, shader) = match map {
            LightMap::Normal => {
                let paired = server.canvas_texture_create();
                server.canvas_texture_set_channel(paired, CanvasTextureChannel::DIFFUSE, colors);
                (paired, None)
            }
            LightMap::Emission => {
                let (shader, material) = (server.shader_create(), server.material_create());
                server.shader_set_code(shader, GLOW);
                server.material_set_shader(material, shader);
                (material, Some(shader))
            }
        };
        let made = Self { map, surface, handle, shader };
        made.pair_normals();
        made
    }

    /// Do this again before either texture is resized. It makes Godot let go of the old ones, which
    /// Forward+ would otherwise free twice.
    pub(super) fn pair_normals(&self) {
        if self.map == LightMap::Normal {
            let (channel, normals) = (CanvasTextureChannel::NORMAL, self.surface.texture);
            RenderingServer::singleton().canvas_texture_set_channel(self.handle, channel, normals);
        }
    }
}

impl Drop for MapSurface {
    fn drop(&mut self) {
        let owned = [self.handle].into_iter().chain(self.shader);
        owned.for_each(|rid| RenderingServer::singleton().free_rid(rid));
    }
}

/// What a picture is drawn with.
#[derive(Clone, Copy)]
pub(crate) struct Textures {
    /// Its colours, with its normals if its pack has any.
    pub(crate) lit: Rid,
    /// If its pack has emission maps: their texture, and the material to draw that with.
    pub(crate) glow: Option<(Rid, Rid)>,
}
