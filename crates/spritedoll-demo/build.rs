//! Lists the files of the demo's packs, to be embedded.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let packs = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("../../examples/packs");
    let mut files = Vec::new();
    for pack in ["town", "bruiser"] {
        println!("cargo::rerun-if-changed={}", packs.join(pack).display());
        list(&packs.join(pack), &mut files)?;
    }
    files.sort();
    let mut source = String::from("&[");
    for file in files {
        writeln!(source, "({:?}, include_bytes!({file:?})),", file.strip_prefix(&packs)?)?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("packs.rs"), source + "]")?)
}

fn list(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() { list(&path, files)? } else { files.push(path) }
    }
    Ok(())
}
