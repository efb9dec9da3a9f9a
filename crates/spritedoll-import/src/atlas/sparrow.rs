//! Sparrow's XML, which Starling, Flixel, Adobe Animate and many packers use.

use std::collections::{BTreeMap, HashMap};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::frame_names::{animations, counted, numbered};
use super::{AtlasFrame, AtlasPage, Corner};
use crate::unread::{SCALE, UNKNOWN, Unread};
use crate::{Limits, Problem, decode_text};

const REMEDY: &str = "export it as Sparrow (Starling) XML";

/// Those of one element that have not been read yet.
struct Attributes(BTreeMap<String, String>);

pub(super) fn read(bytes: &[u8], limits: &Limits) -> Result<Vec<AtlasPage>, Problem> {
    let text = decode_text(bytes, limits)?;
    let mut reader = Reader::from_str(&text);
    let (mut frames, mut unread) = (Vec::new(), Unread::default());
    let (mut image, mut size, mut open) = (None, None, 0);
    loop {
        let event = reader.read_event();
        let placed = |error: Problem| {
            let before = text.bytes().take(reader.buffer_position() as usize);
            error.on_line(before.filter(|&byte| byte == b'\n').count() + 1)
        };
        open += match event {
            Ok(Event::Start(_)) => 1,
            Ok(Event::End(_)) => -1,
            _ => 0,
        };
        let element = match event.map_err(malformed).map_err(placed)? {
            Event::Start(element) | Event::Empty(element) => element,
            Event::Eof if open > 0 => return Err(placed(malformed("it is cut short"))),
            Event::Eof => break,
            _ => continue,
        };
        let mut attributes = Attributes::of(&element).map_err(placed)?;
        match &*String::from_utf8_lossy(element.local_name().as_ref()) {
            "TextureAtlas" if frames.is_empty() => {
                image = attributes.0.remove("imagePath");
                size = attributes.size(["width", "height"]).map_err(placed)?;
                let scale = attributes.number("scale").map_err(placed)?;
                if let Some(scale) = scale.filter(|&it| it != 1.0) {
                    unread.add(SCALE, format!("`scale` is {scale}"));
                }
            }
            "SubTexture" => frames.push(attributes.frame().map_err(placed)?),
            other => {
                unread.add(UNKNOWN, format!("<{other}>"));
                continue;
            }
        }
        Limits::check("frames", frames.len() as u64, "frames", limits.frames)?;
        let is_set =
            |(key, value): &(String, String)| value != "false" && !key.starts_with("xmlns");
        let others = attributes.0.into_iter().filter(is_set);
        others.for_each(|it| unread.add(UNKNOWN, format!("`{}`", it.0)));
    }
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

fn malformed(why: impl std::fmt::Display) -> Problem {
    Problem::bad_file(format!("the XML is malformed ({why})"), REMEDY)
}

impl Attributes {
    fn of(element: &BytesStart<'_>) -> Result<Self, Problem> {
        let mut all = BTreeMap::new();
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute.map_err(malformed)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(malformed)?;
            all.insert(String::from_utf8_lossy(attribute.key.as_ref()).into(), value.into());
        }
        Ok(Self(all))
    }

    fn number(&mut self, key: &str) -> Result<Option<f64>, Problem> {
        let Some(text) = self.0.remove(key) else { return Ok(None) };
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        let wrong = || Problem::bad_file(format!("`{key}` is `{text}`, not a number"), REMEDY);
        number.map(Some).ok_or_else(wrong)
    }

    fn flag(&mut self, key: &str) -> bool {
        self.0.remove(key).is_some_and(|it| it.eq_ignore_ascii_case("true") || it == "1")
    }

    /// A point, to the nearest pixel.
    fn point(&mut self, [x, y]: [&str; 2]) -> Result<Option<[i32; 2]>, Problem> {
        let both = [self.number(x)?, self.number(y)?];
        Ok((both != [None; 2]).then(|| both.map(|it| it.unwrap_or(0.0).round() as i32)))
    }

    fn size(&mut self, keys: [&str; 2]) -> Result<Option<[u32; 2]>, Problem> {
        let mut whole = |key| match self.number(key)? {
            Some(number) if number < 0.0 || number.fract() != 0.0 => {
                let message = format!("`{key}` is `{number}`, not a whole number of pixels");
                Err(Problem::bad_file(message, REMEDY))
            }
            number => Ok(number.map(|number| number as u32)),
        };
        Ok(whole(keys[0])?.zip(whole(keys[1])?).map(Into::into))
    }

    fn frame(&mut self) -> Result<AtlasFrame, Problem> {
        let name = self.0.remove("name").unwrap_or_default();
        // The first version of the format has the short names.
        let size_keys = if self.0.contains_key("w") { ["w", "h"] } else { ["width", "height"] };
        let mut needed = |keys @ [a, b]: [&str; 2]| {
            let message = format!("<SubTexture> `{name}` lacks `{a}` or `{b}`");
            self.size(keys)?.ok_or_else(|| Problem::bad_file(message, REMEDY))
        };
        let (position, [w, h]) = (needed(["x", "y"])?, needed(size_keys)?);
        let rotated = self.flag("rotated");
        // The size is that of the rectangle on the page, and the frame is measured from the picture.
        let mut frame = AtlasFrame::new(&name, position, if rotated { [h, w] } else { [w, h] });
        (frame.rotated, frame.flipped) = (rotated, [self.flag("flipX"), self.flag("flipY")]);
        let corner = self.point(["frameX", "frameY"])?.unwrap_or_default();
        if let Some(size) = self.size(["frameWidth", "frameHeight"])?.filter(|it| !it.contains(&0))
        {
            (frame.offset, frame.source_size) = (corner.map(i32::saturating_neg), size);
        }
        frame.pivot = self.point(["pivotX", "pivotY"])?;
        Ok(frame)
    }
}
