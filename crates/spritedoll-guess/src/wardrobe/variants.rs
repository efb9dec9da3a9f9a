//! Sorts the sheets of a family into variants: each colour of each item, for each body.

use std::collections::BTreeMap;

use crate::path::Meaning;
use crate::sheet::{Body, Layer, Sheet, suits};
use crate::tally::grouped;

/// What a sheet is within its item.
pub(crate) type Part = (Layer, [Option<String>; 3], Option<usize>);

/// One colour of one item, for one body.
pub(super) struct Variant {
    /// The words that name it. Variants for other bodies have the same.
    pub words: Vec<String>,
    pub body: Body,
    pub sheets: BTreeMap<Part, usize>,
}

impl Variant {
    pub(super) fn first_sheet(&self) -> usize {
        self.sheets.values().next().copied().unwrap_or(0)
    }
}

pub(crate) fn part(sheet: &Sheet) -> Part {
    let pose = [Meaning::Action, Meaning::Direction, Meaning::Frame].map(|it| sheet.named(it));
    (sheet.layer, pose, sheet.cut.contains)
}

/// `braid/Hair_braid_black` and `Hair_braid_black` have the same words.
pub(crate) fn words(sheet: &Sheet) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in sheet.name.words.iter().filter(|word| word.names_item()) {
        if word.meaning != Meaning::Plain || !words.contains(&word.text) {
            words.push(word.text.clone());
        }
    }
    words
}

pub(super) fn variants(sheets: &[Sheet], bodies: &[Body], members: Vec<usize>) -> Vec<Variant> {
    let mut variants: Vec<Variant> = Vec::new();
    let named =
        grouped(members.into_iter().map(|at| ((words(&sheets[at]), sheets[at].body.clone()), at)));
    for ((words, body), members) in named {
        // Two files for the same pose, such as `cap.png` and `cap.gif`, are two variants.
        let by_part = grouped(members.into_iter().map(|at| (part(&sheets[at]), at)));
        for twin in 0..by_part.values().map(Vec::len).max().unwrap_or(0) {
            let own =
                by_part.iter().filter_map(|(part, all)| Some((part.clone(), *all.get(twin)?)));
            let words =
                words.iter().cloned().chain((twin > 0).then(|| format!("#twin {twin}"))).collect();
            variants.push(Variant { words, body: body.clone(), sheets: own.collect() });
        }
    }
    // Art for any body serves those that have none of their own. If all have, it is another item.
    for alike in variants.chunk_by_mut(|a, b| a.words == b.words) {
        let is_hidden = |own: &Variant| {
            let is_closer = |it: &Body| it.len() > own.body.len() && suits(&own.body, it);
            let closer = || alike.iter().filter(|other| is_closer(&other.body));
            let has = |body: &Body, part: &Part| {
                closer().any(|it| suits(&it.body, body) && it.sheets.contains_key(part))
            };
            let wearers = || bodies.iter().filter(|it| suits(&own.body, it));
            own.sheets.keys().any(|part| wearers().all(|it| has(it, part)))
        };
        let hidden: Vec<bool> = alike.iter().map(is_hidden).collect();
        let hidden = alike.iter_mut().zip(hidden).filter(|(_, is_hidden)| *is_hidden);
        hidden.for_each(|(it, _)| it.words.push("#any".to_owned()));
    }
    variants
}
