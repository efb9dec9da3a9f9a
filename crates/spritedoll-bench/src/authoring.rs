//! `init` and `fill` on lpc-universal, each beside merely decoding the images that it reads.

use crate::Output;
use crate::timing::{interleaved, peak_heap, time};
use anyhow::Result;
use serde_json::json;
use spritedoll::pack::Loader;
use spritedoll_fill::Fill;
use spritedoll_guess::{Guess, Options};
use std::hint::black_box;
use std::path::{Path, PathBuf};

/// The guess, and a loader of the pack that it makes.
fn guess(art: &Path) -> Result<(Guess, Loader)> {
    let (loader, options) = (Loader::new(art), Options::new().with_data_folder("learned"));
    let guess = spritedoll_guess::guess(&loader, &options, |_, _| {})?;
    let loader = guess.loader(&loader, art.join("pack.toml"));
    Ok((guess, loader))
}

pub(crate) fn init(art: &Path) -> Result<Output> {
    let art = art.join("lpc-universal");
    compare("init", || {
        // As the command does, it guesses and then opens the result.
        let (guess, loader) = guess(&art)?;
        black_box(loader.load()?);
        Ok(guess.images().iter().map(|(file, _)| art.join(file)).collect())
    })
}

pub(crate) fn fill(art: &Path) -> Result<Output> {
    let art = art.join("lpc-universal");
    let (_, loader) = guess(&art)?;
    compare("fill", || {
        let fill = spritedoll_fill::fill(&loader, Fill::THRESHOLD, |_, _| {})?;
        Ok(fill.before().def().images.iter().map(|image| art.join(image.file())).collect())
    })
}

/// `work` gives the files that it has read.
fn compare(task: &str, work: impl Fn() -> Result<Vec<PathBuf>>) -> Result<Output> {
    let (files, heap) = peak_heap(&work)?;
    let open = |file| black_box(image::open(file).expect("its images decode").into_rgba8());
    let decode = || files.iter().map(open).for_each(drop);
    let [decoding, ms] = interleaved(3, [&mut || time(decode), &mut || time(|| drop(work()))]);
    let (images, ratio, mb) = (files.len(), ms / decoding, heap as f64 / 1e6);
    let mut output =
        Output::new("lpc-universal, one thread | images | ms | times decode | heap MB");
    let row = json!({ "workload": task, "task": task, "images": images, "median_ms": ms,
        "baseline": "decode", "ratio": ratio, "heap_bytes": heap });
    output.add(format!("{task} | {images} | {ms:.0} | {ratio:.2} | {mb:.0}"), row);
    Ok(output)
}
