//! Tells one wrong `cell` from a few odd sheets.

use std::collections::BTreeMap;

use spritedoll_manifest::Node;
use spritedoll_model::Problem;

use crate::log::Log;

/// The sheets that each `cell` of the manifest has been laid over, by its file and line.
#[derive(Default)]
pub(crate) struct CellUses(BTreeMap<(String, u32), CellUse>);

struct CellUse {
    node: Node,
    sheets: usize,
    misfits: Vec<Problem>,
}

impl CellUses {
    /// `misfit` says why a sheet does not divide into the cell that `levels` give.
    pub(crate) fn add(&mut self, levels: &[&Node], misfit: Option<Problem>) {
        let node = levels.iter().find_map(|level| level.get("cell")).unwrap_or(levels[0]);
        let new = || CellUse { node: node.clone(), sheets: 0, misfits: Vec::new() };
        let known = self.0.entry((node.file.to_string(), node.line)).or_insert_with(new);
        known.sheets += 1;
        known.misfits.extend(misfit);
    }

    /// Reports the misfits so far, and says whether a `cell` was to blame for any.
    pub(crate) fn report(&mut self, log: &Log) -> bool {
        let mut is_wrong = false;
        for CellUse { node, sheets, misfits } in std::mem::take(&mut self.0).into_values() {
            // Sheets with empty edges can fit a wrong cell by chance, so it need not fail on all.
            let (Some(first), true) =
                (misfits.first(), misfits.len() > 1 && misfits.len() * 4 > sheets)
            else {
                misfits.into_iter().for_each(|misfit| log.add(misfit));
                continue;
            };
            let (count, Problem { file, message, .. }) = (misfits.len(), first);
            let message = format!(
                "this `cell` does not fit {count} of its {sheets} sheets, such as \"{file}\": {message}"
            );
            log.error(&node, "bad-grid", message, "correct `cell`, `margin` or `spacing`");
            is_wrong = true;
        }
        is_wrong
    }
}
