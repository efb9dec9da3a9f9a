//! OpenRaster: a ZIP of `stack.xml` and a PNG for each layer.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::{Area, BLEND_MODE, Bytes, Coverage, PaintedLayer, Painting, Patch, Pixels};
use crate::unread::{Kind, Unread};
use crate::xml::{Element, each_element};
use crate::{ImageHeader, Limits, Problem, Result, decode_image, decode_text};

const STACK: &str = "stack.xml";
const REMEDY: &str = "save it again as OpenRaster";
const NOT_PIXELS: Kind = Kind("only layers of pixels are drawn", "rasterise or merge the others");

/// Krita's names for the modes that the format lacks.
const KRITA_MODES: [(&str, &str); 11] = [
    ("darker color", "darkercolor"),
    ("divide", "divide"),
    ("exclusion", "exclusion"),
    ("hard_mix_photoshop", "hardmix"),
    ("lighter color", "lightercolor"),
    ("linear light", "linearlight"),
    ("linear_burn", "linearburn"),
    ("linear_dodge", "addition"),
    ("pin_light", "pinlight"),
    ("subtract", "subtract"),
    ("vivid_light", "vividlight"),
];
const SVG_MODES: [(&str, &str); 16] = [
    ("src-over", "normal"),
    ("color", "color"),
    ("color-burn", "colorburn"),
    ("color-dodge", "colordodge"),
    ("darken", "darken"),
    ("difference", "difference"),
    ("exclusion", "exclusion"),
    ("hard-light", "hardlight"),
    ("hue", "hue"),
    ("lighten", "lighten"),
    ("luminosity", "luminosity"),
    ("multiply", "multiply"),
    ("overlay", "overlay"),
    ("saturation", "saturation"),
    ("screen", "screen"),
    ("soft-light", "softlight"),
];

#[derive(Clone, Debug)]
struct Archive(ZipArchive<Cursor<Bytes>>);

impl Archive {
    /// The first bytes of one of its files.
    fn head(&self, name: &str, bytes: u64) -> Result<Vec<u8>> {
        let (mut archive, mut head) = (self.0.clone(), Vec::new());
        let unreadable = |why: &dyn std::fmt::Display| damaged(format!("\"{name}\": {why}"));
        let file = archive.by_name(name).map_err(|why| unreadable(&why))?;
        file.take(bytes).read_to_end(&mut head).map_err(|why| unreadable(&why))?;
        Ok(head)
    }
}

/// A layer's image.
#[derive(Clone, Debug)]
pub(super) struct Png {
    archive: Archive,
    name: String,
    area: Area,
}

impl Png {
    pub(super) fn decode(&self, area: Area, limits: &Limits) -> Result<Patch> {
        let bytes = self.archive.head(&self.name, limits.file_bytes.saturating_add(1))?;
        let pixels = decode_image(&bytes, limits)?.rgba.as_chunks().0.to_vec();
        if pixels.len() != self.area.size().into_iter().product::<usize>() {
            return Err(damaged(format!("\"{}\" is not of the size that it states", self.name)));
        }
        Ok(Patch { area: self.area, pixels }.on(area, [0; 4]))
    }
}

/// A `<stack>` that has not been closed yet.
struct OpenStack {
    /// `None` for the outermost, which is the canvas.
    group: Option<usize>,
    origin: [i64; 2],
}

struct Parser<'a> {
    archive: Archive,
    limits: &'a Limits,
    size: Option<[u32; 2]>,
    is_kritas: bool,
    /// Front to back, as the file has them.
    layers: Vec<PaintedLayer>,
    open: Vec<OpenStack>,
    unread: Unread,
}

pub(super) fn read(file: Bytes, limits: &Limits) -> Result<Painting> {
    let archive = Archive(ZipArchive::new(Cursor::new(file)).map_err(damaged)?);
    let bytes = archive.head(STACK, limits.text_bytes.saturating_add(1))?;
    let (layers, open, unread) = (Vec::new(), Vec::new(), Unread::naming_all());
    let mut parser = Parser { archive, limits, size: None, is_kritas: false, layers, open, unread };
    let parsed = decode_text(&bytes, limits)
        .and_then(|text| each_element(&text, REMEDY, |element| parser.element(element)));
    parsed.map_err(|mut problem| {
        // The line is not one of the file that the caller will name.
        let line = problem.line.take().map_or(String::new(), |it| format!(", line {it}"));
        problem.message = format!("{STACK}{line}: {}", problem.message);
        problem
    })?;
    let size = parser.size.ok_or_else(|| damaged(format!("{STACK} has no <image> with a size")))?;
    let mut layers = Vec::new();
    add_back_to_front(&parser.layers, [None; 2], &mut layers);
    Ok(Painting { size, layers, warnings: parser.unread.warnings(), limits: limits.clone() })
}

/// Adds the children of a group, whose index is given as it was and as it is now.
fn add_back_to_front(
    written: &[PaintedLayer],
    [old, new]: [Option<usize>; 2],
    layers: &mut Vec<PaintedLayer>,
) {
    for (at, layer) in written.iter().enumerate().rev().filter(|it| it.1.parent == old) {
        layers.push(PaintedLayer { parent: new, ..layer.clone() });
        if layer.is_group {
            add_back_to_front(written, [Some(at), Some(layers.len() - 1)], layers);
        }
    }
}

impl Parser<'_> {
    fn element(&mut self, mut element: Element) -> Result<()> {
        let Some(level) = element.depth.checked_sub(1) else {
            // Krita does not sign its files, but alone gives the first version a resolution.
            self.is_kritas = element.text("version").is_some_and(|it| it == "0.0.1")
                && element.text("xres").is_some();
            self.size = element.size(["w", "h"])?.filter(|_| element.name == "image");
            return self.size.map_or(Ok(()), |[w, h]| self.limits.check_image(w.into(), h.into()));
        };
        self.open.truncate(level);
        let own = element.point(["x", "y"])?.unwrap_or_default();
        let origin = self.open.last().map_or([0; 2], |it| it.origin);
        let origin = [0, 1].map(|axis| origin[axis] + i64::from(own[axis]));
        if level == 0 && element.name == "stack" {
            self.open.push(OpenStack { group: None, origin });
            return Ok(());
        }
        // Anything else is the file's metadata, or the settings of a filter.
        let Some(stack) = self.open.last().filter(|_| self.open.len() == level) else {
            return Ok(());
        };
        Limits::check("layers", self.layers.len() as u64 + 1, "layers", self.limits.layers)?;
        let mut layer = self.layer(&mut element, stack.group)?;
        match element.text("src").filter(|_| element.name != "filter") {
            _ if layer.is_group => {
                Limits::check("levels of groups", level as u64, "nesting", self.limits.nesting)?;
                self.open.push(OpenStack { group: Some(self.layers.len()), origin });
            }
            Some(name) if !name.to_lowercase().ends_with(".svg") => {
                let png = self.png(name, origin).map_err(|problem| layer.blame(problem))?;
                (layer.area, layer.pixels) = (png.area, Some(Pixels::Png(png)));
            }
            _ => {
                layer.is_adjustment = element.name == "filter";
                self.unread.add(NOT_PIXELS, format!("{} (<{}>)", layer.place(), element.name));
            }
        }
        self.layers.push(layer);
        Ok(())
    }

    fn layer(&mut self, element: &mut Element, parent: Option<usize>) -> Result<PaintedLayer> {
        let is_group = element.name == "stack";
        let name = element.text("name").filter(|it| !it.trim().is_empty());
        let usual = || if is_group { "Group" } else { "Layer" }.to_owned();
        let mut layer = PaintedLayer::new(name.unwrap_or_else(usual), parent);
        layer.is_group = is_group;
        layer.visible = element.text("visibility").is_none_or(|it| it != "hidden");
        layer.paint.opacity = element.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0) as f32;
        if let Some(operator) = element.text("composite-op") {
            let (modes, name) = match operator.strip_prefix("krita:") {
                Some(name) => (&KRITA_MODES[..], name),
                None if self.is_kritas && operator == "svg:plus" => {
                    (&KRITA_MODES[..], "linear_dodge")
                }
                None => (&SVG_MODES[..], operator.trim_start_matches("svg:")),
            };
            match (modes.iter().find(|it| it.0 == name), Coverage::named(name)) {
                (Some((_, mode)), _) => layer.paint.mode = mode,
                (_, Some(coverage)) => layer.paint.coverage = coverage,
                _ => self.unread.add(BLEND_MODE, format!("{} ({operator})", layer.place())),
            }
        }
        // Krita's "inherit alpha".
        if element.flag("alpha-preserve") && layer.paint.coverage == Coverage::Over {
            layer.paint.coverage = Coverage::Atop;
        }
        let may_pass = is_group && element.text("isolation").is_some_and(|it| it == "auto");
        layer.passes_through = may_pass && layer.blend_mode() == "normal" && !layer.is_faded();
        Ok(layer)
    }

    fn png(&self, name: String, start: [i64; 2]) -> Result<Png> {
        let name = name.trim_start_matches("./").trim_start_matches('/').to_owned();
        let mut head = self.archive.head(&name, ImageHeader::BYTES as u64)?;
        if ImageHeader::needs_whole_file(&head) {
            head = self.archive.head(&name, self.limits.file_bytes.saturating_add(1))?;
        }
        let size = ImageHeader::read(&head, self.limits)?.size;
        let area = Area::new(start, [0, 1].map(|axis| start[axis] + i64::from(size[axis])));
        Ok(Png { archive: self.archive.clone(), name, area })
    }
}

fn damaged(what: impl std::fmt::Display) -> Problem {
    Problem::bad_file(format!("the OpenRaster file is damaged: {what}"), REMEDY)
}
