//! What Aseprite files and their JSON exports both say about a timeline.

/// A named run of frames.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tag {
    /// The name, which need not be unique.
    pub name: String,
    /// Indexes into the file's frames, in timeline order.
    pub frames: Vec<usize>,
    /// Which way it plays.
    pub direction: TagDirection,
    /// How many times it plays; 0 is for ever.
    pub repeat: u16,
    /// Events that its user data names, as `event:NAME`. They fire as it starts.
    pub events: Vec<String>,
}

impl Tag {
    /// Plays these frames forward, for ever.
    pub fn new(name: impl Into<String>, frames: Vec<usize>) -> Self {
        Self { name: name.into(), frames, ..Self::default() }
    }
}

/// Which way a [`Tag`] plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TagDirection {
    /// First frame to last.
    #[default]
    Forward,
    /// Last frame to first.
    Reverse,
    /// Forward, then back.
    PingPong,
    /// Back, then forward.
    PingPongReverse,
}

/// A named rectangle that may move from frame to frame.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slice {
    /// The name, which need not be unique.
    pub name: String,
    /// Each key holds from its frame until the next key.
    pub keys: Vec<SliceKey>,
}

/// Where a [`Slice`] is, from one frame on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SliceKey {
    /// The first frame it applies to.
    pub frame: usize,
    /// Top left corner on the canvas.
    pub position: [i32; 2],
    /// Width and height.
    pub size: [u32; 2],
    /// The pivot, from the slice's top left corner.
    pub pivot: Option<[i32; 2]>,
}

impl Slice {
    /// The key in force on a frame. An empty rectangle is how Aseprite hides a slice.
    pub fn at(&self, frame: usize) -> Option<&SliceKey> {
        let key = self.keys.iter().filter(|key| key.frame <= frame).max_by_key(|key| key.frame)?;
        (key.size[0] > 0 && key.size[1] > 0).then_some(key)
    }

    /// [`Self::at`] for each of so many frames.
    pub fn on_each(&self, frames: usize) -> Vec<Option<&SliceKey>> {
        let mut starting = vec![None; frames];
        for key in self.keys.iter().filter(|key| key.frame < frames) {
            starting[key.frame] = Some(key);
        }
        let mut current = None;
        let in_force = |key| {
            current = Option::or(key, current);
            current.filter(|key: &&SliceKey| !key.size.contains(&0))
        };
        starting.into_iter().map(in_force).collect()
    }
}
