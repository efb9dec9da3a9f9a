//! Pictures that look right when they are laid over the layers behind them by something that has
//! only the normal mode and Aseprite's multiply, as a character's layers are.

use super::Painting;
use super::paint::{laid_between, multiplies_unalike};
use crate::{Bitmap, Problem};

/// Which picture to make of some layers. Each list is of the layers that lie behind them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Portion {
    /// As they are by themselves.
    Alone,
    /// In the colours that their blend modes give them there, to be laid on as normal.
    Blended(Vec<usize>),
    /// The part of them that [`Bitmap::blend`] multiplies as the painting does.
    Multiplied(Vec<usize>),
    /// What that leaves, which is over partly transparent pixels, as for [`Self::Blended`].
    Remainder(Vec<usize>),
}

impl Painting {
    /// A picture of some layers, the size of the canvas.
    pub fn portion(&self, layers: &[usize], portion: &Portion) -> Result<Bitmap, Problem> {
        let mut own = self.flatten(layers)?;
        let (Portion::Blended(behind) | Portion::Multiplied(behind) | Portion::Remainder(behind)) =
            portion
        else {
            return Ok(own);
        };
        let (before, after) = (self.flatten(behind)?, self.flatten(&[behind, layers].concat())?);
        let backdrops = before.rgba.as_chunks().0.iter().zip(after.rgba.as_chunks().0);
        let pixels = own.rgba.as_chunks_mut().0.iter_mut().zip(backdrops);
        for (own, (&before, &after)) in pixels.filter(|(own, _)| own[3] > 0) {
            *own = match (portion, multiplies_unalike(before, *own)) {
                (Portion::Multiplied(_), false) => *own,
                (Portion::Multiplied(_), true) | (Portion::Remainder(_), false) => [0; 4],
                _ => laid_between(before, after, own[3]),
            };
        }
        Ok(own)
    }
}
