use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

const BEVY: &str = "crates/bevy_spritedoll";
const MACROQUAD: &str = "examples/macroquad";
/// A picture of the background alone compresses to far less than this.
const LEAST_SCREENSHOT_BYTES: usize = 40_000;

pub(crate) fn run(shell: &Shell, build_only: bool) -> Result<()> {
    let _shared_builds = shell.push_env("CARGO_TARGET_DIR", crate::outside_target());
    // Clippy lints our crate as it compiles it. `cargo clippy` would go through all of Bevy again.
    let _clippy = shell.push_env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver");
    let _strict = shell.push_env("CLIPPY_ARGS", "-Dwarnings");
    for (folder, build) in [(BEVY, &["test", "--no-run"][..]), (MACROQUAD, &["build"])] {
        let _inside = shell.push_dir(folder);
        cmd!(shell, "cargo fmt --check").run()?;
        cmd!(shell, "cargo {build...}").run()?;
    }
    if build_only {
        return Ok(());
    }
    {
        let _inside = shell.push_dir(BEVY);
        cmd!(shell, "cargo test").run()?;
    }
    let (_inside, scratch) = (shell.push_dir(MACROQUAD), shell.create_temp_dir()?);
    let picture = scratch.path().join("crowd.png");
    crate::on_virtual_display(shell).args(["cargo", "run", "--"]).arg(&picture).run()?;
    ensure!(
        shell.read_binary_file(picture)?.len() > LEAST_SCREENSHOT_BYTES,
        "the macroquad example drew no crowd"
    );
    Ok(())
}
