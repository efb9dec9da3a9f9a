//! Settles what only the art can tell of an action: its frames and timing, in each direction.

use std::collections::BTreeMap;

use spritedoll_import::Tag;
use spritedoll_model::Name;
use spritedoll_model::def::{Action, DirectionPlayback, FrameEvent, Playback, Timing};

use super::Builder;
use super::actions::apply_playback;
use super::document::Document;
use super::words::Scope;

/// What the art says of an action, for one direction or for any.
#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    /// How many pieces of art have each number of frames.
    votes: BTreeMap<Option<Name>, BTreeMap<u32, u32>>,
    /// How the first tag plays, and its file.
    tagged: Vec<(Option<Name>, Playback, String)>,
    /// Whether some of its art may be short on purpose, so that the longest counts, not the commonest.
    pub(super) is_uneven: bool,
}

impl Evidence {
    pub(super) fn count(&mut self, direction: &Option<Name>, frames: u32) {
        *self.votes.entry(direction.clone()).or_default().entry(frames).or_default() += 1;
    }

    /// How many frames most of a direction's art has.
    fn frame_count(&self, direction: &Option<Name>) -> Option<u32> {
        let mut all: BTreeMap<u32, u32> = BTreeMap::new();
        for (&count, votes) in
            [&None, direction].map(|it| self.votes.get(it)).into_iter().flatten().flatten()
        {
            *all.entry(count).or_default() += votes;
        }
        let rank = |&(count, votes): &(u32, u32)| (if self.is_uneven { 0 } else { votes }, count);
        all.into_iter().max_by_key(rank).map(|(count, _)| count)
    }

    /// The first tag for a direction gives its timing, and all of them its events.
    fn playback(&self, direction: &Option<Name>) -> Option<Playback> {
        let mut own = self.tagged.iter().filter(|it| it.0.is_none() || it.0 == *direction);
        let mut playback = own.next().or(self.tagged.first())?.1.clone();
        own.for_each(|other| add_events(&mut playback, &other.1));
        Some(playback)
    }
}

fn add_events(playback: &mut Playback, other: &Playback) {
    let new =
        Vec::from_iter(other.events.iter().filter(|it| !playback.events.contains(it)).cloned());
    playback.events.extend(new);
}

/// A tag's durations and events go with its frames, of which the manifest may pick some.
pub(super) fn pick_frames(playback: &mut Playback, frames: &[u16]) {
    if let Timing::Millis(ms) = &mut playback.timing {
        let of = |&frame: &u16| ms.get(usize::from(frame)).or(ms.last()).copied();
        *ms = frames.iter().filter_map(of).collect();
    }
    let mut events: BTreeMap<u16, Vec<Name>> = BTreeMap::new();
    playback.events.drain(..).for_each(|it| events.entry(it.frame).or_default().push(it.name));
    for (at, frame) in frames.iter().enumerate() {
        let names = events.get(frame).into_iter().flatten();
        playback.events.extend(names.map(|name| FrameEvent::new(at as u16, name)));
    }
}

impl Builder<'_> {
    /// Notes what a tag says. All layers share a clock, so one that plays differently is reported.
    pub(super) fn add_timing(&mut self, document: &Document, tag: &Tag, scope: &Scope) {
        let Some(at) = scope.action.as_ref().and_then(|name| self.action_at(name)) else { return };
        let playback = document.playback(tag, self.default_playback());
        let evidence = &mut self.layouts[at].evidence;
        evidence.count(&scope.direction, tag.frames.len() as u32);
        let Some((_, known, file)) = evidence.tagged.iter_mut().find(|it| it.0 == scope.direction)
        else {
            return evidence.tagged.push((
                scope.direction.clone(),
                playback,
                document.file.relative.clone(),
            ));
        };
        add_events(known, &playback);
        let name = &self.out.def.actions[at].name;
        let stated = self.root.table("actions").find(|(own, _)| *name == *own);
        let is_timed = stated.is_some_and(|(_, node)| node.get("fps").or(node.get("ms")).is_some());
        let has_own = document.durations[tag.frames[0]].is_some();
        let way = |it: &Playback| (it.mode, it.reverse, it.repeat);
        if has_own && (way(known) != way(&playback) || !is_timed && known.timing != playback.timing)
        {
            let message = format!(
                "action \"{name}\" plays differently here than in \"{file}\", whose timing is used"
            );
            self.report(document.warning(
                "not-honoured",
                message,
                "time both alike, or give the action `fps` or `ms`",
            ));
        }
    }

    pub(super) fn finish_actions(&mut self) {
        let mut order = Vec::from_iter(0..self.layouts.len());
        // Those that pick from another's frames need them to be known.
        order.sort_by_key(|&at| self.out.def.actions[at].from.is_some());
        let stated: BTreeMap<usize, _> = (self.root.table("actions"))
            .filter_map(|(name, node)| Some((self.action_at(&name.into())?, node)))
            .collect();
        for at in order {
            if self.layouts[at].is_settled {
                let action = &mut self.out.def.actions[at];
                let own = action.by_direction.iter_mut().map(|it| &mut it.playback);
                for playback in own.chain([&mut action.playback]) {
                    stated.get(&at).into_iter().for_each(|node| apply_playback(playback, node));
                }
                continue;
            }
            let mut action = std::mem::take(&mut self.out.def.actions[at]);
            let counts = self.settle_frames(at, &mut action);
            let playback = |direction: Option<Name>, count: usize| {
                let tagged = self.layouts[at].evidence.playback(&direction);
                let mut playback = tagged.unwrap_or_else(|| self.default_playback());
                if action.from.is_none() {
                    pick_frames(&mut playback, &action.frames[..count]);
                }
                stated.get(&at).into_iter().for_each(|node| apply_playback(&mut playback, node));
                playback
            };
            let usual = playback(None, action.frames.len());
            let own = counts.into_iter().map(|(direction, count)| {
                let mut playback = playback(Some(direction.clone()), count);
                playback.events.retain(|event| usize::from(event.frame) < count);
                DirectionPlayback::new(direction, count as u16, playback)
            });
            let mut own = Vec::from_iter(own);
            if own.iter().all(|it| {
                usize::from(it.frame_count) == action.frames.len() && it.playback == usual
            }) {
                own.clear();
            }
            (action.playback, action.by_direction) = (usual, own);
            self.out.def.actions[at] = action;
        }
    }

    /// Gives an action the frames of its longest direction, unless they are stated. Returns how
    /// many each direction has, for those that the art singles out.
    fn settle_frames(&mut self, at: usize, action: &mut Action) -> Vec<(Name, usize)> {
        let (layout, def) = (&self.layouts[at], &self.out.def);
        let source = action.from.as_ref().and_then(|name| self.action_at(name));
        let mut counts: Vec<(Name, usize)> = Vec::new();
        if let (Some(source), false) = (source.map(|at| &def.actions[at]), layout.has_frames) {
            action.frames.clone_from(&source.frames);
            counts.extend(
                source.by_direction.iter().map(|it| (it.direction.clone(), it.frame_count.into())),
            );
        } else {
            let most = self.tree.reader.limits.frames.min(65_000) as u32;
            let count = |direction: &Option<Name>| match layout.has_frames {
                true => action.frames.len(),
                false => layout.evidence.frame_count(direction).unwrap_or(1).min(most) as usize,
            };
            let singled = layout.evidence.votes.keys().flatten();
            counts.extend(singled.map(|name| (name.clone(), count(&Some(name.clone())))));
            let drawn = def.directions.iter().filter(|direction| direction.mirror.is_none());
            let rest = (counts.len() < drawn.count() || counts.is_empty()).then(|| count(&None));
            let longest = counts.iter().map(|(_, count)| *count).chain(rest).max().unwrap_or(1);
            if !layout.has_frames {
                action.frames = (0..longest as u16).collect();
            }
        }
        let inherited = if source.is_some() { action.frames.len() } else { 0 };
        let cells = counts.iter().map(|(_, count)| count).sum::<usize>() + inherited;
        if !self.count_cells(cells as u64, self.root) {
            counts.clear();
            action.frames.truncate(1);
        }
        counts
    }
}
