//! An image as a shape, a pattern of colour numbers, and the colours themselves.
//!
//! Recoloured copies have the same shape and mostly the same pattern, so each is kept once. That
//! is what lets thousands of sheets be decoded once each and compared afterwards.

use std::collections::HashSet;
use std::hash::Hash;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use spritedoll_import::Bitmap;

use super::figure::Figure;
use super::ruler::Ruler;
use crate::tally::percent;

/// A pattern numbers this many colours. Art with more is painted rather than drawn in ramps.
const MOST_COLORS: usize = 256;
/// So is art with more colours than this, of which this percentage is translucent.
const MOST_IN_RAMPS: usize = 48;
const SOFT: usize = 2;

/// Which pixels are drawn, and how opaque each is.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
struct Shape {
    size: [u32; 2],
    runs: Vec<Run>,
    /// For each drawn pixel that is not opaque: its place among the drawn ones, and its alpha.
    translucent: Vec<(u32, u8)>,
}

/// Drawn pixels side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Run {
    y: u32,
    x: u32,
    length: u32,
    /// How many drawn pixels come before it.
    first: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Picture {
    shape: Rc<Shape>,
    /// For each drawn pixel, a position in `colors`.
    pattern: Rc<Vec<u8>>,
    /// As `0xRRGGBB`, in the order that they first appear.
    pub colors: Vec<u32>,
    pub has_more_colors: bool,
    /// The colour that stands for transparency, if the file has none of its own.
    pub background: Option<u32>,
}

/// The shapes and patterns that have been seen.
#[derive(Default)]
pub(crate) struct Pictures {
    shapes: HashSet<Rc<Shape>>,
    patterns: HashSet<Rc<Vec<u8>>>,
}

fn shared<T: Eq + Hash>(known: &mut HashSet<Rc<T>>, value: T) -> Rc<T> {
    known.get(&value).cloned().unwrap_or_else(|| {
        let value = Rc::new(value);
        known.insert(value.clone());
        value
    })
}

/// Numbers colours as they appear.
struct Numbering {
    colors: Vec<u32>,
    numbers: FxHashMap<u32, u8>,
    /// Sprites have few colours, so nearly every pixel is answered from here.
    recent: [(u32, u8); 256],
    is_full: bool,
}

impl Numbering {
    fn number(&mut self, color: u32) -> u8 {
        let recent = &mut self.recent[(color.wrapping_mul(0x9E37_79B1) >> 24) as usize];
        if recent.0 != color {
            let number = self.numbers.get(&color).copied().unwrap_or_else(|| {
                self.is_full |= self.colors.len() == MOST_COLORS;
                if !self.is_full {
                    self.numbers.insert(color, self.colors.len() as u8);
                    self.colors.push(color);
                }
                (self.colors.len() - 1) as u8
            });
            *recent = (color, number);
        }
        recent.1
    }
}

impl Pictures {
    /// Adds an image, or a rectangle of it, in which `background` stands for transparency.
    pub(crate) fn add(
        &mut self,
        bitmap: &Bitmap,
        rect: Option<[u32; 4]>,
        background: Option<u32>,
    ) -> Picture {
        /// Empty space is passed over this many pixels at a time.
        const BLOCK: usize = 16;
        let [left, top, size @ ..] = rect.unwrap_or([0, 0, bitmap.width, bitmap.height]);
        let mut shape = Shape { size, runs: Vec::new(), translucent: Vec::new() };
        let mut pattern = Vec::new();
        let (colors, numbers, recent) = (Vec::new(), FxHashMap::default(), [(u32::MAX, 0); 256]);
        let mut numbering = Numbering { colors, numbers, recent, is_full: false };
        let rows = bitmap.rgba.as_chunks::<4>().0.chunks_exact(bitmap.width.max(1) as usize);
        for (y, row) in (0..size[1]).zip(rows.skip(top as usize)) {
            let row = &row[left as usize..][..size[0] as usize];
            for (left, block) in (0..).step_by(BLOCK).zip(row.chunks(BLOCK)) {
                if block.iter().fold(0, |any, &pixel| any | u32::from_le_bytes(pixel)) >> 24 == 0 {
                    continue;
                }
                for (x, &[red, green, blue, alpha]) in (left..).zip(block) {
                    let color = u32::from_be_bytes([0, red, green, blue]);
                    if alpha == 0 || Some(color) == background {
                        continue;
                    }
                    let first = pattern.len() as u32;
                    match shape.runs.last_mut() {
                        Some(run) if run.y == y && run.x + run.length == x => run.length += 1,
                        _ => shape.runs.push(Run { y, x, length: 1, first }),
                    }
                    if alpha != 255 {
                        shape.translucent.push((first, alpha));
                    }
                    pattern.push(numbering.number(color));
                }
            }
        }
        shape.runs.shrink_to_fit();
        pattern.shrink_to_fit();
        let Numbering { colors, is_full: has_more_colors, .. } = numbering;
        let (shape, pattern) =
            (shared(&mut self.shapes, shape), shared(&mut self.patterns, pattern));
        Picture { shape, pattern, colors, has_more_colors, background }
    }

    /// A picture with its cells side by side, unless it has pixels between them.
    pub(crate) fn closed_up(
        &mut self,
        picture: &Picture,
        [across, down]: [Ruler; 2],
    ) -> Option<Picture> {
        let [width, height] = picture.size();
        let runs = picture.shape.runs.iter().map(|run| {
            let [x, last] = [run.x, run.x + run.length - 1].map(|x| across.closed_up(x, width));
            (last? - x? + 1 == run.length).then_some(Run {
                x: x?,
                y: down.closed_up(run.y, height)?,
                ..*run
            })
        });
        let size = [across.count(width) * across.cell, down.count(height) * down.cell];
        let (runs, translucent) = (runs.collect::<Option<_>>()?, picture.shape.translucent.clone());
        let shape = shared(&mut self.shapes, Shape { size, runs, translucent });
        (!size.contains(&0)).then(|| Picture { shape, ..picture.clone() })
    }
}

impl Picture {
    pub(crate) fn size(&self) -> [u32; 2] {
        self.shape.size
    }

    /// How many pixels are drawn.
    pub(crate) fn area(&self) -> usize {
        self.pattern.len()
    }

    /// The percentage of it that is drawn.
    pub(crate) fn fullness(&self) -> usize {
        percent(self.area(), self.size()[0] as usize * self.size()[1] as usize)
    }

    /// Whether it is painted, rather than drawn in ramps of a few colours.
    pub(crate) fn is_painted(&self) -> bool {
        let is_soft = percent(self.shape.translucent.len(), self.area()) >= SOFT;
        self.has_more_colors || is_soft && self.colors.len() > MOST_IN_RAMPS
    }

    /// The positions of its drawn pixels, counted row by row.
    pub(crate) fn drawn_spans(&self) -> impl Iterator<Item = Range<usize>> {
        self.shape.runs.iter().map(|run| {
            let start = run.y as usize * self.size()[0] as usize + run.x as usize;
            start..start + run.length as usize
        })
    }

    /// Whether a pixel is drawn, and the one to its left is not.
    pub(super) fn starts_run(&self, [x, y]: [usize; 2]) -> bool {
        self.shape
            .runs
            .binary_search_by_key(&[y, x], |it| [it.y, it.x].map(|it| it as usize))
            .is_ok()
    }

    /// How many of its pixels have a colour that passes a test.
    pub(super) fn area_where(&self, passes: impl Fn(u32) -> bool) -> usize {
        let passing = Vec::from_iter(self.colors.iter().map(|color| passes(*color)));
        self.pattern.iter().filter(|it| passing[usize::from(**it)]).count()
    }

    /// The same for pictures that are drawn in the same places, and for no others.
    pub(crate) fn shape_id(&self) -> usize {
        Rc::as_ptr(&self.shape) as usize
    }

    /// The same for pictures whose colours pair off one to one, and for no others.
    pub(crate) fn pattern_id(&self) -> (usize, usize) {
        (self.shape_id(), Rc::as_ptr(&self.pattern) as usize)
    }

    /// For each of this picture's colours, a position in the colours of `copy`; `None` unless
    /// swapping them so gives `copy` pixel for pixel.
    pub(crate) fn swaps_to(&self, copy: &Self) -> Option<Vec<u8>> {
        if self.shape_id() != copy.shape_id() || self.has_more_colors || copy.has_more_colors {
            return None;
        }
        if self.pattern_id() == copy.pattern_id() {
            return Some((0..=u8::MAX).take(self.colors.len()).collect());
        }
        let mut swaps = vec![None; self.colors.len()];
        let pairs = self.pattern.iter().zip(copy.pattern.iter());
        for (&own, &other) in pairs {
            if *swaps[usize::from(own)].get_or_insert(other) != other {
                return None;
            }
        }
        swaps.into_iter().collect()
    }

    /// How far right and down anything is drawn.
    pub(crate) fn extent(&self) -> [u32; 2] {
        let runs = &self.shape.runs;
        let right = runs.iter().map(|run| run.x + run.length).max().unwrap_or(0);
        [right, runs.last().map_or(0, |run| run.y + 1)]
    }

    /// The column and row of each cell that holds a pixel.
    pub(crate) fn drawn_cells(&self, cell: [u32; 2]) -> HashSet<[u32; 2]> {
        let mut cells: Vec<[u32; 2]> = Vec::new();
        for run in &self.shape.runs {
            let columns = run.x / cell[0]..=(run.x + run.length - 1) / cell[0];
            cells.extend(columns.map(|column| [column, run.y / cell[1]]));
        }
        cells.into_iter().collect()
    }

    fn numbers(&self, run: &Run) -> &[u8] {
        &self.pattern[run.first as usize..][..run.length as usize]
    }

    /// Drawn pixels side by side, from the top: the first one's place, and a number for each one's colour.
    pub(super) fn runs(&self) -> impl Iterator<Item = ([usize; 2], &[u8])> {
        self.shape.runs.iter().map(|run| ([run.x as usize, run.y as usize], self.numbers(run)))
    }

    /// A rectangle of it, which may reach past its edges.
    pub(crate) fn crop(&self, [left, top]: [i64; 2], size: [u32; 2]) -> Figure {
        let mut figure = Figure::empty(size);
        let runs = &self.shape.runs;
        let from = runs.partition_point(|run| i64::from(run.y) < top);
        let bottom = top + i64::from(size[1]);
        for run in runs[from..].iter().take_while(|run| i64::from(run.y) < bottom) {
            let start = i64::from(run.x) - left;
            let [from, to] =
                [start, start + i64::from(run.length)].map(|x| x.clamp(0, size[0].into()) as u32);
            let number = |x: u32| self.numbers(run)[(i64::from(x) - start) as usize];
            if from < to {
                let color_at = |x| self.colors[usize::from(number(x))];
                figure.draw(from..to, (i64::from(run.y) - top) as u32, color_at);
            }
        }
        figure
    }
}
