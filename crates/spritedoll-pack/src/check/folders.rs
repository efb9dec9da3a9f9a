//! Files that nothing uses, and names that only letter case tells apart.

use std::collections::{BTreeMap, HashMap};

use spritedoll_manifest::path::{extension, is_image, is_layered};
use spritedoll_model::internal::fold;

use crate::build::Built;
use crate::files::Tree;

pub(super) fn check(tree: &Tree, built: &Built) {
    let log = &built.log;
    // One art folder may lie inside another.
    let mut files = BTreeMap::new();
    for art in &built.arts {
        let all = tree.all(art).unwrap_or_else(|problem| {
            log.add(problem.warning());
            Vec::new()
        });
        let is_ignored = |path: &str| built.ignore.covers(path);
        let kept = all.into_iter().filter(|file| !is_ignored(&file.relative));
        files.extend(kept.map(|file| (file.path, file.relative)));
    }
    let mut spellings: HashMap<String, &str> = HashMap::new();
    for path in files.keys() {
        let others = ["gpl", "pal", "hex", "aco", "act"];
        let is_art =
            is_image(path) || is_layered(path) || others.contains(&extension(path).as_str());
        if is_art && !built.used.contains(path) {
            let remedy = "check its name against the patterns and actions, or add it to `ignore`";
            log.warn(path, "unused-file", "nothing uses this file", remedy);
        }
        let ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
        let folders = ends.map(|end| &path[..end]);
        let mut clashes = folders.map(|it| (it, *spellings.entry(fold(it)).or_insert(it)));
        if let Some((own, other)) = clashes.find(|(own, other)| own != other) {
            let message = format!("it differs only in letter case from \"{other}\"");
            let remedy = "rename one: Windows and macOS can hold only one of them";
            log.warn(&own.to_owned(), "name-collision", message, remedy);
        }
    }
}
