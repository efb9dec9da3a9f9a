use super::table::ANY;
use super::{Compiled, CompiledSheet, Report};
use crate::def::{Action, AnimationTemplate, CellRef, Cut, PackDef, Playback, Sheet};
use crate::{Clip, Kind, Name, limits};
use std::sync::Arc;

#[derive(Debug)]
pub struct CompiledDirection {
    pub mirror: Option<u16>,
    /// The directions whose art can serve, best first, and whether each is mirrored to do so.
    pub stand_ins: Vec<(u16, bool)>,
    /// Of length 1, or 0 if unknown.
    vector: [f32; 2],
}

#[derive(Debug)]
pub struct CompiledClip {
    /// In its first direction.
    pub clip: Clip,
    /// Empty, unless its timing differs by direction; then the last is for all the rest.
    pub by_direction: Vec<(u16, Clip)>,
    /// The directions that it has, ascending.
    pub directions: Arc<[u16]>,
    /// The actions whose art can serve, best first.
    pub chain: Vec<Link>,
    pub(crate) animation: Option<Animation>,
}

#[derive(Debug)]
pub struct Link {
    pub action: u16,
    /// For each frame played, that action's frame of art.
    pub frames: Vec<u16>,
    pub is_fallback: bool,
    /// Whether each of `frames` is one more than the last.
    pub is_consecutive: bool,
}

#[derive(Debug)]
pub(crate) struct Animation {
    anchor: [i32; 2],
    /// The direction of each run of `cells`; empty if one run serves all.
    rows: Vec<u16>,
    pub(crate) cells: Vec<CellRef>,
}

/// The way that a name such as `up`, `se` or `Down-Left` points.
fn compass(name: &str) -> [f32; 2] {
    let name = name.to_ascii_lowercase();
    let is_initials = name.len() <= 2;
    let points = |words: &[&str], initials: [char; 2]| {
        let found = words.iter().any(|word| name.contains(word));
        f32::from(u8::from(found || is_initials && name.contains(initials)))
    };
    [
        points(&["right", "east"], ['e', 'r']) - points(&["left", "west"], ['w', 'l']),
        points(&["down", "south", "front"], ['s', 'd'])
            - points(&["up", "north", "back"], ['n', 'u']),
    ]
}

impl Compiled {
    pub fn nearest_direction(&self, among: impl Iterator<Item = u16>, [x, y]: [f32; 2]) -> u16 {
        let mut best = (0, (f32::NEG_INFINITY, 0.0));
        for (at, direction) in among.enumerate() {
            let [dx, dy] = self.directions[usize::from(direction)].vector;
            let score = (dx * x + dy * y, dx.abs());
            if at == 0 || score > best.1 {
                best = (direction, score);
            }
        }
        best.0
    }

    /// The direction that a clip shows for `wanted`.
    #[inline]
    pub fn facing(&self, clip: u32, wanted: u16) -> u16 {
        match (self.clips.get(clip as usize), self.directions.get(usize::from(wanted))) {
            (Some(clip), Some(direction))
                if clip.directions.len() < self.directions.len()
                    && !clip.directions.contains(&wanted) =>
            {
                self.nearest_direction(clip.directions.iter().copied(), direction.vector)
            }
            _ => wanted,
        }
    }

    /// A clip's timing when facing `wanted`.
    #[inline]
    pub fn timing(&self, clip: u32, wanted: u16) -> Option<&Clip> {
        let entry = self.clips.get(clip as usize)?;
        let Some(((_, usual), others)) = entry.by_direction.split_last() else {
            return Some(&entry.clip);
        };
        let of = |direction| others.iter().find(|own| own.0 == direction).map(|own| &own.1);
        let direction = self.facing(clip, wanted);
        let mirrored = || of(self.directions.get(usize::from(direction))?.mirror?);
        Some(of(direction).or_else(mirrored).unwrap_or(usual))
    }

    /// The cell, its anchor, and whether it is mirrored.
    pub(crate) fn animation_cell(
        &self,
        clip: u32,
        direction: u16,
        frame: u16,
    ) -> Option<(CellRef, [i32; 2], bool)> {
        let entry = self.clips.get(clip as usize)?;
        let Animation { anchor, rows, cells } = entry.animation.as_ref()?;
        let row_of = |direction| rows.iter().position(|&row| row == direction);
        let (row, mirrored) = match row_of(direction) {
            None if rows.is_empty() => (0, false),
            None => (row_of(self.directions.get(usize::from(direction))?.mirror?)?, true),
            Some(row) => (row, false),
        };
        let run = cells.chunks(entry.clip.frame_count().into()).nth(row)?;
        Some((*run.get(usize::from(frame))?, *anchor, mirrored))
    }

    pub(super) fn add_directions(&mut self, def: &PackDef, report: &mut Report) {
        for direction in &def.directions {
            report.about(Kind::Direction, &direction.name);
            let mirror =
                direction.mirror.as_ref().and_then(|m| report.find(&self.direction_names, m));
            if mirror.is_some_and(|mirror| def.directions[mirror].name == direction.name) {
                report.invalid("it mirrors itself", "name the opposite direction");
            }
            let [x, y] = direction.vector.unwrap_or_else(|| compass(&direction.name));
            let length = (x * x + y * y).sqrt();
            let vector = if length.is_normal() { [x / length, y / length] } else { [0.0; 2] };
            let mirror = mirror.map(|m| m as u16);
            self.directions.push(CompiledDirection { mirror, stand_ins: Vec::new(), vector });
        }
        for (at, direction) in def.directions.iter().enumerate() {
            report.about(Kind::Direction, &direction.name);
            report.find_all(&self.direction_names, direction.fallback.as_slice());
            self.directions[at].stand_ins = self.stand_ins(def, at, report);
        }
    }

    /// Itself, the one that it mirrors and any; then its fallbacks, and those of the one mirrored.
    fn stand_ins(&self, def: &PackDef, start: usize, report: &mut Report) -> Vec<(u16, bool)> {
        let next = |at: usize| self.direction_names.get(def.directions[at].fallback.as_ref()?);
        let mirror = self.directions[start].mirror;
        let mut all = Vec::new();
        for (first, mirrored) in [(Some(start as u16), false), (mirror, true)] {
            let Some(first) = first else { continue };
            let chain = report.chain("fallbacks", first.into(), &next);
            for at in chain.into_iter().skip(mirrored.into()) {
                all.push((at as u16, mirrored));
                all.extend(self.directions[at].mirror.map(|other| (other, !mirrored)));
                all.extend((at == start).then_some((ANY, mirror.is_some())));
            }
        }
        all
    }

    fn add_clip(
        &mut self,
        name: &Name,
        frames: usize,
        playback: &Playback,
        mut directions: Vec<u16>,
        report: &mut Report,
    ) -> Option<&mut CompiledClip> {
        report.at_most("frames", frames, limits::COUNT).then_some(())?;
        let clip = Clip::new(name, self.clips.len() as u32, frames as u16, playback);
        let clip = clip.map_err(|problem| report.add(problem)).ok()?;
        crate::order::sort_by_number(&mut directions, |&at| at.into());
        directions.dedup();
        if directions.is_empty() {
            directions.extend(0..self.directions.len() as u16);
        }
        let ((by_direction, chain), directions) = (Default::default(), directions.into());
        self.clips.push(CompiledClip { clip, by_direction, directions, chain, animation: None });
        self.clips.last_mut()
    }

    pub(super) fn add_actions(&mut self, def: &PackDef, report: &mut Report) {
        self.default_action = self.action_names.get(&"idle".into()).unwrap_or(0);
        for (at, action) in def.actions.iter().enumerate() {
            report.about(Kind::Action, &action.name);
            let others = [&action.from, &action.fallback, &action.playback.then];
            others.into_iter().flatten().for_each(|it| _ = report.find(&self.action_names, it));
            let chain = self.art_chain(def, at, report);
            let directions = report.find_all(&self.direction_names, &action.directions);
            let (name, frames) = (&action.name, action.frames.len());
            if let Some(clip) = self.add_clip(name, frames, &action.playback, directions, report) {
                clip.chain = chain;
                self.add_timings(action, report);
            }
        }
    }

    /// Gives the last clip its timing in each direction that has its own.
    fn add_timings(&mut self, action: &Action, report: &mut Report) {
        let at = self.clips.len() - 1;
        let mut all = Vec::new();
        for own in &action.by_direction {
            own.playback.then.iter().for_each(|next| _ = report.find(&self.action_names, next));
            report.at_most("frames in one direction", own.frame_count.into(), action.frames.len());
            let direction = report.find(&self.direction_names, &own.direction);
            let clip = Clip::new(&action.name, at as u32, own.frame_count, &own.playback);
            all.extend(direction.map(|it| it as u16).zip(clip.map_err(|it| report.add(it)).ok()));
        }
        if !all.is_empty() {
            all.push((0, self.clips[at].clip.clone()));
            self.clips[at].by_direction = all;
            let first =
                self.clips[at].directions.first().and_then(|&it| self.timing(at as u32, it));
            self.clips[at].clip = first.unwrap_or(&self.clips[at].clip).clone();
        }
    }

    fn art_chain(&self, def: &PackDef, start: usize, report: &mut Report) -> Vec<Link> {
        let find = |name: &Option<Name>| self.action_names.get(name.as_ref()?);
        let source = |at: usize| find(&def.actions[at].from);
        let fallback = |at: usize| {
            find(&def.actions[at].fallback).or_else(|| find(&def.actions[source(at)?].fallback))
        };
        let played = def.actions[start].frames.len().min(limits::COUNT);
        let mut links = Vec::new();
        for at in report.chain("fallbacks", start, &fallback) {
            let picks = &def.actions[at].frames;
            let mut link = |action: usize, frames: Vec<u16>| {
                let is_consecutive =
                    frames.is_sorted_by(|one, next| one.checked_add(1) == Some(*next));
                let is_fallback = at != start;
                links.push(Link { action: action as u16, frames, is_fallback, is_consecutive });
            };
            let picked = picks.iter().copied().cycle().take(played).collect();
            match source(at) {
                Some(source) => {
                    if at == start && def.actions[source].from.is_some() {
                        let remedy = "name the action that has the art";
                        report.invalid("its source picks frames too", remedy);
                    }
                    link(at, (0..picks.len() as u16).cycle().take(played).collect());
                    link(source, picked);
                }
                None => link(at, picked),
            }
        }
        links
    }

    pub(super) fn add_animations(&mut self, def: &PackDef, report: &mut Report) {
        for template in &def.animations {
            report.about(Kind::Animation, &template.name);
            report.within_extent("the pivot", template.pivot.map(i64::from));
            if let Some(next) = &template.playback.then {
                report.find(&self.animation_names, next);
            }
            let rows = report.find_all(&self.direction_names, &template.directions);
            let Some(all) = self.animation_cells(def, template, report) else { continue };
            report.about(Kind::Animation, &template.name);
            let run = all.len() / rows.len().max(1);
            let (count, is_past) = (all.len(), |&frame: &u16| usize::from(frame) >= run);
            if run * rows.len().max(1) != count || template.frames.iter().any(is_past) {
                let message = format!("its {count} cells do not hold its frames in each direction");
                report.invalid(message, "correct its rows, columns or frames");
                continue;
            }
            let picked = all
                .chunks(run.max(1))
                .flat_map(|row| template.frames.iter().map(|&f| row[usize::from(f)]));
            let cells = if template.frames.is_empty() { all.clone() } else { picked.collect() };
            for &cell in &cells {
                let rect = self.checked_cell(def, cell, template.pivot, report);
                self.animation_bounds =
                    self.animation_bounds.union(rect).union(rect.flipped([true, false]));
            }
            let shown = |direction: &u16| {
                let mirror = self.directions[usize::from(*direction)].mirror;
                rows.contains(direction) || mirror.is_some_and(|mirror| rows.contains(&mirror))
            };
            let directions = (0..self.directions.len() as u16).filter(shown).collect();
            let frames = cells.len() / rows.len().max(1);
            if let Some(clip) =
                self.add_clip(&template.name, frames, &template.playback, directions, report)
            {
                clip.animation = Some(Animation { anchor: template.pivot, rows, cells });
            }
        }
    }

    fn animation_cells(
        &mut self,
        def: &PackDef,
        template: &AnimationTemplate,
        report: &mut Report,
    ) -> Option<Vec<CellRef>> {
        if !template.cells.is_empty() {
            return Some(template.cells.clone());
        }
        let AnimationTemplate { image, rows, columns, companions, .. } = *template;
        let (path, [width, height]) =
            def.images.get(image as usize).map_or(("", [0, 0]), |i| (i.file(), i.size));
        if columns == 0 || rows == 0 || width % columns != 0 || height % rows != 0 {
            report.fail("bad-grid", format!("\"{path}\" is {width}x{height}, which does not divide into {columns} columns and {rows} rows"), "resize it, or correct those");
            return None;
        }
        let cut = Cut::grid([width / columns, height / rows]);
        let sheet = Sheet { image, cut, outline: template.outline.clone(), companions };
        let sheet = CompiledSheet::new(sheet, def, &self.versions, report);
        let at = self.sheets.len() as u32;
        let cells = (0..sheet.cell_count).map(|cell| CellRef { sheet: at, cell }).collect();
        self.sheets.push(sheet);
        Some(cells)
    }
}
