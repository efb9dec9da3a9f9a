#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let limits = spritedoll_fuzz::limits();
    let header = spritedoll_import::ImageHeader::read(bytes, &limits);
    if let (Ok(header), Ok(image)) = (header, spritedoll_import::decode_image(bytes, &limits)) {
        assert_eq!(header.size, [image.width, image.height]);
    }
});
