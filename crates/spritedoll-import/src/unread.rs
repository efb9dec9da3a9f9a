//! What a file holds that does not carry over, gathered so that each kind is reported once.

use crate::Problem;

/// How many names a message lists.
const SHOWN: usize = 6;

/// What is not honoured, and what to do about it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Kind(pub &'static str, pub &'static str);

pub(crate) const USER_DATA: Kind =
    Kind("user data is not read", "only `event:NAME`, on a cel or a tag, has a meaning");
pub(crate) const NINE_SLICE: Kind = Kind(
    "nine-slice borders are not read",
    "art is never stretched, so remove them or pass over this",
);
pub(crate) const UNKNOWN: Kind =
    Kind("some fields are not read", "if they change the picture, export it without them");
pub(crate) const SCALE: Kind = Kind(
    "the scale is not applied, so each pixel of the image is one of the pack",
    "export all of a pack's art at one scale",
);

pub(crate) struct Unread {
    kinds: Vec<(Kind, Vec<String>)>,
    shown: usize,
}

impl Default for Unread {
    fn default() -> Self {
        Self { kinds: Vec::new(), shown: SHOWN }
    }
}

impl Unread {
    /// Lists every place, for when each is something missing from the picture.
    pub(crate) fn naming_all() -> Self {
        Self { shown: usize::MAX, ..Self::default() }
    }

    /// Notes one place, such as ``layer `Hair` ``, that has something of this kind.
    pub(crate) fn add(&mut self, kind: Kind, place: impl Into<String>) {
        let at = self.kinds.iter().position(|(known, _)| *known == kind).unwrap_or_else(|| {
            self.kinds.push((kind, Vec::new()));
            self.kinds.len() - 1
        });
        let (places, place) = (&mut self.kinds[at].1, place.into());
        if places.len() <= self.shown && !places.contains(&place) {
            places.push(if places.len() < self.shown { place } else { "and more".into() });
        }
    }

    /// The events that user data names. Whatever else it says is noted.
    pub(crate) fn events(&mut self, text: &str, place: impl Fn() -> String) -> Vec<String> {
        let mut events = Vec::new();
        for part in text.split([',', ';', '\n']).map(str::trim).filter(|part| !part.is_empty()) {
            match part.split_once(':').map(|(key, name)| (key.trim(), name.trim())) {
                Some((key, name)) if key.eq_ignore_ascii_case("event") && !name.is_empty() => {
                    events.push(name.to_owned());
                }
                _ => self.add(USER_DATA, place()),
            }
        }
        events
    }

    pub(crate) fn warnings(self) -> Vec<Problem> {
        let warning = |(Kind(what, remedy), places): (Kind, Vec<String>)| {
            Problem::bad_file(format!("{what}: {}", places.join(", ")), remedy)
        };
        self.kinds.into_iter().map(warning).collect()
    }
}
