//! Guesses cells, directions and frame counts from the sizes of sheets.

use std::collections::BTreeMap;

use super::naming::{Sheet, Survey};
use super::{Guess, key, usual};
use crate::names::fold;

pub(super) struct Grid {
    cell: [u32; 2],
    directions: u32,
    /// The size that most sheets have.
    sheet: [u32; 2],
    has_actions: bool,
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Grid {
    /// Finds the grid of most sheets, and drops those that do not divide into it.
    pub(super) fn fit(survey: &mut Survey<'_>) -> Option<Self> {
        let sheets = &survey.sheets;
        let height = usual(sheets.iter().map(|sheet| sheet.size[1]))?;
        let widths =
            || sheets.iter().filter(|sheet| sheet.size[1] == height).map(|sheet| sheet.size[0]);
        let (width, has_actions) = (usual(widths())?, sheets[0].action.is_some());
        let of_action = |action| {
            usual(
                sheets
                    .iter()
                    .filter(|s| s.action == action && s.size[1] == height)
                    .map(|s| s.size[0]),
            )
        };
        let actions: std::collections::BTreeSet<_> =
            sheets.iter().map(|sheet| sheet.action.clone()).collect();
        let unit = actions.into_iter().filter_map(of_action).fold(0, gcd);
        // A character's cell is square, or somewhat taller than it is wide.
        let cell_for = |rows: u32| {
            let tall = Some(height / rows).filter(|&tall| height % rows == 0 && tall >= 8)?;
            Some([(tall / 2..=tall).rfind(|wide| unit % wide == 0)?, tall])
        };
        let is_strip = unit % height == 0 && widths().any(|width| width >= 3 * height);
        let candidates = if is_strip { [1, 4, 3] } else { [4, 3, 1] };
        let (cell, directions) = match gcd(width, height) {
            side @ 16..=128 if !has_actions && height / side > 8 => ([side; 2], 4),
            _ => candidates
                .into_iter()
                .find_map(|rows| Some((cell_for(rows)?, rows)))
                .unwrap_or(([unit, height], 1)),
        };
        let cell = cell.map(|side| side.min(8192));
        survey.sheets.retain(|sheet| sheet.size[0] % cell[0] == 0 && sheet.size[1] % cell[1] == 0);
        if !has_actions {
            survey.sheets.retain(|sheet| sheet.size == [width, height]);
        }
        Some(Self { cell, directions, sheet: [width, height], has_actions })
            .filter(|_| !survey.sheets.is_empty())
    }

    /// How many times larger than usual a sheet's cells are, as for a long weapon.
    fn scale(&self, sheet: &Sheet<'_>) -> u32 {
        let scale = sheet.size[1] / self.sheet[1];
        let divides = scale > 0
            && sheet.size[1].is_multiple_of(self.sheet[1])
            && sheet.size[0].is_multiple_of(self.cell[0] * scale);
        if divides { scale } else { 1 }
    }

    /// The `cell` key for some sheets, if all of them have larger cells.
    pub(super) fn own_cell(&self, sheets: &[&Sheet<'_>]) -> Option<String> {
        let scale = sheets.iter().map(|sheet| self.scale(sheet)).fold(0, gcd);
        (scale > 1).then(|| format!("cell = {:?}", self.cell.map(|side| side * scale)))
    }

    pub(super) fn write(&self, guess: &mut Guess) {
        let [width, height] = self.cell;
        guess.note(format!(
            "Cells look like {width}x{height}, standing on the middle of their bottom edge."
        ));
        guess.line(format!("cell = {:?}\npivot = [{}, {height}]", self.cell, width / 2));
        let directions = match self.directions {
            1 => return,
            3 => r#"{ down = {}, up = {}, right = {}, left = { mirror = "right" } }"#,
            _ if self.cell == [64, 64] => r#"["up", "left", "down", "right"]"#,
            _ => r#"["down", "left", "right", "up"]"#,
        };
        guess.note(format!(
            "An action has {} rows. Their order is a guess: look at one sheet.",
            self.directions
        ));
        guess.line(format!("directions = {directions}"));
    }

    pub(super) fn write_actions(&self, survey: &Survey<'_>, guess: &mut Guess) {
        if !self.has_actions {
            guess.note("Each sheet seems to hold every action, one under another. Name them and count their frames.");
            guess.line("[actions]");
            for at in 0..(self.sheet[1] / self.cell[1] / self.directions).max(1) {
                guess.line(format!("action{} = {}", at + 1, self.sheet[0] / self.cell[0]));
            }
            return;
        }
        let mut actions: BTreeMap<String, Vec<&Sheet<'_>>> = BTreeMap::new();
        for sheet in &survey.sheets {
            actions
                .entry(fold(sheet.action.as_deref().unwrap_or_default()))
                .or_default()
                .push(sheet);
        }
        guess.note(format!(
            "Files name {} actions. Each loops at 10 frames a second until it says otherwise.",
            actions.len()
        ));
        guess.line("[actions]");
        let mut actions: Vec<_> = actions.into_iter().collect();
        actions.sort_by_key(|(name, _)| (name != "idle", name != "walk"));
        for (name, sheets) in actions {
            let shape = |sheet: &&Sheet<'_>| {
                [0, 1].map(|axis| sheet.size[axis] / self.cell[axis] / self.scale(sheet))
            };
            let [frames, rows] = usual(sheets.iter().map(shape)).unwrap_or([1, 1]);
            let only = match rows == 1 && self.directions > 1 {
                true if name.contains("climb") => ", directions = \"up\"",
                true => ", directions = \"down\"",
                false => "",
            };
            guess.line(format!(
                "{} = {{ frames = {frames}{only} }}",
                key(sheets[0].action.as_deref().unwrap_or_default())
            ));
        }
    }
}
