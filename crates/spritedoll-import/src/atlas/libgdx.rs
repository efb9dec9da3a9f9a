//! libGDX's `.atlas`: pages parted by empty lines, each an image's name, its fields, and then
//! regions, each a name and its fields.

use std::collections::HashMap;

use super::frame_names::{animations, name_apart};
use super::{AtlasFrame, AtlasPage, Corner};
use crate::unread::{NINE_SLICE, SCALE, UNKNOWN, Unread};
use crate::{Limits, Problem, decode_text};

const REMEDY: &str = "export it again as a libGDX atlas";

/// A line with its number.
type Line<'a> = (usize, &'a str);

struct Field<'a> {
    line: usize,
    key: &'a str,
    value: &'a str,
}

pub(super) fn read(bytes: &[u8], limits: &Limits) -> Result<Vec<AtlasPage>, Problem> {
    let text = decode_text(bytes, limits)?.replace("\r\n", "\n");
    let lines: Vec<Line<'_>> = (1..).zip(text.split(['\n', '\r']).map(str::trim)).collect();
    let (mut pages, mut unread) = (Vec::new(), Unread::default());
    let (mut places, mut names) = (Vec::new(), HashMap::new());
    for page in lines.split(|(_, line)| line.is_empty()) {
        let mut entries = page.chunk_by(|_, (_, next)| next.contains(':')).peekable();
        if let Some(header) = entries.next_if(|entry| entry[0].1.contains(':')) {
            fields(header).for_each(|field| unread.add(UNKNOWN, format!("`{}`", field.key)));
        }
        let Some(head) = entries.next() else { continue };
        let mut frames = Vec::new();
        for entry in entries {
            Limits::check("frames", places.len() as u64 + 1, "frames", limits.frames)?;
            let (mut frame, index) = frame(entry, &mut unread)?;
            name_apart(&mut frame.name, &mut names);
            frames.push(frame);
            // libGDX sorts regions that have no index last.
            places.push((entry[0].1, index.unwrap_or(i32::MAX)));
        }
        let mut page = AtlasPage::new(Some(head[0].1.to_owned()), frames, limits)?;
        page.shared_corner = Some(Corner::BottomLeft);
        for field in fields(head) {
            match (field.key, field.value) {
                ("size", _) => page.size = Some(field.numbers()?).filter(|size| *size != [0, 0]),
                // How a graphics card should keep and sample it.
                ("format" | "filter" | "repeat", _) => {}
                ("pma", "true" | "false") => page.is_premultiplied = field.value == "true",
                ("pma", _) => return Err(field.wrong("true or false")),
                ("scale", scale) if scale.parse() == Ok(1.0) => {}
                ("scale", scale) => unread.add(SCALE, format!("`scale` is {scale}")),
                (key, _) => unread.add(UNKNOWN, format!("`{key}`")),
            }
        }
        pages.extend((!page.frames.is_empty()).then_some(page));
    }
    let all = animations(places.into_iter().zip(pages.iter().flat_map(|page| &page.frames)));
    let first =
        pages.first_mut().ok_or_else(|| Problem::bad_file("the file lists no regions", REMEDY))?;
    (first.animations, first.warnings) = (all, unread.warnings());
    Ok(pages)
}

fn fields<'a>(entry: &[Line<'a>]) -> impl Iterator<Item = Field<'a>> {
    entry.iter().filter_map(|&(line, text)| {
        let (key, value) = text.split_once(':')?;
        Some(Field { line, key: key.trim(), value: value.trim() })
    })
}

impl Field<'_> {
    fn wrong(&self, wanted: &str) -> Problem {
        let message = format!("`{}` is `{}`, not {wanted}", self.key, self.value);
        Problem::bad_file(message, REMEDY).on_line(self.line)
    }

    fn numbers<T: std::str::FromStr, const N: usize>(&self) -> Result<[T; N], Problem> {
        let all: Option<Vec<T>> = self.value.split(',').map(|it| it.trim().parse().ok()).collect();
        all.and_then(|all| all.try_into().ok())
            .ok_or_else(|| self.wrong(&format!("{N} whole numbers")))
    }
}

/// A region, and its index if it has one.
fn frame(entry: &[Line<'_>], unread: &mut Unread) -> Result<(AtlasFrame, Option<i32>), Problem> {
    let ((line, name), mut index) = (entry[0], None);
    let (mut position, mut size, mut untrimmed) = (None, None, None);
    let (mut from_bottom_left, mut degrees) = ([0, 0], 0);
    for field in fields(entry) {
        match field.key {
            "xy" => position = Some(field.numbers()?),
            "size" => size = Some(field.numbers()?),
            "offset" => from_bottom_left = field.numbers::<i32, 2>()?,
            "orig" => untrimmed = Some(field.numbers()?),
            "bounds" => {
                let [x, y, w, h] = field.numbers()?;
                (position, size) = (Some([x, y]), Some([w, h]));
            }
            "offsets" => {
                let [x, y, w, h] = field.numbers::<i32, 4>()?;
                (from_bottom_left, untrimmed) = ([x, y], Some([w, h].map(i32::unsigned_abs)));
            }
            "rotate" => {
                degrees = match field.value {
                    "false" | "0" => 0,
                    "true" | "90" => 90,
                    "180" => 180,
                    "270" => 270,
                    _ => return Err(field.wrong("true, false or a quarter turn in degrees")),
                }
            }
            "index" => index = Some(field.numbers::<i32, 1>()?[0]).filter(|&index| index >= 0),
            "split" | "pad" => unread.add(NINE_SLICE, format!("`{name}`")),
            key => unread.add(UNKNOWN, format!("`{key}`")),
        }
    }
    // The packer took the index from the end of the file's name.
    let name = index.map_or(name.to_owned(), |index| format!("{name}_{index}"));
    let missing = || Problem::bad_file(format!("region `{name}` has no `bounds`"), REMEDY);
    let (position, size) = position.zip(size).ok_or_else(|| missing().on_line(line))?;
    let mut frame = AtlasFrame::new(&name, position, size);
    // Its degrees are anticlockwise.
    (frame.rotated, frame.half_turned) = (degrees % 180 != 0, matches!(degrees, 90 | 180));
    frame.source_size = untrimmed.filter(|it| *it != [0, 0]).unwrap_or(frame.source_size);
    let [left, below] = from_bottom_left;
    let above = i64::from(frame.source_size[1]) - i64::from(size[1]) - i64::from(below);
    frame.offset = [left, above.clamp(i32::MIN.into(), i32::MAX.into()) as i32];
    Ok((frame, index))
}
