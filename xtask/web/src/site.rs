//! Builds the npm package, and the static site that shows and tests it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell};

use crate::wasm::Toolchain;

/// The folder that is served.
pub(crate) fn folder() -> PathBuf {
    crate::output().join("site")
}

fn web_crate() -> PathBuf {
    crate::repository().join("crates/spritedoll-web")
}

/// Runs npm in the web crate's folder, telling its scripts where the server is.
pub(crate) fn npm<'a>(shell: &'a Shell, args: &[&str]) -> Result<Cmd<'a>> {
    let npm = which::which("npm")
        .ok()
        .context("npm is not on the PATH; install Node.js 20.19 or later, which includes it")?;
    Ok((shell.cmd(npm).arg("--prefix").arg(web_crate()).args(args))
        .env("SPRITEDOLL_SERVER", std::env::current_exe()?))
}

/// The demo, which needs only Rust.
pub(crate) fn demo(shell: &Shell) -> Result<()> {
    let out = folder().join("demo");
    let package = ["--package", "spritedoll-demo", "--no-default-features", "--features", "web"];
    Toolchain::find(shell)?.build(shell, "demo", &package, &out)?;
    Ok(shell.copy_file("crates/spritedoll-demo/src/web/index.html", out)?)
}

/// The npm package in `npm/dist`, then the pages that use it.
pub(crate) fn package(shell: &Shell) -> Result<()> {
    let (toolchain, web) = (Toolchain::find(shell)?, web_crate());
    let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    if modified(&web.join("node_modules/.package-lock.json"))
        < modified(&web.join("package-lock.json"))
    {
        npm(shell, &["ci"])?.run()?;
    }
    let (out, package) = (web.join("npm/src/wasm"), ["--package", "spritedoll-web"]);
    toolchain.build(shell, "runtime", &package, &out)?;
    toolchain.build(shell, "tools", &[&package[..], &["--features", "tools"]].concat(), &out)?;
    Ok(npm(shell, &["run", "build"])?.run()?)
}
