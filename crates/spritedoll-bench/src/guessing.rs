//! `init` on lpc-universal, beside merely decoding its images.

use crate::timing::{interleaved, time};
use crate::{HEAP, Output};
use anyhow::Result;
use serde_json::json;
use spritedoll::pack::Loader;
use spritedoll_guess::{Options, guess};
use std::hint::black_box;
use std::path::Path;

pub(crate) fn run(art: &Path) -> Result<Output> {
    let art = art.join("lpc-universal");
    let loader = Loader::new(&art);
    // As the command does, it guesses and then opens the result.
    let init = || -> Result<Vec<String>> {
        let guess = guess(&loader, &Options::new().with_data_folder("learned"), |_, _| {})?;
        black_box(guess.loader(&loader, art.join("pack.toml")).load()?);
        Ok(guess.images().iter().map(|(file, _)| file.clone()).collect())
    };
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let files = init()?;
    let heap = HEAP.peak_usage() - before;
    let decode = || {
        for file in &files {
            black_box(image::open(art.join(file)).expect("its images decode").into_rgba8());
        }
    };
    let [decoding, guessing] =
        interleaved(3, [&mut || time(decode), &mut || time(|| drop(init()))]);
    let (images, ratio) = (files.len(), guessing / decoding);
    Ok(Output {
        text: format!(
            "| lpc-universal, one thread | images | ms | ratio | heap |\n|---|--:|--:|--:|--:|\n\
             | decode | {images} | {decoding:.0} | | |\n\
             | init | {images} | {guessing:.0} | {ratio:.2} | {:.0} MB |\n",
            heap as f64 / 1e6
        ),
        rows: vec![json!({
            "workload": "init", "task": "init", "images": images, "median_ms": guessing,
            "baseline": "decode", "ratio": ratio, "heap_bytes": heap,
        })],
    })
}
