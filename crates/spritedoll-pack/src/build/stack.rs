//! A document's layers and groups: which can be drawn apart, in what order, and how they blend.

use std::collections::BTreeSet;

use spritedoll_model::def::Blend;

use super::document::{Content, Document};
use super::{Builder, composed};

pub(super) struct Stack {
    /// Back to front; a group comes before what it holds.
    pub layers: Vec<Layer>,
    composes_groups: bool,
}

#[derive(Default)]
pub(super) struct Layer {
    pub name: String,
    pub parent: Option<usize>,
    /// Whether it holds pixels that Aseprite would export.
    pub is_drawn: bool,
    pub visible: bool,
    /// The steps on which it has a z-index.
    pub moved: Vec<usize>,
    blend_mode: String,
    is_faded: bool,
    /// For a group, how many layers show within it, and the lowest child that has any.
    shown: usize,
    lowest: Option<usize>,
    /// For a group that is composed apart, whether its layers would look different drawn one by one.
    is_inseparable: bool,
}

impl Stack {
    pub(super) fn of(content: &Content) -> Self {
        let layers: Vec<Layer> = match content {
            Content::Layers(file) => {
                Vec::from_iter(
                    file.layers.iter().map(|it| Layer {
                        name: composed(&it.name),
                        parent: it.parent,
                        is_drawn: !it.is_group && !it.is_reference,
                        visible: it.visible,
                        moved: it
                            .cels
                            .iter()
                            .filter(|(_, cel)| cel.z_index != 0)
                            .map(|it| *it.0)
                            .collect(),
                        blend_mode: it.blend_mode.clone(),
                        is_faded: it.opacity < 255,
                        ..Layer::default()
                    }),
                )
            }
            Content::Packed(atlas) => Vec::from_iter(atlas.layers.iter().map(|it| Layer {
                name: composed(&it.name),
                parent: it.parent,
                is_drawn: !it.frames.is_empty(),
                visible: true,
                moved: it.z_indexes.keys().copied().collect(),
                blend_mode: it.blend_mode.clone(),
                ..Layer::default()
            })),
        };
        let composes_groups = matches!(content, Content::Layers(file) if file.composes_groups);
        let mut stack = Self { layers, composes_groups };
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

    pub(super) fn drawn(&self) -> impl Iterator<Item = usize> {
        (0..self.layers.len()).filter(|&at| self.layers[at].is_drawn)
    }

    /// A layer and the groups round it, innermost first.
    pub(super) fn ancestry(&self, layer: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(layer), |&at| self.layers[at].parent)
    }

    /// The names of the groups round a layer, outermost first, and then its own.
    pub(super) fn path(&self, layer: usize) -> Vec<&str> {
        let mut names: Vec<&str> = self.ancestry(layer).map(|at| &*self.layers[at].name).collect();
        names.reverse();
        names
    }

    /// Each group that a layer shows in, innermost first, after the child that leads to it.
    pub(super) fn shown_in(&self, layer: usize) -> impl Iterator<Item = (usize, usize)> {
        let visible = self.ancestry(layer).take_while(|&at| self.layers[at].visible);
        visible.filter_map(|at| Some((at, self.layers[at].parent?)))
    }

    pub(super) fn is_visible(&self, layer: usize) -> bool {
        self.ancestry(layer).all(|at| self.layers[at].visible)
    }

    /// The outermost group that a layer cannot be drawn apart from, or else the layer.
    pub(super) fn unit(&self, layer: usize) -> usize {
        let groups = self.shown_in(layer).map(|(_, group)| group);
        groups.filter(|&group| self.layers[group].is_inseparable).last().unwrap_or(layer)
    }

    /// Whether only flattening these layers gives their picture. Otherwise they are kept apart, so
    /// that a ramp still finds its colours under shading.
    pub(super) fn must_flatten(&self, layers: &[usize]) -> bool {
        layers.iter().any(|&at| {
            self.unit(at) != at
                || !self.layers[at].moved.is_empty()
                || !matches!(&*self.layers[self.blender(at)].blend_mode, "normal" | "multiply")
        })
    }

    /// Whose mode blends a layer with what is behind it. With nothing behind it in a group that is
    /// composed apart, that is the group's.
    fn blender(&self, layer: usize) -> usize {
        let meets_sibling = |&at: &usize| {
            let group = self.layers[at].parent.filter(|_| self.composes_groups);
            group.map(|it| &self.layers[it]).is_none_or(|it| it.shown > 1 && it.lowest < Some(at))
        };
        self.ancestry(layer).find(meets_sibling).unwrap_or(layer)
    }
}

impl Document {
    /// Some layers as they are drawn on a step, back to front.
    pub(super) fn draw_order(&self, layers: &[usize], step: usize) -> Vec<usize> {
        let atlas = match &self.content {
            Content::Layers(file) => return file.draw_order(layers, step),
            Content::Packed(atlas) => atlas,
        };
        let mut order = layers.to_vec();
        order.sort_by_key(|&at| {
            let z = atlas.layers[at].z_indexes.get(&step).copied().unwrap_or(0);
            (at as i32 + i32::from(z), z)
        });
        order
    }
}

impl Builder<'_> {
    /// How some layers, flattened, meet those behind them. A mode that cannot is reported by name.
    pub(super) fn blend(&mut self, document: &Document, layers: &[usize]) -> Blend {
        let stack = &document.stack;
        let blender = stack.blender(layers[0]);
        let Layer { name, blend_mode: mode, .. } = &stack.layers[blender];
        let is_whole = layers.iter().all(|&it| stack.ancestry(it).any(|at| at == blender));
        if mode == "multiply" && is_whole {
            return Blend::Multiply;
        }
        if mode != "normal" && stack.drawn().next() < Some(blender) {
            let message = format!(
                "layer \"{name}\" has the blend mode \"{mode}\", and meets other items as normal"
            );
            let remedy = "merge it down, or make one item of it and the layers that it blends with";
            self.report(document.warning("blend-mode", message, remedy));
        }
        Blend::Normal
    }

    /// Slots order a rule's items, so a z-index counts only among the layers of one.
    pub(super) fn report_z_indexes(&mut self, document: &Document, layers: &[usize]) {
        let stack = &document.stack;
        let own: BTreeSet<usize> = layers.iter().copied().collect();
        let Some(&moved) = own.iter().find(|&&at| !stack.layers[at].moved.is_empty()) else {
            return;
        };
        if stack.drawn().any(|at| stack.is_visible(at) && !own.contains(&at)) {
            let name = &stack.layers[moved].name;
            let message =
                format!("the z-index of layer \"{name}\" does not move it past other items");
            let remedy = "give its rule `depth_when`, or take the file whole with `import`";
            self.report(document.warning("not-honoured", message, remedy));
        }
    }
}
