//! The art that is made from other art once a pack is valid: filled frames, then displaced ones.

use spritedoll_fill::internal::{Displaced, MOST_BODIES, apply, displace};
use spritedoll_import::Limits;
use spritedoll_model::Pack;
use spritedoll_model::def::{DisplacementMap, Image};

use crate::Problem;
use crate::build::Places;
use crate::manifest::Node;
use crate::tree::Tree;

/// What the manifest asks for.
#[derive(Default)]
pub(crate) struct Additions {
    /// The entries of `moves`.
    pub moves: Vec<Node>,
    /// Where each of its own maps is written. Those of a bundle that it extends follow them.
    pub maps: Vec<Node>,
}

impl Additions {
    /// The pack with all that could be added. The rest is reported.
    pub(crate) fn add_to(
        &self,
        mut pack: Pack,
        tree: &Tree,
        places: &Places,
        problems: &mut Vec<Problem>,
    ) -> Pack {
        let moves = crate::moves::read(&self.moves, &pack, tree, problems);
        if !moves.recipes.is_empty() {
            match pack.edit(|def| *def = apply(&pack, &moves)) {
                Ok(filled) => pack = filled,
                Err(error) => problems.extend(places.problems(&error)),
            }
        }
        if pack.def().maps.is_empty() {
            return pack;
        }
        match displace(&pack) {
            Ok(Displaced { pack: fitted, images, too_varied }) => {
                if let Some((node, item)) = self.maps.first().zip(too_varied.first()) {
                    let message = format!(
                        "item \"{item}\" would need displacing for more than {MOST_BODIES} bodies"
                    );
                    problems.push(node.error(
                        "limit",
                        message,
                        "have its art depend on fewer traits",
                    ));
                }
                let def = fitted.def();
                for ((node, map), made) in self.maps.iter().zip(&def.maps).zip(images) {
                    let made = Vec::from_iter(made.into_iter().map(|at| &def.images[at]));
                    problems.extend(fault(map, &made, node, &tree.reader.limits));
                }
                pack = fitted;
            }
            Err(error) => problems.extend(places.problems(&error)),
        }
        pack
    }
}

/// A map that changes nothing, or that makes an image too large to load.
fn fault(map: &DisplacementMap, made: &[&Image], node: &Node, limits: &Limits) -> Option<Problem> {
    if made.is_empty() {
        let message = format!(
            "\"{}\" wears no other body's art in these slots, so the map does nothing",
            map.value
        );
        let remedy = "give it a `fallback`, and list it in the items' `only`";
        return Some(node.error("missing-art", message, remedy).warning());
    }
    made.iter().find_map(|image| {
        let [width, height] = image.size.map(u64::from);
        let side =
            Limits::check("pixels on a side", width.max(height), "image_side", limits.image_side);
        let bytes =
            Limits::check("bytes", 4 * width * height, "decoded_bytes", limits.decoded_bytes);
        let error = side.and(bytes).err()?;
        Some(node.error(
            "limit",
            format!("\"{}\", displaced: {}", image.file(), error.message()),
            error.remedy(),
        ))
    })
}
