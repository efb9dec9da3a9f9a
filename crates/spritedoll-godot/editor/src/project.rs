//! The project's folder: what packs may read of it, and their problems in its own terms.

use std::path::{Component, Path, PathBuf};

use godot::classes::ProjectSettings;
use godot::global::{push_error, push_warning};
use godot::prelude::*;
use spritedoll::Problem;
use spritedoll_pack::Loader;

/// Folders outside the project that packs may read.
const ART_FOLDERS: &str = "spritedoll/packs/art_folders";
/// More would bury everything else in the Output panel.
const MOST_TOLD: usize = 20;

pub(crate) fn add_settings() {
    let (mut settings, none) =
        (ProjectSettings::singleton(), PackedStringArray::new().to_variant());
    if !settings.has_setting(ART_FOLDERS) {
        settings.set_setting(ART_FOLDERS, &none);
    }
    settings.set_initial_value(ART_FOLDERS, &none);
    settings.set_as_basic(ART_FOLDERS, true);
    settings.set_restart_if_changed(ART_FOLDERS, true);
}

/// Where a path such as `res://art` is on the disk.
pub(crate) fn on_disk(path: &GString) -> PathBuf {
    ProjectSettings::singleton().globalize_path(path).to_string().into()
}

/// A path on the disk as `res://…`, if it is in the project.
pub(crate) fn in_project(path: &str) -> GString {
    let mut plain = PathBuf::new();
    for part in Path::new(path).components() {
        if part != Component::ParentDir || !plain.pop() {
            plain.push(part);
        }
    }
    ProjectSettings::singleton().localize_path(&*plain.to_string_lossy())
}

/// It may read the whole project, and the folders that the project's settings add.
pub(crate) fn loader(path: &Path) -> Loader {
    let project = on_disk(&"res://".into());
    let others = ProjectSettings::singleton().get_setting(ART_FOLDERS);
    let others = others.try_to::<PackedStringArray>().unwrap_or_default();
    let others = others.as_slice().iter().map(|folder| project.join(on_disk(folder)));
    others.fold(Loader::new(path).with_root(&project), Loader::with_root)
}

pub(crate) fn described(problem: &Problem) -> String {
    let mut problem = problem.clone();
    if !problem.file.is_empty() {
        problem.file = in_project(&problem.file).to_string();
    }
    if problem.code == "outside-roots" {
        problem.remedy = format!(
            "move it into the project, or add its folder to the project setting {ART_FOLDERS}"
        );
    }
    problem.to_string()
}

/// Puts problems in Godot's output, each with its file.
pub(crate) fn report(problems: &[Problem]) {
    let (errors, warnings): (Vec<_>, Vec<_>) = problems.iter().partition(|it| it.is_error());
    for (group, push) in [(errors, push_error as fn(&[Variant])), (warnings, push_warning)] {
        group.iter().take(MOST_TOLD).for_each(|it| push(&[described(it).to_variant()]));
        if let more @ 1.. = group.len().saturating_sub(MOST_TOLD) {
            let remedy = "select the pack and press Check to see them all";
            push(&[format!("spritedoll: there are {more} more; {remedy}").to_variant()]);
        }
    }
}
