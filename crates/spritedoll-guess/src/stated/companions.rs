//! Maps that lie beside a sheet under its name and a suffix, such as `cap_n.png`. None is an item.

use std::collections::{BTreeSet, HashMap};

use crate::path::fold;
use crate::pixels::lightness;
use crate::sheet::{Companion, DYE_MASK, Images, KINDS, Sheet};

/// For each of the [`KINDS`].
const SUFFIXES: [&[&str]; 4] = [
    &["c", "mask", "colormask"],
    &["n", "normal", "normals", "normalmap", "nrm", "norm"],
    &["e", "emission", "emissive"],
    &["s", "spec", "specular"],
];
/// A map marks its sheet's own pixels, unless it fills the image. This percentage of it must.
const WITHIN: usize = 90;
/// A mask of one colour this light, of 2,550, is not one that is worn.
const WHITE: u32 = 2200;

fn without_extension(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

fn companion(sheet: &Sheet, all: &HashMap<String, &Sheet>) -> Option<Companion> {
    let (name, suffix) = without_extension(sheet.file()).rsplit_once(['_', '-', '.', ' '])?;
    let kind = SUFFIXES.iter().position(|it| it.contains(&fold(suffix).as_str()))?;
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
            Some(it) => Some(format!("it is the {} of the image beside it", KINDS[it.kind])),
            None if is_named_mask && is_white => {
                Some("it is a white mask, which needs a rule with `erases` or `keeps`".to_owned())
            }
            None => None,
        }
    });
    images.skipped.iter_mut().for_each(|it| it.companion = found.remove(&it.file));
}
