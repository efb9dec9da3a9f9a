//! The displacement maps that trait values name.

use spritedoll_model::def::{Art, DisplacementMap, Frames};
use spritedoll_model::{Kind, Name};

use super::Builder;
use super::frame_files::Source;
use super::grids::grid;
use super::marking::Marking;
use super::rules::Rule;
use super::sheets::{art, pivot};
use super::words::Scope;
use crate::manifest::Node;
use crate::tree::Found;

impl<'a> Builder<'a> {
    pub(super) fn add_maps(&mut self) {
        for (name, values) in self.root.table("traits") {
            for (value, node) in values.entries() {
                node.list("displace").iter().for_each(|map| self.add_map(name, value, map));
            }
        }
    }

    fn add_map(&mut self, name: &str, value: &str, node: &'a Node) {
        if node.list("files").is_empty() || node.list("slots").is_empty() {
            let remedy = "write `displace = { files = \"map.png\", slots = [\"torso\"] }`";
            return self.report(node.error(
                "missing-key",
                "a map needs `files` and `slots`",
                remedy,
            ));
        }
        let slots = self.select(Kind::Slot, node, "slots");
        // Where the pack has no one size of cell, the first slot's will do.
        let slot =
            self.root.table("slots").find(|(name, _)| slots.first().is_some_and(|it| it == name));
        let slot = slot.map(|(_, node)| node).filter(|_| self.root.get("cell").is_none());
        let rule = Rule { marking: Marking::default(), ..self.rule(node, None, slot) };
        let mut map = Vec::new();
        for written in node.list("files") {
            let Some(pattern) = self.pattern(written, node) else { continue };
            let files = self.find(written, &pattern);
            if files.is_empty() {
                self.report_no_match(written, false);
            }
            for file in files {
                map.extend(self.map_art(&rule, &slots, written, file).into_iter().flatten());
            }
        }
        let has =
            |action: &Name| map.iter().any(|it| it.action.as_ref().is_none_or(|own| own == action));
        let lacking = self.drawn_actions(&None).into_iter().filter(|(name, ..)| !has(name));
        for (action, ..) in Vec::from_iter(lacking.filter(|_| !map.is_empty())) {
            let message =
                format!("there is no map for action \"{action}\", so its art is not displaced");
            self.report(node.error("missing-art", message, "draw one").warning());
        }
        if map.is_empty() || slots.is_empty() {
            return;
        }
        let mut new = DisplacementMap::default();
        (new.name, new.value, new.slots, new.art) = (name.into(), value.into(), slots, map);
        self.out.def.maps.insert(self.out.additions.maps.len(), new);
        self.out.additions.maps.push(node.clone());
    }

    fn map_art(
        &mut self,
        rule: &Rule<'_>,
        slots: &[Name],
        written: &Node,
        file: Found,
    ) -> Option<Vec<Art>> {
        let size = self.image_size(&file, rule.node)?;
        let cell = rule.cell().unwrap_or(size);
        let scopes = self.words.scopes(&file.captures, rule.scope.clone());
        let drawn = self.out.def.directions.iter().filter(|it| it.mirror.is_none());
        let directions = match scopes.first()?.direction.clone() {
            Some(direction) => vec![direction],
            None => rule.rows.clone().unwrap_or_else(|| drawn.map(|it| it.name.clone()).collect()),
        };
        let shape = grid(&rule.levels, cell).shape(size);
        let all = match shape.map(|[columns, rows]| columns as usize * rows as usize) {
            Some(cells) if cells == 1 || cells == directions.len() => {
                let (sheet, _) = self.grid_sheet(&rule.levels, cell, rule.marking, &file)?;
                let still = |scope: &Scope, at: usize| {
                    let direction = if cells == 1 {
                        scope.direction.clone()
                    } else {
                        Some(directions[at].clone())
                    };
                    let scope = Scope { direction, ..scope.clone() };
                    art(scope, sheet, Frames::Still(at as u32), pivot(&rule.levels, cell))
                };
                Some(scopes.iter().flat_map(|it| (0..cells).map(|at| still(it, at))).collect())
            }
            Some(cells) => {
                let all = self.sheet_art(rule, &Source::File(file.clone()))?.art;
                Some(all).filter(|all| self.is_whole_sheet(all, &scopes[0], slots, size, cells))
            }
            None => None,
        };
        if all.is_none() {
            let ([width, height], [cell_width, cell_height]) = (size, cell);
            let message = format!(
                "the map \"{}\" is {width}x{height}, which fits neither the directions nor the frames",
                file.relative
            );
            let actions = self.drawn_actions(&scopes[0].action);
            let columns = actions.iter().map(|(_, frames, _)| *frames).max().unwrap_or(1);
            let rows = actions
                .iter()
                .map(|(.., ways)| ways.len().min(directions.len()) as u32)
                .sum::<u32>();
            let remedy = format!(
                "make it {cell_width}x{} for one picture a direction, or {}x{} for a whole sheet",
                cell_height * directions.len() as u32,
                cell_width * columns,
                cell_height.saturating_mul(rows),
            );
            self.report(written.error("bad-grid", message, remedy));
        }
        all
    }

    /// One action, or all that have art: each with its number of frames and its drawn directions.
    fn drawn_actions(&self, only: &Option<Name>) -> Vec<(Name, u32, Vec<Name>)> {
        let def = &self.out.def;
        let actions = def.actions.iter().filter(|it| it.from.is_none());
        let actions = actions.filter(|it| only.as_ref().is_none_or(|only| *only == it.name));
        let described = actions.map(|action| {
            let drawn =
                def.directions.iter().filter(|it| it.mirror.is_none()).map(|it| it.name.clone());
            let own =
                drawn.filter(|it| action.directions.is_empty() || action.directions.contains(it));
            let frames = action.frames.iter().max().map_or(0, |&last| u32::from(last) + 1);
            (action.name.clone(), frames, own.collect())
        });
        described.collect()
    }

    /// Whether a map has every frame, and either no more or the size of a sheet that it bends.
    fn is_whole_sheet(
        &self,
        map: &[Art],
        scope: &Scope,
        slots: &[Name],
        size: [u32; 2],
        cells: usize,
    ) -> bool {
        let (def, mut needed) = (&self.out.def, Vec::new());
        for (action, frames, directions) in self.drawn_actions(&scope.action) {
            let wanted = directions
                .iter()
                .filter(|it| scope.direction.as_ref().is_none_or(|own| own == *it));
            for direction in wanted {
                let own = map.iter().filter(|it| it.action.as_ref() == Some(&action));
                let count = own
                    .filter(|it| it.direction.as_ref().is_none_or(|own| own == direction))
                    .map(|it| match &it.frames {
                        Frames::Run { count, .. } => *count,
                        Frames::List(cells) => cells.len() as u32,
                        _ => 0,
                    });
                if count.max() < Some(frames) {
                    return false;
                }
                needed.push(frames as usize);
            }
        }
        let layers =
            def.items.iter().filter(|it| slots.contains(&it.slot)).flat_map(|it| &it.layers);
        let mut sheets =
            layers.flat_map(|it| &it.art).filter_map(|it| def.sheets.get(it.sheet as usize));
        cells <= needed.len() * needed.iter().max().unwrap_or(&0)
            || sheets.any(|sheet| def.images[sheet.image as usize].size == size)
    }
}
