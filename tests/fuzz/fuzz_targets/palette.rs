#![no_main]

use spritedoll_import::PaletteFormat::*;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let binary = [Png, PngColumns, Riff, AdobeExchange, AdobeSwatches, AdobeTable, Aseprite];
    for format in [Json, Gimp, Jasc, Hex, PaintNet].into_iter().chain(binary) {
        _ = spritedoll_import::read_palette(bytes, format, &spritedoll_fuzz::limits());
    }
});
