//! Runs the patterns that find items, and files their art under item and layer.

use std::collections::HashSet;

use spritedoll_model::def::{Art, Blend, Item, ItemLayer, Mask, MissingFrames, Track};
use spritedoll_model::{Kind, Name};

use super::marking::Marking;
use super::words::{Scope, name_map};
use super::{Builder, bad_pattern, unknown};
use crate::manifest::Node;
use crate::path::{is_document, is_image, stem};
use crate::pattern::{Captures, Pattern, captured, fill};
use crate::tree::Found;

/// A slot's own `files`, or an entry of `layers`.
pub(super) struct Rule<'a> {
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

impl Rule<'_> {
    pub(super) fn cell(&self) -> Option<[u32; 2]> {
        self.levels.iter().find_map(|level| level.pair("cell"))
    }

    /// Whether its `actions` and `directions` leave anything of a scope.
    pub(super) fn allows(&self, scope: &Scope) -> bool {
        let allows = |only: &[Name], name: &Option<Name>| {
            only.is_empty() || name.as_ref().is_none_or(|name| only.contains(name))
        };
        allows(&self.actions, &scope.action) && allows(&self.directions, &scope.direction)
    }

    fn finds_items(&self, pattern: &Pattern) -> bool {
        pattern.has("item") || self.node.text("item").is_some_and(|item| item.contains('{'))
    }

    pub(super) fn templates(&self) -> String {
        templates(self.node)
    }
}

/// The names that a rule makes up, whose placeholders may match anything.
fn templates(rule: &Node) -> String {
    [rule.text("item"), rule.text("name")].map(Option::unwrap_or_default).concat()
}

/// Whether a rule's files are pictures or parts rather than grids of frames.
pub(super) fn is_loose(node: &Node) -> bool {
    node.flag("still") == Some(true)
        || node.get("parts").is_some() && node.flag("parts") != Some(false)
}

pub(super) fn missing_frames(node: &Node) -> Option<MissingFrames> {
    Some(match node.text("missing_frames")? {
        "hold" => MissingFrames::Hold,
        "loop" => MissingFrames::Loop,
        _ => MissingFrames::Blank,
    })
}

/// Art for one layer, as one file gives it.
pub(super) struct Piece {
    pub captures: Captures,
    /// For an Aseprite layer, its name and how it blends.
    pub layer: Option<(Name, Blend)>,
    pub art: Vec<Art>,
    pub tracks: Vec<Track>,
}

impl<'a> Builder<'a> {
    pub(super) fn add_art(&mut self) {
        let slots: Vec<(&str, &Node)> = self.root.table("slots").collect();
        let mut rules = Vec::new();
        for node in self.root.list("layers") {
            let slot = node.name("slot");
            if let Some(name) = slot.as_ref().filter(|name| self.slot(name).is_none()) {
                let names = self.words.slots.names.iter().map(Name::as_str);
                self.report(unknown(node.get("slot").unwrap_or(node), Kind::Slot, name, names));
                continue;
            }
            if node.get("files").is_none() {
                self.report(node.error(
                    "missing-key",
                    "this layer names no files",
                    "give it `files`",
                ));
            }
            let of_slot =
                slots.iter().find(|(name, _)| slot.as_ref().is_some_and(|slot| slot == name));
            rules.push(self.rule(node, slot, of_slot.map(|(_, node)| *node)));
        }
        for (name, node) in slots.into_iter().filter(|(_, node)| node.get("files").is_some()) {
            let mut rule = self.rule(node, Some(name.into()), None);
            // The depth belongs to the slot, so that a pose can still override it.
            rule.layer.depth = None;
            rules.push(rule);
        }
        if rules.iter().any(|rule| rule.layer.missing_frames == MissingFrames::Hold) {
            self.survey_numbers(&rules);
        }
        let mut claimed = self.find_copies();
        rules.iter().for_each(|rule| self.run(rule, &mut claimed));
        for item in &mut self.out.def.items {
            item.layers.sort_by_key(|layer| !layer.name.is_empty());
        }
    }

    pub(super) fn rule(
        &mut self,
        node: &'a Node,
        slot: Option<Name>,
        of_slot: Option<&'a Node>,
    ) -> Rule<'a> {
        let mut levels = vec![node];
        levels.extend(of_slot.filter(|slot| !is_loose(slot)));
        levels.push(self.root);
        let mut layer = ItemLayer::default();
        layer.name = node.name("name").unwrap_or_default();
        layer.missing_frames = levels.iter().find_map(|it| missing_frames(it)).unwrap_or_default();
        layer.opacity = node.whole("opacity");
        layer.blend =
            if node.text("blend") == Some("multiply") { Blend::Multiply } else { Blend::Normal };
        let depth = slot.as_ref().and_then(|slot| self.slot(slot)).map(|slot| slot.depth.clone());
        layer.depth = self.depth(node, &depth.unwrap_or_default());
        if let Some(key) = ["keeps", "erases"].into_iter().find(|key| node.get(key).is_some()) {
            let mut mask = Mask::default();
            (mask.slots, mask.keep) = (self.select(Kind::Slot, node, key), key == "keeps");
            layer.mask = Some(mask);
            if layer.name.is_empty() {
                layer.name = "mask".into();
            }
        } else if let Some(channels) =
            node.get("channels").or(of_slot.and_then(|slot| slot.get("channels")))
        {
            layer.channels = self.layer_channels(channels);
        } else {
            layer.channels = self.base_channels(slot.as_ref());
        }
        let with_rows = levels.iter().find(|level| level.get("rows").is_some());
        Rule {
            rows: with_rows.map(|level| self.select(Kind::Direction, level, "rows")),
            scope: Scope { when: name_map(node, "when"), ..Scope::default() },
            actions: self.select(Kind::Action, node, "actions"),
            directions: self.select(Kind::Direction, node, "directions"),
            contains: self.select(Kind::Action, node, "contains"),
            places: self.places(node),
            inside: node.get("inside").and_then(|inside| self.pattern(inside, node)),
            marking: self.marking(&levels),
            node,
            levels,
            slot,
            layer,
        }
    }

    pub(super) fn pattern(&mut self, written: &Node, rule: &Node) -> Option<Pattern> {
        let free = templates(rule);
        let accepts = |name: &str| self.words.accepts(name, &free);
        let compiled = self.compiled.entry(free.clone()).or_default();
        let parsed = Pattern::parse_sharing(written.as_text()?, &accepts, compiled);
        self.note(parsed.map_err(|remedy| bad_pattern(written, remedy)))
    }

    /// Art that holds its frames is timed by other art, which a later rule may find.
    fn survey_numbers(&mut self, rules: &[Rule<'a>]) {
        let reported = self.out.problems.len();
        for rule in rules {
            if !self.words.counts_frames(&rule.templates()) {
                continue;
            }
            for written in rule.node.list("files") {
                let pattern = self.pattern(written, rule.node).filter(|it| it.has("frame"));
                let Some(pattern) = pattern else { continue };
                let files = self.files_of(rule, written, &pattern);
                self.sources(rule, files);
            }
        }
        self.numberings.rewind();
        self.out.problems.truncate(reported);
    }

    fn files_of(&mut self, rule: &Rule<'a>, written: &Node, pattern: &Pattern) -> Vec<Found> {
        let mut files = self.find(written, pattern);
        if files.is_empty() {
            self.report_no_match(written, rule.finds_items(pattern));
        }
        rule.marking.drop_sidecars(&mut files);
        // Engines leave files such as `cap.png.import` beside art.
        if written.as_text().is_some_and(|text| text.ends_with('*')) {
            files.retain(|file| is_image(&file.path) || is_document(&file.path));
        }
        files.retain(|file| {
            let scopes = self.words.scopes(&file.captures, Scope::default());
            scopes.iter().any(|scope| rule.allows(scope))
        });
        let excluded = self.globs(rule.node.list("exclude"));
        files.retain(|file| !excluded.iter().any(|pattern| pattern.covers(&file.relative)));
        files
    }

    fn run(&mut self, rule: &Rule<'a>, claimed: &mut HashSet<String>) {
        for written in rule.node.list("files") {
            let Some(pattern) = self.pattern(written, rule.node) else { continue };
            let finds_items = rule.finds_items(&pattern);
            let mut files = self.files_of(rule, written, &pattern);
            // One file may hold the parts, or the layers, of several slots.
            let is_shared = rule.node.get("parts").is_some() || rule.inside.is_some();
            if !is_shared {
                files.retain(|file| claimed.insert(file.relative.clone()) || !finds_items);
            }
            for source in self.sources(rule, files) {
                let file = source.first();
                let pieces = match is_document(&file.path) {
                    true => self.document_art(rule, file),
                    false => self.sheet_art(rule, &source).into_iter().collect(),
                };
                pieces.into_iter().for_each(|piece| self.add_piece(rule, file, piece));
            }
        }
    }

    fn add_piece(&mut self, rule: &Rule<'a>, file: &Found, mut piece: Piece) {
        let captures = &piece.captures;
        let found =
            captured(captures, "slot").and_then(|slot| self.words.slots.meanings(slot).first());
        let Some(slot) = found.or(rule.slot.as_ref()).cloned() else {
            let remedy = "give it `slot`, or put {slot} in its pattern";
            return self.report(rule.node.error("missing-key", "this layer has no slot", remedy));
        };
        let name = match (rule.node.text("item"), captured(captures, "item")) {
            (Some(template), _) => fill(template, captures),
            (None, Some(name)) => name.to_owned(),
            // Files told apart only by body, action or direction are one item, named for its slot.
            (None, None) if !captures.is_empty() => slot.to_string(),
            (None, None) => stem(&file.relative).to_owned(),
        };
        let Some(at) = self.item_in(&name, &slot, rule.node, file) else { return };
        let mut template = rule.layer.clone();
        template.name = captured(captures, "layer")
            .map_or_else(|| fill(&template.name, captures), str::to_owned)
            .into();
        if let Some((name, blend)) = piece.layer {
            template.name = format!("{} {name}", template.name).trim().into();
            template.blend = if rule.node.get("blend").is_some() { template.blend } else { blend };
        }
        piece.art = limited(piece.art, &rule.actions, |art| &mut art.action);
        piece.art = limited(piece.art, &rule.directions, |art| &mut art.direction);
        if !self.count_cells((piece.art.len() * rule.places.len().max(1)) as u64, rule.node) {
            return;
        }
        if template.missing_frames != MissingFrames::Blank {
            for action in
                piece.art.iter().filter_map(|art| self.action_places.get(art.action.as_ref()?))
            {
                self.layouts[*action].evidence.is_uneven = true;
            }
        }
        self.out.def.items[at].tracks.extend(piece.tracks);
        let layers = &mut self.out.def.items[at].layers;
        for place in rule.places.iter().map(Some).chain(rule.places.is_empty().then_some(None)) {
            let mut layer = template.clone();
            if let Some(place) = place.filter(|_| rule.places.len() > 1) {
                layer.name = format!("{} {place}", layer.name).trim().into();
            }
            let at = form_of(layers, layer);
            layers[at].art.extend(piece.art.iter().cloned().map(|mut art| {
                art.at = place.cloned();
                art
            }));
        }
    }

    /// The position of the item of this name, which is added if it is new.
    fn item_in(&mut self, written: &str, slot: &Name, node: &Node, file: &Found) -> Option<usize> {
        let name = self.declare(Kind::Item, written, node);
        let Some(&at) = self.items.get(&name) else {
            return Some(self.push_item(Item::new(name, slot)));
        };
        let known = &self.out.def.items[at];
        let (other, other_slot, path) = (known.name.clone(), known.slot.clone(), &file.relative);
        if other_slot != *slot {
            let message = format!(
                "item \"{name}\" is found in both slot \"{other_slot}\" and slot \"{slot}\""
            );
            let remedy =
                "narrow a pattern, use `exclude`, or name them apart with `item = \"{item} hat\"`";
            self.report(node.error("name-collision", message, remedy));
            return None;
        }
        if other.as_str() != written && self.respelled.insert(name) {
            let message = format!(
                "\"{written}\" in \"{path}\" and \"{other}\" differ only in letter case, so they are one item"
            );
            self.report(
                node.error("name-collision", message, "spell them alike, or rename one").warning(),
            );
        }
        Some(at)
    }

    pub(super) fn push_item(&mut self, item: Item) -> usize {
        self.items.insert(item.name.clone(), self.out.def.items.len());
        self.out.def.items.push(item);
        self.out.def.items.len() - 1
    }
}

/// The position of the layer to add art to. Where a rule draws a known layer differently, as with
/// another source ramp, that is a further form of it.
fn form_of(layers: &mut Vec<ItemLayer>, mut layer: ItemLayer) -> usize {
    let Some(last) = layers.iter().rposition(|known| known.name == layer.name) else {
        layers.push(layer);
        return layers.len() - 1;
    };
    let known = &layers[last];
    if layer.channels.is_empty() && layer.mask.is_none() {
        layer.channels.clone_from(&known.channels);
    }
    if (&known.channels, &known.depth, &known.mask, known.opacity, known.blend)
        == (&layer.channels, &layer.depth, &layer.mask, layer.opacity, layer.blend)
        && known.missing_frames == layer.missing_frames
    {
        return last;
    }
    layer.alternative = true;
    layers.insert(last + 1, layer);
    last + 1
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
