//! Text resources and scenes for Godot 4 and Godot 3.

pub(super) mod edits;
mod frames;
mod player;
mod syntax;

use std::collections::HashSet;
use std::fmt::Write;

use syntax::{Syntax, quoted};

use super::steps::{Animation, animations};
use super::{BakedFile, Engine, images, unique};
use crate::layers::file_stem;
use crate::sheet::page_name;
use crate::{LayerSheet, Result, Sheet};

type Files = Result<Vec<BakedFile>>;

/// Godot 3 blurs a texture unless its import settings say otherwise. The editor adds the rest.
const SHARP_IMPORT: &str = "[remap]\n\nimporter=\"texture\"\ntype=\"StreamTexture\"\n\n[params]\n\n\
    compress/mode=0\nflags/repeat=0\nflags/filter=false\nflags/mipmaps=false\ndetect_3d=false\n";

/// A scene of one animated sprite, which starts on the animation at `first`.
pub(super) fn whole(engine: Engine, sheet: &Sheet, name: &str, first: usize) -> Files {
    let (syntax, animations) = (Syntax::of(engine), named_for_godot(sheet)?);
    let mut files = resources(syntax, sheet, &animations, name)?;
    let shown = &animations[first].name;
    let scene = format!(
        "[gd_scene load_steps=2 format={}]\n\n{}\n[node name={} type=\"{}\"]\n{}{} = {}\nanimation = {}\n{}\n",
        syntax.format(),
        syntax.external("SpriteFrames", &format!("{name}.tres"), 1),
        quoted(&file_stem(name, "character")),
        syntax.pick("AnimatedSprite2D", "AnimatedSprite"),
        syntax.pick("texture_filter = 1\n", ""),
        syntax.pick("sprite_frames", "frames"),
        syntax.reference("Ext", 1),
        syntax.name(shown),
        syntax.pick(format!("autoplay = {}", quoted(shown)), "playing = true".to_owned()),
    );
    files.push(BakedFile::new(format!("{name}.tscn"), scene));
    Ok(files)
}

/// A scene of one sprite for each layer, and a player that keeps them in step and in order.
pub(super) fn layered(engine: Engine, layers: &[LayerSheet], name: &str, first: usize) -> Files {
    let (syntax, animations) = (Syntax::of(engine), named_for_godot(&layers[0].sheet)?);
    let mut taken = HashSet::new();
    let nodes = layers.iter().map(|it| file_stem(&format!("{} {}", it.slot, it.layer), "layer"));
    let nodes = Vec::from_iter(nodes.map(|node| unique(node, &mut taken)));
    let (mut files, mut externals, mut sprites) = (Vec::new(), String::new(), String::new());
    for ((layer, node), id) in layers.iter().zip(&nodes).zip(1..) {
        let stem = format!("{name}-{node}");
        files.extend(resources(syntax, &layer.sheet, &animations, &stem)?);
        files.extend(images(&layer.sheet, &stem)?);
        externals += &syntax.external("SpriteFrames", &format!("{stem}.tres"), id);
        let order = layer.sheet.frames[animations[first].steps[0].0].order.unwrap_or(0);
        _ = write!(
            sprites,
            "[node name={} type=\"{}\" parent=\"Layers\"]\nposition = {}\n{} = {}\nanimation = {}\noffset = {}\n\n",
            quoted(node),
            syntax.pick("AnimatedSprite2D", "AnimatedSprite"),
            player::position(order),
            syntax.pick("sprite_frames", "frames"),
            syntax.reference("Ext", id),
            syntax.name(&animations[first].name),
            player::offset(order),
        );
    }
    let (resources, properties) = player::write(syntax, layers, &nodes, &animations)?;
    let scene = format!(
        "[gd_scene load_steps={} format={}]\n\n{externals}\n{resources}\
         [node name={} type=\"Node2D\"]\n{}\n[node name=\"Layers\" {}\n\n{sprites}\
         [node name=\"AnimationPlayer\" type=\"AnimationPlayer\" parent=\".\"]\n{properties}autoplay = {}\n",
        layers.len() + animations.len() + syntax.pick(2, 1),
        syntax.format(),
        quoted(&file_stem(name, "character")),
        syntax.pick("texture_filter = 1\n", ""),
        syntax.pick(
            "type=\"Node2D\" parent=\".\"]\ny_sort_enabled = true",
            "type=\"YSort\" parent=\".\"]"
        ),
        quoted(&animations[first].name),
    );
    files.push(BakedFile::new(format!("{name}.tscn"), scene));
    Ok(files)
}

/// What goes with a sheet: its frames, and for Godot 3 how to import each page.
fn resources(syntax: Syntax, sheet: &Sheet, animations: &[Animation], stem: &str) -> Files {
    let pages = Vec::from_iter((0..sheet.pages.len()).map(|page| page_name(stem, page, "png")));
    let frames =
        BakedFile::new(format!("{stem}.tres"), frames::write(syntax, sheet, animations, &pages)?);
    let imports = syntax.pick(&[][..], &pages).iter();
    let imports = imports.map(|page| BakedFile::new(format!("{page}.import"), SHARP_IMPORT));
    Ok(imports.chain([frames]).collect())
}

/// Godot keeps some marks out of an animation's name.
fn named_for_godot(sheet: &Sheet) -> Result<Vec<Animation>> {
    let (mut all, mut taken) = (animations(sheet)?, HashSet::new());
    for animation in &mut all {
        let is_barred = |it: char| it.is_control() || "/:,[".contains(it);
        animation.name = unique(animation.name.replace(is_barred, "_"), &mut taken);
    }
    Ok(all)
}
