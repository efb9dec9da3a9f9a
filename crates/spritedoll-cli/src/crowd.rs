//! The names of a baked crowd's files, and the saves that go with its pictures.

use std::path::Path;

use anyhow::Result;
use spritedoll_model::Pack;

use crate::character::{Member, SAVE_ENDING, read_save};
use crate::console::Console;
use crate::output::{Output, file_name, real};

/// How the characters of one bake came about, and whether their saves are wanted.
#[derive(Clone, Copy)]
pub(crate) struct Crowd {
    pub is_random: bool,
    /// From several saves, or from a folder of them.
    pub is_of_saves: bool,
    pub writes_saves: bool,
}

impl Crowd {
    /// What each member's files are called, without an extension. Those from saves are named for
    /// their own, so that no picture changes hands when another save comes or goes.
    pub(crate) fn stems(self, stem: &str, members: &[Member]) -> Vec<String> {
        let groups = members.chunk_by(|a, b| !self.is_of_saves || a.save == b.save);
        let stems = groups.flat_map(|group| {
            let save = group[0].save.as_deref().filter(|_| self.is_of_saves);
            let own = save.map_or(stem.to_owned(), |save| named_for(stem, save));
            let digits = (group.len() - 1).to_string().len();
            let is_numbered = self.is_random || group.len() > 1;
            (0..group.len()).map(move |at| {
                if is_numbered { format!("{own}-{at:0digits$}") } else { own.clone() }
            })
        });
        stems.collect()
    }

    /// Writes a member's save beside its picture, whose path has no extension. A save that is there
    /// already may have been edited, so a copy is kept if it is of someone else.
    pub(crate) fn add_save(
        self,
        pack: &Pack,
        member: &Member,
        picture: &Path,
        output: &mut Output,
        console: &mut Console,
    ) -> Result<()> {
        let path = picture.with_file_name(format!("{}{SAVE_ENDING}", file_name(picture)));
        let save = spritedoll_save::to_json(pack, &member.character);
        let is_member = |it| spritedoll_save::to_json(pack, &it) == save;
        let holds_member = |path: &Path| path.is_file() && read_save(path).is_ok_and(is_member);
        let (source, place) = (member.save.as_deref().map(real), real(&path));
        let is_source = source.as_ref() == Some(&place);
        let is_of_another = path.is_file() && !holds_member(&path);
        if !self.writes_saves {
            if is_of_another && !is_source {
                console.warn(format!(
                    "\"{}\" is now of someone other than its picture; bake with `--save`, or delete it",
                    path.display()
                ));
            }
            return Ok(());
        }
        // A second copy in a crowd's folder would be a second member.
        let is_in_folder =
            self.is_of_saves && source.as_ref().is_some_and(|it| it.parent() == place.parent());
        if (is_source || is_in_folder) && source.is_some_and(|it| holds_member(&it)) {
            return Ok(());
        }
        if is_of_another {
            output.back_up(&path, &save)?;
        }
        output.add(&path, save)
    }
}

/// `npc-2` for `npc-2.save.json`, and `npc-cook` for `cook.save.json`.
fn named_for(stem: &str, save: &Path) -> String {
    let own = save.with_extension("");
    let is_save = own.extension().is_some_and(|it| it.eq_ignore_ascii_case("save"));
    let own = file_name(&if is_save { own.with_extension("") } else { own });
    match format!("{own}-").starts_with(&format!("{stem}-")) {
        true => own,
        false => format!("{stem}-{own}"),
    }
}
