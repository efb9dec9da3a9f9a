use crate::Name;
use std::fmt;

/// A kind of named thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants are the crate's vocabulary")]
pub enum Kind {
    Action,
    Animation,
    Channel,
    Color,
    Direction,
    Image,
    Item,
    #[default]
    Pack,
    Palette,
    Part,
    Slot,
    Socket,
    Template,
    Trait,
    Value,
    Clock,
    Expression,
}

/// Mods' bundles hold these words, so they can never change.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = format!("{self:?}").to_ascii_lowercase();
        f.write_str(if *self == Self::Color { "colour" } else { &word })
    }
}

/// A name that the pack does not have, with the nearest one that it does.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}; {remedy}", self.message())]
pub struct UnknownName {
    kind: Kind,
    name: Box<str>,
    scope: Option<(Kind, Box<str>)>,
    nearest: Option<Box<str>>,
    remedy: Box<str>,
}

const NAMES_LISTED: usize = 12;
const LETTERS_COMPARED: usize = 200;

impl UnknownName {
    /// Reports `name`, looking among `valid` for what was meant.
    pub fn new<'a>(kind: Kind, name: &str, valid: impl IntoIterator<Item = &'a str>) -> Self {
        Self::among(kind, name, &valid.into_iter().collect::<Vec<_>>())
    }

    fn among(kind: Kind, name: &str, valid: &[&str]) -> Self {
        let nearest = nearest(name, valid);
        let remedy = match nearest {
            Some(nearest) => format!("did you mean \"{nearest}\"?"),
            None if valid.is_empty() => format!("no {kind} is declared"),
            None => {
                let listed = valid[..valid.len().min(NAMES_LISTED)].join("\", \"");
                match valid.len().saturating_sub(NAMES_LISTED) {
                    0 => format!("use one of \"{listed}\""),
                    more => format!("use one of \"{listed}\" or {more} more"),
                }
            }
        };
        let (name, nearest) = (name.into(), nearest.map(Box::from));
        Self { kind, name, scope: None, nearest, remedy: remedy.into() }
    }

    /// Says where the name was looked for, such as in one palette.
    #[must_use]
    pub fn within(self, kind: Kind, name: &str) -> Self {
        Self { scope: Some((kind, name.into())), ..self }
    }

    pub(crate) fn scope(&self) -> Option<(Kind, Name)> {
        self.scope.as_ref().map(|(kind, name)| (*kind, Name::new(name)))
    }

    pub(crate) fn message(&self) -> String {
        let scope = self.scope.as_ref().map(|(kind, name)| format!(" in {kind} \"{name}\""));
        format!("unknown {} \"{}\"{}", self.kind, self.name, scope.unwrap_or_default())
    }

    /// For a palette entry with no near name, says which positions exist.
    pub(crate) fn or_positions(self, last: Option<usize>) -> Self {
        let by_position = self.name.parse::<u64>().is_ok() || self.remedy.starts_with("no ");
        match last {
            Some(last) if by_position => {
                let remedy = format!("use a position from 0 to {last}").into();
                Self { remedy, nearest: None, ..self }
            }
            _ => self,
        }
    }

    pub(crate) fn with_remedy(self, remedy: String) -> Self {
        Self { remedy: remedy.into(), nearest: None, ..self }
    }

    /// What kind of thing was asked for.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The name that was asked for.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What to do about it, such as `did you mean "hood"?`.
    pub fn remedy(&self) -> &str {
        &self.remedy
    }

    /// The valid name that was probably meant.
    pub fn nearest(&self) -> Option<&str> {
        self.nearest.as_deref()
    }
}

fn nearest<'a>(name: &str, valid: &[&'a str]) -> Option<&'a str> {
    let fold =
        |text: &str| crate::name::fold(&String::from_iter(text.chars().take(LETTERS_COMPARED)));
    let name = fold(name);
    let length = name.chars().count();
    let distance = |candidate: &str| {
        let candidate = fold(candidate);
        let edits = strsim::osa_distance(&name, &candidate);
        // People type "boots" for "Shoes 02 - Boots", and mistype that too.
        let near_word = |word: &str| strsim::osa_distance(&name, word) <= length / 5;
        if edits <= (length / 3).max(1) {
            Some((0, edits))
        } else if length >= 3 && candidate.contains(&name) {
            Some((1, edits))
        } else if length >= 3 && candidate.split([' ', '_', '-']).any(near_word) {
            Some((2, edits))
        } else {
            (edits <= length / 2).then_some((3, edits))
        }
    };
    let scored = valid.iter().filter_map(|&candidate| Some((distance(candidate)?, candidate)));
    scored.min_by_key(|&(score, _)| score).map(|(_, candidate)| candidate)
}
