//! What the townsfolk's eyelids and mouths show when they are not at rest.

use image::RgbaImage;

use crate::poses::ACTIONS;
use crate::rig::Figure;
use crate::wardrobe::{FLESH, lay_out};

/// Every head has its eyes in the same place.
const EYELIDS: [&str; 3] = ["blink", "glad", "frown"];
/// A muzzle has its mouth further out.
const MOUTHS: [&str; 2] = ["mouth-open", "grin"];

pub(crate) fn sheets() -> Vec<(String, RgbaImage)> {
    let mut sheets = Vec::new();
    for species in ["human", "fox"] {
        let eyelids = EYELIDS.map(|item| (item, item.to_owned()));
        let mouths = MOUTHS.map(|item| (item, format!("{species}-{item}")));
        for (item, map) in eyelids.into_iter().chain(mouths) {
            for (action, poses) in ACTIONS {
                let sheet = lay_out(poses, |pose| {
                    let mut face =
                        Figure { pose, gender: "", inks: FLESH, pixels: Default::default() };
                    face.on_head(&map);
                    face
                });
                sheets.push((format!("town/faces/{species}-{item}-{action}.png"), sheet));
            }
        }
    }
    sheets
}
