//! What one pack adds to another, as a mod to ship by itself.

use std::collections::HashMap;

use spritedoll_model::def::{AnimationTemplate, DisplacementMap, Image, Item, PackDef, Track};
use spritedoll_model::internal::{
    inherited_key, renumber_animation, renumber_art, renumber_credits, renumber_item,
    renumber_sheet,
};
use spritedoll_model::{Kind, Name, Pack};

use crate::BundleError;
use crate::write::pixels;

/// What `pack` adds to `game` or changes in it, to be written as a bundle and then laid over the
/// game with [`Pack::with_mod`]. None of the game's pixels are in it. A mod cannot remove anything.
pub fn changes(pack: &Pack, game: &Pack) -> Result<Pack, BundleError> {
    let (own, theirs) = (pack.def(), game.def());
    let by_path: HashMap<_, _> = theirs.images.iter().map(|image| (&image.path, image)).collect();
    let mut is_theirs = Vec::new();
    for image in &own.images {
        let twin = by_path.get(&image.path).filter(|twin| twin.size == image.size);
        let is_same = |twin| Ok::<_, BundleError>(pixels(pack, image)? == pixels(game, twin)?);
        is_theirs.push(twin.map_or(Ok(false), |twin| is_same(twin))?);
    }
    let mut copy = Extract::new(own, &is_theirs);
    let mut inherited = unchanged_rules(own, theirs);
    for item in &own.items {
        let twin = game.item(&item.name).ok();
        if twin.is_some_and(|twin| is_alike(own, &is_theirs, item, theirs, twin, Extract::item)) {
            inherited.push(inherited_key(Kind::Item, "", &item.name));
            let mut stub = Item::new(&item.name, &item.slot);
            stub.aliases.clone_from(&item.aliases);
            copy.def.items.push(stub);
        } else {
            copy.item(item);
        }
    }
    for it in &own.animations {
        let twin = theirs.animations.iter().find(|twin| twin.name == it.name);
        let is_same = |twin| is_alike(own, &is_theirs, it, theirs, twin, Extract::animation);
        let follows =
            own.animations.iter().any(|other| other.playback.then == Some(it.name.clone()));
        match twin.is_some_and(is_same) {
            true if !follows => continue,
            true => inherited.push(inherited_key(Kind::Animation, "", &it.name)),
            false => {}
        }
        copy.animation(it);
    }
    for map in &own.maps {
        let is_same = |twin| is_alike(own, &is_theirs, map, theirs, twin, Extract::map);
        if !theirs.maps.iter().any(is_same) {
            copy.map(map);
        }
    }
    let PackDef { items, animations, maps, images, sheets, credits, inherited: of_images, .. } =
        copy.def;
    inherited.extend(of_images);
    Ok(pack.edit(|def| {
        (def.items, def.animations, def.inherited) = (items, animations, inherited);
        (def.maps, def.images, def.sheets, def.credits) = (maps, images, sheets, credits);
    })?)
}

/// The keys of all that has no art and that both packs have alike.
fn unchanged_rules(own: &PackDef, theirs: &PackDef) -> Vec<Name> {
    fn alike<T: PartialEq>(
        (kind, scope): (Kind, &str),
        own: &[T],
        theirs: &[T],
        name: fn(&T) -> &Name,
    ) -> Vec<Name> {
        let same = own.iter().filter(|it| theirs.contains(it));
        same.map(|it| inherited_key(kind, scope, name(it))).collect()
    }
    // The first says that it is a mod, even of a pack that it changes throughout.
    let mut keys = vec![inherited_key(Kind::Pack, "", "name")];
    keys.extend(alike((Kind::Direction, ""), &own.directions, &theirs.directions, |it| &it.name));
    keys.extend(alike((Kind::Channel, ""), &own.channels, &theirs.channels, |it| &it.name));
    keys.extend(alike((Kind::Action, ""), &own.actions, &theirs.actions, |it| &it.name));
    keys.extend(alike((Kind::Slot, ""), &own.slots, &theirs.slots, |it| &it.name));
    keys.extend(alike((Kind::Template, ""), &own.templates, &theirs.templates, |it| &it.name));
    keys.extend(alike((Kind::Clock, ""), &own.clocks, &theirs.clocks, |it| &it.name));
    keys.extend(alike((Kind::Expression, ""), &own.expressions, &theirs.expressions, |it| {
        &it.name
    }));
    for it in &own.traits {
        let Some(twin) = theirs.traits.iter().find(|twin| twin.name == it.name) else { continue };
        keys.extend(alike((Kind::Value, &it.name), &it.values, &twin.values, |it| &it.name));
    }
    for it in &own.palettes {
        let Some(twin) = theirs.palettes.iter().find(|twin| twin.name == it.name) else { continue };
        let same = it.entries.iter().enumerate().filter(|&(at, entry)| {
            twin.entries.get(at) == Some(entry)
                || entry.name.is_some() && twin.entries.contains(entry)
        });
        let key = |at| inherited_key(Kind::Color, &it.name, &it.dye(at).to_string());
        keys.extend(same.map(|(at, _)| key(at)));
    }
    let mut tracks: HashMap<&Name, [Vec<&Track>; 2]> = HashMap::new();
    for (side, def) in [own, theirs].into_iter().enumerate() {
        def.tracks.iter().for_each(|it| tracks.entry(&it.name).or_default()[side].push(it));
    }
    let same = tracks.into_iter().filter(|(_, [own, theirs])| own == theirs);
    keys.extend(same.map(|(name, _)| inherited_key(Kind::Socket, "", name)));
    let is_same = own.portrait == theirs.portrait;
    keys.extend(is_same.then(|| inherited_key(Kind::Pack, "", "portrait")));
    keys.sort();
    keys
}

/// Whether two things are the same, art and all, wherever their packs keep that art.
fn is_alike<'a, T>(
    own: &'a PackDef,
    is_theirs: &'a [bool],
    thing: &T,
    theirs: &'a PackDef,
    twin: &T,
    copy: fn(&mut Extract<'a>, &T),
) -> bool {
    let (mut ours, mut other) = (Extract::new(own, is_theirs), Extract::new(theirs, &[]));
    copy(&mut ours, thing);
    copy(&mut other, twin);
    ours.def == other.def
}

/// Copies things into a definition of their own, with only the art that they use.
struct Extract<'a> {
    from: &'a PackDef,
    /// Whether each image is the game's. All past the end are.
    is_theirs: &'a [bool],
    def: PackDef,
    /// The new position of each image, and with `true` of each sheet.
    places: HashMap<(u32, bool), u32>,
}

impl<'a> Extract<'a> {
    fn new(from: &'a PackDef, is_theirs: &'a [bool]) -> Self {
        Self { from, is_theirs, def: PackDef::default(), places: HashMap::new() }
    }

    fn item(&mut self, item: &Item) {
        let mut item = item.clone();
        renumber_item(&mut item, &mut |sheet| self.place(sheet, true));
        self.def.items.push(item);
    }

    fn animation(&mut self, animation: &AnimationTemplate) {
        let mut animation = animation.clone();
        renumber_animation(&mut animation, &mut |at, is_sheet| self.place(at, is_sheet));
        self.def.animations.push(animation);
    }

    fn map(&mut self, map: &DisplacementMap) {
        let mut map = map.clone();
        renumber_art(&mut map.art, &mut |sheet| self.place(sheet, true));
        self.def.maps.push(map);
    }

    fn place(&mut self, at: u32, is_sheet: bool) -> u32 {
        if let Some(&known) = self.places.get(&(at, is_sheet)) {
            return known;
        }
        let place = if is_sheet { self.sheet(at as usize) } else { self.image(at as usize) };
        *self.places.entry((at, is_sheet)).or_insert(place.unwrap_or(0) as u32)
    }

    fn sheet(&mut self, at: usize) -> Option<usize> {
        let mut sheet = self.from.sheets.get(at)?.clone();
        renumber_sheet(&mut sheet, &mut |image| self.place(image, false));
        self.def.sheets.push(sheet);
        Some(self.def.sheets.len() - 1)
    }

    fn image(&mut self, at: usize) -> Option<usize> {
        let mut image = self.from.images.get(at)?.clone();
        if self.is_theirs.get(at) != Some(&false) {
            self.def.inherited.push(inherited_key(Kind::Image, "", &image.path.to_string()));
            image = Image::new(image.path, image.size);
        }
        renumber_credits(&mut image, &mut |at| {
            let (credit, credits) = (&self.from.credits[at as usize], &mut self.def.credits);
            let known = credits.iter().position(|known| known == credit);
            credits.extend(known.is_none().then(|| credit.clone()));
            known.unwrap_or(credits.len() - 1) as u32
        });
        self.def.images.push(image);
        Some(self.def.images.len() - 1)
    }
}
