//! Problems, in Godot's own output. These calls name the script's line, where gdext's macros name ours.

use std::fmt::Display;

use godot::global::{push_error, push_warning};
use godot::prelude::*;

pub(crate) fn error(subject: &str, problem: impl Display) {
    push_error(&[format!("{subject}: {problem}").to_variant()]);
}

pub(crate) fn warning(subject: &str, problem: impl Display) {
    push_warning(&[format!("{subject}: {problem}").to_variant()]);
}

/// A node, as a user would look for it.
pub(crate) fn node_title(node: &Node) -> String {
    match node.get_name() {
        name if name.is_empty() => node.get_class().to_string(),
        name => format!("{} \"{name}\"", node.get_class()),
    }
}
