use spritedoll_model::internal::{CompiledDye, Names, PackExt};
use spritedoll_model::{CharacterState, Dye, Name, NameMap, Pack, Worn};

/// The same state in the pack's present names, with dyes by name where they have one. What the pack
/// does not know is left as it is.
pub(crate) fn with_current_names(pack: &Pack, state: &CharacterState) -> CharacterState {
    let (compiled, def) = (pack.compiled(), pack.def());
    let dye = |at: Option<usize>, dye: &Dye| Some(pack.dye(at?, compiled.dye(at?, dye)?));
    let channel = |at: usize| &def.channels[at].name;
    let dyes = |dyes: &NameMap<Dye>| renamed(dyes, &compiled.channel_names, channel, dye);
    let mut current = state.clone();
    let template = state.template.as_ref().and_then(|name| compiled.template_names.get(name));
    current.template = template.map(|at| def.templates[at].name.clone()).or(current.template);
    current.dyes = dyes(&state.dyes);
    let value = |at: Option<usize>, value: &Name| {
        Some(def.traits[at?].values[compiled.traits[at?].names.get(value)?].name.clone())
    };
    let name = |at: usize| &def.traits[at].name;
    current.traits = renamed(&state.traits, &compiled.trait_names, name, value);
    let worn = |_, worn: &Worn| {
        let mut worn = worn.clone();
        worn.dyes = dyes(&worn.dyes);
        Some(worn)
    };
    current.wear = renamed(&state.wear, &compiled.item_names, |at| &def.items[at].name, worn);
    spritedoll_model::internal::sort_names(&mut current.bare);
    current.bare.dedup();
    current
}

fn renamed<'a, V: Clone>(
    map: &NameMap<V>,
    names: &Names,
    name_of: impl Fn(usize) -> &'a Name,
    value_of: impl Fn(Option<usize>, &V) -> Option<V>,
) -> NameMap<V> {
    let mut current = NameMap::new();
    for (name, value) in map.iter() {
        let at = names.get(name);
        let name = at.map_or(name, |at| name_of(at));
        // Of two names for one thing, the first is the one drawn.
        if current.get(name).is_none() {
            current.insert(name, value_of(at, value).unwrap_or_else(|| value.clone()));
        }
    }
    current
}

/// Whether a state has a colour of the player's own.
pub(crate) fn has_own_color(pack: &Pack, state: &CharacterState) -> bool {
    let compiled = pack.compiled();
    let of_items = state.wear.iter().flat_map(|(_, worn)| worn.dyes.iter());
    state.dyes.iter().chain(of_items).any(|(channel, dye)| {
        let known = compiled.channel_names.get(channel).and_then(|at| compiled.dye(at, dye));
        dye.color().is_some() && !matches!(known, Some(CompiledDye::Entry(_)))
    })
}
