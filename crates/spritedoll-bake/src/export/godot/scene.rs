//! A scene's file, as it is written.

use super::syntax::{Syntax, dictionary, quoted};
use crate::export::BakedFile;

/// The property by which a script, and a later bake, know a bake's nodes and frames.
pub(super) const METADATA: &str = "metadata/spritedoll";

/// Keys, each with a value as Godot spells it.
pub(super) type Properties = Vec<(String, String)>;

pub(super) fn property(key: &str, value: impl ToString) -> (String, String) {
    (key.to_owned(), value.to_string())
}

/// A node's metadata: the name that it was baked with, and whatever else its script needs.
pub(super) fn metadata(name: &str, more: Properties) -> (String, String) {
    property(METADATA, dictionary([property("name", quoted(name))].into_iter().chain(more)))
}

pub(super) struct Scene<'a> {
    pub syntax: Syntax,
    pub stem: &'a str,
    externals: Vec<String>,
    internals: Vec<String>,
    nodes: Vec<String>,
    scripts: Vec<BakedFile>,
}

impl<'a> Scene<'a> {
    pub(super) fn new(syntax: Syntax, stem: &'a str) -> Self {
        let (externals, internals, nodes, scripts) = Default::default();
        Self { syntax, stem, externals, internals, nodes, scripts }
    }

    /// Gives the value that refers to a file.
    pub(super) fn external(&mut self, class: &str, file: &str) -> String {
        self.externals.push(self.syntax.external(class, file, self.externals.len() + 1));
        self.syntax.reference("Ext", self.externals.len())
    }

    /// Gives the value that refers to a resource within the scene.
    pub(super) fn internal(&mut self, class: &str, properties: Properties) -> String {
        let heading = self.syntax.internal(class, self.internals.len() + 1);
        self.internals.push(heading + &lines(properties));
        self.syntax.reference("Sub", self.internals.len())
    }

    /// Puts a node's script beside the scene, and gives the property that attaches it.
    pub(super) fn script(&mut self, node: &str, code: &str) -> (String, String) {
        let file = script_name(self.stem, node);
        let script = property("script", self.external("Script", &file));
        self.scripts.push(BakedFile::new(file, code.replace("\r\n", "\n")));
        script
    }

    /// The root has no parent, and is itself the parent `.`.
    pub(super) fn node(&mut self, parent: Option<&str>, name: &str, class: &str, own: Properties) {
        let parent = parent.map_or(String::new(), |parent| format!(" parent={}", quoted(parent)));
        let heading = format!("[node name={} type=\"{class}\"{parent}]\n", quoted(name));
        self.nodes.push(heading + &lines(own));
    }

    /// The scripts, and then the scene.
    pub(super) fn into_files(self) -> Vec<BakedFile> {
        let steps = self.externals.len() + self.internals.len() + 1;
        let heading = format!("[gd_scene load_steps={steps} format={}]\n", self.syntax.format());
        let sections = [vec![heading, self.externals.concat()], self.internals, self.nodes];
        let scene = BakedFile::new(format!("{}.tscn", self.stem), sections.concat().join("\n"));
        [self.scripts, vec![scene]].concat()
    }
}

/// Not `hero.gd`, which is what the editor calls a script that the user puts on the root.
pub(super) fn script_name(stem: &str, node: &str) -> String {
    format!("{stem}.{}.gd", node.to_lowercase())
}

fn lines(properties: Properties) -> String {
    properties.iter().map(|(key, value)| format!("{key} = {value}\n")).collect()
}
