//! What goes into the things that we hand out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

/// Every file within a folder, by its path from there.
pub(crate) fn files_in(shell: &Shell, folder: &Path) -> Result<Vec<PathBuf>> {
    let (folder, mut files) = (shell.current_dir().join(folder), Vec::new());
    let mut pending = shell.read_dir(&folder)?;
    while let Some(path) = pending.pop() {
        match path.is_dir() {
            true => pending.extend(shell.read_dir(path)?),
            false => files.push(path.strip_prefix(&folder)?.to_owned()),
        }
    }
    files.sort();
    Ok(files)
}

/// Copies a file, or all that is in a folder, making the folders on the way.
pub(crate) fn copy(shell: &Shell, from: &Path, to: &Path) -> Result<()> {
    if shell.current_dir().join(from).is_file() {
        return Ok(shell.write_file(to, shell.read_binary_file(from)?)?);
    }
    files_in(shell, from)?.iter().try_for_each(|it| copy(shell, &from.join(it), &to.join(it)))
}

/// The terms of the crates that some packages are built from, most of which ask to be passed on.
pub(crate) fn others_licences(shell: &Shell, packages: &[&str]) -> Result<String> {
    let tree = cmd!(shell, "cargo tree --edges normal --prefix none {packages...}").read()?;
    let used = BTreeSet::from_iter(tree.lines().map(|it| Vec::from_iter(it.split(' ').take(2))));
    let metadata = cmd!(shell, "cargo metadata --format-version 1 --filter-platform host-tuple");
    let (metadata, mut text): (Value, _) =
        (serde_json::from_str(&metadata.read()?)?, String::new());
    for package in metadata["packages"].as_array().context("cargo metadata lists no packages")? {
        let [name, version, licence, manifest] = ["name", "version", "license", "manifest_path"]
            .map(|key| package[key].as_str().unwrap_or_default());
        if package["source"].is_null() || !used.contains(&vec![name, &format!("v{version}")]) {
            continue;
        }
        text += &format!("==== {name} {version}: {licence}\n\n");
        for file in shell.read_dir(Path::new(manifest).with_file_name(""))? {
            let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
            let holds_terms = ["LICEN", "COPYING", "NOTICE"].iter().any(|it| name.starts_with(it));
            if holds_terms && file.is_file() {
                text += &format!("{}\n", String::from_utf8_lossy(&shell.read_binary_file(file)?));
            }
        }
    }
    Ok(text)
}
