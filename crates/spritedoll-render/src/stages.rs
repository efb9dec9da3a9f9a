//! A crowd is bound by the wait for memory. So each figure passes through stages, a few figures
//! apart, and each stage asks for what the next will read.

use crate::shape::Shape;
use spritedoll_kernels::planar::prefetch;
use spritedoll_model::Figure;

/// How many figures ahead their layers are asked for.
const LOOKAHEAD: usize = 4;
const SHAPES: usize = 4;

/// One pass over figures. A figure goes on to the next stage only if the last returned true.
pub(crate) trait Stages<'a> {
    /// Reads its layers.
    fn locate(&mut self, figure: &Figure<'a>, shape: &mut Shape<'a>) -> bool;
    /// Reads its cells.
    fn prepare(&mut self, figure: &Figure<'a>, shape: &mut Shape<'a>) -> bool;
    /// Reads whatever those lead to.
    fn finish(&mut self, figure: &Figure<'a>, shape: &Shape<'a>);

    #[inline(always)]
    fn run(&mut self, mut figures: impl Iterator<Item = Figure<'a>> + Clone) {
        let mut ahead = figures.clone().skip(LOOKAHEAD);
        let mut shapes: [Shape<'a>; SHAPES] = Default::default();
        let mut waiting: [Option<Figure<'a>>; SHAPES] = [None; SHAPES];
        // The last figure needs this many more turns to come through.
        let (mut turn, mut spare_turns) = (0, SHAPES - 1);
        while spare_turns > 0 {
            let [new, finished, prepared] = [0, 1, 2].map(|later| (turn + later) % SHAPES);
            if let Some(later) = ahead.next() {
                prefetch(later.layers);
            }
            let figure = figures.next();
            spare_turns -= usize::from(figure.is_none());
            waiting[new] = figure.filter(|figure| self.locate(figure, &mut shapes[new]));
            if let Some(figure) = &waiting[prepared]
                && !self.prepare(figure, &mut shapes[prepared])
            {
                waiting[prepared] = None;
            }
            if let Some(figure) = &waiting[finished] {
                self.finish(figure, &shapes[finished]);
            }
            turn += 1;
        }
    }
}
