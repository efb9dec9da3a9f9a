//! A document's layers and groups: which can be drawn apart, and how they blend.

use spritedoll_import::{Aseprite, AtlasLayer};
use spritedoll_manifest::composed;

pub(crate) struct Stack {
    /// Back to front; a group comes before what it holds.
    pub layers: Vec<Layer>,
    composes_groups: bool,
}

#[derive(Default)]
pub(crate) struct Layer {
    pub name: String,
    pub parent: Option<usize>,
    /// Whether it holds pixels that its editor would export.
    pub is_drawn: bool,
    pub visible: bool,
    /// The steps on which it has a z-index.
    pub moved: Vec<usize>,
    pub blend_mode: String,
    /// Whether it is worn together with the rest of its group, even if it is hidden.
    pub has_own_slot: bool,
    pub(super) is_faded: bool,
    /// For a group, how many layers show within it, and the lowest child that has any.
    pub(super) shown: usize,
    pub(super) lowest: Option<usize>,
    /// For a group, whether the layers that show in it are one item.
    pub(super) is_inseparable: bool,
}

impl Stack {
    pub(super) fn new(layers: Vec<Layer>) -> Self {
        Self { layers, composes_groups: false }
    }

    pub(crate) fn of_atlas(layers: &[AtlasLayer]) -> Self {
        let layers = layers.iter().map(|it| Layer {
            name: composed(&it.name),
            parent: it.parent,
            is_drawn: !it.frames.is_empty(),
            visible: true,
            moved: it.z_indexes.keys().copied().collect(),
            blend_mode: it.blend_mode.clone(),
            ..Layer::default()
        });
        Self::new(layers.collect())
    }

    pub(crate) fn of_aseprite(file: &Aseprite) -> Self {
        let layers = file.layers.iter().map(|it| Layer {
            name: composed(&it.name),
            parent: it.parent,
            is_drawn: !it.is_group && !it.is_reference,
            visible: it.visible,
            moved: it.cels.iter().filter(|(_, cel)| cel.z_index != 0).map(|it| *it.0).collect(),
            blend_mode: it.blend_mode.clone(),
            is_faded: it.opacity < 255,
            ..Layer::default()
        });
        let (layers, composes_groups) = (layers.collect(), file.composes_groups);
        let mut stack = Self { layers, composes_groups };
        // A group that is composed apart is one item if its layers would look different one by one.
        for layer in Vec::from_iter(stack.drawn().filter(|_| composes_groups)) {
            for (child, group) in Vec::from_iter(stack.shown_in(layer)) {
                let blends = stack.layers[child].blend_mode != "normal";
                let group = &mut stack.layers[group];
                group.shown += 1;
                let blends = *group.lowest.get_or_insert(child) != child && blends;
                let has_effect = blends || group.is_faded || group.blend_mode != "normal";
                group.is_inseparable |= group.shown > 1 && has_effect;
            }
        }
        stack
    }

    pub(crate) fn drawn(&self) -> impl Iterator<Item = usize> {
        (0..self.layers.len()).filter(|&at| self.layers[at].is_drawn)
    }

    /// A layer and the groups round it, innermost first.
    pub(crate) fn ancestry(&self, layer: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(layer), |&at| self.layers[at].parent)
    }

    /// The names of the groups round a layer, outermost first, and then its own.
    pub(crate) fn path(&self, layer: usize) -> Vec<&str> {
        let mut names: Vec<&str> = self.ancestry(layer).map(|at| &*self.layers[at].name).collect();
        names.reverse();
        names
    }

    /// Each group that a layer shows in, innermost first, after the child that leads to it.
    pub(crate) fn shown_in(&self, layer: usize) -> impl Iterator<Item = (usize, usize)> {
        let visible = self.ancestry(layer).take_while(|&at| self.layers[at].visible);
        visible.filter_map(|at| Some((at, self.layers[at].parent?)))
    }

    pub(crate) fn is_visible(&self, layer: usize) -> bool {
        self.ancestry(layer).all(|at| self.layers[at].visible)
    }

    /// The outermost group that a layer cannot be drawn apart from, or else the layer.
    pub(crate) fn unit(&self, layer: usize) -> usize {
        let groups = self.shown_in(layer).map(|(_, group)| group);
        groups.filter(|&group| self.layers[group].is_inseparable).last().unwrap_or(layer)
    }

    /// Whether only flattening these layers gives their picture. Otherwise they are kept apart, so
    /// that a ramp still finds its colours under shading.
    pub(crate) fn must_flatten(&self, layers: &[usize]) -> bool {
        let is_drawn = |at: usize| matches!(&*self.layers[at].blend_mode, "normal" | "multiply");
        let stays = |at: usize| self.unit(at) == at && self.layers[at].moved.is_empty();
        layers.iter().any(|&at| !stays(at) || !is_drawn(self.blender(at)))
    }

    /// Whose mode blends a layer with what is behind it. With nothing behind it in a group that is
    /// composed apart, that is the group's.
    pub(super) fn blender(&self, layer: usize) -> usize {
        let meets_sibling = |&at: &usize| {
            let group = self.layers[at].parent.filter(|_| self.composes_groups);
            group.map(|it| &self.layers[it]).is_none_or(|it| it.shown > 1 && it.lowest < Some(at))
        };
        self.ancestry(layer).find(meets_sibling).unwrap_or(layer)
    }
}
