use crate::extent::Extent;
use crate::layers::split_ground;
use crate::order::Order;
use crate::{
    Color, Effects, Figure, Layer, Layers, LightMap, Pack, Placement, Rect, SheetId, View,
};

/// Everything to draw in one frame, as plain data. Keep one and refill it, to allocate nothing.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    view: View,
    background: Option<Color>,
    packs: Vec<Pack>,
    /// For each pack, whether each sheet is used. Spare lists are kept for their memory.
    used: Vec<Vec<bool>>,
    /// Those of every figure.
    layers: Vec<Layer>,
    /// The list that is lent to [`push`](Self::push)'s caller.
    lent: Layers,
    figures: Vec<Entry>,
    extent: Extent,
    order: Order,
    /// Where `figures` is put in order, so that drawing reads it straight through.
    spare: Vec<Entry>,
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
        self.layers.clear();
        self.figures.clear();
        self.extent = Extent::default();
        self.order.clear();
    }

    /// Sets a colour to fill the view with first. With `None`, figures go over what is there.
    pub fn set_background(&mut self, color: impl Into<Option<Color>>) {
        self.background = color.into();
    }

    /// Adds a figure in front, whose layers `fill` supplies. Its ground layers become a figure of
    /// their own, just behind it.
    #[inline]
    pub fn push(&mut self, pack: &Pack, placement: Placement, fill: impl FnOnce(&mut Layers)) {
        self.lent.clear();
        fill(&mut self.lent);
        let known = self.packs.iter().position(|known| known.id() == pack.id());
        let pack = known.unwrap_or_else(|| self.add_pack(pack)) as u32;
        let (used, mut has_ground) = (&mut self.used[pack as usize][..], false);
        for layer in &*self.lent {
            if let Some(used) = used.get_mut(layer.sheet().index()) {
                *used = true;
            }
            has_ground |= layer.is_ground();
            self.extent.add_layer(layer);
        }
        let grounded = if has_ground { split_ground(&mut self.lent) } else { 0 };
        self.extent.add_figure(&self.lent[grounded..]);
        let start = self.layers.len();
        if self.layers.capacity() < start + self.lent.len() {
            // Doubling would leave megabytes of a large crowd's list unused.
            self.layers.reserve_exact(self.lent.len() + start / 4);
        }
        self.layers.extend_from_slice(&self.lent);
        let Placement { position: [x, y], elevation, sort_layer, effects, id } = placement;
        let key = (sort_layer, y);
        let [start, middle, end] = [start, start + grounded, self.layers.len()].map(|n| n as u32);
        let lifted = [x, y.saturating_sub(elevation)];
        let (position, layers) = ([x, y], [start, middle]);
        self.add(key, Entry { id, position, layers, pack, effects: Effects::NONE });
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

    /// Turns it into one of its maps, which any way of drawing then draws in place of its colours.
    /// A background becomes the map's [blank](LightMap::blank).
    pub fn show_map(&mut self, map: LightMap) {
        self.background = self.background.map(|_| map.blank());
        self.layers.iter_mut().for_each(|layer| *layer = map.layer(*layer));
        self.figures.iter_mut().for_each(|entry| entry.effects = map.effects(&entry.effects));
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
        self.figures.iter().map(|entry| self.figure_of(entry))
    }

    /// The sheets that its figures use, each once.
    pub fn sheets(&self) -> impl Iterator<Item = (&Pack, SheetId)> {
        self.packs.iter().zip(&self.used).flat_map(|(pack, used)| {
            pack.sheets().zip(used).filter(|(_, used)| **used).map(move |(sheet, _)| (pack, sheet))
        })
    }

    #[inline]
    fn figure_of<'a>(&'a self, entry: &'a Entry) -> Figure<'a> {
        let pack = &self.packs[entry.pack as usize];
        let layers = &self.layers[entry.layers[0] as usize..entry.layers[1] as usize];
        Figure { id: entry.id, pack, layers, position: entry.position, effects: &entry.effects }
    }
}

/// What a [`Frame`] shows to the renderer.
pub trait FrameExt {
    /// One of its [figures](Frame::figures). Panics if there is no such one.
    fn figure(&self, at: usize) -> Figure<'_>;
    /// Holds every layer and its outline, from its figure's origin.
    fn bounds(&self) -> Rect;
    /// The area of one untrimmed cell of each small figure, summed.
    fn small_area(&self) -> u64;
    /// The figures, back to front, without most of those that miss a world rectangle.
    fn figures_near(&self, area: Rect) -> impl DoubleEndedIterator<Item = Figure<'_>> + Clone;
}

impl FrameExt for Frame {
    #[inline]
    fn figure(&self, at: usize) -> Figure<'_> {
        self.figure_of(&self.figures[at])
    }

    #[inline]
    fn bounds(&self) -> Rect {
        self.extent.bounds.grown(1)
    }

    fn small_area(&self) -> u64 {
        self.extent.small_area
    }

    #[inline]
    fn figures_near(&self, area: Rect) -> impl DoubleEndedIterator<Item = Figure<'_>> + Clone {
        let bounds = self.bounds();
        let (left, right) =
            (area.x.saturating_sub(bounds.right()), area.right().saturating_sub(bounds.x));
        let (top, bottom) =
            (area.y.saturating_sub(bounds.bottom()), area.bottom().saturating_sub(bounds.y));
        let is_near = move |&&Entry { position: [x, y], .. }: &&Entry| {
            (left..right).contains(&x) & (top..bottom).contains(&y)
        };
        self.figures.iter().filter(is_near).map(|entry| self.figure_of(entry))
    }
}
