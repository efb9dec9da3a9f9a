use std::collections::BTreeMap;
use std::sync::Arc;

use aseprite_loader::binary::chunks::cel::{CelContent, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{LayerType, parse_layer_chunk};
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::chunks::slice::parse_slice_chunk;
use aseprite_loader::binary::chunks::tags::{AnimationDirection, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::parse_tileset_chunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::parse_header;

use super::pixels::{Content, TileMasks, Tileset};
use super::user_data::{Owner, UserData};
use super::{Aseprite, AsepriteLayer, Cel, damaged};
use crate::unread::{Kind, NINE_SLICE, UNKNOWN, Unread};
use crate::{Limits, Problem, Result, Slice, SliceKey, Tag, TagDirection};

const PIXEL_RATIO: Kind = Kind(
    "the pixel ratio is not applied, so pixels are square",
    "resize the sprite in Aseprite, and set its ratio to 1:1",
);
const PROFILE: Kind = Kind(
    "colours are used as they are stored, without the colour profile",
    "convert it to sRGB in the sprite's properties",
);

#[derive(Default)]
struct Parser {
    file: Aseprite,
    limits: Limits,
    header_flags: u32,
    /// The group that is open at each level of nesting.
    groups: Vec<usize>,
    has_new_palette: bool,
    tagged_frames: u64,
    user_data: UserData,
    unread: Unread,
}

pub(super) fn file(bytes: &[u8], limits: &Limits) -> Result<Aseprite> {
    Limits::check("bytes", bytes.len() as u64, "file_bytes", limits.file_bytes)?;
    if !Aseprite::has_signature(bytes) {
        return Err(Problem::bad_file("this is not an Aseprite file", "save it as .aseprite"));
    }
    let (mut rest, header) = parse_header(bytes).map_err(|_| damaged("its header"))?;
    limits.check_image(header.width.into(), header.height.into())?;
    Limits::check("frames", header.frames.into(), "frames", limits.frames)?;
    if header.frames == 0 {
        return Err(damaged("it has no frames"));
    }
    let bytes_per_pixel = match header.color_depth {
        ColorDepth::Rgba => 4,
        ColorDepth::Grayscale => 2,
        ColorDepth::Indexed => 1,
        ColorDepth::Unknown(bits) => return Err(damaged(format!("{bits} bits a pixel"))),
    };
    let mut file = Aseprite { composes_groups: header.flags & 2 != 0, ..Aseprite::default() };
    file.size = [header.width.into(), header.height.into()];
    (file.colors.bytes_per_pixel, file.colors.transparent_index) =
        (bytes_per_pixel, header.transparent_index);

    let mut parser =
        Parser { file, limits: limits.clone(), header_flags: header.flags, ..Parser::default() };
    let (wide, high) = (bytes[34], bytes[35]);
    if wide != high && wide != 0 && high != 0 {
        parser.unread.add(PIXEL_RATIO, format!("{wide}:{high}"));
    }
    if header.flags > 7 {
        parser.unread.add(UNKNOWN, format!("header flags {:#x}", header.flags & !7));
    }
    // Old files give one speed for the frames whose own duration is zero.
    let speed = u16::from_le_bytes([bytes[18], bytes[19]]);
    for frame in 0..usize::from(header.frames) {
        let cut_short = || damaged(format!("frame {} is cut short", frame + 1));
        let body = take_block(&mut rest).ok_or_else(cut_short)?;
        let (head, mut chunks) = body.split_first_chunk::<12>().ok_or_else(cut_short)?;
        if head[..2] != [0xFA, 0xF1] {
            return Err(damaged(format!("frame {} has no signature", frame + 1)));
        }
        let duration = u16::from_le_bytes([head[4], head[5]]);
        parser.file.durations_ms.push(if duration == 0 { speed.max(1) } else { duration });
        let count = match u32::from_le_bytes([head[8], head[9], head[10], head[11]]) {
            0 => u16::from_le_bytes([head[2], head[3]]).into(),
            count => count,
        };
        for _ in 0..count {
            let chunk = take_block(&mut chunks).ok_or_else(cut_short)?;
            let (kind, data) = chunk.split_first_chunk().ok_or_else(cut_short)?;
            parser.chunk(u16::from_le_bytes(*kind), data, frame, header.frames.into())?;
            Limits::check("events", parser.file.events.len() as u64, "frames", limits.frames)?;
        }
    }
    Ok(Aseprite { warnings: parser.unread.warnings(), ..parser.file })
}

/// Takes a block that starts with its own length. Chunks are framed here so that what does not
/// affect the picture, such as deeply nested properties, is never parsed at all.
fn take_block<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(*bytes.first_chunk()?);
    bytes.split_off(..length as usize)?.get(4..)
}

impl Parser {
    fn chunk(&mut self, kind: u16, data: &[u8], frame: usize, frames: usize) -> Result<()> {
        let indexed = self.file.colors.bytes_per_pixel == 1;
        match kind {
            0x0004 | 0x0011 if indexed && !self.has_new_palette => {
                self.old_palette(data, frame, kind == 0x0011)
            }
            0x2019 if indexed => self.palette(data, frame).ok_or_else(|| damaged("its palette")),
            0x2004 => self.layer(data),
            0x2005 => self.cel(data, frame),
            0x2018 => self.tags(data, frames),
            0x2022 => self.slice(data),
            0x2023 => self.tileset(data),
            0x2020 => {
                let read = self.user_data.read(data, &mut self.file, &mut self.unread);
                read.ok_or_else(|| damaged("its user data"))
            }
            0x2007 => {
                match data {
                    [2, ..] => self.unread.add(PROFILE, "an ICC profile"),
                    [_, _, bits, ..] if bits & 1 == 1 => self.unread.add(PROFILE, "a fixed gamma"),
                    _ => {}
                }
                Ok(())
            }
            // Palettes that no pixel refers to, a reference layer's exact bounds, the names of
            // other files, and a selection or path.
            0x0004 | 0x0011 | 0x2019 | 0x2006 | 0x2008 | 0x2016 | 0x2017 => Ok(()),
            _ => {
                self.unread.add(UNKNOWN, format!("chunk {kind:#06x}"));
                Ok(())
            }
        }
    }

    fn old_palette(&mut self, data: &[u8], frame: usize, six_bit: bool) -> Result<()> {
        let (_, chunk) = parse_old_palette_chunk(data).map_err(|_| damaged("its palette"))?;
        let widen = |value: u8| if six_bit { value << 2 | value >> 4 } else { value };
        let palette = self.file.colors.palette_from(frame);
        let mut index = 0;
        for packet in chunk.packets {
            index += usize::from(packet.entries_to_skip);
            for (slot, color) in palette.iter_mut().skip(index).zip(&packet.colors) {
                *slot = [widen(color.red), widen(color.green), widen(color.blue), 255];
            }
            index += packet.colors.len();
        }
        Ok(())
    }

    /// The library's own chunk parser refuses palettes past 256 colours and partial updates.
    fn palette(&mut self, data: &[u8], frame: usize) -> Option<()> {
        let (head, mut entries) = data.split_first_chunk::<20>()?;
        let [first, last] = [1, 2].map(|field| u32::from_le_bytes(head.as_chunks().0[field]));
        self.has_new_palette = true;
        let palette = self.file.colors.palette_from(frame);
        for index in first..=last.min(255) {
            let (rest, entry) = parse_palette_entry(entries).ok()?;
            let color = entry.color;
            palette[index as usize] = [color.red, color.green, color.blue, color.alpha];
            entries = rest;
        }
        Some(())
    }

    fn layer(&mut self, data: &[u8]) -> Result<()> {
        let index = self.file.layers.len();
        Limits::check("layers", index as u64 + 1, "layers", self.limits.layers)?;
        let (_, layer) =
            parse_layer_chunk(data).map_err(|_| damaged(format!("layer {}", index + 1)))?;
        let level = layer.child_level;
        Limits::check("levels of groups", level.into(), "nesting", self.limits.nesting)?;
        self.groups.truncate(level.into());
        let parent = self.groups.last().copied();
        let is_group = matches!(layer.layer_type, LayerType::Group);
        if is_group {
            self.groups.push(index);
        }
        // The header says whether opacity means anything, for layers and for groups.
        // A background layer has neither opacity nor a blend mode, whatever its chunk holds.
        let flags = layer.flags.bits();
        let is_background = flags & 8 != 0;
        let blends = !is_background && self.header_flags & if is_group { 2 } else { 1 } != 0;
        self.file.layers.push(AsepriteLayer {
            name: layer.name.to_owned(),
            parent,
            is_group,
            is_reference: flags & 64 != 0,
            visible: flags & 1 != 0,
            opacity: if blends { layer.opacity } else { 255 },
            blend_mode: match is_background || is_group && !blends {
                true => "normal".to_owned(),
                false => format!("{:?}", layer.blend_mode).to_lowercase(),
            },
            cels: BTreeMap::new(),
            is_background,
            tileset: layer.tileset_index,
        });
        let place = format!("layer `{}`", layer.name);
        if !crate::blend::is_known(&self.file.layers[index].blend_mode) {
            self.unread.add(UNKNOWN, format!("the blend mode of {place}"));
        }
        if matches!(layer.layer_type, LayerType::Unknown(_)) {
            self.unread.add(UNKNOWN, format!("the type of {place}"));
        }
        self.user_data.owner = Owner::Other(place);
        Ok(())
    }

    fn cel(&mut self, data: &[u8], frame: usize) -> Result<()> {
        let broken = || damaged(format!("a cel of frame {}", frame + 1));
        let (_, cel) = parse_cel_chunk(data).map_err(|_| broken())?;
        let index = usize::from(cel.layer_index);
        self.user_data.owner = Owner::Cel { layer: index, frame };
        let layer = self.file.layers.get_mut(index).ok_or_else(broken)?;
        let (position, opacity, z_index) = ([cel.x.into(), cel.y.into()], cel.opacity, cel.z_index);
        let (size, data, compressed, tiles) = match cel.content {
            CelContent::LinkedCel { frame_position } => {
                // A link to an empty cel is empty. Some writers move or fade a link on its own.
                if let Some(source) = layer.cels.get(&usize::from(frame_position)) {
                    let is_same = (position, opacity) == (source.position, source.opacity)
                        && self.file.colors.palette_on(frame)
                            == self.file.colors.palette_on(source.source_frame);
                    let source_frame = if is_same { source.source_frame } else { frame };
                    let cel = Cel { source_frame, z_index, position, opacity, ..source.clone() };
                    layer.cels.insert(frame, cel);
                }
                self.user_data.link(index, [frame_position.into(), frame], &mut self.file);
                return Ok(());
            }
            CelContent::Image(image) => {
                ([image.width, image.height], image.data, image.compressed, None)
            }
            // The file stores the x mask first, which the library calls the y mask.
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: bits @ (8 | 16 | 32),
                bitmask_tile_id: id,
                bitmask_y_flip: flip_x,
                bitmask_x_flip: flip_y,
                bitmask_diagonal_flip: transpose,
                data,
            } => {
                let masks =
                    TileMasks { bytes: usize::from(bits / 8), id, flip_x, flip_y, transpose };
                ([width, height], data, true, Some(masks))
            }
            _ => return Err(broken()),
        };
        if size.contains(&0) {
            return Ok(());
        }
        self.limits.check_image(size[0].into(), size[1].into())?;
        let content = Content { size: size.map(u32::from), data: data.to_vec(), compressed, tiles };
        let content = Arc::new(content);
        layer.cels.insert(frame, Cel { source_frame: frame, z_index, position, opacity, content });
        Ok(())
    }

    fn tags(&mut self, data: &[u8], frames: usize) -> Result<()> {
        let (_, chunk) = parse_tags_chunk(data).map_err(|_| damaged("its tags"))?;
        let first = self.file.tags.len();
        self.user_data.owner = Owner::Tags(first..first + chunk.tags.len());
        for tag in chunk.tags {
            // Deleting frames can leave a tag that runs past the end; Aseprite stops it there.
            let range =
                usize::from(*tag.frames.start())..frames.min(usize::from(*tag.frames.end()) + 1);
            self.tagged_frames += range.len() as u64;
            Limits::check("frames in tags", self.tagged_frames, "cells", self.limits.cells)?;
            self.file.tags.push(Tag {
                name: tag.name.to_owned(),
                frames: range.collect(),
                direction: match tag.animation_direction {
                    AnimationDirection::Reverse => TagDirection::Reverse,
                    AnimationDirection::PingPong => TagDirection::PingPong,
                    AnimationDirection::PingPongReverse => TagDirection::PingPongReverse,
                    AnimationDirection::Forward => TagDirection::Forward,
                    _ => {
                        self.unread.add(UNKNOWN, format!("the direction of tag `{}`", tag.name));
                        TagDirection::Forward
                    }
                },
                repeat: tag.animation_repeat,
                events: Vec::new(),
            });
        }
        Ok(())
    }

    fn slice(&mut self, data: &[u8]) -> Result<()> {
        let (_, slice) = parse_slice_chunk(data).map_err(|_| damaged("a slice"))?;
        let keys = slice.slice_keys.iter().map(|key| SliceKey {
            frame: key.frame_number as usize,
            position: [key.x, key.y],
            size: [key.width, key.height],
            pivot: key.pivot.as_ref().map(|pivot| [pivot.x, pivot.y]),
        });
        self.file.slices.push(Slice { name: slice.name.to_owned(), keys: keys.collect() });
        let place = format!("slice `{}`", slice.name);
        if slice.slice_keys.iter().any(|key| key.nine_patch.is_some()) {
            self.unread.add(NINE_SLICE, &place);
        }
        self.user_data.owner = Owner::Other(place);
        Ok(())
    }

    fn tileset(&mut self, data: &[u8]) -> Result<()> {
        let (_, set) = parse_tileset_chunk(data).map_err(|_| damaged("a tileset"))?;
        let Some(tiles) = set.tiles else {
            let message = format!("tileset `{}` is kept in another file", set.name);
            return Err(Problem::bad_file(message, "embed it, or convert the tilemap to a layer"));
        };
        self.limits.check_image(set.width.into(), set.height.into())?;
        let pixels = u64::from(set.width) * u64::from(set.height) * u64::from(set.number_of_tiles);
        let bytes = pixels.saturating_mul(4);
        Limits::check("bytes of tiles", bytes, "decoded_bytes", self.limits.decoded_bytes)?;
        let tile_size = [set.width.into(), set.height.into()];
        let tileset = Tileset { tile_size, pixels: pixels as usize, data: tiles.data.to_vec() };
        self.file.tilesets.insert(set.id, tileset);
        self.user_data.owner = Owner::Other(format!("tileset `{}`", set.name));
        Ok(())
    }
}
