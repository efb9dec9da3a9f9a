//! Directions in paths.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::path::{ArtPath, Meaning, words_of};
use crate::pixels::facing::{DOWN, LEFT, RIGHT, UP, Vector};
use crate::sheet::Sheet;
use crate::tally::grouped;

const NAMES: [(Vector, &str); 8] = [
    (UP, "up north back n u"),
    (DOWN, "down south front s d"),
    (LEFT, "left west w l"),
    (RIGHT, "right east side e r"),
    ([-1, -1], "up-left upleft leftup northwest backleft nw ul"),
    ([1, -1], "up-right upright rightup northeast backright ne ur"),
    ([-1, 1], "down-left downleft leftdown southwest frontleft sw dl"),
    ([1, 1], "down-right downright rightdown southeast frontright se dr"),
];

/// The way that a name such as `left`, `North East` or `sw` points.
pub(crate) fn vector(name: &str) -> Option<Vector> {
    let joined: String = words_of(name).collect();
    let known = NAMES.iter().find(|(_, names)| names.split(' ').any(|own| own == joined));
    known.map(|(vector, _)| *vector)
}

/// Our own name for a direction.
pub(crate) fn name(vector: Vector) -> &'static str {
    let known = NAMES.iter().find(|(own, _)| *own == vector);
    known.and_then(|(_, names)| names.split(' ').next()).unwrap_or("down")
}

/// Marks the direction of each file that has siblings for other directions.
pub(crate) fn mark(sheets: &mut [Sheet]) {
    let candidates = |path: &ArtPath| -> Vec<(Range<usize>, Vector)> {
        let open = path.runs(2).filter(|run| path.is_open(run));
        open.filter_map(|run| Some((run.clone(), vector(path.written(&run))?))).collect()
    };
    let all = sheets.iter().enumerate().flat_map(|(at, sheet)| {
        let found = candidates(&sheet.path).into_iter();
        found.map(move |(run, vector)| (sheet.path.context(&run), (at, run, vector)))
    });
    let siblings = grouped(all);
    let variety = |group: &[(usize, Range<usize>, Vector)]| {
        group.iter().map(|(.., vector)| *vector).collect::<BTreeSet<_>>()
    };
    // Two alone are as likely a left and a right hand, unless the whole wardrobe is named so.
    let sideways = BTreeSet::from([LEFT, RIGHT]);
    let paired: usize =
        siblings.values().filter(|group| variety(group) == sideways).map(Vec::len).sum();
    let least = if paired * 4 > sheets.len() * 3 { 2 } else { 3 };
    let mut groups: Vec<_> =
        siblings.into_values().filter(|group| variety(group).len() >= least).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    let mut spellings = BTreeSet::new();
    for (at, run, _) in groups.into_iter().flatten() {
        let path = &mut sheets[at].path;
        if path.run_of(Meaning::Direction).is_none() {
            spellings.insert(path.written(&run).to_owned());
            path.mark(run, Meaning::Direction);
        }
    }
    // Where most files name a direction, so does one whose siblings are missing.
    if is_by_direction(sheets) {
        for path in sheets.iter_mut().map(|sheet| &mut sheet.path) {
            let mut known = candidates(path).into_iter().map(|(run, _)| run);
            let run = known.find(|run| spellings.contains(path.written(run)));
            if let (Some(run), None) = (run, path.run_of(Meaning::Direction)) {
                path.mark(run, Meaning::Direction);
            }
        }
    }
}

/// Whether most files hold one direction each.
pub(crate) fn is_by_direction(sheets: &[Sheet]) -> bool {
    let named = sheets.iter().filter(|sheet| sheet.path.run_of(Meaning::Direction).is_some());
    named.count() * 2 > sheets.len()
}
