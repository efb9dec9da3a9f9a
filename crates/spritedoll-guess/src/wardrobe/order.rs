//! Puts slots in order from back to front, by their kinds and by where their pixels lie.

use super::Wardrobe;
use crate::kinds::{self, Kind};
use crate::notes::Notes;
use crate::pixels::Figure;
use crate::sheet::{Body, Layer};
use crate::tally::{median, sample};

/// The ranks between two kinds, for slots of no known kind.
const STEP: usize = 2;

fn rank(kind: Kind) -> usize {
    (kind as usize + 1) * STEP
}

impl Wardrobe {
    pub(crate) fn order_slots(&mut self, notes: &mut Notes) {
        let body = self.default_figure(&Body::new()).map(|(_, figure)| figure);
        let body = body.unwrap_or_else(|| Figure::empty(self.layout.cell));
        let behind_body = rank(Kind::Body) - 1;
        for at in 0..self.slots.len() {
            let items = sample(self.items_in(at).map(|(_, item)| item).collect(), 30);
            let figures: Vec<Figure> = items.iter().filter_map(|item| self.figure(item)).collect();
            let covered = median(figures.iter().map(|figure| figure.covers(&body))).unwrap_or(0);
            let masters = self.items_in(at).flat_map(|(_, item)| &item.masters);
            let has_back_layers =
                masters.map(|&it| self.sheets[it].layer).any(|it| it == Layer::Behind);
            let slot = &self.slots[at];
            // As in `batwing`, the end of an unknown word may still say where it goes.
            let endings =
                slot.name.char_indices().map(|(at, _)| &slot.name[at..]).filter(|it| it.len() > 3);
            let kind = slot.kind.or_else(|| endings.flat_map(|it| kinds::named_by(&[it])).next());
            let hangs = matches!(kind, Some(Kind::Tail | Kind::Cape | Kind::Back | Kind::Wings));
            let is_cut_out =
                kind == Some(Kind::Cape) && covered <= 30 && self.layout.directions.len() != 1;
            let is_on_back = hangs && !has_back_layers && !is_cut_out;
            let rank = match kind.filter(|kind| slot.kind.is_some() || *kind != Kind::Body) {
                _ if is_on_back => behind_body,
                Some(kind) => rank(kind),
                None if covered > 60 => behind_body,
                None => rank(level(&figures, &body)) + 1,
            };
            (self.slots[at].rank, self.slots[at].is_on_back) = (rank, is_on_back);
        }
        let unknown = self.slots.iter().filter(|slot| slot.kind.is_none() && !slot.is_written);
        let unknown: Vec<&str> = unknown.map(|slot| slot.name.as_str()).collect();
        if !unknown.is_empty() {
            notes.doubt(format!(
                "No name says what these slots are for, so they are placed by their pixels and left out of random characters: {}.",
                spritedoll_manifest::some_of(&unknown, 10)
            ));
        }
    }
}

/// What is worn at the height where some figures lie.
fn level(figures: &[Figure], body: &Figure) -> Kind {
    let drawn = figures.iter().filter(|figure| figure.area() > 0).map(|figure| figure.span(1));
    let middle = median(drawn.map(|rows| (rows.start + rows.end) / 2)).unwrap_or(0);
    let rows = body.span(1);
    match (middle - rows.start) * 100 / (rows.end - rows.start).max(1) {
        ..40 => Kind::Hat,
        40..70 => Kind::Shoulders,
        _ => Kind::Feet,
    }
}
