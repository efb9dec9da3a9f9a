//! The argument that seats a character on another.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use spritedoll_model::Pack;
use spritedoll_resolve::Character;

use crate::character::{read_save, report_misfits};
use crate::console::Console;

#[derive(Args)]
pub(crate) struct MountArgument {
    /// Seat the character on a mount, which is a template or a save.
    #[arg(long, value_name = "NAME|FILE")]
    mount: Option<String>,
}

impl MountArgument {
    pub(crate) fn is_given(&self) -> bool {
        self.mount.is_some()
    }

    /// The save that it may name.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        self.mount.iter().map(PathBuf::from).collect()
    }

    /// The mount, if there is one.
    pub(crate) fn mount(&self, pack: &Pack, console: &mut Console) -> Result<Option<Character>> {
        let Some(given) = &self.mount else { return Ok(None) };
        let mount = match Character::from_template(pack, given) {
            Err(_) if Path::new(given).is_file() => {
                read_save(given.as_ref()).context(given.to_owned())?
            }
            named => named?,
        };
        report_misfits(pack, &mount, console)?;
        let has_seat = mount.outfit(pack).seats().next().is_some();
        ensure!(has_seat, "\"{given}\" has no seat; give one of its items `seats`");
        Ok(Some(mount))
    }
}
