//! Compiles Rust to WebAssembly and writes its JavaScript glue.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Cmd, Shell, cmd};

const TARGET: &str = "wasm32-unknown-unknown";
const VARIABLE: &str = "SPRITEDOLL_WASM_RUST";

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

/// A Rust that has the wasm target.
pub(crate) struct Toolchain {
    cargo: PathBuf,
    rustc: PathBuf,
}

impl Toolchain {
    /// The one in the folder that the environment names, or else the user's own.
    pub(crate) fn find(shell: &Shell) -> Result<Self> {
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

    /// Builds a module as `NAME.js` and `NAME_bg.wasm` in a folder.
    pub(crate) fn build(&self, shell: &Shell, module: &Module, out: &Path) -> Result<()> {
        let &Module { name, package, features, is_small } = module;
        // A folder of its own, since two versions of Rust would keep rebuilding each other's work.
        let target = crate::output().join("cargo");
        let profile = if is_small { "web-small" } else { "web" };
        self.cargo(shell, &target)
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
        cmd!(shell, "{cargo} rustc --target {TARGET} --target-dir {target}")
            .env("RUSTC", &self.rustc)
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
    }
}
