//! How alike two pictures are.

use std::collections::HashMap;

use spritedoll_model::Rect;
use spritedoll_reuse::internal::{Picture, Pictures, Stamp};

/// Counts of pixels in a comparison of two pictures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Overlap {
    pub same: u64,
    pub in_both: u64,
    pub in_either: u64,
}

impl std::iter::Sum for Overlap {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |a, b| Self {
            same: a.same + b.same,
            in_both: a.in_both + b.in_both,
            in_either: a.in_either + b.in_either,
        })
    }
}

/// Compares pictures, each pair at each distance once.
pub(crate) struct Comparer<'a> {
    pub pictures: Pictures<'a>,
    known: HashMap<(u32, u32, [i32; 2]), Overlap>,
}

impl<'a> Comparer<'a> {
    pub(crate) fn new(pictures: Pictures<'a>) -> Self {
        Self { pictures, known: HashMap::new() }
    }

    pub(crate) fn overlap(&mut self, a: Stamp, b: Stamp) -> Overlap {
        let shift = [0, 1].map(|axis| a.corner[axis] - b.corner[axis]);
        let known = self.known.entry((a.picture, b.picture, shift));
        *known.or_insert_with(|| compare(self.pictures.get(a), self.pictures.get(b), shift))
    }
}

/// `a`'s corner is at `[x, y]` in `b`.
fn compare(a: &Picture, b: &Picture, [x, y]: [i32; 2]) -> Overlap {
    let rect = |it: &Picture| Rect::new(0, 0, it.size[0] as u32, it.size[1] as u32);
    let common = rect(a).moved([x, y]).intersection(rect(b));
    let (mut same, mut in_both) = (0, 0);
    for row in (common.y..common.bottom()).filter(|_| !common.is_empty()) {
        let of_a = &a.pixels[((row - y) * a.size[0] + common.x - x) as usize..];
        let of_b = &b.pixels[(row * b.size[0] + common.x) as usize..][..common.width as usize];
        for (&a, &b) in of_a.iter().zip(of_b) {
            same += u64::from(a != 0 && a == b);
            in_both += u64::from(a != 0 && b != 0);
        }
    }
    Overlap { same, in_both, in_either: u64::from(a.drawn + b.drawn) - in_both }
}
