//! Puts the frames of Aseprite's export back on a timeline.
//!
//! Its tags, slices and cels count the frames of a sprite, while the sheet may hold them layer by
//! layer, tag by tag, sprite after sprite, or without the empty ones.

use std::collections::{BTreeMap, HashMap};

use super::frame_names::Origin;
use super::{AtlasFrame, AtlasLayer, AtlasTimeline};
use crate::unread::{Kind, Unread};
use crate::{Limits, Problem, Slice, SliceKey, Tag};

const LEFT_OUT: Kind = Kind(
    "empty frames were left out, so their durations and any at the ends of tags are lost",
    "export it without \"Ignore Empty\"",
);
const NOT_EXPORTED: Kind = Kind("some tags have no frames in the sheet", "export all the frames");
const WHOSE: Kind = Kind(
    "it holds several sprites and does not say whose these are, so they are not read",
    "export each sprite apart",
);

/// The steps that come from one sprite, or from one tag of it.
#[derive(Default)]
struct Block<'a> {
    sprite: usize,
    tag: Option<&'a str>,
    /// For each layer, its frames' numbers and their places in the sheet.
    layers: BTreeMap<usize, Vec<(Option<usize>, usize)>>,
    /// Its first step, and the frame of the sprite that that is.
    start: usize,
    first: usize,
    length: usize,
}

impl Block<'_> {
    fn step(&self, frame: usize) -> Option<usize> {
        frame.checked_sub(self.first).filter(|&at| at < self.length).map(|at| self.start + at)
    }

    /// Makes the numbers count from 0. Those that do not rise are not frames' numbers.
    fn renumber(&mut self, tagged: usize, most: usize) {
        let numbers = || self.layers.values().flatten().filter_map(|(number, _)| *number);
        let (lowest, highest) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
        let rises =
            self.layers.values().all(|run| run.is_sorted_by(|a, b| a.0.is_some() && a.0 < b.0));
        let is_counted = rises && highest - lowest < most;
        // A format may count from 1, unless the tags need the frames before.
        let is_partial =
            highest - lowest < tagged.saturating_sub(1) && tagged - 1 <= highest.min(most);
        let base = if is_partial { 0 } else { lowest };
        for run in self.layers.values_mut() {
            for (at, (number, _)) in run.iter_mut().enumerate() {
                let own =
                    number.filter(|it| is_counted && it - base < most).map_or(at, |it| it - base);
                (*number, self.length) = (Some(own), self.length.max(own + 1));
            }
        }
    }
}

/// `listed` is what the file says of a sprite, and comes back as the sheet's timeline.
pub(super) fn arrange(
    frames: &[AtlasFrame],
    origins: &[Origin<'_>],
    mut listed: AtlasTimeline,
    unread: &mut Unread,
    limits: &Limits,
) -> Result<AtlasTimeline, Problem> {
    let is_split = origins.array_windows().any(|[a, b]| {
        let starts_again = (a.sprite, a.tag) == (b.sprite, b.tag) && b.number <= a.number;
        a.layer != b.layer || a.layer.is_some() && starts_again
    });
    if !is_split {
        listed.layers = vec![AtlasLayer::new("")];
    }
    let (sprites, mut blocks) = blocks(origins, &mut listed.layers, is_split);
    Limits::check("layers", listed.layers.len() as u64, "layers", limits.layers)?;
    let tagged =
        listed.tags.iter().filter_map(|tag| Some(tag.frames.last()? + 1)).max().unwrap_or(0);
    let is_whole = blocks.len() == 1 && blocks[0].tag.is_none();
    let mut timeline = AtlasTimeline { layers: listed.layers, ..AtlasTimeline::default() };
    for block in &mut blocks {
        block.renumber(if is_whole { tagged } else { 0 }, limits.frames as usize);
        block.start = timeline.durations_ms.len();
        let steps = block.start + block.length;
        Limits::check("frames", steps as u64, "frames", limits.frames)?;
        timeline.durations_ms.resize(steps, None);
        for (&layer, run) in &block.layers {
            for &(number, at) in run {
                let step = block.start + number.unwrap_or(0);
                timeline.layers[layer].frames.insert(step, at);
                timeline.durations_ms[step] = frames[at].duration_ms;
            }
        }
    }
    let has_gaps = fill_gaps(&mut timeline, unread);
    if is_whole && !is_split && has_gaps && tagged <= frames.len() {
        // Aseprite has moved the tags to count only the frames that it kept.
        let kept: Vec<usize> = timeline.layers[0].frames.keys().copied().collect();
        for tag in listed.tags.iter_mut().filter(|tag| !tag.frames.is_empty()) {
            tag.frames = (kept[tag.frames[0]]..=kept[tag.frames[tag.frames.len() - 1]]).collect();
        }
    }
    if is_whole && tagged > blocks[0].length {
        let (tag, count) =
            (listed.tags.iter().max_by_key(|tag| tag.frames.last()), blocks[0].length);
        let name = tag.map_or("", |tag| &tag.name);
        let message = format!("tag `{name}` runs to frame {}, of {count}", tagged - 1);
        return Err(Problem::bad_file(message, "export all the frames, keeping empty ones"));
    }
    Limits::check(
        "pairs of tags",
        (listed.tags.len() * blocks.len()) as u64,
        "cells",
        limits.cells,
    )?;
    timeline.tags = place_tags(listed.tags, &sprites, &mut blocks, unread);
    if sprites.len() > 1 {
        for block in blocks.iter().filter(|block| block.tag.is_none() && block.length > 1) {
            let name = sprites[block.sprite];
            if !timeline.tags.iter().any(|tag| tag.name.eq_ignore_ascii_case(name)) {
                timeline.tags.push(Tag::new(name, (block.start..).take(block.length).collect()));
            }
        }
        listed.slices.drain(..).for_each(|it| unread.add(WHOSE, format!("slice `{}`", it.name)));
        listed.events.drain(..).for_each(|(_, name)| unread.add(WHOSE, format!("event `{name}`")));
    }
    place_keys(&mut timeline, listed.slices, &listed.events, &blocks, limits)?;
    Ok(timeline)
}

/// The sprites' names, and the frames sorted into blocks. Layers that are not listed are added.
fn blocks<'a>(
    origins: &[Origin<'a>],
    layers: &mut Vec<AtlasLayer>,
    is_split: bool,
) -> (Vec<&'a str>, Vec<Block<'a>>) {
    let mut named: HashMap<String, Vec<usize>> = HashMap::new();
    let is_listed = !layers.is_empty();
    let groups: Vec<usize> = layers.iter().filter_map(|layer| layer.parent).collect();
    for (at, layer) in layers.iter().enumerate().filter(|(at, _)| !groups.contains(at)) {
        named.entry(layer.name.clone()).or_default().push(at);
    }
    let (mut sprites, mut blocks) = (Vec::new(), Vec::<Block<'_>>::new());
    for (at, origin) in origins.iter().enumerate() {
        if sprites.last() != Some(&origin.sprite) {
            sprites.push(origin.sprite);
        }
        let (sprite, tag) = (sprites.len() - 1, origin.tag);
        let mut own = blocks.iter().rev().take_while(|block| block.sprite == sprite);
        let back = own.position(|block| block.tag == tag).filter(|&back| is_split || back == 0);
        blocks.extend(back.is_none().then(|| Block { sprite, tag, ..Block::default() }));
        let block = blocks.len() - 1 - back.unwrap_or(0);
        let block = &mut blocks[block];
        let name = origin.layer.filter(|_| is_split).unwrap_or_default();
        let alike = named.entry(name.to_owned()).or_default();
        // Layers may share a name, and then the numbers start again.
        let last = alike.iter().rposition(|layer| block.layers.contains_key(layer));
        let restarts = |&last: &usize| {
            let before = block.layers[&alike[last]].last().and_then(|(number, _)| *number);
            origin.number <= before && (last + 1 < alike.len() || !is_listed && before.is_some())
        };
        let which = last.map_or(0, |last| last + usize::from(restarts(&last)));
        if which == alike.len() {
            alike.push(layers.len());
            layers.push(AtlasLayer::new(name));
        }
        block.layers.entry(alike[which]).or_default().push((origin.number, at));
    }
    (sprites, blocks)
}

/// Gives each step that no layer has the duration of one beside it, and says if there were any.
fn fill_gaps(timeline: &mut AtlasTimeline, unread: &mut Unread) -> bool {
    let mut is_drawn = vec![false; timeline.durations_ms.len()];
    timeline.layers.iter().flat_map(|it| it.frames.keys()).for_each(|&step| is_drawn[step] = true);
    let mut near = timeline.durations_ms.iter().find_map(|ms| *ms);
    for (step, ms) in timeline.durations_ms.iter_mut().enumerate() {
        if is_drawn[step] {
            near = *ms;
        } else {
            *ms = near;
            unread.add(LEFT_OUT, format!("frame {step}"));
        }
    }
    is_drawn.contains(&false)
}

/// The sprite of each tag. Each sprite's tags are listed in order, so where they start again the
/// next sprite's begin.
fn owners(tags: &[Tag], sprites: &[&str], blocks: &[Block<'_>]) -> Vec<Option<usize>> {
    if sprites.len() == 1 {
        return vec![Some(0); tags.len()];
    }
    let range = |tag: &Tag| (tag.frames.first().copied(), std::cmp::Reverse(tag.frames.len()));
    let runs: Vec<&[Tag]> = tags.chunk_by(|a, b| range(a) < range(b)).collect();
    if runs.len() == sprites.len() {
        return runs.iter().enumerate().flat_map(|(at, run)| vec![Some(at); run.len()]).collect();
    }
    let named = |tag: &Tag| {
        let block = blocks.iter().find(|block| block.tag == Some(&tag.name));
        let starts = (0..sprites.len()).filter(|&at| tag.name.starts_with(sprites[at]));
        block.map(|block| block.sprite).or_else(|| starts.max_by_key(|&at| sprites[at].len()))
    };
    tags.iter().map(named).collect()
}

fn place_tags(
    tags: Vec<Tag>,
    sprites: &[&str],
    blocks: &mut [Block<'_>],
    unread: &mut Unread,
) -> Vec<Tag> {
    let (owners, mut placed) = (owners(&tags, sprites, blocks), Vec::new());
    let mut is_placed = vec![false; tags.len()];
    for block in blocks.iter_mut() {
        let Some(name) = block.tag else { continue };
        let mut open = (0..tags.len()).filter(|&at| !is_placed[at] && tags[at].name == name);
        let at = open.find(|&at| owners[at] == Some(block.sprite));
        let mut tag = at.map_or_else(|| Tag::new(name, Vec::new()), |at| tags[at].clone());
        at.into_iter().for_each(|at| is_placed[at] = true);
        block.first = tag.frames.first().copied().unwrap_or(0);
        if tag.frames.len() > block.length {
            unread.add(LEFT_OUT, format!("tag `{name}`"));
        }
        tag.frames = (block.start..).take(block.length).collect();
        placed.push(tag);
    }
    for (at, tag) in tags.into_iter().enumerate().filter(|(at, _)| !is_placed[*at]) {
        let mut own = blocks.iter().filter(|block| Some(block.sprite) == owners[at]);
        let (first, last) = (tag.frames.first(), tag.frames.last());
        let steps = own.find_map(|block| Some(block.step(*first?)?..=block.step(*last?)?));
        match steps {
            Some(steps) => placed.push(Tag { frames: steps.collect(), ..tag }),
            None if owners[at].is_none() => unread.add(WHOSE, format!("tag `{}`", tag.name)),
            None => unread.add(NOT_EXPORTED, format!("`{}`", tag.name)),
        }
    }
    placed
}

/// Moves slices, events and z-indexes from a sprite's frames to the steps that show them.
fn place_keys(
    timeline: &mut AtlasTimeline,
    slices: Vec<Slice>,
    events: &[(usize, String)],
    blocks: &[Block<'_>],
    limits: &Limits,
) -> Result<(), Problem> {
    let keys = slices.iter().map(|slice| slice.keys.len() + 1).sum::<usize>()
        + timeline.layers.iter().map(|layer| layer.z_indexes.len()).sum::<usize>();
    let count = (keys + events.len()) as u64 * blocks.len() as u64;
    Limits::check("keys of slices and cels", count, "cells", limits.cells)?;
    let steps = |frame: usize| blocks.iter().filter_map(move |block| block.step(frame));
    for (frame, name) in events {
        timeline.events.extend(steps(*frame).map(|step| (step, name.clone())));
    }
    for layer in &mut timeline.layers {
        let moved = layer.z_indexes.iter().flat_map(|(&at, &z)| steps(at).map(move |it| (it, z)));
        layer.z_indexes = moved.collect();
    }
    for slice in slices {
        let mut keys = Vec::new();
        for block in blocks {
            let hidden = SliceKey { frame: 0, position: [0, 0], size: [0, 0], pivot: None };
            let before = slice.at(block.first).or((!keys.is_empty()).then_some(&hidden));
            keys.extend(before.map(|&key| SliceKey { frame: block.start, ..key }));
            let later = slice.keys.iter().filter(|key| key.frame > block.first);
            let moved = |&key: &SliceKey| Some(SliceKey { frame: block.step(key.frame)?, ..key });
            keys.extend(later.filter_map(moved));
        }
        timeline.slices.push(Slice { keys, ..slice });
    }
    Ok(())
}
