//! Maps that lie beside a sheet under its name and a suffix, such as `cap_n.png`. None is an item.

use std::collections::{BTreeSet, HashMap};

use spritedoll_manifest::companions::{KEYS, companion_of};
use spritedoll_manifest::{count, some_of};

use crate::notes::Notes;
use crate::path::fold;
use crate::pixels::lightness;
use crate::sheet::{Images, Sheet};
use crate::survey::Survey;

/// What each companion is, and its suffixes. The first three are in the order of the manifest's keys.
const COMPANIONS: [(&str, &[&str]); 4] = [
    ("dye mask", &["c", "mask", "colormask"]),
    ("normal map", &["n", "normal", "normals", "normalmap", "nrm", "norm"]),
    ("emission map", &["e", "emission", "emissive"]),
    ("specular map", &["s", "spec", "specular"]),
];
pub(crate) const DYE_MASK: usize = 0;
/// A map marks its sheet's own pixels, unless it fills the image. This percentage of it must.
const WITHIN: usize = 90;
/// A mask of one colour this light, of 2,550, is not one that is worn.
const WHITE: u32 = 2200;

/// The patterns under each of the manifest's keys for companions.
pub(crate) type Patterns = [Vec<String>; 3];

/// An image that goes with another.
#[derive(Clone, Debug)]
pub(crate) struct Companion {
    kind: usize,
    /// The other's file.
    of: String,
    /// What finds it from there.
    pattern: String,
}

fn without_extension(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

fn companion(sheet: &Sheet, all: &HashMap<String, &Sheet>) -> Option<Companion> {
    let (name, suffix) = without_extension(sheet.file()).rsplit_once(['_', '-', '.', ' '])?;
    let kind = COMPANIONS.iter().position(|it| it.1.contains(&fold(suffix).as_str()))?;
    let of = all.get(&fold(name)).filter(|it| it.picture.size() == sheet.picture.size())?;
    // `hair_c` beside `hair_b` is the third of a series.
    let is_lettered = all.contains_key(&fold(&format!("{}b", &sheet.file()[..=name.len()])));
    let [map, art] = [sheet, of].map(|it| it.picture.crop([0, 0], it.picture.size()).shape);
    let is_opaque = sheet.picture.fullness() == 100;
    let is_within = art.covers(&map) >= WITHIN || map.area() == 0 || is_opaque;
    let pattern = format!("{{file}}{}", fold(&sheet.file()[name.len()..]));
    (is_within && !(is_lettered && suffix.len() == 1)).then(|| Companion {
        kind,
        of: of.file().to_owned(),
        pattern,
    })
}

pub(super) fn read(images: &mut Images) {
    let all = images.sheets.iter().map(|it| (fold(without_extension(it.file())), it)).collect();
    let found =
        images.sheets.iter().filter_map(|it| Some((it.file().to_owned(), companion(it, &all)?)));
    let mut found: HashMap<String, Companion> = found.collect();
    let masks = found.iter().filter(|it| it.1.kind == DYE_MASK);
    let masks = masks.map(|(file, it)| (it.of.clone(), file.clone()));
    let masks: HashMap<String, String> = BTreeSet::from_iter(masks).into_iter().rev().collect();
    images.leave_out(|sheet| {
        sheet.dye_mask = masks.get(sheet.file()).cloned();
        let is_named_mask = sheet.path.words.iter().any(|word| word.text.ends_with("mask"));
        let is_white = matches!(sheet.picture.colors[..], [it] if lightness(it) >= WHITE);
        match found.get(sheet.file()) {
            Some(it) => Some(format!("it is the {} of the image beside it", COMPANIONS[it.kind].0)),
            None if is_named_mask && is_white => {
                Some("it is a white mask, which needs a rule with `erases` or `keeps`".to_owned())
            }
            None => None,
        }
    });
    images.skipped.iter_mut().for_each(|it| it.companion = found.remove(&it.file));
}

impl Survey {
    /// Settles the patterns for companions. A manifest's own stay as they are, and only a fresh
    /// guess has others, since a mask or a map changes how old saves look.
    pub(crate) fn choose_companions(&mut self, declared: &Patterns, is_fresh: bool) {
        let art = BTreeSet::from_iter(self.wardrobe.sheets.iter().map(|it| fold(it.file())));
        // With `{file}_c.png`, the third of a lettered series would become the mask of the first.
        let takes_art = |pattern: &str| {
            art.iter().any(|file| companion_of(file, pattern).is_some_and(|it| art.contains(&it)))
        };
        self.companions = std::array::from_fn(|kind| {
            let found = self.skipped.iter().filter_map(|it| it.companion.as_ref());
            let found = found.filter(|it| it.kind == kind && is_fresh && declared[kind].is_empty());
            let found = BTreeSet::from_iter(found.map(|it| &it.pattern));
            declared[kind]
                .iter()
                .chain(found.into_iter().filter(|it| !takes_art(it)))
                .cloned()
                .collect()
        });
        let unused = self.skipped.iter().filter(|it| !self.finds(it.companion.as_ref()));
        let unused = BTreeSet::from_iter(unused.map(|it| it.file.clone()));
        for sheet in &mut self.wardrobe.sheets {
            sheet.dye_mask.take_if(|mask| unused.contains(mask));
        }
    }

    fn finds(&self, companion: Option<&Companion>) -> bool {
        companion.is_some_and(|own| {
            self.companions.get(own.kind).into_iter().flatten().any(|it| fold(it) == own.pattern)
        })
    }

    /// Marks the companions that are drawn with, which are those of masters.
    pub(crate) fn use_companions(&mut self) {
        let masters = self.wardrobe.masters().map(|(_, at)| self.wardrobe.sheets[at].file());
        let masters = BTreeSet::from_iter(masters);
        for at in 0..self.skipped.len() {
            let (is_found, skipped) =
                (self.finds(self.skipped[at].companion.as_ref()), &mut self.skipped[at]);
            let Some(Companion { kind, of, .. }) = &skipped.companion else { continue };
            let why_not = match KEYS.get(*kind) {
                None => "and no such map is drawn".to_owned(),
                Some(_) if !masters.contains(of.as_str()) => "which is not drawn itself".to_owned(),
                Some(key) if !is_found => format!("and the manifest's `{key}` does not name it"),
                Some(_) => {
                    (skipped.needs_ignoring, skipped.is_used) = (false, true);
                    continue;
                }
            };
            skipped.reason += &format!(", {why_not}");
        }
    }

    /// Says how many of each kind are drawn with.
    pub(crate) fn note_companions(&self, notes: &mut Notes) {
        for (kind, (what, _)) in COMPANIONS.iter().enumerate() {
            let used = self.skipped.iter().filter(|it| it.is_used);
            let own = used.filter(|it| it.companion.as_ref().is_some_and(|it| it.kind == kind));
            let files = Vec::from_iter(own.map(|it| &it.file));
            if !files.is_empty() {
                let (number, some) = (count(files.len(), what), some_of(&files, 2));
                notes.note(format!("Found {number} beside the art: {some}."));
            }
        }
    }
}
