//! Actions and frame numbers in paths.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::{colors, directions, layers, traits};
use crate::folder::Skipped;
use crate::path::{ArtPath, Context, Meaning, fold, is_among};
use crate::pixels::cell;
use crate::sheet::Sheet;
use crate::tally::grouped;

/// Actions that play once and hold their last frame.
pub(crate) const HELD: &str = "attack attacking slash halfslash backslash thrust shoot cast \
    casting spellcast swing chop stab punch kick throw hurt hit damage die dying death dead jump \
    jumping fall land roll dodge sit sitting emote emotes";
const LOOPED: &str = "idle stand standing walk walking run running sprint move climb climbing \
    swim swimming fly flying crouch sneak push pull carry sleep dance";
/// An action's name is no more words than this.
const LONGEST: usize = 6;

pub(crate) fn is_action(word: &str) -> bool {
    is_among(word, HELD) || is_among(word, LOOPED)
}

/// Marks the action of each file, if most files have one, and says whether they do.
pub(crate) fn mark(sheets: &mut [Sheet]) -> bool {
    let names = vocabulary(sheets);
    let find = |path: &ArtPath| {
        let named = path.runs(LONGEST).filter(|run| names.contains(&fold(path.written(run))));
        // A name such as `Jump Suit/walk.png` ends with its action.
        named.min_by_key(|run| {
            let is_part = *run == path.words_in(path.words[run.start].part);
            (!is_part, std::cmp::Reverse(run.end), run.start)
        })
    };
    let found: Vec<Option<Range<usize>>> = sheets.iter().map(|sheet| find(&sheet.path)).collect();
    let is_by_action = found.iter().flatten().count() * 2 > sheets.len();
    for (sheet, run) in sheets.iter_mut().zip(found).filter(|_| is_by_action) {
        run.into_iter().for_each(|run| sheet.path.mark(run, Meaning::Action));
    }
    is_by_action
}

/// The well-known actions that occur, and whatever often stands where they do.
fn vocabulary(sheets: &[Sheet]) -> HashSet<String> {
    let mut names = HashSet::new();
    let mut contexts: HashSet<Context> = HashSet::new();
    for path in sheets.iter().map(|sheet| &sheet.path) {
        for run in path.runs(1).filter(|run| is_action(&path.words[run.start].text)) {
            names.insert(path.words[run.start].text.clone());
            contexts.insert(path.context(&run));
        }
    }
    let starts: HashSet<&str> = contexts.iter().map(|(before, _)| before.as_str()).collect();
    let mut others: BTreeMap<String, usize> = BTreeMap::new();
    for path in sheets.iter().map(|sheet| &sheet.path) {
        let runs = path.runs(LONGEST).filter(|run| {
            let words = &path.words[run.clone()];
            starts.contains(fold(&path.text[..words[0].span.start]).as_str())
                && words[0].meaning != Meaning::Number
                && !words.iter().any(|word| says_something_else(&word.text))
                && contexts.contains(&path.context(run))
        });
        runs.for_each(|run| *others.entry(fold(path.written(&run))).or_default() += 1);
    }
    let common = others.into_iter().filter(|(name, count)| {
        // `cap_feather_walk` beside `cap_walk` is another cap.
        let holds_action = crate::path::words_of(name).any(|word| is_action(&word));
        count * 4 >= contexts.len() && (*count > 1 || !holds_action)
    });
    names.extend(common.map(|(name, _)| name));
    names
}

fn says_something_else(word: &str) -> bool {
    let is_direction = word.len() > 1 && directions::vector(word).is_some();
    colors::is_color(word) || traits::is_value(word) || layers::is_layer(word) || is_direction
}

/// Marks the numbers of files that are one frame each, such as `walk_1.png` to `walk_8.png`.
pub(crate) fn mark_frames(sheets: &mut [Sheet]) {
    let numbered = sheets.iter().enumerate().filter_map(|(at, sheet)| {
        let (path, last) = (&sheet.path, sheet.path.words.len().checked_sub(1)?);
        let word = &path.words[last];
        let follows_pose =
            path.words[..last].iter().rev().find(|it| !is_among(&it.text, "frame f"));
        let is_frame = word.meaning == Meaning::Number
            && word.part == path.file_part()
            && matches!(follows_pose?.meaning, Meaning::Action | Meaning::Direction);
        is_frame.then(|| (path.context(&(last..last + 1)), (word.text.parse::<u64>().ok(), at)))
    });
    let sequences = grouped(numbered);
    // Numbered sheets are variants of an item, and not its frames.
    let largest = sequences.values().flatten().max_by_key(|(_, at)| sheets[*at].picture.area());
    let is_one_picture = largest.is_some_and(|&(_, at)| {
        let picture = &sheets[at].picture;
        cell::measure(picture).is_none_or(|cell| cell == picture.size())
    });
    if !is_one_picture || sequences.values().all(|frames| frames.len() < 2) {
        return;
    }
    for mut frames in sequences.into_values() {
        frames.sort_unstable();
        for (place, (_, at)) in frames.into_iter().enumerate() {
            let last = sheets[at].path.words.len() - 1;
            sheets[at].path.mark(last..last + 1, Meaning::Frame);
            sheets[at].is_later_frame = place > 0;
        }
    }
}

/// Takes out files such as `hat/Expressions.png`, which lie among an item's actions and are not one.
pub(crate) fn take_strays(sheets: &mut Vec<Sheet>) -> Vec<Skipped> {
    let folder = |path: &ArtPath| path.text[..path.parts[path.file_part()].start].to_owned();
    let is_only_action =
        |path: &&ArtPath| path.run_of(Meaning::Action) == Some(path.words_in(path.file_part()));
    let of_items: HashSet<String> =
        sheets.iter().map(|sheet| &sheet.path).filter(is_only_action).map(folder).collect();
    let is_stray = |sheet: &mut Sheet| {
        sheet.named(Meaning::Action).is_none() && of_items.contains(&folder(&sheet.path))
    };
    let reason = "it lies among an item's actions, and few other items have its name";
    sheets.extract_if(.., is_stray).map(|sheet| Skipped::new(&sheet.path.text, reason)).collect()
}
