//! Writes files so that they appear whole, or not at all.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

use crate::console::{Console, count};

/// Files gathered out of sight, beside where they will go.
pub(crate) struct Output {
    folder: PathBuf,
    staging: TempDir,
    names: Vec<String>,
}

impl Output {
    /// For files in the same folder as `path`, which need not exist yet.
    pub(crate) fn beside(path: &Path) -> Result<Self> {
        ensure!(
            path.file_name().is_some() && !path.is_dir(),
            "\"{}\" is a folder; give the name of a file",
            path.display()
        );
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        let existing = folder.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
        let staging = tempfile::Builder::new().prefix(".spritedoll").tempdir_in(existing);
        let staging = staging.with_context(|| format!("cannot write \"{}\"", path.display()))?;
        Ok(Self { folder, staging, names: Vec::new() })
    }

    pub(crate) fn add(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        let target = self.folder.join(name);
        ensure!(
            !target.is_dir(),
            "\"{}\" is a folder; move it, or choose another name",
            target.display()
        );
        let is_special = target.metadata().is_ok_and(|metadata| !metadata.is_file());
        ensure!(
            !is_special,
            "\"{}\" is not an ordinary file; choose another name",
            target.display()
        );
        let staged = self.staging.path().join(name);
        (staged.parent().map_or(Ok(()), std::fs::create_dir_all))
            .and_then(|()| std::fs::write(staged, bytes))
            .with_context(|| format!("cannot write \"{}\"", target.display()))?;
        self.names.push(name.to_owned());
        Ok(())
    }

    /// Moves the files into place, in the order that they were added, and gives their paths.
    pub(crate) fn move_into_place(self) -> Result<Vec<String>> {
        let mut written = Vec::new();
        for name in &self.names {
            let target = self.folder.join(name);
            std::fs::create_dir_all(target.parent().unwrap_or(&self.folder))
                .and_then(|()| std::fs::rename(self.staging.path().join(name), &target))
                .with_context(|| format!("cannot write \"{}\"", target.display()))?;
            written.push(target.display().to_string());
        }
        Ok(written)
    }

    /// [`Self::move_into_place`], saying so.
    pub(crate) fn commit(self, console: &mut Console) -> Result<()> {
        Self::commit_all([self], console)
    }

    /// [`Self::commit`], for files in several folders.
    pub(crate) fn commit_all(
        all: impl IntoIterator<Item = Self>,
        console: &mut Console,
    ) -> Result<()> {
        let written =
            all.into_iter().map(Self::move_into_place).collect::<Result<Vec<_>>>()?.concat();
        console.say(match &written[..] {
            [] => "wrote no files".to_owned(),
            [.., last] if written.len() > 3 => {
                format!("wrote {}, ending with {last}", count(written.len(), "file"))
            }
            _ => format!("wrote {}", written.join(", ")),
        });
        console.set("written", Value::from(written));
        Ok(())
    }
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
