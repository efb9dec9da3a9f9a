#![no_main]

use std::sync::LazyLock;

use spritedoll_model::Pack;
use spritedoll_pack::Loader;
use spritedoll_save::{decode, encode, from_json, to_json};

static PACK: LazyLock<Pack> =
    LazyLock::new(|| Loader::from_files(spritedoll_fuzz::files(), "").load().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(character) = from_json(&String::from_utf8_lossy(bytes)) {
        character.misfits(&PACK);
        from_json(&to_json(&PACK, &character)).expect("a save that we wrote reads back");
        _ = decode(&PACK, &encode(&PACK, &character));
    }
    _ = decode(&PACK, bytes);
});
