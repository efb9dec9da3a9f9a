#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = spritedoll_import::read_points(bytes, &spritedoll_fuzz::limits());
});
