//! The names of a baked crowd's files, and the saves that go with its pictures.

use std::path::Path;

use anyhow::Result;
use spritedoll_model::Pack;

use crate::character::{Member, SAVE_ENDING, read_save};
use crate::console::Console;
use crate::output::{Output, file_name, real};

/// What each member's files are called, without an extension. Those that come from several saves are
/// named for their own, so that no picture changes hands when another save comes or goes.
pub(crate) fn stems(
    stem: &str,
    members: &[Member],
    is_random: bool,
    is_of_saves: bool,
) -> Vec<String> {
    let groups = members.chunk_by(|a, b| !is_of_saves || a.save == b.save);
    let stems = groups.flat_map(|group| {
        let own =
            group[0].save.as_deref().filter(|_| is_of_saves).map(|save| named_for(stem, save));
        let (own, digits) = (own.unwrap_or(stem.to_owned()), (group.len() - 1).to_string().len());
        let is_numbered = is_random || group.len() > 1;
        (0..group.len())
            .map(move |at| if is_numbered { format!("{own}-{at:0digits$}") } else { own.clone() })
    });
    stems.collect()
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

/// Writes a member's save beside its picture if that is wanted. One that is there already may
/// have been edited, so a copy is kept if it is of someone else.
pub(crate) fn add_save(
    (pack, member): (&Pack, &Member),
    picture: &Path,
    [is_wanted, is_of_saves]: [bool; 2],
    output: &mut Output,
    console: &mut Console,
) -> Result<()> {
    let path = picture.with_file_name(format!("{}{SAVE_ENDING}", file_name(picture)));
    let save = spritedoll_save::to_json(pack, &member.character);
    let holds_it = |path: &Path| {
        path.is_file()
            && read_save(path).is_ok_and(|it| spritedoll_save::to_json(pack, &it) == save)
    };
    let (is_there, is_same) = (path.is_file(), holds_it(&path));
    let source = member.save.as_deref().map(real);
    let is_source = source == Some(real(&path));
    let is_beside = |source: &Path| source.parent() == real(&path).parent();
    match is_wanted {
        // A second copy would be a second member of the crowd.
        true if source
            .as_deref()
            .is_some_and(|it| is_beside(it) && holds_it(it) && (is_source || is_of_saves)) => {}
        true if is_same => output.add(&path, save)?,
        true => output.back_up(&path, &save).and_then(|()| output.add(&path, save))?,
        false if is_there && !is_same && !is_source => console.warn(format!(
            "\"{}\" is now of someone other than its picture; bake with `--save`, or delete it",
            path.display()
        )),
        false => {}
    }
    Ok(())
}
