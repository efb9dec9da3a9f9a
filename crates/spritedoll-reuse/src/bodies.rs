//! The bodies that some art tells apart.

use std::collections::{BTreeMap, BTreeSet};

use spritedoll_model::def::ItemLayer;
use spritedoll_model::internal::{Body, PackExt};
use spritedoll_model::{Name, NameMap, Pack, limits};

/// The conditions on some layers' art, and on the tracks that place it.
pub fn conditions<'a>(
    pack: &'a Pack,
    layers: impl IntoIterator<Item = &'a ItemLayer>,
) -> Vec<&'a NameMap<Name>> {
    let art = Vec::from_iter(layers.into_iter().flat_map(|layer| &layer.art));
    let places = BTreeSet::from_iter(art.iter().filter_map(|art| art.at.as_ref()));
    let tracks = pack.def().tracks.iter().filter(|track| places.contains(&track.name));
    art.iter().map(|art| &art.when).chain(tracks.map(|track| &track.when)).collect()
}

/// Each combination of the traits that these conditions name. A value that none names and that has
/// a fallback is left out, since whatever is made for the fallback serves it too. They stop at one
/// past [`limits::BODIES`].
pub fn bodies<'a>(
    pack: &Pack,
    conditions: impl IntoIterator<Item = &'a NameMap<Name>>,
) -> Vec<NameMap<Name>> {
    let mut named: BTreeMap<&Name, BTreeSet<&Name>> = BTreeMap::new();
    for (name, value) in conditions.into_iter().flat_map(NameMap::iter) {
        named.entry(name).or_default().insert(value);
    }
    let mut all = vec![NameMap::new()];
    for known in &pack.def().traits {
        let Some(named) = named.get(&known.name) else { continue };
        let values = known.values.iter();
        let values = values.filter(|it| it.fallback.is_none() || named.contains(&it.name));
        let combined = all.iter().flat_map(|body| {
            values.clone().map(move |value| {
                let mut body = body.clone();
                body.insert(&known.name, value.name.clone());
                body
            })
        });
        all = combined.take(limits::BODIES + 1).collect();
    }
    all
}

/// A body with these values, and the default of every other trait.
pub(crate) fn numbered(pack: &Pack, when: &NameMap<Name>) -> Body {
    let (compiled, mut body) = (pack.compiled(), Body::default());
    for (name, value) in when.iter() {
        let Some(at) = compiled.trait_names.get(name) else { continue };
        body[at] = compiled.traits[at].names.get(value).unwrap_or(0) as u16;
    }
    body
}

/// Whether a body has every value that a condition asks for.
pub(crate) fn meets(body: &NameMap<Name>, condition: &NameMap<Name>) -> bool {
    condition.iter().all(|(name, value)| body.get(name) == Some(value))
}

/// Whether an item's `only` allows a body.
pub(crate) fn may_wear(only: &NameMap<Vec<Name>>, body: &NameMap<Name>) -> bool {
    body.iter().all(|(name, value)| only.get(name).is_none_or(|values| values.contains(value)))
}
