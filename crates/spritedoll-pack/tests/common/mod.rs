#![allow(dead_code, reason = "each test file uses its own share")]

pub(crate) mod sprite;

use spritedoll_model::def::Cut;
use spritedoll_model::{Layers, Pack};
use spritedoll_pack::{Loader, MemoryFiles};
use spritedoll_resolve::Character;

pub(crate) fn png_from(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into());
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub(crate) fn png(width: u32, height: u32) -> Vec<u8> {
    png_from(width, height, |_, _| [200, 200, 200, 255])
}

/// A manifest and some grey images of the sizes given.
pub(crate) fn files(manifest: &str, images: &[(&str, u32, u32)]) -> MemoryFiles {
    let files = MemoryFiles::new().with("pack.toml", manifest.to_owned());
    images.iter().fold(files, |files, &(path, width, height)| files.with(path, png(width, height)))
}

pub(crate) fn loader(files: MemoryFiles) -> Loader {
    Loader::from_files(files, "")
}

pub(crate) fn load(manifest: &str, images: &[(&str, u32, u32)]) -> Pack {
    loader(files(manifest, images)).load().unwrap()
}

pub(crate) fn wearing(pack: &Pack, items: &[&str]) -> Character {
    let mut character = Character::new();
    for item in items {
        character.wear(pack, *item).unwrap();
    }
    character
}

/// Cell `n` is filled with this.
pub(crate) fn color(n: u32) -> [u8; 4] {
    [10 + 5 * n as u8, 200, 40, 255]
}

/// Each problem that `check` finds, as its code and message.
pub(crate) fn problems(files: MemoryFiles) -> Vec<String> {
    let report = loader(files).check();
    report.problems().iter().map(|it| format!("{}: {}", it.code, it.message)).collect()
}

/// The number of the cell whose colour each layer shows in its top left pixel, or `.`, for each
/// frame of an action.
pub(crate) fn shown(pack: &Pack, character: &Character, action: &str, direction: &str) -> String {
    let pose = pack.pose(action, direction).unwrap();
    let frame = |frame| {
        let mut layers = Layers::new();
        character.layers(pack, &pose.clone().with_frame(frame), &mut layers);
        let cells = layers.iter().map(|layer| {
            let sheet = &pack.def().sheets[layer.cell().sheet as usize];
            let image = &pack.def().images[sheet.image as usize];
            let x = match &sheet.cut {
                Cut::Regions(regions) => regions[layer.cell().cell as usize].position[0],
                _ => 0,
            };
            let red = pack.source().load(image).unwrap().unwrap()[4 * x as usize];
            red.checked_sub(10).map_or(".".into(), |red| (red / 5).to_string())
        });
        Some(cells.collect::<Vec<String>>().join("+"))
            .filter(|it| !it.is_empty())
            .unwrap_or(".".into())
    };
    (0..pose.clip(pack).unwrap().frame_count()).map(frame).collect::<Vec<_>>().join(" ")
}

/// What a character draws, back to front, each as `path#cell`.
pub(crate) fn drawn(
    pack: &Pack,
    character: &Character,
    action: &str,
    direction: &str,
    frame: u16,
) -> Vec<String> {
    let mut layers = Layers::new();
    character.layers(pack, &pack.pose(action, direction).unwrap().with_frame(frame), &mut layers);
    let shown = layers.iter().map(|layer| {
        let image = pack.def().sheets[layer.cell().sheet as usize].image;
        format!("{}#{}", pack.def().images[image as usize].path, layer.cell().cell)
    });
    shown.collect()
}

/// The manifest on a page of the manual that has this text in it.
pub(crate) fn example(page: &str, text: &str) -> String {
    let page = spritedoll_testkit::repository().join(format!("docs/{page}.md"));
    let page = std::fs::read_to_string(page).unwrap();
    let mut blocks = page.split("```toml").skip(1).filter_map(|rest| rest.split("```").next());
    blocks.find(|block| block.contains(text)).unwrap().to_owned()
}
