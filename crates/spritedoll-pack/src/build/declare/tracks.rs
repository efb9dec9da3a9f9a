//! Sockets, boxes and poses, all of which become tracks.

use std::collections::{BTreeMap, HashMap};

use spritedoll_import::read_points;
use spritedoll_manifest::Node;
use spritedoll_model::def::{Mark, Track};
use spritedoll_model::{Kind, Name};

use super::declared::{Declared, STEP};

use crate::build::playback::Clue;
use crate::build::sheets::pivot;
use crate::build::words::Scope;

/// The mark, or none, on each frame.
type Marks = Vec<Option<Mark>>;

/// A value, and what it is for.
type Scoped<T> = (Vec<Scope>, T);

pub(super) fn add_tracks(declared: &mut Declared<'_>) {
    let (mut all, mut clues, manifest) = (Vec::new(), Vec::new(), declared.manifest);
    for (name, node) in manifest.table("tracks") {
        let mut own = tracks(name, node, declared);
        // A track whose file is broken is still declared, so its users are not blamed as well.
        own.resize_with(own.len().max(1), || Track::new(name, []));
        all.append(&mut own);
    }
    let poses = manifest.table("poses").map(|(name, pose)| (name.into(), pose)).collect();
    for (action, node) in manifest.table("actions") {
        let Some(lists) = node.get("poses") else { continue };
        for (scopes, list) in leaves(lists, vec![Scope::of_action(&action.into())], declared) {
            for (place, marks) in places(list, scopes.len(), &poses, declared) {
                all.extend(scopes.iter().map(|scope| scope.clone().track(&place, marks.clone())));
            }
            clues.extend(scopes.iter().map(|scope| Clue::new(scope, list.items().len())));
        }
    }
    // Of two for one pose, the first is taken.
    declared.def.tracks.splice(..0, all);
    declared.clues.append(&mut clues);
}

/// The values at the ends of nested tables, and what the keys on the way to each mean.
fn leaves<'n>(node: &'n Node, outer: Vec<Scope>, declared: &Declared<'_>) -> Vec<Scoped<&'n Node>> {
    if !node.is_table() {
        return vec![(outer, node)];
    }
    node.entries().flat_map(|entry| leaves_under(entry, &outer, declared)).collect()
}

fn leaves_under<'n>(
    (key, node): (&str, &'n Node),
    scopes: &[Scope],
    declared: &Declared<'_>,
) -> Vec<Scoped<&'n Node>> {
    let words = &declared.words;
    let narrowed = if key == "always" { Some(scopes.to_vec()) } else { words.narrow(scopes, key) };
    let narrowed = declared.log.ok(narrowed.ok_or_else(|| words.not_a_key(node, key)));
    narrowed.map_or(Vec::new(), |scopes| leaves(node, scopes, declared))
}

/// The tracks of one name: those written in the manifest, then those in its file.
pub(crate) fn tracks(name: &str, node: &Node, declared: &Declared<'_>) -> Vec<Track> {
    let name = declared.log.declare(Kind::Socket, name, node);
    let mut lists = Vec::new();
    for entry in node.entries().filter(|(key, _)| !matches!(*key, "file" | "origin" | "at")) {
        for (scopes, list) in leaves_under(entry, &[Scope::default()], declared) {
            lists.push((scopes, list.items().iter().map(|it| mark(it, declared)).collect()));
        }
    }
    lists.extend(track_file(&name, node, declared).into_iter().flatten());
    let of_cell =
        || pivot(&[declared.manifest], declared.manifest.pair("cell").unwrap_or_default());
    let origin = if node.text("origin") == Some("cell") { of_cell() } else { [0, 0] };

    let mut tracks = Vec::new();
    for (scopes, mut marks) in lists {
        for mark in marks.iter_mut().flatten() {
            mark.position = [0, 1].map(|axis| mark.position[axis] - origin[axis]);
        }
        if declared.log.has_room(scopes.len() * marks.len(), node) {
            tracks.extend(scopes.into_iter().map(|scope| scope.track(&name, marks.clone())));
        }
    }
    tracks.iter_mut().for_each(|track| track.at = node.name("at"));
    tracks
}

fn track_file(name: &Name, node: &Node, declared: &Declared<'_>) -> Option<Vec<Scoped<Marks>>> {
    let written = node.get("file")?;
    let file = declared.files.file(written, written.as_text()?)?;
    let lists = declared.files.parse(&file, read_points)?;
    // One file may hold several tracks, each under its name.
    let is_named = |keys: &[String]| keys.iter().any(|key| *name == key.as_str());
    let is_shared = lists.iter().any(|list| is_named(&list.keys));
    let mut found = Vec::new();
    for list in lists.into_iter().filter(|list| !is_shared || is_named(&list.keys)) {
        let mut keys = list.keys.iter().filter(|key| *name != key.as_str());
        match keys.try_fold(vec![Scope::default()], |scopes, key| {
            declared.words.narrow(&scopes, key).ok_or(key)
        }) {
            Ok(scopes) => {
                found.push((scopes, list.points.iter().map(|p| p.map(Mark::new)).collect()))
            }
            Err(key) => {
                let mut problem = declared.words.not_a_key(written, key).warning();
                problem.message = format!("in \"{}\", {}", file.relative, problem.message);
                declared.log.add(problem);
            }
        }
    }
    Some(found)
}

/// `[x, y]`, `[x, y, width, height]`, `[]` for none, or a table.
fn mark(node: &Node, declared: &Declared<'_>) -> Option<Mark> {
    if node.is_list() {
        let numbers: Vec<i32> = node.wholes();
        let mut mark = Mark::new(*numbers.first_chunk()?);
        if let [_, _, width, height] = numbers[..] {
            mark.size = [width, height].map(i32::unsigned_abs);
        }
        return Some(mark);
    }
    let mut mark = Mark::new(node.pair("offset").unwrap_or_default());
    mark.size = node.pair("size").unwrap_or_default();
    mark.part = node.name("part");
    mark.flip = ['x', 'y'].map(|axis| node.text("flip").is_some_and(|flip| flip.contains(axis)));
    mark.depth = declared.depth_value(node);
    Some(mark)
}

/// Turns a pose for each frame into marks for each place, which `copies` tracks will each hold.
fn places(
    list: &Node,
    copies: usize,
    poses: &HashMap<Name, &Node>,
    declared: &Declared<'_>,
) -> BTreeMap<Name, Marks> {
    let (frames, log, mut places) = (list.items(), declared.log, BTreeMap::new());
    for (frame, written) in frames.iter().enumerate() {
        let Some(pose) = poses.get(&written.as_str().into()) else {
            let names = declared.manifest.table("poses").map(|(name, _)| name);
            log.unknown(written, "pose", written.as_str(), names);
            continue;
        };
        for (order, entry) in (0..).zip(pose.items()) {
            let Some(place) = log.needed(entry, "at", "this part has no place") else { continue };
            let place = log.declare(Kind::Socket, place.as_str(), pose);
            let cells = if places.contains_key(&place) { 1 } else { frames.len() * copies };
            if !log.has_room(cells, list) {
                return BTreeMap::new();
            }
            let mut mark = mark(entry, declared).unwrap_or_default();
            mark.depth = mark.depth.or((pose.items().len() > 1).then_some(order * STEP));
            places.entry(place).or_insert_with(|| vec![None; frames.len()])[frame] = Some(mark);
        }
    }
    places
}
