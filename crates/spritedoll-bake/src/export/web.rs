//! Atlas JSON for Phaser and for PixiJS.

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::steps::{Animation, millis};
use crate::{BakeError, Sheet};

/// An `AnimatedSprite` moves on by one texture for each sixtieth of a second.
const PIXI_TICK: Duration = Duration::from_nanos(16_666_667);

/// `load.atlas` reads its `frames` and `load.animation` its `anims`. Frames are numbered and tagged
/// as Aseprite does it, so `load.aseprite` and `createFromAseprite` work too.
pub(super) fn phaser(sheet: &Sheet, animations: &[Animation], name: &str) -> String {
    let (mut frames, mut anims, mut tags) = (Map::new(), Vec::new(), Vec::new());
    for animation in animations {
        let from = frames.len();
        let mut own = Vec::new();
        for &(frame, duration) in &animation.steps {
            own.push(json!({ "key": name, "frame": frames.len().to_string(), "duration": millis(duration) }));
            frames.insert(frames.len().to_string(), entry(sheet, frame, duration, "pivot"));
        }
        tags.push(json!({ "name": animation.name, "from": from, "to": frames.len() - 1, "direction": "forward" }));
        // All of a game's animations share one set of names.
        anims.push(json!({
            "key": format!("{name}/{}", animation.name),
            "frameRate": own.len() as f64 * 1000.0 / millis(animation.duration()),
            "repeat": if animation.loops { -1 } else { 0 },
            "frames": own,
        }));
    }
    let mut meta = sheet.meta(&format!("{name}.png"));
    meta["frameTags"] = tags.into();
    format!("{:#}\n", json!({ "frames": frames, "anims": anims, "meta": meta }))
}

/// The format has no durations, so each frame is listed once for every tick that it shows.
pub(super) fn pixi(
    sheet: &Sheet,
    animations: &[Animation],
    name: &str,
) -> Result<String, BakeError> {
    let (mut frames, mut lists, mut loops) = (Map::new(), Map::new(), Map::new());
    for animation in animations {
        let mut listed = Vec::new();
        for (&(frame, duration), ticks) in animation.steps.iter().zip(animation.ticks(PIXI_TICK)?) {
            // All of a game's textures share one cache.
            let key = format!("{name}/{}/{}", animation.name, frame - animation.first);
            listed.extend(std::iter::repeat_n(key.clone(), ticks));
            frames.insert(key, entry(sheet, frame, duration, "anchor"));
        }
        lists.insert(animation.name.clone(), listed.into());
        loops.insert(animation.name.clone(), animation.loops.into());
    }
    let mut meta = sheet.meta(&in_url(&format!("{name}.png")));
    meta["loop"] = loops.into();
    Ok(format!("{:#}\n", json!({ "frames": frames, "animations": lists, "meta": meta })))
}

fn entry(sheet: &Sheet, frame: usize, duration: Duration, origin_key: &str) -> Value {
    let mut entry = sheet.frame_json(&sheet.frames[frame]);
    entry["duration"] = millis(duration).into();
    entry[origin_key] = sheet.pivot_json();
    entry
}

/// PixiJS joins the image's name to a URL as it stands.
fn in_url(file: &str) -> String {
    file.replace('%', "%25").replace('#', "%23")
}
