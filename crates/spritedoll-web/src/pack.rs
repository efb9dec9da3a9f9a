//! A pack, its listing, and the files that it still has to fetch.

use std::cell::RefCell;

use spritedoll_bundle::Bundle;
use spritedoll_model::def::Item;
use spritedoll_model::{Clip, Pack, SheetId};
use spritedoll_resolve::Character;
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::retries::{self, Retrying};
use crate::to_js::{ToJs, list, object};

/// A pack, and a renderer for its single pictures.
#[wasm_bindgen]
#[derive(Debug)]
pub struct RawPack {
    pub(crate) pack: Pack,
    pub(crate) bundle: Option<Bundle>,
    pub(crate) renderer: RefCell<Retrying>,
}

impl RawPack {
    pub(crate) fn of(pack: Pack, bundle: Option<Bundle>) -> Self {
        Self { pack, bundle, renderer: RefCell::default() }
    }

    /// Whether all have arrived or have failed to. It asks for every one that has not.
    pub(crate) fn request(&self, sheets: Vec<SheetId>) -> bool {
        sheets.into_iter().filter(|&sheet| !self.pack.request(sheet)).count() == 0
    }

    fn clip(&self, clip: &Clip) -> JsValue {
        object! {
            name: clip.name(),
            directions: list(self.pack.directions_of(clip)),
            frameCount: clip.frame_count(),
            steps: list(clip.steps().map(|(frame, time)| object! { frame: frame, duration: time })),
            duration: clip.duration(),
            end: clip.end(),
        }
    }

    fn item(&self, item: &Item) -> JsValue {
        let channels = self.pack.channels_of(&item.name).into_iter().flatten();
        object! {
            name: item.name,
            label: item.label.as_deref().unwrap_or(&item.name),
            slot: item.slot,
            tags: list(&item.tags),
            channels: list(channels.map(|channel| &channel.name)),
            occupies: list(&item.occupies),
            unlisted: item.unlisted,
            properties: item.properties,
        }
    }
}

#[wasm_bindgen]
impl RawPack {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>) -> Result<RawPack> {
        let bundle = Bundle::read(bytes)?;
        Ok(Self::of(bundle.pack().clone(), Some(bundle)))
    }

    pub fn listing(&self) -> JsValue {
        let (pack, def) = (&self.pack, self.pack.def());
        let dyes = |channel| {
            let palette = pack.palette_of(channel).ok()?;
            Some(list(palette.entries.iter().enumerate().map(|(at, entry)| {
                object! { dye: palette.dye(at), colors: list(entry.paint.colors()) }
            })))
        };
        object! {
            name: def.name,
            directions: list(def.directions.iter().map(|direction| &direction.name)),
            traits: list(def.traits.iter().map(|it| {
                object! { name: it.name, values: list(it.values.iter().map(|value| &value.name)) }
            })),
            slots: list(def.slots.iter().map(|slot| object! {
                name: slot.name,
                label: slot.label.as_deref().unwrap_or(&slot.name),
                required: slot.required,
                ground: slot.ground,
            })),
            items: list(def.items.iter().map(|item| self.item(item))),
            channels: list(def.channels.iter().map(|channel| object! {
                name: channel.name,
                palette: channel.palette,
                perItem: channel.per_item,
                anyColor: channel.any_color,
                swatches: dyes(&channel.name),
            })),
            actions: list(def.actions.iter().map(|it| pack.clip(&it.name).ok().map(|clip| self.clip(clip)))),
            animations: list(def.animations.iter().map(|it| {
                pack.animation(&it.name).ok().map(|clip| self.clip(clip))
            })),
            templates: list(def.templates.iter().map(|template| &template.name)),
            factions: list(def.templates.iter().map(|template| &template.name).filter(|&name| {
                Character::from_template(pack, name).is_ok_and(|it| it.has_faction(pack))
            })),
            expressions: list(def.expressions.iter().map(|expression| &expression.name)),
            canTalk: def.clocks.iter().any(|clock| clock.while_talking),
            isMod: pack.is_mod(),
            defaultAction: pack.default_action(),
            defaultDirection: pack.direction_toward([0.0, 1.0]),
            characterBounds: pack.character_bounds(),
            fingerprint: format!("{:016x}", spritedoll_save::fingerprint(pack)),
        }
    }

    /// A pack with a mod, whose art has all arrived, laid over this one.
    pub fn with_mod(&self, other: &RawPack) -> Result<RawPack> {
        Ok(Self::of(self.pack.with_mod(&other.pack)?, self.bundle.clone()))
    }

    pub fn item_name(&self, item: &str) -> Result {
        Ok(self.pack.item(item)?.name.to_js())
    }

    pub fn direction_toward(&self, x: f32, y: f32) -> JsValue {
        self.pack.direction_toward([x, y]).to_js()
    }

    /// Asks for all the art, and says whether it has arrived.
    pub fn request_all(&self) -> bool {
        self.request(self.pack.sheets().collect())
    }

    /// Where the files of a split bundle are handed in; nothing if it is not one.
    pub fn arrivals(&self) -> Option<RawArrivals> {
        self.bundle.clone().filter(Bundle::is_split).map(RawArrivals)
    }

    pub fn retry(&self) {
        self.bundle.iter().for_each(Bundle::retry);
        retries::retry();
    }
}

/// A split bundle, apart from any one pack, since edits of a pack share it.
#[wasm_bindgen]
#[derive(Debug)]
pub struct RawArrivals(Bundle);

#[wasm_bindgen]
impl RawArrivals {
    pub fn take_requests(&self) -> Vec<String> {
        self.0.take_requests()
    }

    /// Hands over a file, and says whether it is the right one. If not, that is reported when its
    /// images are drawn.
    pub fn deliver(&self, file: &str, bytes: &[u8], had_failed: bool) -> bool {
        let is_right = self.0.deliver(file, bytes).is_ok();
        if had_failed {
            retries::retry();
        }
        is_right
    }

    pub fn fail(&self, file: &str, reason: &str) {
        self.0.fail(file, reason);
    }
}
