//! The last pass, once a pack is valid: adds filled frames, then displaced ones.

use spritedoll_import::Limits;
use spritedoll_manifest::Node;
use spritedoll_model::def::{DisplacementMap, Image};
use spritedoll_model::{Pack, limits};
use spritedoll_reuse::internal::{Displaced, apply, displace};

use crate::files::Tree;
use crate::log::Log;
use crate::moves::read_moves;

/// The pack with all that could be added. `maps` says where each of the manifest's own is written.
pub(crate) fn add_reused_art(
    mut pack: Pack,
    manifest: &Node,
    maps: &[Node],
    tree: &Tree,
    log: &Log,
) -> Pack {
    let mut problems = Vec::new();
    let moves = read_moves(manifest.list("moves"), &pack, tree, &mut problems);
    problems.into_iter().for_each(|problem| log.add(problem));
    if !moves.recipes.is_empty() {
        let filled = pack.edit(|def| *def = apply(&pack, &moves));
        pack = filled.inspect_err(|error| log.invalid(error)).unwrap_or(pack);
    }
    let displaced = (!pack.def().maps.is_empty()).then(|| displace(&pack));
    let displaced = displaced.and_then(|it| it.inspect_err(|error| log.invalid(error)).ok());
    let Some(Displaced { pack, images, too_varied }) = displaced else { return pack };
    if let Some((node, item)) = maps.first().zip(too_varied.first()) {
        let most = limits::BODIES;
        let message = format!("item \"{item}\" would need displacing for more than {most} bodies");
        log.error(node, "limit", message, "have its art depend on fewer traits");
    }
    for ((node, map), made) in maps.iter().zip(&pack.def().maps).zip(images) {
        let made = Vec::from_iter(made.into_iter().map(|at| &pack.def().images[at]));
        check_map(map, &made, node, &tree.reader.limits, log);
    }
    pack
}

/// Reports a map that changes nothing, or that makes an image too large to load.
fn check_map(map: &DisplacementMap, made: &[&Image], node: &Node, limits: &Limits, log: &Log) {
    if made.is_empty() {
        let value = &map.value;
        let fault = "wears no other body's art in these slots";
        let message = format!("\"{value}\" {fault}, so the map does nothing");
        let remedy = "give it a `fallback`, and list it in the items' `only`";
        log.warn(node, "missing-art", message, remedy);
    }
    let too_large = |it: &Image| limits.check_image(it.size[0].into(), it.size[1].into()).err();
    if let Some((image, problem)) = made.iter().find_map(|it| Some((it, too_large(it)?))) {
        let message = format!("\"{}\", displaced: {}", image.file(), problem.message);
        log.error(node, problem.code, message, problem.remedy);
    }
}
