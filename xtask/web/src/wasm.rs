//! Compiles Rust to WebAssembly and writes its JavaScript glue.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::Shell;
use xtask::{TARGET, Toolchain};

/// For the last step of a small module, in which link-time optimisation generates all its code.
const SMALL: &[&str] = &[
    // A move of a struct as one instruction, in place of a load and a store for each 16 bytes.
    "-Cllvm-args=-max-store-memcpy=1",
    // Large frames stay apart, since code with small offsets compresses better.
    "-Cllvm-args=-inline-max-stacksize=200",
    // Constants lie above the stack, and an address under 1 MiB takes one byte less.
    "-Clink-arg=-zstack-size=786432",
];

/// One of a package's `cdylib` examples.
pub(crate) struct Module {
    pub(crate) name: &'static str,
    pub(crate) package: &'static str,
    pub(crate) features: &'static str,
    /// Whether it gives up some speed and its panic messages for size.
    pub(crate) is_small: bool,
}

/// Builds a module as `NAME.js` and `NAME_bg.wasm` in a folder.
pub(crate) fn build(
    shell: &Shell,
    toolchain: &Toolchain,
    module: &Module,
    out: &Path,
) -> Result<()> {
    let &Module { name, package, features, is_small } = module;
    let target = crate::output().join("cargo");
    let profile = if is_small { "web-small" } else { "web" };
    toolchain
        .cargo(shell, "rustc", &target)
        .env("CARGO_ENCODED_RUSTFLAGS", flags(shell))
        .args(["--package", package, "--no-default-features", "--features", features])
        .args(["--profile", profile, "--example", name, "--"])
        .args(if is_small { SMALL } else { &[] })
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
        crate::shrink::erase_locations(output.wasm_mut());
    }
    output.emit(out)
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
