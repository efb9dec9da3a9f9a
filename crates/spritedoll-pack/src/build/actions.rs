use spritedoll_import::Limits;
use spritedoll_model::def::{Action, FrameEvent, Mode, Playback, Timing};
use spritedoll_model::{Kind, Name};

use super::Builder;
use super::timing::Evidence;
use crate::manifest::Node;

/// What the manifest and the art say of an action, beyond its definition.
#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    /// Whether its frames are known yet; if not, the art decides.
    pub has_frames: bool,
    /// Whether it comes from a bundle, whose timing stands unless the manifest changes it.
    pub is_settled: bool,
    pub rows: Option<Vec<Name>>,
    pub row: Option<u32>,
    pub column: u32,
    pub evidence: Evidence,
}

/// Lays what a table says about playing over what is known already.
pub(super) fn apply_playback(playback: &mut Playback, node: &Node) {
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
    let events = node.table("events").flat_map(|(name, frames)| {
        frames.wholes().into_iter().map(move |frame| FrameEvent::new(frame, name))
    });
    if node.get("events").is_some() {
        playback.events = events.collect();
    }
}

/// The frames that a table lists or counts.
pub(super) fn frames(node: &Node) -> Option<Vec<u16>> {
    let frames = node.get("frames")?;
    Some(if frames.is_list() { frames.wholes() } else { (0..node.whole("frames")?).collect() })
}

impl Builder<'_> {
    pub(super) fn default_playback(&self) -> Playback {
        let mut playback = Playback::default();
        if let Some(fps) = self.root.get("fps").and_then(Node::as_number) {
            playback.timing = Timing::Fps(fps);
        }
        playback
    }

    pub(super) fn action_at(&self, name: &Name) -> Option<usize> {
        self.action_places.get(name).copied()
    }

    pub(super) fn push_action(&mut self, action: Action, layout: Layout) -> usize {
        let at = self.layouts.len();
        self.words.actions.add(&action.name, Vec::new());
        self.action_places.insert(action.name.clone(), at);
        self.out.def.actions.push(action);
        self.layouts.push(layout);
        at
    }

    pub(super) fn add_actions(&mut self) {
        let imported = self.layouts.len();
        for (name, node) in self.root.table("actions") {
            let name = self.declare(Kind::Action, name, node);
            let known = self.action_at(&name).filter(|&at| at < imported);
            let at =
                known.unwrap_or_else(|| self.push_action(Action::new(&name, 0), Layout::default()));
            self.words.actions.add(&name, node.names("spelled"));
            let directions = self.select(Kind::Direction, node, "directions");
            let rows = node.get("rows").map(|_| self.select(Kind::Direction, node, "rows"));
            let timed = node.get("ms").filter(|ms| ms.items().len() > 1).map(|ms| ms.items().len());
            let frames =
                frames(node).or(timed.map(|count| (0..count.min(65_000) as u16).collect()));
            let count = frames.as_ref().map_or(0, Vec::len) as u64;
            let checked = Limits::check("frames", count, "frames", self.tree.reader.limits.frames);
            let fits = self
                .note(checked.map_err(|e| node.error("limit", e.message(), e.remedy())))
                .is_some()
                && self.count_cells(count, node);
            let (action, layout) = (&mut self.out.def.actions[at], &mut self.layouts[at]);
            if let Some(frames) = frames {
                action.frames = if fits { frames } else { vec![0] };
                (layout.has_frames, layout.is_settled) = (true, false);
                self.out.places.counted_actions.insert(name.clone());
            }
            action.from = node.name("from").or(action.from.take());
            action.fallback = node.name("fallback").or(action.fallback.take());
            if node.get("directions").is_some() {
                action.directions = directions;
            }
            (layout.rows, layout.row) = (rows, node.whole("row"));
            layout.column = node.whole("column").unwrap_or(0);
        }
    }
}
