//! Directions and actions, as the manifest says them.

use super::toml::{key, list, quoted, strings, table};
use crate::layout::{Action, Layout};
use crate::names::actions::HELD;
use crate::path::{is_among, words_of};

/// The value of `directions`, unless there is only the usual one.
pub(super) fn directions(layout: &Layout) -> Option<String> {
    let all = &layout.directions;
    let entries = all.iter().map(|direction| {
        let keys = [
            (!direction.spellings.is_empty())
                .then(|| format!("spelled = {}", strings(&direction.spellings))),
            direction.mirror.map(|from| format!("mirror = {}", quoted(&all[from].name))),
            // The one name of ours that a pack does not know the way of.
            direction.name.eq_ignore_ascii_case("side").then(|| "vector = [1, 0]".to_owned()),
        ];
        (&direction.name, keys.into_iter().flatten().collect::<Vec<_>>())
    });
    let entries: Vec<_> = entries.collect();
    match &entries[..] {
        [(name, keys)] if *name == "down" && keys.is_empty() => None,
        _ if entries.iter().all(|(_, keys)| keys.is_empty()) => {
            Some(list(entries.iter().map(|it| it.0)))
        }
        _ => Some(table(
            &entries
                .iter()
                .map(|(name, keys)| format!("{} = {}", key(name), table(keys)))
                .collect::<Vec<_>>(),
        )),
    }
}

pub(crate) fn action(layout: &Layout, action: &Action) -> (String, String) {
    let has = |list: &str| words_of(&action.name).any(|word| is_among(&word, list));
    let frames = if action.plays.is_empty() {
        action.frames.to_string()
    } else {
        format!("{:?}", action.plays)
    };
    let length = if action.plays.is_empty() { action.frames } else { action.plays.len() as u32 };
    let fps = match length {
        2..=4 if has("idle stand standing") => Some(3),
        2..=4 if has("walk walking") => Some(7),
        _ => None,
    };
    let keys = [
        action.from.map(|from| format!("from = {}", quoted(&layout.actions[from].name))),
        Some(format!("frames = {frames}")),
        fps.map(|fps| format!("fps = {fps}")),
        (has(HELD) && !has("idle")).then(|| "mode = \"hold\"".to_owned()),
        action.only.map(|at| format!("directions = {}", quoted(&layout.directions[at].name))),
    ];
    (action.name.clone(), table(&keys.into_iter().flatten().collect::<Vec<_>>()))
}
