#![no_main]

use spritedoll_pack::MemoryFiles;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    spritedoll_fuzz::check(MemoryFiles::new().with("a.ase", bytes.to_vec()), "a.ase");
});
