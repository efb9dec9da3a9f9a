//! Palettes that are a picture of swatches.

use super::{PaletteEntry, unnamed};
use num_integer::gcd;

use crate::{Bitmap, Limits, Problem};

/// A ramp from each row, or from each column; but a single strip holds plain colours.
pub(super) fn swatches(
    image: &Bitmap,
    by_columns: bool,
    limits: &Limits,
) -> Result<Vec<PaletteEntry>, Problem> {
    let side = swatch_side(image);
    let turned = |x, y| if by_columns { (y, x) } else { (x, y) };
    let (length, lines) = turned(image.width / side, image.height / side);
    Limits::check("colours", u64::from(length) * u64::from(lines), "colors", limits.colors)?;
    let line = |line: u32| {
        let places = (0..length).map(move |along| turned(along * side, line * side));
        places.map(|(x, y)| image.pixel(x, y)).filter(|color| color[3] > 0)
    };
    if lines == 1 {
        return Ok(line(0).map(|color| unnamed(vec![color])).collect());
    }
    let ramps = (0..lines).map(|at| unnamed(line(at).collect()));
    Ok(ramps.filter(|ramp| !ramp.colors.is_empty()).collect())
}

/// The largest square grid whose lines pass through every change of colour.
fn swatch_side(image: &Bitmap) -> u32 {
    let mut side = gcd(image.width, image.height);
    for y in 0..image.height {
        for x in 0..image.width {
            if x > 0 && image.pixel(x, y) != image.pixel(x - 1, y) {
                side = gcd(side, x);
            }
            if y > 0 && image.pixel(x, y) != image.pixel(x, y - 1) {
                side = gcd(side, y);
            }
        }
    }
    side
}
