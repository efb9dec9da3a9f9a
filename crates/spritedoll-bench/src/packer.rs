//! Our packer beside etagere and guillotiere, on every trimmed cell of lpc-revised.

use crate::Output;
use crate::timing::{interleaved, time};
use anyhow::Result;
use serde_json::json;
use spritedoll::atlas::Packer;
use spritedoll::def::CellRef;
use spritedoll::{Effects, Figure, Layer, Renderer};
use std::path::Path;

const PAGE: u32 = 1024;

/// Packs cells in order, starting a page when one does not fit, and gives the share of the finished
/// pages that cells cover.
fn occupancy<P>(
    cells: &[[u32; 2]],
    new: impl Fn() -> P,
    place: impl Fn(&mut P, [u32; 2]) -> bool,
) -> f64 {
    let (mut page, mut pages, mut covered, mut on_this_page) = (new(), 0, 0, 0);
    for &cell in cells {
        if !place(&mut page, cell) {
            (page, pages, covered, on_this_page) = (new(), pages + 1, covered + on_this_page, 0);
            assert!(place(&mut page, cell), "a cell fits an empty page");
        }
        on_this_page += cell[0] * cell[1];
    }
    f64::from(covered) / f64::from(pages * PAGE * PAGE)
}

pub(crate) fn run(art: &Path) -> Result<Output> {
    let (pack, mut renderer, mut cells) =
        (spritedoll_bench::workload::open(art, "lpc-revised")?, Renderer::new(), Vec::new());
    for sheet in 0..pack.def().sheets.len() as u32 {
        for layer in (0..).map_while(|cell| Layer::new(&pack, CellRef { sheet, cell }, [0, 0])) {
            let rect = renderer.bounds(&Figure::new(&pack, &[layer], &Effects::NONE))?;
            cells.extend((!rect.is_empty()).then_some([rect.width, rect.height]));
        }
    }
    // An atlas meets cells in the order that characters need them, not sheet by sheet.
    let mut turn = 0..;
    cells.sort_by_cached_key(|_| spritedoll_model::internal::mix(0, turn.next().unwrap_or(0)));

    let size = |[width, height]: [u32; 2]| etagere::size2(width as i32, height as i32);
    let ours = || Packer::new(PAGE, PAGE);
    let shelves = || etagere::AtlasAllocator::new(size([PAGE; 2]));
    let cuts = || guillotiere::AtlasAllocator::new(size([PAGE; 2]));
    let packers: [(&str, &dyn Fn() -> f64); 3] = [
        ("spritedoll", &|| occupancy(&cells, ours, |page, [w, h]| page.allocate(w, h).is_ok())),
        ("etagere", &|| occupancy(&cells, shelves, |page, it| page.allocate(size(it)).is_some())),
        ("guillotiere", &|| occupancy(&cells, cuts, |page, it| page.allocate(size(it)).is_some())),
    ];
    let timed = |at: usize| time(|| _ = std::hint::black_box(packers[at].1()));
    let times = interleaved(15, [&mut || timed(0), &mut || timed(1), &mut || timed(2)]);
    let count = cells.len();
    let mut output = Output::new(&format!("{count} cells on {PAGE}x{PAGE} pages | ms | occupancy"));
    for ((name, pack_all), ms) in packers.into_iter().zip(times) {
        let row = json!({ "workload": "packer", "packer": name, "cells": count, "median_ms": ms,
            "occupancy": pack_all() });
        output.add(format!("{name} | {ms:.1} | {:.1}%", 100.0 * pack_all()), row);
    }
    Ok(output)
}
