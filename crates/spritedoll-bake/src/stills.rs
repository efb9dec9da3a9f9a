//! Single pictures: a character's portrait, and an item's icon.

use spritedoll_kernels::Image;
use spritedoll_model::internal::split_ground;
use spritedoll_model::{Figure, Layer, Layers, Name, Rect};
use spritedoll_resolve::Character;

use crate::{BakeError, Baker};

impl Baker {
    /// A character in the pack's portrait pose and crop, without its shadow. The first action and the
    /// first direction that were asked for take the place of the pack's.
    pub fn portrait(&mut self, character: &Character) -> Result<Image, BakeError> {
        let (pack, mut layers) = (&self.pack, Layers::new());
        let usual = &pack.def().portrait;
        let action = self.actions.first().or(usual.action.as_ref()).or(pack.default_action());
        let clip = match (self.actions.is_empty(), action.ok_or(BakeError::NoActions)?) {
            (true, action) => pack.clip(action)?,
            (false, action) => character.clip(pack, action)?,
        };
        let direction = self.directions.first().or(usual.direction.as_ref());
        let pose = pack.pose_of(clip, direction.unwrap_or(pack.direction_toward([0.0, 1.0])))?;
        let frame = if self.actions.is_empty() { usual.frame } else { 0 };
        character.outfit(pack).layers(&pose.with_frame(frame), &mut layers);
        let (grounded, crop) = (split_ground(&mut layers), usual.rect);
        self.still(&layers[grounded..], crop)
    }

    /// An item by itself, trimmed, for this character's body and in the dyes that it would be worn in.
    pub fn icon(
        &mut self,
        character: &Character,
        item: impl Into<Name>,
    ) -> Result<Image, BakeError> {
        let mut layers = Layers::new();
        character.icon_layers(&self.pack, item, &mut layers)?;
        self.still(&layers, None)
    }

    /// Where nothing is drawn it is one clear pixel, since an image file cannot be empty.
    fn still(&mut self, layers: &[Layer], crop: Option<Rect>) -> Result<Image, BakeError> {
        let figure = Figure::new(&self.pack, layers, &self.effects);
        let rect = crop.map_or_else(|| self.renderer.bounds(&figure), Ok)?;
        Ok(self
            .renderer
            .image(&figure, if rect.is_empty() { Rect::new(0, 0, 1, 1) } else { rect })?)
    }
}
