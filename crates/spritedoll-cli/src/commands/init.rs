use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::{Value, json};
use spritedoll_bake::{Baker, encode_png};
use spritedoll_guess::{Guess, ImageUse, Options, data_folder_names, guess, update};
use spritedoll_model::Pack;
use spritedoll_pack::Loader;

use crate::console::Console;
use crate::output::{Output, real};
use crate::pack::{LimitArguments, Loaders};

/// Work out a pack from a folder of art: its layout, slots, dyes and credits.
///
/// Writes pack.toml and a folder of what was learned. The art is never changed or moved.
#[derive(Args)]
#[command(after_help = "\
Examples:
  spritedoll init art --preview people.png
  spritedoll init art --force --cell 32x48 --directions down,left,right,up
  spritedoll init art --update                after adding files
  spritedoll init /shared/art -o pack.toml    then give other commands --art /shared/art")]
pub(crate) struct Init {
    /// The folder that holds the art.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Write the manifest here instead.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The size of a cell, as 32 or 32x48, in place of a guess.
    #[arg(long, value_name = "SIZE", value_parser = cell, conflicts_with = "update")]
    cell: Option<[u32; 2]>,
    /// The direction of each row from the top, with commas between, in place of a guess.
    #[arg(long, value_name = "NAMES", value_delimiter = ',', num_args = 1.., value_parser = direction, conflicts_with = "update")]
    directions: Vec<String>,
    /// Add new files and colours to the manifest, keeping its edits and names.
    #[arg(long)]
    update: bool,
    /// Guess afresh. The old manifest and what was learned are kept as .bak files.
    #[arg(long, conflicts_with = "update")]
    force: bool,
    /// Draw 24 random characters in every direction.
    #[arg(long, value_name = "FILE.png")]
    preview: Option<PathBuf>,
    /// Another folder that the pack may read, such as that of a pack which it extends.
    #[arg(long, value_name = "DIR")]
    root: Vec<PathBuf>,
    #[command(flatten)]
    limits: LimitArguments,
    #[arg(skip)]
    loaders: Loaders,
}

fn cell(text: &str) -> Result<[u32; 2], String> {
    let (width, height) = text.split_once(['x', 'X', ',', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=8192).contains(side));
    let size = side(width).zip(side(height)).map(Into::into);
    size.ok_or_else(|| "write it as 32 or 32x48, each side from 1 to 8192".to_owned())
}

fn direction(text: &str) -> Result<String, String> {
    let name = Some(text.trim()).filter(|name| !name.is_empty());
    name.map(str::to_owned).ok_or_else(|| "name each row, as in down,left,right,up".to_owned())
}

impl Init {
    fn manifest(&self) -> PathBuf {
        self.output.clone().unwrap_or_else(|| self.folder.join("pack.toml"))
    }

    fn loader(&self, path: &Path) -> Loader {
        let loader = self.root.iter().fold(Loader::new(path), Loader::with_root);
        self.loaders.noted(loader.with_limits(self.limits.limits()))
    }

    /// The loader of the manifest, once it is there.
    fn pack(&self) -> Loader {
        let loader = self.loader(&self.manifest());
        if self.output.is_some() { loader.with_art(&self.folder) } else { loader }
    }

    /// A name for the folder of learned files that overwrites nothing unasked.
    fn data_folder(&self) -> String {
        let manifest = self.manifest();
        let is_free = |name: &String| {
            let path = manifest.with_file_name(name);
            path.symlink_metadata().is_err() || self.force && path.join("copies.csv").is_file()
        };
        data_folder_names(&manifest).find(is_free).unwrap_or_default()
    }

    fn guess(&self, console: &Console) -> Result<Guess> {
        let advance = console.reporter("reading images");
        let options = Options::new().with_data_folder(self.data_folder());
        if self.update {
            return Ok(update(&self.pack(), &options, advance)?);
        }
        let manifest = self.manifest();
        ensure!(
            self.force || manifest.symlink_metadata().is_err(),
            "\"{}\" exists already; add to it with `--update`, replace it with `--force`, or write elsewhere with `-o`",
            manifest.display()
        );
        let options = options.with_directions(&self.directions);
        let options = self.cell.into_iter().fold(options, Options::with_cell);
        Ok(guess(&self.loader(&self.folder), &options, advance)?)
    }

    /// Adds the manifest and what was learned, and gives the command's inputs. `guessed_from` is
    /// where each file that the guess read really is.
    fn add_guess(
        &self,
        guess: &Guess,
        guessed_from: &[PathBuf],
        output: &mut Output,
    ) -> Result<Vec<PathBuf>> {
        let (manifest, mut inputs) = (self.manifest(), self.loaders.inputs());
        let learned = guess.data_files().iter();
        let learned = learned.map(|(file, text)| (manifest.with_file_name(file), text.as_str()));
        for (path, text) in learned.chain([(manifest.clone(), guess.manifest())]) {
            let was_read = guessed_from.contains(&real(&path));
            // The guess itself was tried under these names.
            inputs.retain(|input| was_read || *input != path);
            if !(self.update && was_read) {
                output.back_up(&path, text)?;
            }
            // A fresh guess reads no manifest, so a file of that name which it read is art. And a
            // link that no pack has led to could lead anywhere.
            let is_art = !self.update && was_read && path == manifest;
            match is_art || !was_read && path.is_symlink() {
                true => output.add(&path, text)?,
                false => output.edit(&path, text)?,
            }
        }
        Ok(inputs)
    }

    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let (guess, manifest) = (self.guess(console)?, self.manifest());
        let guessed_from = Vec::from_iter(self.loaders.inputs().iter().map(|path| real(path)));
        let pack = guess.loader(&self.pack(), &manifest).load();
        // An update must never break a pack that works, but a first guess can be mended by hand.
        let pack = match pack {
            Err(error) if !self.update && self.preview.is_none() && self.directions.is_empty() => {
                console.warn(format!("the manifest needs mending:\n{error}"));
                None
            }
            pack => Some(pack?),
        };
        let mut output = Output::default();
        let inputs = self.add_guess(&guess, &guessed_from, &mut output)?;
        if let Some((path, pack)) = self.preview.as_ref().zip(pack.as_ref()) {
            output.add(path, preview(pack)?)?;
        }
        let written = output.move_into_place(&inputs, console)?;
        guess.notes().iter().for_each(|note| console.say(note));
        let shown = manifest.display().to_string();
        let mut wrote = Vec::from_iter(written.contains(&shown).then(|| shown.clone()));
        let learned = guess.data_files().first().map(|(file, _)| manifest.with_file_name(file));
        wrote.extend(learned.and_then(|file| Some(format!("{}/", file.parent()?.display()))));
        wrote.extend(self.preview.iter().map(|path| path.display().to_string()));
        let pack =
            if self.output.is_some() { format!("\"{shown}\" --art ") } else { String::new() };
        let wrote = if wrote.is_empty() { "no files".to_owned() } else { wrote.join(", ") };
        let folder = self.folder.display();
        console.say(format!("wrote {wrote}; next, run: spritedoll view {pack}\"{folder}\""));
        console.set("guesses", json!(guess.notes()));
        console.set("unsure", json!(guess.doubts()));
        console
            .set("files", guess.images().iter().map(|(file, used)| account(file, used)).collect());
        Ok(())
    }
}

fn preview(pack: &Pack) -> Result<Vec<u8>> {
    let picture = Baker::new(pack).random_line_up();
    Ok(encode_png(&picture.context("cannot draw the preview")?)?)
}

/// The `bake` arguments that show an image, or why there are none.
fn account(file: &str, used: &ImageUse) -> Value {
    let look = match used {
        ImageUse::Shown(look) => look,
        ImageUse::Skipped(reason) => return json!({ "file": file, "skipped": reason }),
        _ => return json!({ "file": file, "skipped": "it is not shown" }),
    };
    let traits = look.traits.iter().map(|(name, value)| ("--trait", format!("{name}={value}")));
    let worn = look.dye.as_ref().map_or(look.item.clone(), |dye| format!("{}={dye}", look.item));
    let actions = look.actions.iter().map(|action| ("--action", action.clone()));
    // A value that starts with a dash would be taken for another option.
    let spelled = |(option, value): (&str, String)| match value.starts_with('-') {
        true => vec![format!("{option}={value}")],
        false => vec![option.to_owned(), value],
    };
    let options = traits.chain([("--wear", worn)]).chain(actions).flat_map(spelled);
    json!({ "file": file, "options": options.collect::<Vec<_>>() })
}
