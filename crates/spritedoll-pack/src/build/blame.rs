//! Finds the line of the manifest behind a problem with the definition.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use spritedoll_model::{Kind, Name, PackError};

use crate::Problem;
use crate::manifest::{Node, Value};

/// The parts of the manifest that define each named thing.
pub(crate) struct Places {
    top: Node,
    /// Palettes whose file is reported as broken, so that each use of a colour need not be.
    pub unread_palettes: Vec<Name>,
    /// Actions whose number of frames is stated, and not taken from their art.
    pub counted_actions: HashSet<Name>,
    nodes: HashMap<(Kind, Name), Vec<Rc<Node>>>,
    /// One copy of each node, since a pattern defines many items.
    copies: HashMap<*const Node, Rc<Node>>,
}

impl Places {
    pub(super) fn new(root: &Node) -> Self {
        let top = root.get("portrait").cloned().unwrap_or_else(|| root.replaced(Value::Flag(true)));
        let counted_actions = HashSet::new();
        Self {
            top,
            unread_palettes: Vec::new(),
            counted_actions,
            nodes: HashMap::new(),
            copies: HashMap::new(),
        }
    }

    /// For a file with no lines, such as a bundle.
    pub(crate) fn none(file: &str) -> Self {
        Self::new(&Node { value: Value::Flag(true), line: 0, file: file.into() })
    }

    pub(super) fn add(&mut self, kind: Kind, name: &Name, node: &Node) {
        let copy = self.copies.entry(node).or_insert_with(|| Rc::new(node.clone()));
        let nodes = self.nodes.entry((kind, name.clone())).or_default();
        if !nodes.iter().any(|known| Rc::ptr_eq(known, copy)) {
            nodes.push(copy.clone());
        }
    }

    /// Where a thing is defined: the line that holds `word`, if one does.
    pub(crate) fn of(&self, kind: Kind, name: &Name, word: Option<&str>) -> &Node {
        let nodes = self.nodes.get(&(kind, name.clone())).map_or(&[][..], Vec::as_slice);
        let mut searched = nodes.iter().map(|node| &**node).chain([&self.top]);
        let exact = word.and_then(|word| searched.find_map(|node| node.search(word)));
        exact.or(nodes.first().map(|node| &**node)).unwrap_or(&self.top)
    }

    pub(crate) fn problems(&self, error: &PackError) -> Vec<Problem> {
        let mut seen = HashSet::new();
        let problems = error.problems().iter().filter_map(|problem| {
            let text = &problem.message;
            if self
                .unread_palettes
                .iter()
                .any(|name| text.contains(&format!("in palette \"{name}\"")))
            {
                return None;
            }
            let code = [
                ("unknown ", "unknown-name"),
                ("cycle", "cycle"),
                ("out of bounds", "out-of-bounds"),
                ("does not divide", "bad-grid"),
                ("letter case", "name-collision"),
                ("no frames", "empty-clip"),
            ];
            let code =
                code.iter().find(|(words, _)| text.contains(words)).map_or("invalid", |c| c.1);
            let node = self.of(problem.kind, &problem.name, text.split('"').nth(1));
            // One wrong word in a pattern's rule would otherwise be reported for every item.
            let is_new =
                seen.insert((node.file.clone(), node.line, text)) || problem.kind == Kind::Image;
            let (message, remedy) = text.rsplit_once("; ").unwrap_or((text, "correct it"));
            let message = format!("{} \"{}\": {message}", problem.kind, problem.name);
            is_new.then(|| node.error(code, message, remedy))
        });
        problems.collect()
    }
}
