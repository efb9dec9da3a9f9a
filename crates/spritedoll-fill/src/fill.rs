use spritedoll_manifest::path::extension;
use spritedoll_model::{Pack, PackError, Problem};
use spritedoll_pack::Loader;
use spritedoll_pack::internal::LoaderExt;
use spritedoll_reuse::internal::{Moves, apply};
use spritedoll_reuse::{Filled, filled};

use crate::export::{ExportedSheet, export};
use crate::learn::{Score, Unfilled, learn};
use crate::plan::{Plan, Planner};

/// What [`fill`] learned. Nothing is written until you write its [files](Self::files).
#[derive(Clone, Debug)]
pub struct Fill {
    before: Pack,
    after: Pack,
    filled: Vec<(Filled, Score)>,
    unfilled: Vec<Unfilled>,
    manifest: String,
    plan: Plan,
}

impl Fill {
    /// The least percentage of pixels that `spritedoll fill` accepts, unless it is told another.
    pub const THRESHOLD: f64 = 80.0;

    /// What the moves fill, and how they did on the items that have it.
    pub fn filled(&self) -> &[(Filled, Score)] {
        &self.filled
    }

    /// What is still lacking, and why.
    pub fn unfilled(&self) -> &[Unfilled] {
        &self.unfilled
    }

    /// The path of the manifest.
    pub fn manifest_path(&self) -> &str {
        &self.manifest
    }

    /// The path from the manifest's folder, and the text, of each file to write: a copy of any edited
    /// moves that no longer load, the moves, and then the manifest if it does not name them yet.
    pub fn files(&self) -> &[(String, String)] {
        &self.plan.files
    }

    /// The manifest's files of moves that were written or edited by hand, and stay as they are.
    pub fn kept(&self) -> &[String] {
        &self.plan.kept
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
    pub fn sheets(&self) -> Result<Vec<ExportedSheet>, Problem> {
        export(&self.before, &self.after)
    }
}

/// Learns how to fill the frames that a pack's items lack, from the items of the same slot that have
/// them. Moves that give those less than `threshold` percent of their pixels are declined.
/// `progress` is told how many slots are done and how many there are.
pub fn fill(
    loader: &Loader,
    threshold: f64,
    mut progress: impl FnMut(usize, usize),
) -> Result<Fill, PackError> {
    let opened = loader.opened();
    let manifest = opened.entry()?;
    if extension(&manifest) != "toml" {
        let remedy = "give the pack.toml that it comes from, or write one with `spritedoll init`";
        Err(Problem::bad_file("only a manifest can name moves", remedy).in_file(&manifest))?;
    }
    if let Some(file) = loader.mods().first() {
        let message = "a mod's bundle cannot be filled, since it has no manifest to name moves";
        let remedy = "leave out `--mod`, and run `fill` on the mod's own folder";
        Err(Problem::bad_file(message, remedy).in_file(file))?;
    }
    let built = opened.build()?;
    let before = built.pack_as_drawn()?;
    let learned = learn(&before, threshold, &mut progress)?;
    let recipes = learned.recipes.iter().map(|(recipe, _)| recipe.clone()).collect();
    let moves = Moves { recipes, no_blanks: learned.no_blanks.clone() };
    let after = before.edit(|def| *def = apply(&before, &moves))?;
    let scored = filled(&after).into_iter().filter_map(|it| {
        let own = (&it.item, &it.layer, &it.body, &it.action);
        let is_same = |gap: &Unfilled| (&gap.item, &gap.layer, &gap.body, &gap.action) == own;
        let score = learned.closed.iter().find(|(gap, _)| is_same(gap))?.1;
        Some((it, score))
    });
    let planner = Planner { tree: &opened.tree, manifest: &manifest, pack: &before };
    let plan = planner.plan(built.manifest.list("moves"), &learned)?;
    loader.with_unwritten(&manifest, &plan.files).load()?;
    let (filled, unfilled) = (scored.collect(), learned.unfilled);
    Ok(Fill { filled, before, after, unfilled, manifest, plan })
}
