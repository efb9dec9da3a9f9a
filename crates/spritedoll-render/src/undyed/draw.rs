use crate::Draw;
use spritedoll_atlas::Slot;
use spritedoll_model::{Layer, Rect};

const FLIP_X: u32 = 1 << 8;
const FLIP_Y: u32 = 1 << 9;
const INDEXED: u32 = 1 << 10;
const GROUND: u32 = 1 << 11;
const PAGE_SHIFT: u32 = 16;

/// One cell of an [`UndyedList`](crate::UndyedList), to dye and blend onto the screen.
///
/// For the pixel at `x, y` of [`world`](Self::world), after mirroring, read from
/// [`source`](Self::source) in its page:
///
/// - if it is not [indexed](Self::is_indexed), the texel at `x, y`, which is straight RGBA;
/// - else byte `x % 4` of the texel at `x / 4, y`, which is an index `i`. The palette lies below the
///   indexes: with `across` the width over 4, rounded up, the colour is the texel at
///   `i % across, height + i / across`.
///
/// Then [dye](crate::UndyedList::dyes) it, and multiply its alpha by the opacity.
///
/// # Words
///
/// | Word | Holds |
/// |--:|---|
/// | 0, 1 | x and y in the world, signed |
/// | 2 | the width, and the height in the high half |
/// | 3 | x in the page, and y in the high half |
/// | 4 | bits 0 to 7 the opacity, 8 and 9 mirrored in x and y, 10 indexed, 11 ground; the page in the high half |
/// | 5 | where its dye starts |
/// | 6, 7 | the id, low half first |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UndyedDraw(pub(super) [u32; 8]);

fn halves(word: u32) -> [u32; 2] {
    [word & 0xFFFF, word >> 16]
}

impl UndyedDraw {
    #[inline]
    fn new(id: u64, world: Rect, [x, y]: [u32; 2], style: u32, dye: u32) -> Self {
        let (size, source) = (world.width | world.height << 16, x | y << 16);
        let [x, y] = [world.x as u32, world.y as u32];
        Self([x, y, size, source, style, dye, id as u32, (id >> 32) as u32])
    }

    #[inline]
    pub(super) fn of_layer(
        id: u64,
        (layer, is_indexed): (&Layer, bool),
        world: Rect,
        slot: Slot,
        dye: u32,
    ) -> Self {
        let [flip_x, flip_y] = layer.flip().map(u32::from);
        let kind = (u32::from(is_indexed) * INDEXED) | (u32::from(layer.is_ground()) * GROUND);
        let flags = (flip_x * FLIP_X) | (flip_y * FLIP_Y) | kind;
        let style = u32::from(layer.opacity()) | flags | slot.page << PAGE_SHIFT;
        Self::new(id, world, [slot.x, slot.y], style, dye)
    }

    pub(super) fn of_picture(draw: &Draw, dye: u32) -> Self {
        let flags = u32::from(draw.is_ground) * GROUND;
        let style = u32::from(draw.opacity) | flags | draw.page << PAGE_SHIFT;
        Self::new(draw.id, draw.world(), [draw.source[0].into(), draw.source[1].into()], style, dye)
    }

    /// The id of the figure that it belongs to.
    pub fn id(&self) -> u64 {
        u64::from(self.0[7]) << 32 | u64::from(self.0[6])
    }

    /// Where it goes in the world; the frame's view says where on the screen.
    pub fn world(&self) -> Rect {
        let [width, height] = halves(self.0[2]);
        Rect::new(self.0[0] as i32, self.0[1] as i32, width, height)
    }

    /// The page.
    pub fn page(&self) -> usize {
        (self.0[4] >> PAGE_SHIFT) as usize
    }

    /// Its top left texel in the page.
    pub fn source(&self) -> [u32; 2] {
        halves(self.0[3])
    }

    /// Whether it is mirrored left to right, and top to bottom.
    pub fn flip(&self) -> [bool; 2] {
        [FLIP_X, FLIP_Y].map(|flag| self.0[4] & flag != 0)
    }

    /// Whether its texels are indexes and a palette, rather than colours.
    pub fn is_indexed(&self) -> bool {
        self.0[4] & INDEXED != 0
    }

    /// Where its dye starts in the list's [`dyes`](crate::UndyedList::dyes).
    pub fn dye(&self) -> usize {
        self.0[5] as usize
    }

    /// What to multiply its alpha by, out of 255.
    pub fn opacity(&self) -> u8 {
        self.0[4] as u8
    }

    /// Whether it is of what a character leaves on the ground, such as its shadow.
    pub fn is_ground(&self) -> bool {
        self.0[4] & GROUND != 0
    }
}
