//! Plays a script through the demo's own controls, and records what it shows.

use std::time::Duration;

use spritedoll_demo::Demo;
use spritedoll_input::Control::{self, *};
use spritedoll_input::Device;

use crate::animation::{DELAY, encode};
use crate::screenshot::still;

const SIZE: [u32; 2] = [416, 234];

/// Keys to hold, for how many frames, and how many frames to wait afterwards.
#[rustfmt::skip]
const SCRIPT: &[(&[Control], u32, u32)] = &[
    (&[KeyH], 1, 1),
    (&[KeyA, ArrowRight], 3, 0), (&[KeyD, ArrowLeft], 6, 1),
    (&[Space], 1, 5), (&[Enter], 1, 6),
    (&[KeyA, ArrowRight], 3, 0), (&[KeyS, ArrowDown], 1, 1),
    // The wardrobe: species, weapon, hat, hair style.
    (&[KeyQ], 1, 2), (&[KeyD], 1, 3), (&[KeyD], 1, 3), (&[KeyD], 1, 1),
    (&[KeyS], 1, 0), (&[KeyS], 1, 0), (&[KeyA], 1, 3),
    (&[KeyS], 1, 0), (&[KeyS], 1, 0), (&[KeyA], 1, 3), (&[KeyA], 1, 3), (&[KeyA], 1, 3),
    (&[KeyA], 1, 3), (&[KeyA], 1, 1), (&[KeyS], 1, 0), (&[KeyA], 1, 2), (&[KeyA], 1, 3),
    // Eight rows down, to the dyes of the hair and the tunic.
    (&[KeyS], 1, 0), (&[KeyS], 1, 0), (&[KeyS], 1, 0), (&[KeyS], 1, 0),
    (&[KeyS], 1, 0), (&[KeyS], 1, 0), (&[KeyS], 1, 0), (&[KeyS], 1, 0),
    (&[KeyA], 1, 2), (&[KeyA], 1, 2), (&[KeyS], 1, 0), (&[KeyD], 1, 2), (&[KeyD], 1, 3),
    (&[KeyQ, Digit3], 1, 3), (&[KeyA, ArrowRight], 2, 0), (&[KeyD, ArrowLeft], 2, 0),
    (&[KeyS, ArrowDown], 1, 1), (&[Space, Enter], 1, 6),
    (&[KeyE, KeyP], 1, 4), (&[KeyE, KeyP], 1, 4), (&[Digit3], 1, 1),
    // Onto the horses, without moving the camera, which would make the file much larger.
    (&[KeyA, ArrowRight], 3, 0), (&[KeyF, KeyI], 1, 2), (&[KeyS, ArrowDown], 2, 0),
    (&[KeyD, ArrowLeft], 3, 3),
];

pub(crate) fn record(demo: &mut Demo) -> crate::Result<Vec<u8>> {
    let (mut renderer, mut frames) = (spritedoll_demo::renderer(), Vec::new());
    for &(keys, held, wait) in SCRIPT {
        keys.iter().for_each(|&key| demo.input().press(Device::Keyboard, key));
        for frame in 1..=held + wait {
            demo.update(Duration::from_millis(10) * DELAY.into(), SIZE, &mut None);
            frames.push(still(demo, &mut renderer, [1, 1])?);
            if frame == held {
                keys.iter().for_each(|&key| demo.input().release(Device::Keyboard, key));
            }
        }
    }
    encode(&frames)
}
