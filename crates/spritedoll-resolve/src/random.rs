use crate::Character;
use crate::levels::Levels;
use crate::rack::Rack;
use spritedoll_model::def::Palette;
use spritedoll_model::hash::mix;
use spritedoll_model::index::Body;
use spritedoll_model::{CharacterState, Dye, Name, Pack, Worn};

/// Each choice has a stream of its own, so adding a slot to a pack leaves the other choices alone.
#[derive(Clone, Copy)]
struct Dice(u64);

impl Dice {
    fn about(self, name: &Name) -> Self {
        Self(mix(self.0, name.key()))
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
    #[must_use]
    pub fn randomized(&self, pack: &Pack, seed: u64) -> Self {
        let (index, def) = (pack.index(), pack.def());
        let (levels, mut state) = (Levels::new(pack, self.state()), self.state().clone());
        let [trait_dice, dye_dice, slot_dice] =
            [1, 2, 3].map(|stream| Dice(mix(mix(0, seed), stream)));
        let body = roll_traits(pack, &levels, trait_dice, &mut state);
        let palette = |channel: usize| &def.palettes[usize::from(index.channels[channel].palette)];
        let is_open = |channel: usize| levels.character_dye(channel as u16).is_none();
        for (at, channel) in
            def.channels.iter().enumerate().filter(|(at, it)| is_open(*at) && !it.per_item)
        {
            if let Some(dye) = dye_dice.about(&channel.name).dye(palette(at)) {
                state.dyes.insert(&channel.name, dye);
            }
        }
        let mut rack = Rack::new(index, &levels, &body);
        for (at, slot) in def.slots.iter().enumerate() {
            if !rack.is_open(at) {
                continue;
            }
            let dice = slot_dice.about(&slot.name);
            let usual = if slot.defaults.is_empty() { 50 } else { 100 };
            let is_filled =
                slot.required || Dice(!dice.0).below(100) < slot.chance.unwrap_or(usual).into();
            let items = index.slots[at].items.iter().map(|&item| (item, &def.items[item as usize]));
            let options = items.filter(|(item, definition)| {
                is_filled && !definition.unlisted && rack.takes(*item, &body)
            });
            let Some((item, definition)) =
                dice.pick(options.map(|option| (option, option.1.weight)))
            else {
                if !is_filled && !slot.defaults.is_empty() {
                    state.bare.push(slot.name.clone());
                }
                continue;
            };
            rack.hang(item, &body);
            let mut worn = Worn::default();
            for channel in
                index.art_of(item as usize).channels.iter().map(|&channel| usize::from(channel))
            {
                let name = &def.channels[channel].name;
                let is_preset =
                    index.items[item as usize].dyes.iter().any(|dye| usize::from(dye.0) == channel);
                if def.channels[channel].per_item
                    && is_open(channel)
                    && !is_preset
                    && let Some(dye) = dice.about(name).dye(palette(channel))
                {
                    worn.dyes.insert(name, dye);
                }
            }
            state.wear.insert(&definition.name, worn);
        }
        spritedoll_model::sort::stably(&mut state.bare, Ord::cmp);
        state.into()
    }
}

/// Chooses the open traits, among the values that the items already worn allow.
fn roll_traits(pack: &Pack, levels: &Levels<'_>, dice: Dice, state: &mut CharacterState) -> Body {
    let (index, mut body) = (pack.index(), levels.body());
    let worn = levels
        .states
        .iter()
        .flat_map(|state| state.wear.iter())
        .filter_map(|(name, _)| index.item_names.get(name));
    let limits = worn.flat_map(|item| &index.items[item].only);
    for (at, definition) in
        pack.def().traits.iter().enumerate().filter(|(at, _)| levels.value(*at).is_none())
    {
        let allowed = |value: usize| {
            limits
                .clone()
                .all(|(of, values)| usize::from(*of) != at || values.contains(&(value as u16)))
        };
        let options = definition
            .values
            .iter()
            .map(|value| value.weight)
            .enumerate()
            .filter(|(value, _)| allowed(*value));
        if let Some(value) = dice.about(&definition.name).pick(options) {
            body[at] = value as u16;
            state.traits.insert(&definition.name, definition.values[value].name.clone());
        }
    }
    body
}
