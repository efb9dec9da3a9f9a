//! A wardrobe's actions: from its files' names, or else from the shape of its sheets.

use super::{Action, Evidence, Layout};
use crate::notes::Notes;
use crate::path::{Meaning, fold};
use crate::pixels::facing::{DOWN, UP};
use crate::sheet::Sheet;
use crate::tally::{counts, grouped, usual};

/// The universal LPC sheet from the top: each action, its frames, and whether it has every
/// direction. The sheet ends after `hurt`, `combat_idle` or `halfslash`.
const UNIVERSAL: [(&str, u32, bool); 15] = [
    ("spellcast", 7, true),
    ("thrust", 8, true),
    ("walk", 9, true),
    ("slash", 6, true),
    ("shoot", 13, true),
    ("hurt", 6, false),
    ("climb", 6, false),
    ("idle", 2, true),
    ("jump", 5, true),
    ("sit", 3, true),
    ("emote", 3, true),
    ("run", 8, true),
    ("combat_idle", 2, true),
    ("backslash", 13, true),
    ("halfslash", 6, true),
];

pub(super) fn is_universal(shape: [u32; 2]) -> bool {
    matches!(shape, [13, 21 | 46 | 54])
}

impl Layout {
    pub(super) fn find_actions(&mut self, evidence: &Evidence<'_>, notes: &mut Notes) {
        self.actions = match (self.is_by_action, self.is_universal) {
            (true, _) => self.named_actions(evidence),
            (_, true) => self.universal_actions(),
            _ => self.unnamed_actions(&evidence.bodies(), notes),
        };
        let find = |name: &str| self.actions.iter().position(|action| fold(&action.name) == name);
        let (idle, walk) = (find("idle"), find("walk"));
        self.stance = (idle.or(walk).unwrap_or(0), 0);
        let Some(walk) = walk else { return };
        let is_universal_walk = self.actions[walk].frames == 9 && self.drawn_directions() == 4;
        let is_sheet = self.drawn_directions() > 1 && !self.is_by_direction;
        let (plays, stands_on) = match self.actions[walk].frames {
            3 if is_sheet => (vec![0, 1, 2, 1], 1),
            // Its first frame is standing, and no part of the cycle.
            _ if is_universal_walk && (self.is_universal || idle.is_none()) => {
                ((1..9).collect(), 0)
            }
            _ => (Vec::new(), 0),
        };
        self.actions[walk].plays = plays;
        // Every item can walk, where few may have an idle of their own.
        if self.is_universal || idle.is_none() {
            self.stance = (walk, stands_on);
            let name = if idle.is_some() { "stand" } else { "idle" }.to_owned();
            let plays = vec![stands_on];
            self.actions.push(Action { name, plays, from: Some(walk), ..Action::default() });
        }
    }

    /// For each line, how many frames some sheet has drawn.
    pub(super) fn frames_on_lines(&self, sheets: &[&Sheet]) -> Vec<u32> {
        let mut frames = vec![0; self.shape[1] as usize];
        for cell in sheets.iter().flat_map(|sheet| sheet.picture.drawn_cells(self.cell)) {
            let [frame, line] = self.turned(cell);
            frames.get_mut(line as usize).into_iter().for_each(|it| *it = (frame + 1).max(*it));
        }
        frames
    }

    /// The one direction of an action that has a single row.
    fn single_direction(&self, action: &str) -> Option<usize> {
        let way = if fold(action).contains("climb") { UP } else { DOWN };
        let found = self.directions.iter().position(|direction| direction.vector == way);
        (self.drawn_directions() > 1).then(|| found.unwrap_or(0))
    }

    fn universal_actions(&self) -> Vec<Action> {
        let mut next = 0;
        let all = UNIVERSAL.into_iter().map(|(name, frames, turns)| {
            let (line, only) = (next, self.single_direction(name).filter(|_| !turns));
            next += if turns { 4 } else { 1 };
            Action { name: name.to_owned(), frames, line, only, ..Action::default() }
        });
        all.take_while(|action| action.line < self.shape[1]).collect()
    }

    /// The frames and lines of one sheet, less any blank frames at its end.
    fn measure(&self, sheet: &Sheet) -> [u32; 2] {
        let size = sheet.picture.size();
        let [length, lines] = self.turned([0, 1].map(|axis| (size[axis] / self.cell[axis]).max(1)));
        let runs_on = self.drawn_directions() == 1 || sheet.named(Meaning::Direction).is_some();
        let drawn = sheet.picture.drawn_cells(self.cell).into_iter().map(|cell| self.turned(cell));
        let last =
            drawn.map(|[frame, line]| if runs_on { line * length + frame } else { frame }).max();
        match runs_on {
            true => [last.map_or(length * lines, |last| last + 1), 1],
            false => [last.map_or(length, |last| last + 1), lines],
        }
    }

    fn named_actions(&self, evidence: &Evidence<'_>) -> Vec<Action> {
        let named = evidence.sheets.iter().filter_map(|it| Some((it.named(Meaning::Action)?, it)));
        let mut actions = Vec::new();
        for (name, all) in grouped(named) {
            let has_bodies = all.iter().any(|sheet| sheet.is_body());
            let sheets =
                Vec::from_iter(all.iter().copied().filter(|it| !has_bodies || it.is_body()));
            let size = usual(sheets.iter().map(|sheet| sheet.picture.size()));
            let shapes = sheets.iter().filter(|it| Some(it.picture.size()) == size).take(16);
            let [frames, lines] = shapes.map(|it| self.measure(it)).max().unwrap_or([1, 1]);
            let sequence = |it: &&Sheet| Some(it.path.context(&it.path.run_of(Meaning::Frame)?));
            let files = counts(sheets.iter().filter_map(sequence));
            let frames = usual(files.into_values()).map_or(frames, |count| count as u32);
            let written = usual(all.iter().filter_map(|it| it.path.text_of(Meaning::Action)));
            let only = self.single_direction(&name).filter(|_| lines == 1 && !self.is_by_direction);
            let name = written.unwrap_or(&name).to_owned();
            actions.push(Action { name, frames, only, ..Action::default() });
        }
        actions.sort_by_key(|action| ["idle", "walk"].map(|first| fold(&action.name) != first));
        actions
    }

    fn unnamed_actions(&self, bodies: &[&Sheet], notes: &mut Notes) -> Vec<Action> {
        let action = |name: &str, frames, line| Action {
            name: name.to_owned(),
            frames,
            line,
            ..Action::default()
        };
        let (lines, on_lines) = (self.lines_of(&Action::default()), self.frames_on_lines(bodies));
        let fills_lines = on_lines.iter().rev().skip(1).all(|it| *it == self.shape[0]);
        if self.shape[1] <= lines || lines == 1 && fills_lines {
            let frames = bodies.iter().map(|sheet| self.measure(sheet)[0]).max().unwrap_or(1);
            if frames > 1 && self.drawn_directions() == 1 {
                notes.doubt("Nothing names the one action, so it is called \"walk\"; rename it if it is not.");
            }
            return vec![action(if frames == 1 { "idle" } else { "walk" }, frames, 0)];
        }
        notes.doubt("Each sheet seems to hold several actions, one under another, and nothing names them; rename them in [actions].");
        let blocks = (0..).step_by(lines as usize).zip(on_lines.chunks(lines as usize));
        let blocks = (1..).zip(blocks).map(|(number, (line, frames))| {
            let name = format!("action{number}");
            let only = self.single_direction(&name).filter(|_| frames.len() == 1 && lines > 1);
            Action { only, ..action(&name, frames.iter().copied().max().unwrap_or(0).max(1), line) }
        });
        blocks.collect()
    }
}
