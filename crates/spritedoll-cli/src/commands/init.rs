use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::json;
use spritedoll_pack::Loader;

use crate::console::Console;

/// Look at a folder of art and write a first pack.toml in it. Never overwrites.
#[derive(Args)]
#[command(after_help = "\
Examples:
  spritedoll init art
  spritedoll init /shared/art -o pack.toml    then give other commands --art /shared/art")]
pub(crate) struct Init {
    /// The folder that holds the art.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Write the manifest here instead.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Init {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let path = self.output.clone().unwrap_or_else(|| self.folder.join("pack.toml"));
        let shown = path.display();
        ensure!(
            path.symlink_metadata().is_err(),
            "\"{shown}\" exists already; move it, or write elsewhere with `-o`"
        );
        let guess = Loader::new(&self.folder).guess()?;
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref());
        // A temporary file is private to its owner unless it is opened the ordinary way.
        let staged = tempfile::Builder::new()
            .prefix(".spritedoll")
            .make_in(folder, |path| std::fs::File::create_new(path));
        let written = staged.and_then(|mut file| {
            file.write_all(guess.manifest().as_bytes())?;
            file.persist_noclobber(&path).map_err(|error| error.error)
        });
        written.with_context(|| format!("cannot write \"{shown}\""))?;
        guess.notes().iter().for_each(|note| console.say(note));
        let art = if self.output.is_some() {
            format!(" --art \"{}\"", self.folder.display())
        } else {
            String::new()
        };
        console.say(format!("wrote {shown}; next, run: spritedoll view \"{shown}\"{art}"));
        console.set("guesses", json!(guess.notes()));
        console.set("written", json!([shown.to_string()]));
        Ok(())
    }
}
