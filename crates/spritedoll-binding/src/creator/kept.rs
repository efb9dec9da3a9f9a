use crate::Result;
use spritedoll_model::def::Item;
use spritedoll_model::{Name, NameMap, Pack};
use spritedoll_resolve::Character;

use super::controls::dye;
use crate::doll::{Doll, Moment};

/// The value of every trait.
pub(super) type Traits = NameMap<Name>;

pub(super) fn traits(pack: &Pack, character: &Character) -> Traits {
    character.outfit(pack).traits().map(|(name, value)| (name, value.clone())).collect()
}

pub(super) fn item_in<'a>(pack: &'a Pack, character: &Character, slot: &Name) -> Option<&'a Item> {
    pack.item(&character.outfit(pack).item_in(slot)?.name).ok()
}

/// A template, or else the pack's defaults, with these traits.
pub(super) fn body(template: Option<&Name>, traits: &Traits) -> Character {
    let mut character = Character::new();
    (character.state_mut().template, character.state_mut().traits) =
        (template.cloned(), traits.clone());
    character
}

/// The items that are drawn as themselves, neither hidden nor replaced.
fn in_sight(pack: &Pack, character: &Character) -> Vec<Name> {
    let doll = Doll::new(pack, character);
    let layers = doll.pose(Moment::default()).map_or(Vec::new(), |pose| doll.explain(&pose));
    let seen = layers.into_iter().filter(|it| it.drawn().is_some() && it.why.substitute.is_none());
    seen.map(|it| it.why.item).collect()
}

/// What is in some slots of one character, to be the same in another.
pub(super) struct Kept<'a> {
    pub pack: &'a Pack,
    pub slots: &'a [Name],
    from: &'a Character,
    items: Vec<&'a Name>,
    in_sight: Vec<Name>,
}

impl<'a> Kept<'a> {
    pub(super) fn new(pack: &'a Pack, from: &'a Character, slots: &'a [Name]) -> Self {
        let items =
            Vec::from_iter(slots.iter().filter_map(|it| Some(&item_in(pack, from, it)?.name)));
        let mut in_sight = in_sight(pack, from);
        in_sight.retain(|item| items.contains(&item));
        Self { pack, slots, from, items, in_sight }
    }

    /// A body with the kept slots settled, so that random choices go round them.
    pub(super) fn on(&self, mut character: Character) -> Result<Character> {
        let pack = self.pack;
        for slot in self.slots.iter().filter(|slot| item_in(pack, self.from, slot).is_none()) {
            character.keep_bare(pack, slot)?;
        }
        for &item in &self.items {
            character.wear(pack, item)?;
            for channel in pack.channels_of(item)? {
                if let Some(own) = self.from.dye_of(pack, Some(item), &channel.name)? {
                    dye(pack, &mut character, item, &channel.name, own)?;
                }
            }
        }
        Ok(character)
    }

    /// Takes away the dyes that chance gave to kept items which were as drawn.
    pub(super) fn undye(&self, character: &mut Character) {
        for &item in &self.items {
            for channel in self.pack.channels_of(item).into_iter().flatten() {
                if self.from.dye_of(self.pack, Some(item), &channel.name) == Ok(None) {
                    character.state_mut().dyes.remove(&channel.name);
                }
            }
        }
    }

    /// These traits, but for any that the kept items do not fit or have no art for.
    pub(super) fn suited(&self, wanted: Traits) -> Traits {
        let fits = |traits: &Traits| {
            let mut character = self.from.clone();
            character.state_mut().traits = traits.clone();
            self.is_worn_by(&character) && self.hidden_on(&character) == 0
        };
        if fits(&wanted) {
            return wanted;
        }
        wanted.into_iter().fold(traits(self.pack, self.from), |known, (name, value)| {
            let mut tried = known.clone();
            tried.insert(name, value);
            if fits(&tried) { tried } else { known }
        })
    }

    pub(super) fn is_worn_by(&self, character: &Character) -> bool {
        let worn = |character, slot| item_in(self.pack, character, slot).map(|item| &item.name);
        self.slots.iter().all(|slot| worn(character, slot) == worn(self.from, slot))
    }

    /// How many of the kept layers that were in sight are not.
    pub(super) fn hidden_on(&self, character: &Character) -> usize {
        let shown = in_sight(self.pack, character);
        self.in_sight.iter().filter(|item| !shown.contains(item)).count()
    }

    /// Whether an item by itself would put a kept one out of sight on a character's body.
    pub(super) fn is_covered_by(&self, item: &Name, character: &Character) -> Result<bool> {
        let (pack, mut model) = (self.pack, self.on(body(None, &traits(self.pack, character)))?);
        let is_free = |slot: &Name| !self.slots.contains(slot);
        for slot in pack.def().slots.iter().filter(|it| !it.required && is_free(&it.name)) {
            if item_in(pack, &model, &slot.name).is_none_or(|it| !self.items.contains(&&it.name)) {
                model.take_off(pack, &slot.name)?;
            }
        }
        let before = self.hidden_on(&model);
        model.wear(pack, item)?;
        Ok(self.hidden_on(&model) > before)
    }
}
