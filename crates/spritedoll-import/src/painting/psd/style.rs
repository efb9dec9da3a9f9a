//! What each of a Photoshop layer's settings comes to: a way to draw it, or a report.

use super::Format;
use super::channels::{Channels, Mask, Plane};
use super::cursor::Key;
use super::record::{ALPHA, MaskRecord, Record, Role};
use crate::painting::paint::fraction;
use crate::painting::{BLEND_MODE, Paint, PaintedLayer, Pixels};
use crate::unread::{Kind, Unread};

const ADJUSTMENT: Kind =
    Kind("adjustment layers are not applied", "merge each into the layers that it changes");
const EFFECT: Kind = Kind("layer effects are not drawn", "rasterise the layer style");
const NO_PIXELS: Kind = Kind(
    "the file stores no pixels for a fill or a shape, so it is not drawn",
    "rasterise the layer",
);
const VECTOR_MASK: Kind = Kind("vector masks are not applied", "rasterise the vector mask");
const FEATHER: Kind = Kind("a mask's feather is not applied", "blur the mask itself, or apply it");
const BLENDING: Kind =
    Kind("advanced blending is not applied", "turn it off in the blending options, or merge down");
const ARTBOARD: Kind = Kind(
    "an artboard is taken as a group, with no background and no edges",
    "ungroup the artboard",
);
const TEXT: Kind = Kind(
    "text is blended as any layer is, though Photoshop may give its edges a gamma",
    "rasterise the text",
);

const ADJUSTMENTS: &[&Key] = &[
    b"blnc", b"blwh", b"brit", b"clrL", b"curv", b"expA", b"grdm", b"hue ", b"hue2", b"levl",
    b"mixr", b"nvrt", b"phfl", b"post", b"selc", b"thrs", b"vibA",
];
const FILLS: &[&Key] = &[b"SoCo", b"GdFl", b"PtFl", b"vscg"];
const PASS_THROUGH: &Key = b"pass";

fn mode_name(key: &Key) -> Option<&'static str> {
    Some(match key {
        b"norm" | PASS_THROUGH => "normal",
        b"dark" => "darken",
        b"mul " => "multiply",
        b"idiv" => "colorburn",
        b"lbrn" => "linearburn",
        b"dkCl" => "darkercolor",
        b"lite" => "lighten",
        b"scrn" => "screen",
        b"div " => "colordodge",
        b"lddg" => "addition",
        b"lgCl" => "lightercolor",
        b"over" => "overlay",
        b"sLit" => "softlight",
        b"hLit" => "hardlight",
        b"vLit" => "vividlight",
        b"lLit" => "linearlight",
        b"pLit" => "pinlight",
        b"hMix" => "hardmix",
        b"diff" => "difference",
        b"smud" => "exclusion",
        b"fsub" => "subtract",
        b"fdiv" => "divide",
        b"hue " => "hue",
        b"sat " => "saturation",
        b"colr" => "color",
        b"lum " => "luminosity",
        _ => return None,
    })
}

pub(super) fn layer(
    record: &Record<'_>,
    parent: Option<usize>,
    format: &Format,
    unread: &mut Unread,
) -> PaintedLayer {
    let name = if record.name.trim().is_empty() { "Layer" } else { &record.name };
    let mut layer = PaintedLayer::new(name.to_owned(), parent);
    (layer.is_group, layer.visible) = (record.role() == Role::Group, !record.is_hidden);
    set_paint(&mut layer, record, unread);
    if !layer.is_group {
        set_pixels(&mut layer, record, format, unread);
    }
    if !layer.is_adjustment {
        set_mask(&mut layer, record, format, unread);
        report_blending(&layer, record, unread);
    }
    layer
}

fn set_paint(layer: &mut PaintedLayer, record: &Record<'_>, unread: &mut Unread) {
    let of_group = record.divider().get(8..).and_then(<[u8]>::first_chunk);
    let key = of_group.filter(|_| layer.is_group).unwrap_or(&record.mode);
    let mode = mode_name(key).unwrap_or_else(|| {
        let name = if key == b"diss" { "dissolve" } else { &key.escape_ascii().to_string() };
        unread.add(BLEND_MODE, format!("{} ({name})", layer.place()));
        "normal"
    });
    let fill = record.setting(b"iOpa").unwrap_or(255);
    layer.passes_through = layer.is_group && key == PASS_THROUGH;
    layer.paint = Paint {
        mode,
        opacity: fraction(record.opacity),
        fill: fraction(fill),
        alpha_is_fill: record.setting(b"tsly") == Some(0),
        ..Paint::default()
    };
}

fn set_pixels(layer: &mut PaintedLayer, record: &Record<'_>, format: &Format, unread: &mut Unread) {
    layer.is_adjustment = record.block(ADJUSTMENTS).is_some();
    if layer.is_adjustment {
        return unread.add(ADJUSTMENT, layer.place());
    }
    if record.area.is_empty() && (record.is_generated || record.block(FILLS).is_some()) {
        unread.add(NO_PIXELS, layer.place());
    }
    let Some(colors) = format.colors() else { return };
    let plane = |id| Some(Plane::new(format, record.channel(id)?, record.area));
    let channels =
        Channels { colors: (0..colors as i16).map(plane).collect(), alpha: plane(ALPHA) };
    (layer.area, layer.pixels) = (record.area, Some(Pixels::Channels(channels)));
}

fn set_mask(layer: &mut PaintedLayer, record: &Record<'_>, format: &Format, unread: &mut Unread) {
    // A shape's pixels are stored already cut to its outline.
    let is_shape = record.block(FILLS).is_some();
    let flags = record.block(&[b"vmsk", b"vsms"]).and_then(|it| it.get(7));
    let has_vector = flags.is_some_and(|flags| flags & 4 == 0) && !is_shape;
    let is_blank = |it: &MaskRecord| it.area.is_empty() && it.outside == 255;
    let in_force = || record.masks.iter().filter(|it| !it.is_disabled && !is_blank(it));
    let painted = in_force().find(|it| !it.is_vector);
    // The picture of a vector mask has the painted mask in it too, with the density of neither.
    let is_whole = |it: &&MaskRecord| painted.is_none_or(|own| own.density.min(it.density) == 255);
    let both = in_force().find(|it| it.is_vector && has_vector).filter(is_whole);
    if has_vector && both.is_none() {
        unread.add(VECTOR_MASK, layer.place());
    }
    if in_force().any(|it| it.is_feathered) {
        unread.add(FEATHER, layer.place());
    }
    layer.mask = both.or(painted).filter(|_| format.colors().is_some()).and_then(|mask| {
        let plane = Plane::new(format, record.channel(mask.channel)?, mask.area);
        Some(Mask { plane, outside: mask.outside, density: mask.density })
    });
}

fn report_blending(layer: &PaintedLayer, record: &Record<'_>, unread: &mut Unread) {
    let is_hard_mix = layer.paint.mode == "hardmix";
    let settings = [
        ("blend if", record.has_blend_ranges),
        ("knockout", record.setting(b"knko").is_some_and(|it| it != 0)),
        ("channels turned off", record.block(&[b"brst"]).is_some_and(|it| !it.is_empty())),
        ("fill in hard mix", is_hard_mix && (layer.paint.fill < 1.0 || layer.paint.alpha_is_fill)),
    ];
    for (setting, _) in settings.iter().filter(|it| it.1) {
        unread.add(BLENDING, format!("{} ({setting})", layer.place()));
    }
    if has_effects(record) {
        unread.add(EFFECT, layer.place());
    }
    if record.block(&[b"artb", b"artd", b"abdd"]).is_some() {
        unread.add(ARTBOARD, layer.place());
    }
}

/// That gamma is a preference, which the file does not hold.
pub(super) fn report_text(
    layer: &PaintedLayer,
    record: &Record<'_>,
    behind: &[PaintedLayer],
    unread: &mut Unread,
) {
    let is_under = |it: &PaintedLayer| !it.area.within(layer.area).is_empty();
    if record.block(&[b"TySh"]).is_some() && behind.iter().any(is_under) {
        unread.add(TEXT, layer.place());
    }
}

/// Photoshop's fill changes the modes within a group that passes through, by no published rule.
pub(super) fn report_fill(group: &PaintedLayer, within: &[PaintedLayer], unread: &mut Unread) {
    let blends = |it: &PaintedLayer| it.blend_mode() != "normal";
    if group.passes_through && group.paint.fill < 1.0 && within.iter().any(blends) {
        unread.add(BLENDING, format!("{} (its fill is taken as opacity)", group.place()));
    }
}

/// For a layer that another is clipped to.
pub(super) fn report_clipping(base: &PaintedLayer, record: &Record<'_>, unread: &mut Unread) {
    if record.setting(b"clbl") == Some(0) {
        unread.add(BLENDING, format!("{} (clipped layers not blended as a group)", base.place()));
    }
}

/// A style keeps the effects that are switched off, so only its switches are looked for.
fn has_effects(record: &Record<'_>) -> bool {
    let Some(style) = record.block(&[b"lmfx", b"lfx2", b"lfxs"]) else {
        return record.block(&[b"lrFX"]).is_some();
    };
    let has = |text: &[u8]| style.windows(text.len()).any(|it| it == text);
    has(b"enabbool\x01") && !has(b"masterFXSwitchbool\x00")
}
