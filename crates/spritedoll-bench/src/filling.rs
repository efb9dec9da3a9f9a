//! `fill` on lpc-universal, beside merely decoding the images that its pack draws.

use crate::timing::{interleaved, time};
use crate::{HEAP, Output};
use anyhow::Result;
use serde_json::json;
use spritedoll::pack::Loader;
use spritedoll_fill::{Fill, fill};
use spritedoll_guess::{Options, guess};
use std::hint::black_box;
use std::path::Path;

pub(crate) fn run(art: &Path) -> Result<Output> {
    let art = art.join("lpc-universal");
    let loader = Loader::new(&art);
    let guess = guess(&loader, &Options::new().with_data_folder("learned"), |_, _| {})?;
    let loader = guess.loader(&loader, art.join("pack.toml"));
    let fill = || fill(&loader, Fill::THRESHOLD, |_, _| {});
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let first = fill()?;
    let heap = HEAP.peak_usage() - before;
    let pack = first.before();
    let decode = || {
        for image in &pack.def().images {
            black_box(pack.source().load(image).expect("its images decode"));
        }
    };
    let [decoding, filling] = interleaved(3, [&mut || time(decode), &mut || time(|| drop(fill()))]);
    let (images, ratio) = (pack.def().images.len(), filling / decoding);
    let (filled, declined) = (first.filled().len(), first.unfilled().len());
    Ok(Output {
        text: format!(
            "| lpc-universal, one thread | images | filled | declined | ms | ratio | heap |\n\
             |---|--:|--:|--:|--:|--:|--:|\n\
             | decode | {images} | | | {decoding:.0} | | |\n\
             | fill | {images} | {filled} | {declined} | {filling:.0} | {ratio:.2} | {:.0} MB |\n",
            heap as f64 / 1e6
        ),
        rows: vec![json!({
            "workload": "fill", "task": "fill", "images": images, "filled": filled, "declined": declined,
            "median_ms": filling, "baseline": "decode", "ratio": ratio, "heap_bytes": heap,
        })],
    })
}
