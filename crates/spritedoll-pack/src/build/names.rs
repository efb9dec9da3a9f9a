use std::collections::HashMap;

use spritedoll_manifest::Node;
use spritedoll_model::Name;
use spritedoll_model::internal::fold;

/// `wanted`, or `wanted (2)` and so on if `taken` has it already.
pub(crate) fn unique(wanted: &str, taken: &mut HashMap<Name, u32>) -> Name {
    let wanted = Name::new(if wanted.trim().is_empty() { "unnamed" } else { wanted });
    let mut name = wanted.clone();
    while taken.contains_key(&name) {
        let uses = taken.entry(wanted.clone()).or_insert(1);
        *uses += 1;
        name = format!("{wanted} ({uses})").into();
    }
    taken.insert(name.clone(), 1);
    name
}

/// Orders `frame 2` before `frame 10`.
pub(crate) fn natural_key(name: &str) -> Vec<(u64, String)> {
    let bytes = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let runs = bytes.map(|run| fold(&String::from_utf8_lossy(run)));
    runs.map(|run| run.parse().map_or((u64::MAX, run), |number| (number, String::new()))).collect()
}

/// Takes the thing of this name out of a list, or else adds room for one. Returns its position too.
pub(crate) fn take_named<T: Default>(
    all: &mut Vec<T>,
    inherited: usize,
    is_it: impl Fn(&T) -> bool,
) -> (usize, T) {
    let at = all[..inherited].iter().position(is_it).unwrap_or(all.len());
    all.resize_with(all.len().max(at + 1), T::default);
    (at, std::mem::take(&mut all[at]))
}

/// The keys of a table, each with the names that it lists.
pub(crate) fn name_lists<'a>(
    entries: impl Iterator<Item = (&'a str, &'a Node)>,
) -> impl Iterator<Item = (&'a str, Vec<Name>)> {
    entries.map(|(key, names)| (key, names.items().iter().map(|it| it.as_str().into()).collect()))
}
