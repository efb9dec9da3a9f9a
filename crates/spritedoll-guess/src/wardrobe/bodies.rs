//! Which of the items among the bodies are bodies, and which one a character starts with.

use std::collections::BTreeSet;

use super::{Item, Novelty, Slot, Wardrobe};
use crate::kinds::Kind;
use crate::layout::Layout;
use crate::pixels::Figure;
use crate::pixels::facing::DOWN;
use crate::sheet::{Body, Sheet};
use crate::tally::{Taken, median, percent, sample};

const PLAIN_BODY: &str = "base human default plain light normal";

/// Whether what is kept under `head` lies on a head that the bodies already have.
pub(crate) fn have_heads(sheets: &[Sheet], layout: &Layout) -> bool {
    let figures = |wanted: Kind| -> Vec<Figure> {
        let all = sample(sheets.iter().filter(|it| it.kind == Some(wanted)).collect(), 200);
        all.iter().filter_map(|it| layout.standing(it, DOWN)).filter(|it| it.area() > 0).collect()
    };
    let [body_top, head_top, height] = [
        median(figures(Kind::Body).iter().map(|body| body.span(1).start)),
        median(figures(Kind::Head).iter().map(|head| head.span(1).start)),
        median(figures(Kind::Head).iter().map(|head| head.height() as i64)),
    ];
    // A hat may stand well above the head, but a head stands almost wholly above its body.
    let rise = body_top.zip(head_top).map(|(body, head)| body - head);
    rise.zip(height).is_none_or(|(rise, height)| rise * 100 < height * 60)
}

impl Wardrobe {
    /// Every combination of trait values, up to a few thousand.
    pub(crate) fn bodies(&self) -> Vec<Body> {
        let mut bodies = vec![Body::new()];
        for (of, known) in self.traits.iter().enumerate() {
            let with = |body: &Body, value| body.clone().into_iter().chain([(of, value)]).collect();
            let all =
                bodies.iter().flat_map(|it| (0..known.values.len()).map(|value| with(it, value)));
            bodies = all.take(4096).collect();
        }
        bodies
    }

    /// Moves wounds and the like out from among the bodies.
    pub(crate) fn separate_marks(&mut self) {
        let Some(slot) = self.slot_of(Kind::Body) else { return };
        let area = |(at, item)| Some((at, self.figure(item)?.area()));
        let areas: Vec<(usize, usize)> = self.items_in(slot).filter_map(area).collect();
        let usual = median(areas.iter().map(|(_, area)| *area)).unwrap_or(0);
        for (at, _) in areas.into_iter().filter(|(_, area)| area * 3 < usual) {
            if self.items[at].novelty == Novelty::New {
                self.items[at].slot = self.slot_of(Kind::Marks).unwrap_or_else(|| {
                    let mut taken: Taken = self.slots.iter().map(|slot| &slot.name).collect();
                    let name = taken.take_like(Kind::Marks.name());
                    self.slots.push(Slot { name, kind: Some(Kind::Marks), ..Slot::default() });
                    self.slots.len() - 1
                });
            }
        }
    }

    /// How many actions an item draws on a body.
    pub(crate) fn action_count(&self, item: &Item, body: &Body) -> usize {
        let drawn = self.masters_for(item, body).flat_map(|sheet| self.layout.actions_drawn(sheet));
        drawn.collect::<BTreeSet<_>>().len()
    }

    /// The most ordinary item of a slot for a body: like the others, complete, and plainly named.
    pub(crate) fn plainest(&self, slot: usize, body: &Body) -> Option<usize> {
        let suiting = self.items_in(slot).filter(|(_, item)| self.suits(item, body));
        let figures: Vec<(usize, &Item, Option<Figure>)> =
            suiting.map(|(at, item)| (at, item, self.figure_facing(item, body, DOWN))).collect();
        let others = sample(figures.iter().filter_map(|it| it.2.as_ref()).collect(), 40);
        let scored = figures.iter().map(|(at, item, figure)| {
            let likeness =
                figure.iter().flat_map(|own| others.iter().map(|other| own.likeness(other)));
            let is_own = self.masters_for(item, body).any(|sheet| !sheet.body.is_empty());
            let is_named_for_it = self.traits.iter().zip(body.values()).any(|(known, &value)| {
                crate::path::words_of(&item.name).any(|word| word == known.values[value].name)
            });
            let mut words = self.sheets_of(item).flat_map(|sheet| sheet.path.file_words());
            let is_plain = words.any(|word| crate::path::is_among(&word.text, PLAIN_BODY));
            let score = likeness.sum::<usize>() / others.len().max(1)
                + percent(self.action_count(item, body), self.layout.actions.len())
                + 20 * usize::from(is_plain)
                + 5 * usize::from(!item.copies.is_empty())
                + 10 * usize::from(is_named_for_it);
            ((is_own, score), *at)
        });
        scored.rev().max_by_key(|(score, _)| *score).map(|(_, at)| at)
    }

    /// Gives the body, and the head if it is apart, a default for each body.
    pub(crate) fn choose_defaults(&mut self) {
        let has_no_heads = |slot: &usize| {
            self.slot_of(Kind::Body).is_some_and(|bodies| {
                // Heads kept among the bodies, for the few that lack one, are not everyone's.
                let [body, head] = [bodies, *slot]
                    .map(|slot| self.figure(&self.items[self.plainest(slot, &Body::new())?]));
                body.zip(head).is_some_and(|(body, head)| body.covers(&head) < 50)
            })
        };
        let slots = [self.slot_of(Kind::Body), self.slot_of(Kind::Head).filter(has_no_heads)];
        for slot in slots.into_iter().flatten() {
            let mut defaults: Vec<usize> = Vec::new();
            for at in self.bodies().iter().filter_map(|body| self.plainest(slot, body)) {
                defaults.extend(Some(at).filter(|at| !defaults.contains(at)));
            }
            // The first that fits is worn, so one that fits everybody goes last.
            defaults
                .sort_by_key(|&at| self.sheets_of(&self.items[at]).any(|it| it.body.is_empty()));
            self.slots[slot].defaults = defaults;
        }
    }

    /// The default body for some trait values, as it stands.
    pub(crate) fn default_figure(&self, body: &Body) -> Option<(&Item, Figure)> {
        let defaults = &self.slots[self.slot_of(Kind::Body)?].defaults;
        let item =
            defaults.iter().map(|&at| &self.items[at]).find(|item| self.suits(item, body))?;
        Some((item, self.figure_facing(item, body, DOWN)?))
    }
}
