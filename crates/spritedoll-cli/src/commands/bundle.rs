use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use indicatif::ProgressBar;
use spritedoll_model::def::Image;
use spritedoll_model::{Pack, PixelSource, Problem};

use crate::console::Console;
use crate::output::{Output, check_is_file, present};
use crate::pack::PackArguments;

/// Put a pack and its pixels in one file, for shipping.
#[derive(Args)]
#[command(after_help = "\
Examples:
  spritedoll bundle art -o characters.sdoll
  spritedoll bundle art --split -o site/art/characters.sdoll
  spritedoll bundle hats --over characters.sdoll -o hats.sdoll")]
pub(crate) struct Bundle {
    #[command(flatten)]
    pack: PackArguments,
    /// The file to write, usually ending in .sdoll.
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Put each image in a file of its own beside it, so that a browser fetches only what is worn.
    #[arg(long)]
    split: bool,
    /// Write a mod: only what the pack adds to this one or changes in it, with none of its pixels.
    #[arg(long, value_name = "PACK")]
    over: Option<PathBuf>,
}

/// Moves a bar as each image is read.
struct Counted(Pack, ProgressBar);

impl PixelSource for Counted {
    fn version(&self, image: &Image) -> u64 {
        self.0.source().version(image)
    }

    fn load(&self, image: &Image) -> Result<Option<Vec<u8>>, Problem> {
        self.1.inc(1);
        self.0.source().load(image)
    }
}

impl Bundle {
    pub(crate) fn run(mut self, console: &mut Console) -> Result<()> {
        check_is_file(&self.output)?;
        self.over.iter().for_each(|game| self.pack.permit(game));
        let mut pack = self.pack.open(console)?;
        if let Some(game) = &self.over {
            pack = spritedoll_bundle::changes(&pack, &self.pack.other(game)?)?;
        }
        let mut output = Output::default();
        let progress = console.progress("bundling", pack.def().images.len());
        let pack = Pack::new(pack.def().clone(), Counted(pack, progress))?;
        let main = if self.split {
            let split = spritedoll_bundle::write_split(&pack)?;
            for (name, bytes) in &split.files {
                // Each is named for its content, so bundles in one folder share them.
                let path = self.output.with_file_name(name);
                if present(&path).as_ref() != Some(bytes) {
                    output.add(&path, bytes)?;
                }
            }
            split.index
        } else {
            spritedoll_bundle::write(&pack)?
        };
        drop(pack);
        // The index goes last, so that it never names a file that is not there yet.
        output.add(&self.output, main)?;
        output.commit(&self.pack.inputs(), console)
    }
}
