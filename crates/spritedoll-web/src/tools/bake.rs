//! Sheets, previews and credits.

use spritedoll_bake::{BakedFile, Baker, Credits};
use spritedoll_kernels::Image;
use wasm_bindgen::prelude::*;

use super::bytes;
use crate::error::Result;
use crate::from_js::color;
use crate::to_js::{list, object};
use crate::{RawCharacter, RawEffects, RawPack};

/// Bakes characters of one pack.
#[wasm_bindgen]
#[derive(Debug)]
pub struct RawBaker(Baker);

#[wasm_bindgen]
impl RawBaker {
    /// Bakes these actions and directions, or with none, all. It takes the mount over.
    #[wasm_bindgen(constructor)]
    pub fn new(
        pack: &RawPack,
        actions: Vec<String>,
        directions: Vec<String>,
        effects: &RawEffects,
        mount: Option<RawCharacter>,
        padding: u16,
    ) -> Self {
        let baker = Baker::new(&pack.pack).with_actions(actions).with_directions(directions);
        let mount = mount.map(|it| it.0.borrow().clone());
        Self(baker.with_effects(effects.0).with_padding(padding).with_mount(mount))
    }

    pub fn files(
        &mut self,
        character: &RawCharacter,
        engine: &str,
        name: &str,
        layers: bool,
    ) -> Result {
        let export = if layers { Baker::export_layers } else { Baker::export };
        Ok(named(&export(&mut self.0, &character.0.borrow(), engine.parse()?, name)?))
    }

    pub fn pages(&mut self, character: &RawCharacter, image_name: &str) -> Result {
        Ok(named(&self.0.atlas_files(&character.0.borrow(), image_name)?))
    }

    pub fn sheet(&mut self, character: &RawCharacter, packed: bool, image_name: &str) -> Result {
        let character = &character.0.borrow();
        let sheet = if packed { self.0.atlas(character) } else { self.0.grid(character) }?;
        let files = sheet.png_files(image_name)?;
        Ok(object! {
            png: bytes(&files[0].bytes), maps: named(&files[1..]), json: sheet.json(image_name), cell: sheet.cell(),
            width: sheet.image().width(), height: sheet.image().height(),
        })
    }

    pub fn gif(
        &mut self,
        character: &RawCharacter,
        zoom: u32,
        background: Option<String>,
    ) -> Result<Vec<u8>> {
        Ok(self.0.gif(&character.0.borrow(), zoom, color(background)?)?)
    }
}

fn named(files: &[BakedFile]) -> JsValue {
    list(files.iter().map(|file| object! { name: file.name, bytes: bytes(&file.bytes) }))
}

#[wasm_bindgen]
pub fn credits(pack: &RawPack, saves: Option<Vec<String>>) -> Result {
    let credits = match saves {
        None => Credits::of_pack(&pack.pack),
        Some(saves) => {
            let characters = saves.iter().map(|save| Ok(spritedoll_save::from_json(save)?));
            Credits::of_characters(&pack.pack, &characters.collect::<Result<Vec<_>>>()?)
        }
    };
    let files = credits.files().iter().map(|it| {
        object! {
            file: it.file, authors: list(&it.authors), licenses: list(&it.licenses),
            urls: list(&it.urls), notes: list(&it.notes),
        }
    });
    Ok(object! {
        files: list(files),
        text: credits.text(), markdown: credits.markdown(), csv: credits.csv(),
    })
}

#[wasm_bindgen]
pub fn encode_png(width: u32, height: u32, rgba: &[u8]) -> Result<Vec<u8>> {
    Ok(spritedoll_bake::encode_png(&Image::from_rgba(width, height, rgba)?)?)
}
