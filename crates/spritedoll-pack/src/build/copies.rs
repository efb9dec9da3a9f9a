//! The list of files that are recolourings of others, which dyes stand in for.

use spritedoll_manifest::Node;
use spritedoll_manifest::copies::{self, CopyRow};

use super::art_files::ArtFiles;

pub(super) fn read(files: &ArtFiles<'_>) -> Vec<CopyRow> {
    let Some(node) = files.manifest.get("copies") else { return Vec::new() };
    if node.is_list() {
        let row = |row: &Node| CopyRow::from_fields(row.items().iter().map(Node::as_str));
        return node.items().iter().map(row).collect();
    }
    let read =
        |bytes: &[u8], limits: &_| copies::read(&spritedoll_import::decode_text(bytes, limits)?);
    files.data_file(node).and_then(|file| files.parse(&file, read)).unwrap_or_default()
}
