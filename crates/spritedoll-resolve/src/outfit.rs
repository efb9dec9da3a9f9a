use crate::Result;
use crate::chain::StateChain;
use crate::fit::{Misfit, misfit, too_many_maps};
use crate::slots::FilledSlots;
use smallvec::SmallVec;
use spritedoll_model::def::Item;
use spritedoll_model::internal::sort_by_number;
use spritedoll_model::internal::{Body, ClipExt, Compiled, CompiledLayer, Dyes, PackExt};
use spritedoll_model::{CharacterState, Clip, Dye, Name, NameMap, Pack, Rect, SheetId};
use std::sync::Arc;

/// What a state comes to in one pack, once templates, defaults and wardrobe rules are applied.
#[derive(Clone, Debug)]
pub struct Outfit {
    pub(crate) pack: Pack,
    pub(crate) body: Body,
    /// In slot order.
    pub(crate) pieces: Box<[WornItem]>,
    /// The layers of the pieces shown, in their usual order of depth.
    pub(crate) parts: Box<[WornLayer]>,
    /// For the dyes of what a face shows, if the pack has clocks or expressions.
    pub(crate) state: Option<Arc<CharacterState>>,
}

pub(crate) type Pieces = SmallVec<[WornItem; 64]>;
pub(crate) type Parts = SmallVec<[WornLayer; 64]>;

/// An item that is worn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WornItem {
    pub(crate) item: u32,
    /// The item drawn for it; `None` if it is hidden.
    pub(crate) shown: Option<u32>,
    /// The item that hid or replaced it.
    pub(crate) changed_by: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct WornLayer {
    pub(crate) dyes: Dyes,
    /// The item whose layer it is.
    pub(crate) art: u32,
    pub(crate) masked_by: u16,
    pub(crate) layer: u16,
    pub(crate) slot: u16,
    pub(crate) lift: i16,
    pub(crate) mask_bit: u8,
    pub(crate) ground: bool,
}

impl WornLayer {
    #[inline]
    pub(crate) fn layer<'a>(&self, compiled: &'a Compiled) -> &'a CompiledLayer {
        &compiled.item_art[self.art as usize].layers[usize::from(self.layer)]
    }
}

impl Outfit {
    /// Applies the pack's rules to a state. This cannot fail: see
    /// [`Character::misfits`](crate::Character::misfits).
    pub fn new(pack: &Pack, state: &CharacterState) -> Self {
        let (compiled, chain) = (pack.compiled(), StateChain::new(pack, state));
        let body = chain.body();
        let mut filled = FilledSlots::new(compiled, &chain, &body);
        filled.fill_defaults(pack, &body);
        sort_by_number(&mut filled.items, |&item| compiled.items[item as usize].slot.into());
        let pieces = apply_rules(compiled, &filled.items, &body);
        let parts = parts_of(pack, &chain, &pieces)[..].into();
        let state = (!compiled.faces.is_empty()).then(|| Arc::new(state.clone()));
        Self { pack: pack.clone(), body, pieces: pieces[..].into(), parts, state }
    }

    /// One item, worn by itself.
    pub(crate) fn of_one(pack: &Pack, chain: &StateChain<'_>, item: usize) -> Self {
        let (body, item) = (chain.body(), item as u32);
        let pieces: Box<[WornItem]> =
            [WornItem { item, shown: Some(item), changed_by: item }].into();
        let mut parts = parts_of(pack, chain, &pieces);
        parts.iter_mut().for_each(|part| part.ground = false);
        Self { pack: pack.clone(), body, pieces, parts: parts[..].into(), state: None }
    }

    /// Everything in a state that the pack cannot show.
    pub(crate) fn misfits(pack: &Pack, state: &CharacterState) -> Vec<Misfit> {
        let (compiled, outfit) = (pack.compiled(), Self::new(pack, state));
        let unknown_dyes = |dyes: &NameMap<Dye>| -> Vec<Misfit> {
            let check =
                |(channel, dye)| compiled.find_dye(compiled.channel_names.find(channel)?, dye);
            dyes.iter().map(check).filter_map(Result::err).map(Misfit::Unknown).collect()
        };
        let template = state.template.iter().map(|name| compiled.template_names.find(name));
        let of = |name| compiled.trait_names.find(name).map(|at| &compiled.traits[at]);
        let traits = state.traits.iter().map(|(name, value)| of(name)?.names.find(value));
        let bare = state.bare.iter().map(|name| compiled.slot_names.find(name));
        let unknown = template.chain(traits).chain(bare).filter_map(Result::err);
        let mut all: Vec<_> = unknown.map(Misfit::Unknown).collect();
        all.extend(unknown_dyes(&state.dyes));
        all.extend(too_many_maps(pack, &outfit.body));
        for (name, worn) in state.wear.iter() {
            match compiled.item_names.find(name) {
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
        let (compiled, items) = (self.pack.compiled(), &self.pack.def().items);
        if !compiled.fits(item, &self.body) {
            return Some(misfit(&self.pack, item, &self.body));
        }
        let other = compiled.items[item].fills.iter().find_map(|&slot| self.filler(slot))?;
        let name = |at: usize| items[at].name.clone();
        (other != item).then(|| Misfit::Clash { item: name(item), other: name(other) })
    }

    pub(crate) fn filler(&self, slot: u16) -> Option<usize> {
        let mut worn = self.pieces.iter().map(|piece| piece.item as usize);
        worn.find(|&item| self.pack.compiled().items[item].fills.contains(&slot))
    }

    /// The pack.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// Each trait's name and value.
    pub fn traits(&self) -> impl Iterator<Item = (&Name, &Name)> {
        let traits = self.pack.def().traits.iter().zip(self.body);
        traits.map(|(of, value)| (&of.name, &of.values[usize::from(value)].name))
    }

    /// The items worn, hidden ones included, in slot order.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.pieces.iter().map(|piece| &self.pack.def().items[piece.item as usize])
    }

    /// How many pixels its items raise it.
    pub fn lift(&self) -> i32 {
        lift_of(self.pack.compiled(), &self.pieces, None).into()
    }

    /// What its portrait shows, from its origin, if the pack gives a crop.
    pub fn portrait_crop(&self) -> Option<Rect> {
        self.pack.def().portrait.rect.map(|crop| crop.moved([0, -self.lift()]))
    }

    /// The sockets on which it carries another character, each with the action that one plays.
    pub fn seats(&self) -> impl Iterator<Item = (&Name, &Name)> {
        let (compiled, items) = (self.pack.compiled(), &self.pack.def().items);
        self.pieces.iter().filter_map(|piece| piece.shown).flat_map(|shown| {
            let own = &items[shown as usize].seats;
            let of_art = &items[compiled.items[shown as usize].art as usize].seats;
            if own.is_empty() { of_art } else { own }.iter()
        })
    }

    /// The item that fills a slot.
    pub fn item_in(&self, slot: impl Into<Name>) -> Option<&Item> {
        let slot = self.pack.compiled().slot_names.get(&slot.into())?;
        Some(&self.pack.def().items[self.filler(slot as u16)?])
    }

    /// The listed items that this body can wear in a slot.
    pub fn choices(&self, slot: impl Into<Name>) -> Result<impl Iterator<Item = &Item>> {
        let compiled = self.pack.compiled();
        let slot = &compiled.slots[compiled.slot_names.find(&slot.into())?];
        let all = slot.items.iter().map(|&item| item as usize);
        let fitting = all.filter(|&item| compiled.fits(item, &self.body));
        Ok(fitting.map(|item| &self.pack.def().items[item]).filter(|item| !item.unlisted))
    }

    /// The clip that plays when `action` is asked for, which a worn item may choose.
    pub fn clip(&self, action: impl Into<Name>) -> Result<&Clip> {
        let action = action.into();
        match self.chosen_clip(&action) {
            Some(clip) => Ok(&self.pack.compiled().clips[clip].clip),
            None => self.pack.clip(action),
        }
    }

    pub(crate) fn chosen_clip(&self, action: &Name) -> Option<usize> {
        let items = &self.pack.compiled().items;
        let mut rules = self.pieces.iter().rev().flat_map(|it| &items[it.item as usize].plays);
        rules.find(|(asked, _)| asked == action).map(|&(_, played)| played.into())
    }

    /// The sheets that this look needs in any pose, to preload or to credit.
    pub fn sheets(&self) -> Vec<SheetId> {
        let actions = self.pack.compiled().clips.iter().take(self.pack.def().actions.len());
        self.sheets_in(actions.map(|entry| &entry.clip))
    }

    /// The sheets that this look needs to play these clips, with any face.
    pub fn sheets_in<'a>(&self, clips: impl IntoIterator<Item = &'a Clip>) -> Vec<SheetId> {
        let mut is_used = vec![false; self.pack.sheets().len()];
        let of_faces = self.parts_of_faces();
        for clip in clips {
            let Some(entry) = self.pack.compiled().clips.get(clip.index() as usize) else {
                continue;
            };
            for &direction in entry.directions.iter() {
                let timing = self.pack.compiled().timing(clip.index(), direction);
                for frame in 0..timing.map_or(0, Clip::frame_count) {
                    let pose = (clip.index(), direction, frame);
                    let parts = self.parts.iter().chain(&of_faces);
                    let placed = parts.filter_map(|part| self.place(part, pose).ok());
                    placed.for_each(|placed| is_used[placed.layer.sheet().index()] = true);
                }
            }
        }
        self.pack.sheets().filter(|sheet| is_used[sheet.index()]).collect()
    }
}

/// Hides and substitutes. Only what is worn has a say, so the rules never chain.
pub(crate) fn apply_rules(compiled: &Compiled, worn: &[u32], body: &Body) -> Pieces {
    let piece = |&item: &u32| {
        let slot = compiled.items[item as usize].slot;
        let others = worn.iter().rev().filter(|&&other| other != item);
        let mut others = others.map(|&other| (other, &compiled.items[other as usize]));
        if let Some((by, _)) = others.clone().find(|(_, other)| other.hides.contains(&slot)) {
            return WornItem { item, shown: None, changed_by: by };
        }
        let substituted = others.find_map(|(by, other)| {
            let usable = other.substitutes.iter().filter(|it| compiled.fits(it.1 as usize, body));
            let named = usable.clone().find(|rule| rule.0 == Some(item));
            let mut general = usable.filter(|rule| rule.0.is_none());
            let of_slot = || general.find(|rule| compiled.items[rule.1 as usize].slot == slot);
            Some(WornItem { item, shown: Some(named.or_else(of_slot)?.1), changed_by: by })
        });
        substituted.unwrap_or(WornItem { item, shown: Some(item), changed_by: item })
    };
    worn.iter().map(piece).collect()
}

/// How far a piece is raised, or with `None`, the wearer. What lifts stands on that of earlier slots.
pub(crate) fn lift_of(compiled: &Compiled, pieces: &[WornItem], of: Option<&WornItem>) -> i16 {
    let lift = |it: &WornItem| it.shown.map_or(0, |shown| compiled.art_of(shown as usize).lift);
    let lifting = of.filter(|piece| lift(piece) != 0).map(|piece| piece.item);
    let below = pieces.iter().take_while(|piece| Some(piece.item) != lifting);
    below.map(lift).fold(0, i16::saturating_add)
}

pub(crate) fn parts_of(pack: &Pack, chain: &StateChain<'_>, pieces: &[WornItem]) -> Parts {
    let compiled = pack.compiled();
    let mut parts = Parts::new();
    for piece in pieces {
        let Some(shown) = piece.shown else { continue };
        let (art, slot) =
            (compiled.items[shown as usize].art, compiled.items[piece.item as usize].slot);
        let ground = pack.def().slots[usize::from(slot)].ground;
        let lift = if ground { 0 } else { lift_of(compiled, pieces, Some(piece)) };
        parts.extend(compiled.item_art[art as usize].layers.iter().zip(0..).map(
            |(definition, layer)| {
                let dyes = compiled.dyes(definition.dye_set, |channel| {
                    chain.dye_on(Some(piece.item as usize), channel)
                });
                WornLayer { dyes, art, masked_by: 0, layer, slot, lift, mask_bit: 0, ground }
            },
        ));
    }
    let mut bits = 0..spritedoll_model::limits::MASKS as u8;
    for at in 0..parts.len() {
        let Some((slots, _)) = &parts[at].layer(compiled).mask else { continue };
        let Some(bit) = bits.next() else { break };
        parts[at].mask_bit = bit;
        for part in parts.iter_mut().filter(|part| slots.contains(&part.slot)) {
            part.masked_by |= 1 << bit;
        }
    }
    // No two keys are equal, and this sort allocates nothing, as a blink must not.
    parts.sort_unstable_by_key(|part| {
        let of_slot = &compiled.slots[usize::from(part.slot)].depth;
        let depth = part.layer(compiled).depth.as_ref().unwrap_or(of_slot).base;
        i64::from(depth) << 32 | i64::from(part.slot) << 16 | i64::from(part.layer)
    });
    parts
}
