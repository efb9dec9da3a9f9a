//! A tileset for Tiled.

pub(super) mod edits;

use std::collections::HashSet;
use std::fmt::Write;
use std::time::Duration;

use super::steps::Animation;
use crate::Sheet;
use crate::sheet::page_name;

/// The first tile of each animation plays it. A tile object of one has its feet on the object's
/// position. A tileset has one image, or else one for each tile.
pub(super) fn tileset(sheet: &Sheet, animations: &[Animation], name: &str) -> String {
    let (cell, name) = (sheet.cell, escaped(name));
    let ([width, height], [tile_width, tile_height]) =
        ([sheet.image().width(), sheet.image().height()], [cell.width, cell.height]);
    let image = |page| {
        let source = page_name(&name, page, "png");
        format!(" <image source=\"{source}\" width=\"{width}\" height=\"{height}\"/>\n")
    };
    let places = HashSet::<_>::from_iter(sheet.frames.iter().map(|frame| frame.position));
    let is_collection = places.len() < sheet.frames.len();
    let columns = if is_collection { 0 } else { width / tile_width };
    let tile = |frame: usize| {
        let [x, y] = sheet.frames[frame].position;
        if is_collection { frame as u32 } else { y / tile_height * columns + x / tile_width }
    };
    let mut text = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="{name}" tilewidth="{tile_width}" tileheight="{tile_height}" tilecount="{}" columns="{columns}" objectalignment="bottomleft">
 <tileoffset x="{}" y="{}"/>
"#,
        if is_collection { sheet.frames.len() as u32 } else { columns * (height / tile_height) },
        cell.x,
        cell.bottom(),
    );
    text.extend((!is_collection).then(|| image(0)));
    let mut animations = animations.iter().peekable();
    for (at, frame) in sheet.frames.iter().enumerate() {
        let (id, own_image) = (tile(at), is_collection.then(|| format!(" {}", image(frame.page))));
        let Some(animation) = animations.next_if(|it| it.first == at) else {
            text.extend(own_image.map(|image| format!(" <tile id=\"{id}\">\n{image} </tile>\n")));
            continue;
        };
        let (name, loops) = (escaped(&animation.name), animation.loops);
        _ = write!(
            text,
            r#" <tile id="{id}" type="{name}">
  <properties>
   <property name="loop" type="bool" value="{loops}"/>
   <property name="name" value="{name}"/>
  </properties>
{}  <animation>
"#,
            own_image.unwrap_or_default()
        );
        // Whole milliseconds, with the running total rounded.
        let (mut elapsed, mut written) = (Duration::ZERO, 0);
        for &(frame, duration) in &animation.steps {
            elapsed += duration;
            let duration = ((elapsed.as_micros() + 500) / 1000).saturating_sub(written).max(1);
            written += duration;
            _ = writeln!(text, r#"   <frame tileid="{}" duration="{duration}"/>"#, tile(frame));
        }
        text += "  </animation>\n </tile>\n";
    }
    text + "</tileset>\n"
}

/// Text for an attribute. XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    let plain =
        text.replace(|it: char| it.is_control() || matches!(it, '\u{FFFE}' | '\u{FFFF}'), " ");
    plain.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
