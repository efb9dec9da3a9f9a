//! Takes a folder through each kind of evidence, in the order that they depend on each other.

use spritedoll_import::Problem;
use spritedoll_manifest::path::is_aseprite;

use crate::credits::Credits;
use crate::dyes::Dyes;
use crate::folder::{Contents, Folder, Skipped};
use crate::layout::Layout;
use crate::names::{actions, colors, directions, layers, traits};
use crate::notes::Notes;
use crate::options::Options;

use crate::kinds::Kind;
use crate::sheet::Sheet;
use crate::tally::Taken;
use crate::wardrobe::slots::{self, Reading};
use crate::wardrobe::{Wardrobe, bodies};

#[derive(Debug)]
pub(crate) struct Survey {
    pub wardrobe: Wardrobe,
    pub dyes: Dyes,
    pub credits: Credits,
    pub skipped: Vec<Skipped>,
    /// Aseprite files, which beside sheets are taken for their sources.
    pub sources: Vec<String>,
    pub notes: Notes,
}

fn no_art(skipped: Vec<Skipped>) -> Problem {
    let first = skipped.first().map(|it| format!(" (\"{}\" is left out: {})", it.file, it.reason));
    let message = format!("there is no art in this folder{}", first.unwrap_or_default());
    Problem::new("missing-file", message, "give a folder of sheets or Aseprite files")
}

fn mark_kinds(sheets: &mut [Sheet], reading: &Reading) {
    let (places, _) = reading.places(sheets);
    sheets.iter_mut().zip(places).for_each(|(sheet, place)| sheet.kind = place.kind);
}

impl Survey {
    /// Works out all that can be told of single sheets: their poses, bodies, cuts and slots.
    pub(crate) fn of_sheets(
        folder: &Folder<'_>,
        options: &Options,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Self, Problem> {
        let Contents { mut sheets, palettes, mut skipped } = Contents::read(folder, progress);
        if sheets.is_empty() {
            return Err(no_art(skipped));
        }
        let mut notes = Notes::default();
        let is_by_action = actions::mark(&mut sheets);
        directions::mark(&mut sheets);
        actions::mark_frames(&mut sheets);
        skipped.extend(actions::take_strays(&mut sheets));
        layers::mark(&mut sheets);
        let mut reading = Reading::new(&sheets);
        mark_kinds(&mut sheets, &reading);
        let traits = traits::mark(&mut sheets);
        mark_kinds(&mut sheets, &reading);
        let layout = Layout::find(&sheets, is_by_action, options, &mut notes);
        reading.head_is_hat = bodies::have_heads(&sheets, &layout);
        sheets.retain_mut(|sheet| {
            let cut = layout.cut(sheet).map(|cut| sheet.cut = cut);
            cut.map_err(|reason| skipped.push(Skipped::new(&sheet.path.text, reason))).is_ok()
        });
        if sheets.is_empty() {
            return Err(no_art(skipped));
        }
        layout.note_marks(&sheets, &mut notes);
        sheets.iter_mut().for_each(layers::mark_oversize);
        let (places, is_body_unnamed) = reading.places(&sheets);
        let slots = slots::make(&mut sheets, &places);
        if is_body_unnamed && slots.len() > 1 {
            let name =
                slots.iter().find(|slot| slot.kind == Some(Kind::Body)).map_or("", |it| &it.name);
            notes.doubt(format!(
                "No name says which art is the body, so it is \"{name}\", which has the most drawn."
            ));
        }
        colors::mark(&mut sheets);
        let wardrobe = Wardrobe { sheets, layout, traits, slots, items: Vec::new() };
        let dyes = Dyes { palettes, channels: Vec::new() };
        let credits = Credits::find(folder, &mut notes);
        let sources = folder.paths().filter(|it| is_aseprite(it)).map(str::to_owned).collect();
        Ok(Self { wardrobe, dyes, credits, skipped, sources, notes })
    }

    /// Makes items of the sheets and dyes of their copies. No new item takes a name in `taken`.
    pub(crate) fn sort_into_items(&mut self, taken: Taken) {
        let (wardrobe, notes) = (&mut self.wardrobe, &mut self.notes);
        wardrobe.gather_items();
        wardrobe.separate_marks();
        wardrobe.name_items(taken);
        wardrobe.choose_defaults();
        wardrobe.order_slots(notes);
        wardrobe.limit_items();
        wardrobe.set_chances(notes);
        self.dyes.assign(wardrobe, notes);
    }
}
