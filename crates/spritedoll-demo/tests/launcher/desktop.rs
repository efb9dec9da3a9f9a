//! A private X server, with the demo running in it.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use spritedoll_kernels::Image;
use spritedoll_testkit::tool;
use tempfile::TempDir;

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub(crate) struct Desktop {
    demo: Option<Process>,
    _server: Process,
    display: String,
    pub(crate) folder: TempDir,
    pub(crate) window: String,
}

/// The demo, with no display, writing its files in `folder`.
pub(crate) fn demo(folder: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spritedoll-demo"));
    command
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET");
    command
}

/// Asks again until there is an answer. The limit only stops a broken test from hanging.
pub(crate) fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = attempt() {
            return answer;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(40));
    }
}

impl Desktop {
    /// `None` if Xvfb or xdotool is missing.
    pub(crate) fn start() -> Option<Self> {
        let (xvfb, _) = (tool("Xvfb")?, tool("xdotool")?);
        let folder = TempDir::new().unwrap();
        let mut server = Command::new(xvfb);
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x720x24",
            "-nolisten",
            "tcp",
            "-noreset",
            "-nocursor",
            "-fbdir",
        ]);
        let mut server = Process(
            server.arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap(),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.trim().is_empty(), "Xvfb did not start");
        Some(Self {
            demo: None,
            _server: server,
            display: format!(":{}", number.trim()),
            folder,
            window: String::new(),
        })
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = demo(&self.folder);
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    /// Starts the demo and gives its window the keyboard.
    pub(crate) fn launch(&mut self, command: &mut Command) {
        self.demo = Some(Process(command.spawn().unwrap()));
        self.window = eventually("a window opens", || {
            self.try_xdotool("search --onlyvisible --name ^spritedoll$")
        });
        self.xdotool(&format!("windowfocus --sync {}", self.window));
    }

    pub(crate) fn xdotool(&self, arguments: &str) -> String {
        self.try_xdotool(arguments).unwrap_or_else(|| panic!("xdotool {arguments} failed"))
    }

    fn try_xdotool(&self, arguments: &str) -> Option<String> {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// What the screen shows, as `0xRRGGBB`, from the XWD file that Xvfb keeps it in.
    pub(crate) fn screen(&self) -> Image {
        let file = std::fs::read(self.file("Xvfb_screen0")).unwrap();
        let field = |n: usize| u32::from_be_bytes(file[n * 4..][..4].try_into().unwrap());
        let (start, stride) = (field(0) + field(19) * 12, field(12));
        let read = if field(7) == 0 { u32::from_le_bytes } else { u32::from_be_bytes };
        Image::from_fn(field(4), field(5), |x, y| {
            read(file[(start + y * stride + x * 4) as usize..][..4].try_into().unwrap()) & 0xFF_FFFF
        })
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn quits_cleanly(&mut self) -> bool {
        self.xdotool("key Escape");
        eventually("the demo quits", || self.demo.as_mut()?.0.try_wait().unwrap()).success()
    }
}
