//! Finds a Rust for another machine: for `lint` and `platforms` here, and the builds in `xtask-web`.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

/// The target that browsers run.
pub const TARGET: &str = "wasm32-unknown-unknown";
const VARIABLE: &str = "SPRITEDOLL_WASM_RUST";

/// A Rust that can compile for another machine.
#[derive(Debug)]
pub struct Toolchain {
    cargo: PathBuf,
    rustc: PathBuf,
    target: &'static str,
}

impl Toolchain {
    /// One for the web.
    pub fn find(shell: &Shell) -> Result<Self> {
        Self::for_target(shell, TARGET, VARIABLE)
    }

    /// The one in the folder that an environment variable names, or else the user's own.
    pub fn for_target(shell: &Shell, target: &'static str, variable: &str) -> Result<Self> {
        let Some(folder) = env::var_os(variable).filter(|folder| !folder.is_empty()) else {
            let own = Self { cargo: "cargo".into(), rustc: "rustc".into(), target };
            ensure!(
                own.has_target(shell),
                "this Rust lacks a target; run `rustup target add {target}`, or set \
                 {variable} to the folder of a Rust that has it (the one that holds bin/cargo)"
            );
            return Ok(own);
        };
        let bin = std::path::absolute(folder)?.join("bin");
        let named = Self { cargo: bin.join("cargo"), rustc: bin.join("rustc"), target };
        ensure!(
            named.has_target(shell),
            "{} is missing or lacks the target {target}; correct {variable}, or unset it and run \
             `rustup target add {target}`",
            named.rustc.display()
        );
        Ok(named)
    }

    fn has_target(&self, shell: &Shell) -> bool {
        let Self { rustc, target, .. } = self;
        let asked = cmd!(shell, "{rustc} --print target-libdir --target {target}");
        asked.quiet().ignore_stderr().read().is_ok_and(|folder| Path::new(&folder).is_dir())
    }

    /// As `rustc --version` gives it.
    pub fn version(&self, shell: &Shell) -> Result<String> {
        Ok(shell.cmd(&self.rustc).arg("--version").quiet().read()?)
    }

    /// One of Cargo's commands, for the target. Two versions of Rust would keep rebuilding each
    /// other's work, so it builds in a folder of its own.
    pub fn cargo<'a>(&self, shell: &'a Shell, command: &str, folder: &Path) -> Cmd<'a> {
        let Self { cargo, target, .. } = self;
        cmd!(shell, "{cargo} {command} --target {target} --target-dir {folder}")
            .env("RUSTC", &self.rustc)
    }
}
