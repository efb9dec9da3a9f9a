//! Names for pictures, by what is in them. A cache that goes by these cannot go stale.

use crate::located::LocatedFigure;
use spritedoll_model::internal::{LayerExt, mix_all};
use spritedoll_model::{Color, Effects};

pub(crate) fn pair([x, y]: [i32; 2]) -> u64 {
    u64::from(x as u32) << 32 | u64::from(y as u32)
}

/// Names all the effects but the opacity, which is applied at the final blend.
pub(crate) fn key_of_effects(effects: &Effects) -> u64 {
    let code = |color: Option<Color>| color.map_or(1 << 24, |color| color.to_hex() as i32);
    let (outline, (flash, amount)) = (effects.outline(), effects.flash());
    let diagonals = outline.is_some_and(|outline| outline.diagonals());
    let line = code(outline.map(|outline| outline.color())) << 1 | i32::from(diagonals);
    let flash = code(Some(flash)) << 8 | i32::from(amount);
    let colors = [[line, code(effects.silhouette())], [flash, code(Some(effects.tint()))]];
    mix_all(1, colors.map(pair))
}

/// Names a figure's picture. It is measured from the picture's corner, so that moving all layers
/// together keeps the name.
pub(crate) fn key_of_whole(effects: &Effects, located: &LocatedFigure<'_>) -> u64 {
    let corner = [-located.rect.x, -located.rect.y];
    located.layers.iter().fold(key_of_effects(effects), |key, found| {
        let rect = found.rect.moved(corner);
        mix_all(key, [found.layer.key(found.cell.key), pair([rect.x, rect.y])])
    })
}
