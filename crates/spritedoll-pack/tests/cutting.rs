//! The ways that frames are laid out in files.

mod common;

use common::*;
use spritedoll_model::{Layers, Pack};
use spritedoll_pack::{Files, MemoryFiles};
use spritedoll_resolve::Character;

fn frames(pack: &Pack, who: &Character, action: &str, direction: &str) -> Vec<String> {
    let count = pack.clip(action).unwrap().frame_count();
    (0..count).map(|frame| drawn(pack, who, action, direction, frame).join(" ")).collect()
}

fn pixels(pack: &Pack, image: usize) -> Vec<[u8; 4]> {
    pack.source().load(&pack.def().images[image]).unwrap().unwrap().as_chunks().0.to_vec()
}

#[test]
fn numbered_files_are_frames_in_counting_order() {
    let paths: Vec<String> = (1..=12).map(|n| format!("walk_{n}.png")).collect();
    let images: Vec<_> = paths.iter().map(|path| (path.as_str(), 4, 4)).collect();
    for (cell, number) in [("cell = 4", "{frame}"), ("cell = 4", "*"), ("", "{frame}"), ("", "*")] {
        let manifest = format!(
            "format = 1\n{cell}\nactions = ['walk']\n\
            slots.body = {{ files = '{{action}}_{number}.png', required = true }}"
        );
        let expected: Vec<String> = paths.iter().map(|path| format!("{path}#0")).collect();
        assert_eq!(frames(&load(&manifest, &images), &Character::new(), "walk", "down"), expected);
        assert_eq!(problems(files(&manifest, &images)), [""; 0]);
    }
}

#[test]
fn art_that_lacks_a_numbered_file_keeps_in_step_and_says_so() {
    let manifest = "format = 1\nactions = ['walk']\nslots.hat = '{item}/{action}{frame}.png'";
    let names = ["a/walk010", "a/walk030", "b/walk000", "b/walk010", "b/walk020", "b/walk030"];
    let paths = names.map(|name| format!("{name}.png"));
    let images: Vec<_> = paths.iter().map(|path| (path.as_str(), 4, 4)).collect();
    let pack = load(manifest, &images);
    let shown = frames(&pack, &wearing(&pack, &["a"]), "walk", "down");
    assert_eq!(shown, ["", "a/walk010.png#0", "", "a/walk030.png#0"]);
    assert!(problems(files(manifest, &images))[0].contains("lacks 0, 20"));
}

#[test]
fn a_file_for_a_frame_may_hold_every_direction() {
    let manifest = "format = 1\ncell = 2\ndirections = ['down', 'up']\nactions = ['walk']\n\
        slots.body = { files = '{action}{frame}.png', required = true }";
    let pack = load(manifest, &[("walk0.png", 2, 4), ("walk1.png", 2, 4)]);
    assert_eq!(frames(&pack, &Character::new(), "walk", "up"), ["walk0.png#1", "walk1.png#1"]);
}

#[test]
fn sheets_that_give_the_same_art_are_reported() {
    let manifest = "format = 1\ncell = 2\nactions = ['walk']\nslots.body = '{action}_*.png'";
    let found = problems(files(manifest, &[("walk_1.png", 4, 2), ("walk_2.png", 4, 2)]));
    assert_eq!(found, ["unused-file: it is never shown, since \"walk_1.png\" gives the same art"]);
}

#[test]
fn a_transparent_colour_is_cleared_only_for_the_rules_that_name_it() {
    const MAGENTA: [u8; 4] = [255, 0, 255, 255];
    let manifest = "format = 1\ncell = [2, 1]\ntransparent = '#f0f'\nactions = ['idle']\n\
        slots.a = { files = 's.png', item = 'a' }\n\
        slots.b = { files = 's.png', item = 'b', transparent = false }";
    let sheet = png_from(2, 1, |x, _| [MAGENTA, color(0)][x as usize]);
    let pack = loader(files(manifest, &[]).with("s.png", sheet)).load().unwrap();
    assert_eq!([pixels(&pack, 0), pixels(&pack, 1)], [[[0; 4], color(0)], [MAGENTA, color(0)]]);
    assert_eq!(pack.def().images[1].file(), "s.png");
}

#[test]
fn slack_is_cut_off_unless_it_holds_pixels() {
    let manifest = "format = 1\ncell = 6\nactions = ['walk']\nslots.body = 's.png'";
    let with = |stray: [u32; 2]| {
        let pixel = |x, y| match x < 18 && y < 12 || [x, y] == stray {
            true => color(x / 6 + y / 6 * 3),
            false => [0; 4],
        };
        files(manifest, &[]).with("s.png", png_from(20, 16, pixel))
    };
    let pack = loader(with([0, 0])).load().unwrap();
    assert_eq!(pack.clip("walk").unwrap().frame_count(), 6);
    let expected: Vec<_> = (0..18 * 12).map(|at| color(at % 18 / 6 + at / 108 * 3)).collect();
    assert_eq!(pixels(&pack, 0), expected);
    for [x, y] in [[18, 0], [0, 12], [19, 15]] {
        let error = loader(with([x, y])).load().unwrap_err().to_string();
        assert!(error.contains("bad-grid") && error.contains(&format!("{x}, {y}")), "{error}");
    }
}

#[test]
fn directions_and_actions_run_on_through_a_sheet() {
    let shown = |keys: &str, size: [u32; 2], action| {
        let manifest = format!(
            "format = 1\ncell = 1\ndirections = ['down', 'up', 'right', 'left']\n{keys}\n\
            slots.hat = {{ files = 's.png', required = true }}"
        );
        let pack = load(&manifest, &[("s.png", size[0], size[1])]);
        let each = ["down", "up", "right", "left"]
            .map(|way| frames(&pack, &Character::new(), action, way));
        each.map(|frames| frames.join(" ").replace("s.png#", "")).join(", ")
    };
    assert_eq!(shown("run_on = true\nactions.idle = 1", [2, 2], "idle"), "0, 1, 2, 3");
    assert_eq!(shown("run_on = true\nactions = ['idle']", [3, 3], "idle"), "0 1, 2 3, 4 5, 6 7");
    assert_eq!(shown("run_on = 3\nactions.idle = 1", [4, 3], "idle"), "0, 3, 6, 9");
    let both = "run_on = true\nactions = { idle = 1, walk = 2 }";
    assert_eq!(shown(both, [5, 3], "walk"), "4 5, 6 7, 8 9, 10 11");
}

#[test]
fn a_rule_may_use_one_block_of_a_sheet_and_a_direction_may_keep_its_actions_together() {
    let manifest = |keys: &str, hat: &str| {
        format!(
            "format = 1\ncell = 1\ndirections = ['down', 'up']\n{keys}\nslots.hat = {{ files = 's.png', required = true, {hat} }}"
        )
    };
    let shown = |keys: &str, hat: &str, action| {
        let pack = load(&manifest(keys, hat), &[("s.png", 4, 4)]);
        let each = ["down", "up"].map(|way| frames(&pack, &Character::new(), action, way));
        each.map(|frames| frames.join(" ").replace("s.png#", "")).join(", ")
    };
    assert_eq!(shown("actions = ['walk']", "block = [2, 1, 2, 2]", "walk"), "6 7, 10 11");
    assert_eq!(
        shown("actions = ['walk']", "block = [1, 1, 2, 3], transposed = true", "walk"),
        "5 9 13, 6 10 14"
    );
    let two = "actions = { idle = 1, walk = 2 }";
    assert_eq!(shown(two, "row_step = 2", "idle"), "0, 8");
    assert_eq!(shown(two, "row_step = 2", "walk"), "4 5, 12 13");
    for block in ["[3, 0, 2, 2]", "[0, 0, 0, 2]", "[0, 64999, 1, 64999]"] {
        let files =
            files(&manifest("actions = ['walk']", &format!("block = {block}")), &[("s.png", 4, 4)]);
        let error = loader(files).load().unwrap_err().to_string();
        assert!(
            error.contains("s.png") && error.contains(block) && error.contains("pack.toml:5"),
            "{error}"
        );
    }
}

#[test]
fn gif_bmp_and_webp_give_the_pixels_that_png_does() {
    let manifest = "format = 1\ncell = 2\nactions = ['walk']\nslots.hat = '{item}.*'";
    let image = image::RgbaImage::from_fn(4, 2, |x, _| [color(x), [0; 4]][x as usize / 3].into());
    let mut all = files(manifest, &[]).with("a.png.import", "[remap]");
    for name in ["a.png", "b.GIF", "c.bmp", "d.webp"] {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image.write_to(&mut bytes, image::ImageFormat::from_path(name).unwrap()).unwrap();
        all.insert(name, bytes.into_inner());
    }
    let pack = loader(all.clone()).load().unwrap();
    assert_eq!(pack.def().items.len(), 4);
    (1..4).for_each(|other| assert_eq!(pixels(&pack, other), pixels(&pack, 0)));
    let unused = problems(all.with("pack.toml", manifest.replace(".*", ".png")));
    assert_eq!(unused, ["unused-file: nothing uses this file"; 3]);
}

#[test]
fn an_animated_image_is_reported() {
    let mut gif = Vec::new();
    let frames =
        [0, 1].map(|n| image::Frame::new(image::RgbaImage::from_pixel(2, 2, color(n).into())));
    image::codecs::gif::GifEncoder::new(&mut gif).encode_frames(frames).unwrap();
    let manifest = "format = 1\ncell = 2\nactions = ['walk']\nslots.hat = '{item}.gif'";
    assert!(problems(files(manifest, &[]).with("a.gif", gif))[0].contains("animated"));
}

#[test]
fn each_rule_of_a_layer_keeps_its_own_ramp_depth_and_opacity() {
    let manifest = "format = 1\ncell = 1\nactions.idle = 1\n\
        traits.build = { adult = {}, teen = { fallback = 'adult' }, child = {} }\n\
        palettes.cloth.colors.red = ['f00']\nchannels = ['cloth']\n\
        slots.body = { files = 'body.png', required = true }\n\
        slots.cape = { files = 'any.png', item = 'cape', channels.cloth = ['111'] }\n\
        [[layers]]\nslot = 'cape'\nitem = 'cape'\nfiles = 'adult.png'\nwhen.build = 'adult'\n\
        channels.cloth = ['222']\ndepth = 'behind body'";
    let grey = |level| png_from(1, 1, move |_, _| [level, level, level, 255]);
    let all = files(manifest, &[("body.png", 1, 1)]).with("any.png", grey(0x11));
    let all = all.with("adult.png", grey(0x22));
    assert_eq!(problems(all.clone()), [""; 0]);
    let bytes = spritedoll_bundle::write(&loader(all).load().unwrap()).unwrap();
    let pack = spritedoll_bundle::Bundle::read(bytes).unwrap().pack().clone();
    for (build, order, at, source) in [
        ("teen", ["adult.png#0", "body.png#0"], 0, 0x222222),
        ("child", ["body.png#0", "any.png#0"], 1, 0x111111),
    ] {
        let mut who = wearing(&pack, &["cape"]);
        who.set_trait(&pack, "build", build).unwrap();
        who.dye(&pack, "cloth", "red").unwrap();
        assert_eq!(drawn(&pack, &who, "idle", "down", 0), order);
        let (pose, mut layers) = (pack.pose("idle", "down").unwrap(), Layers::new());
        who.layers(&pack, &pose, &mut layers);
        let dye = layers[at].recolors(&pack).next().unwrap();
        assert_eq!(dye.source[0].to_hex(), source);
        assert_eq!(who.explain(&pack, &pose).len(), 2);
    }
}

#[test]
fn a_rule_leaves_the_files_of_other_actions_to_later_rules() {
    let manifest = "format = 1\ncell = 2\nactions = ['walk', 'slash']\n\
        slots.weapon = '{item}/{action}.png'\n\
        layers = { slot = 'weapon', files = '{item}/{action}.png', actions = 'slash', cell = 6 }";
    let pack = load(manifest, &[("axe/walk.png", 8, 2), ("axe/slash.png", 12, 6)]);
    let counts = ["walk", "slash"].map(|action| pack.clip(action).unwrap().frame_count());
    assert_eq!(counts, [4, 2]);
    assert_eq!(drawn(&pack, &wearing(&pack, &["axe"]), "walk", "down", 3), ["axe/walk.png#3"]);
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    #[derive(Debug)]
    struct HeadsOnly(MemoryFiles);

    impl Files for HeadsOnly {
        fn list(&self, folder: &str) -> std::io::Result<Vec<String>> {
            self.0.list(folder)
        }

        fn read(&self, path: &str, at_most: u64) -> std::io::Result<Vec<u8>> {
            assert!(at_most < 1000, "{path} is read");
            self.0.read(path, at_most)
        }

        fn length(&self, path: &str) -> Option<u64> {
            self.0.length(path)
        }
    }

    let mut limits = spritedoll_pack::Limits::default();
    limits.file_bytes = 4999;
    let files = HeadsOnly(MemoryFiles::new().with("a.ase", [0; 5000]));
    let error = spritedoll_pack::Loader::from_files(files, "a.ase").with_limits(limits).load();
    assert!(error.unwrap_err().to_string().contains("5000 bytes is past the limit of 4999"));
}
