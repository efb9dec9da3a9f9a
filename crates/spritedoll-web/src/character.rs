//! A character. As in Rust it holds no pack, so each call is given one.

use std::cell::RefCell;
use std::rc::Rc;

use spritedoll_model::{Kind, Pose, UnknownName};
use spritedoll_resolve::Character;
use wasm_bindgen::prelude::*;

use crate::RawPack;
use crate::error::Result;
use crate::from_js;
use crate::to_js::{ToJs, list, object};

/// Shared with the scenes that show it, which therefore see every change.
#[wasm_bindgen]
#[derive(Debug)]
pub struct RawCharacter(pub(crate) Rc<RefCell<Character>>);

/// One moment of a character.
#[wasm_bindgen]
#[derive(Debug)]
pub struct RawPose(pub(crate) Pose);

impl From<Character> for RawCharacter {
    fn from(character: Character) -> Self {
        Self(Rc::new(character.into()))
    }
}

#[wasm_bindgen]
impl RawCharacter {
    /// A character with the defaults of a template, or of the pack.
    #[wasm_bindgen(constructor)]
    pub fn new(pack: &RawPack, template: Option<String>) -> Result<RawCharacter> {
        let made = template.map(|name| Character::from_template(&pack.pack, name.as_str()));
        Ok(made.transpose()?.unwrap_or_default().into())
    }

    /// Reads a save.
    #[wasm_bindgen(js_name = fromJson)]
    pub fn from_json(text: &str) -> Result<RawCharacter> {
        Ok(spritedoll_save::from_json(text)?.into())
    }

    /// Writes a save.
    #[wasm_bindgen(js_name = toJson)]
    pub fn to_json(&self, pack: &RawPack) -> String {
        spritedoll_save::to_json(&pack.pack, &self.0.borrow())
    }

    /// Reads the compact form.
    pub fn decode(pack: &RawPack, bytes: &[u8]) -> Result<RawCharacter> {
        Ok(spritedoll_save::decode(&pack.pack, bytes)?.into())
    }

    /// Writes the compact form.
    pub fn encode(&self, pack: &RawPack) -> Vec<u8> {
        spritedoll_save::encode(&pack.pack, &self.0.borrow())
    }

    /// A copy that shares nothing.
    pub fn copy(&self) -> RawCharacter {
        self.0.borrow().clone().into()
    }

    /// A copy with all that is unsettled chosen at random.
    pub fn randomized(&self, pack: &RawPack, seed: u64) -> RawCharacter {
        self.0.borrow().randomized(&pack.pack, seed).into()
    }

    /// Copies that are chosen at random, no two alike.
    pub fn variations(&self, pack: &RawPack, count: usize, seed: u64) -> Result {
        let all = self.0.borrow().variations(&pack.pack, count, seed)?;
        Ok(list(all.into_iter().map(|it| JsValue::from(Self::from(it)))))
    }

    /// The sockets on which it carries a rider, and the action that each plays.
    pub fn seats(&self, pack: &RawPack) -> JsValue {
        let outfit = self.0.borrow().outfit(&pack.pack);
        list(outfit.seats().map(|(socket, action)| object! { socket: socket, action: action }))
    }

    /// Whether it carries a rider in an action, rather than standing while the rider plays it.
    #[wasm_bindgen(js_name = carriesIn)]
    pub fn carries_in(&self, pack: &RawPack, action: Option<String>) -> bool {
        let action = action.as_deref().or(pack.pack.default_action().map(|name| name.as_str()));
        action.is_some_and(|action| self.0.borrow().outfit(&pack.pack).carries_in(action))
    }

    /// Returns the items that no longer fit.
    #[wasm_bindgen(js_name = setTrait)]
    pub fn set_trait(&self, pack: &RawPack, name: &str, value: &str) -> Result {
        Ok(list(self.0.borrow_mut().set_trait(&pack.pack, name, value)?))
    }

    /// Dyes a channel of the whole character.
    pub fn dye(&self, pack: &RawPack, channel: &str, dye: &JsValue) -> Result<()> {
        Ok(self.0.borrow_mut().dye(&pack.pack, channel, from_js::dye(dye)?)?)
    }

    /// Returns the items displaced.
    pub fn wear(&self, pack: &RawPack, item: &str, dye: &JsValue) -> Result {
        let mut character = self.0.borrow_mut();
        Ok(list(match dye.is_undefined() {
            true => character.wear(&pack.pack, item)?,
            false => character.wear_dyed(&pack.pack, item, from_js::dye(dye)?)?,
        }))
    }

    /// Returns the items displaced.
    #[wasm_bindgen(js_name = dyeItem)]
    pub fn dye_item(&self, pack: &RawPack, item: &str, channel: &str, dye: &JsValue) -> Result {
        Ok(list(self.0.borrow_mut().dye_item(&pack.pack, item, channel, from_js::dye(dye)?)?))
    }

    /// Returns what was in the slot.
    #[wasm_bindgen(js_name = takeOff)]
    pub fn take_off(&self, pack: &RawPack, slot: &str) -> Result {
        Ok(self.0.borrow_mut().take_off(&pack.pack, slot)?.to_js())
    }

    /// Empties a slot, for random characters too.
    #[wasm_bindgen(js_name = keepBare)]
    pub fn keep_bare(&self, pack: &RawPack, slot: &str) -> Result<()> {
        Ok(self.0.borrow_mut().keep_bare(&pack.pack, slot).map(drop)?)
    }

    /// The dye that a channel has on an item, or on the whole.
    #[wasm_bindgen(js_name = dyeOf)]
    pub fn dye_of(&self, pack: &RawPack, channel: &str, item: Option<String>) -> Result {
        Ok(self.0.borrow().dye_of(&pack.pack, item.as_deref(), channel)?.to_js())
    }

    /// Pairs of a trait and its value.
    pub fn traits(&self, pack: &RawPack) -> JsValue {
        list(self.0.borrow().outfit(&pack.pack).traits().map(|(name, value)| list([name, value])))
    }

    /// The names of the items worn.
    pub fn items(&self, pack: &RawPack) -> JsValue {
        list(self.0.borrow().outfit(&pack.pack).items().map(|item| &item.name))
    }

    /// The name of the item that fills a slot.
    #[wasm_bindgen(js_name = itemIn)]
    pub fn item_in(&self, pack: &RawPack, slot: &str) -> Result {
        let slot = &pack.pack.slot(slot)?.name;
        Ok(self.0.borrow().outfit(&pack.pack).item_in(slot).map(|item| &item.name).to_js())
    }

    /// The names of the items that this body can wear in a slot.
    pub fn choices(&self, pack: &RawPack, slot: &str) -> Result {
        Ok(list(self.0.borrow().outfit(&pack.pack).choices(slot)?.map(|item| &item.name)))
    }

    /// What the pack cannot show.
    pub fn misfits(&self, pack: &RawPack) -> JsValue {
        let misfits = self.0.borrow().misfits(&pack.pack);
        list(misfits.iter().map(|misfit| object! { message: misfit.to_string() }))
    }

    /// The name of the action that plays when one is asked for.
    #[wasm_bindgen(js_name = clipName)]
    pub fn clip_name(&self, pack: &RawPack, action: &str) -> Result {
        Ok(self.0.borrow().clip(&pack.pack, action)?.name().to_js())
    }

    /// A pose by its frame or else its time. What is left out is the pack's default.
    pub fn pose(
        &self,
        pack: &RawPack,
        action: Option<String>,
        direction: Option<String>,
        frame: Option<f64>,
        time: f64,
    ) -> Result<RawPose> {
        let pack = &pack.pack;
        let action = (action.as_deref().or(pack.default_action().map(|name| name.as_str())))
            .ok_or_else(|| UnknownName::new(Kind::Action, "idle", []))?;
        let clip = self.0.borrow().clip(pack, action)?;
        let pose =
            pack.pose_of(clip, direction.as_deref().unwrap_or(pack.direction_toward([0.0, 1.0])))?;
        // The listing gives the first direction's count, which must do for every direction.
        let count = clip.frame_count().max(pose.clip(pack).unwrap_or(clip).frame_count());
        Ok(RawPose(match frame {
            None => pose.at_time(pack, from_js::duration(time)?),
            Some(frame) if f64::from(frame as u16) == frame && (frame as u16) < count => {
                pose.with_frame(frame as u16)
            }
            Some(_) => Err(format!("action \"{action}\" has only frames 0 to {}", count - 1))?,
        }))
    }

    /// Where a socket or box is in a pose.
    pub fn socket(&self, pack: &RawPack, pose: &RawPose, name: &str) -> JsValue {
        self.0.borrow().socket(&pack.pack, &pose.0, name).to_js()
    }

    /// Asks for the art of these actions, or with none of all, and says whether it has arrived.
    pub fn request(&self, pack: &RawPack, actions: Vec<String>) -> Result<bool> {
        let outfit = self.0.borrow().outfit(&pack.pack);
        let clips = actions.iter().map(|action| Ok(outfit.clip(action.as_str())?));
        let clips: Vec<_> = clips.collect::<Result<_>>()?;
        Ok(pack.request(if clips.is_empty() { outfit.sheets() } else { outfit.sheets_in(clips) }))
    }
}
