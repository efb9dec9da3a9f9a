//! The town's horse: one layer that goes behind its rider, and one that goes in front.

use image::RgbaImage;

use crate::ink::Material::{Cloak, Hair, Skin};
use crate::maps::{Point, frames};
use crate::poses::{Action, Facing, Pose, idle, walk};
use crate::rig::{Depth, Figure, along};
use crate::wardrobe::lay_out;

/// It only swishes its tail, in two frames that the pack repeats.
fn stand(facing: Facing) -> Vec<Pose> {
    idle(facing)[..2].iter().map(|&pose| Pose { body: (0, 0), ..pose }).collect()
}

pub(crate) fn sheets() -> Vec<(String, RgbaImage)> {
    let mut sheets = vec![("town/scenery/long-shadow.png".into(), crate::scenery::shadow((15, 4)))];
    for (action, poses) in [("idle", stand as Action), ("walk", walk)] {
        sheets.push((format!("town/mounts/horse-{action}.png"), sheet(poses, behind)));
        sheets.push((format!("town/mounts/horse-front-{action}.png"), sheet(poses, in_front)));
    }
    sheets
}

fn sheet(poses: Action, draw: fn(&mut Figure)) -> RgbaImage {
    lay_out(poses, |pose| {
        let inks = [Skin, Hair, Cloak];
        let mut horse = Figure { pose, gender: "", inks, pixels: Default::default() };
        draw(&mut horse);
        horse
    })
}

fn behind(horse: &mut Figure) {
    let [near, far] = horse.pose.feet;
    if horse.pose.facing == Facing::Left {
        // A trot: each front leg moves with the hind leg across from it.
        for (x, [near, far]) in [(-7, [near, far]), (9, [far, near])] {
            leg(horse, x + 2, far, Depth::FarLeg);
            leg(horse, x, near, Depth::NearLeg);
        }
        tail(horse, "horse-side-tail");
        return horse.on_torso("horse-side");
    }
    for (x, foot) in [(-2, far), (1, near)] {
        leg(horse, x, (0, foot.1 - 2), Depth::FarLeg);
    }
    for (x, foot) in [(-4, near), (3, far)] {
        leg(horse, x, foot, Depth::NearLeg);
    }
    horse.on_torso(if horse.pose.facing == Facing::Down { "horse-chest" } else { "horse-neck" });
}

fn in_front(horse: &mut Figure) {
    match horse.pose.facing {
        Facing::Down => horse.on_head("horse-face"),
        Facing::Up => {
            horse.on_torso("horse-rump");
            tail(horse, "horse-rump-tail");
        }
        Facing::Left => {}
    }
}

fn tail(horse: &mut Figure, name: &str) {
    for &((x, y), letter) in &frames(name)[horse.pose.sway] {
        horse.dot((x, y + horse.pose.body.1), Depth::Head, letter);
    }
}

fn leg(horse: &mut Figure, x: i32, foot: Point, depth: Depth) {
    let (top, hoof) = ((x, horse.pose.body.1 - 11), (x + foot.0, foot.1 - 1));
    let rows = hoof.1 - top.1;
    for row in 0..=rows {
        let (x, y) = along(top, hoof, row, rows);
        let tones = if row + 2 > rows { ['=', ':', ':'] } else { ['#', '+', '-'] };
        (-1..).zip(tones).for_each(|(dx, tone)| horse.dot((x + dx, y), depth, tone));
    }
}
