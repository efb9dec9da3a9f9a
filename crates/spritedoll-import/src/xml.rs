//! The elements of an XML file, and the values of their attributes.

use std::collections::BTreeMap;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::{Problem, Result};

pub(crate) struct Element {
    /// Without any namespace.
    pub name: String,
    /// How many elements are round it.
    pub depth: usize,
    /// Those that have not been read yet.
    pub attributes: BTreeMap<String, String>,
    remedy: &'static str,
}

/// Visits each element in order. Every problem is given its line, and a malformed file `remedy`.
pub(crate) fn each_element(
    text: &str,
    remedy: &'static str,
    mut visit: impl FnMut(Element) -> Result<()>,
) -> Result<()> {
    let (mut reader, mut depth) = (Reader::from_str(text), 0_usize);
    loop {
        let visited = match reader.read_event() {
            Ok(Event::Start(start)) => {
                depth += 1;
                Element::of(&start, depth - 1, remedy).and_then(&mut visit)
            }
            Ok(Event::Empty(start)) => Element::of(&start, depth, remedy).and_then(&mut visit),
            Ok(Event::End(_)) => {
                depth = depth.saturating_sub(1);
                continue;
            }
            Ok(Event::Eof) if depth > 0 => Err(malformed("it is cut short", remedy)),
            Ok(Event::Eof) => return Ok(()),
            Ok(_) => continue,
            Err(why) => Err(malformed(why, remedy)),
        };
        visited.map_err(|problem| {
            let before = text.bytes().take(reader.buffer_position() as usize);
            problem.on_line(before.filter(|&byte| byte == b'\n').count() + 1)
        })?;
    }
}

fn malformed(why: impl std::fmt::Display, remedy: &str) -> Problem {
    Problem::bad_file(format!("the XML is malformed ({why})"), remedy)
}

impl Element {
    fn of(start: &BytesStart<'_>, depth: usize, remedy: &'static str) -> Result<Self> {
        let mut attributes = BTreeMap::new();
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(|why| malformed(why, remedy))?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            let value = value.map_err(|why| malformed(why, remedy))?;
            attributes.insert(String::from_utf8_lossy(attribute.key.as_ref()).into(), value.into());
        }
        let name = String::from_utf8_lossy(start.local_name().as_ref()).into();
        Ok(Self { name, depth, attributes, remedy })
    }

    pub(crate) fn text(&mut self, key: &str) -> Option<String> {
        self.attributes.remove(key)
    }

    pub(crate) fn number(&mut self, key: &str) -> Result<Option<f64>> {
        let Some(text) = self.text(key) else { return Ok(None) };
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        let wrong = || Problem::bad_file(format!("`{key}` is `{text}`, not a number"), self.remedy);
        number.map(Some).ok_or_else(wrong)
    }

    pub(crate) fn flag(&mut self, key: &str) -> bool {
        self.text(key).is_some_and(|it| it.eq_ignore_ascii_case("true") || it == "1")
    }

    /// A point, to the nearest pixel.
    pub(crate) fn point(&mut self, [x, y]: [&str; 2]) -> Result<Option<[i32; 2]>> {
        let both = [self.number(x)?, self.number(y)?];
        Ok((both != [None; 2]).then(|| both.map(|it| it.unwrap_or(0.0).round() as i32)))
    }

    pub(crate) fn size(&mut self, keys: [&str; 2]) -> Result<Option<[u32; 2]>> {
        let mut whole = |key| match self.number(key)? {
            Some(number) if number < 0.0 || number.fract() != 0.0 => {
                let message = format!("`{key}` is `{number}`, not a whole number of pixels");
                Err(Problem::bad_file(message, self.remedy))
            }
            number => Ok(number.map(|number| number as u32)),
        };
        Ok(whole(keys[0])?.zip(whole(keys[1])?).map(Into::into))
    }
}
