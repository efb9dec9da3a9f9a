//! Which of the masks and maps that lie beside the art a manifest draws with.

use std::collections::BTreeSet;

use spritedoll_manifest::companions::{KEYS, companion_of};
use spritedoll_manifest::{Editor, Keys, count, one_or_list, some_of};

use crate::notes::Notes;
use crate::path::fold;
use crate::sheet::{Companion, DYE_MASK, KINDS, Sheet, Skipped};
use crate::wardrobe::Wardrobe;

/// Where learned masks are kept, within the folder of what is learned.
pub(crate) const MASKS: &str = "masks";

/// The patterns under each key for companions that a manifest has.
pub(crate) type Patterns = [Option<Vec<String>>; 3];

#[derive(Debug, Default)]
pub(crate) struct Companions {
    /// Those of the manifest that there is, which stay as they are.
    declared: Patterns,
    /// For the keys that it lacks.
    added: [Vec<String>; 3],
    /// What would find masks that are learned, if those can be written and named.
    pub learned_masks: Option<String>,
}

impl Companions {
    /// With a manifest's own patterns, and the folder that learned files go to.
    pub(crate) fn new(declared: &Patterns, folder: Option<&str>) -> Self {
        let (own, masks) =
            (&declared[DYE_MASK], folder.map(|it| format!("{it}/{MASKS}/{{path}}.png")));
        let learned_masks = masks.filter(|it| own.as_ref().is_none_or(|own| own.contains(it)));
        Self { declared: declared.clone(), added: Default::default(), learned_masks }
    }

    /// Adds patterns for those that were found, of the kinds that are wanted.
    pub(crate) fn add_found(
        &mut self,
        sheets: &[Sheet],
        skipped: &[Skipped],
        is_wanted: impl Fn(usize) -> bool,
    ) {
        let art = BTreeSet::from_iter(sheets.iter().map(|it| fold(it.file())));
        // With `{file}_c.png`, the third of a lettered series would become the mask of the first.
        let takes_art = |pattern: &str| {
            art.iter().any(|file| companion_of(file, pattern).is_some_and(|it| art.contains(&it)))
        };
        let found = skipped.iter().filter_map(|it| it.companion.as_ref());
        for (kind, pattern) in BTreeSet::from_iter(found.map(|it| (it.kind, &it.pattern))) {
            if is_wanted(kind) && self.declared.get(kind) == Some(&None) && !takes_art(pattern) {
                self.added[kind].push(pattern.clone());
            }
        }
    }

    fn finds(&self, own: &Companion) -> bool {
        let declared = self.declared.get(own.kind).and_then(Option::as_ref);
        let patterns = [declared, self.added.get(own.kind)];
        patterns.into_iter().flatten().flatten().any(|it| fold(it) == own.pattern)
    }

    /// Takes from the sheets the masks that no pattern finds.
    pub(crate) fn drop_unfound_masks(&self, sheets: &mut [Sheet], skipped: &[Skipped]) {
        let found =
            skipped.iter().filter(|it| it.companion.as_ref().is_some_and(|it| self.finds(it)));
        let found = BTreeSet::from_iter(found.map(|it| &it.file));
        sheets.iter_mut().for_each(|it| _ = it.dye_mask.take_if(|mask| !found.contains(mask)));
    }

    /// Once the items are known: names any masks that were learned, and marks the companions that are
    /// drawn with, which are those of masters.
    pub(crate) fn settle(&mut self, wardrobe: &Wardrobe, skipped: &mut [Skipped]) {
        let mut learned = wardrobe.items.iter().flat_map(|it| &it.gradients);
        if self.declared[DYE_MASK].is_none() && learned.any(|it| !it.masks.is_empty()) {
            self.added[DYE_MASK].extend(self.learned_masks.clone());
        }
        let masters =
            BTreeSet::from_iter(wardrobe.masters().map(|it| wardrobe.sheets[it.1].file()));
        for skipped in skipped {
            let Some(own) = &skipped.companion else { continue };
            let why_not = match KEYS.get(own.kind) {
                None => "and no such map is drawn".to_owned(),
                Some(_) if !masters.contains(own.of.as_str()) => {
                    "which is not drawn itself".to_owned()
                }
                Some(key) if !self.finds(own) => {
                    format!("and the manifest's `{key}` lacks \"{}\"", own.pattern)
                }
                Some(_) => {
                    (skipped.needs_ignoring, skipped.is_used) = (false, true);
                    continue;
                }
            };
            skipped.reason += &format!(", {why_not}");
        }
    }

    /// Names the patterns that an update adds.
    pub(crate) fn note_added(&self, notes: &mut Notes) {
        for (what, added) in KINDS.iter().zip(&self.added).filter(|it| !it.1.is_empty()) {
            notes.note(format!("New {what}s: {}.", added.join(", ")));
        }
    }

    /// The keys that the manifest lacks.
    pub(crate) fn keys(&self) -> Editor {
        let added =
            KEYS.iter().zip(&self.added).filter_map(|(key, it)| Some((key, one_or_list(it)?)));
        let mut out = Editor::default();
        if let Some(keys) = Keys::from_iter(added).if_any() {
            out.paragraph("The images that go with a piece of art, where it has them.").set(keys);
        }
        out
    }
}

/// Says how many of each kind are drawn with.
pub(crate) fn note(skipped: &[Skipped], notes: &mut Notes) {
    for (kind, what) in KINDS.iter().enumerate() {
        let used = skipped.iter().filter(|it| it.is_used);
        let own = used.filter(|it| it.companion.as_ref().is_some_and(|it| it.kind == kind));
        let files = Vec::from_iter(own.map(|it| &it.file));
        if !files.is_empty() {
            let (number, some) = (count(files.len(), what), some_of(&files, 2));
            notes.note(format!("Found {number} beside the art: {some}."));
        }
    }
}
