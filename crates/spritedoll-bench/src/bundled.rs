//! The start of a battle from a bundle that has just been opened.

use crate::Options;
use crate::row::Row;
use crate::runner::{Job, Runner, surface};
use crate::timing::{median, peak_heap, percentile};
use crate::world::{HEIGHT, TIMED_BATTLE, WIDTH, World};
use anyhow::{Result, ensure};
use spritedoll::bundle::{self, Bundle};
use spritedoll::{Method, Renderer};
use spritedoll_bench::workload::Workload;
use std::sync::Arc;
use std::time::Instant;

pub(crate) const NAME: &str = "battle-bundle";
const BATTLE: Workload = Workload::new("battle", 1000);
/// A start happens once, so its median takes several.
const MOST_STARTS: u32 = 7;

pub(crate) fn measure(options: &Options) -> Result<Row> {
    let (pack, kernels) = (BATTLE.pack(&options.art)?, options.instructions);
    let bytes: Arc<[u8]> = bundle::write(&pack)?.into();
    let (mut screen, mut from_files) =
        (vec![1; (WIDTH * HEIGHT) as usize], World::new(BATTLE, &pack));
    from_files.update();
    Renderer::new().draw(&from_files.frame, &mut surface(&mut screen))?;
    let (expected, mut heap_bytes) = (screen.clone(), 0);
    let [mut opens, mut firsts, mut later] = [const { Vec::new() }; 3];
    for _ in 0..options.rounds.min(MOST_STARTS) {
        screen.fill(1);
        ((), heap_bytes) = peak_heap(|| {
            let start = Instant::now();
            let bundle = Bundle::read(bytes.clone())?;
            let open_ms = start.elapsed().as_secs_f64() * 1e3;
            let job = (Job::Draw(Method::Direct), 1);
            let mut runner = Runner::new(BATTLE, bundle.pack(), job, kernels)?;
            firsts.push(open_ms + runner.frame(&mut screen));
            opens.push(open_ms);
            ensure!(screen == expected, "the first frame differs from that of the pack's files");
            runner.warm_up(&mut screen);
            later.extend(TIMED_BATTLE.map(|_| runner.frame(&mut screen)));
            Ok(())
        })?;
    }
    Ok(Row {
        workload: NAME,
        characters: BATTLE.characters,
        renderer: "spritedoll",
        threads: 1,
        instructions: kernels.name(),
        median_ms: median(&later),
        p99_ms: percentile(&later, 0.99),
        first_ms: Some(median(&firsts)),
        open_ms: Some(median(&opens)),
        heap_bytes: Some(heap_bytes),
        bundle_bytes: Some(bytes.len()),
        frames: later.len(),
        ..Row::default()
    })
}
