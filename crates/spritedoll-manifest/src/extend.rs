//! What `extends` means.

use std::collections::{BTreeMap, HashMap};

use spritedoll_model::def::{Cut, Frames, PackDef};
use spritedoll_model::internal::fold;

use crate::node::{Content, Node};

/// Lists that an extending manifest adds to, its own entries first, rather than replaces.
const JOINED: [&str; 5] = ["layers", "credits", "ignore", "import", "moves"];

/// A manifest laid over one that it extends.
pub fn extend(mut base: Node, mut own: Node) -> Node {
    for key in JOINED {
        let Some(theirs) = base.get(key) else { continue };
        let all = theirs.replaced(Content::List([own.list(key), theirs.items()].concat()));
        set(&mut own, key, all);
    }
    (base.file, base.line) = (own.file.clone(), own.line);
    lay_over(&mut base, &own);
    base
}

/// A bundle has no manifest, so one that extends it takes the `cell` and `pivot` of most of its sheets.
pub fn extend_bundle(base: &PackDef, mut own: Node) -> Node {
    let mut uses: BTreeMap<[[i64; 2]; 2], usize> = BTreeMap::new();
    for art in base.items.iter().flat_map(|item| &item.layers).flat_map(|layer| &layer.art) {
        if let Some(Cut::Grid(grid)) = base.sheets.get(art.sheet as usize).map(|sheet| &sheet.cut)
            && matches!(art.frames, Frames::Run { .. } | Frames::List(_))
            && art.at.is_none()
        {
            *uses.entry([grid.cell.map(i64::from), art.pivot.map(i64::from)]).or_default() += 1;
        }
    }
    let Some((usual, _)) = uses.into_iter().max_by_key(|(_, count)| *count) else { return own };
    for (key, pair) in ["cell", "pivot"].into_iter().zip(usual) {
        if !own.has(key) {
            let numbers = pair.map(|number| own.replaced(Content::Whole(number)));
            let pair = own.replaced(Content::List(numbers.into()));
            set(&mut own, key, pair);
        }
    }
    own
}

/// Tables merge key by key, and anything else is replaced.
fn lay_over(base: &mut Node, over: &Node) {
    let (Content::Table(entries), true) = (base.content_mut(), over.is_table()) else {
        return base.clone_from(over);
    };
    let places: HashMap<String, usize> =
        entries.iter().enumerate().map(|(at, (key, _))| (fold(key), at)).collect();
    for (key, node) in over.entries() {
        match places.get(&fold(key)) {
            Some(&at) => lay_over(&mut entries[at].1, node),
            None => entries.push((key.to_owned(), node.clone())),
        }
    }
}

fn set(table: &mut Node, key: &str, value: Node) {
    if let Content::Table(entries) = table.content_mut() {
        entries.retain(|(own, _)| own != key);
        entries.push((key.to_owned(), value));
    }
}
