//! Our plain values as Godot's, and back.

use godot::classes::image::Format;
use godot::classes::{AtlasTexture, CanvasTexture, Image, ImageTexture, SpriteFrames, Texture2D};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo};
use spritedoll::bake::Flipbook;
use spritedoll::{Dye, Name, Rect};
use spritedoll_binding::creator::Choice;
use spritedoll_binding::options;

pub(crate) fn name(text: &impl ToString) -> Name {
    Name::new(&text.to_string())
}

pub(crate) fn string_name(name: &Name) -> StringName {
    name.as_str().into()
}

pub(crate) fn texts<'a>(names: impl IntoIterator<Item = &'a Name>) -> PackedStringArray {
    names.into_iter().map(|name| name.as_str().into()).collect()
}

pub(crate) fn names(texts: &PackedStringArray) -> Vec<Name> {
    texts.as_slice().iter().map(name).collect()
}

pub(crate) fn rect2(Rect { x, y, width, height }: Rect) -> Rect2 {
    Rect2::from_components(x as f32, y as f32, width as f32, height as f32)
}

pub(crate) fn our_color(color: Color) -> spritedoll::Color {
    spritedoll::Color::rgb(color.r8(), color.g8(), color.b8())
}

/// From a name, a position in the palette or a colour.
pub(crate) fn dye(value: &Variant) -> Result<Dye, spritedoll_binding::Error> {
    match value.get_type() {
        VariantType::STRING | VariantType::STRING_NAME => Ok(name(value).into()),
        VariantType::COLOR => Ok(our_color(value.to()).into()),
        _ => options::dye_at(value.try_to_relaxed().unwrap_or(f64::NAN)),
    }
}

pub(crate) fn choices(all: impl IntoIterator<Item = Choice>) -> Array<VarDictionary> {
    let described = all.into_iter().map(|Choice { value, label, swatch }| {
        let mut choice = vdict! { "value" => value, "label" => label };
        if let Some([red, green, blue]) = swatch.map(spritedoll::Color::to_array) {
            choice.set("color", Color::from_rgba8(red, green, blue, 255));
        }
        choice
    });
    described.collect()
}

/// A list for the editor of a keyframe. Godot splits it at commas and colons, so names with those
/// have to be typed.
pub(crate) fn hint(choices: &[Choice]) -> PropertyHintInfo {
    let values = choices.iter().map(|choice| choice.value.as_str());
    let listed = Vec::from_iter(values.filter(|it| !it.is_empty() && !it.contains([',', ':'])));
    PropertyHintInfo {
        hint: PropertyHint::ENUM_SUGGESTION,
        hint_string: (&listed.join(",")).into(),
    }
}

/// One of our images as one of Godot's. That cannot be empty, so a picture of nothing is one pixel.
pub fn godot_image(image: &spritedoll::Image) -> Option<Gd<Image>> {
    if image.pixels().is_empty() {
        return Image::create_empty(1, 1, false, Format::RGBA8);
    }
    let (width, height) = (image.width() as i32, image.height() as i32);
    Image::create_from_data(width, height, false, Format::RGBA8, &image.to_rgba().into())
}

pub(crate) fn texture(image: &spritedoll::Image) -> Option<Gd<Texture2D>> {
    let mut image = godot_image(image)?;
    // As Godot does when it imports, or a filtered picture would have a dark fringe.
    image.fix_alpha_edges();
    Some(ImageTexture::create_from_image(&image)?.upcast())
}

pub(crate) fn sprite_frames(flipbook: &Flipbook) -> Option<Gd<SpriteFrames>> {
    let page = |page| ImageTexture::create_from_image(&godot_image(page)?);
    let lit = |(at, colors)| {
        let Some(normals) = flipbook.normal_maps.get::<usize>(at) else {
            return Some(page(colors)?.upcast::<Texture2D>());
        };
        let mut both = CanvasTexture::new_gd();
        both.set_diffuse_texture(&page(colors)?);
        both.set_normal_texture(&page(normals)?);
        Some(both.upcast())
    };
    let pages = flipbook.pages.iter().enumerate().map(lit).collect::<Option<Vec<_>>>()?;
    let mut frames = SpriteFrames::new_gd();
    frames.remove_animation("default");
    for animation in &flipbook.animations {
        let (name, tick) = (&animation.name, animation.steps.iter().map(|it| it.duration).min()?);
        frames.add_animation(name);
        frames.set_animation_loop(name, animation.loops);
        frames.set_animation_speed(name, 1.0 / tick.as_secs_f64());
        for step in &animation.steps {
            let mut texture = AtlasTexture::new_gd();
            texture.set_atlas(&pages[step.page]);
            texture.set_region(rect2(step.region));
            texture.set_margin(rect2(step.margin));
            frames
                .add_frame_ex(name, &texture)
                .duration(step.duration.div_duration_f32(tick))
                .done();
        }
    }
    Some(frames)
}
