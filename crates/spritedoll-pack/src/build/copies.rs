//! The list of files that are recolourings of others, which dyes stand in for.

use std::collections::HashSet;

use spritedoll_guess::{CopyRow, read_copies};

use super::Builder;
use crate::Problem;
use crate::manifest::Node;

impl Builder<'_> {
    pub(super) fn add_copies(&mut self) {
        let Some(node) = self.root.get("copies") else { return };
        self.out.copies = match node.as_text() {
            Some(written) => self.copies_file(node, written).unwrap_or_default(),
            None => {
                let row =
                    |row: &Node| CopyRow::from_fields(row.items().iter().filter_map(Node::as_text));
                node.items().iter().map(row).collect()
            }
        };
    }

    fn copies_file(&mut self, node: &Node, written: &str) -> Option<Vec<CopyRow>> {
        let (file, reader) = (self.data_file(node, written)?, &self.tree.reader);
        let rows = reader.read(&file.path).and_then(|bytes| {
            read_copies(&bytes, &reader.limits)
                .map_err(|why| Problem::from_sentence(&file.path, &why))
        });
        self.note(rows)
    }

    /// The copies that are there, which count as used. They may have been deleted, as nothing draws them.
    pub(super) fn find_copies(&mut self) -> HashSet<String> {
        let rows = self.out.copies.iter().filter(|row| !row.master.is_empty());
        let files: Vec<String> = rows.map(|row| row.file.clone()).collect();
        files.iter().filter_map(|file| Some(self.try_file(file)?.relative)).collect()
    }
}
