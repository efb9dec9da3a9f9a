//! Files that nothing uses, and names that only letter case tells apart.

use std::collections::{BTreeMap, HashMap};

use crate::Problem;
use crate::build::Built;
use crate::names::fold;
use crate::path::{extension, is_image};
use crate::tree::Tree;

pub(super) fn check(tree: &Tree, built: &Built, problems: &mut Vec<Problem>) {
    // One art folder may lie inside another.
    let mut files = BTreeMap::new();
    for art in &built.arts {
        let all = tree.all(art).unwrap_or_else(|problem| {
            problems.push(problem.warning());
            Vec::new()
        });
        let kept = all
            .into_iter()
            .filter(|file| !built.ignore.iter().any(|pattern| pattern.covers(&file.relative)));
        files.extend(kept.map(|file| (file.path, file.relative)));
    }
    let mut spellings: HashMap<String, &str> = HashMap::new();
    for path in files.keys() {
        let is_art = is_image(path)
            || ["ase", "aseprite", "gpl", "pal", "hex", "aco", "act"]
                .contains(&extension(path).as_str());
        if is_art && !built.used.contains(path) {
            let remedy = "check its name against the patterns and actions, or add it to `ignore`";
            problems.push(
                Problem::error("unused-file", path, "nothing uses this file", remedy).warning(),
            );
        }
        let ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
        let mut clashes = ends.map(|end| {
            (&path[..end], *spellings.entry(fold(&path[..end])).or_insert(&path[..end]))
        });
        if let Some((own, other)) = clashes.find(|(own, other)| own != other) {
            let message = format!("it differs only in letter case from \"{other}\"");
            let remedy = "rename one: Windows and macOS can hold only one of them";
            problems.push(Problem::error("name-collision", own, message, remedy).warning());
        }
    }
}
