#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    spritedoll_fuzz::check(spritedoll_fuzz::files().with("pack.toml", bytes.to_vec()), "");
});
