use spritedoll_model::hash::{mix, mix_all};
use spritedoll_model::{Name, Pack};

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
    let (def, index) = (pack.def(), pack.index());
    let traits = def
        .traits
        .iter()
        .map(|it| mix(it.name.key(), list(it.values.iter().map(|value| value.name.key()))));
    let palettes = def
        .palettes
        .iter()
        .map(|it| list(it.entries.iter().map(|entry| entry.name.as_ref().map_or(0, Name::key))));
    let channels = def
        .channels
        .iter()
        .zip(&index.channels)
        .map(|(it, rules)| mix(it.name.key(), rules.palette.into()));
    let slots = def.slots.iter().map(|it| mix(it.name.key(), it.required.into()));
    let items = def.items.iter().zip(&index.items).enumerate().map(|(at, (it, rules))| {
        let only = list(rules.only.iter().map(|(of, values)| mix((*of).into(), numbers(values))));
        list([it.name.key(), numbers(&rules.fills), only, numbers(&index.art_of(at).channels)])
    });
    let templates = def.templates.iter().map(|it| it.name.key());
    list([list(traits), list(palettes), list(channels), list(slots), list(items), list(templates)])
}
