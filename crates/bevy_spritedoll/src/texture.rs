use bevy::asset::RenderAssetUsages;
use bevy::image::{Image, ImageSampler};
use wgpu_types::{Extent3d, TextureDimension, TextureFormat};

pub(crate) fn texture([width, height]: [u32; 2], rgba: Vec<u8>) -> Image {
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::all());
    let image = Image::new(size, TextureDimension::D2, rgba, format, usage);
    Image { sampler: ImageSampler::nearest(), ..image }
}
