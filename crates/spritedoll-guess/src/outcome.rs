//! What a guess gives.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use spritedoll_pack::Loader;
use spritedoll_pack::internal::LoaderExt;

use crate::answers;
use crate::notes::Notes;
use crate::question::{Question, Topic};
use crate::sheet::Sheet;
use crate::survey::Survey;
use crate::wardrobe::{Item, Wardrobe};
use crate::write::learned::Written;

/// A manifest, the files that go with it, and what was guessed to make it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Guess {
    pub(crate) manifest: String,
    pub(crate) files: Written,
    pub(crate) notes: Notes,
    pub(crate) images: Vec<(String, ImageUse)>,
    pub(crate) layout: Option<([u32; 2], Vec<String>)>,
    pub(crate) answers: BTreeMap<Topic, Vec<String>>,
    pub(crate) questions: Vec<Question>,
}

/// What became of one image.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageUse {
    /// A character shows it as a layer.
    Shown(Look),
    /// It is left out, for this reason.
    Skipped(String),
}

/// How to dress a character so that it shows an image.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    /// Each trait that matters, with its value.
    pub traits: Vec<(String, String)>,
    /// The item to wear.
    pub item: String,
    /// The dye to wear it in, if it takes one.
    pub dye: Option<String>,
    /// The actions that the image holds; none if it holds them all.
    pub actions: Vec<String>,
    /// Whether that gives the image only nearly, as a gradient gives a painted copy.
    pub is_approximate: bool,
}

impl Guess {
    pub(crate) fn new(survey: &Survey, manifest: String, files: Written, notes: Notes) -> Self {
        let wardrobe = &survey.wardrobe;
        let shown = wardrobe.items.iter().flat_map(|item| {
            let sheets: BTreeSet<usize> = item.sheets().chain(item.dyes.keys().copied()).collect();
            sheets.into_iter().flat_map(move |at| {
                let files = wardrobe.sheets[at].images().iter();
                files.map(move |it| (it.clone(), ImageUse::Shown(look(wardrobe, item, at))))
            })
        });
        let skipped =
            survey.skipped.iter().map(|it| (it.file.clone(), ImageUse::Skipped(it.reason.clone())));
        let mut images: Vec<_> = shown.chain(skipped).collect();
        images.sort_by(|a, b| a.0.cmp(&b.0));
        images.dedup_by(|a, b| a.0 == b.0);
        let rows = wardrobe.layout.drawn_directions().iter().map(|it| it.name.clone());
        let layout = Some((wardrobe.layout.cell, rows.collect()));
        let answers = Topic::ALL.map(|topic| (topic, answers::of(wardrobe, topic))).into();
        Self { manifest, files, notes, images, layout, answers, questions: Vec::new() }
    }

    /// The text of a `pack.toml`.
    pub fn manifest(&self) -> &str {
        &self.manifest
    }

    /// The files to write beside the manifest, each as its path from there and its bytes. There are
    /// none without [`Options::with_data_folder`](crate::Options::with_data_folder).
    pub fn data_files(&self) -> &[(String, Vec<u8>)] {
        &self.files
    }

    /// A loader as it would be once this guess were written to `manifest`, so that the guess can be
    /// checked and drawn first.
    pub fn loader(&self, loader: &Loader, manifest: impl AsRef<Path>) -> Loader {
        let name = manifest.as_ref().file_name().unwrap_or_default().to_string_lossy();
        let own = (name.into_owned(), self.manifest().into());
        loader.with_unwritten(manifest, &[self.data_files(), &[own]].concat())
    }

    /// What was guessed, or for an update what changed, one sentence each.
    pub fn notes(&self) -> &[String] {
        &self.notes.all
    }

    /// The notes about guesses that are unsure.
    pub fn doubts(&self) -> &[String] {
        &self.notes.doubts
    }

    /// The doubts that an answer would settle, in the order to ask them in.
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    /// What was guessed or given for a topic, written as an answer to it.
    pub fn answer(&self, topic: Topic) -> Vec<String> {
        self.answers.get(&topic).cloned().unwrap_or_default()
    }

    /// Every image of the folder, by its path.
    pub fn images(&self) -> &[(String, ImageUse)] {
        &self.images
    }

    /// The size of a cell, unless the art is a layered file or an atlas.
    pub fn cell(&self) -> Option<[u32; 2]> {
        self.layout.as_ref().map(|(cell, _)| *cell)
    }

    /// The direction of each row of a sheet.
    pub fn rows(&self) -> &[String] {
        self.layout.as_ref().map_or(&[], |(_, rows)| rows)
    }
}

fn look(wardrobe: &Wardrobe, item: &Item, at: usize) -> Look {
    let (sheet, layout) = (&wardrobe.sheets[at], &wardrobe.layout);
    let traits = wardrobe.traits.iter().enumerate().filter_map(|(of, known)| {
        // Art for any body shows only on one that may wear it and has none of its own.
        let part = |it: &Sheet| (it.layer, layout.action_of(it));
        let is_taken = |value: &usize| {
            wardrobe
                .sheets_of(item)
                .any(|it| it.body.get(&of) == Some(value) && part(it) == part(sheet))
        };
        let may_wear = |value: &usize| item.only.get(&of).is_none_or(|all| all.contains(value));
        let open = || {
            (0..known.values.len()).filter(may_wear).find(|it| !is_taken(it)).filter(|it| *it != 0)
        };
        let value = sheet.body.get(&of).copied().or_else(open)?;
        Some((known.name.clone(), known.values[value].name.clone()))
    });
    let own = layout.action_of(sheet);
    // An action that leaves out a frame of its art has another that shows it.
    let actions = layout.actions.iter().enumerate().filter(|(at, action)| {
        let skips_first = |own: usize| {
            !layout.actions[own].plays.is_empty() && !layout.actions[own].plays.contains(&0)
        };
        own.is_some_and(|own| *at == own || action.from == Some(own) && skips_first(own))
    });
    let dye = item.dyes.get(&at).filter(|dye| !dye.is_empty()).cloned();
    let actions = actions.map(|(_, action)| action.name.clone()).collect();
    let is_approximate = item.gradients.is_some() && !item.masters.contains(&at);
    Look { traits: traits.collect(), item: item.name.clone(), dye, actions, is_approximate }
}
