//! The arguments for what is done to a character as one image.

use clap::Args;
use spritedoll_binding::options::EffectOptions;
use spritedoll_model::{Color, Effects};

#[derive(Args)]
#[command(next_help_heading = "Effects, in the order that they apply")]
pub(crate) struct EffectArguments {
    /// Draw an outline in this colour.
    #[arg(long, value_name = "COLOR")]
    outline: Option<Color>,
    /// Fill the outline's corners too.
    #[arg(long, requires = "outline")]
    diagonals: bool,
    /// Multiply every pixel by this colour.
    #[arg(long, value_name = "COLOR")]
    tint: Option<Color>,
    /// Paint every pixel this colour, keeping its alpha.
    #[arg(long, value_name = "COLOR")]
    silhouette: Option<Color>,
    /// Move every pixel toward this colour.
    #[arg(long, value_name = "COLOR")]
    flash: Option<Color>,
    /// How far, as 50%, 0.5 or 128; all the way by default.
    #[arg(long, value_name = "AMOUNT", value_parser = amount, requires = "flash")]
    flash_amount: Option<f64>,
    /// Fade it, as 50%, 0.5 or 128.
    #[arg(long, value_name = "AMOUNT", value_parser = amount)]
    opacity: Option<f64>,
}

fn amount(text: &str) -> Result<f64, String> {
    let share = match text.trim() {
        "1" => return Err("1 could be all or almost none; write 100% or 0.4%".to_owned()),
        text if let Some(percent) = text.strip_suffix('%') => {
            percent.trim().parse::<f64>().map(|it| it / 100.0)
        }
        text if text.contains('.') => text.parse(),
        text => text.parse::<f64>().map(|it| it / 255.0),
    };
    let share = share.ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or_else(|| "write 0% to 100%, 0.0 to 1.0, or 0 to 255".to_owned())
}

impl EffectArguments {
    pub(crate) fn effects(&self) -> Effects {
        let Self { outline, diagonals, tint, silhouette, flash, flash_amount, opacity } = *self;
        EffectOptions { outline, diagonals, tint, silhouette, flash, flash_amount, opacity }.into()
    }
}
