#![no_main]

use spritedoll_import::{CreditFormat, read_credits};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let limits = spritedoll_fuzz::limits();
    for format in [CreditFormat::Csv, CreditFormat::Json, CreditFormat::Text] {
        _ = read_credits(bytes, format, &limits);
    }
    _ = spritedoll_manifest::copies::read(&String::from_utf8_lossy(bytes));
});
