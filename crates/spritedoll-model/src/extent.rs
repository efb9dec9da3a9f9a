use crate::{Layer, Rect};

/// How large a frame's figures are. It is worked out as they are added, while their layers are in cache.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    /// Holds every layer, from its figure's origin.
    pub(crate) bounds: Rect,
    /// The area of one untrimmed cell of each small figure, summed.
    pub(crate) small_area: u64,
    last: u64,
}

impl Extent {
    /// The longest side of a small figure's cell.
    const SMALL: u32 = 256;

    #[inline]
    pub(crate) fn add_layer(&mut self, layer: &Layer) {
        // Most layers of most figures lie in the same place.
        if layer.place() != self.last {
            self.last = layer.place();
            self.bounds = self.bounds.union(layer.rect());
        }
    }

    #[inline]
    pub(crate) fn add_figure(&mut self, layers: &[Layer]) {
        let Rect { width, height, .. } = layers.first().map(Layer::rect).unwrap_or_default();
        if width.max(height) <= Self::SMALL {
            self.small_area += u64::from(width * height);
        }
    }
}
