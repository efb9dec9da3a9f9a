use spritedoll_import::Limits;
use spritedoll_model::Kind;
use spritedoll_model::def::Action;

use super::declared::{Declared, Layout};
use crate::build::playback::frames;

pub(super) fn add_actions(declared: &mut Declared<'_>) {
    let (inherited, log, limits) = (declared.layouts.len(), declared.log, declared.files.limits());
    for (name, node) in declared.manifest.table("actions") {
        let name = log.declare(Kind::Action, name, node);
        let known = declared.words.actions.position(&name).filter(|&at| at < inherited);
        let at =
            known.unwrap_or_else(|| declared.push_action(Action::new(&name, 0), Layout::default()));
        declared.words.actions.add(at, &name, node.names("spelled"));
        let select = |key| node.has(key).then(|| declared.select(Kind::Direction, node, key));
        let (directions, rows) = (select("directions"), select("rows"));
        let (action, layout) = (&mut declared.def.actions[at], &mut declared.layouts[at]);
        let timed = Some(node.list("ms").len().min(65_000) as u16).filter(|&count| count > 1);
        if let Some(frames) = frames(node).or(timed.map(|count| (0..count).collect())) {
            let checked = Limits::check("frames", frames.len() as u64, "frames", limits.frames);
            let fits = log.ok(checked.map_err(|it| node.blame(it))).is_some()
                && log.has_room(frames.len(), node);
            action.frames = if fits { frames } else { vec![0] };
            (layout.has_frames, layout.is_settled) = (true, false);
        }
        action.from = node.name("from").or(action.from.take());
        action.fallback = node.name("fallback").or(action.fallback.take());
        action.directions = directions.unwrap_or(std::mem::take(&mut action.directions));
        (layout.rows, layout.row) = (rows, node.whole("row"));
        layout.column = node.whole("column").unwrap_or(0);
    }
}
