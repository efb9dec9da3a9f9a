//! Finds a Rust for the web, for `lint` here and for the builds in `xtask-web`.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

/// The target that browsers run.
pub const TARGET: &str = "wasm32-unknown-unknown";
const VARIABLE: &str = "SPRITEDOLL_WASM_RUST";

/// A Rust that has the wasm target.
#[derive(Debug)]
pub struct Toolchain {
    cargo: PathBuf,
    rustc: PathBuf,
}

impl Toolchain {
    /// The one in the folder that the environment names, or else the user's own.
    pub fn find(shell: &Shell) -> Result<Self> {
        let Some(folder) = env::var_os(VARIABLE).filter(|folder| !folder.is_empty()) else {
            let own = Self { cargo: "cargo".into(), rustc: "rustc".into() };
            ensure!(
                own.has_target(shell),
                "this Rust cannot compile for the web; run `rustup target add {TARGET}`, or set \
                 {VARIABLE} to the folder of a Rust that can (the one that holds bin/cargo)"
            );
            return Ok(own);
        };
        let bin = std::path::absolute(folder)?.join("bin");
        let named = Self { cargo: bin.join("cargo"), rustc: bin.join("rustc") };
        ensure!(
            named.has_target(shell),
            "{} is missing or lacks the target {TARGET}; correct {VARIABLE}, or unset it and run \
             `rustup target add {TARGET}`",
            named.rustc.display()
        );
        Ok(named)
    }

    fn has_target(&self, shell: &Shell) -> bool {
        let rustc = &self.rustc;
        let asked = cmd!(shell, "{rustc} --print target-libdir --target {TARGET}");
        asked.quiet().ignore_stderr().read().is_ok_and(|folder| Path::new(&folder).is_dir())
    }

    /// One of Cargo's commands, for the target. Two versions of Rust would keep rebuilding each
    /// other's work, so it builds in a folder of its own.
    pub fn cargo<'a>(&self, shell: &'a Shell, command: &str, folder: &Path) -> Cmd<'a> {
        let cargo = &self.cargo;
        cmd!(shell, "{cargo} {command} --target {TARGET} --target-dir {folder}")
            .env("RUSTC", &self.rustc)
    }
}
