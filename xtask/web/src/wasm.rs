//! Compiles Rust to WebAssembly and writes its JavaScript glue.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::Shell;
use xtask::{TARGET, Toolchain};

/// One of a package's `cdylib` examples.
pub(crate) struct Module {
    pub(crate) name: &'static str,
    pub(crate) package: &'static str,
    pub(crate) features: &'static str,
    pub(crate) profile: &'static str,
}

/// Builds a module as `NAME.js` and `NAME_bg.wasm` in a folder.
pub(crate) fn build(
    shell: &Shell,
    toolchain: &Toolchain,
    module: &Module,
    out: &Path,
) -> Result<()> {
    let &Module { name, package, features, profile } = module;
    let target = crate::output().join("cargo");
    toolchain
        .cargo(shell, "build", &target)
        .env("CARGO_ENCODED_RUSTFLAGS", flags(shell))
        .args(["--package", package, "--no-default-features", "--features", features])
        .args(["--profile", profile, "--example", name])
        .run()?;
    Bindgen::new()
        .input_path(target.join(TARGET).join(format!("{profile}/examples/{name}.wasm")))
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(out)
}

fn flags(shell: &Shell) -> String {
    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
    // Panic messages name source files, and what is published should not name the builder's.
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    if let Some(home) = home.or_else(|| Some(env::home_dir()?.join(".cargo"))) {
        let sources = shell.read_dir(home.join("registry/src")).unwrap_or_default();
        flags.extend(sources.iter().map(|path| format!("--remap-path-prefix={}=", path.display())));
    }
    flags.join("\x1f")
}
