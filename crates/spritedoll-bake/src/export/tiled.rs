//! A tileset for Tiled.

use std::fmt::Write;
use std::time::Duration;

use super::steps::Animation;
use crate::Sheet;

/// The first tile of each row plays it. A tile object of one has its feet on the object's position.
pub(super) fn tileset(sheet: &Sheet, animations: &[Animation], name: &str) -> String {
    let (cell, name) = (sheet.cell, escaped(name));
    let ([width, height], [tile_width, tile_height]) =
        ([sheet.image.width(), sheet.image.height()], [cell.width, cell.height]);
    let columns = width / tile_width;
    let tile = |frame: usize| {
        let [x, y] = sheet.frames[frame].position;
        y / tile_height * columns + x / tile_width
    };
    let mut text = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="{name}" tilewidth="{tile_width}" tileheight="{tile_height}" tilecount="{}" columns="{columns}" objectalignment="bottomleft">
 <tileoffset x="{}" y="{}"/>
 <image source="{name}.png" width="{width}" height="{height}"/>
"#,
        columns * (height / tile_height),
        cell.x,
        cell.bottom(),
    );
    for animation in animations {
        let (id, name, loops) = (tile(animation.first), escaped(&animation.name), animation.loops);
        _ = write!(
            text,
            r#" <tile id="{id}" type="{name}">
  <properties>
   <property name="loop" type="bool" value="{loops}"/>
   <property name="name" value="{name}"/>
  </properties>
  <animation>
"#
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
