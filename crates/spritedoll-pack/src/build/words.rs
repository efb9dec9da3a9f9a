//! The names that a manifest declares, and the ways that files spell them.

use std::collections::HashMap;

use spritedoll_model::def::Direction;
use spritedoll_model::{Kind, Name, NameMap};

use super::base::take_named;
use super::{Builder, unknown};
use crate::Problem;
use crate::manifest::Node;
use crate::names::{fold, nearest};
use crate::pattern::{Accepts, Captures, NamePattern, captured};

#[derive(Debug, Default)]
pub(super) struct Vocabulary {
    pub names: Vec<Name>,
    /// Several names may share a spelling, as two bodies may share a folder.
    spellings: HashMap<Name, Vec<Name>>,
}

impl Vocabulary {
    pub(super) fn add(&mut self, name: &Name, spelled: Vec<Name>) {
        if !self.meanings(name).contains(name) {
            self.names.push(name.clone());
        }
        for spelling in spelled.into_iter().chain([name.clone()]) {
            let meanings = self.spellings.entry(spelling).or_default();
            if !meanings.contains(name) {
                meanings.push(name.clone());
            }
        }
    }

    pub(super) fn meanings(&self, spelling: &str) -> &[Name] {
        self.spellings.get(&Name::new(spelling)).map_or(&[], Vec::as_slice)
    }

    fn accepts(&self) -> Accepts {
        let mut spellings: Vec<String> = self.spellings.keys().map(Name::to_string).collect();
        spellings.sort();
        Accepts::OneOf(spellings)
    }

    /// The names that a value stands for: itself, or all that match it as a pattern.
    pub(super) fn select(&self, kind: Kind, node: &Node) -> Result<Vec<Name>, Problem> {
        let text = node.as_text().unwrap_or_default();
        let names: Vec<Name> = match self.meanings(text).iter().find(|name| **name == text) {
            Some(name) => vec![name.clone()],
            None => NamePattern::glob(text).map_or(Vec::new(), |pattern| {
                self.names.iter().filter(|name| pattern.is_match(name)).cloned().collect()
            }),
        };
        if names.is_empty() {
            return Err(unknown(node, kind, text, self.names.iter().map(Name::as_str)));
        }
        Ok(names)
    }
}

#[derive(Debug, Default)]
pub(super) struct Words {
    pub traits: Vec<(Name, Vocabulary)>,
    pub directions: Vocabulary,
    pub actions: Vocabulary,
    pub slots: Vocabulary,
}

/// A body, action and direction, any of which may be left open.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Scope {
    pub when: NameMap<Name>,
    pub action: Option<Name>,
    pub direction: Option<Name>,
}

impl Scope {
    /// Whether another says all that this one does.
    pub(super) fn holds(&self, other: &Self) -> bool {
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
    pub(super) fn accepts(&self, placeholder: &str, free: &str) -> Result<Accepts, String> {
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
                let valid = ["item", "action", "direction", "frame", "slot", "layer"]
                    .into_iter()
                    .chain(traits);
                Err(format!(
                    "{{{placeholder}}} is not a placeholder; {}",
                    nearest(placeholder, valid)
                ))
            }
        }
    }

    /// Whether `{frame}` is a frame's number, rather than a trait or a part of a name.
    pub(super) fn counts_frames(&self, free: &str) -> bool {
        matches!(self.accepts("frame", free), Ok(Accepts::Digits))
    }

    /// Every scope that a file's captures can mean.
    pub(super) fn scopes(&self, captures: &Captures, start: Scope) -> Vec<Scope> {
        let mut scopes = vec![start];
        for (name, values) in &self.traits {
            if let Some(text) = captured(captures, &fold(name)) {
                scopes = fork(&scopes, values.meanings(text), |s, value| {
                    drop(s.when.insert(name, value))
                });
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
    pub(super) fn narrow(&self, scopes: &[Scope], key: &str) -> Option<Vec<Scope>> {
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
        Some(fork(scopes, values.meanings(key), |scope, value| {
            drop(scope.when.insert(name, value))
        }))
    }

    pub(super) fn not_a_key(&self, node: &Node, key: &str) -> Problem {
        let all =
            [&self.actions, &self.directions].into_iter().chain(self.traits.iter().map(|t| &t.1));
        let remedy = nearest(key, all.flat_map(|words| &words.names).map(Name::as_str));
        node.error(
            "unknown-name",
            format!("\"{key}\" is not an action, a direction or a trait's value"),
            remedy,
        )
    }

    /// What a tag such as `walk`, `walk_down` or `Down Walk` means within a scope.
    pub(super) fn of_tag(&self, scope: &Scope, tag: &str) -> Vec<Scope> {
        let start = std::slice::from_ref(scope);
        let splits = tag.match_indices([' ', '_', '-', '/', '.', ':']).map(|(at, _)| at);
        let two =
            |at: usize| self.narrow(&self.narrow(start, tag[..at].trim())?, tag[at + 1..].trim());
        self.narrow(start, tag).or_else(|| splits.take(32).find_map(two)).unwrap_or_default()
    }
}

impl Builder<'_> {
    pub(super) fn add_directions(&mut self) {
        let inherited = self.out.def.directions.len();
        for (name, node) in self.root.table("directions") {
            let name = self.declare(Kind::Direction, name, node);
            let all = &mut self.out.def.directions;
            let (at, mut direction) = take_named(all, inherited, |it| it.name == name);
            direction.mirror = node.name("mirror").or(direction.mirror);
            direction.fallback = node.name("fallback").or(direction.fallback);
            let vector = node.pair::<i16>("vector").map(|vector| vector.map(f32::from));
            (direction.vector, direction.name) = (vector.or(direction.vector), name);
            self.words.directions.add(&direction.name, node.names("spelled"));
            all[at] = direction;
        }
        if self.out.def.directions.is_empty() {
            self.words.directions.add(&"down".into(), Vec::new());
            self.out.def.directions.push(Direction::new("down"));
        }
    }

    pub(super) fn add_traits(&mut self) {
        let inherited = self.out.def.traits.len();
        for (name, values) in self.root.table("traits") {
            let name = self.declare(Kind::Trait, name, values);
            let (at, mut known) =
                take_named(&mut self.out.def.traits, inherited, |it| it.name == name);
            let inherited = known.values.len();
            self.words.traits.resize_with(self.out.def.traits.len(), Default::default);
            for (name, node) in values.entries() {
                let (place, mut value) =
                    take_named(&mut known.values, inherited, |it| it.name == name);
                value.name = name.into();
                value.aliases.extend(node.names("aliases"));
                value.fallback = node.name("fallback").or(value.fallback);
                value.weight = node.whole("weight").or(value.weight);
                self.words.traits[at].1.add(&value.name, node.names("spelled"));
                known.values[place] = value;
            }
            (self.words.traits[at].0, known.name) = (name.clone(), name);
            self.out.def.traits[at] = known;
        }
    }

    /// The actions, directions or slots under a key, with patterns expanded.
    pub(super) fn select(&mut self, kind: Kind, node: &Node, key: &str) -> Vec<Name> {
        let mut names = Vec::new();
        for item in node.list(key) {
            let words = match kind {
                Kind::Action => &self.words.actions,
                Kind::Direction => &self.words.directions,
                _ => &self.words.slots,
            };
            let selected = words.select(kind, item);
            names.extend(self.note(selected).into_iter().flatten());
        }
        names
    }
}

/// A table from names to names.
pub(super) fn name_map(node: &Node, key: &str) -> NameMap<Name> {
    node.table(key).filter_map(|(key, value)| Some((key, value.as_text()?.into()))).collect()
}
