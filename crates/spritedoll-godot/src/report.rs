//! Problems, in Godot's own output. These calls name the script's line, where gdext's macros name ours.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::Mutex;

use godot::global::{push_error, push_warning};
use godot::prelude::*;

pub(crate) fn error(subject: &str, problem: impl Display) {
    push_error(&[format!("{subject}: {problem}").to_variant()]);
}

pub(crate) fn warning(subject: &str, problem: impl Display) {
    push_warning(&[format!("{subject}: {problem}").to_variant()]);
}

/// For what a crowd would say again on every frame.
pub(crate) fn error_once(problem: impl Display) {
    is_new(&problem).then(|| error("spritedoll", problem));
}

pub(crate) fn warning_once(problem: impl Display) {
    is_new(&problem).then(|| warning("spritedoll", problem));
}

fn is_new(problem: &impl Display) -> bool {
    static TOLD: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    TOLD.lock().is_ok_and(|mut told| told.insert(problem.to_string()))
}

/// A node, as a user would look for it.
pub(crate) fn node_title(node: &Node) -> String {
    match node.get_name() {
        name if name.is_empty() => node.get_class().to_string(),
        name => format!("{} \"{name}\"", node.get_class()),
    }
}
