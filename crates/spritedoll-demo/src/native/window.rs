use std::cell::Cell;
use std::time::{Duration, Instant};

use spritedoll_demo::Demo;
use spritedoll_render::Renderer;
use spritedoll_softbuffer::winit::event::WindowEvent;
use spritedoll_softbuffer::{Flow, Game, Surface, WindowError, WindowOptions, run};

use crate::WINDOW;
use crate::files::SaveFile;

pub(crate) fn play(demo: &mut Demo, save: SaveFile) -> Result<(), WindowError> {
    demo.set_seed(std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64));
    let mut player = Launcher {
        demo,
        save,
        renderer: spritedoll_demo::renderer(),
        hud_scale: Cell::new(1),
        has_warned: false,
        #[cfg(feature = "gamepads")]
        gamepads: spritedoll_input::gilrs::Gilrs::new()
            .inspect_err(|error| eprintln!("no gamepads: {error}"))
            .ok(),
    };
    run(WindowOptions::new("spritedoll").with_size(WINDOW[0], WINDOW[1]), &mut player)
}

struct Launcher<'a> {
    demo: &'a mut Demo,
    save: SaveFile,
    renderer: Renderer,
    hud_scale: Cell<u32>,
    has_warned: bool,
    #[cfg(feature = "gamepads")]
    gamepads: Option<spritedoll_input::gilrs::Gilrs>,
}

impl Game for Launcher<'_> {
    fn frame(&mut self, elapsed: Duration, surface: &mut Surface<'_>) -> Flow {
        #[cfg(feature = "gamepads")]
        if let Some(gamepads) = &mut self.gamepads {
            self.demo.input().poll_gamepads(gamepads);
        }
        let start = Instant::now();
        self.demo.update(elapsed, [surface.width(), surface.height()], &mut self.save);
        self.renderer.set_method(self.demo.method());
        if let Err(error) = self.renderer.draw(self.demo.frame(), surface)
            && !std::mem::replace(&mut self.has_warned, true)
        {
            eprintln!("warning: {error}");
        }
        self.demo.record_frame_time(start.elapsed());
        self.demo.draw_hud(&mut self.renderer, surface, self.hud_scale.get());
        if self.demo.wants_to_quit() { Flow::Exit } else { Flow::Continue }
    }

    fn event(&mut self, event: &WindowEvent) {
        self.demo.input().handle_window_event(event);
    }

    fn zoom(&self, [_, height]: [u32; 2], density: f64) -> u32 {
        let (zoom, hud_scale) = self.demo.scales(height, density);
        self.hud_scale.set(hud_scale);
        zoom
    }
}
