//! Decides where learned moves go, so that none written by hand are replaced.

use spritedoll_manifest::path::{child, extension, file_name, is_absolute, parent, stem, tidy};
use spritedoll_manifest::{Editor, Keys, Node};
use spritedoll_model::{Pack, Problem};
use spritedoll_pack::internal::{Tree, read_moves};

use crate::learn::Learned;
use crate::moves_text::{is_unedited, moves_text, was_learned};

pub(crate) struct Planner<'a> {
    pub tree: &'a Tree,
    pub manifest: &'a str,
    /// Without any moves.
    pub pack: &'a Pack,
}

/// Paths are from the manifest's folder.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    /// What to write, in order.
    pub files: Vec<(String, String)>,
    /// The files of moves that stay as they are.
    pub kept: Vec<String>,
}

impl Planner<'_> {
    /// `named` are the entries of `moves`, those of any manifest that this one extends included.
    pub(crate) fn plan(&self, named: &[Node], learned: &Learned) -> Result<Plan, Problem> {
        let (text, mut plan) = (moves_text(learned, self.pack), Plan::default());
        for node in named.iter().filter(|node| *node.file == *self.manifest) {
            let written = node.as_str();
            let found = self.tree.locate(parent(self.manifest), written).ok();
            let found =
                found.and_then(|(path, _)| Some((self.tree.reader.text(&path).ok()?, path)));
            let Some((old, path)) = found else {
                plan.files.push((self.missing_file(written)?, text.clone()));
                continue;
            };
            let name = path.strip_prefix(&child(parent(self.manifest), ""));
            let name = name.filter(|_| is_below(written));
            match name {
                Some(name) if is_unedited(&old, &text) => {
                    plan.files.push((name.into(), text.clone()))
                }
                Some(name) if was_learned(&old) && !self.loads(node) => {
                    plan.files.push((self.free_name(name, "bak"), old));
                    plan.files.push((name.into(), text.clone()));
                }
                _ => plan.kept.push(written.to_owned()),
            }
        }
        let is_of_use =
            !learned.closed.is_empty() || plan.kept.is_empty() && !learned.recipes.is_empty();
        if plan.files.is_empty() && is_of_use {
            let name = match stem(self.manifest) {
                "pack" => self.free_name("moves", "toml"),
                own => self.free_name(&format!("{own}-moves"), "toml"),
            };
            let (mut manifest, mut naming) =
                (Editor::open(&self.tree.reader.text(self.manifest)?)?, Editor::default());
            naming.set(Keys::default().with("moves", &name));
            manifest.merge(&naming);
            plan.files = vec![(name, text), (file_name(self.manifest).into(), manifest.text())];
        }
        Ok(plan)
    }

    fn loads(&self, named: &Node) -> bool {
        let mut problems = Vec::new();
        read_moves(std::slice::from_ref(named), self.pack, self.tree, &mut problems);
        !problems.iter().any(Problem::is_error)
    }

    /// A manifest may come from anyone, so it cannot choose to have just any file written.
    fn missing_file(&self, named: &str) -> Result<String, Problem> {
        let name = tidy(named);
        let is_moves = extension(&name) == "toml" && stem(&name).contains("moves");
        match is_below(named) && is_moves && self.is_free(&name) {
            true => Ok(name),
            false => {
                let message = format!("\"{named}\" cannot be read, and `fill` will not replace it");
                let remedy = "put the file back, or take it out of `moves`";
                Err(Problem::new("bad-value", message, remedy).in_file(self.manifest))
            }
        }
    }

    fn is_free(&self, name: &str) -> bool {
        self.tree.locate(parent(self.manifest), name).is_err()
    }

    /// A name that replaces nothing.
    fn free_name(&self, wanted: &str, extension: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}-{number}.{extension}"));
        let mut names = std::iter::once(format!("{wanted}.{extension}")).chain(numbered);
        names.find(|name| self.is_free(name)).unwrap_or_default()
    }
}

fn is_below(named: &str) -> bool {
    !is_absolute(named) && !tidy(named).split('/').any(|it| it.starts_with('.'))
}
