use crate::{Layer, Rect};

/// A list of layers, back to front, that the caller owns and reuses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layers {
    pub(crate) all: Vec<Layer>,
    /// A frame keeps every figure's layers in one list, and shows an entity only its own.
    pub(crate) start: usize,
}

impl Layers {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a layer in front.
    #[inline]
    pub fn push(&mut self, layer: Layer) {
        self.all.push(layer);
    }

    /// Adds layers in front.
    #[inline]
    pub fn extend_from_slice(&mut self, layers: &[Layer]) {
        self.all.extend_from_slice(layers);
    }

    /// Removes every layer, keeping the memory.
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// Keeps only this many layers, from the back.
    pub fn truncate(&mut self, length: usize) {
        self.all.truncate(self.start.saturating_add(length));
    }

    /// Removes the layers for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(&Layer) -> bool) {
        let (start, mut seen) = (self.start, self.start);
        for at in start..self.all.len() {
            if keep(&self.all[at]) {
                self.all.swap(seen, at);
                seen += 1;
            }
        }
        self.all.truncate(seen);
    }

    /// The union of the untrimmed cells drawn.
    pub fn rect(&self) -> Rect {
        let drawn = self.iter().filter(|layer| !layer.is_mask());
        drawn.fold(Rect::default(), |all, layer| all.union(layer.rect()))
    }
}

impl Extend<Layer> for Layers {
    fn extend<I: IntoIterator<Item = Layer>>(&mut self, layers: I) {
        self.all.extend(layers);
    }
}

impl std::ops::Deref for Layers {
    type Target = [Layer];

    #[inline]
    fn deref(&self) -> &[Layer] {
        &self.all[self.start..]
    }
}

impl std::ops::DerefMut for Layers {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Layer] {
        &mut self.all[self.start..]
    }
}
