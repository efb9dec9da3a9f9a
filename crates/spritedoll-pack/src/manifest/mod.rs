//! Reads a manifest and those that it extends into one checked tree.

mod node;
mod schema;
mod shape;
mod usual;

use std::collections::HashMap;

pub(crate) use node::{Node, Value, parse};
pub(crate) use schema::MOVES;
use spritedoll_import::{Limits, decode_text};
use spritedoll_model::Pack;

use crate::Problem;
use crate::bundles::{is_bundle, lay, read_bundle};
use crate::path::{child, extension, parent};
use crate::tree::Tree;

pub(crate) const FILE_NAME: &str = "pack.toml";
const FORMAT: i64 = 1;

/// Lists that an extending pack adds to, its own entries first, rather than replaces.
const JOINED: [&str; 5] = ["layers", "credits", "ignore", "import", "moves"];

/// A JSON Schema for `pack.toml`, which gives editors completion and checking.
pub fn json_schema() -> String {
    let mut schema = schema::MANIFEST.json_schema();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "spritedoll pack.toml".into();
    format!("{schema:#}\n")
}

#[derive(Debug, Default)]
pub(crate) struct Manifests {
    pub root: Option<Node>,
    /// Art folders; a file in an earlier one stands in for the same path in a later one.
    pub arts: Vec<String>,
    /// The art folder of each manifest.
    pub art_of: HashMap<String, String>,
    /// The bundles that are extended, each laid over the last.
    pub base: Option<Pack>,
    /// Those being read, outermost first.
    open: Vec<String>,
}

impl Manifests {
    /// Adds a manifest over those that it extends. `None` means that nothing more can be checked.
    pub(crate) fn add(
        &mut self,
        tree: &Tree,
        file: &str,
        art: Option<&str>,
        problems: &mut Vec<Problem>,
    ) -> Option<()> {
        let mut node = read(tree, file, &schema::MANIFEST, problems)?;
        self.open.push(file.to_owned());
        let folder = parent(file);
        let locate = |node: &Node| {
            let found = tree.locate(folder, node.as_text().unwrap_or_default());
            found.map(|(path, _)| path).map_err(|lost| node.blame(tree.explain(&lost)))
        };
        let art = match (art, node.get("art")) {
            (None, Some(written)) => locate(written)
                .and_then(|path| tree.list(&path).map(|_| path).map_err(|e| written.blame(e)))
                .map_err(|mut problem| {
                    problem.remedy += "; or give the art's folder with `--art DIR`";
                    problem
                }),
            _ => {
                let path = art.unwrap_or(folder);
                tree.list(path).map(|_| path.to_owned())
            }
        };
        let art = art.map_err(|problem| problems.push(problem)).ok()?;
        for base in node.list("extends") {
            let found = locate(base).and_then(|path| match is_bundle(&tree.reader, &path) {
                Ok(true) => self.add_bundle(tree, &path).map(|()| None).map_err(|e| base.blame(e)),
                _ => self.base_file(tree, base, path),
            });
            if let Some(path) = found.map_err(|problem| problems.push(problem)).ok()? {
                self.add(tree, &path, None, problems)?;
            }
        }
        self.open.pop();
        self.art_of.insert(file.to_owned(), art.clone());
        self.arts.retain(|other| *other != art);
        self.arts.insert(0, art);
        if let Some(mut base) = self.root.take() {
            for key in JOINED {
                let Some(theirs) = base.remove(key) else { continue };
                let ours = node.remove(key);
                let all = ours.iter().chain([&theirs]).flat_map(Node::items).cloned().collect();
                node.push(key, theirs.replaced(Value::List(all)));
            }
            let place = (node.file.clone(), node.line);
            base.merge(node);
            (base.file, base.line) = place;
            node = base;
        }
        if let Some(base) = self.base.as_ref().filter(|_| self.open.is_empty()) {
            usual::add_cut(&mut node, base.def());
        }
        self.root = Some(node);
        Some(())
    }

    fn add_bundle(&mut self, tree: &Tree, file: &str) -> Result<(), Problem> {
        let pack = read_bundle(&tree.reader, file)?;
        if self.base.is_none() && pack.is_mod() {
            let remedy = "name the game's bundle before it in `extends`";
            return Err(Problem::error("bad-file", file, "it is only a mod", remedy));
        }
        self.base = Some(self.base.as_ref().map_or(Ok(pack.clone()), |it| lay(it, &pack, file))?);
        Ok(())
    }

    /// The manifest that `extends` names, unless it has been added already by another way.
    fn base_file(&self, tree: &Tree, base: &Node, path: String) -> Result<Option<String>, Problem> {
        let path = if extension(&path) == "toml" { path } else { child(&path, FILE_NAME) };
        if self.open.contains(&path) {
            let message =
                format!("packs extend each other in a cycle: {} > {path}", self.open.join(" > "));
            return Err(base.error("cycle", message, "remove one `extends`"));
        }
        Limits::check(
            "packs in a chain",
            self.open.len() as u64,
            "nesting",
            tree.reader.limits.nesting,
        )
        .map_err(|error| base.blame(Problem::unreadable(&path, &error)))?;
        tree.reader.head(&path, 0).map_err(|problem| base.blame(problem))?;
        Ok(Some(path).filter(|path| !self.art_of.contains_key(path)))
    }
}

impl Node {
    /// Moves a problem with a file to the line that names the file.
    pub(crate) fn blame(&self, problem: Problem) -> Problem {
        let message = format!("\"{}\": {}", problem.file, problem.message);
        self.error(problem.code, message, problem.remedy)
    }
}

/// Reads a TOML file of this shape.
pub(crate) fn read(
    tree: &Tree,
    file: &str,
    shape: &shape::Shape,
    problems: &mut Vec<Problem>,
) -> Option<Node> {
    let limits = &tree.reader.limits;
    let parsed = tree.reader.read(file).map_err(|e| vec![e]).and_then(|bytes| {
        let text = decode_text(&bytes, limits).map_err(|e| vec![Problem::unreadable(file, &e)])?;
        parse(&text, file)
    });
    let mut node = parsed.map_err(|errors| problems.extend(errors)).ok()?;
    match node.get("format") {
        Some(format) if format.as_whole().is_some_and(|format| format > FORMAT) => {
            let message =
                format!("format {} is newer than {FORMAT}, which this reads", format.shown());
            problems.push(format.error("bad-value", message, "update spritedoll"));
            return None;
        }
        Some(_) => {}
        None => {
            let remedy = format!("start it with `format = {FORMAT}`");
            problems.push(node.error("missing-key", "the file does not say its format", remedy));
        }
    }
    shape.conform(file.rsplit('/').next().unwrap_or(file), &mut node, problems);
    Some(node)
}
