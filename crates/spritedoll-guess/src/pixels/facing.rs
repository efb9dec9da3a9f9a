//! Works out which way each row of a sheet faces.
//!
//! Left and right mirror each other. Of the rest, the face shows in down and the hair in up. The
//! face lies towards the way that a figure looks, and the hair away from it.

use std::collections::BTreeMap;

use super::Figure;
use crate::tally::{counts, percent};

/// x to the right and y downward, each -1, 0 or 1.
pub(crate) type Vector = [i8; 2];

pub(crate) const UP: Vector = [0, -1];
pub(crate) const LEFT: Vector = [-1, 0];
pub(crate) const DOWN: Vector = [0, 1];
pub(crate) const RIGHT: Vector = [1, 0];

/// One frame of some sheets, each as a figure for every row.
#[derive(Debug, Default)]
pub(crate) struct Rows {
    pub bodies: Vec<Vec<Figure>>,
    /// Heads that are drawn apart from the body.
    pub heads: Vec<Vec<Figure>>,
    /// Eyes, noses and beards.
    pub faces: Vec<Vec<Figure>>,
    pub hair: Vec<Vec<Figure>>,
}

/// The way that each row faces.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Order {
    pub vectors: Vec<Vector>,
    pub is_sure: bool,
}

/// How alike two figures are, from 0 to 100, with their middles together and one perhaps mirrored.
fn likeness(one: &Figure, other: &Figure, mirrored: bool) -> usize {
    let [own, others] = [one, other].map(|figure| figure.span(0));
    let (own, others) = (own.start + own.end, others.start + others.end);
    let across = |x| if mirrored { (own + others) / 2 - 1 - x } else { x + (others - own) / 2 };
    let met = one.drawn().filter_map(|([x, y], color)| Some(other.at([across(x), y])? == color));
    let (both, same) = met.fold((0, 0), |(both, same), it| (both + 1, same + usize::from(it)));
    percent(both + same, 2 * (one.area() + other.area() - both))
}

fn brightness(color: u32) -> i64 {
    i64::from(super::lightness(color) / 10)
}

/// How much each colour inside the head of `front` stands out as something that `back` lacks.
fn features(front: &Figure, back: &Figure, share: i64) -> BTreeMap<u32, i64> {
    let inside = |figure: &Figure| {
        let head = figure.top(share);
        counts(head.drawn().filter(|(at, _)| figure.is_inside(*at)).map(|(_, color)| color))
    };
    let (own, others) = (inside(front), inside(back));
    let skin = own.iter().max_by_key(|(_, count)| **count).map_or(0, |(it, _)| brightness(*it));
    let rare = own.iter().filter(|(it, count)| others.get(it).is_none_or(|n| n * 3 <= **count));
    rare.map(|(&color, _)| (color, 16 + (brightness(color) - skin).abs())).collect()
}

/// How much of those features a figure shows, and how far right of its head's middle they lie.
fn shown(figure: &Figure, features: &BTreeMap<u32, i64>, share: i64) -> (f64, f64) {
    let head = figure.top(share);
    let centre = middle(&head).unwrap_or(0.0);
    let inside = head.drawn().filter(|(at, _)| figure.is_inside(*at));
    let weighed = inside.filter_map(|([x, _], it)| Some((x as f64, *features.get(&it)? as f64)));
    weighed
        .fold((0.0, 0.0), |(all, lean), (x, weight)| (all + weight, lean + weight * (x - centre)))
}

fn middle(figure: &Figure) -> Option<f64> {
    let sum: i64 = figure.drawn().map(|([x, _], _)| x).sum();
    (figure.area() > 0).then(|| sum as f64 / figure.area() as f64)
}

/// From -1 to 1: how much greater the first is.
fn lead(one: f64, other: f64) -> f64 {
    if one == other { 0.0 } else { (one - other) / (one.abs() + other.abs()) }
}

fn mean(all: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = all.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    if count == 0.0 { 0.0 } else { sum / count }
}

impl Rows {
    /// Whatever has a head, with the percentage of its height that the head takes.
    fn with_heads(&self) -> impl Iterator<Item = (&Vec<Figure>, i64)> {
        self.bodies.iter().map(|rows| (rows, 55)).chain(self.heads.iter().map(|rows| (rows, 100)))
    }

    fn mean_likeness(&self, one: usize, other: usize, mirrored: bool) -> f64 {
        mean(self.with_heads().map(|(rows, _)| likeness(&rows[one], &rows[other], mirrored) as f64))
    }

    /// The pairs of rows that are each other's mirror image, the clearest first.
    pub(crate) fn mirrored_pairs(&self, count: usize) -> Vec<[usize; 2]> {
        let mut scored = Vec::new();
        for one in 0..count {
            for other in one + 1..count {
                let mirrored = self.mean_likeness(one, other, true);
                let own = |row| self.mean_likeness(row, row, true);
                let plain = self.mean_likeness(one, other, false);
                // Front and back have one outline too, but each is more like itself.
                let margin = mirrored - plain.max(own(one).min(own(other)));
                scored
                    .extend((margin > 1.0 && mirrored > 45.0).then_some((mirrored, [one, other])));
            }
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut pairs: Vec<[usize; 2]> = Vec::new();
        for (_, pair) in scored {
            if !pairs.as_flattened().iter().any(|row| pair.contains(row)) {
                pairs.push(pair);
            }
        }
        pairs
    }

    /// Positive if the first row shows more of the face.
    fn frontness(&self, one: usize, other: usize) -> f64 {
        let areas = |all: &[Vec<Figure>]| {
            mean(all.iter().map(|rows| lead(rows[one].area() as f64, rows[other].area() as f64)))
        };
        let of = |a: usize, b: usize| self.faces_shown(a, [a, b]).map(|(all, _)| all);
        let faces = of(one, other).zip(of(other, one)).map(|(one, other)| lead(one, other));
        mean(faces) + 2.0 * areas(&self.faces) - 2.0 * areas(&self.hair)
    }

    /// Positive if a row looks to the right.
    fn rightness(&self, row: usize, [down, up]: [usize; 2]) -> f64 {
        let sign = |value: f64| lead(value, 0.0);
        let heads = self.faces_shown(row, [down, up]).map(|(_, lean)| sign(lean));
        let centre =
            mean(self.with_heads().filter_map(|(rows, share)| middle(&rows[row].top(share))));
        let side = |all: &[Vec<Figure>]| {
            mean(all.iter().filter_map(|rows| Some(sign(middle(&rows[row])? - centre))))
        };
        mean(heads) + side(&self.faces) - side(&self.hair)
    }

    /// The order of 3, 4, 5 or 8 rows, or `None` if the pictures say nothing of it.
    pub(crate) fn order(&self, count: usize) -> Option<Order> {
        let mut pairs = self.mirrored_pairs(count);
        let wanted = if count.is_multiple_of(2) { count / 2 - 1 } else { 0 };
        pairs.truncate(wanted);
        let mut single: Vec<usize> =
            (0..count).filter(|row| !pairs.as_flattened().contains(row)).collect();
        // Front and back are the rows most like their own mirror images.
        let symmetry = |row: &usize| self.mean_likeness(*row, *row, true);
        single.sort_by(|a, b| symmetry(b).total_cmp(&symmetry(a)));
        let (&[one, other], sides) = single.split_first_chunk()?;
        let is_distinct = sides.first().is_none_or(|side| symmetry(side) + 3.0 < symmetry(&other));
        if !is_distinct {
            return None;
        }
        let front = self.frontness(one, other);
        // With nothing to tell them apart, down usually comes first.
        let ends =
            if front > 0.0 || front == 0.0 && one < other { [one, other] } else { [other, one] };
        let mut is_sure = front.abs() >= 0.3 && pairs.len() == wanted;
        let mut turned: Vec<Vec<usize>> = pairs.iter().map(|pair| pair.to_vec()).collect();
        match wanted - pairs.len() {
            0 => turned.extend(sides.iter().map(|&row| vec![row])),
            1 if count == 4 => turned.push(sides.to_vec()),
            _ => return None,
        }
        // Rows that go round a circle need no more evidence than that.
        let steps = |row: usize| row.abs_diff(ends[0]).min(count - row.abs_diff(ends[0]));
        let is_circle = count == 8 && pairs.iter().all(|&[a, b]| steps(a) == steps(b));
        let is_half_circle = count == 5 && ends[0].abs_diff(ends[1]) == 4;
        let rank = |rows: &Vec<usize>| match (is_circle, is_half_circle) {
            (true, _) => steps(rows[0]) as f64,
            (_, true) => rows[0].abs_diff(ends[0]) as f64,
            _ => mean(self.faces_shown(rows[0], ends).map(|it| it.0)).copysign(-1.0),
        };
        turned.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        let mut vectors = vec![DOWN; count];
        vectors[ends[1]] = UP;
        let lean = |rows: &Vec<usize>| match rows[..] {
            [one, other] => (self.rightness(one, ends) - self.rightness(other, ends)) / 2.0,
            _ => self.rightness(rows[0], ends),
        };
        let mut last = -1.0;
        for (rows, y) in turned.iter().zip(if turned.len() == 3 { [1, 0, -1] } else { [0; 3] }) {
            // A row that looks away shows no face, and is ordered like the pair before it.
            let lean = Some(lean(rows)).filter(|lean| *lean != 0.0);
            is_sure &= y < 0 || lean.is_some_and(|lean| lean.abs() >= 0.4);
            last = lean.filter(|_| y >= 0 || !(is_circle || is_half_circle)).unwrap_or(last);
            let x = if last > 0.0 { 1 } else { -1 };
            rows.iter().zip([x, -x]).for_each(|(&row, x)| vectors[row] = [x, y]);
        }
        if is_circle {
            go_one_way(&mut vectors, ends[0], &turned[1]);
        }
        Some(Order { vectors, is_sure })
    }

    /// For each head, how much of its face a row shows, and how far to the right.
    fn faces_shown(&self, row: usize, [down, up]: [usize; 2]) -> impl Iterator<Item = (f64, f64)> {
        self.with_heads().map(move |(rows, share)| {
            shown(&rows[row], &features(&rows[down], &rows[up], share), share)
        })
    }
}

/// Puts the diagonals of eight rows on the same sides as the left and right ones next to them.
fn go_one_way(vectors: &mut [Vector], down: usize, sides: &[usize]) {
    let half = |row: usize| (row + 8 - down) % 8 < 4;
    let x = vectors[sides[0]][0];
    for (row, vector) in vectors.iter_mut().enumerate().filter(|(_, vector)| vector[0] != 0) {
        vector[0] = if half(row) == half(sides[0]) { x } else { -x };
    }
}
