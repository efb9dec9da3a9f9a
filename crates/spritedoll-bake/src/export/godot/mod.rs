//! Text resources and scenes for Godot 4 and Godot 3.

pub(super) mod edits;
pub(super) mod flipbook;
mod frames;
mod player;
mod syntax;

use std::collections::HashSet;

use syntax::{Syntax, quoted};

use super::steps::{Animation, animations};
use super::{BakedFile, Engine, Files, images, unique_stem};
use crate::layers::file_stem;
use crate::sheet::page_name;
use crate::{LayerSheet, Result, Sheet};

const SHARP: &str = "texture_filter = 1\n";
/// Godot 3 blurs a texture unless its import settings say otherwise. The editor adds the rest.
const SHARP_IMPORT: &str = "[remap]\n\nimporter=\"texture\"\ntype=\"StreamTexture\"\n\n[params]\n\n\
    compress/mode=0\nflags/repeat=0\nflags/filter=false\nflags/mipmaps=false\ndetect_3d=false\n";

/// A scene of one animated sprite, which starts on the animation at `first`.
pub(super) fn whole(engine: Engine, sheet: &Sheet, name: &str, first: usize) -> Files {
    let (syntax, animations) = (Syntax::of(engine), named_for_godot(sheet)?);
    let mut files = resources(syntax, sheet, &animations, name)?;
    let shown = &animations[first].name;
    let root = quoted(&file_stem(name, "character"));
    let external = syntax.external("SpriteFrames", &format!("{name}.tres"), 1);
    let sprite = sprite(syntax, &root, &format!("]\n{}", syntax.pick(SHARP, "")), 1, shown);
    let playing = syntax.pick(format!("autoplay = {}", quoted(shown)), "playing = true".to_owned());
    let format = syntax.format();
    let scene =
        format!("[gd_scene load_steps=2 format={format}]\n\n{external}\n{sprite}{playing}\n");
    files.push(BakedFile::new(format!("{name}.tscn"), scene));
    Ok(files)
}

/// A scene of one sprite for each layer, and a player that keeps them in step and in order.
pub(super) fn layered(engine: Engine, layers: &[LayerSheet], name: &str, first: usize) -> Files {
    let (syntax, animations) = (Syntax::of(engine), named_for_godot(&layers[0].sheet)?);
    let mut taken = HashSet::new();
    let nodes = layers.iter().map(|it| file_stem(&format!("{} {}", it.slot, it.layer), "layer"));
    let nodes = Vec::from_iter(nodes.map(|node| unique_stem(node, &mut taken)));
    let (mut files, mut externals, mut sprites) = (Vec::new(), String::new(), String::new());
    for ((layer, node), id) in layers.iter().zip(&nodes).zip(1..) {
        let stem = format!("{name}-{node}");
        files.extend(resources(syntax, &layer.sheet, &animations, &stem)?);
        files.extend(images(&layer.sheet, &stem)?);
        externals += &syntax.external("SpriteFrames", &format!("{stem}.tres"), id);
        let order = layer.sheet.frames[animations[first].steps[0].0].order.unwrap_or(0);
        let place = format!(" parent=\"Layers\"]\nposition = {}\n", player::position(order));
        sprites += &sprite(syntax, &quoted(node), &place, id, &animations[first].name);
        sprites += &format!("offset = {}\n\n", player::offset(order));
    }
    let (resources, properties) = player::write(syntax, layers, &nodes, &animations)?;
    let scene = format!(
        "[gd_scene load_steps={} format={}]\n\n{externals}\n{resources}\
         [node name={} type=\"Node2D\"]\n{}\n[node name=\"Layers\" type=\"{}\" parent=\".\"]{}\n\n{sprites}\
         [node name=\"AnimationPlayer\" type=\"AnimationPlayer\" parent=\".\"]\n{properties}autoplay = {}\n",
        layers.len() + animations.len() + syntax.pick(2, 1),
        syntax.format(),
        quoted(&file_stem(name, "character")),
        syntax.pick(SHARP, ""),
        syntax.pick("Node2D", "YSort"),
        syntax.pick("\ny_sort_enabled = true", ""),
        quoted(&animations[first].name),
    );
    files.push(BakedFile::new(format!("{name}.tscn"), scene));
    Ok(files)
}

/// A node that shows an animation of the frames with this id. `head` closes its heading.
fn sprite(syntax: Syntax, node: &str, head: &str, id: usize, animation: &str) -> String {
    let class = syntax.pick("AnimatedSprite2D", "AnimatedSprite");
    let frames =
        format!("{} = {}", syntax.pick("sprite_frames", "frames"), syntax.reference("Ext", id));
    let animation = syntax.name(animation);
    format!("[node name={node} type=\"{class}\"{head}{frames}\nanimation = {animation}\n")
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
        animation.name = unique_stem(animation.name.replace(is_barred, "_"), &mut taken);
    }
    Ok(all)
}
