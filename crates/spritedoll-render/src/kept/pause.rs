/// Making a picture costs more than drawing its figure once. So where many figures change on every
/// draw, keeping is paused, and tried again later.
#[derive(Debug, Default)]
pub(super) struct Pause {
    /// How many draws running have made over two fifths of their pictures, past which it is a loss.
    wasteful_draws: u8,
    draws_left: u8,
}

impl Pause {
    /// More than a new scene's first draws, in each of four views.
    const AFTER: u8 = 8;
    const LENGTH: u8 = 120;

    /// Starts a draw, and says whether it is paused.
    pub(super) fn begin_draw(&mut self) -> bool {
        let is_paused = self.draws_left > 0;
        self.draws_left -= u8::from(is_paused);
        is_paused
    }

    pub(super) fn end_draw(&mut self, made: usize, drawn: usize) {
        self.wasteful_draws = if 5 * made > 2 * drawn { self.wasteful_draws + 1 } else { 0 };
        if self.wasteful_draws == Self::AFTER {
            *self = Self { wasteful_draws: 0, draws_left: Self::LENGTH };
        }
    }
}
