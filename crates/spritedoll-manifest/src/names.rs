use spritedoll_model::{Kind, UnknownName};
use unicode_normalization::UnicodeNormalization;

/// The remedy for a name that is not among `valid`.
pub fn nearest<'a>(name: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    let valid: Vec<&str> = valid.into_iter().collect();
    if valid.is_empty() {
        return "there are none to choose from".to_owned();
    }
    UnknownName::new(Kind::Value, name, valid).remedy().to_owned()
}

/// Text with each accent as one character, as a manifest's is once read. A Mac may use two.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}
