//! When a crowd's dyed layers keep evicting one another, each is made again soon after it is dropped.
//! Composing whole figures then makes fewer cells, and their order of use is one that eviction suits.

/// How many frames are judged together: a few pictures of an animation.
const FRAMES: u32 = 48;
/// A figure needs a new picture about once in this many frames.
const FRAMES_A_PICTURE: u64 = 6;

/// Decides when a draw list turns to whole figures. It turns back when the crowd has halved.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Overflow {
    /// By layer, with totals of the frames so far.
    Watching { frames: u32, figures: u64, replaced: u64, has_thrashed: bool },
    /// Since the crowd was this large.
    Whole(usize),
    /// Not even one frame of a crowd this large fits, and layers at least are shared.
    Hopeless(usize),
}

/// What listing one frame did to the atlas.
pub(crate) struct Listed {
    pub(crate) figures: usize,
    /// How many cells were made in the place of others.
    pub(crate) replaced: u64,
    /// Whether evicted cells keep coming back, which they do not after a change of scene.
    pub(crate) is_thrashing: bool,
    pub(crate) did_fit: bool,
}

impl Overflow {
    pub(crate) const NONE: Self =
        Self::Watching { frames: 0, figures: 0, replaced: 0, has_thrashed: false };

    pub(crate) fn wants_whole_figures(self) -> bool {
        matches!(self, Self::Whole(_))
    }

    pub(crate) fn after(self, frame: Listed) -> Self {
        match self {
            Self::Whole(crowd) | Self::Hopeless(crowd) if frame.figures <= crowd / 2 => Self::NONE,
            Self::Whole(crowd) if !frame.did_fit => Self::Hopeless(crowd),
            Self::Whole(_) | Self::Hopeless(_) => self,
            Self::Watching { frames, figures, replaced, has_thrashed } => {
                let (figures, replaced) =
                    (figures + frame.figures as u64, replaced + frame.replaced);
                let has_thrashed = has_thrashed || frame.is_thrashing;
                if frames + 1 < FRAMES {
                    Self::Watching { frames: frames + 1, figures, replaced, has_thrashed }
                } else if has_thrashed && replaced * FRAMES_A_PICTURE > figures {
                    Self::Whole(frame.figures)
                } else {
                    Self::NONE
                }
            }
        }
    }
}
