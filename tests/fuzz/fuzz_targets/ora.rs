#![no_main]

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

// A ZIP's checksums would refuse nearly every change, so other input is taken as its `stack.xml`.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"PK") {
        return spritedoll_fuzz::check_document("a.ora", bytes);
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, bytes) in [("stack.xml", bytes), ("a.png", spritedoll_fuzz::PAGE)] {
        zip.start_file(name, stored).unwrap();
        zip.write_all(bytes).unwrap();
    }
    spritedoll_fuzz::check_document("a.ora", &zip.finish().unwrap().into_inner());
});
