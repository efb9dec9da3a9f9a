//! Builds the Godot add-on, and has it tested, timed or zipped.

mod bench;

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use xshell::{Shell, cmd};

use crate::files::{copy, files_in, others_licences};
use crate::repository;

const WORKSPACE: &str = "crates/spritedoll-godot";
const IN_PROJECT: &str = "addons/spritedoll";

#[derive(Args)]
pub(crate) struct Options {
    /// Write DIR/addons/spritedoll, for machines like this one.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Run its tests in the Godot 4 that GODOT names; needs Xvfb.
    #[arg(long)]
    test: bool,
    /// Time a crowd in that Godot, beside hand-written nodes.
    #[arg(long)]
    bench: bool,
    #[command(flatten)]
    timing: bench::Options,
    /// Play the example game in that Godot.
    #[arg(long)]
    play: bool,
    /// Check formatting and Clippy.
    #[arg(long)]
    lint: bool,
    /// Arguments for the tests, such as the name of one.
    #[arg(last = true)]
    rest: Vec<String>,
}

pub(crate) fn run(shell: &Shell, options: Options) -> Result<()> {
    let Options { out, test, bench, timing, play, lint, rest } = options;
    if lint {
        let _inside = shell.push_dir(WORKSPACE);
        cmd!(shell, "cargo fmt --all --check").run()?;
        let target = target();
        return Ok(
            cmd!(shell, "cargo clippy --workspace --target-dir {target} -- -D warnings").run()?
        );
    }
    let (addon, rest) = (build(shell)?, &rest);
    if let Some(project) = out {
        // The shell is in the repository, and the user may not be.
        install(shell, &addon, &std::path::absolute(project)?)?;
    }
    let _addon = shell.push_env("SPRITEDOLL_ADDON", &addon);
    if test {
        cmd!(shell, "cargo test --package spritedoll-godot-tests --no-fail-fast -- {rest...}")
            .run()?;
    }
    if bench {
        bench::run(shell, &addon, &timing)?;
    }
    if play {
        let godot = godot(shell)?;
        install(shell, &addon, "examples/godot".as_ref())?;
        // Its status is passed over, since Godot may abort as it leaves a project's first import.
        cmd!(shell, "{godot} --headless --import --path examples/godot").ignore_status().run()?;
        cmd!(shell, "{godot} --path examples/godot").run()?;
    }
    Ok(())
}

fn godot(shell: &Shell) -> Result<std::ffi::OsString> {
    shell.var_os("GODOT").context("set GODOT to the path of Godot 4")
}

fn target() -> PathBuf {
    repository().join("target/godot")
}

/// Builds both libraries, and gives the folder that holds the whole add-on.
fn build(shell: &Shell) -> Result<PathBuf> {
    let (target, addon) = (target(), target().join(IN_PROJECT));
    shell.remove_path(&addon)?;
    for file in ["LICENSE-APACHE", "LICENSE-MIT"] {
        shell.copy_file(file, shell.create_dir(&addon)?)?;
    }
    let _inside = shell.push_dir(WORKSPACE);
    cmd!(shell, "cargo build --release --locked --workspace --target-dir {target}").run()?;
    copy(shell, "addon".as_ref(), &addon)?;
    let libraries = shell.create_dir(addon.join(format!("bin/{OS}-{ARCH}")))?;
    for name in ["editor", "game"] {
        let file = format!("release/{DLL_PREFIX}spritedoll_{name}{DLL_SUFFIX}");
        shell.copy_file(target.join(file), &libraries)?;
    }
    shell.write_file(
        libraries.join("LICENSE-OTHERS.txt"),
        others_licences(shell, &["--workspace"])?,
    )?;
    Ok(addon)
}

fn install(shell: &Shell, addon: &Path, project: &Path) -> Result<()> {
    let place = project.join(IN_PROJECT);
    // An open editor has the old library mapped, and would crash if that were written over.
    shell.remove_path(place.join(format!("bin/{OS}-{ARCH}")))?;
    copy(shell, addon, &place)?;
    eprintln!("wrote {}", place.display());
    Ok(())
}

/// Writes the add-on as the Asset Library takes it, with `addons` at the top.
pub(crate) fn zip(shell: &Shell, file: &Path) -> Result<()> {
    let (addon, mut zip) = (build(shell)?, zip::ZipWriter::new(std::io::Cursor::new(Vec::new())));
    for path in files_in(shell, &addon)? {
        let name = Path::new(IN_PROJECT).join(&path);
        zip.start_file_from_path(name, zip::write::SimpleFileOptions::default())?;
        zip.write_all(&shell.read_binary_file(addon.join(path))?)?;
    }
    Ok(shell.write_file(file, zip.finish()?.into_inner())?)
}
