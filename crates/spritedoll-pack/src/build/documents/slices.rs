//! A document's slices, as its origin, sockets and boxes.

use spritedoll_import::{Slice, SliceKey};
use spritedoll_manifest::composed;
use spritedoll_model::def::Mark;

pub(crate) fn is_origin(name: &str) -> bool {
    ["pivot", "origin", "anchor"].contains(&name.to_lowercase().as_str())
}

fn has_pivot(slice: &Slice) -> bool {
    slice.keys.iter().any(|key| key.pivot.is_some())
}

/// The origin on each step. A slice that is named for it may move it; failing one, the only slice
/// with a pivot says where it is, and may be a socket that moves.
pub(crate) fn origins(slices: &[Slice], steps: usize) -> Vec<[i32; 2]> {
    let point = |key: &SliceKey| {
        let within = key.pivot.unwrap_or(key.size.map(|side| (side / 2) as i32));
        [0, 1].map(|axis| key.position[axis].saturating_add(within[axis]))
    };
    if let Some(slice) = slices.iter().find(|it| is_origin(&it.name) && !it.keys.is_empty()) {
        let mut last = point(&slice.keys[0]);
        let on_step = |key: Option<&SliceKey>| {
            last = key.map_or(last, point);
            last
        };
        return slice.on_each(steps).into_iter().map(on_step).collect();
    }
    match Vec::from_iter(slices.iter().filter(|slice| has_pivot(slice)))[..] {
        [only] => vec![point(&only.keys[0]); steps],
        _ => Vec::new(),
    }
}

/// A track's name and its mark on each step. A slice is a box; with a pivot it is a socket
/// there, and its box is `NAME bounds`.
pub(crate) fn slice_marks(slice: &Slice, origins: &[[i32; 2]]) -> Vec<(String, Vec<Option<Mark>>)> {
    let (name, keys) = (composed(&slice.name), slice.on_each(origins.len()));
    let marks = |is_box: bool| {
        let mark = |(step, key): (usize, &Option<&SliceKey>)| {
            let (key, origin) = ((*key)?, origins[step]);
            let within = key.pivot.filter(|_| !is_box).unwrap_or_default();
            let at = [0, 1].map(|axis| key.position[axis].saturating_add(within[axis]));
            let mut mark = Mark::new([0, 1].map(|axis| at[axis].saturating_sub(origin[axis])));
            mark.size = if is_box { key.size } else { [0, 0] };
            Some(mark)
        };
        keys.iter().enumerate().map(mark).collect()
    };
    match has_pivot(slice) {
        true => vec![(name.clone(), marks(false)), (format!("{name} bounds"), marks(true))],
        false => vec![(name, marks(true))],
    }
}
