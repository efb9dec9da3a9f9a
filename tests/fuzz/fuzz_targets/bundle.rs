#![no_main]

use spritedoll_bundle::Bundle;

fn read(bytes: Vec<u8>) {
    let mut limits = spritedoll_pack::Limits::default();
    (limits.text_bytes, limits.decoded_bytes) = (1 << 18, 1 << 18);
    let Ok(bundle) = Bundle::read_with_limits(bytes, &limits) else { return };
    let pack = bundle.pack();
    pack.def().images.iter().for_each(|image| _ = pack.source().load(image));
    spritedoll_fuzz::exercise(pack);
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read(bytes.to_vec());
    // A checksum guards the index, so the input is also tried as its JSON, up to any zero byte.
    let (json, pieces) =
        bytes.split_at(bytes.iter().position(|&byte| byte == 0).unwrap_or(bytes.len()));
    let index = miniz_oxide::deflate::compress_to_vec_zlib(json, 0);
    let head = [1, index.len() as u32, json.len() as u32].map(u32::to_le_bytes);
    read(
        [b"SPRDOLL\x1a", head.as_flattened(), &index, pieces.get(1..).unwrap_or_default()].concat(),
    );
});
