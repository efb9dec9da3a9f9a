//! Makes bundles and manifests resources.

use std::sync::Mutex;

use godot::classes::{FileAccess, IResourceFormatLoader, ResourceLoader};
use godot::global::Error;
use godot::prelude::*;
use spritedoll::bundle::{Bundle, EXTENSION};

use crate::{DollPack, report};

/// Opens the pack at a path such as `res://game.sdoll`, or says why it cannot.
pub type Open = fn(&GString) -> Result<Gd<DollPack>, String>;

static ADDED: Mutex<Option<InstanceId>> = Mutex::new(None);

#[derive(GodotClass)]
#[class(base = ResourceFormatLoader, tool, internal, no_init)]
struct DollPackLoader {
    open: Open,
}

pub(crate) fn add(open: Open) {
    let loader = Gd::from_object(DollPackLoader { open });
    ResourceLoader::singleton().add_resource_format_loader(&loader);
    _ = ADDED.lock().map(|mut added| *added = Some(loader.instance_id()));
}

pub(crate) fn remove() {
    let id = ADDED.lock().ok().and_then(|mut added| added.take());
    if let Some(Ok(loader)) = id.map(Gd::<DollPackLoader>::try_from_instance_id) {
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
    }
}

/// Opens a bundle, with the files of a split one, wherever Godot can read them.
pub fn read_bundle(path: &GString) -> Result<Gd<DollPack>, String> {
    if path.get_extension().to_lower() != EXTENSION {
        return Err("a game reads only bundles; export it with the add-on, which makes them".into());
    }
    let bundle = Bundle::read(read(path)?).map_err(|error| error.to_string())?;
    for file in bundle.pack().def().images.iter().filter_map(|image| bundle.file_of(image)) {
        let bytes = read(&path.get_base_dir().path_join(&file))?;
        bundle.deliver(&file, &bytes).map_err(|error| error.to_string())?;
    }
    Ok(DollPack::holding(Some(bundle.pack().clone())))
}

fn read(path: &GString) -> Result<Vec<u8>, String> {
    let most = spritedoll_model::Limits::default().file_bytes;
    let file = FileAccess::open(path, godot::classes::file_access::ModeFlags::READ);
    let missing = || format!("cannot read \"{path}\"; check that it is there");
    let mut file = file.ok_or_else(missing)?;
    match file.get_length() {
        length if length <= most => Ok(file.get_buffer(length as i64).to_vec()),
        length => Err(format!("it is {length} bytes, past the limit of {most}; split the bundle")),
    }
}

/// Other tools keep TOML files in projects too. A manifest has its usual name or its `format`.
fn is_pack(path: &GString) -> bool {
    // Loosely, so that a mistake in that line is reported and not passed over.
    let is_format = |line: &str| {
        let is_mark = |letter: char| letter.is_whitespace() || "=\"'".contains(letter);
        let value = line.trim_start_matches(is_mark).strip_prefix("format");
        value.is_some_and(|it| it.trim_start_matches(is_mark).starts_with(char::is_numeric))
    };
    let name = path.get_file().to_lower().to_string();
    match name.rsplit_once('.') {
        Some((stem, "toml")) if stem == "pack" || stem.ends_with(".pack") => true,
        Some((_, "toml")) => read(path).is_ok_and(|bytes| {
            let text = String::from_utf8_lossy(&bytes);
            let top = text.trim_start_matches('\u{feff}').split(['\r', '\n']);
            top.take_while(|line| !line.starts_with('[')).any(is_format)
        }),
        parts => parts.is_some_and(|(_, extension)| extension == EXTENSION),
    }
}

#[godot_api]
impl IResourceFormatLoader for DollPackLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        [EXTENSION.into(), "toml".into()].into()
    }

    fn recognize_path(&self, path: GString, class: StringName) -> bool {
        is_pack(&path) || class == "DollPack" && path.get_extension().to_lower() == "toml"
    }

    fn handles_type(&self, class: StringName) -> bool {
        class == "DollPack"
    }

    fn get_resource_type(&self, path: GString) -> GString {
        if is_pack(&path) { "DollPack".into() } else { GString::new() }
    }

    fn load(&self, path: GString, _: GString, _: bool, _: i32) -> Variant {
        let opened = (self.open)(&path).inspect_err(|it| report::error(&path.to_string(), it));
        opened.map_or(Error::ERR_FILE_CORRUPT.to_variant(), |pack| pack.to_variant())
    }
}
