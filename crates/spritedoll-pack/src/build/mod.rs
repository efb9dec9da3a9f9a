//! Turns a manifest into a pack's definition, in passes that hand each other plain values.
//!
//! 1. [`Manifests`] has read the manifest, and those that it extends, into one tree.
//! 2. [`declare`] reads what the manifest names: directions, traits, dyes, actions, slots, tracks.
//! 3. [`find`] runs the patterns, and cuts each file that they match into art.
//! 4. [`assemble`] gathers that art into items, times the actions by it, and adds the rest.
//!
//! The passes read files through [`ArtFiles`], and enter images in [`Sheets`]. Only a wrong `cell`
//! stops them. Any other faulty thing is logged and left out, so that one run reports everything.

mod art_files;
mod assemble;
mod base;
mod copies;
mod declare;
mod documents;
mod find;
mod ignored;
mod names;
mod playback;
mod sheets;
mod words;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use art_files::ArtFiles;
pub use declare::TIMELINE;

use sheets::Sheets;
use spritedoll_manifest::Node;
use spritedoll_manifest::copies::CopyRow;
use spritedoll_model::def::PackDef;
use spritedoll_model::{Name, Pack, PackError, Problem};

use crate::files::Tree;
use crate::log::Log;
use crate::manifests::Manifests;
use crate::source::FileSource;

/// A definition, as far as it could be built, and where it came from.
#[derive(Debug)]
pub struct Built {
    /// Not yet validated.
    pub def: PackDef,
    /// Laid over those that it extends.
    pub manifest: Node,
    /// The art folders.
    pub arts: Vec<String>,
    /// Files that were read or matched.
    pub used: HashSet<String>,
    /// The patterns of `ignore`.
    pub ignore: ignored::Ignored,
    /// The rows of `copies`.
    pub copies: Vec<CopyRow>,
    pub(crate) source: Arc<FileSource>,
    pub(crate) log: Log,
    /// Where each of its own displacement maps is written. Those of a bundle follow them.
    pub(crate) maps: Vec<Node>,
    /// Sheets with more rows than their action uses, and how many it does use.
    pub(crate) rows_used: HashMap<u32, u32>,
    /// Actions whose number of frames is stated, and not taken from their art.
    pub(crate) counted: HashSet<Name>,
}

impl Built {
    /// What has been found wrong so far.
    pub fn problems(&self) -> Vec<Problem> {
        self.log.problems()
    }

    /// The pack without its moves or displacement maps.
    pub fn pack_as_drawn(&self) -> Result<Pack, PackError> {
        let pack = Pack::new(self.def.clone(), self.source.clone());
        let pack = pack.inspect_err(|error| self.log.invalid(error)).ok();
        pack.filter(|_| !self.log.has_errors()).ok_or_else(|| self.log.errors())
    }
}

/// `loader` keeps the images of different loaders apart.
pub(crate) fn build(
    manifests: Manifests,
    tree: &Tree,
    loader: u64,
    log: Log,
) -> Result<Built, PackError> {
    let Manifests { root, arts, art_of, base } = manifests;
    let files = ArtFiles::new(tree, &root, &arts, &log);
    let base_def = base.as_ref().map(Pack::def);
    let mut def = base_def.map(|base| base::inherit(base, &files)).unwrap_or_default();
    let mut sheets = Sheets::new(&files, &mut def, base_def, loader);

    let mut declared = declare::declare(def, &mut sheets);
    let copies = copies::read(&files);
    let art = find::find_art(&declared, &copies, &mut sheets);
    // Without its art every item would be unknown, and the one real fault lost among those.
    if sheets.report_misfits() {
        return Err(log.errors());
    }
    declared.def.actions = assemble::timed_actions(&declared, &art);
    declared.def.items = assemble::items(&declared, art, &mut sheets);
    let (own, maps): (Vec<_>, _) = find::find_maps(&declared, &mut sheets).into_iter().unzip();
    declared.def.maps.splice(..0, own);
    declared.def.templates = assemble::templates(&declared);
    declared.def.clocks = assemble::clocks(&declared);
    declared.def.expressions = assemble::expressions(&declared);
    declared.def.animations = assemble::animations(&declared, &mut sheets);
    assemble::set_portrait(&mut declared.def.portrait, &root);
    declared.documents.report_unused_tags();
    sheets.report_misfits();
    sheets.report_missing_companions();

    let (counted, mut def) = (declared.counted_actions(), declared.def);
    let Sheets { images, sheets, pictures, rows_used, .. } = sheets;
    (def.images, def.sheets) = (images, sheets);
    assemble::add_credits(&mut def, &pictures, &copies, &art_of, &files);
    let source = Arc::new(FileSource { reader: tree.reader.clone(), pictures, base });
    let (used, ignore, manifest) = (files.used.take(), files.ignore, root);
    Ok(Built { def, manifest, arts, used, ignore, copies, source, log, maps, rows_used, counted })
}
