//! The bundle that a manifest extends, which the rest is built on top of.

use spritedoll_model::def::{Image, PackDef};
use spritedoll_model::internal::displaced_in_version_3;
use spritedoll_reuse::internal::undisplace;

use super::art_files::ArtFiles;

/// The bundle's definition without its displaced art, which is made again once the mod's own is in.
pub(super) fn inherit(base: &PackDef, files: &ArtFiles<'_>) -> PackDef {
    let stale = Vec::from_iter(base.images.iter().filter(|image| is_stale(base, image, files)));
    let mut def = base.clone();
    undisplace(&mut def, |image| !image.maps.is_empty() || stale.contains(&image));
    def
}

/// An old bundle has displaced art but not its maps, so a mod that redraws that art must name them.
fn is_stale(base: &PackDef, image: &Image, files: &ArtFiles<'_>) -> bool {
    let Some(value) = displaced_in_version_3(base, image) else { return false };
    let is_replaceable = base.images.iter().any(|it| it.path == image.file());
    let Some(file) = files.try_file(image.file()).filter(|_| is_replaceable) else { return false };
    let mut values = files.manifest.table("traits").flat_map(|(_, values)| values.entries());
    if !values.any(|(own, node)| *value == own && node.has("displace")) {
        let message = format!(
            "\"{value}\" wears the image that it replaces through a map, which the game's bundle is too old to hold"
        );
        let remedy = format!("bundle the game again, or give \"{value}\" its `displace` here");
        files.log.error(&file.path, "invalid", message, remedy);
    }
    true
}
