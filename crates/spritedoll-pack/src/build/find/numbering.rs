//! Which frame each numbered picture is, where an exporter has left some out.

use std::collections::{BTreeSet, HashMap};

use num_integer::gcd;
use spritedoll_import::Tag;
use spritedoll_manifest::captured;
use spritedoll_model::def::MissingFrames;
use spritedoll_model::internal::fold;

use super::frame_files::Source;
use super::rule::Rule;
use crate::build::documents::{Document, frame_name};
use crate::build::names::natural_key;
use crate::build::words::Scope;
use crate::files::Found;

/// An action and a direction, as files spell them.
type Key = [Option<String>; 2];

fn key_of(file: &Found) -> Key {
    ["action", "direction"].map(|name| captured(&file.captures, name).map(fold))
}

/// The frame numbers that have been seen.
#[derive(Default)]
pub(crate) struct Numberings {
    /// The longest run of the rules so far.
    longest: HashMap<Key, Vec<u64>>,
    /// Every different run of any rule.
    all: HashMap<Key, BTreeSet<Vec<u64>>>,
}

/// The numbers of each run of files.
fn runs<'a>(all: impl IntoIterator<Item = &'a Source>) -> impl Iterator<Item = (Key, Vec<u64>)> {
    all.into_iter().filter_map(|source| match source {
        Source::Frames(frames) => {
            Some((key_of(&frames[0].1), frames.iter().map(|it| it.0).collect()))
        }
        Source::File(_) => None,
    })
}

impl Numberings {
    /// Knows from the start the runs that `{frame}` numbers.
    pub(super) fn foreseeing<'a>(sources: impl Iterator<Item = &'a Source>) -> Self {
        let mut known = Self::default();
        let frames = sources.filter(|it| captured(&it.first().captures, "frame").is_some());
        for (key, numbers) in runs(frames) {
            known.all.entry(key).or_default().insert(numbers);
        }
        known
    }

    /// Takes in what one more pattern has found.
    pub(super) fn add(&mut self, sources: &[Source]) {
        for (key, numbers) in runs(sources) {
            let longest = self.longest.entry(key.clone()).or_default();
            if numbers.len() > longest.len() {
                longest.clone_from(&numbers);
            }
            self.all.entry(key).or_default().insert(numbers);
        }
    }

    /// The number of each frame. Exporters leave out empty frames, so art that has only some of
    /// the numbers of other art keeps in step with it.
    pub(crate) fn numbering(&self, rule: &Rule<'_>, frames: &[(u64, Found)]) -> Vec<u64> {
        let (first, own) = (&frames[0].1, Vec::from_iter(frames.iter().map(|(number, _)| *number)));
        let (key, when_missing) = (key_of(first), rule.layer.missing_frames);
        let all = if when_missing == MissingFrames::Hold {
            let scopes = rule.declared.words.scopes(&first.captures, Scope::default());
            held_through(&self.with_others(&key, &own), scopes.first(), rule)
        } else {
            let known = counted_through(&self.longest[&key]);
            let is_part = own.iter().all(|number| known.binary_search(number).is_ok());
            if is_part { known } else { counted_through(&own) }
        };
        let is_blank = |number: &&u64| match when_missing {
            MissingFrames::Hold => Some(*number) < own.first(),
            MissingFrames::Loop => Some(*number) < own.last(),
            _ => true,
        };
        let missing = all.iter().filter(|number| own.binary_search(number).is_err());
        let missing: Vec<String> = missing.filter(is_blank).take(12).map(u64::to_string).collect();
        if !missing.is_empty() {
            let message =
                format!("its run of files lacks {}, so nothing is drawn then", missing.join(", "));
            let remedy = "add a file for each frame, even an empty one; or, to show the one before, set `missing_frames = \"hold\"`";
            rule.declared.log.warn(&first.path, "missing-frames", message, remedy);
        }
        all
    }

    /// These numbers, and those of other art that is counted along with them.
    fn with_others(&self, key: &Key, own: &[u64]) -> Vec<u64> {
        let ends = |run: &[u64]| (run[0], run[run.len() - 1]);
        let runs_on_from = |early: &[u64], late: &[u64]| {
            let is_unbroken = late.array_windows().all(|[a, b]| a + 1 == *b);
            ends(early).1 < late[0] && early.len() > 1 && late.len() > 1
                // Two exporters, of which one counts from 0 and the other from 1.
                || (early[0], late[0]) == (0, 1) && is_unbroken && ends(late).1 > ends(early).1
        };
        let others =
            self.all[key].iter().filter(|it| !runs_on_from(it, own) && !runs_on_from(own, it));
        Vec::from_iter(BTreeSet::from_iter(others.flatten().chain(own).copied()))
    }
}

/// These numbers and those that they skip, unless they are too far apart to be counting.
fn counted_through(numbers: &[u64]) -> Vec<u64> {
    let steps = || numbers.windows(2).map(|pair| pair[1] - pair[0]);
    let (first, last, step) = (numbers[0], numbers[numbers.len() - 1], steps().min().unwrap_or(1));
    match steps().all(|own| own % step == 0) && (last - first) / step < 4 * numbers.len() as u64 {
        true => (0..=(last - first) / step).map(|at| first + at * step).collect(),
        false => numbers.to_vec(),
    }
}

/// Every frame's number, from those of the frames that differ. They go up in the largest step
/// that fits, or by ones if the action is said to have as many frames as that gives.
fn held_through(numbers: &[u64], scope: Option<&Scope>, rule: &Rule<'_>) -> Vec<u64> {
    let (first, span) = (numbers[0], numbers[numbers.len() - 1] - numbers[0]);
    let action =
        scope.and_then(|scope| rule.declared.words.actions.position(scope.action.as_ref()?));
    let last_frame = action.and_then(|at| rule.declared.def.actions[at].frames.iter().max());
    let step = match last_frame.is_some_and(|&last| u64::from(last) >= span) {
        true => 1,
        false => numbers.iter().fold(0, |step, number| gcd(step, number - first)).max(1),
    };
    match span / step < rule.declared.files.limits().frames {
        true => (0..=span / step).map(|at| first + at * step).collect(),
        false => numbers.to_vec(),
    }
}

/// Repeats each of an atlas's untimed frames until the number in the next one's name.
pub(crate) fn hold_packed_frames(rule: &Rule<'_>, file: &Document, run: &mut Tag, scope: &Scope) {
    let Some(atlas) = file.atlas() else { return };
    let number = |&step: &usize| {
        file.durations[step].is_none().then_some(())?;
        let frame = atlas.layers.first()?.frames.get(&step)?;
        let (number, text) = natural_key(&frame_name(&atlas.frames[*frame].0)).pop()?;
        text.is_empty().then_some(number)
    };
    let holds = rule.layer.missing_frames == MissingFrames::Hold && !run.frames.is_empty();
    let numbers: Option<Vec<u64>> = run.frames.iter().map(number).collect();
    let Some(numbers) = numbers.filter(|all| holds && all.is_sorted_by(|a, b| a < b)) else {
        return;
    };
    let shown = |number: u64| run.frames[numbers.partition_point(|&own| own <= number) - 1];
    run.frames = held_through(&numbers, Some(scope), rule).into_iter().map(shown).collect();
}
