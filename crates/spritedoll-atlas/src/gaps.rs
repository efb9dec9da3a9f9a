use std::collections::BTreeSet;

/// The free stretches of some lines, indexed for best fit and for merging.
///
/// The packer uses one with a line per shelf of a given height, and one whose only line is
/// the page's vertical axis.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gaps {
    /// (line, start, length).
    by_place: BTreeSet<(u32, u32, u32)>,
    /// (length, line, start), which also breaks ties.
    by_length: BTreeSet<(u32, u32, u32)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    pub(crate) line: u32,
    pub(crate) start: u32,
    pub(crate) length: u32,
}

impl Gap {
    pub(crate) fn joined(self, neighbour: Self) -> Self {
        let start = self.start.min(neighbour.start);
        Self { start, length: self.length + neighbour.length, ..self }
    }
}

impl Gaps {
    /// The shortest gap of at least `length`.
    pub(crate) fn best_fit(&self, length: u32) -> Option<Gap> {
        let &(length, line, start) = self.by_length.range((length, 0, 0)..).next()?;
        Some(Gap { line, start, length })
    }

    /// Uses the first `length` of a gap.
    pub(crate) fn take(&mut self, gap: Gap, length: u32) {
        self.remove(gap);
        if length < gap.length {
            self.insert(Gap { start: gap.start + length, length: gap.length - length, ..gap });
        }
    }

    /// Frees a stretch, and returns the gap it makes together with its free neighbours.
    pub(crate) fn release(&mut self, gap: Gap) -> Gap {
        let neighbours = self.beside(gap);
        neighbours.into_iter().flatten().for_each(|neighbour| self.remove(neighbour));
        let gap = neighbours.into_iter().flatten().fold(gap, Gap::joined);
        self.insert(gap);
        gap
    }

    /// The gaps that touch either end of a stretch.
    pub(crate) fn beside(&self, Gap { line, start, length }: Gap) -> [Option<Gap>; 2] {
        let (end, gap) = (start + length, |&(line, start, length)| Gap { line, start, length });
        let before = self.by_place.range((line, 0, 0)..(line, start, 0)).next_back().map(gap);
        let after = self.by_place.range((line, end, 0)..(line, end, u32::MAX)).next().map(gap);
        [before.filter(|before| before.start + before.length == start), after]
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.by_place.is_empty()
    }

    fn insert(&mut self, gap: Gap) {
        self.by_place.insert((gap.line, gap.start, gap.length));
        self.by_length.insert((gap.length, gap.line, gap.start));
    }

    fn remove(&mut self, gap: Gap) {
        self.by_place.remove(&(gap.line, gap.start, gap.length));
        self.by_length.remove(&(gap.length, gap.line, gap.start));
    }
}
