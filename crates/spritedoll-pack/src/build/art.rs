//! The art that a rule finds inside an Aseprite file or an atlas.

use std::collections::BTreeMap;

use spritedoll_import::Tag;
use spritedoll_model::def::{Art, CellRef, Frames};

use super::document::{Content, Document, drawn_layers, frame_name, is_visible};
use super::rules::{Piece, Rule, is_loose};
use super::sheets::{art, loose_pivot, pivot};
use super::{Builder, composed};
use crate::names::{natural_key, unique};
use crate::pattern::{Captures, captured};
use crate::tree::Found;

impl Builder<'_> {
    pub(super) fn document_art(&mut self, rule: &Rule<'_>, file: &Found) -> Vec<Piece> {
        let Some(document) = self.document(file, rule.node) else { return Vec::new() };
        let pieces = match &document.content {
            Content::Layers(_) => self.layer_pieces(rule, &document, &file.captures),
            Content::Pages(_) => self.packed_pieces(rule, &document, &file.captures),
        };
        if pieces.iter().all(|piece| piece.art.is_empty()) {
            let tags: Vec<&str> =
                document.tags.iter().take(12).map(|tag| tag.name.as_str()).collect();
            let (what, remedy) = match pieces.is_empty() {
                true => ("layer or frame is chosen", "correct `inside`".to_owned()),
                false => (
                    "tag names an action",
                    format!("declare actions for its tags: {}", tags.join(", ")),
                ),
            };
            let message = format!("in \"{}\", no {what}", file.relative);
            self.report(rule.node.error("missing-art", message, remedy).warning());
        }
        pieces
    }

    fn layer_pieces(
        &mut self,
        rule: &Rule<'_>,
        document: &Document,
        so_far: &Captures,
    ) -> Vec<Piece> {
        let Content::Layers(file) = &document.content else { return Vec::new() };
        let own = rule.node.pair("pivot").or(document.pivot());
        let pivot = own.unwrap_or_else(|| loose_pivot(rule, document.size));
        let mut taken: BTreeMap<Captures, _> = BTreeMap::new();
        let mut pieces = Vec::new();
        for layer in drawn_layers(file) {
            let mut path: Vec<String> =
                file.ancestry(layer).map(|layer| composed(&layer.name)).collect();
            path.reverse();
            let names: Vec<&str> = path.iter().map(String::as_str).collect();
            let captures = match &rule.inside {
                Some(inside) => inside.capture(&names, so_far),
                None => is_visible(file, layer).then(|| so_far.clone()),
            };
            let Some(captures) = captures else { continue };
            if !self.count_cells(document.durations.len() as u64, rule.node) {
                break;
            }
            let cells = self.layer_cells(document, layer, rule.marking);
            // Layers that differ only by a placeholder, such as one for each body, are one layer.
            let order = unique("layer", taken.entry(captures.clone()).or_default());
            let name = order.strip_prefix("layer").unwrap_or_default().trim().into();
            let layer = Some((name, self.blend(document, file, layer)));
            let art = self.timeline_art(rule, document, &captures, &cells, pivot);
            pieces.push(Piece { captures, layer, art });
        }
        pieces
    }

    fn packed_pieces(
        &mut self,
        rule: &Rule<'_>,
        document: &Document,
        so_far: &Captures,
    ) -> Vec<Piece> {
        let usual = |size| match is_loose(rule.node) {
            true => loose_pivot(rule, size),
            false => pivot(&rule.levels, size),
        };
        if !self.count_cells(document.durations.len() as u64, rule.node) {
            return Vec::new();
        }
        let cells = self.packed_cells(document, rule.marking, rule.node.pair("pivot"), &usual);
        let piece = |captures, art| Piece { captures, layer: None, art };
        let Some(inside) = &rule.inside else {
            return vec![piece(
                so_far.clone(),
                self.timeline_art(rule, document, so_far, &cells, [0, 0]),
            )];
        };
        let names: Vec<String> = document.packed_frames().map(frame_name).collect();
        let mut groups: BTreeMap<Captures, Vec<usize>> = BTreeMap::new();
        for (at, (name, frame)) in names.iter().zip(document.packed_frames()).enumerate() {
            let matched =
                |name: &str| inside.capture(&name.split(['/', '\\']).collect::<Vec<_>>(), so_far);
            if let Some(captures) = matched(name).or_else(|| matched(&frame.name)) {
                groups.entry(captures).or_default().push(at);
            }
        }
        let mut pieces = Vec::new();
        for (captures, mut frames) in groups {
            frames.sort_by_cached_key(|&frame| natural_key(&names[frame]));
            let art =
                self.tag_art(rule, document, &captures, &[Tag::new("", frames)], &cells, [0, 0]);
            pieces.push(piece(captures, art));
        }
        pieces
    }

    /// Art for each tag that names an action or a direction, or else for the whole timeline.
    fn timeline_art(
        &mut self,
        rule: &Rule<'_>,
        document: &Document,
        captures: &Captures,
        cells: &[Option<CellRef>],
        pivot: [i32; 2],
    ) -> Vec<Art> {
        let art = self.tag_art(rule, document, captures, &document.tags, cells, pivot);
        let is_one_clip = document.tags.is_empty() || captured(captures, "action").is_some();
        if art.is_empty() && is_one_clip || is_loose(rule.node) {
            return self.tag_art(rule, document, captures, &[document.whole()], cells, pivot);
        }
        art
    }

    fn tag_art(
        &mut self,
        rule: &Rule<'_>,
        document: &Document,
        captures: &Captures,
        tags: &[Tag],
        cells: &[Option<CellRef>],
        pivot: [i32; 2],
    ) -> Vec<Art> {
        let mut all = Vec::new();
        for base in self.words.scopes(captures, rule.scope.clone()) {
            for tag in tags {
                let scopes = if tag.name.is_empty() {
                    vec![base.clone()]
                } else {
                    self.words.of_tag(&base, &tag.name)
                };
                if !self.count_cells((scopes.len() * tag.frames.len()) as u64, rule.node) {
                    return all;
                }
                let listed: Vec<Option<CellRef>> =
                    tag.frames.iter().map(|&frame| cells[frame]).collect();
                let first =
                    listed.iter().chain(cells).flatten().next().copied().unwrap_or_default();
                let frames = match is_loose(rule.node) {
                    true if rule.node.get("parts").is_some() => Frames::Parts,
                    true => Frames::Still(first.cell),
                    false => Frames::List(listed),
                };
                for scope in scopes.into_iter().filter(|scope| rule.allows(scope)) {
                    let action = scope.action.as_ref().and_then(|action| self.action_at(action));
                    if let Some(at) = action.filter(|_| !is_loose(rule.node)) {
                        let playback = document.playback(tag, self.default_playback());
                        self.layouts[at].tagged.get_or_insert(playback);
                        *self.layouts[at].votes.entry(tag.frames.len() as u32).or_default() += 1;
                    }
                    all.push(art(scope, first.sheet, frames.clone(), pivot));
                }
            }
        }
        all
    }
}
