//! A crowd in a window, drawn in the game's own render pass. Escape closes it.
//!
//! `cargo run -p spritedoll-wgpu --example window [PACK]`

use spritedoll::prelude::*;
use spritedoll_wgpu::Presenter;
use std::error::Error;
use std::sync::Arc;
use std::time::Instant;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::NamedKey;
use winit::window::{Window, WindowId};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TOWN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/packs/town");
const GRASS: wgpu::Color = wgpu::Color { r: 0.23, g: 0.35, b: 0.25, a: 1.0 };
const FIELD: Vec2 = Vec2::new(480.0, 300.0);

struct Screen {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    presenter: Presenter,
}

impl Screen {
    async fn open(events: &ActiveEventLoop) -> Result<Self> {
        let size = winit::dpi::LogicalSize::new(2.0 * FIELD.x, 2.0 * FIELD.y);
        let attributes =
            Window::default_attributes().with_title("spritedoll").with_inner_size(size);
        let (window, instance) =
            (Arc::new(events.create_window(attributes)?), wgpu::Instance::default());
        let surface = instance.create_surface(window.clone())?;
        let wanted = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&wanted).await?;
        let (device, queue) = adapter.request_device(&Default::default()).await?;
        let mut config =
            surface.get_default_config(&adapter, 0, 0).ok_or("the GPU cannot draw here")?;
        // Without sRGB, shadows blend as they do on the CPU.
        let formats = surface.get_capabilities(&adapter).formats;
        config.format = formats
            .into_iter()
            .find(|&it| it == config.format.remove_srgb_suffix())
            .unwrap_or(config.format);
        let presenter = Presenter::new(&device, &queue, config.format);
        Ok(Self { window, surface, config, device, queue, presenter })
    }

    fn draw(&mut self, renderer: &mut Renderer, frame: &Frame) -> Result<()> {
        let [width, height] = frame.view().size();
        if [self.config.width, self.config.height] != [width, height] {
            (self.config.width, self.config.height) = (width, height);
            self.surface.configure(&self.device, &self.config);
        }
        let wgpu::CurrentSurfaceTexture::Success(target) = self.surface.get_current_texture()
        else {
            self.config.width = 0; // So the next frame configures the surface again.
            return Ok(());
        };
        self.presenter.prepare(renderer, frame)?;
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(GRASS),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        // A game draws its ground here, and its interface afterwards.
        self.presenter.render(&mut pass);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.queue.present(target);
        Ok(())
    }
}

struct Game {
    pack: Pack,
    people: Vec<Character>,
    map: Map,
    frame: Frame,
    renderer: Renderer,
    last_update: Instant,
    screen: Option<Screen>,
    outcome: Result<()>,
}

impl Game {
    fn new(pack: &Pack) -> Result<Self> {
        let mut renderer = Renderer::new();
        let pack = renderer.store_mut().decode_in_background(pack)?;
        let people: Vec<_> = (0..150).map(|seed| Character::random(&pack, seed)).collect();
        let mut map = Map::new();
        for at in 0..people.len() {
            let heading = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][at % 4];
            let mut sprite = Sprite::new((Vec2::new(0.75488, 0.56984) * at as f32).fract() * FIELD)
                .playing("walk");
            sprite.set_velocity(heading * 30.0);
            sprite.face_toward(heading);
            map.insert(at, sprite);
        }
        let (frame, last_update) = (Frame::new(), Instant::now());
        Ok(Self { pack, people, map, frame, renderer, last_update, screen: None, outcome: Ok(()) })
    }

    fn update_and_draw(&mut self) -> Result<()> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        screen.window.request_redraw();
        let elapsed = std::mem::replace(&mut self.last_update, Instant::now()).elapsed();
        let person = |&at: &usize| self.people.get(at);
        self.map.advance(elapsed, &self.pack, person);
        for (_, _, sprite) in self.map.iter_mut() {
            sprite.set_position(sprite.position().rem_euclid(FIELD + 48.0));
        }
        let size = screen.window.inner_size();
        let zoom = (size.height as f32 / FIELD.y).floor().max(1.0);
        let view =
            View::new(size.width.max(1), size.height.max(1)).with_zoom(zoom).with_origin([24, 0]);
        self.map.pull(view, &self.pack, person, &mut self.frame);
        screen.draw(&mut self.renderer, &self.frame)
    }

    fn stop_if_failed(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for Game {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let opened =
            pollster::block_on(Screen::open(events)).map(|screen| self.screen = Some(screen));
        self.stop_if_failed(events, opened);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested => {
                let drawn = self.update_and_draw();
                self.stop_if_failed(events, drawn);
            }
            WindowEvent::KeyboardInput { event, .. } if event.logical_key == NamedKey::Escape => {
                events.exit()
            }
            WindowEvent::CloseRequested => events.exit(),
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None; // A surface must go before its display does.
    }
}

fn main() -> Result<()> {
    let pack = spritedoll::pack::open(std::env::args().nth(1).unwrap_or(TOWN.into()))?;
    let mut game = Game::new(&pack)?;
    EventLoop::new()?.run_app(&mut game)?;
    game.outcome
}
