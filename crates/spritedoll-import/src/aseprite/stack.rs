//! The order of a frame's layers, and the picture that they make together.

use super::{Aseprite, pixels};
use crate::{Bitmap, Problem};

impl Aseprite {
    /// Some layers in the order that they are drawn on a frame, back to front.
    pub fn draw_order(&self, layers: &[usize], frame: usize) -> Vec<usize> {
        let mut counts = vec![0; self.layers.len() + 1];
        // A z-index counts every layer of the file, or only those of a group that is composed apart.
        let keys: Vec<(i32, i16)> = Vec::from_iter(self.layers.iter().map(|layer| {
            let count = &mut counts[self.composed_in(layer.parent).map_or(0, |it| it + 1)];
            *count += 1;
            let z = layer.cels.get(&frame).map_or(0, |cel| cel.z_index);
            (*count + i32::from(z), z)
        }));
        let mut order: Vec<usize> = layers.iter().copied().filter(|&it| it < keys.len()).collect();
        order.sort_by_cached_key(|&it| Vec::from_iter(self.path(it).iter().map(|&at| keys[at])));
        order
    }

    /// The picture that Aseprite draws when only these layers are visible.
    pub fn flatten(&self, layers: &[usize], frame: usize) -> Result<Bitmap, Problem> {
        let order = self.draw_order(layers, frame).into_iter();
        let drawn = order.filter(|&layer| self.layers[layer].cels.contains_key(&frame));
        self.compose(&Vec::from_iter(drawn.map(|layer| self.path(layer))), 0, frame)
    }

    fn compose(&self, paths: &[Vec<usize>], level: usize, frame: usize) -> Result<Bitmap, Problem> {
        let mut all = Bitmap::from_fn(self.size[0], self.size[1], |_, _| [0; 4]);
        for within in paths.chunk_by(|a, b| a[level] == b[level]) {
            let (at, is_group) = (within[0][level], within.iter().all(|it| it.len() > level + 1));
            let layer = &self.layers[at];
            let (picture, opacity) = match is_group {
                true => (self.compose(within, level + 1, frame)?, layer.opacity),
                false => (pixels::picture(self, at, frame, [].into_iter())?, 255),
            };
            all.blend(&picture, &layer.blend_mode, opacity);
        }
        Ok(all)
    }

    fn composed_in(&self, parent: Option<usize>) -> Option<usize> {
        parent.filter(|_| self.composes_groups)
    }

    /// The groups that a layer is composed in, outermost first, and then the layer.
    fn path(&self, layer: usize) -> Vec<usize> {
        let outward = |&at: &usize| self.composed_in(self.layers[at].parent);
        let mut path: Vec<usize> = std::iter::successors(Some(layer), outward).collect();
        path.reverse();
        path
    }
}
