//! The pools of factions, with their patterns and tags matched against the pack.

use super::{Compiled, CompiledDye, Report};
use crate::def::{Choices, PackDef, Pool};
use crate::name::fold;
use crate::{Kind, Name};

/// Each option and its weight, which is above 0.
pub type CompiledPool<T> = Vec<(T, u64)>;

/// Each list has pairs of a trait, slot or channel and what is said of it.
#[derive(Debug, Default)]
pub struct CompiledChoices {
    pub traits: Vec<(usize, CompiledPool<u32>)>,
    pub slots: Vec<(usize, CompiledPool<u32>)>,
    pub dyes: Vec<(usize, CompiledPool<CompiledDye>)>,
    pub chances: Vec<(usize, u32)>,
    /// In the order of the definition.
    pub schemes: Vec<Vec<(u16, CompiledDye)>>,
}

/// A pool of values, items or numbered dyes.
type Numbered = CompiledPool<u32>;

/// Something that a pattern or a tag can find.
struct Candidate<'a> {
    name: &'a str,
    tags: &'a [Name],
    weight: Option<u32>,
}

/// Whether a key of a pool is a pattern or a tag that finds something of this name and tags.
pub fn pool_key_finds(key: &str, name: &str, tags: &[Name]) -> bool {
    let key = fold(key);
    match key.strip_prefix("tag:") {
        Some(tag) => tags.iter().any(|own| *own == tag.trim()),
        None => key.contains(['*', '?']) && matches(&key, &fold(name)),
    }
}

/// Whether a key of a pool, if it is nothing's name, is meant to find any number of things.
pub fn is_pool_pattern(key: &str) -> bool {
    key.contains(['*', '?']) || fold(key).starts_with("tag:")
}

fn matches(pattern: &str, text: &str) -> bool {
    let (mut pattern, mut text) = (pattern.chars(), text.chars());
    // Only the latest `*` ever needs to take more.
    let mut star = None;
    loop {
        let before = text.clone();
        match (pattern.next(), text.next()) {
            (None, None) => return true,
            (Some('*'), _) => (star, text) = (Some((pattern.clone(), before.clone())), before),
            (Some(wanted), Some(letter)) if wanted == '?' || wanted == letter => {}
            _ => {
                let Some((after, from)) = &mut star else { return false };
                if from.next().is_none() {
                    return false;
                }
                (pattern, text) = (after.clone(), from.clone());
            }
        }
    }
}

/// `named` gives the option that a key names, and is told whether to report that there is none.
fn weigh(
    pool: &Pool,
    candidates: &mut dyn Iterator<Item = (u32, Candidate<'_>)>,
    named: &mut dyn FnMut(&Name, bool) -> Option<u32>,
) -> Numbered {
    let (mut all, mut patterns) = (Vec::new(), Vec::new());
    for (key, &weight) in pool.iter() {
        match named(key, !is_pool_pattern(key)) {
            Some(option) => all.push((option, u64::from(weight))),
            None => patterns.push((key, u64::from(weight))),
        }
    }
    let stated = all.len();
    for (option, it) in candidates {
        let finding = patterns.iter().filter(|(key, _)| pool_key_finds(key, it.name, it.tags));
        let weight = finding.map(|(_, weight)| *weight).reduce(u64::saturating_mul);
        if let Some(weight) = weight.filter(|_| all[..stated].iter().all(|it| it.0 != option)) {
            all.push((option, weight.saturating_mul(it.weight.unwrap_or(1).into())));
        }
    }
    all.retain(|(_, weight)| *weight > 0);
    all
}

impl Compiled {
    pub(super) fn add_choices(&mut self, def: &PackDef, report: &mut Report) {
        for template in &def.templates {
            report.about(Kind::Template, &template.name);
            let is_faction = template.choices != Choices::default();
            let choices = is_faction.then(|| self.checked_choices(def, &template.choices, report));
            self.choices.push(choices);
        }
    }

    fn checked_choices(&self, def: &PackDef, of: &Choices, report: &mut Report) -> CompiledChoices {
        let mut all = CompiledChoices::default();
        for (name, pool) in of.traits.iter() {
            let Some(at) = report.find(&self.trait_names, name) else { continue };
            all.traits.push((at, self.values_in(def, at, pool, report)));
        }
        for (name, pool) in of.slots.iter() {
            let Some(at) = report.find(&self.slot_names, name) else { continue };
            all.slots.push((at, self.items_in(def, at, pool, report)));
        }
        for (name, pool) in of.dyes.iter() {
            let Some(at) = report.find(&self.channel_names, name) else { continue };
            all.dyes.push((at, self.dyes_in(def, at, pool, report)));
        }
        for (name, &chance) in of.chances.iter() {
            if chance > 100 {
                report.invalid(format!("a chance is {chance}"), "use a percentage from 0 to 100");
            }
            all.chances.extend(report.find(&self.slot_names, name).map(|at| (at, chance)));
        }
        all.schemes.extend(of.schemes.iter().map(|(_, it)| self.checked_dyes(&it.dyes, report)));
        all
    }

    fn values_in(&self, def: &PackDef, of: usize, pool: &Pool, report: &mut Report) -> Numbered {
        let (names, values) = (&self.traits[of].names, def.traits[of].values.iter());
        let values = values.map(|it| Candidate { name: &it.name, tags: &[], weight: it.weight });
        weigh(pool, &mut (0..).zip(values), &mut |key, must| {
            Some(if must { report.find(names, key) } else { names.get(key) }? as u32)
        })
    }

    fn items_in(&self, def: &PackDef, slot: usize, pool: &Pool, report: &mut Report) -> Numbered {
        let items = self.slots[slot].items.iter().map(|&at| (at, &def.items[at as usize]));
        let mut listed = items
            .filter(|(_, it)| !it.unlisted)
            .map(|(at, it)| (at, Candidate { name: &it.name, tags: &it.tags, weight: it.weight }));
        weigh(pool, &mut listed, &mut |key, must| {
            let names = &self.item_names;
            let at = if must { report.find(names, key) } else { names.get(key) }?;
            let (own, wanted) = (&def.items[at].slot, &def.slots[slot].name);
            if own != wanted {
                let message = format!("\"{key}\" is worn in \"{own}\", not in \"{wanted}\"");
                report.misplaced(key, message, "move it to that slot's pool");
            }
            Some(at as u32)
        })
    }

    fn dyes_in(
        &self,
        def: &PackDef,
        channel: usize,
        pool: &Pool,
        report: &mut Report,
    ) -> CompiledPool<CompiledDye> {
        // While they are weighed, colours are numbered from here.
        const COLOR: u32 = 1 << 24;
        let palette = def.palettes.get(usize::from(self.channels[channel].palette));
        let Some(palette) = palette else { return Vec::new() };
        let entries = palette.entries.iter().map(|it| Candidate {
            name: it.name.as_deref().unwrap_or_default(),
            tags: &[],
            weight: it.weight,
        });
        let numbered = weigh(pool, &mut (0..).zip(entries), &mut |key, must| {
            let dye = &key.into();
            let found =
                if must { self.checked_dye(channel, dye, report) } else { self.dye(channel, dye) };
            match found? {
                CompiledDye::Entry(entry) => Some(entry.into()),
                CompiledDye::Color(color) => Some(COLOR | color.to_hex()),
            }
        });
        let dye = |number: u32| match number < COLOR {
            true => CompiledDye::Entry(number as u16),
            false => CompiledDye::Color(crate::Color::hex(number)),
        };
        numbered.into_iter().map(|(number, weight)| (dye(number), weight)).collect()
    }
}

#[test]
fn patterns_match_whole_names() {
    for (pattern, text) in [("*", ""), ("a*", "ab"), ("*b*b", "abbab"), ("h?t", "hét"), ("**", "x")]
    {
        assert!(matches(pattern, text), "{pattern} {text}");
    }
    for (pattern, text) in [("a*", "ba"), ("*b", "ba"), ("?", ""), ("a*b*c", "acb"), ("a?", "abc")]
    {
        assert!(!matches(pattern, text), "{pattern} {text}");
    }
}
