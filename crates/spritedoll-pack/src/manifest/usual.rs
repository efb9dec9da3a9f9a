//! What a manifest takes from a bundle that it extends, which has no manifest to say so.

use std::collections::BTreeMap;

use spritedoll_model::def::{Cut, Frames, PackDef};

use super::{Node, Value};

/// Unless the manifest has its own, gives it the `cell` and `pivot` of most of the bundle's sheets.
pub(super) fn add_cut(root: &mut Node, base: &PackDef) {
    let mut uses: BTreeMap<[[i64; 2]; 2], usize> = BTreeMap::new();
    for art in base.items.iter().flat_map(|item| &item.layers).flat_map(|layer| &layer.art) {
        if let Some(Cut::Grid(grid)) = base.sheets.get(art.sheet as usize).map(|sheet| &sheet.cut)
            && matches!(art.frames, Frames::Run { .. } | Frames::List(_))
            && art.at.is_none()
        {
            *uses.entry([grid.cell.map(i64::from), art.pivot.map(i64::from)]).or_default() += 1;
        }
    }
    let Some((usual, _)) = uses.into_iter().max_by_key(|(_, count)| *count) else { return };
    for (key, pair) in ["cell", "pivot"].into_iter().zip(usual) {
        if root.get(key).is_none() {
            let numbers = pair.map(|number| root.replaced(Value::Whole(number)));
            root.push(key, root.replaced(Value::List(numbers.into())));
        }
    }
}
