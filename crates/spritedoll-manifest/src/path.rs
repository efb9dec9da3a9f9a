//! Paths as packs write them: text, with `/` between names.

/// The path of something in a folder.
pub fn child(folder: &str, name: &str) -> String {
    match folder {
        "" => name.to_owned(),
        _ => format!("{}/{name}", folder.trim_end_matches('/')),
    }
}

/// The folder that holds a file.
pub fn parent(path: &str) -> &str {
    match path.rsplit_once('/') {
        Some(("", _)) => "/",
        Some((folder, _)) => folder,
        None => "",
    }
}

/// The folder above another. A relative path that runs out of names goes on with `..`.
pub fn above(folder: &str) -> String {
    match folder.rsplit('/').next() {
        Some("" | "." | "..") => child(folder, ".."),
        _ => parent(folder).to_owned(),
    }
}

/// The last name of a path.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A file's name without its folder or extension.
pub fn stem(path: &str) -> &str {
    file_name(path).rsplit_once('.').map_or(file_name(path), |(stem, _)| stem)
}

/// In lower case, and empty if there is none.
pub fn extension(path: &str) -> String {
    file_name(path).rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

/// Whether a file is an Aseprite file.
pub fn is_aseprite(path: &str) -> bool {
    matches!(extension(path).as_str(), "ase" | "aseprite")
}

/// Whether a file is a Photoshop or OpenRaster file.
pub fn is_painting(path: &str) -> bool {
    spritedoll_import::Painting::EXTENSIONS.contains(&extension(path).as_str())
}

/// Whether a file holds layers and all their pixels, as the one that an artist works in does.
pub fn is_layered(path: &str) -> bool {
    is_aseprite(path) || is_painting(path)
}

/// Whether a file is a layered file or an atlas.
pub fn is_document(path: &str) -> bool {
    is_layered(path) || matches!(extension(path).as_str(), "json" | "xml" | "atlas")
}

/// Whether a file is an image of a kind that can be read.
pub fn is_image(path: &str) -> bool {
    spritedoll_import::IMAGE_EXTENSIONS.contains(&extension(path).as_str())
}

/// Whether, by its extension, a file may be a manifest or something that one can point at.
pub fn is_pack_file(path: &str) -> bool {
    let is_palette = spritedoll_import::PaletteFormat::of_file(path).is_some();
    let is_text = matches!(extension(path).as_str(), "toml" | "csv" | "tsv" | "txt" | "md");
    is_image(path) || is_document(path) || is_palette || is_text
}

/// With forward slashes, and without empty names or `.`.
pub fn tidy(path: &str) -> String {
    names(path).collect::<Vec<_>>().join("/")
}

/// The names in a path that was written with either slash.
pub fn names(path: &str) -> impl Iterator<Item = &str> + Clone {
    path.split(['/', '\\']).filter(|name| !matches!(*name, "" | "."))
}

/// Whether it starts from the top of a disk, on any system.
pub fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || path.get(1..2) == Some(":")
}
