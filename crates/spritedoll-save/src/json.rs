use crate::current::{has_own_color, with_current_names};
use serde::{Deserialize, Serialize};
use serde_json::{Number, from_slice};
use spritedoll_model::def::With;
use spritedoll_model::{CharacterState, Dye, Name, NameMap, Pack, Worn};
use spritedoll_resolve::Character;

/// Version 2 may hold colours of the player's own.
const VERSION: u64 = 2;

/// The largest save that is read: some hundreds of times a real one.
pub const MOST_BYTES: usize = 256 << 10;

/// Why a save could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// It is not JSON, or not a save's. The message says where.
    #[error("{0}; a save looks like {{\"version\": 1, \"wear\": {{\"hat\": {{}}}}}}")]
    Malformed(String),
    /// A later release wrote it.
    #[error("the save is version {0}, and this release reads up to {VERSION}; update spritedoll")]
    Version(u64),
    /// It is past [`MOST_BYTES`].
    #[error(
        "the save is {0} bytes, past the limit of {MOST_BYTES}; check that it is the right file"
    )]
    TooLarge(usize),
}

/// The file has types of its own, so that changing the model cannot change the format.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: Number,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    template: Option<Name>,
    #[serde(default, skip_serializing_if = "NameMap::is_empty")]
    traits: NameMap<Name>,
    #[serde(default, skip_serializing_if = "NameMap::is_empty")]
    dyes: NameMap<Dye>,
    #[serde(default, skip_serializing_if = "NameMap::is_empty")]
    wear: NameMap<FileItem>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bare: Vec<Name>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FileItem {
    #[serde(default, skip_serializing_if = "NameMap::is_empty")]
    dyes: NameMap<Dye>,
}

/// A character as a save. It holds the pack's present names, never an entry's colours, and keeps
/// whatever the pack does not know.
pub fn to_json(pack: &Pack, character: &Character) -> String {
    let CharacterState { template, traits, dyes, wear, bare, .. } =
        with_current_names(pack, character.state());
    let wear =
        wear.iter().map(|(name, worn)| (name, FileItem { dyes: worn.dyes.clone() })).collect();
    let version = if has_own_color(pack, character.state()) { VERSION } else { 1 };
    let file = File { version: version.into(), template, traits, dyes, wear, bare };
    serde_json::to_string_pretty(&file).expect("names and numbers are always valid JSON") + "\n"
}

/// Reads a save of any released version. Ask the character for its `misfits` to learn what a pack
/// cannot show of it.
pub fn from_json(text: &str) -> Result<Character, SaveError> {
    #[derive(Deserialize)]
    struct Header {
        version: f64,
    }
    if text.len() > MOST_BYTES {
        return Err(SaveError::TooLarge(text.len()));
    }
    let text = text.trim_start_matches('\u{FEFF}').as_bytes();
    let malformed = |error| SaveError::Malformed(format!("{error}"));
    // Some JSON writers, such as Godot's, know only fractional numbers.
    let version = from_slice::<Header>(text).map_err(malformed)?.version;
    if version < 1.0 || version.fract() != 0.0 {
        return Err(SaveError::Malformed(format!("there is no version {version}")));
    } else if version as u64 > VERSION {
        return Err(SaveError::Version(version as u64));
    }
    let File { template, traits, dyes, wear, bare, .. } = from_slice(text).map_err(malformed)?;
    let worn = |item: &FileItem| Worn::default().with(|worn| worn.dyes = item.dyes.clone());
    let state = CharacterState::default().with(|state| {
        (state.template, state.traits, state.dyes, state.bare) = (template, traits, dyes, bare);
        state.wear = wear.iter().map(|(name, item)| (name, worn(item))).collect();
    });
    Ok(state.into())
}
