//! Directions and actions, as the manifest says them.

use spritedoll_manifest::{Keys, Value, list, one_or_list};

use crate::layout::{Action, Layout};
use crate::names::actions::HELD;
use crate::path::{is_among, words_of};

/// The value of `directions`, unless there is only the usual one.
pub(super) fn directions(layout: &Layout) -> Option<Value> {
    let all = &layout.directions;
    let entries = Vec::from_iter(all.iter().map(|direction| {
        // The one name of ours that a pack does not know the way of.
        let vector = direction.name.eq_ignore_ascii_case("side").then(|| list([1, 0]));
        let keys = Keys::default()
            .maybe("spelled", one_or_list(&direction.spellings))
            .maybe("mirror", direction.mirror.map(|from| &all[from].name));
        (&direction.name, keys.maybe("vector", vector))
    }));
    match &entries[..] {
        _ if entries.iter().any(|it| !it.1.names().is_empty()) => {
            Some(Keys::from_iter(entries).into())
        }
        [(name, _)] if *name == "down" => None,
        _ => Some(list(entries.iter().map(|it| it.0))),
    }
}

pub(crate) fn action<'a>(layout: &Layout, action: &'a Action) -> (&'a str, Keys) {
    let has = |list: &str| words_of(&action.name).any(|word| is_among(&word, list));
    let (frames, length) = match action.plays.len() {
        0 => (Value::from(i64::from(action.frames)), action.frames as usize),
        length => (list(action.plays.iter().map(|&frame| i64::from(frame))), length),
    };
    let fps = match length {
        2..=4 if has("idle stand standing") => Some(3),
        2..=4 if has("walk walking") => Some(7),
        _ => None,
    };
    let keys = Keys::default()
        .maybe("from", action.from.map(|from| &layout.actions[from].name))
        .with("frames", frames)
        .maybe("fps", fps)
        .maybe("mode", (has(HELD) && !has("idle")).then_some("hold"))
        .maybe("directions", action.only.map(|at| &layout.directions[at].name));
    (&action.name, keys)
}
