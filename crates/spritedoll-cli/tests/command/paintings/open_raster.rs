//! OpenRaster files, with what each program writes in them.

use std::io::{Cursor, Write};

use super::*;

/// Two pixels wide, with the images `red.png`, `grey.png` and `dot.png`, which is one blue pixel.
pub(super) fn ora(stack: &str) -> Vec<u8> {
    ora_with("", stack)
}

fn ora_with(keys: &str, stack: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, bytes: &[u8]| {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    };
    add(
        "stack.xml",
        format!("<image w='2' h='1' {keys}>\n<stack>\n{stack}</stack></image>").as_bytes(),
    );
    for (name, row) in [("red.png", &[RED; 2][..]), ("grey.png", &[GREY; 2]), ("dot.png", &[BLUE])]
    {
        let (image, mut png) = (RgbaImage::from_raw(row.len() as u32, 1, row.concat()), Vec::new());
        image.unwrap().write_to(&mut Cursor::new(&mut png), image::ImageFormat::Png).unwrap();
        add(name, &png);
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn the_first_layer_is_in_front_and_may_lie_off_the_canvas() {
    let stack = "<layer src='dot.png' x='1' opacity='0.4'/><layer src='red.png' x='-1'/>\
        <layer src='grey.png' visibility='hidden'/>";
    assert_eq!(merged(&ora(stack)), [RED, faint(BLUE, 102)]);
    assert_eq!(merged(&ora("<stack x='2'><layer src='dot.png' x='-1'/></stack>")), [CLEAR, BLUE]);
}

#[test]
fn a_stack_is_composed_apart_unless_it_says_otherwise() {
    let shaded = |keys: &str| {
        let shade = "<layer src='grey.png' composite-op='svg:multiply'/>";
        merged(&ora(&format!("<stack {keys}>{shade}</stack><layer src='red.png'/>")))[0]
    };
    assert_eq!(shaded(""), GREY);
    assert_eq!(shaded("isolation='auto'"), [128, 0, 0, 255]);
    assert_eq!(shaded("isolation='auto' opacity='0.2'"), [230, 26, 26, 255]);
}

#[test]
fn each_operator_keeps_its_share_of_the_front_and_the_back() {
    for (keys, [front, back], expected) in [
        ("composite-op='svg:dst-out'", ["dot", "red"], [CLEAR, RED]),
        ("composite-op='svg:dst-in'", ["dot", "red"], [RED, CLEAR]),
        ("composite-op='svg:src-atop'", ["red", "dot"], [RED, CLEAR]),
        ("composite-op='svg:dst-atop'", ["red", "dot"], [BLUE, RED]),
        ("composite-op='svg:plus'", ["red", "dot"], [[255, 0, 255, 255], RED]),
        ("composite-op='krita:subtract'", ["grey", "dot"], [[0, 0, 127, 255], GREY]),
        (
            "composite-op='svg:multiply' alpha-preserve='true'",
            ["grey", "dot"],
            [[0, 0, 128, 255], CLEAR],
        ),
    ] {
        let stack =
            format!("<stack><layer src='{front}.png' {keys}/><layer src='{back}.png'/></stack>");
        let baked = Desk::of_file("a.ora", ora(&stack)).baked_row("a.ora");
        assert_eq!(baked, (expected.to_vec(), String::new()), "{keys}");
    }
}

#[test]
fn krita_means_its_addition_by_plus() {
    let faded = "<layer src='grey.png' composite-op='svg:plus' opacity='0.6'/>\
        <layer src='grey.png' opacity='0.4'/>";
    assert_eq!(merged(&ora(faded))[0], GREY);
    assert_eq!(merged(&ora_with("version='0.0.1' xres='72'", faded))[0], [168, 168, 168, 194]);
}

#[test]
fn filters_text_and_unknown_modes_are_reported_by_name() {
    let stack = "<filter name='Blur'><params><param name='radius'/></params></filter>\
        <text name='Title'>Hi</text><layer name='Logo' src='logo.svg'/>\
        <layer name='Wet &amp; dry' src='red.png' composite-op='krita:allanon'/>";
    let (pixels, warnings) = Desk::of_file("a.ora", ora(stack)).baked_row("a.ora");
    assert_eq!(pixels, [RED; 2]);
    for name in ["`Blur`", "`Title`", "`Logo`", "`Wet & dry` (krita:allanon)"] {
        assert!(warnings.contains(name), "{name}: {warnings}");
    }
}
