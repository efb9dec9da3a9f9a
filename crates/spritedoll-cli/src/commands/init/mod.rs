mod answers;
mod asking;
mod report;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use spritedoll_bake::encode_png;
use spritedoll_guess::{Guess, Options, Topic, data_folder_names, guess, guess_again, update};
use spritedoll_judge::Gallery;
use spritedoll_model::Pack;
use spritedoll_pack::Loader;

use crate::console::Console;
use crate::output::{Output, real};
use crate::pack::{LimitArguments, Loaders};

/// Work out a pack from a folder of art: its layout, slots, dyes and credits.
///
/// Writes pack.toml and a folder of what was learned. The art is never changed or moved. At a
/// terminal it first asks what it cannot know.
#[derive(Args)]
#[command(after_help = "\
Examples:
  spritedoll init art --preview people.png
  spritedoll init art --force --cell 32x48 --directions down,left,right,up
  spritedoll init art --actions idle=4,run=8 --body 'clothes.png' --body 'head_*.png'
  spritedoll init art --update                after adding files
  spritedoll init /shared/art -o pack.toml    then give other commands --art /shared/art")]
pub(crate) struct Init {
    /// The folder that holds the art.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Write the manifest here instead.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Take every best guess, and ask nothing.
    #[arg(short, long)]
    yes: bool,
    /// Add new files and colours to the manifest, keeping its edits and names.
    #[arg(long)]
    update: bool,
    /// Guess afresh, keeping .bak files. Only a new answer may change how old saves draw.
    #[arg(long, conflicts_with = "update")]
    force: bool,
    /// Draw 24 random characters in every direction, and one in every action.
    #[arg(long, value_name = "FILE.png")]
    preview: Option<PathBuf>,
    /// Another folder that the pack may read, such as that of a pack which it extends.
    #[arg(long, value_name = "DIR")]
    root: Vec<PathBuf>,
    #[command(flatten)]
    limits: LimitArguments,
    #[command(flatten)]
    answers: answers::Answers,
    #[arg(skip)]
    loaders: Loaders,
}

impl Init {
    fn manifest(&self) -> PathBuf {
        self.output.clone().unwrap_or_else(|| self.folder.join("pack.toml"))
    }

    fn loader(&self, path: &Path) -> Loader {
        let loader = self.root.iter().fold(Loader::new(path), Loader::with_root);
        loader.with_limits(self.limits.limits())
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

    fn guess(&self, options: Options, console: &Console) -> Result<Guess> {
        if self.update {
            return Ok(update(
                &self.loaders.noted(self.pack()),
                &options,
                console.reporter("reading images"),
            )?);
        }
        let manifest = self.manifest();
        ensure!(
            self.force || manifest.symlink_metadata().is_err(),
            "\"{}\" exists already; add to it with `--update`, replace it with `--force`, or write elsewhere with `-o`",
            manifest.display()
        );
        let guess_with = |options: &Options| {
            let loader = self.loaders.noted(self.loader(&self.folder));
            let progress = console.reporter("reading images");
            Ok(match manifest.is_file() {
                true => guess_again(&loader, &self.pack(), options, progress)?,
                false => guess(&loader, options, progress)?,
            })
        };
        // Not noted, or a manifest that is only tried would count as one of the command's inputs.
        let load = |guess: &Guess| Ok(guess.loader(&self.pack(), &manifest).load()?);
        match !self.yes && !console.is_json() && asking::is_at_terminal() {
            true => asking::guess_and_ask(options, guess_with, load),
            false => guess_with(&options),
        }
    }

    /// Adds the manifest and what was learned, and gives the command's inputs. `guessed_from` is
    /// where each file that the guess read really is.
    fn add_guess(
        &self,
        guess: &Guess,
        guessed_from: &HashSet<PathBuf>,
        output: &mut Output,
    ) -> Result<Vec<PathBuf>> {
        let (manifest, mut unread) = (self.manifest(), HashSet::new());
        let learned = guess.data_files().iter();
        let learned = learned.map(|(file, bytes)| (manifest.with_file_name(file), &bytes[..]));
        for (path, text) in learned.chain([(manifest.clone(), guess.manifest().as_bytes())]) {
            let was_read = guessed_from.contains(&real(&path));
            // The guess itself was tried under these names.
            unread.extend((!was_read).then(|| path.clone()));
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
        Ok(self.loaders.inputs().into_iter().filter(|it| !unread.contains(it)).collect())
    }

    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let options = Options::new().with_data_folder(self.data_folder());
        let options = self.answers.added_to(options).map_err(anyhow::Error::msg)?;
        let is_answered = Topic::ALL.iter().any(|topic| !options.answer(*topic).is_empty());
        let (guess, manifest) = (self.guess(options, console)?, self.manifest());
        let guessed_from = HashSet::from_iter(self.loaders.inputs().iter().map(|path| real(path)));
        let pack = guess.loader(&self.loaders.noted(self.pack()), &manifest).load();
        // An update must never break a pack that works, but a first guess can be mended by hand.
        let pack = match pack {
            Err(error) if !self.update && self.preview.is_none() && !is_answered => {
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
        let learned = guess.data_files().last().map(|(file, _)| manifest.with_file_name(file));
        wrote.extend(learned.and_then(|file| Some(format!("{}/", file.parent()?.display()))));
        wrote.extend(self.preview.iter().map(|path| path.display().to_string()));
        let pack =
            if self.output.is_some() { format!("\"{shown}\" --art ") } else { String::new() };
        let wrote = if wrote.is_empty() { "no files".to_owned() } else { wrote.join(", ") };
        let folder = self.folder.display();
        console.say(format!("wrote {wrote}; next, run: spritedoll view {pack}\"{folder}\""));
        report::set_fields(&guess, console);
        Ok(())
    }
}

fn preview(pack: &Pack) -> Result<Vec<u8>> {
    let gallery = Gallery::preview(pack).context("cannot draw the preview")?;
    Ok(encode_png(&gallery.to_image())?)
}
