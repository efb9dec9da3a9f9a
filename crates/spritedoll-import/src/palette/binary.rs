//! Palettes that are not text: Microsoft's, Adobe's three, and Aseprite's.

use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;

use super::{PaletteEntry, unnamed};
use crate::{Limits, Problem};

type Result<T> = std::result::Result<T, Problem>;

/// What is left of a file.
struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(cut_short)
    }

    fn next<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N)?.try_into().map_err(|_| cut_short())
    }

    /// Adobe's numbers are big-endian.
    fn word(&mut self) -> Result<u16> {
        self.next().map(u16::from_be_bytes)
    }

    /// So many units of UTF-16, of which the last is a zero.
    fn name(&mut self, units: usize) -> Result<Option<String>> {
        let bytes = self.take(units.saturating_mul(2))?;
        let name = encoding_rs::UTF_16BE.decode_without_bom_handling(bytes).0;
        Ok(Some(name.trim_end_matches('\0').trim().to_owned()).filter(|name| !name.is_empty()))
    }
}

fn cut_short() -> Problem {
    Problem::bad_file("the palette is cut short", "export it again")
}

fn not_a(kind: &str) -> Problem {
    Problem::bad_file(format!("the file is not {kind}"), "export the palette again")
}

fn opaque(name: Option<String>, [red, green, blue]: [u8; 3]) -> PaletteEntry {
    PaletteEntry { name, colors: vec![[red, green, blue, 255]] }
}

/// Ink and Lab have no one value in RGB, and a dye has to be exact.
fn not_rgb(at: usize, model: &str) -> Problem {
    let message = format!("swatch {} is in {model}, not RGB", at + 1);
    Problem::bad_file(message, "convert the swatches to RGB, and export them again")
}

fn byte(share: f32) -> u8 {
    (share * 255.0).round() as u8
}

pub(super) fn riff(bytes: &[u8]) -> Result<Vec<PaletteEntry>> {
    let mut file = Rest(bytes);
    if !file.take(12)?.ends_with(b"PAL ") {
        return Err(not_a("a RIFF palette"));
    }
    loop {
        let (kind, length) = (file.next()?, u32::from_le_bytes(file.next()?) as usize);
        if kind == *b"data" {
            let [_version, count] = [file.next()?, file.next()?].map(u16::from_le_bytes);
            // The fourth byte is flags, not alpha.
            let entry = |[red, green, blue, _]: [u8; 4]| opaque(None, [red, green, blue]);
            return (0..count).map(|_| file.next().map(entry)).collect();
        }
        file.take(length.saturating_add(length % 2))?;
    }
}

pub(super) fn adobe_table(bytes: &[u8]) -> Result<Vec<PaletteEntry>> {
    let size = bytes.len();
    let count = match bytes.get(768..) {
        Some([]) => 256,
        // How many are used, then which is transparent.
        Some(&[high, low, _, _]) => u16::from_be_bytes([high, low]).into(),
        _ => return Err(not_a(&format!("a colour table: it has {size} bytes, not 768 or 772"))),
    };
    Ok(bytes[..768].as_chunks().0.iter().take(count).map(|&color| opaque(None, color)).collect())
}

pub(super) fn adobe_exchange(bytes: &[u8], limits: &Limits) -> Result<Vec<PaletteEntry>> {
    const SWATCH: u16 = 1;
    let mut file =
        Rest(bytes.strip_prefix(b"ASEF").ok_or_else(|| not_a("Adobe's or Aseprite's .ase"))?);
    let [_version, blocks] = [file.next()?, file.next()?].map(u32::from_be_bytes);
    let mut entries = Vec::new();
    for _ in 0..blocks {
        let (kind, length) = (file.word()?, u32::from_be_bytes(file.next()?));
        let mut block = Rest(file.take(length as usize)?);
        // The others open and close groups.
        if kind != SWATCH {
            continue;
        }
        Limits::check("colours", entries.len() as u64 + 1, "colors", limits.colors)?;
        let units = block.word()?;
        let name = block.name(units.into())?;
        let model = String::from_utf8_lossy(block.take(4)?).trim().to_uppercase();
        let mut channel = || block.next().map(f32::from_be_bytes).map(byte);
        let color = match &*model {
            "RGB" => [channel()?, channel()?, channel()?],
            "GRAY" => [channel()?; 3],
            _ => return Err(not_rgb(entries.len(), &model)),
        };
        entries.push(opaque(name, color));
    }
    Ok(entries)
}

/// Version 1 lists colours, and may be followed by version 2, which lists them again with names.
pub(super) fn adobe_swatches(bytes: &[u8]) -> Result<Vec<PaletteEntry>> {
    let mut file = Rest(bytes);
    let version = file.word()?;
    if !matches!(version, 1 | 2) {
        return Err(not_a("Photoshop's swatches"));
    }
    let first = swatch_list(&mut file, version == 2)?;
    if version == 1 && file.word() == Ok(2) { swatch_list(&mut file, true) } else { Ok(first) }
}

fn swatch_list(file: &mut Rest<'_>, has_names: bool) -> Result<Vec<PaletteEntry>> {
    let count = usize::from(file.word()?);
    let swatch = |at| {
        let (space, values) = (file.word()?, [file.word()?, file.word()?, file.word()?]);
        file.word()?;
        let color = match space {
            0 => values.map(|value| value.to_be_bytes()[0]),
            1 => of_hsb(values.map(|value| f32::from(value) / 65535.0)),
            // How much black, of 10,000.
            8 => [byte(1.0 - f32::from(values[0]) / 10_000.0); 3],
            2 => return Err(not_rgb(at, "CMYK")),
            7 => return Err(not_rgb(at, "Lab")),
            _ => return Err(not_rgb(at, &format!("colour space {space}"))),
        };
        let units = if has_names { u32::from_be_bytes(file.next()?) } else { 0 };
        Ok(opaque(file.name(units as usize)?, color))
    };
    (0..count).map(swatch).collect()
}

fn of_hsb([hue, saturation, brightness]: [f32; 3]) -> [u8; 3] {
    [5.0, 3.0, 1.0].map(|start: f32| {
        let sector = (start + hue * 6.0) % 6.0;
        byte(brightness * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0)))
    })
}

/// A file has the old chunk, the new one or both, and the new one has the last word.
pub(super) fn aseprite(bytes: &[u8], limits: &Limits) -> Result<Vec<PaletteEntry>> {
    const HEADER: usize = 128;
    if !crate::Aseprite::has_signature(bytes) {
        return Err(not_a("an Aseprite file"));
    }
    let length = |rest: &mut Rest<'_>| rest.next().map(|it| u32::from_le_bytes(it) as usize);
    let mut file = Rest(bytes.get(HEADER..).unwrap_or_default());
    let frame_length = length(&mut file)?;
    let mut chunks = Rest(file.take(frame_length.saturating_sub(4))?);
    chunks.take(12)?;
    let mut entries = Vec::new();
    while !chunks.0.is_empty() {
        let (length, kind) = (length(&mut chunks)?, u16::from_le_bytes(chunks.next()?));
        let data = chunks.take(length.saturating_sub(6))?;
        match kind {
            0x2019 => return aseprite_chunk(Rest(data), limits),
            0x0004 => {
                let (_, chunk) = parse_old_palette_chunk(data).map_err(|_| cut_short())?;
                let colors = chunk.packets.iter().flat_map(|packet| &packet.colors).take(256);
                entries = colors.map(|it| opaque(None, [it.red, it.green, it.blue])).collect();
            }
            _ => {}
        }
    }
    Ok(entries)
}

fn aseprite_chunk(mut chunk: Rest<'_>, limits: &Limits) -> Result<Vec<PaletteEntry>> {
    let [_size, first, last] =
        [chunk.next()?, chunk.next()?, chunk.next()?].map(u32::from_le_bytes);
    Limits::check("colours", u64::from(last) + 1, "colors", limits.colors)?;
    chunk.take(8)?;
    let entry = |_| {
        let (rest, entry) = parse_palette_entry(chunk.0).map_err(|_| cut_short())?;
        chunk.0 = rest;
        let color = [entry.color.red, entry.color.green, entry.color.blue, entry.color.alpha];
        Ok(PaletteEntry { name: entry.name.map(str::to_owned), ..unnamed(vec![color]) })
    };
    (first..=last).map(entry).collect()
}
