//! The fastest way into a CPU buffer: each figure is flattened in cache and touches the screen once.

use crate::dyes::prefetch_paints;
use crate::extent::Extent;
use crate::flatten::Flattener;
use crate::located::{LocatedFigure, Rows};
use crate::occlusion::Occlusion;
use crate::sheets::Sheets;
use crate::stages::Stages;
use spritedoll_kernels::internal::{Composite, fill_rows};
use spritedoll_kernels::{Kernels, Surface};
use spritedoll_model::{Color, Figure, Frame, Rect, View};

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

    /// Draws the rows of the screen from `top` on, which `band` holds.
    pub(crate) fn paint(
        &mut self,
        sheets: &Sheets,
        (frame, view): (&Frame, View),
        extent: Extent,
        band: &mut Surface<'_>,
        top: i32,
    ) {
        let Self { kernels, flattener, occlusion, edges } = self;
        let area = view.rect_to_world(Rect::new(0, top, band.width(), band.height()));
        let shown = occlusion.find(sheets, frame, extent, area);
        let background = frame.background().map(Color::to_hex);
        let mut job = Job {
            kernels: *kernels,
            flattener,
            edges,
            sheets,
            shown,
            band,
            top,
            area,
            view,
            background,
            filled: 0,
        };
        job.run(extent.figures_near(frame, area));
        job.fill_to(u32::MAX);
    }
}

/// The drawing of one band.
struct Job<'a, 'b> {
    kernels: Kernels,
    flattener: &'a mut Flattener,
    edges: &'a mut [Vec<i32>; 2],
    sheets: &'a Sheets,
    /// The rows that show of every layer still to come, front to back; or empty for all.
    shown: &'a [Rows],
    band: &'a mut Surface<'b>,
    top: i32,
    /// The band, in the world.
    area: Rect,
    view: View,
    background: Option<u32>,
    filled: u32,
}

impl Job<'_, '_> {
    /// Filling just ahead of the figures leaves their rows in cache.
    #[inline]
    fn fill_to(&mut self, row: u32) {
        if let Some(color) = self.background.filter(|_| row > self.filled) {
            fill_rows(self.kernels, self.band, self.filled..row, color);
            self.filled = row;
            self.flattener.prefetcher.expect_fill(self.band, row);
        }
    }

    /// The band, from a figure's origin.
    #[inline]
    fn local(&self, figure: &Figure<'_>) -> Rect {
        self.area.moved(figure.position.map(i32::saturating_neg))
    }
}

impl<'a> Stages<'a> for Job<'a, '_> {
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
        located.layers.iter().for_each(|found| found.cell.art.prefetch(found.rows));
        if self.sheets.has_large_palette {
            prefetch_paints(figure);
        }
        true
    }

    #[inline]
    fn finish(&mut self, figure: &Figure<'a>, located: &LocatedFigure<'a>) {
        let margin = figure.effects.outline().is_some().into();
        let window = located.rect.intersection(self.local(figure).grown(margin));
        let world = window.moved(figure.position);
        let screen = self.view.rect_to_screen(world).moved([0, -self.top]);
        self.fill_to(screen.bottom().max(0) as u32);
        if self.view.zoom() == 1.0 {
            let steps = located.layers.len() as u32;
            let corner = [screen.x, screen.y];
            self.flattener.prefetcher.expect_figure(self.band, corner, screen.height, steps);
        }
        self.flattener.flatten(figure.pack, located, figure.effects, window);
        let picture = &mut self.flattener.whole;
        if figure.effects.opacity() < 255 {
            picture.fade(figure.effects.opacity());
        }
        if self.view.zoom() == 1.0 {
            picture.blit(self.band, [screen.x, screen.y]);
        } else {
            blit_zoomed(picture, self.edges, self.view, world, self.band, self.top);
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
