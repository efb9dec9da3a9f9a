use std::collections::BTreeSet;

use spritedoll_manifest::{Accepts, Node, Pattern, PatternCache};
use spritedoll_model::def::{Blend, ItemLayer, LayerChannel, Mask, MissingFrames};
use spritedoll_model::{Kind, Name};

use crate::build::declare::{Declared, layer_channels};
use crate::build::sheets::{Marking, is_loose, saying};
use crate::build::words::Scope;
use crate::files::Found;

/// A slot's own `files`, or an entry of `layers`.
pub(crate) struct Rule<'a> {
    pub declared: &'a Declared<'a>,

    pub node: &'a Node,
    /// Where to look for how sheets are cut: the rule, its slot, then the top of the manifest.
    pub levels: Vec<&'a Node>,
    pub slot: Option<Name>,
    /// What every layer that it makes starts from.
    pub layer: ItemLayer,
    pub scope: Scope,
    pub actions: Vec<Name>,
    pub directions: Vec<Name>,
    pub contains: Vec<Name>,
    pub rows: Option<Vec<Name>>,
    pub places: Vec<Name>,
    pub inside: Option<Pattern>,
    pub marking: Marking<'a>,
}

impl<'a> Rule<'a> {
    pub(super) fn new(
        node: &'a Node,
        slot: Option<Name>,
        of_slot: Option<&'a Node>,
        declared: &'a Declared<'a>,
    ) -> Self {
        let cutting_slot = of_slot.filter(|slot| !is_loose(slot));
        let levels =
            Vec::from_iter([node].into_iter().chain(cutting_slot).chain([declared.manifest]));
        let mut layer = layer(node, slot.as_ref(), of_slot, declared);
        layer.missing_frames = levels.iter().find_map(|it| missing_frames(it)).unwrap_or_default();
        let mut rule = Self {
            rows: saying(&levels, "rows").map(|it| declared.select(Kind::Direction, it, "rows")),
            scope: Scope { when: node.name_map("when"), ..Scope::default() },
            actions: declared.select(Kind::Action, node, "actions"),
            directions: declared.select(Kind::Direction, node, "directions"),
            contains: declared.select(Kind::Action, node, "contains"),
            places: places(node, declared),
            inside: None,
            marking: Marking::new(&levels, declared.log),
            declared,
            node,
            levels,
            slot,
            layer,
        };
        rule.inside = node.get("inside").and_then(|it| rule.pattern(it, &mut PatternCache::new()));
        rule
    }

    /// `cache` is shared among the rules that have the same [templates](Self::templates).
    pub(super) fn pattern(&self, written: &Node, cache: &mut PatternCache) -> Option<Pattern> {
        let accepts = |name: &str| self.declared.words.accepts(name, &self.templates());
        self.declared.files.valid(written, Pattern::parse(written.as_str(), &accepts, cache))
    }

    pub(super) fn image_size(&self, file: &Found) -> Option<[u32; 2]> {
        self.declared.files.image_size(file, self.node)
    }

    pub(crate) fn cell(&self) -> Option<[u32; 2]> {
        self.levels.iter().find_map(|level| level.pair("cell"))
    }

    /// Whether its `actions` and `directions` leave anything of a scope.
    pub(crate) fn allows(&self, scope: &Scope) -> bool {
        let allows = |only: &[Name], name: &Option<Name>| {
            only.is_empty() || name.as_ref().is_none_or(|name| only.contains(name))
        };
        allows(&self.actions, &scope.action) && allows(&self.directions, &scope.direction)
    }

    pub(super) fn finds_items(&self, pattern: &Pattern) -> bool {
        pattern.has("item") || self.node.text("item").is_some_and(|item| item.contains('{'))
    }

    /// The names that it makes up, whose placeholders may match anything.
    pub(super) fn templates(&self) -> String {
        [self.node.text("item"), self.node.text("name")].map(Option::unwrap_or_default).concat()
    }

    /// Whether `{frame}` is a frame's number, rather than a trait or a part of a name.
    pub(super) fn counts_frames(&self) -> bool {
        matches!(self.declared.words.accepts("frame", &self.templates()), Ok(Accepts::Digits))
    }

    /// Counts cells toward the pack's limit, and says whether they are within it.
    pub(super) fn has_room(&self, cells: usize) -> bool {
        self.declared.log.has_room(cells, self.node)
    }
}

pub(crate) fn missing_frames(node: &Node) -> Option<MissingFrames> {
    Some(match node.text("missing_frames")? {
        "hold" => MissingFrames::Hold,
        "loop" => MissingFrames::Loop,
        _ => MissingFrames::Blank,
    })
}

fn layer(
    node: &Node,
    slot: Option<&Name>,
    of_slot: Option<&Node>,
    declared: &Declared<'_>,
) -> ItemLayer {
    let mut layer = ItemLayer::default();
    (layer.name, layer.opacity) = (node.name("name").unwrap_or_default(), node.whole("opacity"));
    layer.blend =
        if node.text("blend") == Some("multiply") { Blend::Multiply } else { Blend::Normal };
    let depth = slot.and_then(|slot| declared.slot(slot)).map(|slot| slot.depth.clone());
    layer.depth = declared.depth(node, &depth.unwrap_or_default());
    if let Some(key) = ["keeps", "erases"].into_iter().find(|key| node.has(key)) {
        let mut mask = Mask::default();
        (mask.slots, mask.keep) = (declared.select(Kind::Slot, node, key), key == "keeps");
        layer.mask = Some(mask);
        if layer.name.is_empty() {
            layer.name = "mask".into();
        }
    } else if let Some(channels) =
        node.get("channels").or(of_slot.and_then(|it| it.get("channels")))
    {
        layer.channels = layer_channels(channels, &declared.def, declared.log);
    } else {
        layer.channels = inherited_channels(slot, declared);
    }
    layer
}

/// The channels that most of the bundle's items in a slot have, for a rule that names none.
fn inherited_channels(slot: Option<&Name>, declared: &Declared<'_>) -> Vec<LayerChannel> {
    let items = declared.def.items[..declared.inherited].iter();
    let layers = items.filter(|it| Some(&it.slot) == slot).filter_map(|it| it.layers.first());
    let mut uses: Vec<(&[LayerChannel], usize)> = Vec::new();
    for layer in layers {
        match uses.iter_mut().find(|(channels, _)| *channels == layer.channels) {
            Some((_, count)) => *count += 1,
            None => uses.push((&layer.channels, 1)),
        }
    }
    let commonest = uses.into_iter().rev().max_by_key(|&(_, count)| count);
    commonest.map_or(Vec::new(), |(channels, _)| channels.to_vec())
}

/// The tracks under `at`, less any that the pack lacks.
fn places(rule: &Node, declared: &Declared<'_>) -> Vec<Name> {
    let known = declared.def.tracks.iter().map(|track| &track.name);
    let is_known = |node: &&Node| {
        let is_known = known.clone().any(|name| *name == node.as_str());
        if !is_known {
            let names = BTreeSet::from_iter(known.clone().map(Name::as_str));
            declared.log.unknown(node, Kind::Socket, node.as_str(), names);
        }
        is_known
    };
    rule.list("at").iter().filter(is_known).map(|node| node.as_str().into()).collect()
}
