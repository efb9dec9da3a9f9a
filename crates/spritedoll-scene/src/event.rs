use spritedoll_model::{Name, UnknownName};

/// Something that happened as a sprite's clock advanced.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The action or animation that was playing.
    pub action: Name,
    /// Its frame.
    pub frame: u16,
    /// How many times: 1, unless one update went round more than [`Event::MOST_ROUNDS`] times.
    pub count: u64,
    /// Whether it was on the second track.
    pub overlay: bool,
}

/// What an [`Event`] reports.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// A frame that carries this event began.
    Frame(Name),
    /// The clip reached its end.
    Finished,
    /// The pack has no such action, animation, direction or socket to ride on. This is reported once,
    /// and the sprite shows the default meanwhile, or nothing in place of an animation.
    Unknown(Box<UnknownName>),
}

impl Event {
    /// The rounds of a loop whose events one update lists singly. Later ones are given as a count.
    pub const MOST_ROUNDS: u64 = 16;

    /// Whether it is the frame event of this name.
    pub fn is(&self, name: &str) -> bool {
        matches!(&self.kind, EventKind::Frame(own) if *own == name)
    }
}
