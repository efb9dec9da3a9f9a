//! Photoshop's PSD and PSB: the sections of the file, and the tree that its layers make.

mod channels;
mod cursor;
mod record;
mod style;

use channels::Plane;
pub(super) use channels::{Channels, Mask};
use cursor::{Cursor, damaged};
use record::{Record, Role};

use super::{Area, Bytes, PaintedLayer, Painting, Pixels};
use crate::unread::{Kind, Unread};
use crate::{Limits, Problem, Result};

const COLOR_MODE: Kind = Kind(
    "only RGB and greyscale at 8 or 16 bits are drawn, so layers are blank",
    "convert the document to RGB, with 8 bits a channel",
);
const EXTRA_CHANNEL: Kind = Kind(
    "a file with no layers is opaque, and its further channels are not drawn",
    "for transparency, turn the background into a layer",
);

/// How every layer of a file is stored.
#[derive(Clone, Debug)]
struct Format {
    file: Bytes,
    /// Whether it is a PSB, in which some lengths are twice as wide.
    is_big: bool,
    bits: u16,
    color_mode: u16,
}

impl Format {
    /// How many channels hold colour, if such colour is drawn.
    fn colors(&self) -> Option<usize> {
        match (self.color_mode, self.bits) {
            (1, 8 | 16) => Some(1),
            (3, 8 | 16) => Some(3),
            _ => None,
        }
    }

    fn name(&self) -> String {
        let mode = match self.color_mode {
            0 => "bitmap",
            1 => "greyscale",
            2 => "indexed",
            3 => "RGB",
            4 => "CMYK",
            7 => "multichannel",
            8 => "duotone",
            9 => "Lab",
            other => &format!("mode {other}"),
        };
        format!("{}-bit {mode}", self.bits)
    }
}

pub(super) fn read(file: Bytes, limits: &Limits) -> Result<Painting> {
    let mut cursor = Cursor::new(file.as_ref(), "the header");
    cursor.take(4)?;
    let version = cursor.u16()?;
    if !matches!(version, 1 | 2) {
        let message = format!("the Photoshop file is of version {version}, and not 1 or 2");
        return Err(Problem::bad_file(message, "save it as PSD or PSB"));
    }
    cursor.take(6)?;
    let (planes, height, width) = (cursor.u16()?.into(), cursor.u32()?, cursor.u32()?);
    limits.check_image(width.into(), height.into())?;
    let (bits, color_mode) = (cursor.u16()?, cursor.u16()?);
    let format = Format { file: file.clone(), is_big: version == 2, bits, color_mode };
    cursor.section("the colour table", false)?;
    cursor.section("the resources", false)?;
    let records = records(cursor.section("the layers", format.is_big)?, &format, limits)?;

    let (size, mut unread) = ([width, height], Unread::naming_all());
    let layers = match records.is_empty() {
        true => vec![merged_picture(cursor, (size, planes), &format, &mut unread)?],
        false => tree(records, &format, limits, &mut unread)?,
    };
    if format.colors().is_none() {
        for layer in layers.iter().filter(|it| !it.is_group) {
            unread.add(COLOR_MODE, format!("{} ({})", layer.place(), format.name()));
        }
    }
    Ok(Painting { size, layers, warnings: unread.warnings(), limits: limits.clone() })
}

fn records<'a>(mut all: Cursor<'a>, format: &Format, limits: &Limits) -> Result<Vec<Record<'a>>> {
    if all.is_empty() {
        return Ok(Vec::new());
    }
    let mut list = all.section("the list of layers", format.is_big)?;
    if list.is_empty() && all.rest().len() >= 4 {
        // Past 8 bits, the list is in a block of its own. Some writers leave out the mask before it.
        if !all.is_at_block() {
            all.section("the document's mask", false)?;
        }
        let mut blocks = all.blocks(format.is_big)?.into_iter();
        let found = blocks.find(|(key, _)| matches!(key, b"Lr16" | b"Lr32" | b"Layr"));
        list = found.map_or(list, |(_, block)| block);
    }
    if list.is_empty() {
        return Ok(Vec::new());
    }
    // The sign only says whether the merged picture has transparency.
    let count = list.u16()?.cast_signed().unsigned_abs();
    let records = (0..count).map(|_| Record::read(&mut list, format.is_big));
    let mut records = records.collect::<Result<Vec<_>>>()?;
    let layers = records.iter().filter(|it| it.role() != Role::GroupEnd).count();
    Limits::check("layers", layers as u64, "layers", limits.layers)?;
    for record in &mut records {
        record.take_channels(&mut list)?;
    }
    Ok(records)
}

/// Records run from back to front, so a group's end comes first, and the group itself last.
fn tree(
    records: Vec<Record<'_>>,
    format: &Format,
    limits: &Limits,
    unread: &mut Unread,
) -> Result<Vec<PaintedLayer>> {
    let (mut layers, mut open) = (Vec::<PaintedLayer>::new(), Vec::new());
    // For the canvas and each open group, the last layer that was not clipped.
    let mut bases: Vec<Option<(usize, &Record<'_>)>> = vec![None];
    for record in &records {
        let ended = match record.role() {
            Role::GroupEnd => {
                let group = PaintedLayer::new("Group".to_owned(), open.last().copied());
                open.push(layers.len());
                layers.push(PaintedLayer { is_group: true, passes_through: true, ..group });
                Limits::check("levels of groups", open.len() as u64, "nesting", limits.nesting)?;
                continue;
            }
            Role::Group => open.pop(),
            Role::Layer => None,
        };
        let mut layer = style::layer(record, open.last().copied(), format, unread);
        record.check(limits).map_err(|problem| layer.blame(problem))?;
        style::report_text(&layer, record, &layers, unread);
        let at = ended.unwrap_or(layers.len());
        style::report_fill(&layer, layers.get(at + 1..).unwrap_or_default(), unread);
        bases.resize(open.len() + 1, None);
        match bases[open.len()].filter(|_| record.is_clipped) {
            Some((base, its_record)) => {
                layer.clipped_to = Some(base);
                style::report_clipping(&layers[base], its_record, unread);
            }
            None => bases[open.len()] = Some((at, record)),
        }
        match layers.get_mut(at) {
            Some(stand_in) => *stand_in = layer,
            None => layers.push(layer),
        }
    }
    Ok(layers)
}

/// A file with only a background stores it as the merged picture alone.
fn merged_picture(
    rest: Cursor<'_>,
    (size, planes): ([u32; 2], usize),
    format: &Format,
    unread: &mut Unread,
) -> Result<PaintedLayer> {
    let mut layer = PaintedLayer::new("Background".to_owned(), None);
    let Some(colors) = format.colors() else { return Ok(layer) };
    if planes < colors {
        return Err(damaged(format!("the header gives {planes} channels for {}", format.name())));
    }
    if planes > colors {
        unread.add(EXTRA_CHANNEL, layer.place());
    }
    layer.area = Area::of_size(size);
    let plane = |at| Some(Plane::new(format, rest.range(), layer.area).one_of(at, planes));
    let colors = (0..colors).map(plane).collect();
    layer.pixels = Some(Pixels::Channels(Channels { colors, alpha: None }));
    Ok(layer)
}
