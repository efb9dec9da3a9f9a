//! What the manifest and the art say about how an action plays.

use std::collections::BTreeMap;
use std::rc::Rc;

use spritedoll_manifest::Node;
use spritedoll_model::Name;
use spritedoll_model::def::{FrameEvent, Mode, Playback, Timing};

use super::words::Scope;
use crate::files::Found;

/// What one piece of art, or one list of poses, says of an action.
pub(crate) struct Clue {
    pub action: Option<Name>,
    pub direction: Option<Name>,
    pub frames: u32,
    pub tag: Option<Box<Tagged>>,
}

/// How a tag of an Aseprite file or an atlas plays.
#[derive(Clone)]
pub(crate) struct Tagged {
    pub playback: Playback,
    pub file: Rc<Found>,
    /// Whether the file gives its frames' durations.
    pub is_timed: bool,
}

impl Clue {
    pub(crate) fn new(scope: &Scope, frames: usize) -> Self {
        let (action, direction) = (scope.action.clone(), scope.direction.clone());
        Self { action, direction, frames: frames as u32, tag: None }
    }
}

/// For what says nothing of its own.
pub(crate) fn default_playback(manifest: &Node) -> Playback {
    let mut playback = Playback::default();
    apply_playback(&mut playback, manifest);
    playback
}

/// Lays what a table says about playing over what is known already.
pub(crate) fn apply_playback(playback: &mut Playback, node: &Node) {
    if let Some(fps) = node.get("fps").and_then(Node::as_number) {
        playback.timing = Timing::Fps(fps);
    }
    if let Some(ms) = node.get("ms") {
        playback.timing = Timing::Millis(ms.items().iter().filter_map(Node::as_number).collect());
    }
    playback.mode = match node.text("mode") {
        Some("hold") => Mode::Hold,
        Some("ping-pong") => Mode::PingPong,
        Some(_) => Mode::Loop,
        None => playback.mode,
    };
    playback.reverse = node.flag("reverse").unwrap_or(playback.reverse);
    playback.repeat = node.whole("repeat").or(playback.repeat);
    playback.ends_halfway &= node.get("repeat").or(node.get("mode")).is_none();
    playback.then = node.name("then").or(playback.then.take());
    let events = node.table("events").map(|(name, frames)| (name, frames.wholes().into_iter()));
    let events = events.flat_map(|(name, all)| all.map(move |frame| FrameEvent::new(frame, name)));
    if node.has("events") {
        playback.events = events.collect();
    }
}

/// The frames that a table lists or counts.
pub(crate) fn frames(node: &Node) -> Option<Vec<u16>> {
    let frames = node.get("frames")?;
    Some(if frames.is_list() { frames.wholes() } else { (0..node.whole("frames")?).collect() })
}

/// A tag's durations and events go with its frames, of which the manifest may pick some.
pub(crate) fn pick_frames(playback: &mut Playback, frames: &[u16]) {
    if let Timing::Millis(ms) = &mut playback.timing {
        let of = |&frame: &u16| ms.get(usize::from(frame)).or(ms.last()).copied();
        *ms = frames.iter().filter_map(of).collect();
    }
    let mut events: BTreeMap<u16, Vec<Name>> = BTreeMap::new();
    playback.events.drain(..).for_each(|it| events.entry(it.frame).or_default().push(it.name));
    for (at, frame) in frames.iter().enumerate() {
        let names = events.get(frame).into_iter().flatten();
        playback.events.extend(names.map(|name| FrameEvent::new(at as u16, name)));
    }
}
