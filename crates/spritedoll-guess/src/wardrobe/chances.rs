//! Who may wear what, and what random characters wear: enough to be dressed, and not everything.

use std::collections::{BTreeSet, HashSet};

use super::{Item, Wardrobe};
use crate::kinds::Kind;
use crate::notes::Notes;
use crate::pixels::Figure;
use crate::pixels::facing::{DOWN, LEFT, RIGHT, UP};
use crate::sheet::Body;
use crate::tally::{median, percent};

impl Wardrobe {
    /// The default body for one value of one trait, as it stands.
    fn figure_of_value(&self, of: usize, value: usize) -> Option<(&Item, Figure)> {
        self.default_figure(&Body::from([(of, value)]))
    }

    /// Limits each item to the bodies that it is drawn for. Art that names none is for those of the
    /// usual height, since a hat for anybody would float above a child.
    pub(crate) fn limit_items(&mut self) {
        for (of, known) in self.traits.iter().enumerate() {
            let height = |value| self.figure_of_value(of, value).map(|(_, figure)| figure.height());
            let is_alike = |(own, usual): (usize, usize)| own.abs_diff(usual) * 8 <= usual;
            let is_usual = |&value: &usize| height(value).zip(height(0)).is_none_or(is_alike);
            let all = 0..known.values.len();
            let usual: Vec<usize> = all.clone().filter(is_usual).collect();
            for item in &mut self.items {
                let own: BTreeSet<&usize> =
                    item.masters.iter().filter_map(|&at| self.sheets[at].body.get(&of)).collect();
                let is_for_the_rest = usual.iter().all(|value| own.contains(value));
                let sheets = item.masters.iter().map(|&at| &self.sheets[at]);
                let wearers = sheets.flat_map(|sheet| match sheet.body.get(&of) {
                    Some(value) => vec![*value],
                    None if sheet.is_for_all || is_for_the_rest => all.clone().collect(),
                    None => usual.clone(),
                });
                let wearers: BTreeSet<usize> = wearers.collect();
                if wearers.len() < all.len() && !wearers.is_empty() {
                    item.only.insert(of, wearers.into_iter().collect());
                }
            }
        }
    }

    pub(crate) fn set_chances(&mut self, notes: &mut Notes) {
        let mut by_rank: Vec<usize> = (0..self.slots.len()).collect();
        by_rank
            .sort_by_key(|&at| (self.slots[at].rank, std::cmp::Reverse(self.items_in(at).count())));
        let mut filled = BTreeSet::new();
        for at in by_rank {
            let chance = self.slots[at].kind.map_or(0, |kind| {
                let is_first = filled.insert(kind);
                let chance = self.chance_of(at, kind, notes);
                if is_first { chance } else { chance.min(Kind::Coat.chance()) }
            });
            self.slots[at].chance = chance;
            for item in self.unfit_items(at).into_iter().filter(|_| chance > 0) {
                self.items[item].weight = Some(0);
            }
        }
        self.favour_default_bodies();
        self.leave_out_incomplete_bodies(notes);
    }

    /// Where most bodies are monsters, each with a file of its own, half of a crowd is still plain.
    fn favour_default_bodies(&mut self) {
        let Some(slot) = self.slot_of(Kind::Body) else { return };
        for at in self.slots[slot].defaults.clone() {
            let body = self.sheets[self.items[at].masters[0]].body.clone();
            let is_rival = |item: &Item| item.weight != Some(0) && self.suits(item, &body);
            let others = self.items_in(slot).filter(|(own, item)| *own != at && is_rival(item));
            self.items[at].weight = Some(others.count()).filter(|count| *count > 1);
        }
    }

    fn chance_of(&self, slot: usize, kind: Kind, notes: &mut Notes) -> u8 {
        let items = || self.items_in(slot).map(|(_, item)| item);
        let species = self.traits.iter().position(|known| known.name == "species");
        let is_of_a_species =
            items().all(|item| species.is_some_and(|of| item.only.contains_key(&of)));
        let pictures = |slot| -> HashSet<_> {
            let masters = self.items_in(slot).flat_map(|(_, item)| &item.masters);
            masters.map(|&at| self.sheets[at].picture.shape_id()).collect()
        };
        let own = pictures(slot);
        let repeats =
            |&other: &usize| other != slot && (&own & &pictures(other)).len() * 2 > own.len();
        match kind {
            Kind::Ears | Kind::Tail | Kind::Nose if is_of_a_species => 100,
            Kind::Head if self.slots[slot].defaults.is_empty() => 0,
            Kind::Accessories if let Some(other) = (0..self.slots.len()).find(repeats) => {
                let [own, other] = [slot, other].map(|at| &self.slots[at].name);
                notes.note(format!(
                    "Slot \"{own}\" mostly repeats \"{other}\", so random characters leave it out."
                ));
                0
            }
            _ => kind.chance(),
        }
    }

    /// The items that would spoil a random character: unseen when standing, too small to dress it,
    /// or a body that the clothes are not drawn for.
    fn unfit_items(&self, slot: usize) -> Vec<usize> {
        let kind = self.slots[slot].kind;
        let area = |item: &Item| -> usize {
            let standing = |it| [DOWN, LEFT, RIGHT, UP].map(|way| self.layout.standing(it, way));
            let first = self.sheets_of(item).next().map(|sheet| &sheet.body);
            let of_one_body = self.sheets_of(item).filter(|sheet| Some(&sheet.body) == first);
            of_one_body.flat_map(standing).flatten().map(|figure| figure.area()).sum()
        };
        let areas: Vec<(usize, usize)> =
            self.items_in(slot).map(|(at, item)| (at, area(item))).collect();
        let usual = median(areas.iter().map(|(_, area)| *area)).unwrap_or(0);
        let least = if kind == Some(Kind::Hair) { usual / 5 } else { 0 };
        // What most clothes cover is what has to be covered.
        let fronts: Vec<(usize, Figure)> =
            self.items_in(slot).filter_map(|(at, it)| Some((at, self.figure(it)?))).collect();
        let covered =
            Figure::common_to(&fronts.iter().map(|it| &it.1).collect::<Vec<_>>(), self.layout.cell);
        let is_clothing = matches!(kind, Some(Kind::Torso | Kind::Legs)) && covered.area() > 0;
        let is_scant = |at: usize| {
            let is_usual_body = self.items[at].only.values().all(|it| it.iter().any(|it| *it < 2));
            let is_bare = fronts.iter().any(|(own, it)| *own == at && it.covers(&covered) < 70);
            is_clothing && is_usual_body && is_bare
        };
        let unfit = areas.into_iter().filter(|&(at, area)| {
            let item = &self.items[at];
            let is_default = self.slots[slot].defaults.contains(&at);
            let is_unlike = kind == Some(Kind::Body) && !self.is_like_default_body(item);
            let is_odd = kind == Some(Kind::Eyes) && area > 2 * usual;
            !is_default && usual > 0 && (area <= least || is_scant(at) || is_unlike || is_odd)
        });
        unfit.map(|(at, _)| at).collect()
    }

    fn is_like_default_body(&self, item: &Item) -> bool {
        let body = item.masters.first().map(|&at| self.sheets[at].body.clone()).unwrap_or_default();
        let both = self.figure_facing(item, &body, DOWN).zip(self.default_figure(&body));
        both.is_some_and(|(own, (default, usual))| {
            own.likeness(&usual) >= 80
                && own.covers(&usual.top(25)) >= 75
                && self.action_count(item, &body) >= self.action_count(default, &body)
        })
    }

    /// A body that can only walk would vanish from a random crowd as soon as it did anything else.
    fn leave_out_incomplete_bodies(&mut self, notes: &mut Notes) {
        let mut rare = Vec::new();
        for (of, known) in self.traits.iter().enumerate() {
            let count = |value| {
                let body = Body::from([(of, value)]);
                self.figure_of_value(of, value)
                    .map_or(0, |(item, _)| self.action_count(item, &body))
            };
            let most = (0..known.values.len()).map(count).max().unwrap_or(0);
            let is_rare = |&value: &usize| most > 0 && percent(count(value), most) < 60;
            rare.extend((0..known.values.len()).filter(is_rare).map(|value| (of, value)));
        }
        for (of, value) in rare {
            let known = &mut self.traits[of];
            known.values[value].is_rare = true;
            let (name, value) = (&known.name, &known.values[value].name);
            notes.note(format!(
                "Random characters leave out {name} \"{value}\", whose body lacks most actions."
            ));
        }
    }
}
