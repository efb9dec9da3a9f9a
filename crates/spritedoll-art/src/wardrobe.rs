//! The townsfolk: what each layer is made of, and its sheets.

use image::RgbaImage;

use crate::ink::Inks;
use crate::ink::Material::{Bottom, Cheeks, Cloak, Eyes, Hair, Leather, Metal, Skin, Top, Trim};
use crate::maps::put;
use crate::poses::{ACTIONS, Action, Facing, Pose};
use crate::rig::{Depth, Figure};

pub(crate) const CELL: i32 = 64;
pub(crate) const PIVOT: (i32, i32) = (32, 46);
/// A sheet's rows: down, left, right and up. The flag mirrors.
const ROWS: [(Facing, bool); 4] =
    [(Facing::Down, false), (Facing::Left, false), (Facing::Left, true), (Facing::Up, false)];

pub(crate) const FLESH: Inks = [Skin, Eyes, Cheeks];
const HAIR: Inks = [Hair, Trim, Trim];
const CLOTH: Inks = [Top, Trim, Leather];
const CLOAK: Inks = [Cloak, Trim, Leather];
const STEEL: Inks = [Metal, Trim, Leather];
const LEGWEAR: Inks = [Bottom; 3];

/// A layer's name, its materials, and how to draw it given that name.
type Layer = (&'static str, Inks, fn(&mut Figure, &str));

const HUMAN: &[Layer] = &[
    ("body", FLESH, |f, _| body(f, "human")),
    ("hair000", HAIR, Figure::on_head),
    ("hair001", HAIR, Figure::on_head),
    ("hair002", HAIR, Figure::on_head),
    ("hair003", HAIR, Figure::on_head),
    ("hair004", HAIR, Figure::on_head),
    ("hair005", HAIR, Figure::on_head),
    ("hairflat", HAIR, Figure::on_head),
    ("beard", HAIR, Figure::on_head),
    ("tunic", CLOTH, |f, _| {
        f.on_torso(&format!("{}-tunic", f.gender));
        f.arms(3, ['+', '=']);
    }),
    ("dress", CLOTH, |f, _| {
        f.on_torso("bodice");
        f.on_torso("gown");
        f.arms(1, ['#', '-']);
    }),
    ("armor", STEEL, |f, name| {
        f.on_torso(name);
        f.arms(3, ['-', '=']);
        f.on_shoulders("pauldron");
    }),
    ("trousers", LEGWEAR, |f, _| {
        f.legs(['#', '+', '-']);
        f.on_torso("hips");
    }),
    ("skirt", LEGWEAR, Figure::on_torso),
    ("boots", [Leather; 3], |f, _| f.on_feet("boot")),
    ("cape", CLOAK, whole),
    ("hood", CLOAK, Figure::on_head),
    ("wizardhat", CLOAK, Figure::on_head),
    ("strawhat", [Leather, Trim, Trim], Figure::on_head),
    ("helmet", STEEL, Figure::on_head),
    ("hatmask", HAIR, |f, _| above_the_brim(f)),
    ("sword", STEEL, Figure::weapon),
    ("spear", STEEL, Figure::weapon),
    ("staff", STEEL, Figure::weapon),
    ("shield", STEEL, |f, name| {
        let (x, y) = f.hand(1);
        let x = if f.pose.facing == Facing::Left { f.pose.body.0 - 5 } else { x + x.signum() };
        f.stamp(name, (x, y - 1), Depth::Held);
    }),
];

/// Foxes have a human build, so the pack lets them fall back on human clothes.
const FOX: &[Layer] = &[
    ("body", FLESH, |f, _| body(f, "fox")),
    ("ears", FLESH, Figure::on_head),
    ("tail", FLESH, whole),
];

pub(crate) fn sheets() -> Vec<(String, RgbaImage)> {
    let mut sheets = Vec::new();
    for (species, layers) in [("human", HUMAN), ("fox", FOX)] {
        for (layer, gender) in layers.iter().flat_map(|layer| [(layer, "female"), (layer, "male")])
        {
            for (action, poses) in ACTIONS {
                let name = format!("town/people/{species}-{gender}-{}-{action}.png", layer.0);
                sheets.push((name, sheet(layer, gender, poses)));
            }
        }
    }
    sheets
}

fn sheet(&(name, inks, draw): &Layer, gender: &'static str, poses: Action) -> RgbaImage {
    lay_out(poses, |pose| {
        let blank = |inks| Figure { pose, gender, inks, pixels: Default::default() };
        let (mut bare, mut layer) = (blank(FLESH), blank(inks));
        body(&mut bare, "human");
        draw(&mut layer, name);
        layer.pixels.retain(|at, own| bare.pixels.get(at).is_none_or(|body| body.0 <= own.0));
        layer
    })
}

/// A sheet with a figure for each frame of an action, in each direction.
pub(crate) fn lay_out(poses: Action, figure: impl Fn(Pose) -> Figure) -> RgbaImage {
    let mut sheet = RgbaImage::new(poses(Facing::Down).len() as u32 * CELL as u32, 4 * CELL as u32);
    for (row, (facing, mirrored)) in (0..).zip(ROWS) {
        for (column, pose) in (0..).zip(poses(facing)) {
            for ((x, y), (_, color)) in figure(pose).pixels {
                let (x, y) = (PIVOT.0 + if mirrored { -1 - x } else { x }, PIVOT.1 + y);
                assert!((0..CELL).contains(&x) && (0..CELL).contains(&y), "it leaves its cell");
                put(&mut sheet, (column * CELL + x, row * CELL + y), color);
            }
        }
    }
    sheet
}

fn body(figure: &mut Figure, species: &str) {
    figure.legs(['#', '#', '+']);
    figure.on_feet("foot");
    figure.on_torso(&format!("{}-torso", figure.gender));
    figure.arms(6, ['#', '-']);
    figure.on_head(&format!("{species}-{}-head", figure.gender));
}

/// Something that the pack puts behind or before the body by direction, so none is cut away.
fn whole(figure: &mut Figure, name: &str) {
    figure.stamp(name, figure.pose.body, Depth::Held);
}

/// Where hair would poke out of a brimmed hat.
fn above_the_brim(figure: &mut Figure) {
    let (dx, dy) = figure.pose.body;
    for (x, y) in (-12..12).flat_map(|x| (-36..-26).map(move |y| (x, y))) {
        figure.dot((x + dx, y + dy), Depth::Held, 'o');
    }
}
