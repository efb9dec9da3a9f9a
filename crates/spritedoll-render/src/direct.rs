//! The fastest way into a CPU buffer: each figure is flattened in cache and touches the screen once.

use crate::band::Band;
use crate::flatten::Flattener;
use crate::kept::Keeper;
use crate::located::{LocatedFigure, Rows};
use crate::occlusion::Occlusion;
use crate::sheets::Sheets;
use crate::stages::Stages;
use spritedoll_kernels::internal::Composite;
use spritedoll_kernels::{Kernels, Surface};
use spritedoll_model::internal::FrameExt;
use spritedoll_model::{Figure, Frame, Rect, View};

/// What all bands are drawn from.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) sheets: &'a Sheets,
    pub(crate) frame: &'a Frame,
    pub(crate) view: View,
    /// The frame's pictures, if they are kept.
    pub(crate) kept: Option<&'a Keeper>,
}

/// What one thread needs to draw a band of the screen.
#[derive(Clone, Debug)]
pub(crate) struct Painter {
    kernels: Kernels,
    pub(crate) flattener: Flattener,
    pub(crate) occlusion: Occlusion,
    edges: [Vec<i32>; 2],
}

impl Painter {
    pub(crate) fn new(kernels: Kernels) -> Self {
        let (flattener, occlusion) = (Flattener::new(kernels), Occlusion::new(kernels));
        Self { kernels, flattener, occlusion, edges: Default::default() }
    }

    /// Draws the rows of the screen from `top` on, which `surface` holds.
    pub(crate) fn paint(&mut self, subject: Subject<'_>, surface: &mut Surface<'_>, top: i32) {
        let Self { kernels, flattener, occlusion, edges } = self;
        let Subject { sheets, frame, view, kept } = subject;
        let band = &mut Band::new(*kernels, (frame, view), surface, top);
        let (shown, figures) =
            (occlusion.find(sheets, frame, band.area), frame.figures_near(band.area));
        match kept {
            Some(kept) => kept.paint(flattener, sheets, frame, band),
            None => Job { flattener, edges, sheets, shown, band }.run(figures),
        }
        band.fill_to(i32::MAX);
    }
}

/// The drawing of one band, with nothing kept.
struct Job<'a, 'b, 'c, 'd> {
    flattener: &'b mut Flattener,
    edges: &'b mut [Vec<i32>; 2],
    sheets: &'a Sheets,
    /// The rows that show of every layer still to come, front to back; or empty for all.
    shown: &'b [Rows],
    band: &'b mut Band<'c, 'd>,
}

impl Job<'_, '_, '_, '_> {
    /// The band, from a figure's origin.
    #[inline]
    fn local(&self, figure: &Figure<'_>) -> Rect {
        self.band.area.moved(figure.position.map(i32::saturating_neg))
    }
}

impl<'a> Stages<'a> for Job<'a, '_, '_, '_> {
    #[inline]
    fn locate(&mut self, figure: &Figure<'a>, located: &mut LocatedFigure<'a>) -> bool {
        let own;
        (self.shown, own) =
            self.shown.split_at(self.shown.len().saturating_sub(figure.layers.len()));
        let sheets = self.sheets.of(figure.pack);
        figure.effects.opacity() > 0 && located.locate(figure, own, |sheet| sheets.cells(sheet))
    }

    #[inline]
    fn prepare(&mut self, figure: &Figure<'a>, located: &mut LocatedFigure<'a>) -> bool {
        if !located.measure(figure) || located.rect.intersection(self.local(figure)).is_empty() {
            return false;
        }
        located.prefetch(self.sheets, figure);
        true
    }

    #[inline]
    fn finish(&mut self, figure: &Figure<'a>, located: &LocatedFigure<'a>) {
        let margin = figure.effects.outline().is_some().into();
        let window = located.rect.intersection(self.local(figure).grown(margin));
        let (world, band) = (window.moved(figure.position), &mut *self.band);
        let screen = band.view.rect_to_screen(world).moved([0, -band.top]);
        band.fill_to(screen.bottom());
        self.flattener.flatten_faded(figure, located, window);
        if band.view.zoom() == 1.0 {
            self.flattener.whole.blit(band.surface, [screen.x, screen.y]);
        } else {
            blit_zoomed(&mut self.flattener.whole, self.edges, world, band);
        }
    }
}

fn blit_zoomed(
    picture: &mut Composite,
    [xs, ys]: &mut [Vec<i32>; 2],
    world: Rect,
    band: &mut Band<'_, '_>,
) {
    let (view, width) = (band.view, band.surface.width() as i32);
    let corner =
        |at: u32| view.to_screen([world.x, world.y].map(|start| start.saturating_add_unsigned(at)));
    xs.clear();
    xs.extend((0..=world.width).map(|at| corner(at)[0].clamp(0, width)));
    ys.clear();
    ys.extend((0..=world.height).map(|at| corner(at)[1].saturating_sub(band.top)));
    picture.blit_scaled(band.surface, xs, ys);
}
