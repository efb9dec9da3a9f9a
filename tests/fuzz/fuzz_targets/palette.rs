#![no_main]

use spritedoll_import::PaletteFormat::{Gimp, Hex, Jasc, Json, Png};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in [Json, Gimp, Jasc, Hex, Png] {
        _ = spritedoll_import::read_palette(bytes, format, &spritedoll_fuzz::limits());
    }
});
