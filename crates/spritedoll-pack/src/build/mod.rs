//! Turns a manifest, or a bare Aseprite or atlas file, into a pack's definition.
//!
//! Only a wrong `cell` stops it. Any other problem is recorded, the faulty thing is left out, and
//! the rest is built, so that one run reports everything.

mod actions;
mod animations;
mod art;
mod atlases;
mod base;
mod blame;
mod cels;
mod choices;
mod copies;
mod credit_files;
mod credits;
mod document;
mod dyes;
mod extras;
mod frame_files;
mod grids;
mod images;
mod import;
mod items;
mod maps;
mod marking;
mod numbering;
mod packed_cells;
mod palette_files;
mod rules;
mod sheets;
mod slices;
mod slots;
mod stack;
mod tags;
mod timing;
mod tracks;
mod words;
mod wrong_cell;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

pub(crate) use blame::Places;
pub use import::TIMELINE;
use spritedoll_model::def::PackDef;
use spritedoll_model::{Kind, Name};

use crate::Problem;
use crate::additions::Additions;
use crate::manifest::{Manifests, Node};
use crate::pattern::{Compiled, Pattern};
use crate::source::FileSource;
use crate::tree::Tree;

/// A definition, as far as it could be built, and what checks need to know of where it came from.
pub(crate) struct Built {
    pub def: PackDef,
    pub source: FileSource,
    pub problems: Vec<Problem>,
    pub places: Places,
    /// Files that were read or matched.
    pub used: HashSet<String>,
    pub ignore: Vec<Pattern>,
    pub arts: Vec<String>,
    /// Sheets with more rows than their action uses, and how many it does use.
    pub rows_used: HashMap<u32, u32>,
    pub copies: Vec<spritedoll_guess::CopyRow>,
    /// The file of each palette that has one, as it is written.
    pub palette_files: BTreeMap<String, String>,
    pub additions: Additions,
}

pub(crate) struct Builder<'a> {
    root: &'a Node,
    tree: &'a Tree,
    art_of_manifest: &'a HashMap<String, String>,
    /// Keeps the images of different loaders apart.
    loader: u64,
    out: Built,
    words: words::Words,
    /// Of each image file; `None` once it is reported as unreadable.
    sizes: HashMap<String, Option<[u32; 2]>>,
    images: HashMap<images::Key, u32>,
    numberings: numbering::Numberings,
    sheets_of: HashMap<u32, Vec<u32>>,
    documents: HashMap<String, Option<Rc<document::Document>>>,
    items: HashMap<Name, usize>,
    layouts: Vec<actions::Layout>,
    action_places: HashMap<Name, usize>,
    slot_places: HashMap<Name, usize>,
    cells: u64,
    /// By the templates that allow a rule placeholders of its own.
    compiled: HashMap<String, Compiled>,
    respelled: HashSet<Name>,
    next_depth: i32,
    cell_uses: wrong_cell::CellUses,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(
        root: &'a Node,
        tree: &'a Tree,
        manifests: &'a Manifests,
        loader: u64,
    ) -> Self {
        let mut out = Built {
            def: PackDef::default(),
            source: FileSource {
                reader: tree.reader.clone(),
                pictures: HashMap::new(),
                base: manifests.base.clone(),
            },
            problems: Vec::new(),
            places: Places::new(root),
            used: HashSet::new(),
            ignore: Vec::new(),
            arts: manifests.arts.clone(),
            rows_used: HashMap::new(),
            copies: Vec::new(),
            palette_files: BTreeMap::new(),
            additions: Additions { moves: root.list("moves").to_vec(), maps: Vec::new() },
        };
        out.def.name = root.string("name").unwrap_or_default();
        Self {
            root,
            tree,
            art_of_manifest: &manifests.art_of,
            loader,
            out,
            words: words::Words::default(),
            sizes: HashMap::new(),
            images: HashMap::new(),
            numberings: numbering::Numberings::default(),
            sheets_of: HashMap::new(),
            documents: HashMap::new(),
            items: HashMap::new(),
            layouts: Vec::new(),
            action_places: HashMap::new(),
            slot_places: HashMap::new(),
            cells: 0,
            compiled: HashMap::new(),
            respelled: HashSet::new(),
            next_depth: 0,
            cell_uses: wrong_cell::CellUses::default(),
        }
    }

    pub(crate) fn build(mut self) -> Result<Built, Vec<Problem>> {
        self.out.ignore = self.globs(self.root.list("ignore"));
        self.add_base();
        self.add_directions();
        self.add_traits();
        self.add_palettes();
        self.add_channels();
        self.add_imports();
        self.add_actions();
        self.add_slots();
        self.add_tracks();
        self.add_copies();
        self.add_art_over_base();
        // Without its art every item would be unknown, and the one real fault lost among those.
        if self.cell_uses.report(&mut self.out.problems) {
            return Err(self.out.problems.into_iter().filter(Problem::is_error).collect());
        }
        self.finish_actions();
        self.add_item_rules();
        self.add_maps();
        self.add_templates();
        self.add_animations();
        self.report_unused_tags();
        self.add_credits();
        self.add_portrait();
        self.cell_uses.report(&mut self.out.problems);
        Ok(self.out)
    }

    fn report(&mut self, problem: Problem) {
        self.out.problems.push(problem);
    }

    /// The value, or `None` once its problem is recorded.
    fn note<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.report(problem)).ok()
    }

    fn declare(&mut self, kind: Kind, name: &str, node: &Node) -> Name {
        let name = Name::new(name);
        self.out.places.add(kind, &name, node);
        name
    }

    fn globs(&mut self, nodes: &[Node]) -> Vec<Pattern> {
        let parse = |node: &Node| {
            Pattern::glob(node.as_text().unwrap_or_default()).map_err(|why| bad_pattern(node, why))
        };
        nodes.iter().filter_map(|node| self.note(parse(node))).collect()
    }
}

fn bad_pattern(node: &Node, remedy: String) -> Problem {
    node.error("bad-pattern", format!("{} is not a valid pattern", node.shown()), remedy)
}

fn unknown<'a>(
    node: &Node,
    kind: Kind,
    name: &str,
    valid: impl IntoIterator<Item = &'a str>,
) -> Problem {
    let remedy = crate::names::nearest(name, valid);
    node.error("unknown-name", format!("unknown {kind} \"{name}\""), remedy)
}

/// A name from a file, with its accents composed as the manifest's are.
pub(crate) fn composed(name: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(name).collect()
}
