//! Learns the moves that fill a pack's missing frames.

use spritedoll_fill::internal::{Unreadable, apply, export, learn};
use spritedoll_fill::{Declined, ExportedSheet, Filled, Score, filled};
use spritedoll_model::Pack;

use crate::loader::in_order;
use crate::moves_files::{MovesFiles, Plan};
use crate::path::{child, extension, parent};
use crate::{LoadError, Loader, Problem};

/// What [`Loader::fill`] learned. Nothing is written until you write its [files](Self::files).
#[derive(Clone, Debug)]
pub struct Fill {
    before: Pack,
    after: Pack,
    filled: Vec<(Filled, Score)>,
    declined: Vec<Declined>,
    manifest: String,
    files: Vec<(String, String)>,
    kept: Vec<String>,
}

impl Fill {
    /// The least percentage of pixels that `spritedoll fill` accepts, unless it is told another.
    pub const THRESHOLD: f64 = 80.0;

    /// What the moves fill, and how they did on the items that have it.
    pub fn filled(&self) -> &[(Filled, Score)] {
        &self.filled
    }

    /// What is still lacking, and why.
    pub fn declined(&self) -> &[Declined] {
        &self.declined
    }

    /// The path of the manifest.
    pub fn manifest_path(&self) -> &str {
        &self.manifest
    }

    /// The path from the manifest's folder, and the text, of each file to write: a copy of any edited
    /// moves that no longer load, the moves, and then the manifest if it does not name them yet.
    pub fn files(&self) -> &[(String, String)] {
        &self.files
    }

    /// The manifest's files of moves that were written or edited by hand, and stay as they are.
    pub fn kept(&self) -> &[String] {
        &self.kept
    }

    /// The pack as it is drawn, without moves or displacement maps.
    pub fn before(&self) -> &Pack {
        &self.before
    }

    /// That pack with the new moves.
    pub fn after(&self) -> &Pack {
        &self.after
    }

    /// The filled frames as sheets to touch up.
    pub fn sheets(&self) -> Result<Vec<ExportedSheet>, LoadError> {
        export(&self.before, &self.after).map_err(unreadable)
    }
}

fn unreadable(image: Unreadable) -> LoadError {
    Problem::from_sentence(&image.file, &image.reason).into()
}

impl Loader {
    /// Learns how to fill the frames that items lack, from the items of the same slot that have them.
    /// Moves that give those less than `threshold` percent of their pixels are declined. `progress`
    /// is told how many slots are done and how many there are.
    pub fn fill(
        &self,
        threshold: f64,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Fill, LoadError> {
        let tree = self.tree();
        let manifest = self.entry(&tree)?;
        if extension(&manifest) != "toml" {
            let remedy =
                "give the pack.toml that it comes from, or write one with `spritedoll init`";
            return Err(Problem::error(
                "bad-file",
                &manifest,
                "only a manifest can name moves",
                remedy,
            )
            .into());
        }
        if let Some(file) = self.mods.first() {
            let message = "a mod's bundle cannot be filled, since it has no manifest to name moves";
            let remedy = "leave out `--mod`, and run `fill` on the mod's own folder";
            return Err(Problem::error("bad-file", file, message, remedy).into());
        }
        let mut built = self.build(&tree)?;
        let before = Pack::new(built.def, built.source);
        let before = before.map_err(|error| built.problems.extend(built.places.problems(&error)));
        built.problems.retain(Problem::is_error);
        let (Ok(before), true) = (before, built.problems.is_empty()) else {
            return Err(LoadError { problems: in_order(built.problems) });
        };
        let learned = learn(&before, threshold, &mut progress).map_err(unreadable)?;
        let after = before.edit(|def| *def = apply(&before, &learned.moves));
        let after = after.map_err(|error| LoadError { problems: built.places.problems(&error) })?;
        let scored = filled(&after).into_iter().filter_map(|it| {
            let is_same = |gap: &Declined| {
                (&gap.item, &gap.layer, &gap.body, &gap.action)
                    == (&it.item, &it.layer, &it.body, &it.action)
            };
            let score = learned.scores.iter().find(|(gap, _)| is_same(gap))?.1;
            Some((it, score))
        });
        let named = built.additions.moves.iter().filter(|it| *it.file == *manifest);
        let files = MovesFiles { tree: &tree, manifest: &manifest, pack: &before };
        let Plan { files, kept } = files.plan(named, &learned.moves, !learned.scores.is_empty())?;
        let written =
            files.iter().map(|(name, text)| (child(parent(&manifest), name), text.clone()));
        self.with_files_over(written).load()?;
        Ok(Fill {
            filled: scored.collect(),
            before,
            after,
            declined: learned.declined,
            manifest,
            files,
            kept,
        })
    }
}
