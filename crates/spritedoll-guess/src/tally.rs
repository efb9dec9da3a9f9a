//! Counting, for evidence that is settled by a vote.

use std::collections::{BTreeMap, HashSet};

use crate::path::fold;

/// The value that occurs most often; the least, if several do.
pub(crate) fn usual<T: Ord>(all: impl IntoIterator<Item = T>) -> Option<T> {
    counts(all).into_iter().rev().max_by_key(|(_, count)| *count).map(|(value, _)| value)
}

pub(crate) fn counts<T: Ord>(all: impl IntoIterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    all.into_iter().for_each(|value| *counts.entry(value).or_default() += 1);
    counts
}

pub(crate) fn median<T: Ord + Copy>(all: impl IntoIterator<Item = T>) -> Option<T> {
    let mut all: Vec<T> = all.into_iter().collect();
    all.sort_unstable();
    all.get(all.len() / 2).copied()
}

pub(crate) fn grouped<K: Ord, V>(all: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, Vec<V>> {
    let mut groups: BTreeMap<K, Vec<V>> = BTreeMap::new();
    all.into_iter().for_each(|(key, value)| groups.entry(key).or_default().push(value));
    groups
}

/// At most `most` of them, evenly spread.
pub(crate) fn sample<T>(all: Vec<T>, most: usize) -> Vec<T> {
    let step = all.len().div_ceil(most).max(1);
    all.into_iter().step_by(step).collect()
}

/// `part` as a percentage of `whole`, or 0 of nothing.
pub(crate) fn percent(part: usize, whole: usize) -> usize {
    (part * 100).checked_div(whole).unwrap_or(0)
}

/// Names that are in use, ignoring letter case.
#[derive(Debug, Default)]
pub(crate) struct Taken(HashSet<String>);

impl Taken {
    /// Takes a name, and says whether it was free.
    pub(crate) fn take(&mut self, name: &str) -> bool {
        self.0.insert(fold(name))
    }

    /// Takes `wanted`, or else `wanted 2`, `wanted 3` and so on.
    pub(crate) fn take_like(&mut self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted} {number}"));
        let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
        names.find(|name| self.take(name)).unwrap_or_default()
    }
}

impl<S: AsRef<str>> FromIterator<S> for Taken {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        Self(names.into_iter().map(|name| fold(name.as_ref())).collect())
    }
}
