//! Builds the npm package, and the static site that shows and tests it.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell};
use xtask::Toolchain;

use crate::wasm::{self, Module};

const RUNTIME: Module =
    Module { name: "runtime", package: "spritedoll-web", features: "", profile: "web-small" };
const TOOLS: Module =
    Module { name: "tools", package: "spritedoll-web", features: "tools", profile: "web" };
const DEMO: Module =
    Module { name: "demo", package: "spritedoll-demo", features: "web", profile: "web" };

/// The folder that is served.
pub(crate) fn folder() -> PathBuf {
    crate::output().join("site")
}

fn npm_project() -> PathBuf {
    crate::repository().join("xtask/web")
}

/// Runs npm, telling its scripts where the server is.
pub(crate) fn npm<'a>(shell: &'a Shell, args: &[&str]) -> Result<Cmd<'a>> {
    let npm = which::which("npm")
        .ok()
        .context("npm is not on the PATH; install Node.js 20.19 or later, which includes it")?;
    Ok((shell.cmd(npm).arg("--prefix").arg(npm_project()).args(args))
        .env("SPRITEDOLL_SERVER", std::env::current_exe()?))
}

/// The demo, which needs only Rust.
pub(crate) fn demo(shell: &Shell) -> Result<()> {
    let out = folder().join("demo");
    wasm::build(shell, &Toolchain::find(shell)?, &DEMO, &out)?;
    Ok(shell.copy_file("crates/spritedoll-demo/src/web/index.html", out)?)
}

/// The npm package in `npm/dist`, then every page that uses it.
pub(crate) fn package(shell: &Shell) -> Result<()> {
    build(shell, &[RUNTIME, TOOLS], "build")
}

/// The studio, and the half of the npm package that it uses.
pub(crate) fn studio(shell: &Shell) -> Result<()> {
    build(shell, &[TOOLS], "build-studio")
}

fn build(shell: &Shell, modules: &[Module], script: &str) -> Result<()> {
    let (toolchain, web) = (Toolchain::find(shell)?, npm_project());
    let modified = |path: &str| web.join(path).metadata().and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        run_aside(npm(shell, &["ci"])?)?;
    }
    for module in modules {
        wasm::build(
            shell,
            &toolchain,
            module,
            &crate::repository().join("crates/spritedoll-web/npm/src/wasm"),
        )?;
    }
    run_aside(npm(shell, &["run", script])?)
}

/// Runs a step of the build, keeping standard output for results.
fn run_aside(step: Cmd<'_>) -> Result<()> {
    let name = step.to_string();
    eprintln!("$ {name}");
    let status = std::process::Command::from(step).stdout(std::io::stderr()).status()?;
    ensure!(status.success(), "`{name}` failed");
    Ok(())
}
