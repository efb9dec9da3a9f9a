//! Decides where learned moves go, so that none written by hand are replaced.

use spritedoll_fill::internal::{Moves, is_unedited, was_learned};
use spritedoll_model::Pack;
use toml::de::{DeTable, DeValue};

use crate::Problem;
use crate::guessing::text_of;
use crate::manifest::{FILE_NAME, Node};
use crate::path::{child, extension, is_absolute, parent, stem, tidy};
use crate::tree::Tree;

pub(crate) struct MovesFiles<'a> {
    pub tree: &'a Tree,
    pub manifest: &'a str,
    /// Without any moves.
    pub pack: &'a Pack,
}

/// Paths are from the manifest's folder.
#[derive(Default)]
pub(crate) struct Plan {
    /// What to write, in order.
    pub files: Vec<(String, String)>,
    /// The files of moves that stay as they are.
    pub kept: Vec<String>,
}

impl MovesFiles<'_> {
    /// `named` are the manifest's own entries of `moves`. `fills` is whether any gap is filled now.
    pub(crate) fn plan<'n>(
        &self,
        named: impl Iterator<Item = &'n Node>,
        moves: &Moves,
        fills: bool,
    ) -> Result<Plan, Problem> {
        let (text, mut plan) = (moves.to_toml(self.pack), Plan::default());
        for node in named {
            let written = node.as_text().unwrap_or_default();
            let found = self.tree.locate(parent(self.manifest), written).ok();
            let found = found.and_then(|(path, _)| Some((text_of(self.tree, &path).ok()?, path)));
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
        let is_of_use = fills || plan.kept.is_empty() && !moves.recipes.is_empty();
        if plan.files.is_empty() && is_of_use {
            let name = match stem(self.manifest) {
                "pack" => self.free_name("moves", "toml"),
                own => self.free_name(&format!("{own}-moves"), "toml"),
            };
            let manifest = naming(&text_of(self.tree, self.manifest)?, &name);
            let own = self.manifest.rsplit('/').next().unwrap_or(FILE_NAME).to_owned();
            plan.files = vec![(name, text), (own, manifest)];
        }
        Ok(plan)
    }

    fn loads(&self, named: &Node) -> bool {
        let mut problems = Vec::new();
        crate::moves::read(std::slice::from_ref(named), self.pack, self.tree, &mut problems);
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
                Err(Problem::error("bad-value", self.manifest, message, remedy))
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

/// A manifest with a file at the end of its `moves`, and otherwise as it was to the byte. If it has
/// no `moves`, they go on the line after `format`.
fn naming(text: &str, name: &str) -> String {
    let (root, name) = (DeTable::parse_recoverable(text).0, serde_json::Value::from(name));
    let value = |key: &str| root.get_ref().iter().find(|it| it.0.get_ref() == key).map(|it| it.1);
    let (place, new) = match value("moves").map(|it| (it.span(), it.get_ref())) {
        Some((all, DeValue::Array(list))) => match list.last() {
            Some(last) => (last.span().end..last.span().end, format!(", {name}")),
            None => (all.start + 1..all.start + 1, name.to_string()),
        },
        Some((only, _)) => (only.clone(), format!("[{}, {name}]", &text[only])),
        None => {
            let after = value("format").map_or(0, |it| it.span().end);
            let end = text[after..].find(['\r', '\n']).map_or(text.len(), |at| after + at);
            let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
            (end..end, format!("{ending}moves = {name}"))
        }
    };
    [&text[..place.start], &new, &text[place.end..]].concat()
}
