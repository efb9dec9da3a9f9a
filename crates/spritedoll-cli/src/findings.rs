//! A check's problems as a person reads them: grouped by cause, with counts and a few examples.

use std::collections::{BTreeMap, BTreeSet};

use spritedoll_manifest::{count, some_of};
use spritedoll_pack::{Problem, Subject};

/// This many problems, or fewer, are simply listed.
const FEW: usize = 12;
const EXAMPLES: usize = 3;
/// Causes of missing art that get a line each.
const MOST_CAUSES: usize = 12;

/// The paragraphs to print, and whether they leave any problem out.
pub(crate) fn grouped(problems: &[Problem]) -> (Vec<String>, bool) {
    if problems.len() <= FEW {
        return (problems.iter().map(Problem::to_string).collect(), false);
    }
    let mut groups: BTreeMap<_, Vec<&Problem>> = BTreeMap::new();
    problems.iter().for_each(|it| groups.entry((it.severity, it.code)).or_default().push(it));
    let (mut paragraphs, mut is_cut) = (Vec::new(), false);
    for group in groups.into_values() {
        let first = group[0];
        let shown = if first.is_error() { FEW } else { EXAMPLES };
        if group.len() <= shown {
            paragraphs.extend(group.iter().map(ToString::to_string));
            continue;
        }
        is_cut = true;
        let severity = if first.is_error() { "error" } else { "warning" };
        let mut lines = vec![format!("{severity}[{}]: {} of these", first.code, group.len())];
        match first.code == "missing-art" && group.iter().all(|it| it.subject.is_some()) {
            true => lines.extend(missing_art(&group)),
            false => lines.extend(examples(&group, shown)),
        }
        paragraphs.push(lines.join("\n"));
    }
    (paragraphs, is_cut)
}

/// Examples from all through the group, since neighbours tend to be alike.
fn examples(group: &[&Problem], shown: usize) -> Vec<String> {
    let picked: Vec<&Problem> =
        group.iter().copied().step_by(group.len() / shown).take(shown).collect();
    let lines = picked.iter().enumerate().flat_map(|(at, problem)| {
        let line = problem.line.map(|line| format!(":{line}")).unwrap_or_default();
        let is_repeated = picked.get(at + 1).is_some_and(|next| next.remedy == problem.remedy);
        let remedy = (!is_repeated).then(|| format!("    {}", problem.remedy));
        [Some(format!("  {}{line}: {}", problem.file, problem.message)), remedy]
    });
    lines.flatten().collect()
}

/// Items that lack the same actions have one cause, whatever their bodies.
fn missing_art(group: &[&Problem]) -> Vec<String> {
    let mut lacking: BTreeMap<(&str, &str), Vec<&Subject>> = BTreeMap::new();
    for subject in group.iter().filter_map(|problem| problem.subject.as_deref()) {
        lacking.entry((&subject.item, &subject.layer)).or_default().push(subject);
    }
    let mut causes: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for ((item, layer), subjects) in lacking {
        let actions: BTreeSet<&str> =
            subjects.iter().map(|it| it.action.as_str()).filter(|it| !it.is_empty()).collect();
        let bodies: BTreeSet<&str> =
            subjects.iter().flat_map(|it| it.body.values()).map(String::as_str).collect();
        let mut cause = if actions.is_empty() { "all art".to_owned() } else { some_of(actions, 6) };
        cause.extend((!layer.is_empty()).then(|| format!(" in layer \"{layer}\"")));
        cause.extend((!bodies.is_empty()).then(|| format!(" for {}", some_of(bodies, 4))));
        causes.entry(cause).or_default().push(item);
    }
    let mut causes: Vec<_> = causes.into_iter().collect();
    causes.sort_by_key(|(_, items)| std::cmp::Reverse(items.len()));
    let lines = causes.iter().take(MOST_CAUSES).map(|(cause, items)| {
        let verb = if items.len() == 1 { "lacks" } else { "lack" };
        let examples = some_of(items.iter().copied(), EXAMPLES);
        format!("  {} {verb} {cause}: {examples}", count(items.len(), "item"))
    });
    let others: usize = causes.iter().skip(MOST_CAUSES).map(|(_, items)| items.len()).sum();
    let rest = (others > 0).then(|| format!("  {} more, in other ways", count(others, "item")));
    let remedies: BTreeSet<String> =
        group.iter().map(|problem| format!("    {}", problem.remedy)).collect();
    lines.chain(rest).chain(remedies).collect()
}
