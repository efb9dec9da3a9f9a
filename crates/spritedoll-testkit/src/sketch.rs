use spritedoll_model::def::{
    Action, Art, Cut, Direction, Frames, Image, Item, ItemLayer, PackDef, Slot, Timing, With,
};
use spritedoll_model::{MemoryImages, Pack};

/// A tiny pack under construction. It starts with `walk` (four frames of 100 ms) and the directions
/// `down`, `up`, `right` and `left`, the last mirrored.
#[derive(Clone, Debug)]
pub struct Sketch {
    /// The definition so far.
    pub def: PackDef,
    /// The pixels so far.
    pub images: MemoryImages,
}

impl Default for Sketch {
    fn default() -> Self {
        let def = PackDef::default().with(|def| {
            def.directions = ["down", "up", "right", "left"].map(Direction::new).into();
            def.directions[3].mirror = Some("right".into());
            let timing = Timing::Millis(vec![100.0]);
            def.actions.push(Action::new("walk", 4).with(|walk| walk.playback.timing = timing));
        });
        Self { def, images: MemoryImages::new() }
    }
}

impl Sketch {
    /// Adds an image of `0xAARRGGBB` pixels, and returns its position.
    pub fn image(&mut self, path: &str, width: u32, pixels: &[u32]) -> u32 {
        let rgba: Vec<u8> =
            pixels.iter().flat_map(|pixel| pixel.rotate_left(8).to_be_bytes()).collect();
        self.images.insert(path, rgba);
        self.def.images.push(Image::new(path, [width, pixels.len() as u32 / width]));
        self.def.images.len() as u32 - 1
    }

    /// Art that is this one picture in every pose, with its pivot at the top left.
    pub fn still(&mut self, path: &str, width: u32, pixels: &[u32]) -> Art {
        let image = self.image(path, width, pixels);
        let cut = Cut::grid([width, pixels.len() as u32 / width]);
        self.def.sheets.push(spritedoll_model::def::Sheet::new(image, cut));
        Art::new(self.def.sheets.len() as u32 - 1, Frames::Still(0), [0, 0])
    }

    /// Art of four one-pixel frames, for tests that look at layers and not at pixels.
    pub fn strip(&mut self, path: &str) -> Art {
        let art = self.still(path, 4, &[0xFF00_0001, 0xFF00_0002, 0xFF00_0003, 0xFF00_0004]);
        self.def.sheets[art.sheet as usize].cut = Cut::grid([1, 1]);
        art.with(|art| art.frames = Frames::Run { first: 0, count: 4 })
    }

    /// The slot of this name, which if new goes in front of the others, 10 deep apart.
    pub fn slot(&mut self, name: &str) -> &mut Slot {
        let slots = &mut self.def.slots;
        let at = slots.iter().position(|slot| slot.name == name).unwrap_or_else(|| {
            slots.push(Slot::new(name).with(|slot| slot.depth = (10 * slots.len() as i32).into()));
            slots.len() - 1
        });
        &mut slots[at]
    }

    /// Adds an item of one layer.
    pub fn item(
        &mut self,
        name: &str,
        slot: &str,
        art: impl IntoIterator<Item = Art>,
    ) -> &mut Item {
        self.slot(slot);
        let layer = ItemLayer::new(art);
        self.def.items.push(Item::new(name, slot).with(|item| item.layers.push(layer)));
        self.def.items.last_mut().expect("just added")
    }

    /// Adds an item whose art is a [`strip`](Self::strip) of the same name.
    pub fn plain_item(&mut self, name: &str, slot: &str) -> &mut Item {
        let art = self.strip(name);
        self.item(name, slot, [art])
    }

    /// The pack. Panics if it is not valid.
    pub fn pack(&self) -> Pack {
        Pack::new(self.def.clone(), self.images.clone()).unwrap_or_else(|error| panic!("{error}"))
    }
}
