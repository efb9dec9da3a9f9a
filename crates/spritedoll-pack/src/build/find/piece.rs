use spritedoll_manifest::path::stem;
use spritedoll_manifest::{Captures, Node, captured, fill};
use spritedoll_model::Name;
use spritedoll_model::def::{Art, Blend, ItemLayer, Track};

use super::rule::Rule;
use crate::build::playback::Clue;
use crate::files::Found;

/// Art for one layer, as one file gives it.
#[derive(Default)]
pub(super) struct Piece {
    pub captures: Captures,
    /// For a document's layer, its name and how it blends.
    pub layer: Option<(Name, Blend)>,
    pub art: Vec<Art>,
    pub tracks: Vec<Track>,
    pub clues: Vec<Clue>,
}

/// What one rule makes of one file, for one item.
pub(crate) struct FoundArt {
    /// As the file or the rule spells it.
    pub item: String,
    pub slot: Name,
    /// One for each track that places it, or else one.
    pub layers: Vec<ItemLayer>,
    pub tracks: Vec<Track>,
    pub clues: Vec<Clue>,
    pub rule: Node,
    /// From the art folder.
    pub file: String,
}

impl Piece {
    /// Says whose it is.
    pub(super) fn for_item(self, rule: &Rule<'_>, file: &Found) -> Option<FoundArt> {
        let Self { captures, layer: of_file, art, tracks, clues } = self;
        let found = captured(&captures, "slot")
            .and_then(|it| rule.declared.words.slots.meanings(it).first());
        let Some(slot) = found.or(rule.slot.as_ref()).cloned() else {
            let remedy = "give it `slot`, or put {slot} in its pattern";
            rule.declared.log.error(rule.node, "missing-key", "this layer has no slot", remedy);
            return None;
        };
        let item = match (rule.node.text("item"), captured(&captures, "item")) {
            (Some(template), _) => fill(template, &captures),
            (None, Some(name)) => name.to_owned(),
            // Files told apart only by body, action or direction are one item, named for its slot.
            (None, None) if !captures.is_empty() => slot.to_string(),
            (None, None) => stem(&file.relative).to_owned(),
        };
        let mut layer = rule.layer.clone();
        let name = captured(&captures, "layer").map(str::to_owned);
        layer.name = name.unwrap_or_else(|| fill(&layer.name, &captures)).into();
        if let Some((name, blend)) = of_file {
            layer.name = format!("{} {name}", layer.name).trim().into();
            layer.blend = if rule.node.has("blend") { layer.blend } else { blend };
        }
        let art = limited(art, &rule.actions, |art| &mut art.action);
        layer.art = limited(art, &rule.directions, |art| &mut art.direction);
        rule.has_room(layer.art.len() * rule.places.len().max(1)).then_some(())?;
        let (layers, file) = (placed(layer, &rule.places), file.relative.clone());
        Some(FoundArt { item, slot, layers, tracks, clues, rule: rule.node.clone(), file })
    }
}

/// A layer on each of some tracks.
fn placed(layer: ItemLayer, places: &[Name]) -> Vec<ItemLayer> {
    let on = |place: &Name| {
        let mut layer = layer.clone();
        if places.len() > 1 {
            layer.name = format!("{} {place}", layer.name).trim().into();
        }
        layer.art.iter_mut().for_each(|art| art.at = Some(place.clone()));
        layer
    };
    if places.is_empty() { vec![layer] } else { places.iter().map(on).collect() }
}

/// Keeps the art for some actions or directions; art for any is repeated for each of them.
fn limited(all: Vec<Art>, names: &[Name], field: fn(&mut Art) -> &mut Option<Name>) -> Vec<Art> {
    if names.is_empty() {
        return all;
    }
    let mut kept = Vec::new();
    for mut art in all {
        let own = field(&mut art).clone();
        for name in names.iter().filter(|name| own.as_ref().is_none_or(|own| own == *name)) {
            *field(&mut art) = Some(name.clone());
            kept.push(art.clone());
        }
    }
    kept
}
