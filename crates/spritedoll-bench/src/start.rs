//! The start of a battle at 60 frames a second, with nothing decoded beforehand and decoding in the
//! background.

use crate::Options;
use crate::row::Row;
use crate::runner::surface;
use crate::timing::{median, percentile, time};
use crate::world::{HEIGHT, TIMED_BATTLE, UPDATE, WIDTH, World};
use anyhow::{Result, ensure};
use spritedoll::Renderer;
use spritedoll_bench::workload::Workload;
use std::time::Instant;

const FIRST_FRAMES: usize = 120;

pub(crate) fn measure(workload: Workload, options: &Options) -> Result<Row> {
    let (mut renderer, mut screen) =
        (Renderer::new().with_kernels(options.instructions), vec![1; (WIDTH * HEIGHT) as usize]);
    let pack = renderer.store_mut().decode_in_background(&workload.pack(&options.art)?)?;
    let mut world = World::new(workload, &pack);
    let (mut samples, mut frames_decoding) = (Vec::new(), None);
    for at in 0..TIMED_BATTLE.end {
        let start = Instant::now();
        samples.push(time(|| {
            world.update();
            renderer.draw(&world.frame, &mut surface(&mut screen)).expect("the art decodes");
        }));
        if world.frame.figures().len() >= workload.characters {
            frames_decoding.get_or_insert(at);
        }
        std::thread::sleep(UPDATE.saturating_sub(start.elapsed()));
    }
    ensure!(frames_decoding.is_some(), "some of the battle never appeared");
    Ok(Row {
        workload: "battle-start",
        characters: workload.characters,
        renderer: "spritedoll",
        threads: 1,
        instructions: options.instructions.name(),
        median_ms: median(&samples[TIMED_BATTLE]),
        p99_ms: percentile(&samples[TIMED_BATTLE], 0.99),
        first_ms: Some(samples[0]),
        frames: TIMED_BATTLE.len(),
        slowest_ms: Some(percentile(&samples[..FIRST_FRAMES], 1.0)),
        frames_decoding,
        ..Row::default()
    })
}
