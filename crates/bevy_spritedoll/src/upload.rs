//! Keeps the atlas's pages up to date. Bevy uploads the whole of an image that is marked as changed,
//! so a page never is: its patches go to the GPU by themselves.

use crate::texture::texture;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::renderer::RenderQueue;
use bevy::render::texture::GpuImage;
use bevy::render::{MainWorld, Render, RenderApp, RenderSystems};
use spritedoll::Pass;
use wgpu_types::{Extent3d, Origin3d, TexelCopyBufferLayout};

/// What the GPU's pages lack, in order. An app that renders has one in each world.
#[derive(Resource, Default)]
pub(crate) struct Patches(Vec<(Handle<Image>, spritedoll::Rect, Vec<u8>)>);

pub(crate) fn send_patches(app: &mut App) {
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    render_app
        .init_resource::<Patches>()
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, write.in_set(RenderSystems::PrepareResources));
    app.init_resource::<Patches>();
}

pub(crate) fn update_pages(
    pass: &Pass,
    pages: &mut Vec<Handle<Image>>,
    images: &mut Assets<Image>,
    mut patches: Option<&mut Patches>,
) {
    let (side, on_gpu) = (pass.page_size(), pages.len());
    let blank = || images.add(texture([side; 2], vec![0; 4 * (side as usize).pow(2)]));
    pages.resize_with(pass.page_count(), blank);
    for patch in pass.patches() {
        // The image is what a new page is uploaded from, and what picking reads.
        let page = images.get_mut_untracked(&pages[patch.page]);
        let Some(data) = page.and_then(|page| page.data.as_mut()) else { continue };
        let rows = data.chunks_exact_mut(4 * side as usize).skip(patch.rect.y as usize);
        for (row, pixels) in rows.zip(patch.rgba.chunks_exact(4 * patch.rect.width as usize)) {
            row[4 * patch.rect.x as usize..][..pixels.len()].copy_from_slice(pixels);
        }
        if let Some(patches) = patches.as_mut().filter(|_| patch.page < on_gpu) {
            patches.0.push((pages[patch.page].clone(), patch.rect, patch.rgba.to_vec()));
        }
    }
}

fn extract(mut main: ResMut<MainWorld>, mut patches: ResMut<Patches>) {
    patches.0.append(&mut main.resource_mut::<Patches>().0);
}

/// A patch waits for its page, which a limit on uploads a frame can hold back.
fn write(mut patches: ResMut<Patches>, gpu: Res<RenderAssets<GpuImage>>, queue: Res<RenderQueue>) {
    patches.0.retain(|(page, rect, rgba)| {
        let Some(page) = gpu.get(page) else { return true };
        let mut target = page.texture.as_image_copy();
        target.origin = Origin3d { x: rect.x as u32, y: rect.y as u32, z: 0 };
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(4 * rect.width), ..default() };
        let size = Extent3d { width: rect.width, height: rect.height, depth_or_array_layers: 1 };
        queue.write_texture(target, rgba, layout, size);
        false
    });
}
