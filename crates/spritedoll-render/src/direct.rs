//! The fastest way into a CPU buffer: each figure is flattened in cache and touches the screen once.

use crate::flatten::Flattener;
use crate::hidden::Hidden;
use crate::shape::{Shape, each_shape};
use spritedoll_kernels::planar::Composite;
use spritedoll_kernels::{Kernels, Surface};
use spritedoll_model::{Frame, Rect, View};
use spritedoll_store::Store;

/// What one thread needs to draw a band of the screen.
#[derive(Clone, Debug)]
pub(crate) struct Painter {
    pub(crate) flattener: Flattener,
    hidden: Hidden,
    edges: [Vec<i32>; 2],
}

impl Painter {
    pub(crate) fn new(kernels: Kernels) -> Self {
        Self {
            flattener: Flattener::new(kernels),
            hidden: Hidden::new(kernels),
            edges: Default::default(),
        }
    }

    /// Draws the rows of the screen from `top` on, which `band` holds.
    pub(crate) fn paint(&mut self, store: &Store, frame: &Frame, band: &mut Surface<'_>, top: i32) {
        let (view, mut filled) = (frame.view(), 0);
        let area = view.rect_to_world(Rect::new(0, top, band.width(), band.height()));
        let fetch =
            |shape: &Shape<'_>| shape.pieces.iter().for_each(|piece| piece.cell.art.prefetch());
        let shown = self.hidden.find(store, frame, area);
        each_shape(store, frame, area, shown, fetch, |figure, shape, local| {
            let window =
                shape.rect.intersection(local.grown(figure.effects.outline().is_some().into()));
            self.flattener.flatten(figure.pack, shape, figure.effects, window);
            if figure.effects.opacity() < 255 {
                self.flattener.whole.fade(figure.effects.opacity());
            }
            let world = window.moved(figure.position);
            let screen = view.rect_to_screen(world).moved([0, -top]);
            // Filling just ahead of the figures leaves their rows in cache.
            if let Some(color) = frame.background().filter(|_| screen.bottom() > filled as i32) {
                band.fill_rows(filled..screen.bottom() as u32, color.to_hex());
                filled = screen.bottom() as u32;
            }
            if view.zoom() == 1.0 {
                self.flattener.whole.blit(band, [screen.x, screen.y]);
            } else {
                blit_zoomed(&mut self.flattener.whole, &mut self.edges, view, world, band, top);
            }
        });
        if let Some(color) = frame.background() {
            band.fill_rows(filled..band.height(), color.to_hex());
        }
    }
}

fn blit_zoomed(
    picture: &mut Composite,
    [xs, ys]: &mut [Vec<i32>; 2],
    view: View,
    world: Rect,
    band: &mut Surface<'_>,
    top: i32,
) {
    let corner =
        |at: u32| view.to_screen([world.x, world.y].map(|start| start.saturating_add_unsigned(at)));
    xs.clear();
    xs.extend((0..=world.width).map(|at| corner(at)[0].clamp(0, band.width() as i32)));
    ys.clear();
    ys.extend((0..=world.height).map(|at| corner(at)[1].saturating_sub(top)));
    picture.blit_scaled(band, xs, ys);
}

/// Draws with a painter for each band, on the current rayon pool.
#[cfg(feature = "threads")]
pub(crate) fn paint_bands(
    painters: &mut [Painter],
    store: &Store,
    frame: &Frame,
    surface: &mut Surface<'_>,
    top: i32,
) {
    if let [painter] = painters {
        return painter.paint(store, frame, surface, top);
    }
    let (count, half) = (painters.len(), painters.len() / 2);
    let rows = (surface.height() as usize * half / count) as u32;
    let ((upper, lower), (mut above, mut below)) =
        (painters.split_at_mut(half), surface.split_at_row(rows));
    rayon::join(
        || paint_bands(upper, store, frame, &mut above, top),
        || paint_bands(lower, store, frame, &mut below, top + rows as i32),
    );
}
