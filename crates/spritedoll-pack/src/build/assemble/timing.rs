//! Settles what only the art can tell of an action: its frames and timing, in each direction.

use std::collections::BTreeMap;

use spritedoll_manifest::Node;
use spritedoll_model::Name;
use spritedoll_model::def::{Action, DirectionPlayback, MissingFrames, Playback};

use crate::build::declare::{Declared, Layout};
use crate::build::find::FoundArt;
use crate::build::playback::{Clue, Tagged, apply_playback, default_playback, pick_frames};
use crate::log::Log;

/// The declared actions, each with its frames and timing.
pub(crate) fn timed_actions(declared: &Declared<'_>, art: &[FoundArt]) -> Vec<Action> {
    let (mut actions, position) =
        (declared.def.actions.clone(), |it: &Name| declared.words.actions.position(it));
    let unknown = |it: &Layout| Evidence { has_frames: it.has_frames, ..Evidence::default() };
    let mut evidence = Vec::from_iter(declared.layouts.iter().map(unknown));
    for (name, node) in declared.manifest.table("actions") {
        position(&name.into()).into_iter().for_each(|at| evidence[at].stated = Some(node));
    }
    for clue in declared.clues.iter().chain(art.iter().flat_map(|it| &it.clues)) {
        let Some(at) = clue.action.as_ref().and_then(position) else { continue };
        evidence[at].add(clue, &actions[at].name, declared.log);
    }
    let layers = art.iter().flat_map(|it| &it.layers);
    let uneven =
        layers.filter(|it| it.missing_frames != MissingFrames::Blank).flat_map(|it| &it.art);
    let actions_of_uneven = uneven.filter_map(|it| position(it.action.as_ref()?));
    actions_of_uneven.for_each(|at| evidence[at].is_uneven = true);

    let mut order = Vec::from_iter(0..actions.len());
    // Those that pick from another's frames need them to be known.
    order.sort_by_key(|&at| actions[at].from.is_some());
    for at in order {
        let mut action = std::mem::take(&mut actions[at]);
        if !declared.layouts[at].is_settled {
            let source = action.from.as_ref().and_then(position).map(|at| &actions[at]);
            let counts = evidence[at].settle_frames(&mut action, source, declared);
            evidence[at].time(&mut action, counts, default_playback(declared.manifest));
        } else if let Some(node) = evidence[at].stated {
            let own = action.by_direction.iter_mut().map(|it| &mut it.playback);
            own.chain([&mut action.playback]).for_each(|playback| apply_playback(playback, node));
        }
        actions[at] = action;
    }
    actions
}

/// The number of frames in some directions.
type Counts = Vec<(Name, usize)>;

/// What the art says of an action, for one direction or for any.
#[derive(Clone, Default)]
struct Evidence<'a> {
    /// Its entry in the manifest.
    stated: Option<&'a Node>,
    has_frames: bool,
    /// How many pieces of art have each number of frames.
    votes: BTreeMap<Option<Name>, BTreeMap<u32, u32>>,
    /// How the first tag plays.
    tagged: Vec<(Option<Name>, Tagged)>,
    /// Whether some of its art may be short on purpose, so that the longest counts, not the commonest.
    is_uneven: bool,
}

impl Evidence<'_> {
    /// All layers share a clock, so a tag that plays differently from an earlier one is reported.
    fn add(&mut self, clue: &Clue, action: &Name, log: &Log) {
        *self.votes.entry(clue.direction.clone()).or_default().entry(clue.frames).or_default() += 1;
        let Some(tag) = clue.tag.as_deref() else { return };
        let Some((_, known)) = self.tagged.iter_mut().find(|it| it.0 == clue.direction) else {
            return self.tagged.push((clue.direction.clone(), tag.clone()));
        };
        add_events(&mut known.playback, &tag.playback);
        let is_overruled = self.stated.is_some_and(|node| node.has("fps") || node.has("ms"));
        let way = |it: &Tagged| (it.playback.mode, it.playback.reverse, it.playback.repeat);
        let is_retimed = !is_overruled && known.playback.timing != tag.playback.timing;
        if tag.is_timed && (way(known) != way(tag) || is_retimed) {
            let file = &known.file.relative;
            let message = format!(
                "action \"{action}\" plays differently here than in \"{file}\", whose timing is used"
            );
            let remedy = "time both alike, or give the action `fps` or `ms`";
            log.warn(&tag.file.path, "not-honoured", message, remedy);
        }
    }

    /// How many frames most of a direction's art has.
    fn frame_count(&self, direction: &Option<Name>) -> Option<u32> {
        let mut all: BTreeMap<u32, u32> = BTreeMap::new();
        let both = [&None, direction].map(|it| self.votes.get(it));
        for (&count, votes) in both.into_iter().flatten().flatten() {
            *all.entry(count).or_default() += votes;
        }
        let rank = |&(count, votes): &(u32, u32)| (if self.is_uneven { 0 } else { votes }, count);
        all.into_iter().max_by_key(rank).map(|(count, _)| count)
    }

    /// The first tag for a direction gives its timing, and all of them its events.
    fn playback(&self, direction: &Option<Name>) -> Option<Playback> {
        let mut own = self.tagged.iter().filter(|it| it.0.is_none() || it.0 == *direction);
        let mut playback = own.next().or(self.tagged.first())?.1.playback.clone();
        own.for_each(|other| add_events(&mut playback, &other.1.playback));
        Some(playback)
    }

    /// Gives an action the frames of its longest direction, unless they are stated. Returns how
    /// many each direction has, for those that the art singles out.
    fn settle_frames(
        &self,
        action: &mut Action,
        source: Option<&Action>,
        declared: &Declared<'_>,
    ) -> Counts {
        let mut counts: Counts = Vec::new();
        if let Some(source) = source.filter(|_| !self.has_frames) {
            action.frames.clone_from(&source.frames);
            let own = source.by_direction.iter();
            counts.extend(own.map(|it| (it.direction.clone(), it.frame_count.into())));
        } else {
            let most = declared.files.limits().frames.min(65_000) as u32;
            let count = |direction: &Option<Name>| match self.has_frames {
                true => action.frames.len(),
                false => self.frame_count(direction).unwrap_or(1).min(most) as usize,
            };
            let singled = self.votes.keys().flatten();
            counts.extend(singled.map(|name| (name.clone(), count(&Some(name.clone())))));
            let drawn = declared.drawn_directions();
            let rest = (counts.len() < drawn.count() || counts.is_empty()).then(|| count(&None));
            let longest = counts.iter().map(|(_, count)| *count).chain(rest).max().unwrap_or(1);
            if !self.has_frames {
                action.frames = (0..longest as u16).collect();
            }
        }
        let inherited = if source.is_some() { action.frames.len() } else { 0 };
        let cells = counts.iter().map(|(_, count)| count).sum::<usize>() + inherited;
        if !declared.log.has_room(cells, declared.manifest) {
            counts.clear();
            action.frames.truncate(1);
        }
        counts
    }

    /// Times an action, and apart from it the directions that have these numbers of frames.
    fn time(&self, action: &mut Action, counts: Counts, usual: Playback) {
        let playback = |direction: Option<Name>, count: usize| {
            let mut playback = self.playback(&direction).unwrap_or_else(|| usual.clone());
            if action.from.is_none() {
                pick_frames(&mut playback, &action.frames[..count]);
            }
            self.stated.into_iter().for_each(|node| apply_playback(&mut playback, node));
            playback
        };
        let (all, common) = (action.frames.len(), playback(None, action.frames.len()));
        let mut own = Vec::from_iter(counts.into_iter().map(|(direction, count)| {
            let mut playback = playback(Some(direction.clone()), count);
            playback.events.retain(|event| usize::from(event.frame) < count);
            DirectionPlayback::new(direction, count as u16, playback)
        }));
        if own.iter().all(|it| usize::from(it.frame_count) == all && it.playback == common) {
            own.clear();
        }
        (action.playback, action.by_direction) = (common, own);
    }
}

fn add_events(playback: &mut Playback, other: &Playback) {
    let new =
        Vec::from_iter(other.events.iter().filter(|it| !playback.events.contains(it)).cloned());
    playback.events.extend(new);
}
