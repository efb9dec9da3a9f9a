use super::Names;
use crate::{Kind, Name, Problem, UnknownName, limits};

/// A definition this broken needs no more detail, and each suggestion costs a search.
const MOST_PROBLEMS: usize = 500;

/// Gathers problems, each about the thing last named with [`Report::about`].
#[derive(Default)]
pub(super) struct Report {
    subject: Option<(Kind, Name)>,
    problems: Vec<Problem>,
    searches: usize,
}

impl Report {
    pub(super) fn about(&mut self, kind: Kind, name: &Name) {
        self.subject = Some((kind, name.clone()));
    }

    pub(super) fn fail(&mut self, code: &'static str, message: impl Into<String>, remedy: &str) {
        self.add(Problem::new(code, message, remedy));
    }

    pub(super) fn invalid(&mut self, message: impl Into<String>, remedy: &str) {
        self.fail("invalid", message, remedy);
    }

    /// For a name that exists, but is wrong where it stands.
    pub(super) fn misplaced(&mut self, value: &Name, message: String, remedy: &str) {
        self.add(Problem::new("invalid", message, remedy).naming(value, None));
    }

    pub(super) fn add(&mut self, problem: Problem) {
        let (kind, name) = self.subject.clone().unwrap_or((Kind::Pack, Name::default()));
        let problem = problem.about(kind, &name);
        // Only these vary here, and comparing the rest would enlarge the web's download.
        let own = (problem.code, &problem.message, &problem.remedy, &problem.place);
        let is_new =
            self.problems.iter().all(|it| (it.code, &it.message, &it.remedy, &it.place) != own);
        if self.problems.len() < MOST_PROBLEMS && is_new {
            self.problems.push(problem);
        }
    }

    pub(super) fn at_most(&mut self, what: &str, count: usize, limit: usize) -> bool {
        if count > limit {
            self.invalid(format!("it has {count} {what}, and the limit is {limit}"), "use fewer");
        }
        count <= limit
    }

    pub(super) fn within_extent(&mut self, what: &str, [x, y]: [i64; 2]) {
        let limit = limits::EXTENT;
        if x.abs().max(y.abs()) > limit.into() {
            let remedy = format!("keep it within {limit} pixels");
            self.invalid(format!("{what} is [{x}, {y}]"), &remedy);
        }
    }

    pub(super) fn unknown(&mut self, error: impl FnOnce() -> UnknownName) {
        self.searches += 1;
        if self.searches <= 4 * MOST_PROBLEMS {
            self.add(error().into());
        }
    }

    pub(super) fn find(&mut self, names: &Names, name: &Name) -> Option<usize> {
        let found = names.get(name);
        if found.is_none() {
            self.unknown(|| names.unknown(name));
        }
        found
    }

    pub(super) fn find_all(&mut self, names: &Names, all: &[Name]) -> Vec<u16> {
        all.iter().filter_map(|name| Some(self.find(names, name)? as u16)).collect()
    }

    /// `start`, then all that `next` leads to. Stops and reports at a circle or the limit.
    pub(super) fn chain(
        &mut self,
        what: &str,
        start: usize,
        next: &dyn Fn(usize) -> Option<usize>,
    ) -> Vec<usize> {
        let mut chain = vec![start];
        while let Some(link) = next(chain[chain.len() - 1]) {
            if chain.contains(&link) {
                let message = format!("its {what} lead round in a cycle");
                self.fail("cycle", message, "remove one of them");
                break;
            }
            if !self.at_most(what, chain.len(), limits::CHAIN) {
                break;
            }
            chain.push(link);
        }
        chain
    }

    pub(super) fn finish(&mut self) -> Result<(), Vec<Problem>> {
        if self.problems.is_empty() { Ok(()) } else { Err(std::mem::take(&mut self.problems)) }
    }
}
