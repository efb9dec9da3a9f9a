//! A crowd is bound by the wait for memory. So each figure passes through stages, a few figures
//! apart, and each stage asks for what the next will read.

use crate::located::LocatedFigure;
use spritedoll_kernels::internal::prefetch_lines;
use spritedoll_model::Figure;

/// How many figures ahead their layers are asked for.
pub(crate) const LOOKAHEAD: usize = 4;
const IN_FLIGHT: usize = 4;

/// Asks for as much as a usual figure's layers take, since a loop of varying length costs more.
#[inline]
pub(crate) fn prefetch_layers(figure: Figure<'_>) {
    prefetch_lines::<7, _>(figure.layers);
}

/// One pass over figures. A figure goes on to the next stage only if the last returned true.
pub(crate) trait Stages<'a> {
    /// Reads its layers.
    fn locate(&mut self, figure: &Figure<'a>, located: &mut LocatedFigure<'a>) -> bool;
    /// Reads its cells.
    fn prepare(&mut self, figure: &Figure<'a>, located: &mut LocatedFigure<'a>) -> bool;
    /// Reads whatever those lead to.
    fn finish(&mut self, figure: &Figure<'a>, located: &LocatedFigure<'a>);

    #[inline(always)]
    fn run(&mut self, mut figures: impl Iterator<Item = Figure<'a>> + Clone) {
        let mut ahead = figures.clone().skip(LOOKAHEAD);
        let mut slots: [LocatedFigure<'a>; IN_FLIGHT] = Default::default();
        let mut waiting: [Option<Figure<'a>>; IN_FLIGHT] = [None; IN_FLIGHT];
        // The last figure needs this many more turns to come through.
        let (mut turn, mut spare_turns) = (0, IN_FLIGHT - 1);
        while spare_turns > 0 {
            let [new, finished, prepared] = [0, 1, 2].map(|later| (turn + later) % IN_FLIGHT);
            ahead.next().into_iter().for_each(prefetch_layers);
            let figure = figures.next();
            spare_turns -= usize::from(figure.is_none());
            waiting[new] = figure.filter(|figure| self.locate(figure, &mut slots[new]));
            if let Some(figure) = &waiting[prepared]
                && !self.prepare(figure, &mut slots[prepared])
            {
                waiting[prepared] = None;
            }
            if let Some(figure) = &waiting[finished] {
                self.finish(figure, &slots[finished]);
            }
            turn += 1;
        }
    }
}
