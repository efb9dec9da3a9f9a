//! Numbers every frame of a pack's art, so that a frame is one number.

use std::ops::Range;

use spritedoll_model::def::PackDef;
use spritedoll_model::internal::PackExt;
use spritedoll_model::{Name, Pack};

/// The frames of art that a pack's actions show, one row after another.
#[derive(Debug)]
pub struct Timeline {
    pub rows: Vec<Row>,
}

/// One direction of one action.
#[derive(Debug)]
pub struct Row {
    pub action: u16,
    pub direction: u16,
    pub frames: Range<usize>,
}

impl Row {
    /// Its action and its direction.
    pub fn names<'a>(&self, def: &'a PackDef) -> [&'a Name; 2] {
        let [action, direction] = [self.action, self.direction].map(usize::from);
        [&def.actions[action].name, &def.directions[direction].name]
    }
}

impl Timeline {
    /// Without the directions that mirror another.
    pub fn new(pack: &Pack) -> Self {
        Self::of_directions(pack, |at| pack.compiled().directions[usize::from(at)].mirror.is_none())
    }

    pub fn of_directions(pack: &Pack, is_kept: impl Fn(u16) -> bool) -> Self {
        let (def, compiled) = (pack.def(), pack.compiled());
        let mut counts = std::collections::BTreeMap::new();
        for (at, action) in def.actions.iter().enumerate() {
            // An action that picks another's frames has no art of its own.
            let drawn = action.from.as_ref().and_then(|from| compiled.action_names.get(from));
            for &shown in compiled.clips[at].directions.iter() {
                let played = compiled.timing(at as u32, shown).map_or(0, |it| it.frame_count());
                let last = action.frames.iter().take(played.into()).max();
                let mirrored = compiled.directions[usize::from(shown)].mirror;
                for direction in [shown].into_iter().chain(mirrored).filter(|&it| is_kept(it)) {
                    let count = counts.entry((drawn.unwrap_or(at) as u16, direction)).or_insert(0);
                    *count = last.map_or(0, |&last| usize::from(last) + 1).max(*count);
                }
            }
        }
        let mut end = 0;
        let rows = counts.into_iter().map(|((action, direction), count)| {
            end += count;
            Row { action, direction, frames: end - count..end }
        });
        Self { rows: rows.collect() }
    }

    /// The numbers of one row's frames; none if the action has no art for that direction.
    pub fn frames(&self, action: usize, direction: usize) -> Range<usize> {
        let mut rows = self.rows_of(action as u16).iter();
        rows.find(|row| usize::from(row.direction) == direction)
            .map_or(0..0, |it| it.frames.clone())
    }

    pub fn frame_count(&self) -> usize {
        self.rows.last().map_or(0, |row| row.frames.end)
    }

    /// Each action that has art, as its rows.
    pub fn actions(&self) -> impl Iterator<Item = &[Row]> {
        self.rows.chunk_by(|a, b| a.action == b.action)
    }

    pub fn rows_of(&self, action: u16) -> &[Row] {
        let start = self.rows.partition_point(|row| row.action < action);
        &self.rows[start..self.rows.partition_point(|row| row.action <= action)]
    }

    /// A frame's row, and its place in that.
    pub fn locate(&self, frame: usize) -> (&Row, usize) {
        let row = &self.rows[self.rows.partition_point(|row| row.frames.end <= frame)];
        (row, frame - row.frames.start)
    }
}

/// The frames of some rows that follow one another.
pub fn span(rows: &[Row]) -> Range<usize> {
    rows.first().map_or(0, |row| row.frames.start)..rows.last().map_or(0, |row| row.frames.end)
}
