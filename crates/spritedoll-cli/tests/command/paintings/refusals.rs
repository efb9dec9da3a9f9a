//! Paintings that are damaged, or past a limit.

use super::open_raster::ora;
use super::*;

#[test]
fn a_damaged_file_is_refused_with_the_place_and_a_remedy() {
    let cases: [(&str, Vec<u8>, &[&str]); 6] = [
        ("a.psd", hero()[..90].to_vec(), &["at byte 38", "of the layers", "save it again"]),
        ("a.psd", b"version https://git-lfs".to_vec(), &["git lfs pull"]),
        ("a.psb", b"8BPS\0\x07".to_vec(), &["version 7"]),
        ("a.ora", b"PK nothing".to_vec(), &["OpenRaster file is damaged"]),
        ("a.ora", ora("<layer name='Hat' src='gone.png'/>"), &["`Hat`", "gone.png"]),
        ("a.ora", ora("<layer src='red.png' x='left'/>"), &["stack.xml, line 3", "`left`"]),
    ];
    for (name, bytes, words) in cases {
        Desk::of_file(name, bytes).fails(&format!("check {name}"), &[&[name], words].concat());
    }
}

#[test]
fn a_layers_pixels_are_not_read_until_it_is_drawn() {
    let mut file = psd(1, &[layer("good", &[RED]), layer("bad", &[BLUE]).hidden()]);
    let compression = file.len() - 2;
    file[compression] = 9;
    let desk = Desk::of_file("a.psd", file);
    assert_eq!(desk.baked_row("a.psd").0, [RED]);
    desk.fails("bake a.psd --wear bad -o out.png", &["a.psd", "`bad`", "compression 9"]);
}

#[test]
fn each_limit_is_named() {
    let wide = psd(1, &[layer("Wide", &[RED; 9])]);
    let nested = ora("<stack><stack><layer src='red.png'/></stack></stack>");
    for (name, bytes, limit) in [
        ("a.psd", &hero(), "layers=3"),
        ("a.psd", &hero(), "nesting=1"),
        ("a.psd", &hero(), "decoded_bytes=8"),
        ("a.psd", &wide, "image_side=8"),
        ("a.ora", &nested, "layers=2"),
        ("a.ora", &nested, "nesting=1"),
        ("a.ora", &nested, "text_bytes=20"),
    ] {
        let named = format!("`{}`", limit.split('=').next().unwrap());
        Desk::of_file(name, bytes).fails(&format!("check {name} --limit {limit}"), &[&named]);
    }
}
