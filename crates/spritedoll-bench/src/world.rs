//! A crowd, run through the public API as a game would run it.

use anyhow::Result;
use spritedoll::prelude::*;
use spritedoll::{Preload, Store};
use spritedoll_bench::workload::Workload;
use std::ops::Range;
use std::time::Duration;

pub(crate) const WIDTH: u32 = 1920;
pub(crate) const HEIGHT: u32 = 1080;
pub(crate) const BACKGROUND: Color = Color::hex(0x3A_5A40);

/// After this many updates each character turns round, which keeps it on screen, or in a battle
/// takes a new action.
const STROLL: usize = 48;
/// After this many updates every character has shown every picture that it ever will.
pub(crate) const PERIOD: usize = 2 * STROLL;
/// The updates of a battle that are timed.
pub(crate) const TIMED_BATTLE: Range<usize> = 240..360;
pub(crate) const UPDATE: Duration = Duration::from_nanos(16_666_667);
const BATTLE_ACTIONS: [&str; 5] =
    ["Walk", "Run", "Idle", "Combat 1h - Slash", "Combat 1h - Backslash"];
/// What a painted doll may change.
const CLOTHES: [&str; 5] = ["socks", "shoes", "shirt", "legs", "jacket"];
const HEADINGS: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];

struct Dice(u64);

impl Dice {
    fn next(&mut self) -> u64 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        self.0 >> 33
    }

    fn below(&mut self, limit: usize) -> usize {
        self.next() as usize % limit
    }
}

fn take_new_action(sprite: &mut Sprite, dice: &mut Dice) {
    sprite.play(BATTLE_ACTIONS[dice.below(BATTLE_ACTIONS.len())]);
    sprite.clock_mut().restart();
    sprite.face_toward(HEADINGS[dice.below(4)]);
}

pub(crate) struct World {
    pack: Pack,
    pub(crate) workload: Workload,
    view: View,
    effects: Effects,
    characters: Vec<Character>,
    sprites: Vec<SpriteId>,
    map: Map,
    dice: Dice,
    pub(crate) updates: usize,
    pub(crate) frame: Frame,
}

impl World {
    pub(crate) fn new(workload: Workload, pack: &Pack) -> Self {
        let zoom = if workload.name == "zoomed" { 3.0 } else { 1.0 };
        let view = View::new(WIDTH, HEIGHT).with_zoom(zoom);
        let outline = (workload.name == "outlined").then_some(Outline::BLACK);
        let (pack, effects, dice) = (pack.clone(), Effects::NONE.with_outline(outline), Dice(1));
        let (characters, sprites, map, updates, frame) = Default::default();
        let mut world =
            Self { pack, workload, view, effects, characters, sprites, map, dice, updates, frame };
        world.frame.set_background(BACKGROUND);
        let share_in_view = if workload.name == "offscreen" { 100 } else { 1 };
        world.characters.reserve_exact(workload.characters * share_in_view);
        for at in 0..workload.characters * share_in_view {
            if workload.is_battle() { world.add_fighter() } else { world.add(at % share_in_view) }
        }
        world
    }

    /// Adds a character on one of a grid of screens, of which screen 0 is in view.
    fn add(&mut self, screen: usize) {
        let (at, area) = (self.characters.len(), self.view.world_rect());
        let heading = HEADINGS[self.dice.below(4)];
        let path = heading.abs() * STROLL as f32;
        let (cell, pivot, action) = match self.workload.name {
            "painted" => (Vec2::new(251.0, 616.0), Vec2::new(125.0, 616.0), "idle"),
            _ => (Vec2::splat(64.0), Vec2::new(32.0, 62.0), "walk"),
        };
        let room = Vec2::new(area.width as f32, area.height as f32) - path - cell;
        let corner = Vec2::from(room.to_array().map(|side| self.dice.below(side as usize) as f32));
        let centre = corner + path / 2.0 + pivot;
        let walked = STROLL - at % STROLL;
        let offset = Vec2::new((screen % 10) as f32 * 2200.0, (screen / 10) as f32 * 1400.0);
        let start = offset + centre + heading * (walked as f32 - STROLL as f32 / 2.0);
        let mut sprite = Sprite::new(start).playing(action);
        sprite.set_velocity(heading * 60.0);
        sprite.face_toward(heading);
        sprite.clock_mut().seek(Duration::from_millis(self.dice.below(800) as u64));
        self.sprites.push(self.map.insert(at, sprite));
        self.characters.push(Character::random(&self.pack, self.dice.next()));
    }

    fn add_fighter(&mut self) {
        let [x, y] = [WIDTH, HEIGHT].map(|side| self.dice.below(side as usize - 64) as f32);
        let mut sprite = Sprite::new([x + 32.0, y + 62.0]);
        take_new_action(&mut sprite, &mut self.dice);
        self.sprites.push(self.map.insert(self.characters.len(), sprite));
        self.characters.push(Character::random(&self.pack, self.dice.next()));
    }

    /// Decodes all that this crowd can show.
    pub(crate) fn preload(&self, store: &mut Store) -> Result<Preload> {
        if self.workload.name == "painted" {
            return Ok(store.preload(&self.pack, self.pack.sheets())?);
        }
        let (walk, mut sheets) = (self.pack.clip("walk")?, std::collections::BTreeSet::new());
        for character in self.characters.iter().take(500) {
            sheets.extend(spritedoll::Outfit::new(&self.pack, character.state()).sheets_in([walk]));
        }
        Ok(store.preload(&self.pack, sheets)?)
    }

    /// One frame's work up to drawing: the game's changes, advancing, pulling and sorting.
    pub(crate) fn update(&mut self) {
        for &id in self.sprites.iter().skip(self.updates % STROLL).step_by(STROLL) {
            let sprite = &mut self.map[id];
            if self.workload.is_battle() {
                take_new_action(sprite, &mut self.dice);
            } else {
                sprite.set_velocity(-sprite.velocity());
                sprite.face_toward(sprite.velocity());
            }
        }
        match self.workload.name {
            "churn" => (0..self.characters.len() / 20).for_each(|_| self.change_someone()),
            "painted" => self.change_clothes(),
            _ => {}
        }
        self.updates += 1;
        let entity =
            |&at: &usize| Some(Look::character(&self.characters[at]).with_effects(self.effects));
        self.map.advance(UPDATE, &self.pack, entity);
        self.map.pull(self.view, &self.pack, entity, &mut self.frame);
    }

    /// Has someone put on something that they are not wearing.
    fn change_clothes(&mut self) {
        let (pack, dice) = (&self.pack, &mut self.dice);
        let (who, slot) = (dice.below(self.characters.len()), CLOTHES[dice.below(CLOTHES.len())]);
        let outfit = self.characters[who].outfit(pack);
        let worn = outfit.item_in(slot).map(|item| &item.name);
        let choices = outfit.choices(slot).expect("a slot of this pack").map(|item| &item.name);
        let others: Vec<_> = choices.filter(|&item| Some(item) != worn).collect();
        self.characters[who].wear(pack, others[dice.below(others.len())]).expect("a choice fits");
    }

    fn change_someone(&mut self) {
        let (pack, dice) = (&self.pack, &mut self.dice);
        let who = dice.below(self.characters.len());
        let (character, slot) =
            (&mut self.characters[who], self.workload.slots()[1 + dice.below(5)]);
        let outfit = character.outfit(pack);
        if dice.below(2) == 0 {
            let choices: Vec<_> = outfit.choices(slot).expect("a slot of this pack").collect();
            character.wear(pack, &choices[dice.below(choices.len())].name).expect("a choice fits");
        } else {
            let item = &outfit.item_in(slot).expect("every slot is filled").name;
            character.wear_dyed(pack, item, dice.below(9) as u32).expect("there are nine dyes");
        }
    }
}
