//! Words that make a file the back layer, or the oversize sheet, of an item.

use std::collections::HashSet;

use super::actions::is_action;
use crate::path::{ArtPath, Meaning, is_among};
use crate::sheet::{Layer, Sheet};

const BEHIND: &str = "behind bg";
/// These also occur in the names of things, so they count only beside a file without them.
const PERHAPS_BEHIND: &str = "back background rear under";
const FRONT: &str = "fg front foreground";

pub(crate) fn is_layer(word: &str) -> bool {
    [BEHIND, PERHAPS_BEHIND, FRONT].iter().any(|list| is_among(word, list))
}

/// Its words, less those that could name a layer.
fn without_layers(path: &ArtPath) -> Vec<&str> {
    path.words.iter().map(|word| word.text.as_str()).filter(|word| !is_layer(word)).collect()
}

pub(crate) fn mark(sheets: &mut [Sheet]) {
    let is_back =
        |sheet: &Sheet| sheet.path.has_word(BEHIND) || sheet.path.has_word(PERHAPS_BEHIND);
    let [fronts, backs]: [HashSet<Vec<&str>>; 2] = [false, true].map(|back| {
        let side = sheets.iter().filter(|sheet| is_back(sheet) == back);
        side.map(|sheet| without_layers(&sheet.path)).collect()
    });
    let has_partner = Vec::from_iter(sheets.iter().map(|sheet| {
        let others = if is_back(sheet) { &fronts } else { &backs };
        others.contains(&without_layers(&sheet.path))
    }));
    for (sheet, has_partner) in sheets.iter_mut().zip(has_partner) {
        for at in 0..sheet.path.words.len() {
            let word = &sheet.path.words[at];
            let is_behind =
                is_among(&word.text, BEHIND) || has_partner && is_among(&word.text, PERHAPS_BEHIND);
            let is_front = has_partner && is_among(&word.text, FRONT) || word.text == "fg";
            if word.meaning != Meaning::Plain || !is_behind && !is_front {
                continue;
            }
            // In `behind_body`, the body is what it is behind.
            let next = sheet.path.words.get(at + 1).filter(|next| next.part == word.part);
            let has_object = word.text == "behind" && next.is_some_and(|next| next.text == "body");
            sheet.path.mark(at..at + 1 + usize::from(has_object), Meaning::Qualifier);
            if is_behind {
                sheet.layer = Layer::Behind;
            }
        }
    }
}

/// Marks the words by which an oversize sheet's name differs from its item's ordinary sheet's.
pub(crate) fn mark_oversize(sheet: &mut Sheet) {
    let (is_oversize, file) = (sheet.cut.contains.is_some(), sheet.path.file_part());
    for word in sheet.path.words.iter_mut().filter(|word| word.meaning == Meaning::Plain) {
        let names_action = is_oversize && word.part == file && is_action(&word.text);
        if names_action || is_among(&word.text, "oversize oversized universal") {
            word.meaning = Meaning::Qualifier;
        }
    }
}
