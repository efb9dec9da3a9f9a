use super::{Compiled, Report};
use crate::def::PackDef;
use crate::hash::KeyMap;
use crate::name::frozen_key;
use crate::{Kind, Name, UnknownName};

/// Finds the things of one kind by name or alias.
#[derive(Debug, Default)]
pub struct Names {
    kind: Kind,
    scope: Option<(Kind, Name)>,
    listed: Vec<Name>,
    positions: KeyMap<u32>,
    /// By [`frozen_key`], which tells composed letters from decomposed ones. A version 1 pack may
    /// have two names that differ in nothing else, and then each finds its own.
    spellings: KeyMap<u32>,
}

impl Names {
    pub(super) fn new(kind: Kind, scope: Option<(Kind, &Name)>) -> Self {
        let scope = scope.map(|(kind, name)| (kind, name.clone()));
        Self { kind, scope, ..Self::default() }
    }

    pub(super) fn add(&mut self, at: usize, name: &Name, aliases: &[Name], report: &mut Report) {
        let (kind, subject) = self.scope.clone().unwrap_or((self.kind, name.clone()));
        report.about(kind, &subject);
        self.listed.push(name.clone());
        for name in [name].into_iter().chain(aliases) {
            self.positions.entry(name.key).or_insert(at as u32);
            if *self.spellings.entry(frozen_key(name)).or_insert(at as u32) != at as u32 {
                let kind = self.kind;
                let twice = format!("more than one {kind} is named \"{name}\"");
                let message = format!("{twice}, once letter case is ignored");
                report.fail("name-collision", message, "rename one");
            }
        }
    }

    #[inline]
    pub fn get(&self, name: &Name) -> Option<usize> {
        let has_twins = self.spellings.len() > self.positions.len();
        let exact = has_twins.then(|| self.spellings.get(&frozen_key(name))).flatten();
        exact.or_else(|| self.positions.get(&name.key)).map(|&at| at as usize)
    }

    pub fn find(&self, name: &Name) -> Result<usize, UnknownName> {
        self.get(name).ok_or_else(|| self.unknown(name))
    }

    pub fn unknown(&self, name: &str) -> UnknownName {
        let error = UnknownName::new(self.kind, name, self.listed.iter().map(Name::as_str));
        match &self.scope {
            Some((kind, scope)) => error.within(*kind, scope),
            None => error,
        }
    }
}

impl Compiled {
    pub(super) fn add_names(&mut self, def: &PackDef, report: &mut Report) {
        let mut names = |kind, all: &mut dyn Iterator<Item = (&Name, &[Name])>| {
            let mut names = Names::new(kind, None);
            for (at, (name, aliases)) in all.enumerate() {
                names.add(at, name, aliases, report);
            }
            names
        };
        let none = &[][..];
        self.direction_names =
            names(Kind::Direction, &mut def.directions.iter().map(|d| (&d.name, none)));
        self.trait_names = names(Kind::Trait, &mut def.traits.iter().map(|t| (&t.name, none)));
        self.palette_names =
            names(Kind::Palette, &mut def.palettes.iter().map(|p| (&p.name, none)));
        self.action_names = names(Kind::Action, &mut def.actions.iter().map(|a| (&a.name, none)));
        self.animation_names =
            names(Kind::Animation, &mut def.animations.iter().map(|a| (&a.name, none)));
        self.slot_names = names(Kind::Slot, &mut def.slots.iter().map(|s| (&s.name, none)));
        self.clock_names = names(Kind::Clock, &mut def.clocks.iter().map(|c| (&c.name, none)));
        self.expression_names =
            names(Kind::Expression, &mut def.expressions.iter().map(|e| (&e.name, none)));
        self.channel_names =
            names(Kind::Channel, &mut def.channels.iter().map(|c| (&c.name, &*c.aliases)));
        self.item_names = names(Kind::Item, &mut def.items.iter().map(|i| (&i.name, &*i.aliases)));
        self.template_names =
            names(Kind::Template, &mut def.templates.iter().map(|t| (&t.name, &*t.aliases)));
    }
}
