use crate::Sketch;
use proptest::prelude::*;
use proptest::test_runner::TestRng;
use spritedoll_model::def::{
    Blend, Channel, ItemLayer, LayerChannel, Mark, Mask, OutlineMask, Paint, Palette, PaletteEntry,
    Track, With,
};
use spritedoll_model::{Color, Effects, Frame, LightMap, Outline, Pack, Placement, View};
use spritedoll_resolve::Character;

/// Makes random packs, and frames of them.
#[derive(Debug)]
pub struct Dice(pub TestRng);

impl Dice {
    /// A number from 0 up to `limit`.
    pub fn below(&mut self, limit: u32) -> u32 {
        self.0.next_u32() % limit
    }

    /// True once in so many times.
    pub fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    /// A point within `reach` of the origin on each axis.
    pub fn near(&mut self, reach: u32) -> [i32; 2] {
        [(); 2].map(|()| self.below(2 * reach + 1) as i32 - reach as i32)
    }

    /// One of `count` colours, so that art and source ramps meet.
    pub fn color(&mut self, count: u32) -> Color {
        Color::hex(self.below(count).wrapping_mul(0x9E37_79B9))
    }

    fn ramp(&mut self, among: u32) -> Vec<Color> {
        (0..self.below(5)).map(|_| self.color(among)).collect()
    }

    fn picture(&mut self, [width, height]: [u32; 2]) -> Vec<u32> {
        let (colors, is_soft, gaps) =
            ([4, 14, 40, 5000][self.below(4) as usize], self.one_in(4), 1 + self.below(4));
        let alphas = [self.below(256), 255, 128];
        let pixel = |_| match (self.one_in(gaps), is_soft) {
            (true, _) => 0,
            (_, true) => alphas[self.below(3) as usize] << 24 | self.color(colors).to_hex(),
            _ => 0xFF00_0000 | self.color(colors).to_hex(),
        };
        (0..width * height).map(pixel).collect()
    }

    fn layer(&mut self, sketch: &mut Sketch) -> ItemLayer {
        let (size, name) =
            ([1 + self.below(75), 1 + self.below(20)], sketch.def.images.len().to_string());
        let mut art = sketch.still(&name, size[0], &self.picture(size));
        (art.pivot, art.at) = (self.near(12), self.one_in(3).then(|| "hand".into()));
        sketch.def.sheets[art.sheet as usize].outline = match self.below(8) {
            0 => Some(OutlineMask::Key(self.color(4))),
            1 => Some(OutlineMask::Sidecar(sketch.image(
                &format!("{name} mask"),
                size[0],
                &self.picture(size),
            ))),
            _ => None,
        };
        let companions = ["dye mask", "normal map", "emission map"].map(|kind| {
            let is_there = self.one_in(4);
            is_there.then(|| sketch.image(&format!("{name} {kind}"), size[0], &self.picture(size)))
        });
        sketch.def.sheets[art.sheet as usize].companions = companions.into();
        ItemLayer::new([art]).with(|layer| {
            layer.channels =
                (0..self.below(3)).map(|_| LayerChannel::new(self.below(3).to_string())).collect();
            layer.opacity = self.one_in(8).then(|| self.below(256) as u8);
            layer.blend = if self.one_in(10) { Blend::Multiply } else { Blend::Normal };
            let mask = Mask::default().with(|mask| {
                (mask.slots, mask.keep) = (vec![self.below(4).to_string().into()], self.one_in(2))
            });
            layer.mask = self.one_in(7).then_some(mask);
        })
    }

    /// Eight items of any size, colours, alpha, dyes, masks, maps and blend modes.
    pub fn pack(&mut self) -> Pack {
        let mut sketch = Sketch::default();
        let paint = |at| if at % 2 == 0 { self.color(999).into() } else { self.ramp(9).into() };
        let paints: Vec<Paint> = (0..6).map(paint).collect();
        let entries = paints.into_iter().map(PaletteEntry::unnamed);
        sketch.def.palettes.push(Palette::new("dyes", entries));
        let channel = |at: u8| {
            Channel::new(at.to_string(), "dyes").with(|it| {
                (it.source, it.painted) = (self.ramp(6), self.one_in(4));
                it.mask_color = self.one_in(3).then(|| self.color(4));
            })
        };
        sketch.def.channels = (0..3).map(channel).collect();
        let marks: Vec<_> = (0..4)
            .map(|_| {
                Mark::new(self.near(6)).with(|mark| mark.flip = [self.one_in(2), self.one_in(2)])
            })
            .collect();
        sketch.def.tracks.push(Track::new("hand", marks));
        for at in 0..8 {
            let layers = (0..1 + self.below(2)).map(|_| self.layer(&mut sketch)).collect();
            sketch.item(&at.to_string(), &(at / 2).to_string(), []).layers = layers;
        }
        sketch.slot("0").ground = self.one_in(3);
        sketch.pack()
    }

    /// Any effects, and often none.
    pub fn effects(&mut self) -> Effects {
        let outline = Outline::new(self.color(9)).with_diagonals(self.one_in(2));
        Effects::NONE
            .with_outline(self.one_in(3).then_some(outline))
            .with_silhouette(self.one_in(9).then(|| self.color(9)))
            .with_tint(if self.one_in(6) { self.color(999) } else { Color::WHITE })
            .with_flash(self.color(9), if self.one_in(6) { self.below(256) as u8 } else { 0 })
            .with_opacity(if self.one_in(6) { self.below(256) as u8 } else { 255 })
    }

    /// A crowd with any effects, in any view; or one of its maps.
    pub fn frame(&mut self, pack: &Pack) -> Frame {
        let zoom = [1.0, 1.0, 1.0, 2.0, 3.0, 0.6, 1.7, 9.0][self.below(8) as usize];
        let view = View::new(1 + self.below(110), 1 + self.below(200));
        let (view, mut frame) = (view.with_origin(self.near(20)).with_zoom(zoom), Frame::new());
        frame.begin(view);
        frame.set_background(self.one_in(2).then(|| self.color(99)));
        // Enough, at times, to hide one another.
        for _ in 0..[12, 90][self.below(2) as usize] {
            let (character, area, [dx, dy]) =
                (Character::random(pack, self.0.next_u64()), view.world_rect(), self.near(20));
            let x = area.x + self.below(area.width) as i32 + dx;
            let position = [x, area.y + self.below(area.height) as i32 + dy / 2];
            let pose = pack.pose("walk", ["down", "left"][self.below(2) as usize]).unwrap();
            let pose = pose.with_frame(self.below(4) as u16);
            let tint = if self.one_in(5) { self.color(99) } else { Color::WHITE };
            frame.push(pack, Placement::at(position).with_effects(self.effects()), |layers| {
                character.layers(pack, &pose, layers);
                layers.iter_mut().for_each(|layer| *layer = layer.with_tint(tint));
            });
        }
        if self.one_in(5) {
            frame.show_map(LightMap::ALL[self.below(2) as usize]);
        }
        frame
    }
}
