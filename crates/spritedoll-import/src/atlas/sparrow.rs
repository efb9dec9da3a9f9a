//! Sparrow's XML, which Starling, Flixel, Adobe Animate and many packers use.

use std::collections::HashMap;

use super::frame_names::{animations, counted, numbered};
use super::{AtlasFrame, AtlasPage, Corner};
use crate::unread::{SCALE, UNKNOWN, Unread};
use crate::xml::{Element, each_element};
use crate::{Limits, Problem, decode_text};

const REMEDY: &str = "export it as Sparrow (Starling) XML";

pub(super) fn read(bytes: &[u8], limits: &Limits) -> Result<Vec<AtlasPage>, Problem> {
    let (mut frames, mut unread) = (Vec::new(), Unread::default());
    let (mut image, mut size) = (None, None);
    each_element(&decode_text(bytes, limits)?, REMEDY, |mut element| {
        match &*element.name {
            "TextureAtlas" if frames.is_empty() => {
                image = element.text("imagePath");
                size = element.size(["width", "height"])?;
                if let Some(scale) = element.number("scale")?.filter(|&it| it != 1.0) {
                    unread.add(SCALE, format!("`scale` is {scale}"));
                }
            }
            "SubTexture" => frames.push(frame(&mut element)?),
            other => {
                unread.add(UNKNOWN, format!("<{other}>"));
                return Ok(());
            }
        }
        let is_set =
            |(key, value): &(String, String)| value != "false" && !key.starts_with("xmlns");
        let others = element.attributes.into_iter().filter(is_set);
        others.for_each(|it| unread.add(UNKNOWN, format!("`{}`", it.0)));
        Limits::check("frames", frames.len() as u64, "frames", limits.frames)
    })?;
    if frames.is_empty() {
        return Err(Problem::bad_file("the file has no <SubTexture>", REMEDY));
    }
    // Animate gives a pivot only to an animation's first frame.
    let mut pivots = HashMap::new();
    for frame in &mut frames {
        let known = pivots.entry(numbered(&frame.name).0.to_owned()).or_default();
        frame.pivot = frame.pivot.or(*known);
        *known = frame.pivot;
    }
    let mut page = AtlasPage::new(image, frames.clone(), limits)?;
    let places = counted(&Vec::from_iter(frames.iter().map(|frame| frame.name.as_str())));
    page.animations = animations(places.into_iter().zip(&page.frames));
    page.shared_corner = Some(Corner::TopLeft);
    (page.size, page.warnings) = (size, unread.warnings());
    Ok(vec![page])
}

fn frame(element: &mut Element) -> Result<AtlasFrame, Problem> {
    let name = element.text("name").unwrap_or_default();
    // The first version of the format has the short names.
    let size_keys =
        if element.attributes.contains_key("w") { ["w", "h"] } else { ["width", "height"] };
    let mut needed = |keys @ [a, b]: [&str; 2]| {
        let message = format!("<SubTexture> `{name}` lacks `{a}` or `{b}`");
        element.size(keys)?.ok_or_else(|| Problem::bad_file(message, REMEDY))
    };
    let (position, [w, h]) = (needed(["x", "y"])?, needed(size_keys)?);
    let rotated = element.flag("rotated");
    // The size is that of the rectangle on the page, and the frame is measured from the picture.
    let mut frame = AtlasFrame::new(&name, position, if rotated { [h, w] } else { [w, h] });
    (frame.rotated, frame.flipped) = (rotated, [element.flag("flipX"), element.flag("flipY")]);
    let corner = element.point(["frameX", "frameY"])?.unwrap_or_default();
    if let Some(size) = element.size(["frameWidth", "frameHeight"])?.filter(|it| !it.contains(&0)) {
        (frame.offset, frame.source_size) = (corner.map(i32::saturating_neg), size);
    }
    frame.pivot = element.point(["pivotX", "pivotY"])?;
    Ok(frame)
}
