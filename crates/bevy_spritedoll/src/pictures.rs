use crate::draw::Atlas;
use crate::texture::texture;
use crate::{Doll, DollPack};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use spritedoll::PictureError;

/// Makes portraits and item icons as images, for Bevy's UI. Each call makes a new image, which
/// lives as long as its handle; until the pack has loaded, the answer is [`PictureError::Pending`].
#[derive(SystemParam)]
pub struct DollPictures<'w> {
    atlas: ResMut<'w, Atlas>,
    packs: Res<'w, Assets<DollPack>>,
    images: ResMut<'w, Assets<Image>>,
}

impl DollPictures<'_> {
    /// A doll in its pack's portrait pose and crop.
    pub fn portrait(&mut self, doll: &Doll) -> Result<Handle<Image>, PictureError> {
        let pack = self.packs.get(&doll.pack).ok_or(PictureError::Pending)?;
        let picture = self.atlas.renderer.portrait(pack, doll)?;
        Ok(self.add(&picture))
    }

    /// An item by itself, as a doll would wear it.
    pub fn icon(
        &mut self,
        doll: &Doll,
        item: impl Into<spritedoll::Name>,
    ) -> Result<Handle<Image>, PictureError> {
        let pack = self.packs.get(&doll.pack).ok_or(PictureError::Pending)?;
        let picture = self.atlas.renderer.icon(pack, doll, item)?;
        Ok(self.add(&picture))
    }

    fn add(&mut self, picture: &spritedoll::Image) -> Handle<Image> {
        self.images.add(match picture.pixels() {
            // A texture cannot be empty.
            [] => texture([1, 1], vec![0; 4]),
            _ => texture([picture.width(), picture.height()], picture.to_rgba()),
        })
    }
}
