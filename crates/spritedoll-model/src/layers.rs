use crate::internal::LayerExt;
use crate::{Layer, Rect};

/// A list of layers, back to front, that the caller owns and reuses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layers(pub(crate) Vec<Layer>);

impl Layers {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a layer in front.
    #[inline]
    pub fn push(&mut self, layer: Layer) {
        self.0.push(layer);
    }

    /// Adds layers in front.
    #[inline]
    pub fn extend_from_slice(&mut self, layers: &[Layer]) {
        self.0.extend_from_slice(layers);
    }

    /// Removes every layer, keeping the memory.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Keeps only this many layers, from the back.
    pub fn truncate(&mut self, length: usize) {
        self.0.truncate(length);
    }

    /// Removes the layers for which `keep` is false.
    pub fn retain(&mut self, keep: impl FnMut(&Layer) -> bool) {
        self.0.retain(keep);
    }

    /// The union of the untrimmed cells drawn.
    pub fn rect(&self) -> Rect {
        let drawn = self.iter().filter(|layer| !layer.is_mask());
        drawn.fold(Rect::default(), |all, layer| all.union(layer.rect()))
    }
}

impl Extend<Layer> for Layers {
    fn extend<I: IntoIterator<Item = Layer>>(&mut self, layers: I) {
        self.0.extend(layers);
    }
}

impl std::ops::Deref for Layers {
    type Target = [Layer];

    #[inline]
    fn deref(&self) -> &[Layer] {
        &self.0
    }
}

impl std::ops::DerefMut for Layers {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Layer] {
        &mut self.0
    }
}

/// Moves the ground layers behind the others, keeping each kind in order, and counts them. The two
/// kinds are drawn apart, so a mask of one kind that applies to the other is copied there.
pub fn split_ground(Layers(layers): &mut Layers) -> usize {
    for at in 0..layers.len() {
        let mask = layers[at];
        let is_across =
            |it: &Layer| it.is_ground() != mask.is_ground() && it.kept_by(&mask).is_some();
        if mask.is_mask() && layers.iter().any(is_across) {
            layers.push(mask.with_ground(!mask.is_ground()));
        }
    }
    let mut count = 0;
    for at in 0..layers.len() {
        if layers[at].is_ground() {
            layers[count..=at].rotate_right(1);
            count += 1;
        }
    }
    count
}
