//! Atlas JSON for Phaser and for PixiJS.

use std::time::Duration;

use serde_json::{Map, Value, json};
use spritedoll_model::LightMap;

use super::steps::{Animation, millis};
use crate::maps::map_key;
use crate::sheet::{list_pages, page_name};
use crate::{BakedFile, Result, Sheet};

/// An `AnimatedSprite` moves on by one texture for each sixtieth of a second.
const PIXI_TICK: Duration = Duration::from_nanos(16_666_667);

/// So high that the time it gives a frame is nothing beside the frame's own.
const NEGLIGIBLE_RATE: f64 = 1e9;

/// `load.atlas` reads its `frames`, or for several pages `load.multiatlas` its `textures`, and
/// `load.animation` its `anims`. Frames are numbered and tagged as Aseprite does it, so for one page
/// `load.aseprite` and `createFromAseprite` work too.
pub(super) fn phaser(sheet: &Sheet, animations: &[Animation], name: &str) -> String {
    let (mut pages, mut anims, mut tags) =
        (vec![Map::new(); sheet.pages.len()], Vec::new(), Vec::new());
    let mut from = 0;
    for animation in animations {
        // Phaser 3.55 to 3.70 add a frame's duration to the time that the rate gives, and later
        // releases use it alone. They agree if only one of the two counts.
        let first = animation.steps.first().map_or(1.0, |step| millis(step.1));
        let is_even = animation.steps.iter().all(|step| millis(step.1) == first);
        let mut own = Vec::new();
        for (&(frame, duration), number) in animation.steps.iter().zip(from..) {
            let (number, time) = (number.to_string(), if is_even { 0.0 } else { millis(duration) });
            own.push(json!({ "key": name, "frame": number, "duration": time }));
            pages[sheet.frames[frame].page].insert(number, entry(sheet, frame, duration, "pivot"));
        }
        tags.push(json!({ "name": animation.name, "from": from, "to": from + own.len() - 1, "direction": "forward" }));
        from += own.len();
        // All of a game's animations share one set of names.
        anims.push(json!({
            "key": format!("{name}/{}", animation.name),
            "frameRate": if is_even { 1000.0 / first } else { NEGLIGIBLE_RATE },
            "repeat": if animation.loops { -1 } else { 0 },
            "frames": own,
        }));
    }
    let mut file = json!({ "anims": anims, "meta": sheet.meta(0, &page_name(name, 0, "png")) });
    file["meta"]["frameTags"] = tags.into();
    match <[_; 1]>::try_from(pages) {
        Ok([frames]) => file["frames"] = frames.into(),
        Err(pages) => {
            let textures = pages.into_iter().enumerate().map(|(page, frames)| {
                let mut texture = sheet.meta(page, &in_url(&page_name(name, page, "png")));
                if let Some(normals) = texture.get(map_key(LightMap::Normal)).cloned() {
                    texture["normalMap"] = normals;
                }
                let frames = frames.into_iter().map(|(number, mut frame)| {
                    frame["filename"] = number.into();
                    frame
                });
                texture["frames"] = frames.collect();
                texture
            });
            file["textures"] = textures.collect();
        }
    }
    format!("{file:#}\n")
}

/// A file for each page, of which the first has the animations. The format has no durations, so
/// each frame is listed once for every tick that it shows.
pub(super) fn pixi(sheet: &Sheet, animations: &[Animation], name: &str) -> Result<Vec<BakedFile>> {
    let (mut pages, mut lists, mut loops) =
        (vec![Map::new(); sheet.pages.len()], Map::new(), Map::new());
    for animation in animations {
        let mut listed = Vec::new();
        for (&(frame, duration), ticks) in animation.steps.iter().zip(animation.ticks(PIXI_TICK)?) {
            // All of a game's textures share one cache.
            let key = format!("{name}/{}/{}", animation.name, frame - animation.first);
            listed.extend(std::iter::repeat_n(key.clone(), ticks));
            pages[sheet.frames[frame].page].insert(key, entry(sheet, frame, duration, "anchor"));
        }
        lists.insert(animation.name.clone(), listed.into());
        loops.insert(animation.name.clone(), animation.loops.into());
    }
    let files = pages.into_iter().enumerate().map(|(page, frames)| {
        let meta = sheet.meta(page, &in_url(&page_name(name, page, "png")));
        let mut file = json!({ "frames": frames, "meta": meta });
        if page == 0 {
            let url = |page| in_url(&page_name(name, page, "json"));
            list_pages(&mut file["meta"], sheet.pages.len(), url);
            file["animations"] = lists.clone().into();
            file["meta"]["loop"] = loops.clone().into();
        }
        BakedFile::new(page_name(name, page, "json"), format!("{file:#}\n"))
    });
    Ok(files.collect())
}

fn entry(sheet: &Sheet, frame: usize, duration: Duration, origin_key: &str) -> Value {
    let mut entry = sheet.frame_json(&sheet.frames[frame]);
    entry["duration"] = millis(duration).into();
    entry[origin_key] = sheet.pivot_json();
    entry
}

/// Both engines join a file's name to a URL as it stands.
fn in_url(file: &str) -> String {
    file.replace('%', "%25").replace('#', "%23")
}
