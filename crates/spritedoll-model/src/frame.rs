use crate::order::Order;
use crate::{Color, Effects, Figure, Layer, Layers, Pack, Placement, Rect, SheetId, View};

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
    order: Order,
    /// Where `figures` is put in order, so that drawing reads it straight through.
    spare: Vec<Entry>,
    reach: Rect,
    last_place: u64,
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

impl Frame {
    /// The most figures in one frame. Later ones are left out.
    pub const MOST_FIGURES: usize = Order::MOST;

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
        (self.reach, self.last_place, self.cell_area) = (Rect::default(), 0, 0);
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
        let (used, layers) = (&mut self.used[pack as usize][..], &mut self.layers[..]);
        let mut has_ground = false;
        for layer in &*layers {
            if let Some(used) = used.get_mut(layer.sheet().index()) {
                *used = true;
            }
            // Most layers of most figures lie in the same place.
            if layer.place() != self.last_place {
                (self.reach, self.last_place) = (self.reach.union(layer.rect()), layer.place());
            }
            has_ground |= layer.is_ground();
        }
        let grounded = if has_ground { put_ground_first(layers) } else { 0 };
        let first = layers.get(grounded).map_or(Rect::default(), Layer::rect);
        self.cell_area += u64::from(first.width * first.height);
        let Placement { position: [x, y], elevation, sort_layer, effects, id } = placement;
        let key = (sort_layer, y);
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
    fn add(&mut self, (sort_layer, y): (i16, i32), entry: Entry) {
        if entry.layers[0] < entry.layers[1] && self.figures.len() < Self::MOST_FIGURES {
            self.order.push(sort_layer, y);
            self.figures.push(entry);
        }
    }

    /// Orders the figures by sort layer, then y, then the order in which they were added.
    pub fn sort(&mut self) {
        let figures = &self.figures;
        self.spare.clear();
        self.spare.extend(self.order.sort().map(|from| figures[from]));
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
    pub fn figures_near(&self, area: Rect) -> impl DoubleEndedIterator<Item = Figure<'_>> + Clone {
        let reach = self.reach.grown(1);
        let [left, top] =
            [area.x.saturating_sub(reach.right()), area.y.saturating_sub(reach.bottom())];
        let origins = Rect::from_edges(
            left,
            top,
            area.right().saturating_sub(reach.x),
            area.bottom().saturating_sub(reach.y),
        );
        let is_near = move |[x, y]: [i32; 2]| {
            ((x.wrapping_sub(origins.x) as u32) < origins.width)
                & ((y.wrapping_sub(origins.y) as u32) < origins.height)
        };
        self.figures
            .iter()
            .filter(move |entry| is_near(entry.position))
            .map(|entry| self.figure(entry))
    }

    /// Holds every layer, from its figure's origin.
    #[doc(hidden)]
    pub fn reach(&self) -> Rect {
        self.reach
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

/// Moves the ground layers behind the others, keeping each kind in order, and counts them.
fn put_ground_first(layers: &mut [Layer]) -> usize {
    let mut count = 0;
    for at in 0..layers.len() {
        if layers[at].is_ground() {
            layers[count..=at].rotate_right(1);
            count += 1;
        }
    }
    count
}
