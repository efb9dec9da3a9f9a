//! Random characters, who obey any faction, and whose seeds outlive additions to the pack.

use crate::chain::StateChain;
use crate::fit::too_many_maps;
use crate::luck::{Luck, lasting_key};
use crate::slots::FilledSlots;
use spritedoll_model::def::CharacterTemplate;
use spritedoll_model::internal::{
    Body, CompiledChoices, CompiledDye, CompiledPool, PackExt, frozen_key,
};
use spritedoll_model::{CharacterState, Pack, Worn};

type DyePool = CompiledPool<CompiledDye>;

/// A state of the chain, and what it chooses among. The nearest to speak of a thing decides it.
struct Level<'a> {
    state: &'a CharacterState,
    faction: Option<(&'a CharacterTemplate, &'a CompiledChoices)>,
}

impl<'a> Level<'a> {
    fn get<T>(&self, list: fn(&CompiledChoices) -> &Vec<(usize, T)>, at: usize) -> Option<&'a T> {
        list(self.faction?.1).iter().find(|it| it.0 == at).map(|it| &it.1)
    }
}

pub(crate) struct Chooser<'a> {
    pack: &'a Pack,
    chain: StateChain<'a>,
    levels: Vec<Level<'a>>,
}

/// The kinds of choice, each of which has luck of its own.
enum Topic {
    Trait,
    Dye,
    Slot,
    Scheme,
}

/// A character so far.
struct Draft<'a> {
    luck: Luck,
    state: CharacterState,
    body: Body,
    filled: FilledSlots<'a>,
    /// For each channel that is left to each item, the dyes to choose among.
    item_dyes: Vec<Option<DyePool>>,
}

impl Draft<'_> {
    fn luck(&self, topic: Topic, key: u64) -> Luck {
        self.luck.of(topic as u64).of(key)
    }
}

fn weight(own: Option<u32>) -> u64 {
    own.unwrap_or(1).into()
}

impl<'a> Chooser<'a> {
    pub(crate) fn new(pack: &'a Pack, state: &'a CharacterState) -> Self {
        let (compiled, chain) = (pack.compiled(), StateChain::new(pack, state));
        let mut template: Option<usize> = None;
        let levels = chain.states.iter().map(|&state| {
            let faction = template
                .and_then(|at| Some((&pack.def().templates[at], compiled.choices[at].as_ref()?)));
            template = state.template.as_ref().and_then(|name| compiled.template_names.get(name));
            Level { state, faction }
        });
        Self { pack, levels: levels.collect(), chain }
    }

    pub(crate) fn has_faction(&self) -> bool {
        self.levels.iter().any(|level| level.faction.is_some())
    }

    pub(crate) fn choose(&self, seed: u64) -> CharacterState {
        // Or else two factions would be the same people in other clothes.
        let nearest = self.levels.iter().find_map(|level| level.faction);
        let faction = nearest.map_or(0, |(it, _)| lasting_key(&it.name, &it.aliases));
        let mut draft = Draft {
            luck: Luck::new(seed).of(faction),
            state: self.levels[0].state.clone(),
            body: self.chain.body(),
            filled: FilledSlots::empty(self.pack.compiled()),
            item_dyes: Vec::new(),
        };
        self.choose_traits(&mut draft);
        self.choose_dyes(&mut draft);
        self.choose_items(&mut draft);
        spritedoll_model::internal::sort_names(&mut draft.state.bare);
        draft.state
    }

    fn choose_traits(&self, draft: &mut Draft<'_>) {
        for (at, of) in self.pack.def().traits.iter().enumerate() {
            let said = self.levels.iter().find_map(|level| {
                let is_settled = self.chain.value_in(level.state, at).is_some();
                if is_settled { Some(None) } else { level.get(|it| &it.traits, at).map(Some) }
            });
            let mut pool = match said {
                Some(None) => continue,
                Some(Some(pool)) => pool.clone(),
                None => (0..).zip(of.values.iter().map(|value| weight(value.weight))).collect(),
            };
            pool.retain(|&(value, _)| self.allows(draft.body, at, value as u16));
            let value = |&(value, _): &(u32, u64)| &of.values[value as usize];
            let keys =
                pool.iter().map(|it| (lasting_key(&value(it).name, &value(it).aliases), it.1));
            let luck = draft.luck(Topic::Trait, frozen_key(&of.name));
            if let Some(chosen) = luck.pick(&mut { keys }).map(|at| &pool[at]) {
                draft.body[at] = chosen.0 as u16;
                draft.state.traits.insert(&of.name, value(chosen).name.clone());
            }
        }
    }

    /// Whether a body can take a value of a trait, and still wear what is already worn.
    fn allows(&self, mut body: Body, of: usize, value: u16) -> bool {
        let compiled = self.pack.compiled();
        let named = self.chain.states.iter().flat_map(|state| state.wear.iter());
        let worn = named.filter_map(|(name, _)| compiled.item_names.get(name));
        let mut limits = worn.flat_map(|item| &compiled.items[item].only);
        body[of] = value;
        limits.all(|(own, values)| usize::from(*own) != of || values.contains(&value))
            && too_many_maps(self.pack, &body).is_none()
    }

    fn choose_dyes(&self, draft: &mut Draft<'_>) {
        let scheme_of = |level: &Level<'a>| {
            let (template, choices) = level.faction?;
            let schemes = template.choices.schemes.iter();
            let mut keys = schemes.map(|(name, it)| (frozen_key(name), weight(it.weight)));
            Some(&choices.schemes[draft.luck(Topic::Scheme, 0).pick(&mut keys)?][..])
        };
        let schemes: Vec<_> = self.levels.iter().map(|it| scheme_of(it).unwrap_or(&[])).collect();
        for (at, channel) in self.pack.def().channels.iter().enumerate() {
            let said = self.levels.iter().zip(&schemes).find_map(|(level, scheme)| {
                let is_settled = self.chain.dye(&level.state.dyes, at as u16).is_some();
                let of_scheme = scheme.iter().find(|it| usize::from(it.0) == at);
                (is_settled.then(Vec::new))
                    .or(of_scheme.map(|it| vec![(it.1, 1)]))
                    .or_else(|| level.get(|it| &it.dyes, at).cloned())
            });
            let is_for_all = said.is_some() || !channel.per_item;
            let pool = said.unwrap_or_else(|| {
                let entries = self.pack.palette_of(&channel.name).map_or(&[][..], |it| &it.entries);
                let open = entries.iter().filter(|_| channel.follows.is_none());
                let weights = open.map(|it| weight(it.weight));
                (0..).map(CompiledDye::Entry).zip(weights).collect()
            });
            let luck = draft.luck(Topic::Dye, lasting_key(&channel.name, &channel.aliases));
            if let Some(dye) = self.pick_dye(luck, at, &pool).filter(|_| is_for_all) {
                draft.state.dyes.insert(&channel.name, self.pack.dye(at, dye));
            }
            let varies = channel.per_item && pool.len() > usize::from(is_for_all);
            draft.item_dyes.push(varies.then_some(pool));
        }
    }

    fn pick_dye(&self, luck: Luck, channel: usize, pool: &DyePool) -> Option<CompiledDye> {
        let palette = usize::from(self.pack.compiled().channels[channel].palette);
        let key = |dye| match dye {
            CompiledDye::Entry(at) => {
                let entry = &self.pack.def().palettes[palette].entries[usize::from(at)];
                entry.name.as_ref().map_or(at.into(), |name| lasting_key(name, &entry.aliases))
            }
            CompiledDye::Color(color) => !u64::from(color.to_hex()),
        };
        Some(pool[luck.pick(&mut pool.iter().map(|&(dye, weight)| (key(dye), weight)))?].0)
    }

    fn choose_items(&self, draft: &mut Draft<'_>) {
        let (compiled, def) = (self.pack.compiled(), self.pack.def());
        let chance = |at| self.levels.iter().find_map(|it| it.get(|it| &it.chances, at).copied());
        for level in &self.levels {
            draft.filled.add(level.state, &draft.body);
            for at in 0..def.slots.len() {
                let pool = level.get(|it| &it.slots, at).map(Vec::as_slice);
                if pool.is_some() || level.get(|it| &it.chances, at).is_some() {
                    self.fill(draft, at, chance(at).unwrap_or(100), pool);
                }
            }
        }
        for (at, slot) in def.slots.iter().enumerate() {
            let items = compiled.slots[at].items.iter().map(|&it| (it, &def.items[it as usize]));
            let listed = items.filter(|(_, item)| !item.unlisted);
            let pool = Vec::from_iter(listed.map(|(at, item)| (at, weight(item.weight))));
            let usual = slot.chance.unwrap_or(if slot.defaults.is_empty() { 50 } else { 100 });
            self.fill(draft, at, chance(at).unwrap_or(usual.into()), Some(&pool));
        }
    }

    /// Leaves an open slot empty, or fills it from a pool. With none, it stays open if it is lucky.
    fn fill(&self, draft: &mut Draft<'_>, at: usize, chance: u32, pool: Option<&[(u32, u64)]>) {
        let (def, slot) = (self.pack.def(), &self.pack.def().slots[at]);
        let luck = draft.luck(Topic::Slot, frozen_key(&slot.name));
        let is_filled = slot.required || luck.chance(chance);
        if !draft.filled.is_open(at) || is_filled && pool.is_none() {
            return;
        }
        let pool = pool.filter(|_| is_filled).unwrap_or_default();
        let mut keys = pool.iter().map(|&(item, weight)| {
            let (of, fits) = (&def.items[item as usize], draft.filled.can_wear(item, &draft.body));
            (lasting_key(&of.name, &of.aliases), if fits { weight } else { 0 })
        });
        match luck.pick(&mut keys) {
            Some(chosen) => self.wear(draft, luck, pool[chosen].0),
            None if slot.required => {}
            None => {
                draft.filled.leave_empty(at);
                if self.offers_item(at, &draft.body) {
                    draft.state.bare.push(slot.name.clone());
                }
            }
        }
    }

    /// Whether a template or the pack would fill a slot that the character says nothing of.
    fn offers_item(&self, slot: usize, body: &Body) -> bool {
        let compiled = self.pack.compiled();
        let named = self.levels[1..].iter().flat_map(|level| level.state.wear.iter());
        let named = named.filter_map(|(name, _)| compiled.item_names.get(name));
        let mut all = named.chain(compiled.slots[slot].defaults.iter().map(|&it| it as usize));
        all.any(|it| usize::from(compiled.items[it].slot) == slot && compiled.fits(it, body))
    }

    fn wear(&self, draft: &mut Draft<'_>, luck: Luck, item: u32) {
        let (compiled, def, mut worn) = (self.pack.compiled(), self.pack.def(), Worn::default());
        draft.filled.try_wear(item, &draft.body);
        let presets = &compiled.items[item as usize].dyes;
        for &at in &compiled.art_of(item as usize).channels {
            let is_preset = presets.iter().any(|dye| dye.0 == at);
            let (at, channel) = (usize::from(at), &def.channels[usize::from(at)]);
            let luck = luck.of(Topic::Dye as u64).of(lasting_key(&channel.name, &channel.aliases));
            let pool = draft.item_dyes[at].as_ref().filter(|_| !is_preset);
            if let Some(dye) = pool.and_then(|pool| self.pick_dye(luck, at, pool)) {
                worn.dyes.insert(&channel.name, self.pack.dye(at, dye));
            }
        }
        draft.state.wear.insert(&def.items[item as usize].name, worn);
    }
}
