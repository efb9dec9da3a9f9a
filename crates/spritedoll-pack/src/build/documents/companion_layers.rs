//! Dye masks and maps that are layers of a document, such as `coat_c` beside `coat`.

use std::collections::{BTreeSet, HashMap, HashSet};

use spritedoll_manifest::Node;
use spritedoll_manifest::companions::companion_layer;
use spritedoll_model::internal::folded_key;

use super::stack::Stack;
use crate::build::sheets::Marking;

pub(super) struct CompanionLayers<'a> {
    stack: &'a Stack,
    /// Each layer, by its group and its name.
    named: HashMap<(Option<usize>, u64), usize>,
    /// For each layer or group that is a companion, the layers that it draws.
    drawn: HashMap<usize, Vec<usize>>,
    /// The layers of all those, hidden ones too.
    all: HashSet<usize>,
}

impl<'a> CompanionLayers<'a> {
    pub(super) fn new(stack: &'a Stack, marking: Marking<'_>) -> Self {
        let named =
            stack.layers.iter().zip(0..).map(|(it, at)| ((it.parent, folded_key(&it.name)), at));
        let (named, drawn, all) = (named.collect(), HashMap::new(), HashSet::new());
        let mut found = Self { stack, named, drawn, all };
        let patterns = marking.companions.into_iter().flatten();
        let tops = patterns.flat_map(|it| (0..stack.layers.len()).map(move |at| (at, it)));
        let tops = HashSet::<usize>::from_iter(tops.filter_map(|(at, it)| found.beside(at, it)));
        for layer in stack.drawn() {
            let Some(top) = stack.ancestry(layer).find(|at| tops.contains(at)) else { continue };
            // A companion is as a rule hidden itself.
            let shows = top == layer || stack.shown_in(layer).any(|(_, group)| group == top);
            found.drawn.entry(top).or_default().extend(shows.then_some(layer));
            found.all.insert(layer);
        }
        found
    }

    /// Whether a layer is a part of one, and so no art.
    pub(super) fn has(&self, layer: usize) -> bool {
        self.all.contains(&layer)
    }

    /// The layers that a pattern finds beside these, or beside the groups round them, back to front.
    pub(super) fn of(&self, layers: &[usize], pattern: &Node) -> Vec<usize> {
        let nearest =
            |&layer: &usize| self.stack.ancestry(layer).find_map(|at| self.beside(at, pattern));
        let tops = BTreeSet::from_iter(layers.iter().filter_map(nearest));
        tops.iter().filter_map(|top| self.drawn.get(top)).flatten().copied().collect()
    }

    fn beside(&self, at: usize, pattern: &Node) -> Option<usize> {
        let layer = &self.stack.layers[at];
        let name = companion_layer(&layer.name, pattern.as_str())?;
        self.named.get(&(layer.parent, folded_key(&name))).copied().filter(|&other| other != at)
    }
}
