#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    spritedoll_fuzz::check_document("a.psd", bytes);
});
