//! The town's plan: its ground, its props, and where one can walk.

use spritedoll_model::Rect;
use spritedoll_scene::Vec2;

use crate::actor::{Kind, TILE};
use crate::dice::Dice;

pub(crate) const BOUNDS: Rect = Rect::new(0, 0, 40 * TILE, 23 * TILE);
/// The side of a square of the grid of obstacles.
const PLOT: i32 = 4;

/// A kind of prop, the size of the ground that it blocks, and everywhere that it stands.
type Props = (&'static str, [u32; 2], &'static [[i32; 2]]);

#[rustfmt::skip]
const PROPS: &[Props] = &[
    ("fountain", [64, 34], &[[640, 372]]),
    ("house", [100, 44], &[[520, 296], [910, 330], [250, 330], [760, 640], [1090, 590], [400, 130]]),
    ("inn", [100, 44], &[[762, 290], [372, 326], [520, 640], [1040, 326], [200, 590], [880, 130]]),
    ("stall", [60, 20], &[[500, 440], [440, 432]]),
    ("dummy", [16, 8], &[[790, 446], [716, 458]]),
    ("brazier", [12, 6], &[[596, 300], [684, 300], [596, 500], [684, 500]]),
    ("barrel", [18, 10], &[[578, 292], [820, 296], [834, 304], [540, 446], [432, 330]]),
    ("crate", [20, 10], &[[704, 292], [400, 438], [544, 460], [968, 332]]),
    ("sign", [12, 6], &[[872, 420], [330, 420]]),
    ("fence", [36, 8], &[[736, 500], [768, 500], [800, 500], [832, 500], [420, 500], [452, 500], [484, 500], [516, 500]]),
    ("tree", [20, 10], &[[446, 276], [842, 262], [884, 492], [366, 498], [566, 208], [716, 200], [940, 470]]),
];

#[derive(Debug)]
pub(crate) struct Town {
    blocked: Vec<bool>,
}

impl Town {
    /// Lays the town out, and hands every tile and prop to `place`.
    pub(crate) fn build(mut place: impl FnMut(Kind, Vec2)) -> Self {
        let (mut town, mut dice) =
            (Self { blocked: vec![false; plot([0, BOUNDS.bottom()])] }, Dice(7));
        let side = TILE as i32;
        for (x, y) in (0..BOUNDS.bottom() / side)
            .flat_map(|y| (0..BOUNDS.right() / side).map(move |x| (x, y)))
        {
            let corners =
                (0..4).map(|bit| u16::from(is_paved(x + bit % 2, y + bit / 2)) << bit).sum();
            let tile = match corners {
                0 => Kind::Tile("grass", dice.below(4) as u16),
                _ => Kind::Tile("paving", corners),
            };
            place(tile, Vec2::new(x as f32, y as f32) * TILE as f32);
        }
        let mut put = |town: &mut Self, name, [width, depth]: [u32; 2], at: Vec2| {
            let (x, y) = (at.x as i32 - width as i32 / 2, at.y as i32 - depth as i32 + 3);
            town.block(Rect::new(x, y, width, depth));
            place(Kind::Prop(name), at);
        };
        for &(name, footprint, places) in PROPS {
            for &[x, y] in places {
                put(&mut town, name, footprint, Vec2::new(x as f32, y as f32));
            }
        }
        for (name, footprint, tries) in
            [("tree", [20, 10], 150), ("bush", [28, 10], 90), ("flowers", [0, 0], 260)]
        {
            for _ in 0..tries {
                let at = town.somewhere(&mut dice).round();
                let is_clear = |x, y| {
                    let near = at + Vec2::new(x, y);
                    let corner = (near / TILE as f32).round();
                    town.is_free(near) && !is_paved(corner.x as i32, corner.y as i32)
                };
                // Nothing grows in front of a door or over a road, and woods keep to the edges.
                let reach: &[f32] =
                    if name == "tree" { &[-56.0, -28.0, 0.0, 28.0] } else { &[-16.0, 0.0, 8.0] };
                let outskirts =
                    ((at - Vec2::new(640.0, 380.0)) / Vec2::new(330.0, 200.0)).length() > 1.0;
                if (outskirts || name != "tree")
                    && reach.iter().all(|&y| [-16.0, 0.0, 16.0].iter().all(|&x| is_clear(x, y)))
                {
                    put(&mut town, name, footprint, at);
                }
            }
        }
        town
    }

    pub(crate) fn is_free(&self, at: Vec2) -> bool {
        let at = pixel(at);
        Rect::new(8, 32, BOUNDS.width - 16, BOUNDS.height - 36).contains(at)
            && !self.blocked[plot(at)]
    }

    /// A place to stand.
    pub(crate) fn somewhere(&self, dice: &mut Dice) -> Vec2 {
        loop {
            let at = Vec2::new(dice.below(BOUNDS.width) as f32, dice.below(BOUNDS.height) as f32);
            if self.is_free(at) {
                return at;
            }
        }
    }

    fn block(&mut self, area: Rect) {
        let area = area.intersection(BOUNDS);
        for (x, y) in
            (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| (x, y)))
        {
            self.blocked[plot([x, y])] = true;
        }
    }
}

/// The world pixel that a position is drawn on.
pub(crate) fn pixel(at: Vec2) -> [i32; 2] {
    at.round().to_array().map(|axis| axis as i32)
}

fn plot([x, y]: [i32; 2]) -> usize {
    (y / PLOT * (BOUNDS.right() / PLOT) + x / PLOT) as usize
}

/// Whether a corner of the tiles is paved: a square, two roads, and two lanes.
fn is_paved(x: i32, y: i32) -> bool {
    let in_square = (x - 20).pow(2) * 9 + (y - 12).pow(2) * 28 < 260;
    let is_road = x == 20 || (11..=12).contains(&y);
    let is_lane = (y == 21 && (16..=24).contains(&x)) || (y == 5 && (12..=28).contains(&x));
    in_square || is_road || is_lane
}
