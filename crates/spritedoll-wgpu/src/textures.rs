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
    /// Pages in columns, since OpenGL takes an array of one layer for a plain texture. There is one,
    /// unless a frame needs more than that can hold.
    pub(crate) pages: Vec<wgpu::Texture>,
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
        let dyes = texture(device, TextureFormat::R32Uint, [DYES_A_ROW as u32, 1]);
        let (device, queue) = (device.clone(), queue.clone());
        Self { device, queue, pages: Vec::new(), pages_a_column: 1, dyes }
    }

    pub(crate) fn bytes(&self) -> u64 {
        let bytes = |it: &wgpu::Texture| 4 * u64::from(it.width()) * u64::from(it.height());
        self.pages.iter().chain([&self.dyes]).map(bytes).sum()
    }

    pub(crate) fn pages_a_texture(&self) -> u32 {
        self.pages_a_column.pow(2)
    }

    pub(crate) fn upload(&mut self, list: &UndyedList) -> Result<(), WgpuError> {
        let (side, count) = (list.page_size(), list.page_count() as u32);
        // Its square has to fit 32 bits.
        self.pages_a_column = (self.device.limits().max_texture_dimension_2d / side).min(1 << 15);
        let (across, most) = (self.pages_a_column, self.pages_a_texture());
        let textures = count.div_ceil(most).max(1);
        let unused = || texture(&self.device, TextureFormat::Rgba8Uint, [1, 1]);
        self.pages.resize_with(textures as usize, unused);
        for at in 0..textures {
            let held = most.min(count - at * most);
            let size = [held.div_ceil(across), held.min(across)].map(|it| (it * side).max(1));
            self.resize(at as usize, size);
        }
        for patch in list.patches() {
            let (at, page, rect) =
                (patch.page / most as usize, patch.page as u32 % most, patch.rect);
            let corner =
                [page / across * side + rect.x as u32, page % across * side + rect.y as u32];
            self.write(&self.pages[at], corner, rect.width, patch.rgba);
        }
        self.upload_dyes(list.dyes())
    }

    fn resize(&mut self, at: usize, size: [u32; 2]) {
        let old = &self.pages[at];
        if extent(size) == old.size() {
            return;
        }
        let resized = texture(&self.device, old.format(), size);
        let kept = extent([size[0].min(old.width()), size[1].min(old.height())]);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_texture(old.as_image_copy(), resized.as_image_copy(), kept);
        // At once, or the patches that follow would be written first.
        self.queue.submit([encoder.finish()]);
        self.pages[at] = resized;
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
