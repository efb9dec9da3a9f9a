//! Learns the moves that fill a pack's missing frames.

use spritedoll_fill::internal::{Unreadable, apply, export, learn};
use spritedoll_fill::{Declined, ExportedSheet, Filled, Score, filled};
use spritedoll_model::Pack;

use crate::guessing::text_of;
use crate::loader::in_order;
use crate::manifest::{FILE_NAME, Node, parse};
use crate::path::{child, extension, parent, stem, tidy};
use crate::tree::Tree;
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

    /// The path from the manifest's folder, and the text, of each file to write: the moves, and then
    /// the manifest if it does not name them yet.
    pub fn files(&self) -> &[(String, String)] {
        &self.files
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
        let named =
            built.additions.moves.iter().find(|it| *it.file == *manifest).and_then(Node::as_text);
        let moves = learned.moves.to_toml(&before);
        let files = match named {
            Some(name) => vec![(own_file(name, &manifest)?, moves)],
            None if learned.moves.recipes.is_empty() => Vec::new(),
            None => {
                let name = free_name(&tree, &manifest);
                let text = naming(&text_of(&tree, &manifest)?, &name, &manifest);
                let own = manifest.rsplit('/').next().unwrap_or(FILE_NAME).to_owned();
                vec![(name, moves), (own, text)]
            }
        };
        Ok(Fill {
            filled: scored.collect(),
            before,
            after,
            declined: learned.declined,
            manifest,
            files,
        })
    }
}

/// A manifest may come from anyone, so it cannot choose to have just any file replaced.
fn own_file(named: &str, manifest: &str) -> Result<String, Problem> {
    let name = tidy(named);
    let is_below =
        !crate::path::is_absolute(named) && !name.split('/').any(|it| it.starts_with('.'));
    match is_below && extension(&name) == "toml" && stem(&name).contains("moves") {
        true => Ok(name),
        false => {
            let message = format!("`fill` will not replace \"{named}\"");
            let remedy = "put \"moves.toml\" first in `moves`, and keep moves of your own after it";
            Err(Problem::error("bad-value", manifest, message, remedy))
        }
    }
}

/// A name beside the manifest that replaces nothing.
fn free_name(tree: &Tree, manifest: &str) -> String {
    let wanted = if stem(manifest) == "pack" {
        "moves".to_owned()
    } else {
        format!("{}-moves", stem(manifest))
    };
    let is_free = |name: &String| tree.reader.head(&child(parent(manifest), name), 0).is_err();
    let numbered = (2..1000).map(|number| format!("{wanted}-{number}.toml"));
    let first = format!("{wanted}.toml");
    std::iter::once(first.clone()).chain(numbered).find(is_free).unwrap_or(first)
}

/// A manifest with `moves` on the line after `format`, and otherwise as it was.
fn naming(text: &str, name: &str, manifest: &str) -> String {
    let root = parse(text, manifest).ok();
    let line_of = |key| root.as_ref()?.get(key).map(|node| node.line as usize);
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let entry = format!("moves = {}{ending}", serde_json::Value::from(name));
    let mut lines = Vec::from_iter(text.split_inclusive('\n').map(str::to_owned));
    let at = line_of("format").unwrap_or(0).min(lines.len());
    lines[..at].iter_mut().filter(|line| !line.ends_with('\n')).for_each(|line| *line += ending);
    lines.insert(at, entry);
    lines.concat()
}
