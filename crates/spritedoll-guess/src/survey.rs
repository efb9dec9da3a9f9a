//! Takes a folder through each kind of evidence: what is stated, then paths, then pixels.

use std::collections::BTreeSet;

use spritedoll_import::Problem;
use spritedoll_manifest::path::is_layered;

use crate::companions::Companions;
use crate::credits::Credits;
use crate::dyes::{self, Dyes};
use crate::folder::Folder;
use crate::layout::{Layout, find};
use crate::names::traits::Trait;
use crate::names::{colors, directions, layers, poses, traits};
use crate::notes::Notes;
use crate::options::Options;
use crate::path::{Meaning, fold};
use crate::pixels::Pictures;
use crate::question::Topic;
use crate::sheet::{Images, Skipped};
use crate::sorting::{Sorted, sort_as_answered};
use crate::tally::{Taken, most};
use crate::wardrobe::{Item, Wardrobe};
use crate::{blocks, contents, painted, stated};

#[derive(Debug)]
pub(crate) struct Survey {
    pub wardrobe: Wardrobe,
    pub dyes: Dyes,
    pub credits: Credits,
    pub skipped: Vec<Skipped>,
    /// Layered files, which beside sheets are taken for their sources.
    pub sources: Vec<String>,
    pub companions: Companions,
    pub notes: Notes,
}

/// Gives each word of each path its meaning, and gives the traits that those name.
fn read_paths(
    images: &mut Images,
    cell: [u32; 2],
    options: &Options,
    notes: &mut Notes,
) -> Vec<Trait> {
    let mut traits = Vec::new();
    let (sheets, actions) = (&mut images.sheets, options.list(Topic::Actions));
    traits::add_stated(sheets, &mut traits);
    poses::mark_actions(sheets, &Vec::from_iter(actions.iter().map(|it| it.0.to_owned())), cell);
    if !poses::is_named(sheets, Meaning::Action) {
        find::leave_out_other_scales(images, cell);
    }
    let sheets = &mut images.sheets;
    directions::mark(sheets);
    layers::mark(sheets);
    if directions::are_unpaired(sheets) {
        notes.ask_of_paths(
            "Folders seem to be named for directions, but their files do not pair up",
        );
    }
    traits::mark(sheets, &mut traits);
    if poses::mark_the_rest(sheets, cell, options.answer(Topic::Pattern).is_empty()) {
        notes.ask_of_paths("No known word says what some names are, so their pictures do");
    }
    traits::add_stated(sheets, &mut traits);
    poses::leave_out_strays(images);
    traits
}

impl Survey {
    /// Works out all that can be told of single sheets: their poses, bodies, cuts and slots.
    pub(crate) fn of_sheets(
        folder: &Folder<'_>,
        options: &Options,
        ignored: &BTreeSet<String>,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Self, Problem> {
        let (mut pictures, mut notes) = (Pictures::default(), Notes::default());
        let (mut images, palettes) = contents::read(folder, &mut pictures, progress);
        stated::read(&mut images, folder, &mut pictures, &mut notes);
        images.leave_out(|it| {
            ignored.contains(&fold(it.file())).then(|| "the manifest ignores it".to_owned())
        });
        images.expect_art()?;
        stated::patterns::read(&mut images, options)?;
        blocks::cut_up(&mut images, options.cell(), folder, &mut pictures);
        let rulers = find::grid(&images.sheets, options, &mut notes);
        find::close_gaps(&mut images, rulers, &mut pictures);
        images.expect_art()?;
        let cell = rulers.map(|it| it.cell);
        let traits = read_paths(&mut images, cell, options, &mut notes);
        let Sorted { images: Images { mut sheets, skipped }, layout, slots, mut notes } =
            sort_as_answered(images, cell, options, notes)?;
        colors::mark(&mut sheets);
        let layout = Layout { rulers, ..layout };
        let wardrobe = Wardrobe { sheets, layout, traits, slots, items: Vec::new() };
        let (dyes, credits) =
            (Dyes { palettes, channels: Vec::new() }, Credits::find(folder, &mut notes));
        let are_art = wardrobe.sheets[0].stated.source.is_some();
        let sources = folder.paths().filter(|it| is_layered(it) && !are_art);
        let sources = sources.map(str::to_owned).collect();
        Ok(Self {
            wardrobe,
            dyes,
            credits,
            skipped,
            sources,
            companions: Companions::default(),
            notes,
        })
    }

    /// The images that are no art and that `ignore` cannot hide: palettes, and those in the top
    /// folder that have the name of some art, since a pattern of one name matches at any depth.
    pub(crate) fn unignored(&self) -> impl Iterator<Item = &str> + Clone {
        let art = self.wardrobe.sheets.iter().flat_map(|it| it.file().split('/'));
        let art = BTreeSet::from_iter(art.map(fold));
        let unignored =
            self.skipped.iter().filter(|it| !it.needs_ignoring || art.contains(&fold(&it.file)));
        // A manifest's patterns pass over its companions.
        let unignored = unignored.filter(|it| !it.is_used);
        Vec::from_iter(unignored.map(|it| it.file.as_str())).into_iter()
    }

    /// Makes items of the sheets and dyes of their copies. No new item takes a name in `taken`.
    pub(crate) fn sort_into_items(
        &mut self,
        folder: &Folder<'_>,
        taken: Taken,
        options: &Options,
    ) -> Result<(), Problem> {
        let (wardrobe, notes) = (&mut self.wardrobe, &mut self.notes);
        self.companions.drop_unfound_masks(&mut wardrobe.sheets, &self.skipped);
        wardrobe.gather_items();
        painted::gather(wardrobe, folder, self.companions.learned_masks.is_some());
        self.companions.settle(wardrobe, &mut self.skipped);
        wardrobe.separate_marks();
        wardrobe.name_items(taken);
        wardrobe.choose_defaults();
        wardrobe.limit_items();
        let actions = wardrobe.layout.drawn_actions().count();
        let is_fragment = |item: &Item| wardrobe.gaps(item).len() * 2 > actions;
        if wardrobe.layout.is_by_action && most(&wardrobe.items, is_fragment) {
            notes.ask_of_paths("Most items seem to lack most actions");
        }
        wardrobe.order_slots(options, notes)?;
        wardrobe.set_weights(notes);
        dyes::assign(&mut self.dyes, wardrobe, folder, notes);
        Ok(())
    }
}
