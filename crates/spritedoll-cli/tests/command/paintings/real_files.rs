//! Files that Photoshop, GIMP and MyPaint wrote, against the merged pictures that they store.

use std::io::Read;

use spritedoll_testkit::shared_art;

use super::*;

/// The picture and the warnings.
fn bake(file: &Path) -> (RgbaImage, String) {
    let desk = Desk(Folder::new());
    let (_, warnings) = desk.ok(&format!("bake {} --layout grid -o out.png", quoted(file)));
    (desk.picture("out.png"), warnings)
}

/// The merged picture of an opaque PSB, which is what it shows once its layers are cut out.
fn stored_in_psb(file: &[u8], (width, height): (u32, u32)) -> RgbaImage {
    let after = |start: usize, bytes: usize| {
        start + bytes + file[start..][..bytes].iter().fold(0, |sum, &it| sum << 8 | usize::from(it))
    };
    let layers = after(after(26, 4), 4);
    let flat = [&file[..layers], &[0; 8], &file[after(layers, 8)..]].concat();
    RgbaImage::from_raw(width, height, merged(&flat).concat()).unwrap()
}

#[test]
fn photoshop_files_match_their_merged_pictures() {
    let Some(art) = shared_art("psd") else { return };
    let files = art.read_dir().unwrap().map(|it| it.unwrap().path());
    let files = files.filter(|it| it.extension().is_some_and(|it| it == "psd" || it == "psb"));
    let files = Vec::from_iter(files.filter(|it| it.with_extension("png").exists()));
    assert!(files.len() >= 17);
    for file in files {
        let (baked, warnings) = bake(&file);
        // Its edges are not quite those of `group.psd`, whose picture lies beside it.
        let off = difference(
            &baked,
            &match file.ends_with("group.psb") {
                true => stored_in_psb(&std::fs::read(&file).unwrap(), baked.dimensions()),
                false => picture(&file.with_extension("png")),
            },
        );
        assert!(off <= 2 && warnings.is_empty(), "{file:?} is off by {off}\n{warnings}");
    }
}

#[test]
fn lab_colour_and_an_adjustment_are_reported() {
    let Some(art) = shared_art("psd") else { return };
    assert!(bake(&art.join("4x4_8bit_lab.psd")).1.contains("`Gradient Fill 1` (8-bit Lab)"));
    assert!(bake(&art.join("hue-saturation.psd")).1.contains("`Hue/Saturation 1`"));
}

#[test]
fn open_raster_files_open_and_match_their_merged_pictures() {
    let Some(art) = shared_art("ora") else { return };
    let (file, mut png) = (art.join("oraScreen.ora"), Vec::new());
    let mut zip = zip::ZipArchive::new(std::fs::File::open(&file).unwrap()).unwrap();
    zip.by_name("mergedimage.png").unwrap().read_to_end(&mut png).unwrap();
    assert!(difference(&bake(&file).0, &image::load_from_memory(&png).unwrap().into()) <= 2);

    let (oldest, warnings) = bake(&art.join("smallimage.ora"));
    assert_eq!((oldest.dimensions(), &*warnings), ((128, 128), ""));
    let list = format!("list {} items", quoted(&art.join("fill_outlines.ora")));
    let (items, warnings) = Desk(Folder::new()).ok(&list);
    assert!(
        items.contains("GapLarge") && warnings.contains("`HeavyMedium` (mypaint:spectral-wgm)")
    );
}
