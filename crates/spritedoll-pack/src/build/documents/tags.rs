//! What a document's tags mean, and how they play.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use spritedoll_import::{Tag, TagDirection};
use spritedoll_manifest::composed;
use spritedoll_model::def::{FrameEvent, Mode, Playback, Timing};

use super::document::Document;
use crate::build::names::natural_key;
use crate::build::playback::{Clue, Tagged};
use crate::build::words::{Scope, Words};
use crate::log::Log;

/// Runs of a document's steps, each with the art that it is.
pub(crate) type Runs = Vec<(Tag, Scope)>;

/// A tag's name and frames, as Aseprite's timeline numbers them.
fn described(tag: &Tag) -> String {
    let [first, last] = [0, tag.frames.len() - 1].map(|at| tag.frames[at] + 1);
    format!("\"{}\" (frames {first} to {last})", tag.name)
}

/// Makes `walk` of `walk1`, `walk2` and so on, each of at most so many frames, if the manifest
/// asks for that name and for none of theirs.
pub(super) fn join_numbered(tags: &mut Vec<Tag>, longest: usize, is_asked: impl Fn(&str) -> bool) {
    let mut families: BTreeMap<&str, Vec<&Tag>> = BTreeMap::new();
    for tag in tags.iter() {
        let family = tag.name.trim_end_matches(|c: char| c.is_ascii_digit());
        let family = family.trim_end_matches([' ', '_', '-', '.', '/']);
        families.entry(family).or_default().push(tag);
    }
    let is_part = |tag: &&Tag| tag.frames.len() <= longest && !is_asked(&tag.name);
    families.retain(|name, parts| is_asked(name) && parts.iter().all(is_part));
    let (mut joined, mut taken) = (Vec::new(), HashSet::new());
    for (name, mut parts) in families {
        parts.sort_by_cached_key(|tag| natural_key(&tag.name));
        taken.extend(parts.iter().map(|tag| tag.name.clone()));
        joined.push(Tag::new(name, parts.iter().flat_map(|it| it.frames.clone()).collect()));
    }
    tags.retain(|tag| !taken.contains(&tag.name));
    tags.append(&mut joined);
}

impl Document {
    pub(crate) fn playback(&self, tag: &Tag, mut playback: Playback) -> Playback {
        if let Some(ms) = tag.frames.iter().map(|&frame| self.durations[frame]).collect() {
            playback.timing = Timing::Millis(ms);
        }
        playback.reverse =
            matches!(tag.direction, TagDirection::Reverse | TagDirection::PingPongReverse);
        playback.repeat = (tag.repeat > 0).then_some(tag.repeat.into());
        if matches!(tag.direction, TagDirection::PingPong | TagDirection::PingPongReverse) {
            // Aseprite counts each way as one repeat, and we count there and back.
            playback.mode = if tag.repeat == 1 { Mode::Loop } else { Mode::PingPong };
            playback.ends_halfway = tag.repeat > 1 && tag.repeat % 2 == 1;
            playback.repeat = playback.repeat.map(|ways| ways.div_ceil(2));
        }
        let start = if playback.reverse { tag.frames.len() - 1 } else { 0 };
        let of_cels = tag.frames.iter().enumerate().flat_map(|(frame, &step)| {
            let later = &self.events[self.events.partition_point(|event| event.0 < step)..];
            later.iter().take_while(move |it| it.0 == step).map(move |it| (frame, &it.1))
        });
        let events = tag.events.iter().map(|name| (start, name)).chain(of_cels);
        playback.events =
            events.map(|(at, name)| FrameEvent::new(at as u16, composed(name))).collect();
        playback
    }

    /// What a tag says of the action that it stands for.
    pub(crate) fn clue(&self, tag: &Tag, scope: &Scope, usual: Playback) -> Clue {
        let (playback, is_timed) =
            (self.playback(tag, usual), self.durations[tag.frames[0]].is_some());
        let tagged = Tagged { playback, file: self.file.clone(), is_timed };
        Clue { tag: Some(tagged.into()), ..Clue::new(scope, tag.frames.len()) }
    }

    pub(crate) fn report_repeated_tag(&self, tags: [&Tag; 2], outcome: &str, log: &Log) {
        let [first, second] = tags.map(described);
        let message = format!("tags {first} and {second} mean the same, so {outcome}");
        log.warn(&self.file.path, "name-collision", message, "rename one");
    }

    /// The tags from the outside in, each with the one that lies most closely round it.
    fn nested_tags(&self, tags: &[usize]) -> Vec<(usize, Option<usize>)> {
        let span = |at: usize| (self.tags[at].frames[0], Reverse(self.tags[at].frames.last()));
        let mut order = tags.to_vec();
        order.sort_by_key(|&at| span(at));
        let mut open: Vec<usize> = Vec::new();
        let nested = |at: usize| {
            while open.pop_if(|outer| span(*outer).1 > span(at).1).is_some() {}
            let outer = open.last().copied();
            open.push(at);
            (at, outer)
        };
        order.into_iter().map(nested).collect()
    }

    /// The scopes within `base` that some of a document's tags stand for. A tag may narrow one that
    /// lies round it, as `down` does within `walk`, and then takes its place.
    pub(crate) fn tag_scopes(
        &self,
        tags: &[usize],
        base: &Scope,
        words: &Words,
        log: &Log,
    ) -> Runs {
        let open = Scope { action: None, direction: None, ..base.clone() };
        let mut meanings: HashMap<usize, (Tag, Vec<Scope>, bool)> = HashMap::new();
        // For each tag, the closest that means something: itself, or one round it.
        let mut closest: HashMap<usize, usize> = HashMap::new();
        for (at, outer) in self.nested_tags(tags) {
            let (mut tag, outer) =
                (self.tags[at].clone(), outer.and_then(|it| closest.get(&it).copied()));
            let around = outer.map_or(&[][..], |outer| &meanings[&outer].1);
            let mut scopes =
                Vec::from_iter(around.iter().flat_map(|it| words.of_tag(it, &tag.name)));
            if scopes.is_empty() {
                scopes = words.of_tag(&open, &tag.name);
            }
            let Some(own) = scopes.first() else {
                closest.extend(outer.map(|outer| (at, outer)));
                continue;
            };
            if let Some((outer, around, is_replaced)) = outer.and_then(|it| meanings.get_mut(&it))
                && around.iter().any(|it| it != own && it.holds(own))
            {
                *is_replaced = true;
                if (tag.direction, tag.repeat) == (TagDirection::Forward, 0) {
                    (tag.direction, tag.repeat) = (outer.direction, outer.repeat);
                }
                tag.events.extend(outer.events.iter().cloned());
            }
            closest.insert(at, at);
            meanings.insert(at, (tag, scopes, false));
        }
        self.used_tags.borrow_mut().get_or_insert_default().extend(meanings.keys());
        let mut all = Runs::new();
        for (tag, scopes, _) in tags.iter().filter_map(|at| meanings.remove(at)).filter(|it| !it.2)
        {
            for mut scope in scopes {
                scope.action = scope.action.or(base.action.clone());
                scope.direction = scope.direction.or(base.direction.clone());
                match all.iter().find(|(_, known)| *known == scope) {
                    Some((first, _)) => {
                        self.report_repeated_tag([first, &tag], "only the first is used", log)
                    }
                    None if base.holds(&scope) => all.push((tag.clone(), scope)),
                    None => {}
                }
            }
        }
        all
    }
}
