use crate::draw::Atlas;
use crate::{Doll, DollPack};
use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use spritedoll::PictureError;
use wgpu_types::{Extent3d, TextureDimension, TextureFormat};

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

pub(crate) fn texture([width, height]: [u32; 2], rgba: Vec<u8>) -> Image {
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    let image = Image::new(
        size,
        TextureDimension::D2,
        rgba,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::all(),
    );
    Image { sampler: ImageSampler::nearest(), ..image }
}
