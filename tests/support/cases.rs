//! The cases that every binding runs. See `tests/bindings/README.md`.

use std::collections::BTreeMap;

use serde_json::Value;

pub(crate) fn cases() -> Vec<Value> {
    let all: Vec<Value> = serde_json::from_str(include_str!("../bindings/cases.json")).unwrap();
    assert!(all.len() >= 15);
    all
}

/// The text of each key and value of a table, or of each item of a list and what follows it.
pub(crate) fn pairs(value: &Value) -> Vec<(&str, Option<&str>)> {
    let entries =
        value.as_object().into_iter().flatten().map(|(key, it)| (key.as_str(), it.as_str()));
    let items = value.as_array().into_iter().flatten();
    entries
        .chain(items.map(|it| (it.as_str().or(it[0].as_str()).unwrap(), it[1].as_str())))
        .collect()
}

/// Compares a picture, or the reason that there is none, with a case. A picture is its RGBA bytes,
/// its width, and where its origin is.
#[track_caller]
pub(crate) fn assert_gives(case: &Value, outcome: Result<(Vec<u8>, i32, [i32; 2]), String>) {
    let (rgba, width, [left, top]) = match (outcome, case["error"].as_str()) {
        (Err(error), Some(words)) => return assert!(error.contains(words), "{case}: {error}"),
        (outcome, _) => outcome.unwrap_or_else(|error| panic!("{case}: {error}")),
    };
    let drawn = (0..).zip(rgba.as_chunks::<4>().0).filter(|(_, pixel)| pixel[3] != 0);
    let pixels = drawn.map(|(at, [r, g, b, _]): (i32, _)| {
        (format!("{},{}", at % width - left, at / width - top), format!("{r:02x}{g:02x}{b:02x}"))
    });
    assert_eq!(serde_json::json!(BTreeMap::from_iter(pixels)), case["pixels"], "{}", case["name"]);
}
