//! How a manifest names the images that go with a piece of art.

use crate::path::{child, parent, stem, tidy};

/// The keys for a dye mask, a normal map and an emission map.
pub const KEYS: [&str; 3] = ["dye_mask", "normal_map", "emission_map"];

/// The path that a pattern gives a file's companion, unless it has no placeholder.
///
/// `{file}` is the file's name without its extension, and starts from the file's folder. `{path}` is
/// its whole path without that, and starts from the art folder.
pub fn companion_of(file: &str, pattern: &str) -> Option<String> {
    let (folder, name) = (parent(file), stem(file));
    if pattern.contains("{path}") {
        return Some(tidy(&pattern.replace("{path}", &child(folder, name))));
    }
    pattern.contains("{file}").then(|| tidy(&child(folder, &pattern.replace("{file}", name))))
}

/// The name that a pattern gives a layer's companion in the same group: the one that it would give
/// a file's, without the extension.
pub fn companion_layer(layer: &str, pattern: &str) -> Option<String> {
    let is_beside = pattern.contains("{file}") && parent(pattern).is_empty();
    is_beside.then(|| stem(pattern).replace("{file}", layer))
}
