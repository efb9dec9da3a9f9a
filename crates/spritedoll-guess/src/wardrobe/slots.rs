//! Sorts sheets into slots, by their folders first and their own names second.

use std::collections::{BTreeMap, BTreeSet};

use super::Slot;
use crate::kinds::{self, Kind};
use crate::path::{ArtPath, Meaning, fold};
use crate::sheet::Sheet;
use crate::tally::{Taken, grouped, median, percent};

/// What a path says of its slot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place {
    pub kind: Option<Kind>,
    /// The folder that is the slot, if one is.
    folder: Option<String>,
    /// The parts before this one are only the way to the slot.
    first_part: usize,
}

/// What words alone cannot settle.
#[derive(Debug, Default)]
pub(crate) struct Reading {
    /// Folders that are named like bodies and hold what is worn on one.
    worn_on_body: BTreeSet<String>,
    /// Whether bodies have heads of their own, so that `head` is what is worn there.
    pub head_is_hat: bool,
}

impl Reading {
    /// Of folders such as `base` and `body`, the one with the most drawn holds the bodies.
    pub(crate) fn new(sheets: &[Sheet]) -> Self {
        let mut reading = Self::default();
        let of_bodies = sheets.iter().filter_map(|sheet| {
            let place = reading.by_words(&sheet.path).filter(|it| it.kind == Some(Kind::Body))?;
            Some((place.folder?, fullness(sheet)))
        });
        let folders = grouped(of_bodies);
        let fullest = folders.iter().max_by_key(|(_, all)| median(all.iter().copied()));
        let others = folders.keys().filter(|name| Some(*name) != fullest.map(|(name, _)| name));
        reading.worn_on_body = others.cloned().collect();
        reading
    }

    fn by_words(&self, path: &ArtPath) -> Option<Place> {
        let mut place: Option<Place> = None;
        for part in 0..=path.file_part() {
            let words = naming_words(path, part);
            let is_file = part == path.file_part();
            let folder = fold(path.part_text(part));
            let mut named = kinds::named_by(&words).into_iter().map(|kind| match kind {
                Kind::Body if self.worn_on_body.contains(&folder) => Kind::Torso,
                Kind::Head if self.head_is_hat && place.is_none() => Kind::Hat,
                _ => kind,
            });
            let kind = match place.as_ref().and_then(|place| place.kind) {
                None => named.next(),
                Some(outer) if is_file => named.find(|kind| outer.holds_file(*kind)),
                Some(outer) => named.find(|kind| outer.holds_folder(*kind)),
            };
            if kind.is_some() {
                let is_slot = place.is_none() && words.len() <= 2 && has_name_after(path, part);
                place = Some(Place { kind, folder: is_slot.then_some(folder), first_part: part });
            }
        }
        place
    }

    /// The place of each sheet, and whether the bodies had to be picked by their pixels alone.
    pub(crate) fn places(&self, sheets: &[Sheet]) -> (Vec<Place>, bool) {
        let by_words: Vec<Option<Place>> =
            sheets.iter().map(|it| self.by_words(&it.path)).collect();
        let shared = shared_folders(sheets);
        let by_folder: Vec<Place> =
            sheets.iter().map(|it| unnamed_slot(&it.path, shared)).collect();
        // One `shadow_form` among the files of `transform` is not a shadow.
        let named =
            grouped(by_folder.iter().zip(&by_words).map(|(it, own)| (&it.folder, own.is_some())));
        let is_sorted = |folder: &Option<String>| {
            folder.is_none()
                || named[folder].iter().filter(|it| **it).count() * 2 >= named[folder].len()
        };
        let all = sheets.iter().zip(&by_words).zip(&by_folder);
        let mut places = Vec::from_iter(all.map(|((sheet, own), folder)| {
            let is_in_folder = |own: &Place| own.first_part < sheet.path.file_part();
            let meant = own.as_ref().filter(|own| is_in_folder(own) || is_sorted(&folder.folder));
            meant.unwrap_or(folder).clone()
        }));
        let has_bodies = places.iter().any(|place| place.kind == Some(Kind::Body));
        if !has_bodies {
            let slots =
                grouped(places.iter().zip(sheets).map(|(it, sheet)| (it.key(), fullness(sheet))));
            let fullest = slots
                .into_iter()
                .max_by_key(|(key, all)| (key.0.is_none(), median(all.iter().copied())));
            let fullest = fullest.map(|(key, _)| key);
            let bodies = places.iter_mut().filter(|place| Some(place.key()) == fullest);
            bodies.for_each(|place| place.kind = Some(Kind::Body));
        }
        (places, !has_bodies)
    }
}

impl Place {
    /// Folders of one kind are one slot, unless they look like layers of it: `Torso 2`, `Armor`.
    fn key(&self) -> (Option<Kind>, Option<String>) {
        let is_layer = |folder: &String| match self.kind {
            None | Some(Kind::Torso) => true,
            Some(Kind::Body) => false,
            Some(_) => folder.ends_with(|c: char| c.is_ascii_digit()),
        };
        (self.kind, self.folder.clone().filter(is_layer))
    }
}

/// How much of a sheet is drawn, in thousandths.
fn fullness(sheet: &Sheet) -> usize {
    let [width, height] = sheet.picture.size().map(|side| side as usize);
    percent(sheet.picture.area() * 10, width * height)
}

fn naming_words(path: &ArtPath, part: usize) -> Vec<&str> {
    let words = path.words[path.words_in(part)].iter().filter(|word| word.names_item());
    words.map(|word| word.text.as_str()).collect()
}

fn has_name_after(path: &ArtPath, part: usize) -> bool {
    path.words.iter().any(|word| word.part > part && word.names_item())
}

/// How many folders from the top hold all the sheets.
fn shared_folders(sheets: &[Sheet]) -> usize {
    let is_shared = |&part: &usize| {
        let first = sheets[0].path.part_text(part);
        sheets.iter().all(|it| part < it.path.file_part() && it.path.part_text(part) == first)
    };
    (0..sheets.first().map_or(0, |sheet| sheet.path.file_part())).take_while(is_shared).count()
}

/// The first folder that is more than a way to others, or else the last that is not the item.
fn unnamed_slot(path: &ArtPath, shared: usize) -> Place {
    let mut folders = (shared..path.file_part())
        .filter(|&part| !naming_words(path, part).is_empty() && has_name_after(path, part));
    let gathers = |&part: &usize| naming_words(path, part).into_iter().all(kinds::is_container);
    let part = folders.clone().find(|part| !gathers(part)).or(folders.next_back());
    let folder = part.map(|part| fold(path.part_text(part)));
    Place { kind: None, folder, first_part: part.unwrap_or(shared) }
}

/// Makes the slots, and puts each sheet in its own.
pub(crate) fn make(sheets: &mut [Sheet], places: &[Place]) -> Vec<Slot> {
    let members: BTreeMap<_, Vec<usize>> = grouped(places.iter().map(Place::key).zip(0..));
    let own_names: Vec<&str> =
        members.keys().filter_map(|(kind, _)| Some((*kind)?.name())).collect();
    let mut taken = Taken::default();
    let mut slots = Vec::new();
    for ((kind, _), members) in &members {
        let folders: BTreeSet<_> = members.iter().map(|&at| places[at].folder.as_deref()).collect();
        let usual = kind.map_or("other", Kind::name);
        // The artist's own name is kept, unless another slot has a better right to it.
        let is_another = |name: &&str| *name != usual && own_names.contains(name);
        let folder =
            folders.first().copied().flatten().filter(|it| folders.len() == 1 && !is_another(it));
        let name = super::naming::tidied(folder.unwrap_or(usual));
        for &at in members {
            sheets[at].slot = slots.len();
            let words = sheets[at].path.words.iter_mut();
            let on_the_way =
                words.filter(|word| word.part < places[at].first_part && word.names_item());
            on_the_way.for_each(|word| word.meaning = Meaning::Qualifier);
        }
        slots.push(Slot { name: taken.take_like(&name), kind: *kind, ..Slot::default() });
    }
    slots
}
