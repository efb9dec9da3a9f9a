//! Compiles Rust to WebAssembly and writes its JavaScript glue.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Cmd, Shell, cmd};

const TARGET: &str = "wasm32-unknown-unknown";
const VARIABLE: &str = "SPRITEDOLL_WASM_RUST";

/// A Rust that has the wasm target.
pub(crate) struct Toolchain {
    cargo: PathBuf,
    rustc: PathBuf,
}

impl Toolchain {
    /// The user's own, or else the one in the folder that the environment names.
    pub(crate) fn find(shell: &Shell) -> Result<Self> {
        let own = Self { cargo: "cargo".into(), rustc: "rustc".into() };
        if own.has_target(shell) {
            return Ok(own);
        }
        let Some(folder) = env::var_os(VARIABLE).filter(|folder| !folder.is_empty()) else {
            bail!(
                "this Rust cannot compile for the web; run `rustup target add {TARGET}`, or set \
                 {VARIABLE} to the folder of a Rust that can (the one that holds bin/cargo)"
            );
        };
        let bin = std::path::absolute(folder)?.join("bin");
        let named = Self { cargo: bin.join("cargo"), rustc: bin.join("rustc") };
        if !named.has_target(shell) {
            bail!(
                "{} is missing or lacks the target {TARGET}; correct {VARIABLE}, or run \
                 `rustup target add {TARGET}`",
                named.rustc.display()
            );
        }
        Ok(named)
    }

    fn has_target(&self, shell: &Shell) -> bool {
        let rustc = &self.rustc;
        let asked = cmd!(shell, "{rustc} --print target-libdir --target {TARGET}");
        asked.quiet().ignore_stderr().read().is_ok_and(|folder| Path::new(&folder).is_dir())
    }

    /// Builds one of a package's `cdylib` examples as `NAME.js` and `NAME_bg.wasm` in a folder.
    pub(crate) fn build(
        &self,
        shell: &Shell,
        name: &str,
        package: &[&str],
        out: &Path,
    ) -> Result<()> {
        // A folder of its own, since two versions of Rust would keep rebuilding each other's work.
        let target = crate::output().join("cargo");
        let is_small = name == "runtime";
        let profile = if is_small { "web-small" } else { "web" };
        self.cargo(shell, &target)
            .args(package)
            .args(["--profile", profile, "--example", name])
            .run()?;
        let mut output = Bindgen::new()
            .input_path(target.join(TARGET).join(format!("{profile}/examples/{name}.wasm")))
            .web(true)?
            .typescript(true)
            .omit_default_module_path(true)
            .remove_name_section(!is_small)
            .remove_producers_section(true)
            .generate_output()?;
        if is_small {
            crate::shrink::trap_on_panic(output.wasm_mut());
        }
        output.emit(out)
    }

    fn cargo<'a>(&self, shell: &'a Shell, target: &Path) -> Cmd<'a> {
        let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
        // Panic messages name source files, and what is published should not name the builder's.
        let home = env::var_os("CARGO_HOME").map(PathBuf::from);
        if let Some(home) = home.or_else(|| Some(env::home_dir()?.join(".cargo"))) {
            let sources = shell.read_dir(home.join("registry/src")).unwrap_or_default();
            flags.extend(
                sources.iter().map(|path| format!("--remap-path-prefix={}=", path.display())),
            );
        }
        let cargo = &self.cargo;
        cmd!(shell, "{cargo} build --target {TARGET} --target-dir {target}")
            .env("RUSTC", &self.rustc)
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
    }
}
