//! The first pass: reads a manifest and those that it extends into one tree.

use std::collections::HashMap;

use spritedoll_import::Limits;
use spritedoll_manifest::path::{child, extension, file_name, parent, stem};
use spritedoll_manifest::{FILE_NAME, Node, composed, extend, extend_bundle, read_manifest};
use spritedoll_model::{Pack, Problem};

use crate::bundles::{is_bundle, lay, read_bundle};
use crate::files::Tree;

#[derive(Debug)]
pub(crate) struct Manifests {
    /// Each laid over those that it extends.
    pub root: Node,
    /// Art folders; a file in an earlier one stands in for the same path in a later one.
    pub arts: Vec<String>,
    /// The art folder of each manifest.
    pub art_of: HashMap<String, String>,
    /// The bundles that are extended, each laid over the last.
    pub base: Option<Pack>,
}

impl Manifests {
    /// `art` replaces the manifest's art folder. `None` means that nothing more can be checked.
    pub(crate) fn read(
        tree: &Tree,
        file: &str,
        art: Option<&str>,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let mut chain = Chain { tree, problems, all: Self::empty(file), open: Vec::new() };
        chain.add(file, art)?;
        let mut all = chain.all;
        if let Some(base) = &all.base {
            all.root = extend_bundle(base.def(), all.root);
        }
        Some(all)
    }

    /// The manifest that a bare layered file or atlas stands for.
    pub(crate) fn importing(file: &str) -> Self {
        let keys = [("name", stem(file)), ("import", &composed(file_name(file)))];
        let arts = vec![parent(file).into()];
        Self { root: Node::of_file(file, &keys), arts, ..Self::empty(file) }
    }

    fn empty(file: &str) -> Self {
        let root = Node::of_file(file, &[]);
        Self { root, arts: Vec::new(), art_of: HashMap::new(), base: None }
    }
}

struct Chain<'a> {
    tree: &'a Tree,
    problems: &'a mut Vec<Problem>,
    all: Manifests,
    /// Those being read, outermost first.
    open: Vec<String>,
}

impl Chain<'_> {
    fn add(&mut self, file: &str, art: Option<&str>) -> Option<()> {
        let text = self.tree.reader.text(file).map_err(|it| self.problems.push(it)).ok()?;
        let node = read_manifest(&text, file, self.problems)?;
        let art = self.art_folder(&node, art).map_err(|it| self.problems.push(it)).ok()?;
        self.open.push(file.to_owned());
        for base in node.list("extends") {
            if let Some(path) = self.base(base).map_err(|it| self.problems.push(it)).ok()? {
                self.add(&path, None)?;
            }
        }
        self.open.pop();
        self.all.art_of.insert(file.to_owned(), art.clone());
        self.all.arts.retain(|other| *other != art);
        self.all.arts.insert(0, art);
        self.all.root = extend(self.all.root.clone(), node);
        Some(())
    }

    fn art_folder(&self, manifest: &Node, given: Option<&str>) -> Result<String, Problem> {
        let listed = |path: String| self.tree.list(&path).map(|_| path);
        let (None, Some(written)) = (given, manifest.get("art")) else {
            return listed(given.unwrap_or(parent(&manifest.file)).to_owned());
        };
        let path =
            self.tree.beside(written).and_then(|it| listed(it).map_err(|it| written.blame(it)));
        path.map_err(|mut problem| {
            problem.remedy += "; or give the art's folder with `--art DIR`";
            problem
        })
    }

    /// Takes in a bundle that `extends` names; or gives the manifest, unless it is in already.
    fn base(&mut self, written: &Node) -> Result<Option<String>, Problem> {
        let (path, reader) = (self.tree.beside(written)?, &self.tree.reader);
        if is_bundle(reader, &path) == Ok(true) {
            return self.add_bundle(&path).map(|()| None).map_err(|it| written.blame(it));
        }
        let path = if extension(&path) == "toml" { path } else { child(&path, FILE_NAME) };
        if self.open.contains(&path) {
            let message =
                format!("packs extend each other in a cycle: {} > {path}", self.open.join(" > "));
            return Err(written.error("cycle", message, "remove one `extends`"));
        }
        Limits::check("packs in a chain", self.open.len() as u64, "nesting", reader.limits.nesting)
            .and_then(|()| reader.head(&path, 0))
            .map_err(|problem| written.blame(problem.in_file(&path)))?;
        Ok(Some(path).filter(|path| !self.all.art_of.contains_key(path)))
    }

    fn add_bundle(&mut self, file: &str) -> Result<(), Problem> {
        let pack = read_bundle(&self.tree.reader, file)?;
        self.all.base = Some(match &self.all.base {
            Some(base) => lay(base, &pack, file)?,
            None if pack.is_mod() => {
                let remedy = "name the game's bundle before it in `extends`";
                return Err(Problem::bad_file("it is only a mod", remedy).in_file(file));
            }
            None => pack,
        });
        Ok(())
    }
}
