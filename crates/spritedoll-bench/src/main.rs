//! Measures spritedoll beside its peers, in the same run and on the same pixels.

mod authoring;
mod bundled;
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

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use spritedoll::kernels::Kernels;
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
    /// The folder that holds lpc-revised, lpc-classic and painted-boy
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/art"), hide_default_value = true)]
    art: PathBuf,
    /// Only these crowd workloads, such as crowd-1000, zoomed or battle-200
    #[arg(long, value_delimiter = ',')]
    workloads: Vec<String>,
    /// Only these renderers, such as spritedoll,sdl2-layers
    #[arg(long, value_delimiter = ',')]
    renderers: Vec<String>,
    /// The most that our drawing may use: avx512, avx2, sse4_2 or sse2; or best, for all that
    /// this processor has
    #[arg(long, default_value = "avx2", value_name = "SET", value_parser = kernels_up_to)]
    instructions: Kernels,
    /// Turns that each renderer takes, of up to 12 frames each
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Also draw the crowd's results as an SVG chart
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

impl Options {
    fn wants_workload(&self, label: &str) -> bool {
        self.workloads.is_empty() || self.workloads.iter().any(|wanted| wanted == label)
    }

    fn wants(&self, renderer: &str) -> bool {
        self.renderers.is_empty() || self.renderers.iter().any(|wanted| wanted == renderer)
    }
}

/// The fastest kernels that use no more than an instruction set. It limits only x86's.
fn kernels_up_to(most: &str) -> Result<Kernels> {
    const ASCENDING: [&str; 5] = ["sse2", "sse4_2", "avx2", "avx512", "best"];
    let rank = |name: &str| ASCENDING.iter().position(|it| it.eq_ignore_ascii_case(name));
    ensure!(rank(most).is_some(), "choose one of {}", ASCENDING.join(", "));
    let is_allowed = |kernels: &Kernels| rank(&kernels.name()) <= rank(most);
    Kernels::available().into_iter().find(is_allowed).context("this build needs more than that")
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
            Suite::Kernels => kernels::run(options.instructions),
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
