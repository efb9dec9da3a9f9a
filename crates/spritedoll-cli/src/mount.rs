//! The argument that seats a character on another.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use spritedoll_model::{Name, Pack};
use spritedoll_resolve::Character;

use crate::character::{read_save, report_misfits};
use crate::console::Console;

#[derive(Args)]
pub(crate) struct MountArgument {
    /// Seat the character on a mount, which is a template or a save. The actions are the mount's.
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

    /// The mount, if there is one. Leaves in `actions` those in which it has a seat, and warns of
    /// the others if they were asked for by name.
    pub(crate) fn mount(
        &self,
        pack: &Pack,
        actions: &mut Vec<Name>,
        are_named: bool,
        console: &mut Console,
    ) -> Result<Option<Character>> {
        let Some(given) = &self.mount else { return Ok(None) };
        let mount = match Character::from_template(pack, given) {
            Err(_) if Path::new(given).is_file() => {
                read_save(given.as_ref()).context(given.to_owned())?
            }
            named => named?,
        };
        report_misfits(pack, &mount, console)?;
        let outfit = mount.outfit(pack);
        let (socket, _) = (outfit.seats().next())
            .with_context(|| format!("\"{given}\" has no seat; give one of its items `seats`"))?;
        for action in std::mem::take(actions) {
            let pose = pack.pose_of(outfit.clip(&action)?, pack.direction_toward([0.0, 1.0]))?;
            match outfit.socket(&pose, socket) {
                Some(_) => actions.push(action),
                None if are_named => console
                    .warn(format!("the mount has no seat in \"{action}\", which is left out")),
                None => {}
            }
        }
        ensure!(
            !actions.is_empty(),
            "\"{given}\" has no \"{socket}\" in these actions; choose others"
        );
        drop(outfit);
        Ok(Some(mount))
    }
}
