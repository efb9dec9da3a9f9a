use spritedoll_model::internal::{PackExt, frozen_key, mix, mix_all};
use spritedoll_model::{Pack, def};

fn list(values: impl IntoIterator<Item = u64>) -> u64 {
    mix(mix_all(1, values), 2)
}

fn numbers(values: &[u16]) -> u64 {
    list(values.iter().map(|&value| value.into()))
}

/// Equal for two packs if they agree on what can be worn: the names and order of their traits,
/// palette entries, channels, slots, items and templates, and which items go together. Pixels,
/// colours and timing are left out, so a reskin still talks to the original.
pub fn fingerprint(pack: &Pack) -> u64 {
    let (def, compiled) = (pack.def(), pack.compiled());
    let values = |of: &def::Trait| list(of.values.iter().map(|value| frozen_key(&value.name)));
    let traits = def.traits.iter().map(|it| mix(frozen_key(&it.name), values(it)));
    let entry = |it: &def::PaletteEntry| it.name.as_ref().map_or(0, frozen_key);
    let palettes = def.palettes.iter().map(|it| list(it.entries.iter().map(entry)));
    let channels = def.channels.iter().zip(&compiled.channels);
    let channels = channels.map(|(it, rules)| mix(frozen_key(&it.name), rules.palette.into()));
    let slots = def.slots.iter().map(|it| mix(frozen_key(&it.name), it.required.into()));
    let items = def.items.iter().zip(&compiled.items).enumerate().map(|(at, (it, rules))| {
        let only = list(rules.only.iter().map(|(of, values)| mix((*of).into(), numbers(values))));
        let channels = numbers(&compiled.art_of(at).channels);
        list([frozen_key(&it.name), numbers(&rules.fills), only, channels])
    });
    let templates = def.templates.iter().map(|it| frozen_key(&it.name));
    list([list(traits), list(palettes), list(channels), list(slots), list(items), list(templates)])
}
