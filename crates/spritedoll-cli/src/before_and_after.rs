//! A picture of filled actions: for each, a strip as it was and a strip as it is now.

use anyhow::Result;
use spritedoll_fill::{Fill, Filled};
use spritedoll_kernels::{Image, Kernels};
use spritedoll_model::{Effects, Figure, Layers, Pack, Rect};
use spritedoll_render::Renderer;
use spritedoll_resolve::Character;

use crate::lettering::{LINE, write_lines};

const MOST_STRIPS: usize = 36;
const MOST_FRAMES: usize = 8;
const COLUMNS: usize = 3;
/// The height in pixels that a character is zoomed towards.
const HEIGHT: u32 = 110;
const GRASS: u32 = 0x7FA873;
const BAR: u32 = 0x2B2F3A;

/// One action of one item, before and after.
struct Strip {
    title: String,
    rows: [Vec<Layers>; 2],
}

/// Where there are too many to show, they are picked evenly.
pub(crate) fn draw(fill: &Fill) -> Result<Image> {
    let all = fill.filled();
    let shown = all.len().min(MOST_STRIPS);
    let strips = (0..shown).map(|at| strip(fill, &all[at * all.len() / shown].0, at));
    let strips = strips.collect::<Result<Vec<_>>>()?;
    let (packs, mut renderer) = ([fill.before(), fill.after()], Renderer::new());
    let mut cell = Rect::new(0, -1, 1, 1);
    for layers in strips.iter().flat_map(|strip| &strip.rows[1]) {
        cell = cell.union(renderer.bounds(&Figure::new(packs[1], layers, &Effects::NONE))?);
    }
    let zoom = (HEIGHT / cell.height.max(cell.width)).clamp(1, 8);
    let [width, height] = [cell.width, cell.height].map(|side| (side + 1) * zoom);
    let panel = [(width * MOST_FRAMES as u32).max(400), 2 * height + LINE];
    anyhow::ensure!(panel[0] <= 1 << 12, "its characters are too large; bake one instead");
    let (columns, gap) = (COLUMNS.min(shown) as u32, 8);
    let mut picture =
        Image::new(columns * (panel[0] + gap) - gap, shown.div_ceil(COLUMNS) as u32 * panel[1]);
    picture.pixels_mut().fill(BAR);
    for (at, strip) in (0..).zip(&strips) {
        let mut own = Image::new(panel[0], panel[1]);
        own.pixels_mut().fill(GRASS | 0xFF00_0000);
        let title: String = strip.title.chars().take(panel[0] as usize / 8 - 1).collect();
        write_lines(&mut own.surface(), 0, &title, BAR | 0xFF00_0000);
        for ((row, frames), pack) in (0..).zip(&strip.rows).zip(packs) {
            for (column, layers) in (0..).zip(frames) {
                let frame = renderer.image(&Figure::new(pack, layers, &Effects::NONE), cell)?;
                let zoomed = Kernels::detect().zoom(&frame, zoom);
                put(&mut own, &zoomed, [column * width, LINE + row * height]);
            }
        }
        put(&mut picture, &own, [at % columns * (panel[0] + gap), at / columns * panel[1]]);
    }
    picture.pixels_mut().iter_mut().for_each(|pixel| *pixel |= 0xFF00_0000);
    Ok(picture)
}

fn put(onto: &mut Image, picture: &Image, [x, y]: [u32; 2]) {
    for row in 0..picture.height() {
        let under = &mut onto.row_mut(y + row)[x as usize..][..picture.width() as usize];
        Kernels::detect().over(under, picture.row(row));
    }
}

/// Strips take the directions in turn, but for the back, where much is out of sight.
fn strip(fill: &Fill, gap: &Filled, turn: usize) -> Result<Strip> {
    let (pack, mut character) = (fill.after(), Character::new());
    let only = pack.item(&gap.item)?.only.iter();
    let only = only.filter_map(|(name, values)| Some((name, values.first()?)));
    for (name, value) in only.chain(gap.body.iter()) {
        character.set_trait(pack, name, value)?;
    }
    character.wear(pack, &gap.item)?;
    let mut directions = Vec::from_iter(gap.frames.iter().map(|(direction, _)| direction));
    directions.retain(|it| gap.frames.len() == 1 || *it != pack.direction_toward([0.0, -1.0]));
    let direction = directions[turn % directions.len()];
    let frames = |pack: &Pack| -> Result<Vec<Layers>> {
        let (start, outfit) = (pack.pose(&gap.action, direction)?, character.outfit(pack));
        let count = start.clip(pack).map_or(0, |clip| usize::from(clip.frame_count()));
        let mut all = vec![Layers::new(); count.min(MOST_FRAMES)];
        let shown = all.len();
        for (at, layers) in all.iter_mut().enumerate() {
            outfit.layers(&start.clone().with_frame((at * count / shown) as u16), layers);
        }
        Ok(all)
    };
    let title = format!("{}: {}", gap.action, gap.item);
    Ok(Strip { title, rows: [frames(fill.before())?, frames(pack)?] })
}
