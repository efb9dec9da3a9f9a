//! `init`, for the editor's Create Pack dialog.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use godot::classes::Image;
use godot::prelude::*;
use spritedoll::{Pack, PackError};
use spritedoll_godot::godot_image;
use spritedoll_guess::{Guess, Options, Question, Topic, data_folder_names, guess};
use spritedoll_judge::Gallery;

use crate::authoring::described;
use crate::project;

fn texts(all: &[String]) -> PackedStringArray {
    all.iter().map(GString::from).collect()
}

/// A manifest that is being worked out from a folder of art, as `spritedoll init` does it. Only the
/// editor has it.
#[derive(GodotClass)]
#[class(base = RefCounted, tool, no_init)]
struct DollPackGuess {
    manifest: PathBuf,
    /// How many images are read, and how many there are.
    progress: Arc<[AtomicUsize; 2]>,
    work: Option<std::thread::JoinHandle<Result<Outcome, PackError>>>,
    outcome: Option<Result<Outcome, GString>>,
}

struct Outcome {
    guess: Guess,
    /// The error is why the guess cannot be drawn. It can still be mended by hand.
    preview: Result<spritedoll::Image, String>,
    pictures: BTreeMap<Topic, spritedoll::Image>,
}

impl Outcome {
    fn drawn(guess: Guess, pack: Result<Pack, PackError>) -> Self {
        let about = |topic: Topic| {
            Some((topic, Gallery::about(pack.as_ref().ok()?, topic.name()).ok()?.to_image()))
        };
        let pictures = Topic::ALL.into_iter().filter_map(about).collect();
        let preview = pack.map_err(|error| error.to_string()).and_then(|pack| {
            Gallery::preview(&pack).map(|it| it.to_image()).map_err(|error| error.to_string())
        });
        Self { guess, preview, pictures }
    }
}

fn options(answers: &VarDictionary) -> Result<Options, String> {
    Topic::ALL.into_iter().try_fold(Options::new(), |options, topic| {
        let given = answers.get(topic.name()).and_then(|it| it.try_to::<PackedStringArray>().ok());
        options.with_answer(topic, given.unwrap_or_default().as_slice().iter().map(String::from))
    })
}

#[godot_api]
impl DollPackGuess {
    /// Each topic that can be answered: its `name`, its `help`, and whether it `takes_several` texts.
    #[func]
    fn get_topics() -> Array<VarDictionary> {
        let described = |it: Topic| {
            vdict! { "name" => it.name(), "help" => it.help(), "takes_several" => it.takes_several() }
        };
        Topic::ALL.into_iter().map(described).collect()
    }

    /// Starts on a thread of its own. `answers` has a `PackedStringArray` for each topic that is
    /// settled. A bad answer ends it at once, with an error.
    #[func]
    fn start(folder: GString, answers: VarDictionary) -> Gd<Self> {
        let folder = project::on_disk(&folder);
        let manifest = folder.join("pack.toml");
        let is_free = |name: &String| folder.join(name).symlink_metadata().is_err();
        let learned = data_folder_names(&manifest).find(is_free).unwrap_or_default();
        let progress = Arc::<[AtomicUsize; 2]>::default();
        let options = match options(&answers) {
            Ok(options) => options.with_data_folder(learned),
            Err(error) => {
                let outcome = Some(Err((&error).into()));
                return Gd::from_object(Self { manifest, progress, work: None, outcome });
            }
        };
        let (art, pack) = (project::loader(&folder), project::loader(&manifest));
        let (counts, path) = (progress.clone(), manifest.clone());
        let work = std::thread::spawn(move || {
            let guess = guess(&art, &options, |done, all| {
                counts.iter().zip([done, all]).for_each(|(it, n)| it.store(n, Ordering::Relaxed));
            })?;
            let pack = guess.loader(&pack, path).load();
            Ok(Outcome::drawn(guess, pack))
        });
        Gd::from_object(Self { manifest, progress, work: Some(work), outcome: None })
    }

    /// How much of the art has been read, from 0 to 1.
    #[func]
    fn get_progress(&self) -> f64 {
        let [done, all] = self.progress.each_ref().map(|count| count.load(Ordering::Relaxed));
        done as f64 / all.max(1) as f64
    }

    /// Whether it has finished, so that there is something to ask for.
    #[func]
    fn poll(&mut self) -> bool {
        if let Some(work) = self.work.take_if(|work| work.is_finished()) {
            self.outcome = work.join().ok().map(|it| it.map_err(|error| described(&error)));
        }
        self.work.is_none()
    }

    /// Why there is no manifest or no preview; empty if there are both.
    #[func]
    fn get_error(&self) -> GString {
        match &self.outcome {
            Some(Ok(outcome)) => {
                outcome.preview.as_ref().err().map(GString::from).unwrap_or_default()
            }
            Some(Err(error)) => error.clone(),
            None => "the guess has not finished".into(),
        }
    }

    /// Whether there is a manifest to write.
    #[func]
    fn can_write(&self) -> bool {
        self.guess().is_some()
    }

    /// What was guessed, one sentence each.
    #[func]
    fn get_notes(&self) -> PackedStringArray {
        self.guess().map(|guess| texts(guess.notes())).unwrap_or_default()
    }

    /// Those of the notes that are unsure.
    #[func]
    fn get_doubts(&self) -> PackedStringArray {
        self.guess().map(|guess| texts(guess.doubts())).unwrap_or_default()
    }

    /// What it asks about a topic; empty if it asks nothing.
    #[func]
    fn get_question(&self, topic: GString) -> GString {
        self.question(&topic).map(|it| GString::from(&it.text)).unwrap_or_default()
    }

    /// What was guessed or given for a topic, written as an answer to it.
    #[func]
    fn get_answer(&self, topic: GString) -> PackedStringArray {
        let answer = || Some(self.guess()?.answer(Topic::named(&topic.to_string())?));
        texts(&self.question(&topic).map(|it| it.guess.clone()).or_else(answer).unwrap_or_default())
    }

    /// What to look at to answer a topic.
    #[func]
    fn get_picture(&self, topic: GString) -> Option<Gd<Image>> {
        let pictures = &self.outcome.as_ref()?.as_ref().ok()?.pictures;
        godot_image(pictures.get(&Topic::named(&topic.to_string())?)?)
    }

    /// Random characters in every direction, and one in every action.
    #[func]
    fn get_preview(&self) -> Option<Gd<Image>> {
        godot_image(self.outcome.as_ref()?.as_ref().ok()?.preview.as_ref().ok()?)
    }

    /// Writes `pack.toml` and what was learned, and replaces nothing. Returns an error, or nothing.
    #[func]
    fn write(&self) -> GString {
        let Some(guess) = self.guess() else { return self.get_error() };
        let learned = guess.data_files().iter();
        let mut files = Vec::from_iter(
            learned.map(|(file, bytes)| (self.manifest.with_file_name(file), &bytes[..])),
        );
        // Or Godot would import the list of copies as translations.
        let folder = guess.data_files().first().and_then(|(file, _)| file.split('/').next());
        files
            .extend(folder.map(|it| (self.manifest.with_file_name(it).join(".gdignore"), &[][..])));
        files.push((self.manifest.clone(), guess.manifest().as_bytes()));
        let mut written = Vec::new();
        for (path, bytes) in &files {
            if let Err(error) = write_new(path, bytes, &mut written) {
                for file in &written {
                    _ = std::fs::remove_file(file);
                    let made = file
                        .ancestors()
                        .skip(1)
                        .take_while(|it| Some(*it) != self.manifest.parent());
                    made.for_each(|it| _ = std::fs::remove_dir(it));
                }
                let path = project::in_project(&path.to_string_lossy());
                return (&format!("cannot write {path}: {error}; nothing was changed")).into();
            }
        }
        GString::new()
    }

    fn question(&self, topic: &GString) -> Option<&Question> {
        self.guess()?.questions().iter().find(|it| *topic == it.topic.name())
    }

    fn guess(&self) -> Option<&Guess> {
        Some(&self.outcome.as_ref()?.as_ref().ok()?.guess)
    }
}

fn write_new(path: &Path, bytes: &[u8], written: &mut Vec<PathBuf>) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut file = std::fs::File::create_new(path)?;
    written.push(path.to_owned());
    file.write_all(bytes)
}
