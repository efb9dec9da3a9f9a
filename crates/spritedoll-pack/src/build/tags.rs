//! What a document's tags mean, and how they play.

use std::cmp::Reverse;
use std::collections::HashMap;

use spritedoll_import::{Tag, TagDirection};
use spritedoll_model::def::{FrameEvent, Mode, Playback, Timing};

use super::document::Document;
use super::words::Scope;
use super::{Builder, composed};
use crate::Problem;
use crate::names::fold;

/// A tag's name and frames, as Aseprite's timeline numbers them.
fn described(tag: &Tag) -> String {
    format!(
        "\"{}\" (frames {} to {})",
        tag.name,
        tag.frames[0] + 1,
        tag.frames[tag.frames.len() - 1] + 1
    )
}

impl Document {
    pub(super) fn playback(&self, tag: &Tag, mut playback: Playback) -> Playback {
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
            let from = self.events.partition_point(|event| event.0 < step);
            self.events[from..]
                .iter()
                .take_while(move |it| it.0 == step)
                .map(move |it| (frame, &it.1))
        });
        let events = tag.events.iter().map(|name| (start, name)).chain(of_cels);
        playback.events =
            events.map(|(at, name)| FrameEvent::new(at as u16, composed(name))).collect();
        playback
    }

    pub(super) fn repeated_tag(&self, first: &Tag, second: &Tag, outcome: &str) -> Problem {
        let message = format!(
            "tags {} and {} mean the same, so {outcome}",
            described(first),
            described(second)
        );
        self.warning("name-collision", message, "rename one")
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
}

impl Builder<'_> {
    /// The scopes within `base` that some of a document's tags stand for. A tag may narrow one that
    /// lies round it, as `down` does within `walk`, and then takes its place.
    pub(super) fn tag_scopes(
        &mut self,
        document: &Document,
        tags: &[usize],
        base: &Scope,
    ) -> Vec<(Tag, Scope)> {
        let open = Scope { action: None, direction: None, ..base.clone() };
        let mut meanings: HashMap<usize, (Tag, Vec<Scope>, bool)> = HashMap::new();
        // For each tag, the closest that means something: itself, or one round it.
        let mut closest: HashMap<usize, usize> = HashMap::new();
        for (at, outer) in document.nested_tags(tags) {
            let (mut tag, outer) =
                (document.tags[at].clone(), outer.and_then(|it| closest.get(&it).copied()));
            let around = outer.map_or(&[][..], |outer| &meanings[&outer].1);
            let mut scopes =
                Vec::from_iter(around.iter().flat_map(|it| self.words.of_tag(it, &tag.name)));
            if scopes.is_empty() {
                scopes = self.words.of_tag(&open, &tag.name);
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
        document.used_tags.borrow_mut().get_or_insert_default().extend(meanings.keys());
        let mut all: Vec<(Tag, Scope)> = Vec::new();
        for (tag, scopes, _) in tags.iter().filter_map(|at| meanings.remove(at)).filter(|it| !it.2)
        {
            for mut scope in scopes {
                scope.action = scope.action.or(base.action.clone());
                scope.direction = scope.direction.or(base.direction.clone());
                match all.iter().find(|(_, known)| *known == scope) {
                    Some((first, _)) => {
                        self.report(document.repeated_tag(first, &tag, "only the first is used"))
                    }
                    None if base.holds(&scope) => all.push((tag.clone(), scope)),
                    None => {}
                }
            }
        }
        all
    }

    pub(super) fn report_unused_tags(&mut self) {
        let played = self.root.table("animations").filter_map(|(_, node)| node.text("tag"));
        let played: Vec<String> = played.map(fold).collect();
        for document in self.documents.values().flatten() {
            let Some(used) = &*document.used_tags.borrow() else { continue };
            let tags = document.tags.iter().enumerate().filter(|(at, _)| !used.contains(at));
            let names = tags.map(|(_, tag)| &tag.name).filter(|name| !played.contains(&fold(name)));
            let names: Vec<String> = names.take(12).map(|name| format!("\"{name}\"")).collect();
            if !names.is_empty() {
                let message =
                    format!("some tags name no action or direction: {}", names.join(", "));
                let remedy = "declare them as actions, or say how an action is `spelled`";
                self.out.problems.push(document.warning("unused-tag", message, remedy));
            }
        }
    }
}
