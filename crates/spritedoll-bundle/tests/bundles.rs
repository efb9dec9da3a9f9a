//! Writing and reading bundles, whole, split and damaged.

use serde_json::Value;
use spritedoll_bundle::{Bundle, BundleError, write, write_split};
use spritedoll_model::def::{Action, Cut, Image, PackDef};
use spritedoll_model::{MemoryImages, Pack};

/// Two equal images of few colours, and one of too many to index.
fn pack() -> Pack {
    let (mut def, mut images) = (PackDef::default(), MemoryImages::new());
    def.actions.push(Action::new("walk", 2));
    for (path, colors) in [("few", 3), ("twin", 3), ("many", 400)] {
        def.add_sheet(Image::new(path, [20, 20]), Cut::grid([10, 20]));
        let rgba = (0..400u32).flat_map(|at| ((at % colors) | 0xFF00_0000).to_le_bytes());
        images.insert(path, rgba.collect::<Vec<_>>());
    }
    Pack::new(def, images).unwrap()
}

fn pixels(pack: &Pack) -> Vec<Result<Option<Vec<u8>>, spritedoll_model::Problem>> {
    pack.def().images.iter().map(|image| pack.source().load(image)).collect()
}

#[test]
fn a_bundle_holds_the_same_pack_and_is_the_same_every_time() {
    let bytes = write(&pack()).unwrap();
    let bundle = Bundle::read(bytes.clone()).unwrap();
    assert_eq!(bundle.pack().def(), pack().def());
    assert_eq!(pixels(bundle.pack()), pixels(&pack()));
    assert_eq!(write(bundle.pack()).unwrap(), bytes);
}

#[test]
fn a_split_bundle_asks_once_for_only_what_is_wanted() {
    let split = write_split(&pack()).unwrap();
    assert_eq!(split.files.len(), 2, "equal images share a file");
    let bundle = Bundle::read(split.index).unwrap();
    let (streamed, (file, bytes)) = (bundle.pack(), &split.files[0]);
    let first = streamed.sheets().next().unwrap();
    assert!(!streamed.request(first) && !streamed.request(first));
    assert_eq!(bundle.take_requests(), std::slice::from_ref(file));
    assert!(bundle.take_requests().is_empty());
    bundle.deliver(file, bytes).unwrap();
    assert!(streamed.request(first));
    assert_eq!(pixels(streamed), [&pixels(&pack())[..2], &[Ok(None)]].concat());
}

#[test]
fn a_wrong_or_failed_file_is_an_error_until_it_is_tried_again() {
    let split = write_split(&pack()).unwrap();
    let bundle = Bundle::read(split.index).unwrap();
    assert!(bundle.deliver(&split.files[0].0, b"<html>").is_err());
    bundle.fail(&split.files[1].0, "404");
    let failed = pixels(bundle.pack());
    assert!(failed[0].as_ref().unwrap_err().message.contains("wrong contents"));
    assert!(failed[2].as_ref().unwrap_err().message.contains("404"));
    bundle.retry();
    assert_eq!(pixels(bundle.pack()), [Ok(None), Ok(None), Ok(None)]);
    assert_eq!(bundle.take_requests().len(), 2);
}

#[test]
fn damage_anywhere_is_an_error_or_changes_nothing() {
    let (bytes, good) = (write(&pack()).unwrap(), pixels(&pack()));
    for at in 0..bytes.len() {
        assert!(Bundle::read(bytes[..at].to_vec()).is_err());
        let mut altered = bytes.clone();
        altered[at] ^= 0x55;
        let Ok(bundle) = Bundle::read(altered) else { continue };
        assert!(
            pixels(bundle.pack()).iter().zip(&good).all(|(got, good)| got.is_err() || got == good)
        );
    }
}

#[test]
fn other_files_later_versions_and_sizes_past_the_limits_are_refused_by_name() {
    assert_eq!(Bundle::read("<!doctype html>").unwrap_err(), BundleError::NotABundle);
    let mut bytes = write(&pack()).unwrap();
    let mut limits = spritedoll_model::Limits::default();
    limits.decoded_bytes = 1599;
    let error = Bundle::read_with_limits(bytes.clone(), &limits).unwrap_err();
    assert!(error.to_string().contains("decoded_bytes"), "{error}");
    bytes[8] = 5;
    assert_eq!(Bundle::read(bytes).unwrap_err(), BundleError::Version(5));
}

/// Readers skip keys that they do not know, so a renamed field would be lost without an error.
#[test]
fn every_key_of_a_version_1_index_is_still_read() {
    fn assert_kept(old: &Value, now: &Value, place: &str) {
        match old {
            Value::Object(map) => map.iter().for_each(|(key, it)| assert_kept(it, &now[key], key)),
            Value::Array(list) => {
                (0..).zip(list).for_each(|(at, it)| assert_kept(it, &now[at], place))
            }
            _ => assert_eq!(old, now, "{place}"),
        }
    }
    let text = include_str!("v1/definition.json");
    let def: PackDef = serde_json::from_str(text).unwrap();
    assert_kept(&serde_json::from_str(text).unwrap(), &serde_json::to_value(def).unwrap(), "");
}
