use crate::hash::mix_all;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smol_str::SmolStr;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

/// A name that keeps its spelling but compares ignoring letter case, and whether accented letters
/// are composed. Cloning never allocates.
#[derive(Clone)]
pub struct Name {
    text: SmolStr,
    pub(crate) key: u64,
}

fn lower_case(text: &str) -> impl Iterator<Item = char> + '_ {
    // Greek has two lower-case sigmas for one capital.
    text.chars().flat_map(char::to_lowercase).map(|c| if c == 'ς' { 'σ' } else { c })
}

#[cfg(not(all(feature = "js", target_family = "wasm")))]
fn folded(text: &str) -> impl Iterator<Item = char> + '_ {
    unicode_normalization::UnicodeNormalization::nfc(lower_case(text))
}

/// Unicode's tables would be a tenth of the web's download, and every browser has them.
#[cfg(all(feature = "js", target_family = "wasm"))]
fn folded(text: &str) -> impl Iterator<Item = char> {
    let composed = js_sys::JsString::from(String::from_iter(lower_case(text))).normalize("NFC");
    Vec::from_iter(String::from(composed).chars()).into_iter()
}

fn hashed(letters: impl Iterator<Item = impl Into<u64>>) -> u64 {
    mix_all(0, letters.map(Into::into))
}

fn ascii_folded(text: &str) -> impl Iterator<Item = u8> + '_ {
    text.bytes().map(|byte| byte.to_ascii_lowercase())
}

/// The form in which names and paths are compared: lower case, with accented letters composed.
pub fn fold(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_lowercase() } else { folded(text).collect() }
}

/// A hash of a text's [`fold`].
pub fn folded_key(text: &str) -> u64 {
    if text.is_ascii() { hashed(ascii_folded(text)) } else { hashed(folded(text)) }
}

/// What a name adds to seeds and fingerprints, which can never change. It ignores only letter case.
pub fn frozen_key(name: &Name) -> u64 {
    if name.is_ascii() { name.key } else { hashed(lower_case(name)) }
}

fn compare(a: &str, b: &str) -> Ordering {
    match a.is_ascii() && b.is_ascii() {
        true => ascii_folded(a).cmp(ascii_folded(b)),
        false => folded(a).cmp(folded(b)),
    }
}

impl Name {
    /// Makes a name. Up to 23 bytes need no allocation.
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), key: folded_key(text) }
    }

    /// The name as it was spelled.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether it has no letters.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }
}

impl Default for Name {
    fn default() -> Self {
        Self::new("")
    }
}

impl PartialEq for Name {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && (self.text == other.text || *self == *other.as_str())
    }
}

impl Eq for Name {}

impl PartialEq<str> for Name {
    fn eq(&self, other: &str) -> bool {
        self.text == other || compare(&self.text, other).is_eq()
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        *self == **other
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        compare(&self.text, &other.text)
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key);
    }
}

impl std::ops::Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

impl From<&String> for Name {
    fn from(text: &String) -> Self {
        Self::new(text)
    }
}

impl From<&Name> for Name {
    fn from(name: &Name) -> Self {
        name.clone()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}

#[cfg(test)]
mod tests {
    use super::{Name, fold};

    #[test]
    fn names_fold_to_lower_case_with_their_accents_composed() {
        for (typed, folded) in [
            ("Hair", "hair"),
            ("\u{C9}P\u{C9}E", "\u{E9}p\u{E9}e"),
            ("E\u{301}pe\u{301}e", "\u{E9}p\u{E9}e"),
            // Two accents, in either order.
            ("e\u{302}\u{323}", "\u{1EC7}"),
            ("E\u{323}\u{302}", "\u{1EC7}"),
            ("ΟΔΟΣ", "οδοσ"),
            ("οδος", "οδοσ"),
            ("\u{1112}\u{1161}\u{11AB}", "\u{D55C}"),
            ("\u{304B}\u{3099}", "\u{304C}"),
            ("\u{212B}", "\u{E5}"),
        ] {
            assert_eq!(fold(typed), folded);
            assert_eq!(Name::new(typed), Name::new(folded));
        }
        assert_ne!(Name::new("\u{E9}"), Name::new("e"));
    }
}
