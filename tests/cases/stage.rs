//! What the cases share.

use spritedoll::prelude::*;
use spritedoll::{Image, Layer, Method, Placement, Pose};
use std::time::Duration;

pub(crate) const METHODS: [Method; 3] = [Method::Reference, Method::Direct, Method::Atlas];
pub(crate) const RED: u32 = 0xFFFF_0000;
pub(crate) const GREEN: u32 = 0xFF00_FF00;
pub(crate) const BLUE: u32 = 0xFF00_00FF;
pub(crate) const WHITE: u32 = 0xFFFF_FFFF;
pub(crate) const BLACK: u32 = 0xFF00_0000;

pub(crate) fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

pub(crate) fn wearing(pack: &Pack, items: &[&str]) -> Character {
    let mut character = Character::new();
    for &item in items {
        character.wear(pack, item).unwrap();
    }
    character
}

pub(crate) fn walk(pack: &Pack, direction: &str, frame: u16) -> Pose {
    pack.pose("walk", direction).unwrap().with_frame(frame)
}

pub(crate) fn layers(pack: &Pack, character: &Character, pose: &Pose) -> Layers {
    let mut layers = Layers::new();
    character.layers(pack, pose, &mut layers);
    layers
}

/// The image of each layer, back to front.
pub(crate) fn paths(pack: &Pack, layers: &[Layer]) -> Vec<String> {
    layers
        .iter()
        .map(|layer| pack.images_of(layer.sheet()).next().unwrap().path.to_string())
        .collect()
}

pub(crate) fn shown(pack: &Pack, character: &Character, pose: &Pose) -> Vec<String> {
    paths(pack, &layers(pack, character, pose))
}

/// A frame of one character, facing down.
pub(crate) fn alone(pack: &Pack, character: &Character, view: View, placement: Placement) -> Frame {
    let mut frame = Frame::new();
    frame.begin(view);
    frame.push(pack, placement, |layers| character.layers(pack, &walk(pack, "down", 0), layers));
    frame
}

pub(crate) fn render(renderer: &mut Renderer, frame: &Frame) -> Image {
    let [width, height] = frame.view().size();
    let mut image = Image::new(width, height);
    renderer.draw(frame, &mut image.surface()).unwrap();
    image
}

pub(crate) fn renderer(method: Method) -> Renderer {
    Renderer::new()
        .with_method(method)
        .with_atlas(spritedoll::atlas::AtlasOptions::new().with_page_size(128))
}

/// The picture, once all three ways to draw agree on it.
pub(crate) fn picture(frame: &Frame) -> Image {
    let [reference, direct, atlas] = METHODS.map(|method| render(&mut renderer(method), frame));
    assert_eq!(direct.pixels(), reference.pixels(), "direct");
    assert_eq!(atlas.pixels(), reference.pixels(), "atlas");
    reference
}

/// The picture of a character whose origin is the top left of the view.
pub(crate) fn pixels(pack: &Pack, character: &Character, [width, height]: [u32; 2]) -> Vec<u32> {
    picture(&alone(pack, character, View::new(width, height), Placement::at([0, 0])))
        .pixels()
        .to_vec()
}
