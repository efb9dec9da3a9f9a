use crate::{Color, Effects, Layer, Layers, Pack, Rect, SheetId, View};

/// Everything to draw in one frame, as plain data. Keep one and refill it, to allocate nothing.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    view: View,
    background: Option<Color>,
    packs: Vec<Pack>,
    /// For each pack, whether each sheet is used. Spare lists are kept for their memory.
    used: Vec<Vec<bool>>,
    layers: Layers,
    figures: Vec<Entry>,
    /// A sort key in the high bits and a position in `figures` in the low ones.
    order: Vec<u64>,
    /// Where `figures` is put in order, so that drawing reads it straight through.
    spare: Vec<Entry>,
    /// Holds every layer, from its figure's origin.
    reach: Rect,
    cell_area: u64,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    id: u64,
    position: [i32; 2],
    layers: [u32; 2],
    pack: u32,
    effects: Effects,
}

const INDEX_BITS: u32 = 22;
const Y_BITS: u32 = 26;

/// Where a figure stands, and what is done to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    position: [i32; 2],
    elevation: i32,
    sort_layer: i16,
    effects: Effects,
    id: u64,
}

impl Placement {
    /// With its origin on this world position.
    #[inline]
    pub fn at(position: impl Into<[i32; 2]>) -> Self {
        Self {
            position: position.into(),
            elevation: 0,
            sort_layer: 0,
            effects: Effects::NONE,
            id: 0,
        }
    }

    /// Lifts it off the ground, without changing its place in the order.
    #[inline]
    #[must_use]
    pub fn with_elevation(self, elevation: i32) -> Self {
        Self { elevation, ..self }
    }

    /// Puts it in front of all figures of lower sort layers.
    #[inline]
    #[must_use]
    pub fn with_sort_layer(self, sort_layer: i16) -> Self {
        Self { sort_layer, ..self }
    }

    /// Sets its effects.
    #[inline]
    #[must_use]
    pub fn with_effects(self, effects: Effects) -> Self {
        Self { effects, ..self }
    }

    /// Sets the number by which picking and draw lists name it.
    #[inline]
    #[must_use]
    pub fn with_id(self, id: u64) -> Self {
        Self { id, ..self }
    }
}

/// One character, prop or shadow in a frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Figure<'a> {
    /// The number that it was placed with.
    pub id: u64,
    /// The pack of its layers.
    pub pack: &'a Pack,
    /// Its layers, back to front; at least one.
    pub layers: &'a [Layer],
    /// The world position of its origin, elevation included.
    pub position: [i32; 2],
    /// Its effects.
    pub effects: &'a Effects,
}

impl<'a> Figure<'a> {
    /// A figure outside any frame, on the world's origin.
    pub fn new(pack: &'a Pack, layers: &'a [Layer], effects: &'a Effects) -> Self {
        Self { id: 0, pack, layers, position: [0, 0], effects }
    }

    /// Whether it is what a character leaves on the ground, such as its shadow.
    pub fn is_ground(&self) -> bool {
        self.layers.first().is_some_and(Layer::is_ground)
    }
}

impl Frame {
    /// The most figures in one frame. Later ones are left out.
    pub const MOST_FIGURES: usize = 1 << INDEX_BITS;

    /// An empty frame.
    pub fn new() -> Self {
        Self::default()
    }

    /// Removes every figure and sets the view. The background stays.
    pub fn begin(&mut self, view: View) {
        self.view = view;
        self.packs.clear();
        self.layers.all.clear();
        self.layers.start = 0;
        self.figures.clear();
        self.order.clear();
        (self.reach, self.cell_area) = (Rect::default(), 0);
    }

    /// Sets a colour to fill the view with first. With `None`, figures go over what is there.
    pub fn set_background(&mut self, color: impl Into<Option<Color>>) {
        self.background = color.into();
    }

    /// Adds a figure in front, whose layers `fill` supplies. Its ground layers become a figure of
    /// their own, just behind it.
    #[inline]
    pub fn push(&mut self, pack: &Pack, placement: Placement, fill: impl FnOnce(&mut Layers)) {
        let start = self.layers.all.len();
        self.layers.start = start;
        fill(&mut self.layers);
        let known = self.packs.iter().position(|known| known.id() == pack.id());
        let pack = known.unwrap_or_else(|| self.add_pack(pack)) as u32;
        let (used, layers, mut grounded) = (&mut self.used[pack as usize], &mut self.layers[..], 0);
        let reach = [self.reach.x, self.reach.y, self.reach.right(), self.reach.bottom()];
        for at in 0..layers.len() {
            if let Some(used) = used.get_mut(layers[at].sheet().index()) {
                *used = true;
            }
            let rect = layers[at].rect();
            if rect.x < reach[0]
                || rect.y < reach[1]
                || rect.x + rect.width as i32 > reach[2]
                || rect.y + rect.height as i32 > reach[3]
            {
                self.reach = self.reach.union(rect);
            }
            if layers[at].is_ground() {
                layers[grounded..=at].rotate_right(1);
                grounded += 1;
            }
        }
        let first = layers.get(grounded).map_or(Rect::default(), Layer::rect);
        self.cell_area += u64::from(first.width * first.height);
        let Placement { position: [x, y], elevation, sort_layer, effects, id } = placement;
        let half = 1 << (Y_BITS - 1);
        let row = (y.clamp(-half, half - 1) + half) as u64;
        let key = u64::from(sort_layer.abs_diff(i16::MIN)) << Y_BITS | row;
        let [start, middle, end] =
            [start, start + grounded, self.layers.all.len()].map(|n| n as u32);
        let lifted = [x, y.saturating_sub(elevation)];
        self.add(
            key,
            Entry { id, position: [x, y], layers: [start, middle], pack, effects: Effects::NONE },
        );
        self.add(key, Entry { id, position: lifted, layers: [middle, end], pack, effects });
    }

    fn add_pack(&mut self, pack: &Pack) -> usize {
        let at = self.packs.len();
        self.packs.push(pack.clone());
        self.used.resize_with(self.used.len().max(at + 1), Vec::new);
        self.used[at].clear();
        self.used[at].resize(pack.sheets().len(), false);
        at
    }

    #[inline]
    fn add(&mut self, key: u64, entry: Entry) {
        if entry.layers[0] < entry.layers[1] && self.figures.len() < Self::MOST_FIGURES {
            self.order.push(key << INDEX_BITS | self.figures.len() as u64);
            self.figures.push(entry);
        }
    }

    /// Orders the figures by sort layer, then y, then the order in which they were added.
    pub fn sort(&mut self) {
        self.order.sort_unstable();
        self.spare.clear();
        self.spare.extend(self.order.iter_mut().zip(0..).map(|(key, at)| {
            let from = *key % Self::MOST_FIGURES as u64;
            *key = *key - from + at;
            self.figures[from as usize]
        }));
        std::mem::swap(&mut self.figures, &mut self.spare);
    }

    /// The view.
    pub fn view(&self) -> View {
        self.view
    }

    /// The background.
    pub fn background(&self) -> Option<Color> {
        self.background
    }

    /// The figures, back to front.
    #[inline]
    pub fn figures(
        &self,
    ) -> impl ExactSizeIterator<Item = Figure<'_>> + DoubleEndedIterator + Clone {
        self.figures.iter().map(|entry| self.figure(entry))
    }

    /// The figures, back to front, without most of those that miss a world rectangle.
    #[doc(hidden)]
    #[inline]
    pub fn figures_near(&self, area: Rect) -> impl DoubleEndedIterator<Item = Figure<'_>> {
        let reach = self.reach.grown(1);
        let [left, top] =
            [area.x.saturating_sub(reach.right()), area.y.saturating_sub(reach.bottom())];
        let origins = Rect::from_edges(
            left,
            top,
            area.right().saturating_sub(reach.x),
            area.bottom().saturating_sub(reach.y),
        );
        self.figures
            .iter()
            .filter(move |entry| origins.contains(entry.position))
            .map(|entry| self.figure(entry))
    }

    /// The area of one untrimmed cell of each figure, summed.
    #[doc(hidden)]
    pub fn cell_area(&self) -> u64 {
        self.cell_area
    }

    /// The sheets that its figures use, each once.
    pub fn sheets(&self) -> impl Iterator<Item = (&Pack, SheetId)> {
        self.packs.iter().zip(&self.used).flat_map(|(pack, used)| {
            pack.sheets().zip(used).filter(|(_, used)| **used).map(move |(sheet, _)| (pack, sheet))
        })
    }

    #[inline]
    fn figure<'a>(&'a self, entry: &'a Entry) -> Figure<'a> {
        Figure {
            id: entry.id,
            pack: &self.packs[entry.pack as usize],
            layers: &self.layers.all[entry.layers[0] as usize..entry.layers[1] as usize],
            position: entry.position,
            effects: &entry.effects,
        }
    }
}
