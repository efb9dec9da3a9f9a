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

/// The first few names, and how many more there are.
pub fn some_of(names: impl IntoIterator<Item: AsRef<str>>, most: usize) -> String {
    let mut names = names.into_iter();
    let first = Vec::from_iter(names.by_ref().take(most).map(|it| it.as_ref().to_owned()));
    match names.count() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

/// `1 file`, `2 files`.
pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
