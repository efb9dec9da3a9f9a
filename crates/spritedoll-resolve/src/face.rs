//! What an expression and the steps of clocks draw in place of what is worn.

use crate::Outfit;
use crate::chain::StateChain;
use crate::outfit::{Parts, Pieces, WornItem, WornLayer, apply_rules, parts_of};
use smallvec::SmallVec;
use spritedoll_model::internal::{FaceKey, PackExt, PoseExt, SlotShows, StandIn};
use spritedoll_model::{Name, Pose};

impl Outfit {
    /// Its pieces and their layers with a pose's face; `None` if that is at rest.
    ///
    /// They are made afresh, on the stack. A face changes seldom, and a crowd holds nothing for it.
    pub(crate) fn with_face(&self, pose: &Pose) -> Option<(Pieces, Parts)> {
        let face = Some(pose.face_key()).filter(|&face| face != FaceKey::REST)?;
        self.dressed(face, Some(pose))
    }

    /// The layers that some face draws and that are not worn.
    pub(crate) fn parts_of_faces(&self) -> Vec<WornLayer> {
        let (mut found, faces) = (Vec::new(), &self.pack.compiled().faces);
        let expressions = [None].into_iter().chain((0..faces.expressions.len()).map(Some));
        for face in expressions.flat_map(|at| FaceKey::new(at).on_every_step(faces)) {
            for part in self.dressed(face, None).iter().flat_map(|(_, parts)| parts) {
                let mut known = self.parts.iter().chain(&found);
                if !known.any(|it: &WornLayer| (it.art, it.layer) == (part.art, part.layer)) {
                    found.push(*part);
                }
            }
        }
        found
    }

    /// With no pose, every item is taken to have the art for it.
    fn dressed(&self, face: FaceKey, pose: Option<&Pose>) -> Option<(Pieces, Parts)> {
        let chain = StateChain::new(&self.pack, self.state.as_ref()?);
        let faces = &self.pack.compiled().faces;
        let mut pieces = match face.expression().and_then(|at| faces.expressions.get(at)) {
            Some(slots) => self.expressed(slots, pose),
            None => self.pieces.iter().copied().collect(),
        };
        let at_rest = pieces.clone();
        for (at, clock) in faces.clocks.iter().enumerate() {
            let Some(step) = face.step(at) else { continue };
            for shows in &clock.slots {
                let Some(resting) = self.resting_in(&at_rest, shows) else { continue };
                let own = resting.and_then(|it| self.pack.compiled().entry_of(&clock.of_items, it));
                let stand_in = own.unwrap_or(&shows.items).get(step);
                if let Some(item) = stand_in.and_then(|it| self.usable(it, resting, pose)) {
                    self.show(&mut pieces, item);
                }
            }
        }
        let parts = parts_of(&self.pack, &chain, &pieces);
        Some((pieces, parts))
    }

    /// An expression's items obey the wardrobe's rules, as if they were worn.
    fn expressed(&self, slots: &[SlotShows], pose: Option<&Pose>) -> Pieces {
        let compiled = self.pack.compiled();
        let slot_of = |item: u32| compiled.items[item as usize].slot;
        let worn_in = |slot| self.pieces.iter().map(|it| it.item).find(|&it| slot_of(it) == slot);
        let mut items: SmallVec<[u32; 64]> = self.pieces.iter().map(|it| it.item).collect();
        for shows in slots {
            let worn = worn_in(shows.slot);
            let is_occupied = worn.is_none() && self.filler(shows.slot).is_some();
            let chosen = shows.items.iter().find_map(|it| self.usable(it, worn, pose));
            if !is_occupied && (chosen.is_some() || shows.items.is_empty()) {
                items.retain(|item| Some(*item) != worn);
                let at = items.partition_point(|&item| slot_of(item) < shows.slot);
                chosen.inspect(|&item| items.insert(at, item));
            }
        }
        let mut pieces = apply_rules(compiled, &items, &self.body);
        // What stands in for a worn item takes its dyes.
        pieces.iter_mut().for_each(|it| it.item = worn_in(slot_of(it.item)).unwrap_or(it.item));
        pieces
    }

    /// The item that a clock's slot shows at rest, if any; `None` if the clock is to leave it alone.
    fn resting_in(&self, pieces: &[WornItem], shows: &SlotShows) -> Option<Option<u32>> {
        let items = &self.pack.compiled().items;
        if let Some(piece) = pieces.iter().find(|it| items[it.item as usize].slot == shows.slot) {
            return piece.shown.map(Some);
        }
        let mut worn = pieces.iter().map(|piece| &items[piece.item as usize]);
        let is_taken =
            worn.any(|it| it.fills.contains(&shows.slot) || it.hides.contains(&shows.slot));
        (shows.has_no_choices && !is_taken).then_some(None)
    }

    /// The item that stands in for another, if this body can wear it and it has art for the pose.
    fn usable(&self, stand_in: &StandIn, of: Option<u32>, pose: Option<&Pose>) -> Option<u32> {
        let compiled = self.pack.compiled();
        let item = stand_in.of(compiled, of)? as usize;
        let (layers, slot) = (&compiled.art_of(item).layers, compiled.items[item].slot);
        let has_art = pose.map(|pose| self.moment(slot, pose)).is_none_or(|moment| {
            layers.iter().any(|layer| compiled.art(layer, &self.body, moment).is_some())
        });
        (compiled.fits(item, &self.body) && (has_art || layers.is_empty())).then_some(item as u32)
    }

    fn show(&self, pieces: &mut Pieces, item: u32) {
        let slot_of = |item: u32| self.pack.compiled().items[item as usize].slot;
        let at = pieces.partition_point(|piece| slot_of(piece.item) < slot_of(item));
        match pieces.get_mut(at).filter(|piece| slot_of(piece.item) == slot_of(item)) {
            Some(piece) => (piece.shown, piece.changed_by) = (Some(item), item),
            None => pieces.insert(at, WornItem { item, shown: Some(item), changed_by: item }),
        }
    }

    /// The clock or else the expression that has a pose show something in a slot.
    pub(crate) fn face_rule(&self, pose: &Pose, slot: u16) -> Option<&Name> {
        let clocks = self.pack.compiled().faces.clocks.iter().enumerate();
        let mut running = clocks.filter(|(at, _)| pose.face_key().step(*at).is_some());
        let clock = running.rfind(|(_, clock)| clock.slots.iter().any(|it| it.slot == slot));
        clock.map(|(at, _)| &self.pack.def().clocks[at].name).or(pose.expression(&self.pack))
    }
}
