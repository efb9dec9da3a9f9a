//! Opening and checking lpc-revised, beside merely decoding its images, and at ten times the size.

use crate::Output;
use crate::timing::{interleaved, time};
use anyhow::{Result, ensure};
use serde_json::json;
use spritedoll::pack::Loader;
use std::hint::black_box;
use std::path::Path;

const MANIFEST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/packs/lpc-revised");
const TIMES: usize = 10;

/// Copies the art, with each item's folder (`Shirt 09 - Polo`) there under `TIMES` names.
fn multiply(from: &Path, to: &Path) -> std::io::Result<()> {
    if !from.is_dir() {
        return std::fs::copy(from, to).map(drop);
    }
    std::fs::create_dir_all(to)?;
    for entry in from.read_dir()? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        multiply(&entry.path(), &to.join(&name))?;
        if entry.path().is_dir() && name.contains(" - ") {
            for copy in 1..TIMES {
                multiply(&entry.path(), &to.join(name.replacen(" - ", &format!(" - {copy} "), 1)))?;
            }
        }
    }
    Ok(())
}

pub(crate) fn run(art: &Path) -> Result<Output> {
    let (art, scratch) = (art.join("lpc-revised"), tempfile::tempdir()?);
    multiply(&art, scratch.path())?;
    let [small, large] = [&art, scratch.path()].map(|art| Loader::new(MANIFEST).with_art(art));
    let files: Vec<_> =
        small.load()?.def().images.iter().map(|image| art.join(image.file())).collect();
    let copied = large.load()?.def().images.len();
    ensure!(copied == TIMES * files.len(), "the copy is not {TIMES} times the size");

    let decode = || {
        for file in &files {
            black_box(image::open(file).expect("the pack's images decode").into_rgba8());
        }
    };
    let open = |loader: &Loader| time(|| drop(black_box(loader.load())));
    let check = |loader: &Loader| time(|| assert_eq!(loader.check().error_count(), 0));
    let [decoding, opening, checking] =
        interleaved(31, [&mut || time(decode), &mut || open(&small), &mut || check(&small)]);
    // The small pack is timed again, in turn with the large one, so that both meet the same noise.
    let [opening_again, checking_again, opening_large, checking_large] = interleaved(
        5,
        [&mut || open(&small), &mut || check(&small), &mut || open(&large), &mut || check(&large)],
    );

    let mut output = Output::new("lpc-revised, one thread | images | ms | ratio");
    for (task, size, ms, (baseline, baseline_ms)) in [
        ("decode", 1, decoding, ("decode", decoding)),
        ("open", 1, opening, ("decode", decoding)),
        ("check", 1, checking, ("decode", decoding)),
        ("open", TIMES, opening_large, ("open", opening_again)),
        ("check", TIMES, checking_large, ("check", checking_again)),
    ] {
        let (images, ratio) = (size * files.len(), ms / baseline_ms);
        let row = json!({ "workload": "packs", "task": task, "images": images, "median_ms": ms,
            "baseline": baseline, "ratio": ratio });
        output.add(format!("{task} | {images} | {ms:.1} | {ratio:.2}x {baseline}"), row);
    }
    Ok(output)
}
