//! The shader against the reference renderer. It needs a GPU, or Mesa's software Vulkan.

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use spritedoll::atlas::AtlasOptions;
use spritedoll::prelude::*;
use spritedoll::{Image, Method};
use spritedoll_testkit::{Dice, or_skip, repository, seeded, shared_art};
use spritedoll_wgpu::{Presenter, Target};
use std::cell::Cell;
use wgpu::TextureFormat::{Depth24PlusStencil8, Rgba8Unorm, Rgba8UnormSrgb};
use wgpu::TextureUsages;

const BACKGROUND: Color = Color::hex(0x3A_5A40);

struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Gpu {
    /// With WebGL 2's limits, and textures of at most this side.
    fn open(longest_side: u32) -> Option<Self> {
        let adapter =
            pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()));
        let required_limits = wgpu::Limits {
            max_texture_dimension_2d: longest_side,
            ..wgpu::Limits::downlevel_webgl2_defaults()
        };
        let wanted = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let adapter = or_skip(adapter.ok(), "a GPU or software Vulkan")?;
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).unwrap();
        Some(Self { device, queue })
    }

    fn presenter(&self, target: impl Into<Target>) -> Presenter {
        Presenter::new(&self.device, &self.queue, target)
    }

    fn texture(
        &self,
        format: wgpu::TextureFormat,
        [width, height]: [u32; 2],
        samples: u32,
    ) -> wgpu::Texture {
        let copies = if samples == 1 { TextureUsages::COPY_SRC } else { TextureUsages::empty() };
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | copies,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    /// What a pass that starts black draws on a texture; with `is_deep`, through four samples and a depth.
    fn picture(
        &self,
        target: &wgpu::Texture,
        is_deep: bool,
        draw: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) -> Image {
        let size @ [width, height] = [target.width(), target.height()];
        let view = |texture: &wgpu::Texture| texture.create_view(&Default::default());
        let deep = is_deep.then(|| {
            [target.format(), Depth24PlusStencil8].map(|it| view(&self.texture(it, size, 4)))
        });
        let (whole, mut encoder) =
            (view(target), self.device.create_command_encoder(&Default::default()));
        draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: deep.as_ref().map_or(&whole, |[samples, _]| samples),
                depth_slice: None,
                resolve_target: is_deep.then_some(&whole),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            depth_stencil_attachment: deep.as_ref().map(|[_, view]| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(Default::default()),
                    stencil_ops: Some(Default::default()),
                }
            }),
            ..Default::default()
        }));
        let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = &self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (stride * height).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            target.size(),
        );
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let bytes = buffer.get_mapped_range(..).unwrap();
        let rows = bytes.chunks(stride as usize).flat_map(|row| &row[..4 * width as usize]);
        Image::from_rgba(width, height, &rows.copied().collect::<Vec<_>>()).unwrap()
    }

    fn draw(&self, presenter: &mut Presenter, renderer: &mut Renderer, frame: &Frame) -> Image {
        presenter.prepare(renderer, frame).unwrap();
        self.picture(&self.texture(Rgba8Unorm, frame.view().size(), 1), false, |pass| {
            presenter.render(pass)
        })
    }
}

fn reference(frame: &Frame) -> Image {
    let [width, height] = frame.view().size();
    let mut image = Image::from_fn(width, height, |_, _| 0xFF00_0000);
    Renderer::new().with_method(Method::Reference).draw(frame, &mut image.surface()).unwrap();
    image
}

/// The largest difference in a channel.
fn difference(a: &Image, b: &Image) -> u8 {
    a.to_rgba().iter().zip(b.to_rgba()).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

fn crowd(pack: &Pack, seeds: std::ops::Range<u64>, view: View) -> Frame {
    let mut frame = Frame::new();
    frame.begin(view);
    frame.set_background(BACKGROUND);
    for (at, seed) in (0..).zip(seeds) {
        let pose = pack.pose("walk", ["down", "left", "right", "up"][at as usize % 4]).unwrap();
        frame.push(pack, Placement::at([at * 37 % 250, 20 + at * 11 % 150]), |layers| {
            Character::random(pack, seed).layers(pack, &pose, layers);
            layers.retain(|layer| !layer.is_ground());
        });
    }
    frame
}

fn town() -> Pack {
    spritedoll::pack::open(repository().join("examples/packs/town")).unwrap()
}

#[test]
fn random_packs_and_effects_are_within_3_in_a_roomy_atlas_and_in_a_tiny_one() {
    let Some(gpu) = Gpu::open(4096) else { return };
    let atlases = [
        AtlasOptions::new().with_page_size(256),
        AtlasOptions::new().with_page_size(96).with_budget(96 * 96 * 4),
    ];
    let ways =
        std::cell::RefCell::new(atlases.map(|atlas| gpu.presenter(Rgba8Unorm).with_atlas(atlas)));
    let (indexed, composed) = (Cell::new(0), Cell::new(0));
    let compare = |rng| {
        let (mut dice, mut renderer) = (Dice(rng), Renderer::new());
        let pack = dice.pack();
        for frame in [dice.frame(&pack), dice.frame(&pack)] {
            let expected = reference(&frame);
            for presenter in ways.borrow_mut().iter_mut() {
                let found = difference(&gpu.draw(presenter, &mut renderer, &frame), &expected);
                prop_assert!(found <= 3, "{} apart in {:?}", found, frame.view());
                for draw in presenter.list().draws() {
                    (if draw.is_indexed() { &indexed } else { &composed }).update(|it| it + 1);
                }
            }
        }
        Ok(())
    };
    TestRunner::new(seeded(200)).run(&Just(()).prop_perturb(|(), rng| rng), compare).unwrap();
    assert!(indexed.get() > 1000 && composed.get() > 1000, "{indexed:?} {composed:?}");
}

#[test]
fn opaque_art_is_exact_at_any_zoom_and_on_any_target() {
    let (Some(gpu), pack) = (Gpu::open(2048), town()) else { return };
    for (format, is_deep) in [(Rgba8Unorm, false), (Rgba8UnormSrgb, false), (Rgba8Unorm, true)] {
        let deep = Target::new(format).with_samples(4).with_depth_stencil(Depth24PlusStencil8);
        let mut presenter = gpu.presenter(if is_deep { deep } else { format.into() });
        for zoom in [1.0, 3.0, 0.37, 1.7, 256.0] {
            let frame =
                crowd(&pack, 0..60, View::new(301, 203).with_origin([34, 17]).with_zoom(zoom));
            presenter.prepare(&mut Renderer::new(), &frame).unwrap();
            let drawn = gpu.picture(&gpu.texture(format, [301, 203], 1), is_deep, |pass| {
                presenter.render(pass)
            });
            assert_eq!(difference(&drawn, &reference(&frame)), 0, "{format:?} at {zoom}");
        }
    }
}

#[test]
fn the_view_fills_the_games_viewport_and_nothing_else() {
    let Some(gpu) = Gpu::open(2048) else { return };
    let (mut presenter, frame) =
        (gpu.presenter(Rgba8Unorm), crowd(&town(), 0..60, View::new(90, 70)));
    presenter.prepare(&mut Renderer::new(), &frame).unwrap();
    let drawn = gpu.picture(&gpu.texture(Rgba8Unorm, [200, 100], 1), false, |pass| {
        pass.set_viewport(100.0, 20.0, 90.0, 70.0, 0.0, 1.0);
        presenter.render(pass);
    });
    let view = reference(&frame);
    assert!(
        drawn
            == Image::from_fn(200, 100, |x, y| view.get(x as i32 - 100, y as i32 - 20)
                | 0xFF00_0000)
    );
}

#[test]
fn new_looks_upload_nothing_once_their_cells_are_there() {
    let (Some(gpu), Some(art)) = (Gpu::open(2048), shared_art("lpc-revised")) else { return };
    let manifest = repository().join("examples/packs/lpc-revised");
    let pack = spritedoll::pack::Loader::new(manifest).with_art(art).load().unwrap();
    let (mut presenter, mut renderer) = (gpu.presenter(Rgba8Unorm), Renderer::new());
    presenter.prepare(&mut renderer, &crowd(&pack, 0..4000, View::new(256, 192))).unwrap();
    let (bytes, others) =
        (presenter.texture_bytes(), crowd(&pack, 4000..4200, View::new(256, 192)));
    assert!(
        difference(&gpu.draw(&mut presenter, &mut renderer, &others), &reference(&others)) <= 2
    );
    assert_eq!((presenter.list().patches().len(), presenter.texture_bytes()), (0, bytes));
    assert!(presenter.list().draws().len() > 1000);
}

/// Outlined people, each of whom is a picture of their own.
fn outlined(pack: &Pack, seeds: std::ops::Range<u64>) -> Frame {
    let (mut frame, pose) = (Frame::new(), pack.pose("walk", "down").unwrap());
    frame.begin(View::new(256, 256));
    frame.set_background(BACKGROUND);
    for (at, seed) in (0..).zip(seeds) {
        let placement = Placement::at([16 + at % 8 * 32, 40 + at / 8 % 6 * 40]);
        frame.push(
            pack,
            placement.with_effects(Effects::NONE.with_outline(Outline::BLACK)),
            |layers| {
                Character::random(pack, seed).layers(pack, &pose, layers);
                layers.retain(|layer| !layer.is_ground());
            },
        );
    }
    frame
}

#[test]
fn the_atlas_keeps_within_the_devices_largest_texture() {
    let (Some(gpu), pack) = (Gpu::open(2048), town()) else { return };
    let oversize = gpu.presenter(Rgba8Unorm).with_atlas(AtlasOptions::new().with_page_size(4096));
    for mut presenter in [gpu.presenter(Rgba8Unorm), oversize] {
        let mut renderer = Renderer::new();
        for first in (0..9000).step_by(1000) {
            presenter.prepare(&mut renderer, &outlined(&pack, first..first + 1000)).unwrap();
            assert!(presenter.list().atlas_stats().bytes <= 4 * 2048 * 2048);
        }
        assert!(presenter.list().atlas_stats().evictions > 0);
        let frame = outlined(&pack, 8900..9100);
        assert_eq!(
            difference(&gpu.draw(&mut presenter, &mut renderer, &frame), &reference(&frame)),
            0
        );
    }
}

#[test]
fn a_frame_that_needs_more_than_one_texture_is_drawn_and_the_rest_are_given_back() {
    let (Some(gpu), pack) = (Gpu::open(1024), town()) else { return };
    let mut presenter =
        gpu.presenter(Rgba8Unorm).with_atlas(AtlasOptions::new().with_page_size(500));
    let (mut renderer, one_texture) = (Renderer::new(), 4 * 1024 * 1024);
    for (count, needs_more) in [(3000, true), (20, true), (20, false)] {
        let frame = outlined(&pack, 0..count);
        assert_eq!(
            difference(&gpu.draw(&mut presenter, &mut renderer, &frame), &reference(&frame)),
            0
        );
        assert_eq!(presenter.texture_bytes() > one_texture, needs_more, "{count}");
    }
}
