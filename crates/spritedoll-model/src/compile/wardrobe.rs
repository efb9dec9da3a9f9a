use super::{Body, Compiled, CompiledDepth, CompiledDye, CompiledLayer, Names, Report};
use crate::def::{Item, PackDef};
use crate::{Kind, Name, limits};

#[derive(Debug)]
pub struct CompiledTrait {
    pub names: Names,
    /// For each value: itself, then its fallbacks.
    pub chains: Vec<Vec<u16>>,
}

#[derive(Debug)]
pub struct CompiledSlot {
    pub depth: CompiledDepth,
    pub defaults: Vec<u32>,
    pub items: Vec<u32>,
}

#[derive(Debug, Default)]
pub struct CompiledItem {
    pub slot: u16,
    /// The item whose layers it shows.
    pub art: u32,
    /// Its own slot, then those that it occupies.
    pub fills: Vec<u16>,
    pub hides: Vec<u16>,
    /// The item to replace, or any in the slot, and the replacement.
    pub substitutes: Vec<(Option<u32>, u32)>,
    /// A trait and the values allowed.
    pub only: Vec<(u16, Vec<u16>)>,
    /// The action asked for, and the one to play.
    pub plays: Vec<(Name, u16)>,
    /// Pairs of channel and dye.
    pub dyes: Vec<(u16, CompiledDye)>,
}

impl Compiled {
    /// The first trait whose value bars a body from wearing an item.
    pub fn barred_by(&self, item: usize, body: &Body) -> Option<usize> {
        let mut rules = self.items[item].only.iter().map(|(at, values)| (usize::from(*at), values));
        rules.find(|(at, values)| !values.contains(&body[*at])).map(|(at, _)| at)
    }

    /// Whether a body may wear an item, and it has art for that body or none at all.
    pub fn fits(&self, item: usize, body: &Body) -> bool {
        let layers = &self.art_of(item).layers;
        let has_art = |layer: &CompiledLayer| layer.art.suiting(self, body).next().is_some();
        self.barred_by(item, body).is_none() && (layers.is_empty() || layers.iter().any(has_art))
    }

    pub(super) fn add_traits(&mut self, def: &PackDef, report: &mut Report) {
        for definition in &def.traits {
            let values = &definition.values;
            let mut names = Names::new(Kind::Value, Some((Kind::Trait, &definition.name)));
            for (at, value) in values.iter().enumerate() {
                names.add(at, &value.name, &value.aliases, report);
            }
            report.about(Kind::Trait, &definition.name);
            report.at_most("values", values.len(), limits::COUNT);
            if values.is_empty() {
                report.invalid("it has no values", "give it at least one");
            }
            let next: Vec<_> =
                values.iter().map(|value| report.find(&names, value.fallback.as_ref()?)).collect();
            let chain = |at| {
                let chain = report.chain("fallbacks", at, &|at| next[at]);
                chain.into_iter().map(|at| at as u16).collect()
            };
            let chains = (0..values.len()).map(chain).collect();
            self.traits.push(CompiledTrait { names, chains });
        }
    }

    pub(super) fn add_slots(&mut self, def: &PackDef, report: &mut Report) {
        for slot in &def.slots {
            report.about(Kind::Slot, &slot.name);
            if let Some(chance) = slot.chance.filter(|&chance| chance > 100) {
                report.invalid(format!("its chance is {chance}"), "use a percentage from 0 to 100");
            }
            let defaults = slot.defaults.iter().filter_map(|name| {
                let at = report.find(&self.item_names, name)?;
                let other = &def.items[at].slot;
                if *other != slot.name {
                    let message = format!("its default \"{name}\" is worn in \"{other}\"");
                    report.misplaced(name, message, "name an item of this slot");
                }
                Some(at as u32)
            });
            let defaults = defaults.collect();
            let depth = self.depth(&slot.depth, report);
            self.slots.push(CompiledSlot { depth, defaults, items: Vec::new() });
        }
    }

    pub(super) fn add_items(&mut self, def: &PackDef, report: &mut Report) {
        let art_of = |at: usize| self.item_names.get(def.items[at].from.as_ref()?);
        let mut items = Vec::new();
        for (at, item) in def.items.iter().enumerate() {
            report.about(Kind::Item, &item.name);
            let art = report.chain("presets", at, &art_of).pop().unwrap_or(at) as u32;
            items.push(CompiledItem { art, ..self.item_rules(item, report) });
            if let Some(icon) = item.icon {
                _ = self.checked_cell(def, icon, [0, 0], report);
            }
        }
        for (at, item) in items.iter().enumerate() {
            if let Some(slot) = self.slots.get_mut(usize::from(item.slot)) {
                slot.items.push(at as u32);
            }
        }
        self.has_plays = items.iter().any(|item| !item.plays.is_empty());
        self.items = items;
    }

    fn item_rules(&self, item: &Item, report: &mut Report) -> CompiledItem {
        let slot = report.find(&self.slot_names, &item.slot).map_or(u16::MAX, |slot| slot as u16);
        let occupies = report.find_all(&self.slot_names, &item.occupies);
        if let Some(other) = &item.from {
            report.find(&self.item_names, other);
        }
        for gap in &item.gaps {
            report.find_all(&self.action_names, &gap.actions);
            report.find_all(&self.direction_names, &gap.directions);
            self.checked_when(&gap.when, report);
        }
        let substitutes = item.substitutes.iter().filter_map(|rule| {
            let replaced = rule.item.as_ref().and_then(|name| report.find(&self.item_names, name));
            Some((replaced.map(|at| at as u32), report.find(&self.item_names, &rule.with)? as u32))
        });
        let substitutes = substitutes.collect();
        let only = item.only.iter().filter_map(|(name, values)| {
            let at = report.find(&self.trait_names, name)?;
            Some((at as u16, report.find_all(&self.traits[at].names, values)))
        });
        let only = only.collect();
        let mut find = |action| Some(report.find(&self.action_names, action)? as u16);
        let plays = item.plays.iter().filter_map(|(asked, it)| Some((asked.clone(), find(it)?)));
        CompiledItem {
            plays: plays.collect(),
            slot,
            art: 0,
            fills: [slot].into_iter().chain(occupies).collect(),
            hides: report.find_all(&self.slot_names, &item.hides),
            substitutes,
            only,
            dyes: self.checked_dyes(&item.dyes, report),
        }
    }

    pub(super) fn check_templates(&self, def: &PackDef, report: &mut Report) {
        let parent =
            |at: usize| self.template_names.get(def.templates[at].state.template.as_ref()?);
        for (at, template) in def.templates.iter().enumerate() {
            report.about(Kind::Template, &template.name);
            let state = &template.state;
            if let Some(name) = &state.template {
                report.find(&self.template_names, name);
            }
            report.chain("templates", at, &parent);
            self.checked_when(&state.traits, report);
            self.checked_dyes(&state.dyes, report);
            report.find_all(&self.slot_names, &state.bare);
            for (item, worn) in state.wear.iter() {
                report.find(&self.item_names, item);
                self.checked_dyes(&worn.dyes, report);
            }
        }
        report.about(Kind::Pack, &def.name.as_str().into());
        report.find_all(&self.action_names, def.portrait.action.as_slice());
        report.find_all(&self.direction_names, def.portrait.direction.as_slice());
        let crop = def.portrait.rect.unwrap_or_default();
        report.within_extent("the portrait's size", [crop.width.into(), crop.height.into()]);
    }
}
