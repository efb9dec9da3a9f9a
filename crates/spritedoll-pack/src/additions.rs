//! The art that is made from other art once a pack is valid: filled frames, then displaced ones.

use spritedoll_fill::internal::{Displacement, apply, displace};
use spritedoll_import::Limits;
use spritedoll_model::Pack;

use crate::Problem;
use crate::build::Places;
use crate::manifest::Node;
use crate::tree::Tree;

/// What the manifest asks for.
#[derive(Default)]
pub(crate) struct Additions {
    /// The entries of `moves`.
    pub moves: Vec<Node>,
    pub maps: Vec<(Displacement, Node)>,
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
        for (displacement, node) in &self.maps {
            match displace(&pack, displacement) {
                Ok(fitted) => {
                    problems.extend(fault(&pack, &fitted, displacement, node, &tree.reader.limits));
                    pack = fitted;
                }
                Err(error) => problems.extend(places.problems(&error)),
            }
        }
        pack
    }
}

/// A map that changes nothing, or that makes an image too large to load.
fn fault(
    before: &Pack,
    after: &Pack,
    displacement: &Displacement,
    node: &Node,
    limits: &Limits,
) -> Option<Problem> {
    let made = &after.def().images[before.def().images.len()..];
    if made.is_empty() && !displacement.map.is_empty() && !displacement.slots.is_empty() {
        let message = format!(
            "\"{}\" wears no other body's art in these slots, so the map does nothing",
            displacement.value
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
