use anyhow::Result;
use spritedoll::def::{self, Palette, PaletteEntry};
use spritedoll::pack::Loader;
use spritedoll::{Color, Pack, PixelSource, Problem};
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Workload {
    pub name: &'static str,
    /// How many are in view.
    pub characters: usize,
}

pub const WORKLOADS: [Workload; 13] = [
    Workload::new("crowd", 100),
    Workload::new("crowd", 1000),
    Workload::new("crowd", 10_000),
    Workload::new("zoomed", 1000),
    Workload::new("soft", 1000),
    Workload::new("multiply", 1000),
    Workload::new("outlined", 1000),
    Workload::new("churn", 1000),
    Workload::new("offscreen", 1000),
    Workload::new("painted", 50),
    Workload::new("battle", 200),
    Workload::new("battle", 1000),
    Workload::new("battle", 5000),
];

pub fn open(art: &Path, name: &str) -> Result<Pack> {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/packs").join(name);
    Ok(Loader::new(manifest).with_art(art.join(name)).load()?)
}

impl Workload {
    pub const fn new(name: &'static str, characters: usize) -> Self {
        Self { name, characters }
    }

    pub fn label(self) -> String {
        if self.name == "crowd" || self.is_battle() {
            format!("{}-{}", self.name, self.characters)
        } else {
            self.name.to_owned()
        }
    }

    pub fn is_battle(self) -> bool {
        self.name == "battle"
    }

    /// The six slots that every character fills.
    pub fn slots(self) -> [&'static str; 6] {
        match self.name {
            "soft" => ["body", "legs", "torso", "hair", "head", "back"],
            _ => ["body", "legs", "shoes", "torso", "head", "hair"],
        }
    }

    pub fn pack(self, art: &Path) -> Result<Pack> {
        let pack = match self.name {
            "soft" => open(art, "lpc-classic")?,
            "painted" => return open(art, "painted-boy"),
            _ => open(art, "lpc-revised")?,
        };
        if self.is_battle() {
            return Ok(pack);
        }
        let mut def = pack.def().clone();
        for slot in &mut def.slots {
            slot.chance =
                Some(if self.slots().iter().any(|name| slot.name == *name) { 100 } else { 0 });
        }
        for item in &mut def.items {
            // A second layer would make seven.
            item.unlisted |= self.name != "soft" && item.layers.len() > 1;
        }
        if self.name != "multiply" {
            return Ok(Pack::new(def, pack.source().clone())?);
        }
        let colors = (0..60_000u32)
            .map(|at| PaletteEntry::unnamed(Color::hex(at.wrapping_mul(0x9E37_79B9) >> 8)));
        def.palettes = vec![Palette::new("any", colors)];
        for channel in &mut def.channels {
            (channel.palette, channel.source) = ("any".into(), Vec::new());
        }
        Ok(Pack::new(def, Greyed(pack.source().clone()))?)
    }
}

/// The same art in greyscale.
struct Greyed(Arc<dyn PixelSource>);

impl PixelSource for Greyed {
    fn version(&self, image: &def::Image) -> u64 {
        !self.0.version(image)
    }

    fn load(&self, image: &def::Image) -> Result<Option<Vec<u8>>, Problem> {
        let mut rgba = self.0.load(image)?;
        for [red, green, blue, _] in rgba.iter_mut().flat_map(|rgba| rgba.as_chunks_mut().0) {
            let grey = ((u16::from(*red) + 2 * u16::from(*green) + u16::from(*blue)) / 4) as u8;
            [*red, *green, *blue] = [grey; 3];
        }
        Ok(rgba)
    }
}
