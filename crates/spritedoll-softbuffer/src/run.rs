use std::rc::Rc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use crate::pacer::Pacer;
use crate::{Presenter, Surface, WindowError};

/// What [`run`] drives.
pub trait Game {
    /// Advances by `elapsed` and paints the whole surface, whose size follows the window's.
    ///
    /// It is not called while the window is minimised, and that time is not counted. `elapsed`
    /// is at most a quarter of a second.
    fn frame(&mut self, elapsed: Duration, surface: &mut Surface<'_>) -> Flow;

    /// Sees each of the window's events.
    fn event(&mut self, _event: &WindowEvent) {}

    /// How many physical pixels wide each pixel drawn is, for a window of `size` physical pixels.
    /// By default it is the display's scale factor, rounded so that pixels stay square and sharp.
    fn zoom(&self, _size: [u32; 2], scale_factor: f64) -> u32 {
        scale_factor.round() as u32
    }
}

/// A game that needs no events can be a closure.
impl<F: FnMut(Duration, &mut Surface<'_>) -> Flow> Game for F {
    fn frame(&mut self, elapsed: Duration, surface: &mut Surface<'_>) -> Flow {
        self(elapsed, surface)
    }
}

/// Whether a [`Game`] goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// Draw another frame.
    Continue,
    /// Close the window, and return from [`run`].
    Exit,
}

/// The window that [`run`] opens.
#[derive(Clone, Debug)]
pub struct WindowOptions {
    title: String,
    size: [u32; 2],
    frame_rate: Option<u32>,
}

impl WindowOptions {
    /// A resizable window of 960x540 logical pixels, drawn at its monitor's refresh rate.
    pub fn new(title: impl Into<String>) -> Self {
        // The X11 back end panics on a NUL.
        Self { title: title.into().replace('\0', ""), size: [960, 540], frame_rate: None }
    }

    /// Sets its first size in logical pixels, which a HiDPI display multiplies. Each side is
    /// held between 1 and 8,192.
    #[must_use]
    pub fn with_size(self, width: u32, height: u32) -> Self {
        Self { size: [width, height].map(|side| side.clamp(1, 8192)), ..self }
    }

    /// Sets the frames a second to aim for, at least 1.
    #[must_use]
    pub fn with_frame_rate(self, frames_per_second: u32) -> Self {
        Self { frame_rate: Some(frames_per_second.max(1)), ..self }
    }
}

/// Opens a window and runs a game in it, until the game exits or the window is closed.
///
/// # Panics
/// Like any winit loop, unless it is on the main thread. A second call returns an error.
pub fn run(options: WindowOptions, game: &mut impl Game) -> Result<(), WindowError> {
    #[cfg(all(
        unix,
        not(any(target_vendor = "apple", target_os = "android", target_os = "redox"))
    ))]
    check_desktop()?;
    let event_loop = EventLoop::new().map_err(|error| match error {
        EventLoopError::RecreationAttempt => WindowError::system(error),
        // winit puts its own source file and line in front of the cause.
        _ => WindowError::NoDisplay(error.to_string().rsplit(": ").next().unwrap_or("").into()),
    })?;
    let pacer = Pacer::new(Duration::ZERO, Instant::now());
    let mut runner = Runner { options, game, presenter: None, pacer, outcome: Ok(()) };
    event_loop.run_app(&mut runner).map_err(WindowError::system)?;
    runner.outcome
}

/// winit loads the keyboard libraries at run time, and panics if they are absent.
#[cfg(all(unix, not(any(target_vendor = "apple", target_os = "android", target_os = "redox"))))]
fn check_desktop() -> Result<(), WindowError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    let missing = |library, package| Err(WindowError::MissingLibrary { library, package });
    if !wayland && !is_set("DISPLAY") {
        Err(WindowError::NoDisplay("neither DISPLAY nor WAYLAND_DISPLAY is set".into()))
    } else if xkbcommon_dl::xkbcommon_option().is_none() {
        missing("libxkbcommon", "libxkbcommon0")
    } else if !wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        missing("libxkbcommon-x11", "libxkbcommon-x11-0")
    } else {
        Ok(())
    }
}

struct Runner<'a, G> {
    options: WindowOptions,
    game: &'a mut G,
    presenter: Option<Presenter<Rc<Window>>>,
    pacer: Pacer,
    outcome: Result<(), WindowError>,
}

impl<G: Game> Runner<'_, G> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<Flow, WindowError> {
        let size = LogicalSize::<u32>::from(self.options.size);
        let attributes =
            Window::default_attributes().with_title(&self.options.title).with_inner_size(size);
        let window = event_loop.create_window(attributes).map_err(WindowError::system)?;
        let monitor = window.current_monitor().or_else(|| window.available_monitors().next());
        // Virtual displays report no rate, or nonsense.
        let refresh =
            monitor.and_then(|m| m.refresh_rate_millihertz()).filter(|&rate| rate >= 20_000);
        let millihertz = self.options.frame_rate.map(|rate| rate.saturating_mul(1000)).or(refresh);
        self.pacer.period = Duration::from_secs(1000) / millihertz.unwrap_or(60_000);
        self.presenter = Some(Presenter::new(Rc::new(window))?);
        Ok(Flow::Continue)
    }

    fn redraw(&mut self) -> Result<Flow, WindowError> {
        let Some(presenter) = &mut self.presenter else { return Ok(Flow::Continue) };
        let window = Rc::clone(presenter.window());
        let size =
            if window.is_minimized() == Some(true) { [0, 0] } else { window.inner_size().into() };
        let elapsed = self.pacer.tick(Instant::now());
        let flow =
            presenter.present(size, self.game.zoom(size, window.scale_factor()), |surface| {
                let flow = self.game.frame(elapsed, surface);
                window.pre_present_notify();
                flow
            })?;
        if flow.is_none() {
            self.pacer.pause();
        }
        Ok(flow.unwrap_or(Flow::Continue))
    }

    fn settle(&mut self, event_loop: &ActiveEventLoop, result: Result<Flow, WindowError>) {
        if result != Ok(Flow::Continue) {
            self.outcome = result.map(drop);
            self.presenter = None;
            event_loop.exit();
        }
    }
}

impl<G: Game> ApplicationHandler for Runner<'_, G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.presenter.is_none() {
            let result = self.open(event_loop);
            self.settle(event_loop, result);
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.presenter = None;
        self.pacer.pause();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.game.event(&event);
        let result = match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed if !event_loop.exiting() => {
                Ok(Flow::Exit)
            }
            WindowEvent::RedrawRequested => self.redraw(),
            _ => return,
        };
        self.settle(event_loop, result);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let mut flow = ControlFlow::Wait;
        if let Some(presenter) = &self.presenter {
            // Once a redraw is asked for, wait for it: a hidden Wayland window gets none, and a
            // deadline in the past would spin.
            if Instant::now() >= self.pacer.due {
                presenter.window().request_redraw();
            } else {
                flow = ControlFlow::WaitUntil(self.pacer.due);
            }
        }
        event_loop.set_control_flow(flow);
    }
}
