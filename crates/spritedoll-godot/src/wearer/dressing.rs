use std::cell::OnceCell;

use godot::prelude::*;
use spritedoll::save::{self, SaveError};
use spritedoll::{Character, Pack};
use spritedoll_binding::MisfitLog;
use spritedoll_binding::creator::Setting;

use crate::DollPack;

/// Finding the right name for a wrong one is slow, and a save may come from a stranger.
const MOST_NAMES_CHECKED: usize = 256;
const MOST_MISFITS_TOLD: usize = 8;

/// A character, and the pack that it is dressed from.
#[derive(Default)]
pub(crate) struct Dressing {
    pub(crate) resource: Option<Gd<DollPack>>,
    pack: Option<Pack>,
    character: Character,
    /// The character as a save. A synchroniser asks for it on every frame.
    text: OnceCell<GString>,
    misfits: MisfitLog,
    /// What the inspector was last told to list.
    pub(super) listed: Option<Vec<Setting>>,
}

impl Dressing {
    pub(crate) fn pack(&self) -> Option<&Pack> {
        self.pack.as_ref()
    }

    pub(crate) fn character(&self) -> &Character {
        &self.character
    }

    /// Takes up whatever pack the resource now holds.
    pub(crate) fn reload(&mut self) {
        if self.character != Character::new() {
            // Writing a save takes a pack, and there may be none after this.
            self.text();
        }
        self.pack = self.resource.as_ref().and_then(|resource| resource.bind().pack().cloned());
    }

    /// Says whether that is a change.
    pub(crate) fn set_character(&mut self, character: Character) -> bool {
        let is_new = character != self.character;
        if is_new {
            (self.character, self.text) = (character, OnceCell::new());
        }
        is_new
    }

    pub(crate) fn text(&self) -> GString {
        let written =
            self.pack().map(|it| self.text.get_or_init(|| write_save(it, &self.character)));
        written.or(self.text.get()).cloned().unwrap_or_default()
    }

    /// Says whether that is a change. The text is kept as it was given.
    pub(crate) fn set_text(&mut self, text: GString) -> Result<bool, SaveError> {
        if self.text.get() == Some(&text) {
            return Ok(false);
        }
        let character = read_save(&text)?.unwrap_or_default();
        self.text = text.into();
        Ok(std::mem::replace(&mut self.character, character) != self.character)
    }

    /// What the pack cannot show of the character.
    pub(crate) fn misfits(&self) -> Vec<String> {
        self.described(|pack| self.character.misfits(pack))
    }

    /// The same, less what has been told already.
    pub(crate) fn new_misfits(&mut self) -> Vec<String> {
        let mut log = std::mem::take(&mut self.misfits);
        let mut new = self.described(|pack| log.new_ones(pack, &self.character));
        self.misfits = log;
        if let more @ 2.. = new.len().saturating_sub(MOST_MISFITS_TOLD) {
            new.truncate(MOST_MISFITS_TOLD);
            new.push(format!("{more} more things do not fit; `get_misfits` lists them"));
        }
        new
    }

    fn described(&self, misfits: impl FnOnce(&Pack) -> Vec<spritedoll::Misfit>) -> Vec<String> {
        let (Some(pack), state) = (self.pack(), self.character.state()) else { return Vec::new() };
        let worn: usize = state.wear.iter().map(|(_, worn)| 1 + worn.dyes.len()).sum();
        match worn + state.traits.len() + state.dyes.len() + state.bare.len() {
            ..=MOST_NAMES_CHECKED => misfits(pack).iter().map(ToString::to_string).collect(),
            count => vec![format!(
                "the look has {count} names, and no more than {MOST_NAMES_CHECKED} are checked; \
                 those that the pack lacks are not drawn"
            )],
        }
    }
}

pub(crate) fn write_save(pack: &Pack, character: &Character) -> GString {
    (&save::to_json(pack, character)).into()
}

/// `None` for the empty text.
pub(crate) fn read_save(text: &GString) -> Result<Option<Character>, SaveError> {
    let text = text.to_string();
    (!text.trim().is_empty()).then(|| save::from_json(&text)).transpose()
}
