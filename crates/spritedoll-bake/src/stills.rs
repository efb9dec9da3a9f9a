//! Single pictures: a character's portrait, and an item's icon.

use spritedoll_kernels::Image;
use spritedoll_model::{Figure, Layers, Name};
use spritedoll_render::internal::{Sitting, sitting_image};
use spritedoll_resolve::Character;

use crate::{BakeError, Baker, Result};

impl Baker {
    /// A character in the pack's portrait pose and crop, without its shadow. The first action and the
    /// first direction that were asked for take the place of the pack's.
    pub fn portrait(&mut self, character: &Character) -> Result<Image> {
        let (pack, usual) = (&self.pack, &self.pack.def().portrait);
        let action = self.actions.first().or(usual.action.as_ref()).or(pack.default_action());
        let clip = match (self.actions.is_empty(), action.ok_or(BakeError::NoActions)?) {
            (true, action) => pack.clip(action)?,
            (false, action) => character.clip(pack, action)?,
        };
        let direction = self.directions.first().or(usual.direction.as_ref());
        let pose = pack.pose_of(clip, direction.unwrap_or(pack.direction_toward([0.0, 1.0])))?;
        let frame = if self.actions.is_empty() { usual.frame } else { 0 };
        let pose = pose.with_frame(frame).with_expression(pack, &self.expression)?;
        let sitting = Sitting { effects: self.effects, is_whole: false, room: self.portrait_room };
        Ok(for_a_file(sitting_image(&mut self.renderer, pack, character, &pose, sitting)?))
    }

    /// An item by itself, trimmed, for this character's body and in the dyes that it would be worn in.
    pub fn icon(&mut self, character: &Character, item: impl Into<Name>) -> Result<Image> {
        let mut layers = Layers::new();
        character.icon_layers(&self.pack, item, &mut layers)?;
        let figure = Figure::new(&self.pack, &layers, &self.effects);
        let rect = self.renderer.bounds(&figure)?;
        Ok(for_a_file(self.renderer.image(&figure, rect)?))
    }
}

/// An image file cannot be empty, so a picture of nothing is one clear pixel.
fn for_a_file(image: Image) -> Image {
    if image.pixels().is_empty() { Image::new(1, 1) } else { image }
}
