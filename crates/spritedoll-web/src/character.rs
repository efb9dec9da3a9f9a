//! A character. As in Rust it holds no pack, so each call is given one.

use std::cell::RefCell;
use std::rc::Rc;

use spritedoll_binding::{Clash, Doll, Dress, Moment};
use spritedoll_model::{Kind, Name, Pose, UnknownName};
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

#[wasm_bindgen]
impl RawPose {
    /// The pose of a pack's portraits.
    pub fn of_portrait(pack: &RawPack) -> Result<RawPose> {
        Ok(Self(
            pack.pack.portrait_pose().ok_or_else(|| UnknownName::new(Kind::Action, "idle", []))?,
        ))
    }

    pub fn set_expression(&mut self, pack: &RawPack, expression: &str) -> Result<()> {
        self.0 = self.0.clone().with_expression(&pack.pack, expression)?;
        Ok(())
    }
}

impl From<Character> for RawCharacter {
    fn from(character: Character) -> Self {
        Self(Rc::new(character.into()))
    }
}

impl RawCharacter {
    /// Lends it, with a mount that JavaScript has handed over.
    pub(crate) fn with_doll<T>(
        &self,
        pack: &RawPack,
        mount: Option<Self>,
        read: impl FnOnce(Doll<'_>) -> T,
    ) -> T {
        let mount = mount.as_ref().map(|it| it.0.borrow());
        read(Doll { pack: &pack.pack, character: &self.0.borrow(), mount: mount.as_deref() })
    }
}

#[wasm_bindgen]
impl RawCharacter {
    #[wasm_bindgen(constructor)]
    pub fn new(pack: &RawPack, template: Option<String>) -> Result<RawCharacter> {
        let made = template.map(|name| Character::from_template(&pack.pack, name.as_str()));
        Ok(made.transpose()?.unwrap_or_default().into())
    }

    /// Makes changes, and gives those that clashed. Each list but `bare` holds a name and its value in turn.
    pub fn dress(
        &self,
        pack: &RawPack,
        traits: Vec<JsValue>,
        dyes: Vec<JsValue>,
        bare: Vec<JsValue>,
        wear: Vec<JsValue>,
    ) -> Result {
        let name = |text: &JsValue| Name::from(text.as_string().unwrap_or_default());
        let mut dress = Dress { bare: bare.iter().map(name).collect(), ..Dress::default() };
        for [of, value] in traits.as_chunks().0 {
            dress.traits.push((name(of), name(value)));
        }
        for [channel, dye] in dyes.as_chunks().0 {
            dress.dyes.push((name(channel), from_js::dye(dye)?));
        }
        for [item, dye] in wear.as_chunks().0 {
            let dye = (!dye.is_undefined()).then(|| from_js::dye(dye)).transpose()?;
            dress.wear.push((name(item), dye));
        }
        Ok(list(dress.put_on(&pack.pack, &mut self.0.borrow_mut())?.iter().map(Clash::to_string)))
    }

    pub fn from_json(text: &str) -> Result<RawCharacter> {
        Ok(spritedoll_save::from_json(text)?.into())
    }

    pub fn to_json(&self, pack: &RawPack) -> String {
        spritedoll_save::to_json(&pack.pack, &self.0.borrow())
    }

    pub fn decode(pack: &RawPack, bytes: &[u8]) -> Result<RawCharacter> {
        Ok(spritedoll_save::decode(&pack.pack, bytes)?.into())
    }

    pub fn encode(&self, pack: &RawPack) -> Vec<u8> {
        spritedoll_save::encode(&pack.pack, &self.0.borrow())
    }

    pub fn copy(&self) -> RawCharacter {
        self.0.borrow().clone().into()
    }

    pub fn randomized(&self, pack: &RawPack, seed: u64) -> RawCharacter {
        self.0.borrow().randomized(&pack.pack, seed).into()
    }

    pub fn variations(&self, pack: &RawPack, count: usize, seed: u64) -> Result {
        let all = self.0.borrow().variations(&pack.pack, count, seed)?;
        Ok(list(all.into_iter().map(|it| JsValue::from(Self::from(it)))))
    }

    pub fn seats(&self, pack: &RawPack) -> JsValue {
        let outfit = self.0.borrow().outfit(&pack.pack);
        list(outfit.seats().map(|(socket, action)| object! { socket: socket, action: action }))
    }

    pub fn carries_in(&self, pack: &RawPack, action: Option<String>) -> bool {
        let action = action.as_deref().or(pack.pack.default_action().map(|name| name.as_str()));
        action.is_some_and(|action| self.0.borrow().outfit(&pack.pack).carries_in(action))
    }

    pub fn set_trait(&self, pack: &RawPack, name: &str, value: &str) -> Result {
        Ok(list(self.0.borrow_mut().set_trait(&pack.pack, name, value)?))
    }

    pub fn dye(&self, pack: &RawPack, channel: &str, dye: &JsValue) -> Result<()> {
        Ok(self.0.borrow_mut().dye(&pack.pack, channel, from_js::dye(dye)?)?)
    }

    pub fn wear(&self, pack: &RawPack, item: &str, dye: &JsValue) -> Result {
        let mut character = self.0.borrow_mut();
        Ok(list(match dye.is_undefined() {
            true => character.wear(&pack.pack, item)?,
            false => character.wear_dyed(&pack.pack, item, from_js::dye(dye)?)?,
        }))
    }

    pub fn dye_item(&self, pack: &RawPack, item: &str, channel: &str, dye: &JsValue) -> Result {
        Ok(list(self.0.borrow_mut().dye_item(&pack.pack, item, channel, from_js::dye(dye)?)?))
    }

    pub fn take_off(&self, pack: &RawPack, slot: &str) -> Result {
        Ok(self.0.borrow_mut().take_off(&pack.pack, slot)?.to_js())
    }

    pub fn dye_of(&self, pack: &RawPack, channel: &str, item: Option<String>) -> Result {
        Ok(self.0.borrow().dye_of(&pack.pack, item.as_deref(), channel)?.to_js())
    }

    /// Pairs of a trait and its value.
    pub fn traits(&self, pack: &RawPack) -> JsValue {
        list(self.0.borrow().outfit(&pack.pack).traits().map(|(name, value)| list([name, value])))
    }

    pub fn items(&self, pack: &RawPack) -> JsValue {
        list(self.0.borrow().outfit(&pack.pack).items().map(|item| &item.name))
    }

    pub fn item_in(&self, pack: &RawPack, slot: &str) -> Result {
        let slot = &pack.pack.slot(slot)?.name;
        Ok(self.0.borrow().outfit(&pack.pack).item_in(slot).map(|item| &item.name).to_js())
    }

    pub fn choices(&self, pack: &RawPack, slot: &str) -> Result {
        Ok(list(self.0.borrow().outfit(&pack.pack).choices(slot)?.map(|item| &item.name)))
    }

    pub fn misfits(&self, pack: &RawPack) -> JsValue {
        let misfits = self.0.borrow().misfits(&pack.pack);
        list(misfits.iter().map(|misfit| object! { message: misfit.to_string() }))
    }

    pub fn clip_name(&self, pack: &RawPack, mount: Option<RawCharacter>, action: &str) -> Result {
        self.with_doll(pack, mount, |doll| Ok(doll.clip(Some(action))?.name().to_js()))
    }

    /// A pose by its frame or else its time. What is left out is the pack's default.
    pub fn pose(
        &self,
        pack: &RawPack,
        mount: Option<RawCharacter>,
        action: Option<String>,
        direction: Option<String>,
        frame: Option<f64>,
        time: f64,
    ) -> Result<RawPose> {
        let (action, direction) = (action.as_deref(), direction.as_deref());
        let time = from_js::duration(time)?;
        let moment = Moment { action, direction, frame, time, ..Moment::default() };
        Ok(RawPose(self.with_doll(pack, mount, |doll| doll.pose(moment))?))
    }

    pub fn socket(&self, pack: &RawPack, pose: &RawPose, name: &str) -> JsValue {
        self.0.borrow().socket(&pack.pack, &pose.0, name).to_js()
    }

    /// Asks for the art of these actions, or with none of all, and says whether it has arrived.
    pub fn request(&self, pack: &RawPack, actions: Vec<String>) -> Result<bool> {
        Ok(pack.request(self.with_doll(pack, None, |doll| doll.sheets(&actions))?))
    }
}
