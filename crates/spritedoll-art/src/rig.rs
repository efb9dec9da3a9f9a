//! Draws maps and limbs on a posed figure.

use std::collections::BTreeMap;

use image::Rgba;

use crate::ink::{Inks, grey};
use crate::maps::{Point, frames};
use crate::poses::{Facing, Pose};

/// Which part of the body something is drawn on, back to front. A garment is cut away
/// wherever a nearer part of the body covers it, so a hand shows in front of any shirt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    FarArm,
    FarLeg,
    NearLeg,
    Torso,
    NearArm,
    Head,
    Held,
}

/// One frame of one layer, relative to the point between the feet.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub(crate) pose: Pose,
    pub(crate) gender: &'static str,
    pub(crate) inks: Inks,
    pub(crate) pixels: BTreeMap<Point, (Depth, Rgba<u8>)>,
}

fn add(a: Point, b: Point) -> Point {
    (a.0 + b.0, a.1 + b.1)
}

/// The point `step` of `steps` along a line, rounded to nearest.
pub(crate) fn along(from: Point, to: Point, step: i32, steps: i32) -> Point {
    let mix = |a: i32, b: i32| (2 * (a * (steps - step) + b * step) + steps).div_euclid(2 * steps);
    (mix(from.0, to.0), mix(from.1, to.1))
}

impl Figure {
    pub(crate) fn dot(&mut self, at: Point, depth: Depth, letter: char) {
        // Limbs on the far side are a tone darker.
        let far = depth < Depth::NearLeg;
        let letter = match letter {
            '#' if far => '+',
            '+' if far => '-',
            '-' if far => '=',
            other => other,
        };
        if self.pixels.get(&at).is_none_or(|&(there, _)| there <= depth) {
            self.pixels.insert(at, (depth, grey(letter, self.inks)));
        }
    }

    /// Draws the column of a map that suits the facing, and the sway if it has two.
    pub(crate) fn stamp(&mut self, name: &str, origin: Point, depth: Depth) {
        let frames = frames(name);
        for &(at, letter) in
            &frames[(self.pose.sway * 3 + self.pose.facing as usize) % frames.len()]
        {
            self.dot(add(origin, at), depth, letter);
        }
    }

    pub(crate) fn on_torso(&mut self, name: &str) {
        self.stamp(name, self.pose.body, Depth::Torso);
    }

    pub(crate) fn on_head(&mut self, name: &str) {
        self.stamp(name, self.pose.body, Depth::Head);
    }

    pub(crate) fn on_shoulders(&mut self, name: &str) {
        for side in [1, 0] {
            self.stamp(name, self.shoulder(side), self.arm_depth(side));
        }
    }

    pub(crate) fn on_feet(&mut self, name: &str) {
        for side in [1, 0] {
            self.stamp(name, self.foot(side), self.leg_depth(side));
        }
    }

    /// Draws both arms from the shoulder for `sixths` of their length; the hand is the last two.
    pub(crate) fn arms(&mut self, sixths: i32, [light, dark]: [char; 2]) {
        for side in [1, 0] {
            let (shoulder, hand, depth) =
                (self.shoulder(side), self.hand(side), self.arm_depth(side));
            let path = Vec::from_iter((0..=sixths * 2).map(|n| along(shoulder, hand, n, 12)));
            // The shaded edge is the one against the torso.
            let edge = if self.pose.facing != Facing::Left && shoulder.0 > 0 { -1 } else { 1 };
            for &centre in &path {
                for at in [(edge, 0), (edge, 1), (0, 1)] {
                    self.dot(add(centre, at), depth, dark);
                }
            }
            for &centre in &path {
                for at in [(0, -1), (0, 0), (-edge, 0)] {
                    self.dot(add(centre, at), depth, light);
                }
            }
            if sixths == 6 {
                self.dot(add(hand, (-edge, 1)), depth, light);
            }
        }
    }

    /// Draws both legs from hip to ankle, a row of three tones at a time.
    pub(crate) fn legs(&mut self, tones: [char; 3]) {
        for side in [1, 0] {
            let foot = self.foot(side);
            let hip = (self.stance(side) + self.pose.body.0 / 2, self.pose.body.1 - 8);
            let rows = foot.1 - 3 - hip.1;
            let knee_bends = self.pose.facing == Facing::Left && foot.1 < -1;
            for row in 0..=rows {
                let (x, y) = along(hip, (foot.0, foot.1 - 3), row, rows.max(1));
                let x = x - i32::from(knee_bends && row > 0 && row < rows);
                for (dx, tone) in (-1..).zip(tones) {
                    self.dot((x + dx, y), self.leg_depth(side), tone);
                }
            }
        }
    }

    /// Puts a weapon in the hand, slanting clear of the face unless the pose aims it.
    pub(crate) fn weapon(&mut self, name: &str) {
        let aim = self.pose.aim.unwrap_or(if self.pose.facing == Facing::Up { 1 } else { 7 });
        let hand = self.hand(0);
        if self.pose.trail {
            self.trail(hand, aim);
        }
        let map = if aim % 2 == 0 { name.to_owned() } else { format!("{name}-diagonal") };
        for &(at, letter) in &frames(&map)[0] {
            if at.0.abs() > 1 || at.1.abs() > 1 {
                self.dot(add(hand, turn(at, aim / 2)), Depth::Held, letter);
            }
        }
    }

    /// A crescent over the quarter turn that the tip has just crossed, anticlockwise.
    fn trail(&mut self, hand: Point, aim: i32) {
        for (x, y) in (-16..16).flat_map(|x| (-16..16).map(move |y| (x, y))) {
            // In tenths of a pixel, with the blade along `ahead`.
            let (across, ahead) =
                if aim % 2 == 0 { (x * 10, -y * 10) } else { (x * 7 + y * 7, x * 7 - y * 7) };
            let radius = i32::isqrt(across * across + ahead * ahead);
            if across > 0 && ahead > 20 && (136 - ahead * ahead / 260..146).contains(&radius) {
                let letter = if radius > 115 { 'o' } else { 'w' };
                self.dot(add(hand, turn((x, y), aim / 2)), Depth::Held, letter);
            }
        }
    }

    pub(crate) fn hand(&self, side: usize) -> Point {
        add(self.shoulder(side), self.pose.hands[side])
    }

    fn shoulder(&self, side: usize) -> Point {
        let half_width = if self.gender == "male" { 6 } else { 5 };
        add(self.pose.body, (self.beside(side, half_width), -14))
    }

    fn foot(&self, side: usize) -> Point {
        add((self.stance(side), 0), self.pose.feet[side])
    }

    fn stance(&self, side: usize) -> i32 {
        self.beside(side, 3)
    }

    /// The column `distance` pixels out from the centre line, on one side of the body.
    fn beside(&self, side: usize, distance: i32) -> i32 {
        match (self.pose.facing, side) {
            (Facing::Left, _) => 0,
            (Facing::Down, 0) | (Facing::Up, 1) => -distance,
            _ => distance - 1,
        }
    }

    fn is_far(&self, side: usize) -> bool {
        self.pose.facing == Facing::Left && side == 1
    }

    fn arm_depth(&self, side: usize) -> Depth {
        if self.is_far(side) { Depth::FarArm } else { Depth::NearArm }
    }

    fn leg_depth(&self, side: usize) -> Depth {
        if self.is_far(side) { Depth::FarLeg } else { Depth::NearLeg }
    }
}

/// Turns a point clockwise by right angles.
fn turn(at: Point, quarters: i32) -> Point {
    (0..quarters).fold(at, |(x, y), _| (-y, x))
}
