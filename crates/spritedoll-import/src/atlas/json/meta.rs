//! The JSON's `meta`, which for Aseprite lists a sprite's tags, layers and slices.

use serde::Deserialize;
use serde_json::Value;

use super::{Others, RawPoint, RawRect, RawSize, note_others, number};
use crate::atlas::{AtlasLayer, AtlasTimeline};
use crate::text::Whole;
use crate::unread::{NINE_SLICE, UNKNOWN, USER_DATA, Unread};
use crate::{Limits, Problem, Result, Slice, SliceKey, Tag, TagDirection};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct RawMeta {
    app: Value,
    pub image: Option<String>,
    pub size: Option<RawSize>,
    pub scale: Value,
    #[serde(alias = "premultipliedAlpha", alias = "premultiplyAlpha")]
    pub pma: Value,
    #[serde(rename = "frameTags")]
    tags: Vec<RawTag>,
    layers: Vec<RawLayer>,
    slices: Vec<RawSlice>,
    pub related_multi_packs: Vec<String>,
    #[serde(flatten)]
    pub others: Others,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct UserData {
    data: Option<String>,
    /// It only marks things in Aseprite's own timeline.
    #[serde(rename = "color")]
    _color: Value,
    #[serde(flatten)]
    others: Others,
}

#[derive(Deserialize)]
struct RawTag {
    name: String,
    from: Whole<u32>,
    /// One before `from`, if all its frames were left out.
    to: Whole<i32>,
    #[serde(default)]
    direction: String,
    #[serde(default)]
    repeat: Value,
    #[serde(flatten)]
    user_data: UserData,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RawLayer {
    name: String,
    group: Option<String>,
    blend_mode: Option<String>,
    /// It is in the pixels already, as a cel's is.
    #[serde(rename = "opacity")]
    _opacity: Value,
    cels: Vec<RawCel>,
    #[serde(flatten)]
    user_data: UserData,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RawCel {
    frame: Whole<usize>,
    z_index: Option<Whole<i16>>,
    #[serde(default, rename = "opacity")]
    _opacity: Value,
    #[serde(flatten)]
    user_data: UserData,
}

#[derive(Deserialize)]
struct RawSlice {
    name: String,
    #[serde(default)]
    keys: Vec<RawSliceKey>,
    #[serde(flatten)]
    user_data: UserData,
}

#[derive(Deserialize)]
struct RawSliceKey {
    frame: Whole<usize>,
    bounds: RawRect<Whole<i32>>,
    pivot: Option<RawPoint<Whole<i32>>>,
    center: Option<Value>,
}

impl UserData {
    fn events(&self, unread: &mut Unread, place: impl Fn() -> String) -> Vec<String> {
        note_others(&self.others, unread);
        unread.events(self.data.as_deref().unwrap_or_default(), place)
    }

    /// For what has no frame to fire an event on.
    fn note(&self, unread: &mut Unread, place: &str) {
        if !self.events(unread, || place.to_owned()).is_empty() {
            unread.add(USER_DATA, place);
        }
    }
}

impl RawMeta {
    /// Only then do frames' names say which layer, tag and frame each came from.
    pub(super) fn is_from_aseprite(&self, names: &[&str]) -> bool {
        let app = self.app.as_str().unwrap_or_default().to_lowercase();
        let is_sprite = |name: &&str| name.ends_with(".ase") || name.ends_with(".aseprite");
        let is_named = app.contains("aseprite") || app.contains("libresprite");
        is_named || !self.layers.is_empty() || app.is_empty() && names.iter().all(is_sprite)
    }

    /// What is listed, counting the frames of a sprite.
    pub(super) fn convert(self, unread: &mut Unread, limits: &Limits) -> Result<AtlasTimeline> {
        Limits::check("layers", self.layers.len() as u64, "layers", limits.layers)?;
        Limits::check("tags", self.tags.len() as u64, "frames", limits.frames)?;
        let (mut listed, mut budget) = (AtlasTimeline::default(), limits.cells);
        for tag in self.tags {
            listed.tags.push(tag.convert(&mut budget, unread)?);
        }
        for layer in self.layers {
            layer.add_to(&mut listed, unread);
            let depth =
                std::iter::successors(listed.layers.last(), |it| listed.layers.get(it.parent?));
            Limits::check("levels of groups", depth.count() as u64 - 1, "nesting", limits.nesting)?;
        }
        Limits::check("events", listed.events.len() as u64, "frames", limits.frames)?;
        listed.slices = self.slices.into_iter().map(|slice| slice.convert(unread)).collect();
        Ok(listed)
    }
}

/// In lower case and without separators, as `colordodge`.
fn squeezed(word: &str) -> String {
    word.to_lowercase().replace([' ', '-', '_'], "")
}

impl RawTag {
    fn convert(self, budget: &mut u64, unread: &mut Unread) -> Result<Tag> {
        let Self { name, from: Whole(from), to: Whole(to), direction, repeat, user_data } = self;
        let Ok(length) = u64::try_from(i64::from(to) + 1 - i64::from(from)) else {
            let message = format!("tag `{name}` runs from frame {from} to {to}");
            let remedy = "swap them, and set its `direction` to reverse";
            return Err(Problem::bad_file(message, remedy));
        };
        let direction = match &*squeezed(&direction) {
            "" | "forward" => TagDirection::Forward,
            "reverse" => TagDirection::Reverse,
            "pingpong" => TagDirection::PingPong,
            "pingpongreverse" => TagDirection::PingPongReverse,
            _ => {
                let message = format!("tag `{name}` has the direction `{direction}`");
                let remedy = "write forward, reverse, pingpong or pingpong_reverse";
                return Err(Problem::bad_file(message, remedy));
            }
        };
        Limits::check("frames in tags", length, "cells", *budget)?;
        *budget -= length;
        let frames = (from as usize..).take(length as usize).collect();
        let repeat = number(&repeat).map_or(0, |times| times as u16);
        let events = user_data.events(unread, || format!("tag `{name}`"));
        Ok(Tag { name, frames, direction, repeat, events })
    }
}

impl RawLayer {
    fn add_to(self, listed: &mut AtlasTimeline, unread: &mut Unread) {
        let (mut layer, place) = (AtlasLayer::new(&self.name), format!("layer `{}`", self.name));
        self.user_data.note(unread, &place);
        if let Some(group) = self.group {
            // A group is listed before its layers, unless only they were chosen.
            let before = listed.layers.len().checked_sub(1);
            let mut open = std::iter::successors(before, |&at| listed.layers[at].parent);
            layer.parent = open.find(|&at| listed.layers[at].name == group).or_else(|| {
                listed.layers.push(AtlasLayer::new(&group));
                Some(listed.layers.len() - 1)
            });
        }
        if let Some(mode) = self.blend_mode {
            layer.blend_mode = squeezed(&mode).trim_start_matches("hsl").to_owned();
            if !crate::blend::is_known(&layer.blend_mode) {
                unread.add(UNKNOWN, format!("the blend mode of {place}"));
            }
        }
        for RawCel { frame: Whole(frame), z_index, user_data, .. } in self.cels {
            layer.z_indexes.extend(z_index.filter(|z| z.0 != 0).map(|z| (frame, z.0)));
            let events = user_data.events(unread, || format!("frame {frame} of {place}"));
            listed.events.extend(events.into_iter().map(|name| (frame, name)));
        }
        listed.layers.push(layer);
    }
}

impl RawSlice {
    fn convert(self, unread: &mut Unread) -> Slice {
        let place = format!("slice `{}`", self.name);
        self.user_data.note(unread, &place);
        if self.keys.iter().any(|key| key.center.is_some()) {
            unread.add(NINE_SLICE, place);
        }
        let keys = self.keys.into_iter().map(|key| SliceKey {
            frame: key.frame.0,
            position: [key.bounds.x.0, key.bounds.y.0],
            size: [key.bounds.w.0, key.bounds.h.0],
            pivot: key.pivot.map(|at| [at.x.0, at.y.0]),
        });
        Slice { name: self.name, keys: keys.collect() }
    }
}
