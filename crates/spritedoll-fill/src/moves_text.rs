//! The text of a file of moves.

use std::collections::BTreeMap;

use spritedoll_manifest::{After, Editor, FORMAT, Keys, Value, list};
use spritedoll_model::Pack;
use spritedoll_model::def::PackDef;
use spritedoll_model::internal::mix_all;
use spritedoll_reuse::internal::{Move, Recipe, Row, Timeline};

use crate::learn::Learned;

/// Starts the last line of a file, which tells whether anyone has edited the rest.
const SEAL: &str = "# `fill` replaces this file only while it is unedited. Checksum:";

pub(crate) fn moves_text(learned: &Learned, pack: &Pack) -> String {
    let (timeline, mut out) = (Timeline::new(pack), Editor::default());
    out.comment(
        "Written by `spritedoll fill`. A frame that an item lacks is one that it has, moved:",
    )
    .comment("[action, frame, right, down], with a direction after the action if that differs;")
    .comment("or [right, down], for the first frame of `from`.")
    .set(Keys::default().with("format", FORMAT));
    let items = learned.no_blanks.iter().map(|item| (item.as_str().into(), After::Nothing));
    out.lines("no_blanks", "Other items are searched for blank rows as the pack opens.", items);
    for (recipe, score) in &learned.recipes {
        out.list_table("moves", keys(recipe, pack.def(), &timeline), Some(&score.to_string()));
    }
    sealed(&out.text())
}

fn keys(recipe: &Recipe, def: &PackDef, timeline: &Timeline) -> Keys {
    let direction = |at: u16| def.directions[usize::from(at)].name.as_str();
    let action = |at: u16| def.actions[usize::from(at)].name.as_str();
    let usual = usual_source(recipe, timeline);
    let entry = |row: &Row, &Move { from, by }: &Move| {
        let ((source, at), by) = (timeline.locate(from), by.map(|it| Value::from(i64::from(it))));
        if (Some(source.action), source.direction, at) == (usual, row.direction, 0) {
            return list(by);
        }
        let turned = (source.direction != row.direction).then(|| direction(source.direction));
        let names = [action(source.action)].into_iter().chain(turned).map(Value::from);
        list(names.chain([(at as i64).into()]).chain(by))
    };
    let frames = timeline.rows_of(recipe.action).iter().map(|row| {
        let written = |frame| recipe.moves.get(&frame).map_or(list([0; 0]), |it| entry(row, it));
        (direction(row.direction), list(row.frames.clone().map(written)))
    });
    let when = Keys::from_iter(recipe.when.iter().map(|(name, it)| (name.as_str(), it.as_str())));
    Keys::default()
        .with("slot", def.slots[recipe.slot].name.as_str())
        .with("action", action(recipe.action))
        .maybe("from", usual.map(action))
        .maybe("when", when.dotted().if_any())
        .with("frames", Keys::from_iter(frames).dotted())
}

/// The action whose first frames a recipe moves most often.
fn usual_source(recipe: &Recipe, timeline: &Timeline) -> Option<u16> {
    let mut uses = BTreeMap::new();
    for (row, at) in recipe.moves.values().map(|it| timeline.locate(it.from)) {
        *uses.entry(row.action).or_insert(0) += usize::from(at == 0);
    }
    uses.into_iter().filter(|(_, uses)| *uses > 0).max_by_key(|(_, uses)| *uses).map(|it| it.0)
}

/// Checkouts and editors change line endings, which is no edit.
fn checksum(text: &str) -> u64 {
    mix_all(0, text.bytes().filter(|byte| !byte.is_ascii_whitespace()).map(u64::from))
}

fn sealed(text: &str) -> String {
    format!("{text}\n{SEAL} {:016x}\n", checksum(text))
}

/// Whether a file of moves can be replaced by `new` with no loss: it is as `fill` wrote it. Without
/// a checksum, that is known only if it says the same.
pub(crate) fn is_unedited(file: &str, new: &str) -> bool {
    match file.rsplit_once(SEAL) {
        Some((body, _)) => checksum(&sealed(body)) == checksum(file),
        None => checksum(&sealed(file)) == checksum(new),
    }
}

/// Whether a file of moves began as one that `fill` wrote.
pub(crate) fn was_learned(file: &str) -> bool {
    file.starts_with("# Written by `spritedoll fill`")
}
