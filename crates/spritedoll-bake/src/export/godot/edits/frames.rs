//! A `SpriteFrames` keeps its UID, its own properties, and animations that were added to it.

use std::collections::{HashMap, HashSet};

use spritedoll_model::LightMap;

use super::text::{Pairs, Reference, Text, items, references, unquoted};
use crate::export::edits::Merged;
use crate::export::godot::frames::PAIRS_NORMALS;
use crate::export::godot::scene::METADATA;
use crate::map_name;
use crate::sheet::page_name;

/// Each animation's name, and its entry as written.
fn animations(text: &Text) -> Option<Vec<(String, &str)>> {
    let entries = items(text.sections.last()?.properties.get("animations").unwrap_or("[]"))?;
    let name = |entry| Some(unquoted(Pairs::of_dictionary(entry)?.get("\"name\"")?));
    let named = entries.into_iter().map(|entry| Some((name(entry)?, entry)));
    named.collect()
}

pub(in crate::export) fn animation_names(file: &str) -> Vec<String> {
    let names = |text: Text| Some(animations(&text)?.into_iter().map(|it| it.0).collect());
    Text::parse(file, "gd_resource").and_then(names).unwrap_or_default()
}

/// `None` if the old file is not the frames of this version of Godot.
pub(in crate::export) fn frames(new: &str, old: &str, stem: &str) -> Option<Merged> {
    let (mut new, old) = (Text::parse(new, "gd_resource")?, Text::parse(old, "gd_resource")?);
    let (heading, own) = (&old.sections[0], old.sections.last()?);
    (new.syntax == old.syntax && heading.attribute("type")? == "SpriteFrames").then_some(())?;
    let baked = animations(&new)?.into_iter().map(|(name, entry)| (name, entry.to_owned()));
    let (names, mut entries): (HashSet<_>, Vec<_>) = baked.unzip();
    let mut copier = Copier { from: &old, uses: uses(&old, stem), copied: HashMap::new() };
    let mut is_whole = true;
    for (name, entry) in animations(&old)? {
        let (shows_ours, shows_theirs) = copier.shows(entry);
        // Our frames have moved about their image, so an animation made of them cannot be kept.
        match names.contains(&name) || shows_ours {
            true => is_whole &= names.contains(&name) && !shows_theirs,
            false => entries.push(copier.copy(entry, &mut new)?),
        }
    }
    let mut properties = Pairs::default();
    let is_baked = |key: &str, value: &str| key == METADATA || pairs_normals(&old, value);
    for (key, value) in own.properties.0.iter().filter(|it| !is_baked(&it.0, &it.1)) {
        let value =
            if key == "animations" { String::new() } else { copier.copy(value, &mut new)? };
        properties.0.push((key.clone(), value));
    }
    properties.set("animations", &format!("[{}]", entries.join(", ")));
    for (key, baked) in &new.sections.last()?.properties.0 {
        if properties.get(key).is_none() {
            properties.set(key, baked);
        }
    }
    new.sections.last_mut()?.properties = properties;
    new.sections[0].attributes = heading.attributes.clone();
    new.drop_unused();
    Some(Merged { text: new.to_string(), is_whole })
}

/// Whether a value is the script that a bake gives Godot 3, unchanged.
fn pairs_normals(text: &Text, value: &str) -> bool {
    let source =
        text.target(value).and_then(|at| text.sections[at].properties.get("script/source"));
    source.is_some_and(|it| unquoted(it) == PAIRS_NORMALS)
}

/// For each resource: whether it shows a page of the bake, and whether it shows any other file.
fn uses(text: &Text, stem: &str) -> HashMap<Reference, (bool, bool)> {
    let mut uses: HashMap<Reference, (bool, bool)> = HashMap::new();
    let pages = (0..text.sections.len()).map(|at| page_name(stem, at, "png"));
    let pages = HashSet::<_>::from_iter(pages.flat_map(|it| [map_name(&it, LightMap::Normal), it]));
    for section in &text.sections {
        let (Some(id), file) = (section.attribute("id"), section.file()) else { continue };
        let of_file = file.map(|file| (pages.contains(&file), !pages.contains(&file)));
        let tag = if of_file.is_some() { "ext_resource" } else { "sub_resource" };
        let shown = of_file.unwrap_or_else(|| shown(&uses, section.values()));
        uses.insert((tag, id), shown);
    }
    uses
}

fn shown<'a>(
    uses: &HashMap<Reference, (bool, bool)>,
    values: impl Iterator<Item = &'a str>,
) -> (bool, bool) {
    let all = values.flat_map(references).filter_map(|(_, reference)| uses.get(&reference));
    all.fold((false, false), |all, one| (all.0 | one.0, all.1 | one.1))
}

/// Copies values into the new file, with the resources that they refer to.
struct Copier<'a> {
    from: &'a Text,
    uses: HashMap<Reference, (bool, bool)>,
    /// What each resource is called in the new file; `None` while it is being copied.
    copied: HashMap<Reference, Option<String>>,
}

impl Copier<'_> {
    fn shows(&self, value: &str) -> (bool, bool) {
        shown(&self.uses, [value].into_iter())
    }

    /// `None` if a resource is missing, or is part of itself.
    fn copy(&mut self, value: &str, into: &mut Text) -> Option<String> {
        let mut value = value.to_owned();
        for (place, reference) in references(&value).into_iter().rev() {
            if !self.copied.contains_key(&reference) {
                self.copied.insert(reference.clone(), None);
                let mut resource = self.from.sections.iter().find(|it| it.is(&reference))?.clone();
                for (_, value) in &mut resource.properties.0 {
                    *value = self.copy(value, into)?;
                }
                self.copied.insert(reference.clone(), Some(into.append(resource)));
            }
            value.replace_range(place, self.copied[&reference].as_ref()?);
        }
        Some(value)
    }
}
