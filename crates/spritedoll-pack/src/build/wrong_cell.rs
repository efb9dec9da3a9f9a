//! Tells one wrong `cell` from a few odd sheets.

use std::collections::BTreeMap;

use crate::Problem;
use crate::manifest::Node;

/// The sheets that each `cell` of the manifest has been laid over, by its file and line.
#[derive(Default)]
pub(super) struct CellUses(BTreeMap<(String, u32), CellUse>);

struct CellUse {
    node: Node,
    sheets: usize,
    misfits: Vec<Problem>,
}

impl CellUses {
    /// `misfit` says why a sheet does not divide into the cell that `levels` give.
    pub(super) fn add(&mut self, levels: &[&Node], misfit: Option<Problem>) {
        let node = levels.iter().find_map(|level| level.get("cell")).unwrap_or(levels[0]);
        let new =
            || CellUse { node: node.replaced(node.value.clone()), sheets: 0, misfits: Vec::new() };
        let known = self.0.entry((node.file.to_string(), node.line)).or_insert_with(new);
        known.sheets += 1;
        known.misfits.extend(misfit);
    }

    /// Reports the misfits so far, and says whether a `cell` was to blame for any.
    pub(super) fn report(&mut self, problems: &mut Vec<Problem>) -> bool {
        let mut is_wrong = false;
        for CellUse { node, sheets, misfits } in std::mem::take(&mut self.0).into_values() {
            // Sheets with empty edges can fit a wrong cell by chance, so it need not fail on all.
            let (Some(first), true) =
                (misfits.first(), misfits.len() > 1 && misfits.len() * 4 > sheets)
            else {
                problems.extend(misfits);
                continue;
            };
            let message = format!(
                "this `cell` does not fit {} of its {sheets} sheets, such as \"{}\": {}",
                misfits.len(),
                first.file,
                first.message
            );
            problems.push(node.error("bad-grid", message, "correct `cell`, `margin` or `spacing`"));
            is_wrong = true;
        }
        is_wrong
    }
}
