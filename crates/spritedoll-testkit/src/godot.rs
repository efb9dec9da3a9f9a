use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{on_virtual_display, or_skip};

/// The two of Godot's rendering methods that tests draw with.
pub const RENDERERS: [&str; 2] = ["gl_compatibility", "forward_plus"];

/// Godot 4, or a game that was exported from it, with a home folder that is not the user's.
#[derive(Clone, Debug)]
pub struct Godot {
    /// What is run.
    pub program: PathBuf,
    home: PathBuf,
}

/// What a run printed, and whether it ended well.
#[derive(Clone, Debug)]
pub struct Said {
    /// Its standard output, and then its standard error.
    pub text: String,
    /// Whether its status was 0.
    pub is_success: bool,
}

impl Godot {
    /// The one that `GODOT` names. Without it, says that the test is skipped; in CI, fails.
    pub fn find(home: &Path) -> Option<Self> {
        let program = or_skip(std::env::var_os("GODOT"), "$GODOT, the path of Godot 4")?.into();
        Some(Self { program, home: home.to_owned() })
    }

    /// Runs it in a folder, with no display. Spaces part the arguments.
    pub fn headless(&self, folder: &Path, arguments: &str) -> Said {
        self.launch(Command::new("timeout"), folder, &format!("--headless {arguments}"))
    }

    /// Runs it on a display of its own; `None` if there is none to have.
    pub fn on_screen(&self, renderer: &str, folder: &Path, arguments: &str) -> Option<Said> {
        let mut command = on_virtual_display()?;
        command.arg("timeout");
        let options = format!("--audio-driver Dummy --rendering-method {renderer} {arguments}");
        Some(self.launch(command, folder, &options))
    }

    /// `command` ends in `timeout`, since an error in a script leaves Godot running.
    fn launch(&self, mut command: Command, folder: &Path, arguments: &str) -> Said {
        command.arg("400").arg(&self.program).args(arguments.split_whitespace());
        for variable in ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"] {
            command.env(variable, &self.home);
        }
        let output = command.current_dir(folder).output().expect("`timeout` can be run");
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        Said { text, is_success: output.status.success() }
    }
}

impl Said {
    /// Fails unless it ended well, with no error or warning after the last line that has `marker`.
    #[track_caller]
    pub fn assert_quiet_after(&self, marker: &str) {
        let rest = self.text.rsplit_once(marker).map(|(_, rest)| rest);
        let rest = if marker.is_empty() { Some(self.text.as_str()) } else { rest };
        // A virtual display has no V-Sync.
        let is_complaint =
            |it: &str| it.contains("ERROR") || it.contains("WARNING") && !it.contains("V-Sync");
        let is_quiet = rest.is_some_and(|rest| !rest.lines().any(is_complaint));
        assert!(self.is_success && is_quiet, "{}", self.text);
    }

    /// Fails unless it ended well, with no error or warning.
    #[track_caller]
    pub fn assert_quiet(&self) {
        self.assert_quiet_after("");
    }
}
