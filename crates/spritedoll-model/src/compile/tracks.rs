use super::{Compiled, Names, Report, Table};
use crate::def::{Mark, Track};
use crate::{Kind, Name, UnknownName};

/// The tracks of a pack or an item, by name.
#[derive(Debug, Default)]
pub struct Tracks {
    pub names: Names,
    pub tables: Vec<(Name, Table<CompiledTrack>)>,
    /// The furthest that each name's marks lie from the origin, and whether any is upside down.
    pub(super) reach: Vec<([u32; 2], bool)>,
}

#[derive(Debug)]
pub struct CompiledTrack {
    /// One of the pack's tracks.
    pub at: Option<u32>,
    marks: Vec<Option<Mark>>,
}

impl CompiledTrack {
    #[inline]
    pub fn mark(&self, frame: u16) -> Option<&Mark> {
        self.marks.get(if self.marks.len() == 1 { 0 } else { frame.into() })?.as_ref()
    }
}

impl Compiled {
    /// Checks that the pack, or any of its items, has a track of this name.
    pub fn find_socket(&self, name: &Name) -> Result<(), UnknownName> {
        let all = || self.item_art.iter().map(|art| &art.tracks).chain([&self.tracks]);
        if all().any(|tracks| tracks.names.get(name).is_some()) {
            return Ok(());
        }
        let names = all().flat_map(|tracks| &tracks.tables).map(|(name, _)| name.as_str());
        Err(UnknownName::new(Kind::Socket, name, names))
    }

    pub(super) fn build_tracks(&self, all: &[Track], of_item: bool, report: &mut Report) -> Tracks {
        let mut names = Names::new(Kind::Socket, None);
        let (mut groups, mut reach) = (Vec::new(), Vec::new());
        for track in all {
            let group = names.get(&track.name).unwrap_or_else(|| {
                // The name is new, so there is nothing to report.
                names.add(groups.len(), &track.name, &[], &mut Report::default());
                groups.push((track.name.clone(), Vec::new()));
                reach.push(([0, 0], false));
                groups.len() - 1
            });
            if !of_item {
                report.about(Kind::Socket, &track.name);
                if track.at.is_some() {
                    let message = "only an item's track can be measured from another";
                    report.invalid(message, "remove `at`");
                }
            }
            let (furthest, upside_down) = &mut reach[group];
            for mark in track.marks.iter().flatten() {
                report.within_extent("a mark's position", mark.position.map(i64::from));
                report.within_extent("a box's size", mark.size.map(i64::from));
                *furthest =
                    [0, 1].map(|axis| mark.position[axis].unsigned_abs().max(furthest[axis]));
                *upside_down |= mark.flip[1];
            }
            let at = track.at.as_ref().filter(|_| of_item);
            let at = at.and_then(|at| report.find(&self.tracks.names, at));
            let value = CompiledTrack { at: at.map(|at| at as u32), marks: track.marks.clone() };
            let row = self.row(&track.when, [&track.action, &track.direction], value, report);
            groups[group].1.push(row);
        }
        let tables = groups.into_iter().map(|(name, rows)| (name, Table::new(rows))).collect();
        Tracks { names, tables, reach }
    }
}
