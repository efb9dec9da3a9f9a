#![no_main]

const MANIFEST: &str = include_str!("../../../crates/spritedoll-cli/tests/version-1/pack.toml");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = spritedoll_fuzz::files().with("pack.toml", format!("moves = 'm.toml'\n{MANIFEST}"));
    spritedoll_fuzz::check(files.with("m.toml", bytes.to_vec()), "");
});
