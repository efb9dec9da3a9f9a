//! Palette files.

mod binary;
mod json;
mod picture;
mod text;

use crate::{Aseprite, Limits, Problem, decode_image, decode_text};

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
    /// The same, but several columns hold ramps.
    PngColumns,
    /// Paint.NET's `.txt`: one `AARRGGBB` on each line.
    PaintNet,
    /// Microsoft's RIFF `.pal`.
    Riff,
    /// Adobe Swatch Exchange, `.ase`.
    AdobeExchange,
    /// Photoshop's swatches, `.aco`.
    AdobeSwatches,
    /// Photoshop's colour table, `.act`.
    AdobeTable,
    /// The palette of an Aseprite file's first frame.
    Aseprite,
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
            "txt" => Self::PaintNet,
            "ase" => Self::AdobeExchange,
            "aco" => Self::AdobeSwatches,
            "act" => Self::AdobeTable,
            "aseprite" => Self::Aseprite,
            _ => return None,
        })
    }

    /// Formats share extensions, so a file that says what it is has the last word.
    fn of_contents(self, bytes: &[u8]) -> Self {
        let start = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(64)]).0.to_ascii_lowercase();
        let signatures = [
            ("riff", Self::Riff),
            ("asef", Self::AdobeExchange),
            ("gimp palette", Self::Gimp),
            ("jasc-pal", Self::Jasc),
            (";paint.net", Self::PaintNet),
            ("; paint.net", Self::PaintNet),
        ];
        match self {
            // Its first bytes are colours, and could spell anything.
            Self::AdobeTable => self,
            _ if Aseprite::has_signature(bytes) => Self::Aseprite,
            _ => signatures.iter().find(|it| start.starts_with(it.0)).map_or(self, |it| it.1),
        }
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
) -> Result<Vec<PaletteEntry>, Problem> {
    let as_text = || decode_text(bytes, limits);
    let entries = match format.of_contents(bytes) {
        PaletteFormat::Json => json::read(bytes, limits)?,
        PaletteFormat::Gimp => text::gimp(&as_text()?)?,
        PaletteFormat::Jasc if is_bare_colors(bytes) => {
            let message = "this .pal has no header, so it does not say how its colours are stored";
            let remedy = "export it as JASC .pal or .gpl; or name it .act if it is 256 colours of three bytes";
            return Err(Problem::bad_file(message, remedy));
        }
        PaletteFormat::Jasc => text::jasc(&as_text()?)?,
        PaletteFormat::Hex => text::hex(&as_text()?)?,
        PaletteFormat::PaintNet => text::paint_net(&as_text()?)?,
        PaletteFormat::Png => picture::swatches(&decode_image(bytes, limits)?, false, limits)?,
        PaletteFormat::PngColumns => {
            picture::swatches(&decode_image(bytes, limits)?, true, limits)?
        }
        PaletteFormat::Riff => binary::riff(bytes)?,
        PaletteFormat::AdobeExchange => binary::adobe_exchange(bytes, limits)?,
        PaletteFormat::AdobeSwatches => binary::adobe_swatches(bytes)?,
        PaletteFormat::AdobeTable => binary::adobe_table(bytes)?,
        PaletteFormat::Aseprite => binary::aseprite(bytes, limits)?,
    };
    let count: usize = entries.iter().map(|entry| entry.colors.len()).sum();
    Limits::check("colours", count as u64, "colors", limits.colors)?;
    if count == 0 {
        return Err(Problem::bad_file("the palette has no colours", "add at least one"));
    }
    Ok(entries)
}

fn unnamed(colors: Vec<[u8; 4]>) -> PaletteEntry {
    PaletteEntry { name: None, colors }
}

fn is_bare_colors(bytes: &[u8]) -> bool {
    let text = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(768)]).0;
    text.contains(|c: char| c == '\u{fffd}' || c.is_control() && !c.is_whitespace())
}
