//! Numbers and options, as a script or a command line gives them.

use std::time::Duration;

use spritedoll_model::{Color, Dye, Effects, Outline, Rect};

use crate::error::Error;

/// A time in milliseconds.
pub fn duration(ms: f64) -> Result<Duration, Error> {
    let time =
        (ms >= 0.0 && ms.is_finite()).then(|| Duration::from_nanos((ms * 1e6).round() as u64));
    time.ok_or(Error::Number("a time must be a finite number of milliseconds, from 0"))
}

/// From x, y, width and height, or from nothing.
pub fn rect(sides: &[i32]) -> Result<Option<Rect>, Error> {
    let &[x, y, width, height] = sides else { return Ok(None) };
    let side = |it: i32| it.try_into().map_err(|_| Error::Number("a size must have sides from 0"));
    Ok(Some(Rect::new(x, y, side(width)?, side(height)?)))
}

/// A palette's entry by its position.
pub fn dye_at(index: f64) -> Result<Dye, Error> {
    let dye = (f64::from(index as u32) == index).then_some(Dye::Index(index as u32));
    dye.ok_or(Error::Number("a dye is the name of a palette's entry, or its index from 0"))
}

/// What is done to a character as one image. What is left out does nothing.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "each is a setting of `Effects`")]
pub struct EffectOptions {
    pub outline: Option<Color>,
    pub diagonals: bool,
    pub tint: Option<Color>,
    pub silhouette: Option<Color>,
    pub flash: Option<Color>,
    /// From 0 to 1; all the way by default.
    pub flash_amount: Option<f64>,
    /// From 0 to 1.
    pub opacity: Option<f64>,
}

impl From<EffectOptions> for Effects {
    fn from(options: EffectOptions) -> Self {
        let byte = |amount: Option<f64>| (amount.unwrap_or(1.0) * 255.0).round() as u8;
        let outline = options.outline.map(|it| Outline::new(it).with_diagonals(options.diagonals));
        let effects = Self::NONE.with_outline(outline).with_silhouette(options.silhouette);
        let effects = effects.with_tint(options.tint.unwrap_or(Color::WHITE));
        let effects = effects.with_opacity(byte(options.opacity));
        options.flash.map_or(effects, |color| effects.with_flash(color, byte(options.flash_amount)))
    }
}
