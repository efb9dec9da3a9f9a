//! Gathers the manual's Rust snippets, adding what a reader would find in their way.

use std::fmt::Write;
use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").canonicalize()?;
    println!("cargo::rerun-if-changed=../README.md\ncargo::rerun-if-changed=../docs");
    let mut pages = vec![root.join("README.md")];
    for entry in std::fs::read_dir(root.join("docs"))? {
        pages.extend(
            Some(entry?.path()).filter(|path| path.extension().is_some_and(|it| it == "md")),
        );
    }
    let mut source = String::new();
    for page in pages {
        let name =
            page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().replace('-', "_");
        for (at, block) in std::fs::read_to_string(&page)?.split("```rust").skip(1).enumerate() {
            let (flags, code) = block
                .split("```")
                .next()
                .and_then(|it| it.split_once('\n'))
                .ok_or("an empty block")?;
            let code = match code.contains("fn main") {
                true => code.to_owned(),
                false => format!(
                    "std::env::set_current_dir({root:?})?;\n{code}Ok::<(), Box<dyn std::error::Error>>(())\n"
                ),
            };
            writeln!(
                source,
                "#[cfg(doctest)]\n#[doc = {:?}]\nmod {name}_{at} {{}}",
                format!("```rust{flags}\n{code}```")
            )?;
        }
    }
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("pages.rs"), source)?)
}
