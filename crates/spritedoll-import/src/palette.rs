use std::fmt;

use serde::de::{self, Deserialize, Deserializer};

use crate::text::{Entries, read_json};
use crate::{Bitmap, ImportError, Limits, decode_png, decode_text};

/// One colour, or one ramp of several.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PaletteEntry {
    /// The name, where the format has names and the artist gave one.
    pub name: Option<String>,
    /// Straight RGBA colours, in the file's order.
    pub colors: Vec<[u8; 4]>,
}

/// The kinds of palette file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PaletteFormat {
    /// An object from names to a colour or a list of colours, or a list of the same.
    Json,
    /// GIMP's `.gpl`, with Aseprite's alpha column if it declares one.
    Gimp,
    /// JASC (Paint Shop Pro) `.pal`.
    Jasc,
    /// `.hex`: one colour on each line.
    Hex,
    /// Square swatches of any size. One row or column holds colours; several rows hold ramps.
    Png,
}

impl PaletteFormat {
    /// The format that a file's extension stands for, in any letter case.
    pub fn of_file(name: &str) -> Option<Self> {
        Some(match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "json" => Self::Json,
            "gpl" => Self::Gimp,
            "pal" => Self::Jasc,
            "hex" => Self::Hex,
            "png" => Self::Png,
            _ => return None,
        })
    }
}

/// Reads `rgb`, `rgba`, `rrggbb` or `rrggbbaa`, with or without `#`, in either letter case.
pub fn parse_color(text: &str) -> Option<[u8; 4]> {
    let text = text.trim();
    let text = text.strip_prefix('#').unwrap_or(text);
    let digits: Vec<u8> =
        text.chars().take(9).map(|c| Some(c.to_digit(16)? as u8)).collect::<Option<_>>()?;
    let per_channel = match digits.len() {
        3 | 4 => 1,
        6 | 8 => 2,
        _ => return None,
    };
    let mut color = [255; 4];
    for (channel, digits) in color.iter_mut().zip(digits.chunks(per_channel)) {
        *channel = digits[0] * 16 + digits[per_channel - 1];
    }
    Some(color)
}

/// Reads a palette, keeping the file's order.
pub fn read_palette(
    bytes: &[u8],
    format: PaletteFormat,
    limits: &Limits,
) -> Result<Vec<PaletteEntry>, ImportError> {
    let entries = match format {
        PaletteFormat::Json => {
            let remedy = r##"write it as { "Name": ["#RRGGBB", ...] }"##;
            let entries: Entries<Colors> = read_json(bytes, limits, remedy)?;
            entries
                .0
                .into_iter()
                .map(|(name, colors)| PaletteEntry { name, colors: colors.0 })
                .collect()
        }
        PaletteFormat::Gimp => gimp(&decode_text(bytes, limits)?)?,
        PaletteFormat::Jasc if bytes.starts_with(b"RIFF") => {
            let remedy = "export it as a JASC palette or as .gpl";
            return Err(ImportError::new("this is a Microsoft RIFF palette", remedy));
        }
        PaletteFormat::Jasc => jasc(&decode_text(bytes, limits)?)?,
        PaletteFormat::Hex => hex(&decode_text(bytes, limits)?)?,
        PaletteFormat::Png => swatches(&decode_png(bytes, limits)?, limits)?,
    };
    let count: usize = entries.iter().map(|entry| entry.colors.len()).sum();
    Limits::check("colours", count as u64, "colors", limits.colors)?;
    if count == 0 {
        return Err(ImportError::new("the palette has no colours", "add at least one"));
    }
    Ok(entries)
}

fn unnamed(colors: Vec<[u8; 4]>) -> PaletteEntry {
    PaletteEntry { name: None, colors }
}

/// Lines that are not blank, trimmed and numbered from 1.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // A lone carriage return ends a line too, but only line feeds are counted.
    (1..)
        .zip(text.lines())
        .flat_map(|(number, line)| line.split('\r').map(move |line| (number, line.trim())))
        .filter(|(_, line)| !line.is_empty())
}

fn expect_first_line(first: Option<(usize, &str)>, wanted: &str) -> Result<(), ImportError> {
    match first {
        Some((_, line)) if line.eq_ignore_ascii_case(wanted) => Ok(()),
        _ => {
            let message = format!("the file does not start with `{wanted}`");
            Err(ImportError::new(message, "export the palette again").on_line(1))
        }
    }
}

/// The first `count` numbers of a line as a colour, and the rest of the line.
fn numbers(number: usize, line: &str, count: usize) -> Result<([u8; 4], &str), ImportError> {
    let mut color = [255; 4];
    let mut rest = line;
    for channel in &mut color[..count] {
        let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        *channel = word.parse().map_err(|_| {
            let remedy = format!("write {count} numbers from 0 to 255");
            ImportError::new(format!("`{line}` is not a colour"), remedy).on_line(number)
        })?;
        rest = after.trim_start();
    }
    Ok((color, rest))
}

fn gimp(text: &str) -> Result<Vec<PaletteEntry>, ImportError> {
    let mut lines = lines(text);
    expect_first_line(lines.next(), "GIMP Palette")?;
    let mut channels = 3;
    let mut entries = Vec::new();
    for (number, line) in lines.filter(|(_, line)| !line.starts_with('#')) {
        let header = line.split_once(':').filter(|_| line.starts_with(char::is_alphabetic));
        if let Some((key, value)) = header {
            if key.eq_ignore_ascii_case("Channels") && value.trim().eq_ignore_ascii_case("RGBA") {
                channels = 4;
            }
            continue;
        }
        let (color, name) = numbers(number, line, channels)?;
        // GIMP and Aseprite write this for every colour that the artist did not name.
        let named = !name.is_empty() && !name.eq_ignore_ascii_case("Untitled");
        entries.push(PaletteEntry { name: named.then(|| name.to_owned()), colors: vec![color] });
    }
    Ok(entries)
}

fn jasc(text: &str) -> Result<Vec<PaletteEntry>, ImportError> {
    let mut lines = lines(text);
    expect_first_line(lines.next(), "JASC-PAL")?;
    let (count_line, count) = lines.nth(1).unwrap_or((3, ""));
    let entries = lines
        .map(|(number, line)| {
            let channels = line.split_whitespace().count().clamp(3, 4);
            Ok(unnamed(vec![numbers(number, line, channels)?.0]))
        })
        .collect::<Result<Vec<_>, ImportError>>()?;
    if count.parse() != Ok(entries.len()) {
        let message = format!("the file promises `{count}` colours and has {}", entries.len());
        return Err(ImportError::new(message, "correct the count").on_line(count_line));
    }
    Ok(entries)
}

fn hex(text: &str) -> Result<Vec<PaletteEntry>, ImportError> {
    lines(text)
        .filter(|(_, line)| !line.starts_with(';'))
        .map(|(number, line)| match parse_color(line) {
            Some(color) => Ok(unnamed(vec![color])),
            None => {
                let remedy = "write one RRGGBB on each line";
                Err(ImportError::new(format!("`{line}` is not a colour"), remedy).on_line(number))
            }
        })
        .collect()
}

fn swatches(image: &Bitmap, limits: &Limits) -> Result<Vec<PaletteEntry>, ImportError> {
    let side = swatch_side(image);
    let (columns, rows) = (image.width / side, image.height / side);
    Limits::check("colours", u64::from(columns) * u64::from(rows), "colors", limits.colors)?;
    let row = |y: u32| {
        (0..columns).map(move |x| image.pixel(x * side, y * side)).filter(|color| color[3] > 0)
    };
    Ok(if rows == 1 {
        row(0).map(|color| unnamed(vec![color])).collect()
    } else {
        (0..rows)
            .map(|y| unnamed(row(y).collect()))
            .filter(|ramp| !ramp.colors.is_empty())
            .collect()
    })
}

/// The largest square grid whose lines pass through every change of colour.
fn swatch_side(image: &Bitmap) -> u32 {
    fn gcd(a: u32, b: u32) -> u32 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let mut side = gcd(image.width, image.height);
    for y in 0..image.height {
        for x in 0..image.width {
            if x > 0 && image.pixel(x, y) != image.pixel(x - 1, y) {
                side = gcd(side, x);
            }
            if y > 0 && image.pixel(x, y) != image.pixel(x, y - 1) {
                side = gcd(side, y);
            }
        }
    }
    side
}

/// A colour or a list of colours in JSON.
struct Colors(Vec<[u8; 4]>);

impl<'de> Deserialize<'de> for Colors {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Colors;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a colour or a list of colours")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Colors, E> {
                let color = parse_color(text);
                Ok(Colors(vec![
                    color.ok_or_else(|| E::custom(format!("`{text}` is not a colour")))?,
                ]))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, mut seq: A) -> Result<Colors, A::Error> {
                let mut colors = Vec::new();
                while let Some(text) = seq.next_element::<String>()? {
                    colors.extend(Visitor.visit_str::<A::Error>(&text)?.0);
                }
                if colors.is_empty() {
                    return Err(de::Error::custom("a ramp has no colours"));
                }
                Ok(Colors(colors))
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}
