//! Art that has some of its source ramp, and other colours where the rest should be.

use spritedoll_model::def::{PackDef, Paint};
use spritedoll_model::{Color, Name};

/// A colour this close to a missing step, in each of red, green and blue, seems to stand for it.
const SIMILAR: u8 = 32;

/// The colours that stay as they are although they seem to belong to a ramp.
///
/// `colors` are those of one image, and `others` those of them that no channel dyes. Colours off
/// the ramp are often meant, as a buckle's are, so they count only if they make up another ramp of
/// the palette, or lie close to steps that the art lacks.
pub(super) fn undyed(
    def: &PackDef,
    channel: &Name,
    source: &[Color],
    colors: &[u32],
    others: &[Color],
) -> Vec<Color> {
    let missing: Vec<Color> =
        source.iter().copied().filter(|it| !colors.contains(&it.to_hex())).collect();
    if missing.len() == source.len() {
        return Vec::new();
    }
    let ramps = ramps_of(def, channel).map(|ramp| {
        let found = Vec::from_iter(others.iter().copied().filter(|it| ramp.contains(it)));
        if found.len() >= 2 && found.len() * 2 >= ramp.len() { found } else { Vec::new() }
    });
    let Some(of_another) = ramps.max_by_key(Vec::len) else { return Vec::new() };

    // Where half the ramp is missing, whatever takes its place is suspect.
    let is_half =
        missing.len() * 2 >= source.len() && missing.len() > 1 && others.len() >= missing.len();
    let is_near = |color: Color| missing.iter().any(|it| is_within(SIMILAR, *it, color));
    let suspect = |color: &Color| is_half || of_another.contains(color) || is_near(*color);
    others.iter().copied().filter(suspect).collect()
}

/// The ramps in a channel's palette.
pub(super) fn ramps_of<'a>(def: &'a PackDef, channel: &Name) -> impl Iterator<Item = &'a [Color]> {
    let palette = def.channel(channel).map(|it| &it.palette);
    let entries =
        def.palettes.iter().filter(move |it| Some(&it.name) == palette).flat_map(|it| &it.entries);
    entries.filter(|it| matches!(it.paint, Paint::Ramp(_))).map(|it| it.paint.colors())
}

pub(super) fn is_within(most: u8, a: Color, b: Color) -> bool {
    a.to_array().iter().zip(b.to_array()).all(|(a, b)| a.abs_diff(b) <= most)
}
