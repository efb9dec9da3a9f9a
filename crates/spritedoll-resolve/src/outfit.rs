use crate::fit::{Misfit, fits, misfit};
use crate::levels::Levels;
use crate::rack::Rack;
use smallvec::SmallVec;
use spritedoll_model::def::Item;
use spritedoll_model::index::{Body, Dyes, Index, LayerIndex};
use spritedoll_model::{
    CharacterState, Clip, Dye, Name, NameMap, Pack, SheetId, UnknownName, sort,
};

/// What a state comes to in one pack, once templates, defaults and wardrobe rules are applied.
#[derive(Clone, Debug)]
pub struct Outfit {
    pub(crate) pack: Pack,
    pub(crate) body: Body,
    /// In slot order.
    pub(crate) pieces: Box<[Piece]>,
    /// The layers of the pieces shown, in their usual order of depth.
    pub(crate) parts: Box<[Part]>,
}

/// An item that is worn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub(crate) item: u32,
    /// The item drawn for it; `None` if it is hidden.
    pub(crate) shown: Option<u32>,
    /// The item that hid or replaced it.
    pub(crate) changed_by: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub(crate) dyes: Dyes,
    /// The item whose layer it is.
    pub(crate) art: u32,
    pub(crate) masked_by: u16,
    pub(crate) layer: u16,
    pub(crate) slot: u16,
    pub(crate) mask_bit: u8,
    pub(crate) ground: bool,
}

impl Part {
    #[inline]
    pub(crate) fn layer<'a>(&self, index: &'a Index) -> &'a LayerIndex {
        &index.item_art[self.art as usize].layers[usize::from(self.layer)]
    }
}

impl Outfit {
    /// Applies the pack's rules to a state. This cannot fail: see
    /// [`Character::misfits`](crate::Character::misfits).
    pub fn new(pack: &Pack, state: &CharacterState) -> Self {
        let (index, levels) = (pack.index(), Levels::new(pack, state));
        let body = levels.body();
        let mut rack = Rack::new(index, &levels, &body);
        rack.fill_defaults(pack, &body);
        sort::by_key(&mut rack.items, |&item| index.items[item as usize].slot);
        let pieces = apply_rules(index, &rack.items, &body);
        let parts = parts_of(pack, &levels, &pieces);
        Self { pack: pack.clone(), body, pieces, parts }
    }

    /// One item, worn by itself.
    pub(crate) fn of_one(pack: &Pack, levels: &Levels<'_>, item: usize) -> Self {
        let (body, item) = (levels.body(), item as u32);
        let pieces: Box<[Piece]> = [Piece { item, shown: Some(item), changed_by: item }].into();
        let mut parts = parts_of(pack, levels, &pieces);
        parts.iter_mut().for_each(|part| part.ground = false);
        Self { pack: pack.clone(), body, pieces, parts }
    }

    /// Everything in a state that the pack cannot show.
    pub(crate) fn misfits(pack: &Pack, state: &CharacterState) -> Vec<Misfit> {
        let (index, outfit) = (pack.index(), Self::new(pack, state));
        let unknown_dyes = |dyes: &NameMap<Dye>| -> Vec<Misfit> {
            let check = |(channel, dye)| {
                let palette = index.channels[index.channel_names.find(channel)?].palette;
                index.find_entry(palette.into(), dye)
            };
            dyes.iter().map(check).filter_map(Result::err).map(Misfit::Unknown).collect()
        };
        let template = state.template.iter().map(|name| index.template_names.find(name));
        let traits = state
            .traits
            .iter()
            .map(|(name, value)| index.traits[index.trait_names.find(name)?].names.find(value));
        let bare = state.bare.iter().map(|name| index.slot_names.find(name));
        let mut all: Vec<_> = template
            .chain(traits)
            .chain(bare)
            .filter_map(Result::err)
            .map(Misfit::Unknown)
            .collect();
        all.extend(unknown_dyes(&state.dyes));
        for (name, worn) in state.wear.iter() {
            match index.item_names.find(name) {
                Ok(item) => {
                    all.extend(outfit.why_not_worn(item));
                    all.extend(unknown_dyes(&worn.dyes));
                }
                Err(unknown) => all.push(unknown.into()),
            }
        }
        all
    }

    pub(crate) fn why_not_worn(&self, item: usize) -> Option<Misfit> {
        let (index, items) = (self.pack.index(), &self.pack.def().items);
        if !fits(index, item, &self.body) {
            return Some(misfit(&self.pack, item, &self.body));
        }
        let other = index.items[item].fills.iter().find_map(|&slot| self.filler(slot))?;
        (other != item).then(|| Misfit::Clash {
            item: items[item].name.clone(),
            other: items[other].name.clone(),
        })
    }

    pub(crate) fn filler(&self, slot: u16) -> Option<usize> {
        let mut worn = self.pieces.iter().map(|piece| piece.item as usize);
        worn.find(|&item| self.pack.index().items[item].fills.contains(&slot))
    }

    /// The pack.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// Each trait's name and value.
    pub fn traits(&self) -> impl Iterator<Item = (&Name, &Name)> {
        let traits = self.pack.def().traits.iter().zip(self.body);
        traits.map(|(definition, value)| {
            (&definition.name, &definition.values[usize::from(value)].name)
        })
    }

    /// The items worn, hidden ones included, in slot order.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.pieces.iter().map(|piece| &self.pack.def().items[piece.item as usize])
    }

    /// The item that fills a slot.
    pub fn item_in(&self, slot: impl Into<Name>) -> Option<&Item> {
        let slot = self.pack.index().slot_names.get(&slot.into())?;
        Some(&self.pack.def().items[self.filler(slot as u16)?])
    }

    /// The listed items that this body can wear in a slot.
    pub fn choices(
        &self,
        slot: impl Into<Name>,
    ) -> Result<impl Iterator<Item = &Item>, UnknownName> {
        let index = self.pack.index();
        let all = index.slots[index.slot_names.find(&slot.into())?]
            .items
            .iter()
            .map(|&item| item as usize);
        let fitting = all.filter(|&item| fits(index, item, &self.body));
        Ok(fitting.map(|item| &self.pack.def().items[item]).filter(|item| !item.unlisted))
    }

    /// The clip that plays when `action` is asked for, which a worn item may choose.
    pub fn clip(&self, action: impl Into<Name>) -> Result<&Clip, UnknownName> {
        let action = action.into();
        match self.chosen_clip(&action) {
            Some(clip) => Ok(&self.pack.index().clips[clip].clip),
            None => self.pack.clip(action),
        }
    }

    pub(crate) fn chosen_clip(&self, action: &Name) -> Option<usize> {
        let mut rules = self
            .pieces
            .iter()
            .rev()
            .flat_map(|piece| &self.pack.index().items[piece.item as usize].plays);
        rules.find(|(asked, _)| asked == action).map(|&(_, played)| played.into())
    }

    /// The sheets that this look needs in any pose, to preload or to credit.
    pub fn sheets(&self) -> Vec<SheetId> {
        self.sheets_in(
            self.pack
                .index()
                .clips
                .iter()
                .take(self.pack.def().actions.len())
                .map(|entry| &entry.clip),
        )
    }

    /// The sheets that this look needs to play these clips.
    pub fn sheets_in<'a>(&self, clips: impl IntoIterator<Item = &'a Clip>) -> Vec<SheetId> {
        let mut is_used = vec![false; self.pack.sheets().len()];
        for clip in clips {
            let Some(entry) = self.pack.index().clips.get(clip.index() as usize) else { continue };
            for &direction in entry.directions.iter() {
                for frame in 0..clip.frame_count() {
                    let placed = self
                        .parts
                        .iter()
                        .filter_map(|part| self.place(part, (clip.index(), direction, frame)).ok());
                    placed.for_each(|placed| is_used[placed.layer.sheet().index()] = true);
                }
            }
        }
        self.pack.sheets().filter(|sheet| is_used[sheet.index()]).collect()
    }
}

/// Hides and substitutes. Only what is worn has a say, so the rules never chain.
fn apply_rules(index: &Index, worn: &[u32], body: &Body) -> Box<[Piece]> {
    let piece = |&item: &u32| {
        let slot = index.items[item as usize].slot;
        let mut others = worn
            .iter()
            .rev()
            .filter(|&&other| other != item)
            .map(|&other| (other, &index.items[other as usize]));
        if let Some((by, _)) = others.clone().find(|(_, other)| other.hides.contains(&slot)) {
            return Piece { item, shown: None, changed_by: by };
        }
        let substituted = others.find_map(|(by, other)| {
            let usable = other.substitutes.iter().filter(|rule| fits(index, rule.1 as usize, body));
            let named = usable.clone().find(|rule| rule.0 == Some(item));
            let general = || {
                usable
                    .clone()
                    .find(|rule| rule.0.is_none() && index.items[rule.1 as usize].slot == slot)
            };
            Some(Piece { item, shown: Some(named.or_else(general)?.1), changed_by: by })
        });
        substituted.unwrap_or(Piece { item, shown: Some(item), changed_by: item })
    };
    worn.iter().map(piece).collect()
}

fn parts_of(pack: &Pack, levels: &Levels<'_>, pieces: &[Piece]) -> Box<[Part]> {
    let index = pack.index();
    let mut parts: SmallVec<[Part; 16]> = SmallVec::new();
    for piece in pieces {
        let Some(shown) = piece.shown else { continue };
        let (art, slot) = (index.items[shown as usize].art, index.items[piece.item as usize].slot);
        let ground = pack.def().slots[usize::from(slot)].ground;
        parts.extend(index.item_art[art as usize].layers.iter().zip(0..).map(
            |(definition, layer)| {
                let dyes = index.dyes(definition.dye_set, |channel| {
                    levels.item_dye(piece.item as usize, channel)
                });
                Part { dyes, art, masked_by: 0, layer, slot, mask_bit: 0, ground }
            },
        ));
    }
    let mut bits = 0..spritedoll_model::limits::MASKS as u8;
    for at in 0..parts.len() {
        let Some((slots, _)) = &parts[at].layer(index).mask else { continue };
        let Some(bit) = bits.next() else { break };
        parts[at].mask_bit = bit;
        for part in parts.iter_mut().filter(|part| slots.contains(&part.slot)) {
            part.masked_by |= 1 << bit;
        }
    }
    sort::by_key(&mut parts, |part| {
        let depth =
            part.layer(index).depth.as_ref().unwrap_or(&index.slots[usize::from(part.slot)].depth);
        (depth.base, part.slot, part.layer)
    });
    parts.as_slice().into()
}
