use crate::Character;
use crate::chain::StateChain;
use crate::faction::Chooser;
use crate::slots::FilledSlots;
use spritedoll_model::def::Palette;
use spritedoll_model::internal::{Body, PackExt, frozen_key, mix};
use spritedoll_model::{CharacterState, Dye, Name, Pack, Worn};

/// Each choice has a stream of its own, so adding a slot to a pack leaves the other choices alone.
#[derive(Clone, Copy)]
struct Stream(u64);

impl Stream {
    fn named(self, name: &Name) -> Self {
        Self(mix(self.0, frozen_key(name)))
    }

    fn below(self, limit: u64) -> u64 {
        mix(self.0, limit) % limit.max(1)
    }

    fn pick<T>(self, options: impl Iterator<Item = (T, Option<u32>)> + Clone) -> Option<T> {
        let mut options = options.map(|(option, weight)| (option, u64::from(weight.unwrap_or(1))));
        let mut left = self.below(options.clone().map(|(_, weight)| weight).sum());
        options.find_map(|(option, weight)| {
            let chosen = left < weight;
            left = left.saturating_sub(weight);
            chosen.then_some(option)
        })
    }

    fn dye(self, palette: &Palette) -> Option<Dye> {
        self.pick(palette.entries.iter().map(|entry| entry.weight).enumerate())
            .map(|at| palette.dye(at))
    }
}

impl Character {
    /// A character that obeys the pack's rules, weights and chances. The same pack and seed give
    /// the same character on every platform.
    pub fn random(pack: &Pack, seed: u64) -> Self {
        Self::new().randomized(pack, seed)
    }

    /// This character, with all that neither it nor its template settles chosen at random.
    ///
    /// If its template is a faction, or the pack has `stable_seeds`, then an item that is added to
    /// the pack changes what a seed gives only where it is now worn.
    #[must_use]
    pub fn randomized(&self, pack: &Pack, seed: u64) -> Self {
        let chooser = Chooser::new(pack, self.state());
        if pack.def().stable_seeds || chooser.has_faction() {
            return chooser.choose(seed).into();
        }
        self.randomized_by_position(pack, seed)
    }

    /// Whether it falls back to a template that holds choices.
    pub fn has_faction(&self, pack: &Pack) -> bool {
        Chooser::new(pack, self.state()).has_faction()
    }

    /// What seeds have always given, which can never change.
    fn randomized_by_position(&self, pack: &Pack, seed: u64) -> Self {
        let (compiled, def) = (pack.compiled(), pack.def());
        let (chain, mut state) = (StateChain::new(pack, self.state()), self.state().clone());
        let [trait_stream, dye_stream, slot_stream] =
            [1, 2, 3].map(|kind| Stream(mix(mix(0, seed), kind)));
        let body = choose_traits(pack, &chain, trait_stream, &mut state);
        let palette =
            |channel: usize| &def.palettes[usize::from(compiled.channels[channel].palette)];
        let is_open = |channel: usize| chain.character_dye(channel as u16).is_none();
        for (at, channel) in
            def.channels.iter().enumerate().filter(|(at, it)| is_open(*at) && !it.per_item)
        {
            if let Some(dye) = dye_stream.named(&channel.name).dye(palette(at)) {
                state.dyes.insert(&channel.name, dye);
            }
        }
        let mut filled = FilledSlots::new(compiled, &chain, &body);
        for (at, slot) in def.slots.iter().enumerate() {
            if !filled.is_open(at) {
                continue;
            }
            let stream = slot_stream.named(&slot.name);
            let usual = if slot.defaults.is_empty() { 50 } else { 100 };
            let is_filled =
                slot.required || Stream(!stream.0).below(100) < slot.chance.unwrap_or(usual).into();
            let items =
                compiled.slots[at].items.iter().map(|&item| (item, &def.items[item as usize]));
            let options = items.filter(|(item, definition)| {
                is_filled && !definition.unlisted && filled.can_wear(*item, &body)
            });
            let Some((item, definition)) =
                stream.pick(options.map(|option| (option, option.1.weight)))
            else {
                if !is_filled && !slot.defaults.is_empty() {
                    state.bare.push(slot.name.clone());
                }
                continue;
            };
            filled.try_wear(item, &body);
            let mut worn = Worn::default();
            for channel in
                compiled.art_of(item as usize).channels.iter().map(|&channel| usize::from(channel))
            {
                let name = &def.channels[channel].name;
                let is_preset = compiled.items[item as usize]
                    .dyes
                    .iter()
                    .any(|dye| usize::from(dye.0) == channel);
                if def.channels[channel].per_item
                    && is_open(channel)
                    && !is_preset
                    && let Some(dye) = stream.named(name).dye(palette(channel))
                {
                    worn.dyes.insert(name, dye);
                }
            }
            state.wear.insert(&definition.name, worn);
        }
        state.bare.sort();
        state.into()
    }
}

/// Chooses the open traits, among the values that the items already worn allow.
fn choose_traits(
    pack: &Pack,
    chain: &StateChain<'_>,
    stream: Stream,
    state: &mut CharacterState,
) -> Body {
    let mut body = chain.body();
    for (at, definition) in
        pack.def().traits.iter().enumerate().filter(|(at, _)| chain.value(*at).is_none())
    {
        let options = definition
            .values
            .iter()
            .map(|value| value.weight)
            .enumerate()
            .filter(|(value, _)| allows(pack, chain, at, *value));
        if let Some(value) = stream.named(&definition.name).pick(options) {
            body[at] = value as u16;
            state.traits.insert(&definition.name, definition.values[value].name.clone());
        }
    }
    body
}

/// Whether all the items that are already worn allow a value of a trait.
pub(crate) fn allows(pack: &Pack, chain: &StateChain<'_>, of: usize, value: usize) -> bool {
    let compiled = pack.compiled();
    let named = chain.states.iter().flat_map(|state| state.wear.iter());
    let worn = named.filter_map(|(name, _)| compiled.item_names.get(name));
    let mut limits = worn.flat_map(|item| &compiled.items[item].only);
    limits.all(|(own, values)| usize::from(*own) != of || values.contains(&(value as u16)))
}
