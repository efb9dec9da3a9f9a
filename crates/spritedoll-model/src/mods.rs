//! Lays one pack over another.

use crate::def::{Image, PackDef};
use crate::hash::KeyMap;
use crate::internal::PackExt;
use crate::near_misses::path_key;
use crate::renumber::{
    renumber_animation, renumber_art, renumber_credits, renumber_item, renumber_sheet,
};
use crate::trimmed::TrimmedGrid;
use crate::{Kind, Name, Pack, PackError, PixelSource, Problem};
use std::sync::Arc;

/// How a mod's `inherited` names a thing. `scope` is the trait of a value or the palette of a colour.
pub fn inherited_key(kind: Kind, scope: &str, name: &str) -> Name {
    format!("{kind}:{scope}:{name}").into()
}

impl Pack {
    /// Whether it holds only what it adds to another pack, as `spritedoll bundle --over` writes.
    pub fn is_mod(&self) -> bool {
        !self.def().inherited.is_empty()
    }

    /// A new pack with another laid over this one. The other's items, colours, templates and the
    /// rest are added, each in place of any of the same name. No pixels are read.
    ///
    /// To take a mod out, go back to this pack. Characters keep what they wore of it, undrawn.
    pub fn with_mod(&self, other: &Self) -> Result<Self, PackError> {
        let mut inherited = KeyMap::default();
        inherited.extend(other.def().inherited.iter().map(|name| (name.key, 0)));
        let (mut def, mut over) = (self.def().clone(), other.def().clone());
        let [below, above] = [self, other].map(|pack| pack.given_source().clone());
        let mut source = GameAndMod { below, above, images: KeyMap::default(), originals: vec![] };
        let laying = Laying { inherited };
        laying.add_art(&mut def, &mut over, &mut source)?;
        laying.add_named(&mut def, over);
        Self::new(def, source)
    }
}

struct Laying {
    /// The keys of what the mod leaves as it is.
    inherited: KeyMap<u32>,
}

impl Laying {
    fn is_inherited(&self, kind: Kind, scope: &str, name: &str) -> bool {
        self.inherited.contains_key(&inherited_key(kind, scope, name).key)
    }

    /// Moves a mod's credits, images and sheets over, and has the rest of it refer to them there.
    fn add_art(
        &self,
        def: &mut PackDef,
        over: &mut PackDef,
        source: &mut GameAndMod,
    ) -> Result<(), PackError> {
        let (first_credit, first_sheet) = (def.credits.len() as u32, def.sheets.len() as u32);
        def.credits.append(&mut over.credits);
        let mut known = KeyMap::<u32>::default();
        known.extend(def.images.iter().map(path_key).zip(0..));
        let mut places = Vec::new();
        for mut image in std::mem::take(&mut over.images) {
            let same = known.get(&path_key(&image)).copied();
            if self.is_inherited(Kind::Image, "", &image.path.to_string()) {
                let same = same.filter(|&at| def.images[at as usize].size == image.size);
                places.push(same.ok_or_else(|| lacking(&image))?);
                continue;
            }
            let (at, original) = (def.images.len() as u32, image.clone());
            if same.is_some() {
                image.path = image.path.with_picture(at);
            }
            renumber_credits(&mut image, &mut |credit| credit + first_credit);
            source.images.insert(path_key(&image), source.originals.len() as u32);
            source.originals.push(original);
            def.images.push(image);
            places.push(at);
        }
        let mut place = |at: u32, is_sheet| match is_sheet {
            true => at.saturating_add(first_sheet),
            false => places.get(at as usize).copied().unwrap_or(u32::MAX),
        };
        for mut sheet in std::mem::take(&mut over.sheets) {
            renumber_sheet(&mut sheet, &mut |at| place(at, false));
            def.sheets.push(sheet);
        }
        over.items.iter_mut().for_each(|item| renumber_item(item, &mut |at| place(at, true)));
        over.maps.iter_mut().for_each(|map| renumber_art(&mut map.art, &mut |at| place(at, true)));
        over.animations.iter_mut().for_each(|it| renumber_animation(it, &mut place));
        Ok(())
    }

    fn add_named(&self, def: &mut PackDef, over: PackDef) {
        self.lay(Kind::Direction, "", &mut def.directions, over.directions, |it| (&it.name, None));
        self.lay(Kind::Channel, "", &mut def.channels, over.channels, |it| {
            (&it.name, Some(&mut it.aliases))
        });
        self.lay(Kind::Action, "", &mut def.actions, over.actions, |it| (&it.name, None));
        self.lay(Kind::Slot, "", &mut def.slots, over.slots, |it| (&it.name, None));
        self.lay(Kind::Item, "", &mut def.items, over.items, |it| {
            (&it.name, Some(&mut it.aliases))
        });
        self.lay(Kind::Template, "", &mut def.templates, over.templates, |it| {
            (&it.name, Some(&mut it.aliases))
        });
        self.lay(Kind::Animation, "", &mut def.animations, over.animations, |it| (&it.name, None));
        self.lay(Kind::Clock, "", &mut def.clocks, over.clocks, |it| (&it.name, None));
        self.lay(Kind::Expression, "", &mut def.expressions, over.expressions, |it| {
            (&it.name, None)
        });
        for new in over.traits {
            match def.traits.iter_mut().find(|known| known.name == new.name) {
                Some(it) => self.lay(Kind::Value, &new.name, &mut it.values, new.values, |it| {
                    (&it.name, Some(&mut it.aliases))
                }),
                None => def.traits.push(new),
            }
        }
        for new in over.palettes {
            let Some(known) = def.palettes.iter_mut().find(|known| known.name == new.name) else {
                def.palettes.push(new);
                continue;
            };
            for (at, entry) in new.entries.iter().enumerate() {
                let is_same = |place: &usize| {
                    known.entries[*place].name == entry.name
                        && (entry.name.is_some() || *place == at)
                };
                match (0..known.entries.len()).find(is_same) {
                    _ if self.is_inherited(Kind::Color, &new.name, &new.dye(at).to_string()) => {}
                    Some(place) => {
                        let old = std::mem::replace(&mut known.entries[place], entry.clone());
                        if let Some(name) = &old.name {
                            keep_names(name, old.aliases, &mut known.entries[place].aliases);
                        }
                    }
                    None => known.entries.push(entry.clone()),
                }
            }
        }
        let mut tracks = over.tracks;
        tracks.retain(|track| !self.is_inherited(Kind::Socket, "", &track.name));
        def.tracks.retain(|known| tracks.iter().all(|track| track.name != known.name));
        def.tracks.append(&mut tracks);
        if over.portrait != Default::default() && !self.is_inherited(Kind::Pack, "", "portrait") {
            def.portrait = over.portrait;
        }
        // Of the maps for one value, the first that has a pose is used.
        def.maps.splice(..0, over.maps);
        def.maps_at_once = def.maps_at_once.into_iter().chain(over.maps_at_once).min();
    }

    fn lay<T>(&self, kind: Kind, scope: &str, all: &mut Vec<T>, over: Vec<T>, names: Names<T>) {
        for mut new in over {
            let (name, aliases) = names(&mut new);
            if self.is_inherited(kind, scope, name) {
                continue;
            }
            let Some(at) = all.iter_mut().position(|known| names(known).0 == name) else {
                all.push(new);
                continue;
            };
            if let ((name, Some(old)), Some(aliases)) = (names(&mut all[at]), aliases) {
                keep_names(name, std::mem::take(old), aliases);
            }
            all[at] = new;
        }
    }
}

/// A thing's name, and its aliases if its kind has any.
type Names<T> = fn(&mut T) -> (&Name, Option<&mut Vec<Name>>);

/// Puts the names that a thing had ahead of any that a mod gives it. Saves may hold them, and it
/// draws its lots under the first.
fn keep_names(name: &Name, mut old: Vec<Name>, aliases: &mut Vec<Name>) {
    if old.is_empty() && !aliases.is_empty() {
        old.push(name.clone());
    }
    aliases.retain(|alias| !old.contains(alias));
    aliases.splice(..0, old);
}

fn lacking(image: &Image) -> PackError {
    let message = "the mod needs it, and this pack lacks it or has it at another size";
    let problem = Problem::new("invalid", message, "bundle the mod again over this pack");
    problem.about(Kind::Image, &image.path.to_string().into()).into()
}

/// The pixels of a pack and of the mod over it.
struct GameAndMod {
    below: Arc<dyn PixelSource>,
    above: Arc<dyn PixelSource>,
    /// For each image of the mod, by its path in the whole, its position in `originals`.
    images: KeyMap<u32>,
    originals: Vec<Image>,
}

impl GameAndMod {
    fn of<'a>(&'a self, image: &'a Image) -> (&'a dyn PixelSource, &'a Image) {
        match self.images.get(&path_key(image)) {
            Some(&at) => (&*self.above, &self.originals[at as usize]),
            None => (&*self.below, image),
        }
    }
}

impl PixelSource for GameAndMod {
    fn version(&self, image: &Image) -> u64 {
        let (source, image) = self.of(image);
        source.version(image)
    }

    fn load(&self, image: &Image) -> Result<Option<Vec<u8>>, Problem> {
        let (source, image) = self.of(image);
        source.load(image)
    }

    fn streams(&self) -> bool {
        self.below.streams() || self.above.streams()
    }

    fn request(&self, image: &Image) -> bool {
        let (source, image) = self.of(image);
        source.request(image)
    }

    fn load_trimmed(&self, image: &Image) -> Option<TrimmedGrid> {
        let (source, image) = self.of(image);
        source.load_trimmed(image)
    }
}
