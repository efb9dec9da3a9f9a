//! The names that a manifest declares, and the ways that files spell them.

use std::collections::HashMap;

use spritedoll_manifest::{Accepts, Captures, NamePattern, Node, captured, nearest};
use spritedoll_model::def::{Art, Frames, Mark, Track};
use spritedoll_model::internal::fold;
use spritedoll_model::{Kind, Name, NameMap, Problem};

use crate::log::Log;

#[derive(Debug, Default)]
pub(crate) struct Vocabulary {
    pub names: Vec<Name>,
    /// Several names may share a spelling, as two bodies may share a folder.
    spellings: HashMap<Name, Vec<Name>>,
    positions: HashMap<Name, usize>,
}

impl<'a> FromIterator<&'a Name> for Vocabulary {
    fn from_iter<I: IntoIterator<Item = &'a Name>>(names: I) -> Self {
        let mut words = Self::default();
        names.into_iter().enumerate().for_each(|(at, name)| words.add(at, name, Vec::new()));
        words
    }
}

impl Vocabulary {
    /// `at` is the thing's position in the definition.
    pub(crate) fn add(&mut self, at: usize, name: &Name, spelled: Vec<Name>) {
        if self.positions.insert(name.clone(), at).is_none() {
            self.names.push(name.clone());
        }
        for spelling in spelled.into_iter().chain([name.clone()]) {
            let meanings = self.spellings.entry(spelling).or_default();
            if !meanings.contains(name) {
                meanings.push(name.clone());
            }
        }
    }

    pub(crate) fn position(&self, name: &Name) -> Option<usize> {
        self.positions.get(name).copied()
    }

    pub(crate) fn meanings(&self, spelling: &str) -> &[Name] {
        self.spellings.get(&Name::new(spelling)).map_or(&[], Vec::as_slice)
    }

    fn accepts(&self) -> Accepts {
        let mut spellings: Vec<String> = self.spellings.keys().map(Name::to_string).collect();
        spellings.sort();
        Accepts::OneOf(spellings)
    }

    /// The names that a value stands for: itself, or all that match it as a pattern.
    pub(crate) fn select(&self, kind: Kind, node: &Node, log: &Log) -> Vec<Name> {
        let text = node.as_str();
        let names: Vec<Name> = match self.meanings(text).iter().find(|name| **name == text) {
            Some(name) => vec![name.clone()],
            None => NamePattern::glob(text).map_or(Vec::new(), |pattern| {
                self.names.iter().filter(|name| pattern.is_match(name)).cloned().collect()
            }),
        };
        if names.is_empty() {
            log.unknown(node, kind, text, self.names.iter().map(Name::as_str));
        }
        names
    }
}

#[derive(Debug, Default)]
pub(crate) struct Words {
    pub traits: Vec<(Name, Vocabulary)>,
    pub directions: Vocabulary,
    pub actions: Vocabulary,
    pub slots: Vocabulary,
}

/// A body, action and direction, any of which may be left open.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Scope {
    pub when: NameMap<Name>,
    pub action: Option<Name>,
    pub direction: Option<Name>,
}

impl Scope {
    pub(crate) fn of_action(action: &Name) -> Self {
        Self { action: Some(action.clone()), ..Self::default() }
    }

    pub(crate) fn of_art(art: &Art) -> Self {
        let Art { when, action, direction, .. } = art;
        Self { when: when.clone(), action: action.clone(), direction: direction.clone() }
    }

    pub(crate) fn art(self, sheet: u32, frames: Frames, pivot: [i32; 2]) -> Art {
        let mut art = Art::new(sheet, frames, pivot);
        (art.when, art.action, art.direction) = (self.when, self.action, self.direction);
        art
    }

    /// `marks` has the mark, or none, on each frame.
    pub(crate) fn track(self, name: &Name, marks: Vec<Option<Mark>>) -> Track {
        let mut track = Track::new(name, []);
        (track.when, track.action, track.direction) = (self.when, self.action, self.direction);
        track.marks = marks;
        track
    }

    /// Whether another says all that this one does.
    pub(crate) fn holds(&self, other: &Self) -> bool {
        (self.action.is_none() || self.action == other.action)
            && (self.direction.is_none() || self.direction == other.direction)
            && self.when.iter().all(|(name, value)| other.when.get(name) == Some(value))
    }
}

/// Spellings that many names share could otherwise multiply without end.
const MOST_SCOPES: usize = 4096;

fn fork(scopes: &[Scope], names: &[Name], set: impl Fn(&mut Scope, Name)) -> Vec<Scope> {
    let pairs = scopes.iter().flat_map(|scope| names.iter().map(move |name| (scope.clone(), name)));
    let forked = pairs.map(|(mut scope, name)| {
        set(&mut scope, name.clone());
        scope
    });
    forked.take(MOST_SCOPES).collect()
}

impl Words {
    /// What a placeholder may match. `free` holds the templates that make up names of their own.
    pub(crate) fn accepts(&self, placeholder: &str, free: &str) -> Result<Accepts, String> {
        let of_trait = self.traits.iter().find(|(name, _)| *name == placeholder);
        match placeholder {
            "action" => Ok(self.actions.accepts()),
            "direction" => Ok(self.directions.accepts()),
            "slot" => Ok(self.slots.accepts()),
            _ if let Some((_, values)) = of_trait => Ok(values.accepts()),
            "item" | "layer" => Ok(Accepts::Anything),
            _ if fold(free).contains(&format!("{{{placeholder}}}")) => Ok(Accepts::Anything),
            "frame" => Ok(Accepts::Digits),
            _ => {
                let traits = self.traits.iter().map(|(name, _)| name.as_str());
                let fixed = ["item", "action", "direction", "frame", "slot", "layer"];
                let remedy = nearest(placeholder, fixed.into_iter().chain(traits));
                Err(format!("{{{placeholder}}} is not a placeholder; {remedy}"))
            }
        }
    }

    /// Every scope that a file's captures can mean.
    pub(crate) fn scopes(&self, captures: &Captures, start: Scope) -> Vec<Scope> {
        let mut scopes = vec![start];
        for (name, values) in &self.traits {
            if let Some(text) = captured(captures, &fold(name)) {
                scopes = fork(&scopes, values.meanings(text), |s, it| _ = s.when.insert(name, it));
            }
        }
        if let Some(text) = captured(captures, "action") {
            scopes = fork(&scopes, self.actions.meanings(text), |s, name| s.action = Some(name));
        }
        if let Some(text) = captured(captures, "direction") {
            scopes =
                fork(&scopes, self.directions.meanings(text), |s, name| s.direction = Some(name));
        }
        scopes
    }

    /// Narrows scopes by a key of a data file, which is an action, a direction or a trait's value.
    pub(crate) fn narrow(&self, scopes: &[Scope], key: &str) -> Option<Vec<Scope>> {
        let first = scopes.first()?;
        let (actions, directions) = (self.actions.meanings(key), self.directions.meanings(key));
        if first.action.is_none() && !actions.is_empty() {
            return Some(fork(scopes, actions, |scope, name| scope.action = Some(name)));
        }
        if first.direction.is_none() && !directions.is_empty() {
            return Some(fork(scopes, directions, |scope, name| scope.direction = Some(name)));
        }
        let mut open = self.traits.iter().filter(|(name, _)| first.when.get(name).is_none());
        let (name, values) = open.find(|(_, values)| !values.meanings(key).is_empty())?;
        Some(fork(scopes, values.meanings(key), |scope, value| _ = scope.when.insert(name, value)))
    }

    pub(crate) fn not_a_key(&self, node: &Node, key: &str) -> Problem {
        let all =
            [&self.actions, &self.directions].into_iter().chain(self.traits.iter().map(|t| &t.1));
        let remedy = nearest(key, all.flat_map(|words| &words.names).map(Name::as_str));
        let message = format!("\"{key}\" is not an action, a direction or a trait's value");
        node.error("unknown-name", message, remedy)
    }

    /// What a tag such as `walk`, `walk_down` or `Down Walk` means within a scope.
    pub(crate) fn of_tag(&self, scope: &Scope, tag: &str) -> Vec<Scope> {
        let start = std::slice::from_ref(scope);
        let splits = tag.match_indices([' ', '_', '-', '/', '.', ':']).map(|(at, _)| at);
        let two =
            |at: usize| self.narrow(&self.narrow(start, tag[..at].trim())?, tag[at + 1..].trim());
        self.narrow(start, tag).or_else(|| splits.take(32).find_map(two)).unwrap_or_default()
    }
}
