//! Fills a folder with what `godot/crowd.gd` needs: the crowd's pack, and its people both as saves
//! and as the sheets and palette swaps that hand-written nodes would have.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use serde_json::{Value, json};
use spritedoll::{Character, Layer, Layers, Pack, SheetId, bundle, save};
use spritedoll_bench::workload::Workload;

const MOST: usize = 5000;

#[derive(Parser)]
struct Options {
    /// The Godot project.
    project: PathBuf,
    /// The folder that holds lpc-revised.
    art: PathBuf,
}

fn main() -> Result<()> {
    let Options { project, art } = Options::parse();
    let pack = Workload::new("crowd", MOST).pack(&art)?;
    std::fs::write(project.join("crowd.sdoll"), bundle::write(&pack)?)?;
    let (mut sheets, mut people) = (BTreeMap::new(), Vec::new());
    for seed in 0..MOST as u64 {
        let (character, mut layers) = (Character::random(&pack, seed), Layers::new());
        character.layers(&pack, &pack.pose("walk", "down")?, &mut layers);
        for (at, layer) in layers.iter().enumerate() {
            sheets.entry(layer.sheet()).or_insert_with(|| cells(&pack, &character, at));
        }
        let layers = layers.iter().map(|layer| swapped(&pack, layer));
        people.push(
            json!({ "save": save::to_json(&pack, &character), "layers": Value::from_iter(layers) }),
        );
    }
    sheets.keys().try_for_each(|&sheet| write_sheet(&pack, sheet, &project))?;
    let sheets =
        Value::from_iter(sheets.into_iter().map(|(it, cells)| (it.index().to_string(), cells)));
    Ok(std::fs::write(
        project.join("crowd.json"),
        json!({ "people": people, "sheets": sheets }).to_string(),
    )?)
}

/// The cells that one of a character's layers walks through, in each direction.
fn cells(pack: &Pack, character: &Character, layer: usize) -> Value {
    let directions = pack.def().directions.iter().filter_map(|direction| {
        let pose = pack.pose("walk", &direction.name).ok()?;
        let cells = (0..pose.clip(pack)?.frame_count()).map(|frame| {
            let mut layers = Layers::new();
            character.layers(pack, &pose.clone().with_frame(frame), &mut layers);
            layers[layer].cell().cell
        });
        Some((direction.name.to_string(), Value::from_iter(cells)))
    });
    directions.collect()
}

/// A layer's sheet, and each colour of it with the one that takes its place.
fn swapped(pack: &Pack, layer: &Layer) -> Value {
    let swaps = layer.recolors(pack).filter_map(|recolor| {
        let pairs = recolor.source.iter().zip(recolor.to_paint()?.colors().to_vec());
        Some(pairs.map(|(from, to)| json!([from.to_string(), to.to_string()])))
    });
    json!({ "sheet": layer.sheet().index().to_string(), "swaps": Value::from_iter(swaps.flatten()) })
}

fn write_sheet(pack: &Pack, sheet: SheetId, project: &Path) -> Result<()> {
    let image = pack.images_of(sheet).next().context("a sheet has no image")?;
    let rgba = pack.source().load(image)?.context("an image has not arrived")?;
    let (path, [width, height]) = (project.join(format!("{}.png", sheet.index())), image.size);
    Ok(image::save_buffer(path, &rgba, width, height, image::ColorType::Rgba8)?)
}
