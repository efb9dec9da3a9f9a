//! The art that a rule finds inside a layered file or an atlas.

use std::collections::{BTreeMap, HashMap};

use spritedoll_import::Tag;
use spritedoll_manifest::{Captures, Pattern, captured};
use spritedoll_model::def::{Art, CellRef, Frames, Track};

use super::numbering::hold_packed_frames;
use super::piece::Piece;
use super::rule::Rule;
use crate::build::documents::{Atlas, Cels, Runs, Stack, frame_name, is_origin};
use crate::build::names::{natural_key, unique};
use crate::build::playback::{Clue, default_playback};
use crate::build::sheets::{Sheets, is_loose};
use crate::build::words::Scope;
use crate::files::Found;

/// What a pattern captures from a layer's path, or else from that of a group that it shows in.
fn capture_layer(stack: &Stack, at: usize, inside: &Pattern, given: &Captures) -> Option<Captures> {
    let names = stack.path(at);
    let mut groups_up = 0..=stack.shown_in(at).count();
    groups_up.find_map(|up| inside.capture(&names[..names.len() - up], given))
}

pub(super) fn pieces(rule: &Rule<'_>, file: &Found, sheets: &mut Sheets<'_>) -> Vec<Piece> {
    let document = rule.declared.document(file, rule.node);
    let Some(document) = document.filter(|it| rule.has_room(it.durations.len())) else {
        return Vec::new();
    };
    let cels = Cels::new(&document, rule.marking, &rule.levels, sheets);

    let mut pieces = layer_pieces(rule, &cels, &file.captures, sheets);
    if let Some(atlas) = document.atlas().filter(|_| pieces.is_empty()) {
        pieces = frame_pieces(rule, &cels, atlas, &file.captures);
    }
    if pieces.iter().all(|piece| piece.art.is_empty()) {
        let tags: Vec<&str> = document.tags.iter().take(12).map(|tag| tag.name.as_str()).collect();
        let declare = format!("declare actions for its tags: {}", tags.join(", "));
        let (what, remedy) = match pieces.is_empty() {
            true => ("layer or frame is chosen", "correct `inside` or `exclude`"),
            false => ("tag names an action", declare.as_str()),
        };
        let message = format!("in \"{}\", no {what}", file.relative);
        rule.declared.log.warn(rule.node, "missing-art", message, remedy);
    }
    pieces
}

fn layer_pieces(
    rule: &Rule<'_>,
    cels: &Cels<'_>,
    so_far: &Captures,
    sheets: &mut Sheets<'_>,
) -> Vec<Piece> {
    let (document, stack) = (cels.document, &cels.document.stack);
    let is_split = document.atlas().is_none() || stack.layers.len() > 1;
    let mut chosen: BTreeMap<Captures, Vec<usize>> = BTreeMap::new();
    for layer in cels.layers() {
        let captures = match &rule.inside {
            Some(inside) => capture_layer(stack, layer, inside, so_far).filter(|_| is_split),
            None => stack.is_visible(layer).then(|| so_far.clone()),
        };
        captures.into_iter().for_each(|it| chosen.entry(it).or_default().push(layer));
    }
    let carried = cels.carried_by(&Vec::from_iter(chosen.values().flatten().copied()));
    chosen.values_mut().for_each(|layers| layers.retain(|at| !carried.contains(at)));
    let mut chosen = Vec::from_iter(chosen.into_iter().filter(|(_, layers)| !layers.is_empty()));
    chosen.sort_by_key(|(_, layers)| layers[0]);
    let mut pieces = Vec::new();
    for (captures, layers) in chosen {
        document.report_z_indexes(&layers, rule.declared.log);
        let tags = Vec::from_iter(0..document.tags.len());
        let runs = runs(rule, cels, &captures, &tags, document.whole());
        let (mut tracks, mut clues) = (slice_tracks(rule, cels, &runs), clues(rule, cels, &runs));
        // Layers that differ only by a placeholder, such as one for each body, are one layer.
        let mut taken = HashMap::new();
        for part in cels.parts(&layers, stack.must_flatten(&layers), rule.declared.log) {
            let order = unique("layer", &mut taken);
            let name = order.strip_prefix("layer").unwrap_or_default().trim().into();
            let cells = cels.layer_cells(&part, sheets);
            pieces.push(Piece {
                captures: captures.clone(),
                layer: is_split.then_some((name, part.blend)),
                art: run_art(rule, cels, &runs, &cells),
                tracks: std::mem::take(&mut tracks),
                clues: std::mem::take(&mut clues),
            });
        }
    }
    pieces
}

/// Sorts an atlas's frames by what `inside` captures from their names.
fn frame_pieces(rule: &Rule<'_>, cels: &Cels<'_>, atlas: &Atlas, so_far: &Captures) -> Vec<Piece> {
    let Some(inside) = &rule.inside else { return Vec::new() };
    let counts_frames = rule.counts_frames();
    let names: Vec<String> = atlas.frames.iter().map(|(frame, _)| frame_name(frame)).collect();
    let mut groups: BTreeMap<Captures, Vec<usize>> = BTreeMap::new();
    for (at, (name, (frame, _))) in names.iter().zip(&atlas.frames).enumerate() {
        let matched =
            |name: &str| inside.capture(&name.split(['/', '\\']).collect::<Vec<_>>(), so_far);
        if let Some(mut captures) = matched(name).or_else(|| matched(&frame.name))
            && !cels.excludes(name)
            && !cels.excludes(&frame.name)
        {
            captures.retain(|(name, _)| !counts_frames || name != "frame");
            groups.entry(captures).or_default().push(at);
        }
    }
    let mut tags_on = vec![Vec::new(); cels.document.durations.len()];
    for (at, tag) in cels.document.tags.iter().enumerate() {
        tag.frames.iter().for_each(|&step| tags_on[step].push(at));
    }
    let mut cells = vec![None; tags_on.len()];
    let mut pieces = Vec::new();
    for (captures, mut frames) in groups {
        frames.sort_by_cached_key(|&frame| natural_key(&names[frame]));
        let steps: Vec<usize> = frames.iter().map(|&at| atlas.frames[at].1).collect();
        steps.iter().zip(frames).for_each(|(&step, at)| cells[step] = cels.packed[at]);
        // Tags count only where the names leave the action open, and some tag names one.
        let mut tags = Vec::from_iter(steps.iter().flat_map(|&step| tags_on[step].clone()));
        tags.sort_unstable();
        tags.dedup();
        let names_action = |&at: &usize| {
            let scopes =
                rule.declared.words.of_tag(&Scope::default(), &cels.document.tags[at].name);
            scopes.iter().any(|scope| scope.action.is_some())
        };
        if captured(&captures, "action").is_some() || !tags.iter().any(names_action) {
            tags.clear();
        }
        let runs = runs(rule, cels, &captures, &tags, Tag::new("", steps.clone()));
        let (art, tracks) = (run_art(rule, cels, &runs, &cells), slice_tracks(rule, cels, &runs));
        pieces.push(Piece { captures, layer: None, art, tracks, clues: clues(rule, cels, &runs) });
        steps.into_iter().for_each(|step| cells[step] = None);
    }
    pieces
}

/// A run for each of these tags that names an action or a direction, or else the `whole`.
fn runs(rule: &Rule<'_>, cels: &Cels<'_>, captures: &Captures, tags: &[usize], whole: Tag) -> Runs {
    let mut all = Vec::new();
    for base in rule.declared.words.scopes(captures, rule.scope.clone()) {
        let tagged = tags.iter().map(|&at| cels.document.tags[at].frames.len()).sum();
        if !rule.has_room(whole.frames.len() + usize::max(tagged, 1)) {
            break;
        }
        let is_one_run = tags.is_empty() || is_loose(rule.node);
        let scopes =
            || cels.document.tag_scopes(tags, &base, &rule.declared.words, rule.declared.log);
        let runs = if is_one_run { Vec::new() } else { scopes() };
        let is_whole = runs.is_empty() && (is_one_run || base.action.is_some());
        all.extend(runs.into_iter().chain(is_whole.then(|| (whole.clone(), base))));
    }
    all.retain(|(_, scope)| rule.allows(scope));
    for (tag, scope) in all.iter_mut().filter(|_| !is_loose(rule.node)) {
        hold_packed_frames(rule, cels.document, tag, scope);
    }
    all
}

fn run_art(rule: &Rule<'_>, cels: &Cels<'_>, runs: &Runs, cells: &[Option<CellRef>]) -> Vec<Art> {
    let any = cells.iter().flatten().next().copied().unwrap_or_default();
    let mut all = Vec::new();
    for (tag, scope) in runs {
        if !rule.has_room(tag.frames.len()) {
            break;
        }
        let listed: Vec<Option<CellRef>> = tag.frames.iter().map(|&step| cells[step]).collect();
        let first = listed.iter().flatten().next().copied().unwrap_or(any);
        let frames = match is_loose(rule.node) {
            true if rule.node.has("parts") => Frames::Parts,
            true => Frames::Still(first.cell),
            false => Frames::List(listed),
        };
        all.push(scope.clone().art(first.sheet, frames, cels.pivots.origin(0)));
    }
    all
}

/// The slices as an item's own tracks, less those that the manifest gives the whole pack.
fn slice_tracks(rule: &Rule<'_>, cels: &Cels<'_>, runs: &Runs) -> Vec<Track> {
    let mut all = Vec::new();
    for slice in cels.document.slices.iter().filter(|slice| !is_origin(&slice.name)) {
        for (name, marks) in cels.slice_marks(slice, rule.declared.log) {
            if rule.declared.def.tracks.iter().any(|track| track.name == name.as_str()) {
                continue;
            }
            for (tag, scope) in runs {
                if !rule.has_room(tag.frames.len()) {
                    return all;
                }
                let shown =
                    tag.frames.iter().take(if is_loose(rule.node) { 1 } else { usize::MAX });
                let marks = shown.map(|&step| marks[step].clone()).collect();
                let mut track = scope.clone().track(&name.as_str().into(), marks);
                track.at = rule.places.first().cloned();
                all.push(track);
            }
        }
    }
    all
}

fn clues(rule: &Rule<'_>, cels: &Cels<'_>, runs: &Runs) -> Vec<Clue> {
    let timed = runs.iter().filter(|_| !is_loose(rule.node));
    let usual = default_playback(rule.declared.manifest);
    timed.map(|(tag, scope)| cels.document.clue(tag, scope, usual.clone())).collect()
}
