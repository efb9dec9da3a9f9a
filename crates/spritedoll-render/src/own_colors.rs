//! Dyes that are not in a palette.

use spritedoll_model::Color;
use spritedoll_model::internal::{DyeChannel, KeyMap, mix};

/// What colours of the players' own come to, since a ramp takes longer to make than to draw with.
#[derive(Clone, Debug, Default)]
pub(crate) struct OwnColors {
    /// By source and colour: where a paint starts in `colors`.
    starts: KeyMap<usize>,
    colors: Vec<u32>,
}

impl OwnColors {
    /// Past this many colours it starts afresh. That is 256 KiB, or ten thousand usual ramps.
    const MOST: usize = 1 << 16;

    /// The paint, and whether it is a ramp.
    pub(crate) fn paint(&mut self, channel: &DyeChannel, color: Color) -> (&[u32], bool) {
        let (is_ramp, hex) = (channel.makes_ramps, color.to_hex());
        if self.colors.len() > Self::MOST {
            self.starts.clear();
            self.colors.clear();
        }
        let key = mix(if is_ramp { channel.key } else { 0 }, hex.into());
        let start = *self.starts.entry(key).or_insert(self.colors.len());
        match (start == self.colors.len(), is_ramp) {
            (true, true) => channel.add_ramp(color, &mut self.colors),
            (true, false) => self.colors.push(hex),
            (false, _) => {}
        }
        (&self.colors[start..][..if is_ramp { channel.source.len() } else { 1 }], is_ramp)
    }
}
