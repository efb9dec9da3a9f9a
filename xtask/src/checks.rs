use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};
use xtask::Toolchain;

/// These have no Rust tests, or none that run before the Godot add-on is built. `lint` compiles them.
const UNTESTED: [&str; 5] =
    ["spritedoll-bench", "spritedoll-godot-tests", "spritedoll-web", "xtask-serve", "xtask-web"];

pub(crate) fn test(shell: &Shell) -> Result<()> {
    let excluded = UNTESTED.map(|name| format!("--exclude={name}"));
    Ok(cmd!(shell, "cargo test --workspace {excluded...} --no-fail-fast").run()?)
}

/// The name and features of each crate that is published.
pub(crate) fn published(shell: &Shell) -> Result<Vec<(String, Vec<String>)>> {
    let metadata: Value =
        serde_json::from_str(&cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?)?;
    let packages = metadata["packages"].as_array().into_iter().flatten();
    let described = packages.filter(|package| package["publish"].is_null()).map(|package| {
        Some((
            package["name"].as_str()?.to_owned(),
            package["features"].as_object()?.keys().cloned().collect(),
        ))
    });
    described.collect::<Option<_>>().context("cargo metadata has changed its format")
}

pub(crate) fn lint(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets --all-features -- -D warnings").run()?;
    cmd!(shell, "cargo doc --workspace --lib --no-deps --all-features")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;
    let crates = published(shell)?;
    for (name, features) in crates.iter().filter(|(_, features)| !features.is_empty()) {
        for feature in features.iter().map(String::as_str).chain([""]) {
            cmd!(shell, "cargo check --package {name} --no-default-features --features={feature}")
                .run()?;
        }
    }
    let libraries = crates.iter().filter(|(name, _)| name != "spritedoll-cli");
    let check = Toolchain::find(shell)?
        .cargo(shell, "check", "target/wasm-check".as_ref())
        .args(libraries.map(|(name, _)| format!("--package={name}")))
        .arg("--features=spritedoll/bake,spritedoll/bundle,spritedoll/input,spritedoll/threads");
    Ok(check.run()?)
}
