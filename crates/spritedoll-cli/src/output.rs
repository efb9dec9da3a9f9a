//! The one writer of every command. Files appear whole or not at all, and never on its inputs.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use spritedoll_manifest::count;
use tempfile::TempDir;

use crate::console::Console;

/// Files gathered out of sight, beside where they will go.
#[derive(Default)]
pub(crate) struct Output {
    files: Vec<Staged>,
    /// By the folder that each is in.
    staging: HashMap<PathBuf, TempDir>,
    /// Each file that is kept under another name, and that name.
    backups: Vec<[PathBuf; 2]>,
}

struct Staged {
    /// As the user knows it.
    path: PathBuf,
    /// Where it will go.
    place: PathBuf,
    staged: PathBuf,
    is_edit: bool,
}

impl Output {
    /// A new file, which may replace anything but an input.
    pub(crate) fn add(&mut self, path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.stage(path, path.to_owned(), bytes.as_ref(), false)
    }

    /// A file that the command has read in order to change it. It is written through any link, and
    /// only if it differs.
    pub(crate) fn edit(&mut self, path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
        match present(path) {
            Some(old) if old == bytes.as_ref() => Ok(()),
            Some(_) => self.stage(path, real(path), bytes.as_ref(), true),
            None => self.add(path, bytes),
        }
    }

    /// Keeps what a file holds now as `FILE.bak`, or with a number after that, unless it is `new`.
    pub(crate) fn back_up(&mut self, path: &Path, new: impl AsRef<[u8]>) -> Result<()> {
        let Some(old) = present(path).filter(|old| old != new.as_ref()) else { return Ok(()) };
        let numbers = [String::new()].into_iter().chain((2..).map(|it| it.to_string()));
        let mut names = numbers.map(|it| path.with_added_extension(format!("bak{it}")));
        let is_free =
            |it: &PathBuf| it.symlink_metadata().is_err() || present(it).as_ref() == Some(&old);
        let backup = names.find(is_free).unwrap_or_default();
        self.add(&backup, old)?;
        self.backups.push([path.to_owned(), backup]);
        Ok(())
    }

    fn stage(&mut self, path: &Path, place: PathBuf, bytes: &[u8], is_edit: bool) -> Result<()> {
        let shown = path.display();
        check_is_file(path)?;
        let is_ordinary = path.metadata().ok().is_none_or(|metadata| metadata.is_file());
        ensure!(is_ordinary, "\"{shown}\" is not an ordinary file; choose another name");
        let staged = self.write_near(&place, bytes);
        let staged = staged.with_context(|| format!("cannot write \"{shown}\""))?;
        if let Some(old) = place.metadata().ok().filter(|_| is_edit) {
            std::fs::set_permissions(&staged, old.permissions())?;
        }
        self.files.push(Staged { path: path.to_owned(), place, staged, is_edit });
        Ok(())
    }

    /// On the same disk, so that it can be moved into place in one step.
    fn write_near(&mut self, place: &Path, bytes: &[u8]) -> std::io::Result<PathBuf> {
        let folder = place.ancestors().skip(1).find(|it| it.exists()).unwrap_or(Path::new("."));
        if !self.staging.contains_key(folder) {
            let staging = tempfile::Builder::new().prefix(".spritedoll").tempdir_in(folder)?;
            self.staging.insert(folder.to_owned(), staging);
        }
        let staged = self.staging[folder].path().join(self.files.len().to_string());
        std::fs::write(&staged, bytes).map(|()| staged)
    }

    /// Refuses to put a file on one that the command has read, or two files on one.
    fn check(&self, inputs: &[PathBuf]) -> Result<()> {
        let inputs = HashMap::<_, _>::from_iter(inputs.iter().map(|path| (real(path), path)));
        let mut taken = HashSet::new();
        for Staged { path, is_edit, .. } in &self.files {
            let (real, shown) = (real(path), path.display());
            if let Some(input) = inputs.get(&real).filter(|_| !is_edit && real.exists()) {
                let other = if *input == path {
                    String::new()
                } else {
                    format!("\"{}\", ", input.display())
                };
                let remedy = "write to another name or folder";
                bail!("\"{shown}\" is {other}one of the files that this command reads; {remedy}");
            }
            let remedy = "give each output a name of its own";
            ensure!(taken.insert(real), "\"{shown}\" would be written twice; {remedy}");
        }
        Ok(())
    }

    /// Moves the files into place, in the order that they were added, and gives their paths.
    /// `inputs` is all that the command has read.
    pub(crate) fn move_into_place(
        self,
        inputs: &[PathBuf],
        console: &mut Console,
    ) -> Result<Vec<String>> {
        self.check(inputs)?;
        for Staged { path, place, staged, .. } in &self.files {
            (place.parent().map_or(Ok(()), std::fs::create_dir_all))
                .and_then(|()| std::fs::rename(staged, place))
                .with_context(|| format!("cannot write \"{}\"", path.display()))?;
        }
        for [path, backup] in self.backups.iter().map(|it| it.each_ref().map(|it| it.display())) {
            console.warn(format!(
                "\"{path}\" held something that it no longer does, so it was kept as \"{backup}\""
            ));
        }
        let written = Vec::from_iter(self.files.iter().map(|it| it.path.display().to_string()));
        console.set("written", Value::from(written.clone()));
        Ok(written)
    }

    /// [`Self::move_into_place`], saying so.
    pub(crate) fn commit(self, inputs: &[PathBuf], console: &mut Console) -> Result<()> {
        let written = self.move_into_place(inputs, console)?;
        console.say(match &written[..] {
            [] => "wrote no files".to_owned(),
            [.., last] if written.len() > 3 => {
                format!("wrote {}, ending with {last}", count(written.len(), "file"))
            }
            _ => format!("wrote {}", written.join(", ")),
        });
        Ok(())
    }
}

/// What an ordinary file holds. Reading a pipe could wait for ever.
pub(crate) fn present(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| std::fs::read(path).ok()).flatten()
}

/// Where a path leads, through any links, once its folders have been made.
pub(crate) fn real(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    path.canonicalize().unwrap_or_else(|_| {
        let (Some(folder), Some(last)) = (path.parent(), path.components().next_back()) else {
            return path;
        };
        let mut known = if folder.as_os_str().is_empty() { PathBuf::new() } else { real(folder) };
        match last {
            std::path::Component::ParentDir => _ = known.pop(),
            _ => known.push(last),
        }
        known.canonicalize().unwrap_or(known)
    })
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn check_is_file(path: &Path) -> Result<()> {
    let is_file = path.file_name().is_some() && !path.is_dir();
    ensure!(is_file, "\"{}\" is a folder; move it, or give the name of a file", path.display());
    Ok(())
}
