//! Measures spritedoll beside its peers, in the same run and on the same pixels.

mod authoring;
mod chart;
mod crowd;
#[cfg(feature = "wgpu")]
mod gpu;
mod kernels;
mod overflow;
mod packer;
mod packs;
mod peers;
mod report;
mod row;
mod runner;
mod start;
mod targets;
mod timing;
mod world;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Suite {
    /// Whole frames of walking characters, the variations, and battles
    Crowd,
    /// The atlas's two policies when it is too small
    Overflow,
    /// The pixel kernels alone
    Kernels,
    /// The shelf packer
    Packer,
    /// Opening and checking a pack, beside merely decoding its images
    Packs,
    /// Guessing a pack, beside merely decoding its images
    Init,
    /// Learning the moves that fill missing frames, beside merely decoding the images
    Fill,
}

/// Measures spritedoll beside its peers.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Options {
    /// What to measure; by default, everything
    suites: Vec<Suite>,
    /// Print one JSON array in place of tables
    #[arg(long)]
    json: bool,
    /// The folder that holds lpc-revised and lpc-classic
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/art"), hide_default_value = true)]
    art: PathBuf,
    /// Only these crowd workloads, such as crowd-1000, zoomed or battle-200
    #[arg(long, value_delimiter = ',')]
    workloads: Vec<String>,
    /// Only these renderers, such as spritedoll,sdl2-layers
    #[arg(long, value_delimiter = ',')]
    renderers: Vec<String>,
    /// Turns that each renderer takes, of up to 12 frames each
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Also draw the crowd's results as an SVG chart
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

impl Options {
    fn wants(&self, renderer: &str) -> bool {
        self.renderers.is_empty() || self.renderers.iter().any(|wanted| wanted == renderer)
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    let (has_art, art) = (options.art.join("lpc-revised").is_dir(), options.art.display());
    ensure!(has_art, "there is no lpc-revised in {art}; say where the art is with --art");
    let mut rows = Vec::new();
    let is_wanted = |it: &&Suite| options.suites.is_empty() || options.suites.contains(it);
    for suite in Suite::value_variants().iter().filter(is_wanted) {
        let output = match suite {
            Suite::Crowd => crowd::run(&options)?,
            Suite::Overflow => overflow::run(&options.art)?,
            Suite::Kernels => kernels::run(),
            Suite::Packer => packer::run(&options.art)?,
            Suite::Init => authoring::init(&options.art)?,
            Suite::Fill => authoring::fill(&options.art)?,
            Suite::Packs => packs::run(&options.art)?,
        };
        if !options.json {
            println!("{}", output.text);
        }
        rows.extend(output.rows);
    }
    if options.json {
        println!("{}", serde_json::to_string_pretty(&rows)?);
    }
    Ok(())
}

/// One suite's results, both ways.
struct Output {
    text: String,
    rows: Vec<serde_json::Value>,
}

impl Output {
    /// A table with these headings, which have `|` between them.
    fn new(headings: &str) -> Self {
        let rule = "--:|".repeat(headings.matches('|').count());
        Self { text: format!("| {headings} |\n|---|{rule}\n"), rows: Vec::new() }
    }

    fn add(&mut self, cells: String, row: serde_json::Value) {
        self.text += &format!("| {cells} |\n");
        self.rows.push(row);
    }
}
