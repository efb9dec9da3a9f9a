//! Follows a pattern through folders, and through links to folders.

use std::collections::{HashSet, VecDeque};
use std::rc::Rc;

use spritedoll_import::{Limits, Problem};
use spritedoll_manifest::path::child;
use spritedoll_manifest::{Pattern, Segment};

use super::tree::{Entry, Found, Tree, with_key};

/// A link's name may say something, as `female` does when it leads to `male`, so `**` finds a folder
/// under each of its names. But links within links multiply those, so a path through more than this
/// many is taken only to a folder that nothing shorter has reached.
const MOST_LINKS: u32 = 2;

/// A folder that is still to be looked into.
struct Visit {
    /// The segment that its entries have to match.
    step: usize,
    found: Found,
    /// Where it and the folders on the way to it really are, if the source says.
    way: Vec<Rc<str>>,
    links: u32,
}

impl Tree {
    /// Every file under a folder.
    pub fn all(&self, root: &str) -> Result<Vec<Found>, Problem> {
        Pattern::glob("**").map_or(Ok(Vec::new()), |everything| self.find(root, &everything))
    }

    /// The files under `root` that match, sorted by path.
    pub(crate) fn find(&self, root: &str, pattern: &Pattern) -> Result<Vec<Found>, Problem> {
        let (path, relative) = (root.to_owned(), String::new());
        let found = Found { path, relative, captures: Vec::new(), same_case: true };
        let way = Vec::from_iter(self.reader.files.real_folder(root).map(Rc::from));
        // Those through the fewest links are at the front.
        let mut pending = VecDeque::from([Visit { step: 0, found, way, links: 0 }]);
        let (mut paths, mut reached, mut all) = (HashSet::new(), HashSet::new(), Vec::new());
        while let Some(at) = pending.pop_front() {
            let segment = &pattern.segments[at.step];
            let is_new =
                reached.insert((at.step, at.way.last().cloned(), at.found.captures.clone()));
            let is_spare = !is_new && at.links > MOST_LINKS && matches!(segment, Segment::Folders);
            if is_spare || !paths.insert((at.step, at.found.path.clone())) {
                continue;
            }
            self.check_limits(&at, paths.len() + all.len())?;
            let (entries, wants_folder) =
                (self.entries(&at)?, at.step + 1 < pattern.segments.len());
            let entries = match segment {
                Segment::Name(name) if let Some(key) = name.only_key => with_key(&entries, key),
                _ => &entries,
            };
            for entry in entries.iter().filter(|entry| entry.is_folder == wants_folder) {
                let Some(found) = matched(segment, &at.found, entry) else { continue };
                if !wants_folder {
                    all.push(found);
                    continue;
                }
                match self.enter(&at, segment, entry, found) {
                    Some(next) if next.links > at.links => pending.push_back(next),
                    Some(next) => pending.push_front(next),
                    None => {}
                }
            }
            if matches!(segment, Segment::Folders) {
                pending.push_front(Visit { step: at.step + 1, ..at });
            }
        }
        all.sort_by(|a, b| a.relative.cmp(&b.relative));
        all.dedup_by(|a, b| a.path == b.path);
        Ok(all)
    }

    fn check_limits(&self, at: &Visit, paths: usize) -> Result<(), Problem> {
        let (limits, depth) = (&self.reader.limits, at.found.relative.matches('/').count() as u64);
        let through_links = if at.links > 0 { paths as u64 } else { 0 };
        let links = || Limits::check("paths through links", through_links, "files", limits.files);
        let checked = Limits::check("levels of folders", depth, "nesting", limits.nesting);
        checked.and_then(|()| links()).map_err(|it| it.in_file(&at.found.path))
    }

    fn entries(&self, at: &Visit) -> Result<Rc<[Entry]>, Problem> {
        let Some(real) = at.way.last() else { return self.list(&at.found.path) };
        let known = self.real_folders.borrow().get(&**real).filter(|_| at.links > 0).cloned();
        let entries = known.map_or_else(|| self.list(&at.found.path), Ok)?;
        self.real_folders.borrow_mut().insert(real.to_string(), entries.clone());
        self.folders.borrow_mut().entry(at.found.path.clone()).or_insert_with(|| entries.clone());
        Ok(entries)
    }

    /// The visit to a folder within another, unless `**` would be going round in a circle.
    fn enter(&self, from: &Visit, segment: &Segment, entry: &Entry, found: Found) -> Option<Visit> {
        let is_any_depth = matches!(segment, Segment::Folders);
        let step = from.step + usize::from(!is_any_depth);
        let Some(real) = self.reader.files.real_folder(&found.path).map(Rc::<str>::from) else {
            return Some(Visit { step, found, way: Vec::new(), links: from.links });
        };
        if is_any_depth && from.way.contains(&real) {
            return None;
        }
        let is_link = from.way.last().is_some_and(|parent| child(parent, &entry.name) != *real);
        let way = from.way.iter().cloned().chain([real]).collect();
        Some(Visit { step, found, way, links: from.links + u32::from(is_link) })
    }
}

fn matched(segment: &Segment, folder: &Found, entry: &Entry) -> Option<Found> {
    let (captures, same_case) = match segment {
        Segment::Folders => (folder.captures.clone(), true),
        Segment::Name(name) => {
            (name.capture(&entry.composed, &folder.captures)?, name.matches_case(&entry.composed))
        }
    };
    let (path, relative) =
        (child(&folder.path, &entry.name), child(&folder.relative, &entry.composed));
    Some(Found { path, relative, captures, same_case: folder.same_case && same_case })
}
