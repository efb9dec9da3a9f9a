//! Text resources, scenes and scripts for Godot 4 and Godot 3.

pub(super) mod edits;
mod events;
pub(super) mod flipbook;
mod frames;
mod layers;
mod player;
mod scene;
mod sockets;
mod syntax;
mod y_sorted;

use std::collections::HashSet;

use layers::Animations;
use scene::{Properties, Scene, property};
use spritedoll_model::LightMap;
use spritedoll_resolve::Outfit;
use syntax::{Syntax, quoted};

use super::steps::{Animation, animations};
use super::{BakedFile, Engine, Files, unique_stem};
use crate::layers::file_stem;
use crate::sheet::page_name;
use crate::{LayerSheet, Result, Sheet, map_name};

/// Godot 3 blurs a texture unless its import settings say otherwise. The editor adds the rest.
const SHARP_IMPORT: &str = "[remap]\n\nimporter=\"texture\"\ntype=\"StreamTexture\"\n\n[params]\n\n\
    compress/mode=0\nflags/repeat=0\nflags/filter=false\nflags/mipmaps=false\ndetect_3d=false\n";

/// A scene of one animated sprite, which starts on the animation at `first`.
pub(super) fn whole(engine: Engine, sheet: &Sheet, name: &str, first: usize) -> Files {
    let (syntax, animations) = (Syntax::of(engine), named_for_godot(sheet)?);
    let files = resources(syntax, sheet, &animations, name, None)?;
    let (mut scene, shown) = (Scene::new(syntax, name), &animations[first].name);
    let mut properties = showing(&mut scene, name, shown);
    properties.push(syntax.pick(property("autoplay", quoted(shown)), property("playing", true)));
    add_root(&mut scene, syntax.sprite_class(), properties);
    if syntax == Syntax::Godot4 {
        events::add_for_sprite(&mut scene, &animations);
        sockets::add(&mut scene, sheet, &animations);
    }
    Ok([files, scene.into_files()].concat())
}

/// A scene of one sprite for each layer, and a player that keeps them in step. The `timeline` has
/// the actions as the character plays them.
pub(super) fn layered(
    engine: Engine,
    outfit: &Outfit,
    timeline: &Sheet,
    sheets: &[LayerSheet],
    name: &str,
    first: usize,
) -> Files {
    let (syntax, animations) = (Syntax::of(engine), named_for_godot(timeline)?);
    let (mut scene, shown) = (Scene::new(syntax, name), &animations[first]);
    add_root(&mut scene, "Node2D", Vec::new());
    let sprites = layers::sprites(outfit, sheets);
    let files = if syntax == Syntax::Godot4 {
        let drawn = named_for_godot(&sheets[0].sheet)?;
        let files = layers::add(
            &mut scene,
            &sprites,
            Animations { played: &animations, drawn: &drawn },
            shown,
        )?;
        let tracks = |it: &Animation| [layers::track(it)].into_iter().chain(events::track(it));
        player::add(&mut scene, &animations, shown, |it| Ok(tracks(it).collect()))?;
        events::add_for_player(&mut scene, &animations);
        sockets::add(&mut scene, timeline, &animations);
        files
    } else {
        y_sorted::add(&mut scene, &sprites, &animations, shown)?
    };
    Ok([files, scene.into_files()].concat())
}

fn add_root(scene: &mut Scene<'_>, class: &str, properties: Properties) {
    let sharp = scene.syntax.pick(vec![property("texture_filter", 1)], Vec::new());
    scene.node(None, &file_stem(scene.stem, "character"), class, [sharp, properties].concat());
}

/// The properties of a sprite that shows an animation of the frames in `STEM.tres`.
fn showing(scene: &mut Scene<'_>, stem: &str, animation: &str) -> Properties {
    let frames = scene.external("SpriteFrames", &format!("{stem}.tres"));
    let animation = scene.syntax.name(animation);
    vec![property(scene.syntax.frames_property(), frames), property("animation", animation)]
}

/// What goes with a sheet: its frames, and for Godot 3 how to import each page.
fn resources(
    syntax: Syntax,
    sheet: &Sheet,
    animations: &[Animation],
    stem: &str,
    layer: Option<frames::OfLayer>,
) -> Files {
    let mut pages = Vec::from_iter((0..sheet.pages.len()).map(|page| page_name(stem, page, "png")));
    let with_normals = &pages[..sheet.map_pages(LightMap::Normal).len()];
    pages.extend(Vec::from_iter(with_normals.iter().map(|it| map_name(it, LightMap::Normal))));
    let frames = frames::write(syntax, sheet, animations, &pages, layer)?;
    let imports = syntax.pick(&[][..], &pages).iter();
    let imports = imports.map(|page| BakedFile::new(format!("{page}.import"), SHARP_IMPORT));
    Ok(imports.chain([BakedFile::new(format!("{stem}.tres"), frames)]).collect())
}

/// Godot keeps some marks out of an animation's name.
fn named_for_godot(sheet: &Sheet) -> Result<Vec<Animation>> {
    let (mut all, mut taken) = (animations(sheet)?, HashSet::new());
    for animation in &mut all {
        let is_barred = |it: char| it.is_control() || "/:,[".contains(it);
        animation.name = unique_stem(animation.name.replace(is_barred, "_"), &mut taken);
    }
    Ok(all)
}

/// A dictionary of a value for each step of each animation. It leaves out those that have none.
fn by_step(
    animations: &[Animation],
    value: impl Fn(&Animation, usize) -> Option<String>,
    otherwise: &str,
) -> String {
    syntax::dictionary(animations.iter().filter_map(|animation| {
        let row = Vec::from_iter((0..animation.steps.len()).map(|step| value(animation, step)));
        let values = row.iter().map(|it| it.as_deref().unwrap_or(otherwise));
        row.iter().any(Option::is_some).then(|| property(&animation.name, syntax::array(values)))
    }))
}
