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
    pub(crate) fn release(&mut self, mut gap: Gap) -> Gap {
        let line = gap.line;
        let before = self.by_place.range((line, 0, 0)..(line, gap.start, 0)).next_back();
        if let Some(&(_, start, length)) = before
            && start + length == gap.start
        {
            self.remove(Gap { line, start, length });
            gap = Gap { line, start, length: length + gap.length };
        }
        let start = gap.start + gap.length;
        if let Some(&(_, _, length)) =
            self.by_place.range((line, start, 0)..(line, start, u32::MAX)).next()
        {
            self.remove(Gap { line, start, length });
            gap.length += length;
        }
        self.insert(gap);
        gap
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
