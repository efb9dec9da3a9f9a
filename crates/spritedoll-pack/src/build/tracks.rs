//! Sockets, boxes and poses, all of which become tracks.

use std::collections::{BTreeMap, HashMap};

use spritedoll_import::read_points;
use spritedoll_model::def::{Mark, Track};
use spritedoll_model::{Kind, Name};

use super::slots::STEP;
use super::words::Scope;
use super::{Builder, unknown};
use crate::manifest::Node;

/// The mark, or none, on each frame.
type Marks = Vec<Option<Mark>>;

pub(super) fn track(name: &Name, scope: Scope, marks: Marks) -> Track {
    let mut track = Track::new(name, []);
    (track.when, track.action, track.direction) = (scope.when, scope.action, scope.direction);
    track.marks = marks;
    track
}

impl Builder<'_> {
    pub(super) fn add_tracks(&mut self) {
        let inherited = std::mem::take(&mut self.out.def.tracks);
        for (name, node) in self.root.table("tracks") {
            let mut tracks = self.tracks(name, node);
            // A track whose file is broken is still declared, so its users are not blamed as well.
            tracks.resize_with(tracks.len().max(1), || Track::new(name, []));
            self.out.def.tracks.extend(tracks);
        }
        let poses: HashMap<Name, &Node> =
            self.root.table("poses").map(|(name, pose)| (name.into(), pose)).collect();
        for (action, node) in self.root.table("actions") {
            let Some(lists) = node.get("poses") else { continue };
            let scope = Scope { action: Some(action.into()), ..Scope::default() };
            for (scopes, list) in self.leaves(lists, vec![scope]) {
                self.add_poses(&action.into(), &scopes, list, &poses);
            }
        }
        // Of two for one pose, the first is taken.
        self.out.def.tracks.extend(inherited);
    }

    /// The values at the ends of nested tables, and what the keys on the way to each mean.
    fn leaves<'n>(&mut self, node: &'n Node, scopes: Vec<Scope>) -> Vec<(Vec<Scope>, &'n Node)> {
        if !node.is_table() {
            return vec![(scopes, node)];
        }
        node.entries().flat_map(|(key, inner)| self.leaves_under(key, inner, &scopes)).collect()
    }

    fn leaves_under<'n>(
        &mut self,
        key: &str,
        node: &'n Node,
        scopes: &[Scope],
    ) -> Vec<(Vec<Scope>, &'n Node)> {
        let narrowed =
            if key == "always" { Some(scopes.to_vec()) } else { self.words.narrow(scopes, key) };
        let narrowed = self.note(narrowed.ok_or_else(|| self.words.not_a_key(node, key)));
        narrowed.map_or(Vec::new(), |scopes| self.leaves(node, scopes))
    }

    /// The tracks of one name: those written in the manifest, then those in its file.
    pub(super) fn tracks(&mut self, name: &str, node: &Node) -> Vec<Track> {
        let name = self.declare(Kind::Socket, name, node);
        let mut lists = Vec::new();
        for (key, inner) in
            node.entries().filter(|(key, _)| !matches!(*key, "file" | "origin" | "at"))
        {
            for (scopes, list) in self.leaves_under(key, inner, &[Scope::default()]) {
                lists.push((scopes, list.items().iter().map(|mark| self.mark(mark)).collect()));
            }
        }
        lists.extend(self.track_file(&name, node).into_iter().flatten());
        let origin = match node.text("origin") {
            Some("cell") => {
                super::sheets::pivot(&[self.root], self.root.pair("cell").unwrap_or_default())
            }
            _ => [0, 0],
        };
        let mut tracks = Vec::new();
        for (scopes, mut marks) in lists {
            for mark in marks.iter_mut().flatten() {
                mark.position = [0, 1].map(|axis| mark.position[axis] - origin[axis]);
            }
            if self.count_cells((scopes.len() * marks.len()) as u64, node) {
                tracks.extend(scopes.into_iter().map(|scope| track(&name, scope, marks.clone())));
            }
        }
        tracks.iter_mut().for_each(|track| track.at = node.name("at"));
        tracks
    }

    fn track_file(&mut self, name: &Name, node: &Node) -> Option<Vec<(Vec<Scope>, Marks)>> {
        let written = node.get("file")?;
        let file = self.file(written, written.as_text()?)?;
        let lists = self.parse(&file, read_points)?;
        // One file may hold several tracks, each under its name.
        let is_named = |keys: &[String]| keys.iter().any(|key| *name == key.as_str());
        let is_shared = lists.iter().any(|list| is_named(&list.keys));
        let mut found = Vec::new();
        for list in lists.into_iter().filter(|list| !is_shared || is_named(&list.keys)) {
            let mut keys = list.keys.iter().filter(|key| *name != key.as_str());
            match keys.try_fold(vec![Scope::default()], |scopes, key| {
                self.words.narrow(&scopes, key).ok_or(key)
            }) {
                Ok(scopes) => {
                    found.push((scopes, list.points.iter().map(|p| p.map(Mark::new)).collect()))
                }
                Err(key) => {
                    let mut problem = self.words.not_a_key(written, key).warning();
                    problem.message = format!("in \"{}\", {}", file.relative, problem.message);
                    self.report(problem);
                }
            }
        }
        Some(found)
    }

    /// `[x, y]`, `[x, y, width, height]`, `[]` for none, or a table.
    fn mark(&mut self, node: &Node) -> Option<Mark> {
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
        mark.flip =
            ['x', 'y'].map(|axis| node.text("flip").is_some_and(|flip| flip.contains(axis)));
        mark.depth = self.depth_value(node);
        Some(mark)
    }

    /// Turns a pose for each frame into a track for each place.
    fn add_poses(
        &mut self,
        action: &Name,
        scopes: &[Scope],
        list: &Node,
        poses: &HashMap<Name, &Node>,
    ) {
        let frames = list.items();
        let mut places: BTreeMap<Name, Marks> = BTreeMap::new();
        for (frame, written) in frames.iter().enumerate() {
            let name = written.as_text().unwrap_or_default();
            let Some(pose) = poses.get(&name.into()) else {
                let remedy =
                    crate::names::nearest(name, self.root.table("poses").map(|(name, _)| name));
                self.report(written.error(
                    "unknown-name",
                    format!("unknown pose \"{name}\""),
                    remedy,
                ));
                continue;
            };
            for (order, entry) in (0..).zip(pose.items()) {
                let Some(place) = entry.text("at") else {
                    self.report(entry.error(
                        "missing-key",
                        "this part has no place",
                        "give it `at`",
                    ));
                    continue;
                };
                let place = self.declare(Kind::Socket, place, pose);
                let cells =
                    if places.contains_key(&place) { 1 } else { frames.len() * scopes.len() };
                if !self.count_cells(cells as u64, list) {
                    return;
                }
                let mut mark = self.mark(entry).unwrap_or_default();
                mark.depth = mark.depth.or((pose.items().len() > 1).then_some(order * STEP));
                places.entry(place).or_insert_with(|| vec![None; frames.len()])[frame] = Some(mark);
            }
        }
        for (place, marks) in places {
            let tracks = scopes.iter().map(|scope| track(&place, scope.clone(), marks.clone()));
            self.out.def.tracks.extend(tracks);
        }
        if let Some(at) = self.action_at(action) {
            let evidence = &mut self.layouts[at].evidence;
            scopes.iter().for_each(|scope| evidence.count(&scope.direction, frames.len() as u32));
        }
    }

    /// The tracks under `at`, less any that the pack lacks.
    pub(super) fn places(&mut self, rule: &Node) -> Vec<Name> {
        let mut places = Vec::new();
        for node in rule.list("at") {
            let name = node.as_text().unwrap_or_default();
            let known = self.out.def.tracks.iter().map(|track| &track.name);
            match known.clone().any(|known| *known == name) {
                true => places.push(name.into()),
                false => {
                    let names: std::collections::BTreeSet<&str> = known.map(Name::as_str).collect();
                    self.report(unknown(node, Kind::Socket, name, names));
                }
            }
        }
        places
    }
}
