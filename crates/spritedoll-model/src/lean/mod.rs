//! Reads JSON in a third of the code, for the web, where code has to be downloaded.
//!
//! serde_json compiles its parser and its messages into every type that it reads. Here it reads
//! one type, a tree, and the rest are taken from that by calls that are too small to matter.
//!
//! A struct is handed its fields as a sequence, so that its code to match keys is never compiled.
//! Types read this way can therefore have no `alias`, and an optional field needs `default`.

mod error;
mod read;
mod tree;

use serde::de::DeserializeOwned;

use error::Unreadable;
use tree::Tree;

/// As `serde_json::from_slice`, but a value of the wrong kind is placed by its keys, not its line.
/// Unknown keys are always skipped.
pub fn from_slice<T: DeserializeOwned>(json: &[u8]) -> Result<T, String> {
    T::deserialize(&parse(json, false)?).map_err(Unreadable::into_message)
}

/// As [`from_slice`], for a type that has `deny_unknown_fields` throughout.
pub fn from_slice_exact<T: DeserializeOwned>(json: &[u8]) -> Result<T, String> {
    T::deserialize(&parse(json, true)?).map_err(Unreadable::into_message)
}

/// Not generic, or each crate that reads JSON would have its own copy of the parser.
#[inline(never)]
fn parse(json: &[u8], is_exact: bool) -> Result<Tree, String> {
    read::IS_EXACT.set(is_exact);
    serde_json::from_slice(json).map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use crate::Rect;
    use crate::def::PackDef;

    #[test]
    fn it_reads_what_serde_json_does_and_refuses_the_wrong_kind() {
        let json = r##"{
            "later": [{"x": null}], "name": "a\né", "directions": [{"vector": [-1, 0.5]}],
            "palettes": [{"entries": [{"name": null, "paint": {"ramp": ["#fff"]}}]}],
            "actions": [{"frames": [0, 2], "playback": {"mode": "hold", "timing": {"fps": 8}}}],
            "items": [{"dyes": {"a": 1, "b": "c"}, "unlisted": true, "properties": {"p": [-1, {}]},
                "layers": [{"depth": {"base": -3}, "blend": "multiply"}]}]
        }"##;
        let read = |json: &str| super::from_slice::<PackDef>(json.as_bytes()).ok();
        assert_eq!(read(json), Some(serde_json::from_str(json).unwrap()));
        let wrong = super::from_slice::<PackDef>(json.replace("-3", "0.5").as_bytes()).unwrap_err();
        assert!(wrong.ends_with(r#"in "depth": in "base": expected i32"#), "{wrong}");
        for (good, bad) in [("[0, 2]", "[65536]"), ("true", "1"), ("hold", "held"), ("}]}]", "")] {
            assert_eq!(read(&json.replace(good, bad)), None, "{bad}");
        }
    }

    #[test]
    fn a_missing_repeated_or_unknown_key_is_named() {
        let rect = r#"{"height": 4, "width": 3, "y": 2, "x": 1}"#;
        let exact = |json: &str| super::from_slice_exact::<Rect>(json.as_bytes());
        assert_eq!(exact(rect), Ok(Rect::new(1, 2, 3, 4)));
        let extra = rect.replace('{', r#"{"z": 0, "#);
        assert_eq!(super::from_slice(extra.as_bytes()), exact(rect));
        for (json, said) in [
            (extra, "unknown field `z`, expected one of `x`, `y`, `width`, `height`"),
            (rect.replace(r#""y": 2,"#, ""), "missing field `y`"),
            (rect.replace('y', "x"), "duplicate field `x`"),
        ] {
            assert_eq!(exact(&json), Err(said.into()));
        }
    }
}
