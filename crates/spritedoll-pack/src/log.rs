//! Gathers a pack's problems, and finds the line of the manifest that each is about.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};

use spritedoll_import::Limits;
use spritedoll_manifest::{Node, nearest};
use spritedoll_model::{Kind, Name, PackError, Problem};

/// Where a problem is: a value of the manifest, or a whole file.
pub(crate) trait At {
    fn place(&self, problem: Problem) -> Problem;
}

impl At for Node {
    fn place(&self, problem: Problem) -> Problem {
        self.blame(problem)
    }
}

impl At for String {
    fn place(&self, problem: Problem) -> Problem {
        problem.in_file(self)
    }
}

/// A faulty thing is reported here and left out, and the work goes on, so one run finds everything.
#[derive(Debug)]
pub(crate) struct Log {
    problems: RefCell<Vec<Problem>>,
    /// Where a thing is blamed that nothing declares.
    top: Node,
    declarations: RefCell<HashMap<(Kind, Name), Vec<Node>>>,
    /// Things that are reported as unreadable, so that each use of them need not be.
    broken: RefCell<HashSet<(Kind, Name)>>,
    cells: Cell<u64>,
    most_cells: u64,
}

impl Log {
    pub(crate) fn new(top: Node, limits: &Limits) -> Self {
        let (problems, declarations, broken, cells) = Default::default();
        Self { problems, top, declarations, broken, cells, most_cells: limits.cells }
    }

    /// For a file with no lines, such as a bundle.
    pub(crate) fn of_file(file: &str) -> Self {
        Self::new(Node::of_file(file, &[]), &Limits::default())
    }

    pub(crate) fn add(&self, problem: Problem) {
        self.problems.borrow_mut().push(problem);
    }

    pub(crate) fn error(
        &self,
        at: &dyn At,
        code: &'static str,
        what: impl Into<String>,
        remedy: impl Into<String>,
    ) {
        self.add(at.place(Problem::new(code, what, remedy)));
    }

    pub(crate) fn warn(
        &self,
        at: &dyn At,
        code: &'static str,
        what: impl Into<String>,
        remedy: impl Into<String>,
    ) {
        self.add(at.place(Problem::new(code, what, remedy)).warning());
    }

    /// Reports a name that is not among `valid`.
    pub(crate) fn unknown<'a>(
        &self,
        node: &Node,
        kind: impl std::fmt::Display,
        name: &str,
        valid: impl IntoIterator<Item = &'a str>,
    ) {
        let message = format!("unknown {kind} \"{name}\"");
        self.error(node, "unknown-name", message, nearest(name, valid));
    }

    /// The value, or `None` once its problem is reported.
    pub(crate) fn ok<T>(&self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.add(problem)).ok()
    }

    /// The value of a key that a table must have.
    pub(crate) fn needed<'n>(&self, table: &'n Node, key: &str, what: &str) -> Option<&'n Node> {
        let lacks = || table.error("missing-key", what, format!("give it `{key}`"));
        self.ok(table.get(key).ok_or_else(lacks))
    }

    /// Counts toward the limit on a whole pack's cells, and says whether they are within it.
    pub(crate) fn has_room(&self, cells: usize, node: &Node) -> bool {
        let before = self.cells.replace(self.cells.get().saturating_add(cells as u64));
        let checked =
            Limits::check("cells in the pack", self.cells.get(), "cells", self.most_cells);
        let fits = checked.is_ok();
        if before <= self.most_cells {
            self.ok(checked.map_err(|problem| node.blame(problem)));
        }
        fits
    }

    /// Notes where a thing is defined, and gives its name.
    pub(crate) fn declare(&self, kind: Kind, name: &str, node: &Node) -> Name {
        let (name, mut all) = (Name::new(name), self.declarations.borrow_mut());
        let nodes = all.entry((kind, name.clone())).or_default();
        if !nodes.iter().any(|known| (known.line, &known.file) == (node.line, &node.file)) {
            nodes.push(node.clone());
        }
        name
    }

    /// Where a thing is defined: the line that holds `word`, if one does.
    pub(crate) fn place(&self, kind: Kind, name: &Name, word: Option<&str>) -> Node {
        let all = self.declarations.borrow();
        let nodes = all.get(&(kind, name.clone())).map_or(&[][..], Vec::as_slice);
        let portrait = self.top.get("portrait");
        let exact =
            word.and_then(|word| nodes.iter().chain(portrait).find_map(|it| it.search(word)));
        exact.or(nodes.first()).or(portrait).unwrap_or(&self.top).clone()
    }

    pub(crate) fn mark_broken(&self, kind: Kind, name: &Name) {
        self.broken.borrow_mut().insert((kind, name.clone()));
    }

    pub(crate) fn is_broken(&self, kind: Kind, name: &Name) -> bool {
        self.broken.borrow().contains(&(kind, name.clone()))
    }

    /// Reports what makes a definition invalid, each on the line that it comes from.
    pub(crate) fn invalid(&self, error: &PackError) {
        let mut seen = HashSet::new();
        for problem in error.problems() {
            let Some(place) = &problem.place else {
                self.add(self.top.blame(problem.clone()));
                continue;
            };
            let node = self.place(place.kind, &place.name, place.value.as_deref());
            // One wrong word in a pattern's rule would otherwise be reported for every item.
            let fault = (node.file.clone(), node.line, problem.code, &place.value, &problem.remedy);
            let is_new = seen.insert(fault) || place.kind == Kind::Image;
            if is_new && !place.scope.as_ref().is_some_and(|it| self.is_broken(it.0, &it.1)) {
                self.add(node.blame(problem.clone()));
            }
        }
    }

    /// Errors first, then by place, each once.
    pub(crate) fn problems(&self) -> Vec<Problem> {
        let (mut problems, mut seen) = (self.problems.borrow().clone(), HashSet::new());
        problems.retain(|problem| seen.insert(problem.clone()));
        problems.sort_by(|a, b| (a.severity, &a.file, a.line).cmp(&(b.severity, &b.file, b.line)));
        problems
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.problems.borrow().iter().any(Problem::is_error)
    }

    pub(crate) fn errors(&self) -> PackError {
        Vec::from_iter(self.problems().into_iter().filter(Problem::is_error)).into()
    }
}
