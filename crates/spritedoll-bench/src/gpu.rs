//! spritedoll-wgpu on whatever GPU there is, drawing into a texture.

use crate::timing::time;
use crate::world::{HEIGHT, WIDTH};
use anyhow::{Context, Result};
use spritedoll::{Frame, Renderer};
use spritedoll_wgpu::Presenter;

pub(crate) struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    target: wgpu::Texture,
    presenter: Presenter,
    /// A software GPU would spend minutes on pixels that are not timed, so it draws only one.
    is_software: bool,
}

impl Gpu {
    pub(crate) fn open() -> Result<Self> {
        let advice = "there is no GPU; install mesa-vulkan-drivers, or name other --renderers";
        let adapter = wgpu::Instance::default().request_adapter(&Default::default());
        let adapter = pollster::block_on(adapter).context(advice)?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let target = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: WIDTH, height: HEIGHT, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Bgra8Unorm,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let presenter = Presenter::new(&device, &queue, target.format());
        let is_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        Ok(Self { device, queue, target, presenter, is_software })
    }

    /// The milliseconds up to submitting a frame. It then waits for the GPU.
    pub(crate) fn hand_over(&mut self, renderer: &mut Renderer, frame: &Frame) -> f64 {
        let ms = time(|| {
            self.presenter.prepare(renderer, frame).expect("the frame fits the GPU");
            self.queue.submit([self.encode(self.is_software).finish()]);
        });
        self.wait();
        ms
    }

    pub(crate) fn texture_bytes(&self) -> u64 {
        self.presenter.texture_bytes()
    }

    pub(crate) fn upload_bytes(&self) -> usize {
        self.presenter.list().patches().map(|patch| patch.rgba.len()).sum()
    }

    /// Draws the last frame again, whole, and copies it.
    pub(crate) fn read(&self, screen: &mut [u32]) {
        let buffer = &self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of_val(screen) as u64,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * WIDTH), ..Default::default() };
        let (mut encoder, copy) =
            (self.encode(false), wgpu::TexelCopyBufferInfo { buffer, layout });
        encoder.copy_texture_to_buffer(self.target.as_image_copy(), copy, self.target.size());
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |mapped| mapped.expect("the buffer maps"));
        self.wait();
        let bytes = buffer.get_mapped_range(..).expect("it is mapped");
        for (pixel, &bgra) in screen.iter_mut().zip(bytes.as_chunks().0) {
            *pixel = u32::from_le_bytes(bgra);
        }
    }

    fn encode(&self, is_one_pixel: bool) -> wgpu::CommandEncoder {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        if is_one_pixel {
            pass.set_scissor_rect(0, 0, 1, 1);
        }
        self.presenter.render(&mut pass);
        drop(pass);
        encoder
    }

    fn wait(&self) {
        self.device.poll(wgpu::PollType::wait_indefinitely()).expect("the GPU answers");
    }
}
