//! Portraits, still or alive.

use crate::pictures::{check_size, image_with_ground};
use crate::resize::{fitted, fitted_size};
use crate::{PictureError, Renderer};
use spritedoll_kernels::Image;
use spritedoll_model::internal::{PackExt, PoseExt, split_ground};
use spritedoll_model::{Effects, Figure, Kind, Layers, Pack, Pose, UnknownName};
use spritedoll_resolve::Character;

/// How a portrait is taken.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sitting {
    /// What is done to the figure.
    pub effects: Effects,
    /// Whether it shows all of the figure and its shadow, in place of the pack's crop.
    pub is_whole: bool,
    /// The width and height to scale it smoothly to fit within.
    pub room: Option<[u32; 2]>,
}

impl Renderer {
    /// A character in the pack's portrait pose and crop, without its shadow.
    pub fn portrait(&mut self, pack: &Pack, character: &Character) -> Result<Image, PictureError> {
        let pose =
            pack.portrait_pose().ok_or_else(|| UnknownName::new(Kind::Action, "idle", []))?;
        self.portrait_in(pack, character, &pose, None)
    }

    /// A portrait in any pose, such as one with a face that blinks and talks.
    ///
    /// Given a width and a height, it is scaled smoothly to the largest size that fits within them.
    pub fn portrait_in(
        &mut self,
        pack: &Pack,
        character: &Character,
        pose: &Pose,
        room: Option<[u32; 2]>,
    ) -> Result<Image, PictureError> {
        sitting_image(self, pack, character, pose, Sitting { room, ..Sitting::default() })
    }
}

/// As [`Renderer::portrait_in`], with every choice.
pub fn sitting_image(
    renderer: &mut Renderer,
    pack: &Pack,
    character: &Character,
    pose: &Pose,
    Sitting { effects, is_whole, room }: Sitting,
) -> Result<Image, PictureError> {
    let outfit = character.outfit(pack);
    let mut picture = |pose: &Pose, rect| {
        let mut layers = Layers::new();
        outfit.layers(pose, &mut layers);
        let first = if is_whole { 0 } else { split_ground(&mut layers) };
        image_with_ground(renderer, &Figure::new(pack, &layers[first..], &effects), rect)
    };
    let crop = outfit.portrait_crop().filter(|_| !is_whole);
    let mut rect = crop.unwrap_or_default();
    if crop.is_none() {
        // It has room for every step, or else a blink could move the whole picture.
        for face in pose.face_key().on_every_step(&pack.compiled().faces) {
            rect = rect.union(picture(&pose.clone().with_face_key(face), None)?.1);
        }
    }
    let (image, _) = picture(pose, Some(rect))?;
    let Some(room) = room else { return Ok(image) };
    check_size(fitted_size([rect.width, rect.height], room))?;
    Ok(fitted(&image, room))
}
