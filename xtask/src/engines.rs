use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

/// A picture of the background alone compresses to far less than this.
const LEAST_SCREENSHOT_BYTES: usize = 40_000;

pub(crate) fn run(shell: &Shell) -> Result<()> {
    for folder in ["crates/bevy_spritedoll", "examples/macroquad"] {
        let _inside = shell.push_dir(folder);
        cmd!(shell, "cargo fmt --check").run()?;
        cmd!(shell, "cargo clippy --all-targets -- -D warnings").run()?;
    }
    {
        let _inside = shell.push_dir("crates/bevy_spritedoll");
        cmd!(shell, "cargo test").run()?;
    }
    let (_inside, scratch) = (shell.push_dir("examples/macroquad"), shell.create_temp_dir()?);
    let picture = scratch.path().join("crowd.png");
    cmd!(shell, "xvfb-run --auto-servernum cargo run -- {picture}").run()?;
    ensure!(
        shell.read_binary_file(picture)?.len() > LEAST_SCREENSHOT_BYTES,
        "the macroquad example drew no crowd"
    );
    Ok(())
}
