use crate::pipeline::{DRAW_BYTES, pipeline};
use crate::textures::Textures;
use crate::{Target, WgpuError};
use spritedoll_atlas::AtlasOptions;
use spritedoll_model::{Frame, View};
use spritedoll_render::{Renderer, UndyedList};
use std::ops::Range;
use wgpu::BufferUsages;

/// As in the shader.
const BACKGROUND: u32 = 0x8000;

/// Keeps cells on the GPU, and draws one frame from them for each submission.
///
/// To draw two views in one submission, as for a split screen, give each its own presenter.
#[derive(Debug)]
pub struct Presenter {
    device: wgpu::Device,
    queue: wgpu::Queue,
    target: Target,
    pipeline: wgpu::RenderPipeline,
    list: UndyedList,
    textures: Textures,
    screen: wgpu::Buffer,
    /// The background, then the list's draws.
    draws: wgpu::Buffer,
    /// Runs of `draws` for [`render`](Self::render), each with the texture that it reads.
    prepared: Vec<(wgpu::BindGroup, Range<u32>)>,
}

fn buffer(device: &wgpu::Device, usage: BufferUsages, size: u64) -> wgpu::Buffer {
    let (label, usage) = (Some("spritedoll"), usage | BufferUsages::COPY_DST);
    device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false })
}

impl Presenter {
    /// A presenter for passes onto a [`Target`], or just onto a texture format.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: impl Into<Target>) -> Self {
        let target = target.into();
        Self {
            device: device.clone(),
            queue: queue.clone(),
            target,
            pipeline: pipeline(device, target),
            list: UndyedList::new(),
            textures: Textures::new(device, queue),
            screen: buffer(device, BufferUsages::UNIFORM, size_of::<[u32; 8]>() as u64),
            draws: buffer(device, BufferUsages::VERTEX, DRAW_BYTES),
            prepared: Vec::new(),
        }
        .with_atlas(AtlasOptions::new().with_page_size(1024))
    }

    /// Uses pages of this size and budget, in place of up to 64 MiB of 1024x1024 ones. Either
    /// way, they are held to what fits the device's largest texture.
    #[must_use]
    pub fn with_atlas(self, options: AtlasOptions) -> Self {
        let options = options.within_texture(self.device.limits().max_texture_dimension_2d);
        Self { list: UndyedList::with_atlas(options), ..self }
    }

    /// Queues all that a frame needs, decoding what art it must.
    pub fn prepare(&mut self, renderer: &mut Renderer, frame: &Frame) -> Result<(), WgpuError> {
        self.prepared.clear();
        let fetched = renderer.list_undyed(frame, &mut self.list);
        self.textures.upload(&self.list).inspect_err(|_| self.list.clear_atlas())?;
        let draws = self.upload_draws(frame)?;
        self.upload_view(frame.view());
        self.prepare_runs(draws);
        Ok(fetched?)
    }

    /// Draws the prepared frame over what is there, unless it has a background. The frame's view
    /// fills the pass's viewport, and its scissor applies.
    ///
    /// It sets the pass's pipeline, first bind group and first vertex buffer.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        for (bind_group, draws) in self.prepared.iter().filter(|(_, draws)| !draws.is_empty()) {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, bind_group, &[]);
            pass.set_vertex_buffer(0, self.draws.slice(u64::from(draws.start) * DRAW_BYTES..));
            pass.draw(0..4, 0..draws.len() as u32);
        }
    }

    /// The bytes of its textures.
    pub fn texture_bytes(&self) -> u64 {
        self.textures.bytes()
    }

    /// What it last prepared, with the patches that it uploaded.
    pub fn list(&self) -> &UndyedList {
        &self.list
    }

    fn upload_draws(&mut self, frame: &Frame) -> Result<Range<u32>, WgpuError> {
        let words = self.list.draw_words();
        let (needed, limit) =
            ((1 + words.len() as u64) * DRAW_BYTES, self.device.limits().max_buffer_size);
        if needed > limit {
            return Err(WgpuError::PastLimits("layers"));
        }
        if needed > self.draws.size() {
            self.draws =
                buffer(&self.device, BufferUsages::VERTEX, needed.next_power_of_two().min(limit));
        }
        if let Some(color) = frame.background() {
            let background = [0, 0, 0, 0, BACKGROUND, color.to_hex(), 0, 0];
            self.queue.write_buffer(&self.draws, 0, bytemuck::cast_slice(&background));
        }
        self.queue.write_buffer(&self.draws, DRAW_BYTES, bytemuck::cast_slice(words));
        Ok(u32::from(frame.background().is_none())..1 + words.len() as u32)
    }

    fn upload_view(&self, view: View) {
        let ([x, y], [width, height]) = (view.origin().map(i32::cast_unsigned), view.size());
        let (zoom, is_linear) = ((view.zoom() * 256.0) as u32, self.target.is_linear().into());
        let (page_size, pages_a_column) = (self.list.page_size(), self.textures.pages_a_column);
        let screen = [x, y, width, height, zoom, page_size, pages_a_column, is_linear];
        self.queue.write_buffer(&self.screen, 0, bytemuck::cast_slice(&screen));
    }

    /// Cuts the draws wherever the next one's page is in another texture.
    fn prepare_runs(&mut self, draws: Range<u32>) {
        let groups = Vec::from_iter(self.textures.pages.iter().map(|it| self.bind_group(it)));
        let (mut start, mut texture) = (draws.start, 0);
        if groups.len() > 1 {
            for (at, draw) in (1..).zip(self.list.draws()) {
                let own = draw.page() / self.textures.pages_a_texture() as usize;
                if own != texture {
                    self.prepared.push((groups[texture].clone(), start..at));
                    (start, texture) = (at, own);
                }
            }
        }
        self.prepared.push((groups[texture].clone(), start..draws.end));
    }

    fn bind_group(&self, pages: &wgpu::Texture) -> wgpu::BindGroup {
        let [pages, dyes] =
            [pages, &self.textures.dyes].map(|it| it.create_view(&Default::default()));
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("spritedoll"),
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[
                entry(0, self.screen.as_entire_binding()),
                entry(1, wgpu::BindingResource::TextureView(&pages)),
                entry(2, wgpu::BindingResource::TextureView(&dyes)),
            ],
        })
    }
}
