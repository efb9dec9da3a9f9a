//! The pages and the dyes, on the GPU.

use crate::WgpuError;
use spritedoll_render::UndyedList;
use wgpu::{Extent3d, Origin3d, TextureFormat, TextureUsages};

/// As in the shader.
const DYES_A_ROW: usize = 1024;

#[derive(Debug)]
pub(crate) struct Textures {
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// In columns, all in one texture: OpenGL takes an array of one layer for a plain texture.
    pub(crate) pages: wgpu::Texture,
    pub(crate) pages_a_column: u32,
    pub(crate) dyes: wgpu::Texture,
}

fn extent([width, height]: [u32; 2]) -> Extent3d {
    Extent3d { width, height, depth_or_array_layers: 1 }
}

fn texture(device: &wgpu::Device, format: TextureFormat, size: [u32; 2]) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some("spritedoll"),
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

impl Textures {
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            pages: texture(device, TextureFormat::Rgba8Uint, [1, 1]),
            pages_a_column: 1,
            dyes: texture(device, TextureFormat::R32Uint, [DYES_A_ROW as u32, 1]),
        }
    }

    pub(crate) fn bytes(&self) -> u64 {
        let bytes = |it: &wgpu::Texture| 4 * u64::from(it.width()) * u64::from(it.height());
        bytes(&self.pages) + bytes(&self.dyes)
    }

    pub(crate) fn upload(&mut self, list: &UndyedList) -> Result<(), WgpuError> {
        let side = list.page_size();
        self.resize_pages(list.page_count() as u32, side)?;
        for patch in list.patches() {
            let (page, rect) = (patch.page as u32, patch.rect);
            let x = page / self.pages_a_column * side + rect.x as u32;
            let y = page % self.pages_a_column * side + rect.y as u32;
            self.write(&self.pages, [x, y], rect.width, patch.rgba);
        }
        self.upload_dyes(list.dyes())
    }

    fn resize_pages(&mut self, count: u32, side: u32) -> Result<(), WgpuError> {
        let across = self.device.limits().max_texture_dimension_2d / side;
        if count > across.saturating_mul(across) {
            return Err(WgpuError::PastLimits("cells"));
        }
        self.pages_a_column = across.max(1);
        let size =
            [count.div_ceil(self.pages_a_column), count.min(across)].map(|it| (it * side).max(1));
        if extent(size) != self.pages.size() {
            let resized = texture(&self.device, self.pages.format(), size);
            let kept = extent([size[0].min(self.pages.width()), size[1].min(self.pages.height())]);
            let mut encoder = self.device.create_command_encoder(&Default::default());
            encoder.copy_texture_to_texture(
                self.pages.as_image_copy(),
                resized.as_image_copy(),
                kept,
            );
            // At once, or the patches that follow would be written first.
            self.queue.submit([encoder.finish()]);
            self.pages = resized;
        }
        Ok(())
    }

    fn upload_dyes(&mut self, words: &[u32]) -> Result<(), WgpuError> {
        let rows = words.len().div_ceil(DYES_A_ROW) as u32;
        if rows > self.dyes.height() {
            let limit = self.device.limits().max_texture_dimension_2d;
            if rows > limit {
                return Err(WgpuError::PastLimits("dyes"));
            }
            let size = [DYES_A_ROW as u32, rows.next_power_of_two().min(limit)];
            self.dyes = texture(&self.device, self.dyes.format(), size);
        }
        let (whole, rest) = words.split_at(words.len() / DYES_A_ROW * DYES_A_ROW);
        for (row, width, words) in [(0, DYES_A_ROW, whole), (rows - 1, rest.len(), rest)] {
            if !words.is_empty() {
                self.write(&self.dyes, [0, row], width as u32, bytemuck::cast_slice(words));
            }
        }
        Ok(())
    }

    fn write(&self, texture: &wgpu::Texture, [x, y]: [u32; 2], width: u32, bytes: &[u8]) {
        let origin = Origin3d { x, y, z: 0 };
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
            bytes,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() },
            extent([width, (bytes.len() / 4) as u32 / width]),
        );
    }
}
