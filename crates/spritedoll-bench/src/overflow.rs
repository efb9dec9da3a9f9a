//! The atlas's two policies, with a crowd whose pictures are 110% of what it holds.

use crate::Output;
use crate::world::{PERIOD, World};
use anyhow::Result;
use serde_json::json;
use spritedoll::atlas::{AtlasOptions, Policy};
use spritedoll::{Frame, PassOptions, Renderer};
use spritedoll_bench::workload::Workload;
use std::path::Path;

/// The cells tinted in one period of the crowd's walk, once the atlas has settled.
fn retinted(frames: &[Frame], side: u32, policy: Policy) -> Result<u64> {
    let one_page = AtlasOptions::new().with_page_size(side).with_budget(4 * u64::from(side).pow(2));
    let options = one_page.with_policy(policy);
    let (mut renderer, mut before) = (Renderer::new().with_atlas(options), 0);
    for period in [frames; 3] {
        before = renderer.atlas_stats().misses;
        period.iter().try_for_each(|frame| renderer.passes(frame, PassOptions::new(), |_| {}))?;
    }
    Ok(renderer.atlas_stats().misses - before)
}

pub(crate) fn run(art: &Path) -> Result<Output> {
    let workload = Workload::new("crowd", 1000);
    let mut world = World::new(workload, &workload.pack(art)?);
    let mut next = |_| {
        world.update();
        world.frame.clone()
    };
    let walking: Vec<Frame> = (0..PERIOD).map(&mut next).collect();
    let mut output =
        Output::new("110% of the atlas | page | clear and refill | evict | ratio | needs");
    for (name, frames) in [("one frame, repeated", &walking[..1]), ("the whole walk", &walking[..])]
    {
        let (mut too_small, mut enough) = (256, 8192);
        while enough - too_small > 8 {
            let side = (too_small + enough) / 2;
            match retinted(frames, side, Policy::ClearAndRefill)? {
                0 => enough = side,
                _ => too_small = side,
            }
        }
        let side = (f64::from(enough) / 1.1f64.sqrt()) as u32;
        let cleared = retinted(frames, side, Policy::ClearAndRefill)?;
        let evicted = retinted(frames, side, Policy::EvictLeastRecent)?;
        let ratio = evicted as f64 / cleared as f64;
        let row = json!({ "workload": "overflow", "case": name, "page": side,
            "clear_and_refill": cleared, "evict": evicted });
        output.add(format!("{name} | {side} | {cleared} | {evicted} | {ratio:.2} | ≤ 0.33"), row);
    }
    Ok(output)
}
