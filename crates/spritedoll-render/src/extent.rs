use spritedoll_model::{Figure, Frame, Rect};

/// How large a frame's figures are.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// Holds every layer and its outline, from its figure's origin.
    bounds: Rect,
    /// The area of one untrimmed cell of each figure, summed.
    pub(crate) cell_area: u64,
}

impl Extent {
    pub(crate) fn of(frame: &Frame) -> Self {
        let (mut bounds, mut last, mut cell_area) = (Rect::default(), Rect::default(), 0);
        for figure in frame.figures() {
            for layer in figure.layers {
                // Most layers of most figures lie in the same place.
                if layer.rect() != last {
                    last = layer.rect();
                    bounds = bounds.union(last);
                }
            }
            cell_area += u64::from(last.width * last.height);
        }
        Self { bounds: bounds.grown(1), cell_area }
    }

    /// The figures, back to front, without most of those that miss a world rectangle.
    #[inline]
    pub(crate) fn figures_near(
        self,
        frame: &Frame,
        area: Rect,
    ) -> impl DoubleEndedIterator<Item = Figure<'_>> + Clone {
        let left = area.x.saturating_sub(self.bounds.right());
        let right = area.right().saturating_sub(self.bounds.x);
        let top = area.y.saturating_sub(self.bounds.bottom());
        let bottom = area.bottom().saturating_sub(self.bounds.y);
        frame.figures().filter(move |&Figure { position: [x, y], .. }| {
            (left..right).contains(&x) & (top..bottom).contains(&y)
        })
    }
}
