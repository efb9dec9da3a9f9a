//! Normal and emission maps, from a manifest to a bake.

use image::Rgba;

use crate::*;

const MANIFEST: &str = r#"format = 1
cell = 4
directions = { right = {}, left = { mirror = "right" } }
normal_map = "{file}_n.png"
emission_map = "glow/{path}.png"
actions.idle = 1
slots.body = { files = "{item}.png", required = true }
"#;
const RIGHTWARD: [u8; 4] = [218, 128, 218, 255];
const LEFTWARD: [u8; 4] = [37, 128, 218, 255];

/// A white square in the folder `lit`. It all faces right, so only its normals tell it from its mirror.
pub(crate) fn lit_square() -> Desk {
    let (desk, square) = (Desk::new(), |color| RgbaImage::from_pixel(4, 4, Rgba(color)));
    desk.write("lit/pack.toml", MANIFEST);
    desk.save("lit/box.png", &square([255; 4]));
    desk.save("lit/box_n.png", &square(RIGHTWARD));
    desk.save("lit/glow/box.png", &square([0, 90, 0, 255]));
    desk
}

#[test]
fn a_grid_has_its_maps_beside_it_and_so_does_that_of_a_bundle() {
    let desk = lit_square();
    assert!(desk.ok("check lit").0.contains("0 errors and 0 warnings"));
    desk.ok("bundle lit -o lit.sdoll");
    for pack in ["lit", "lit.sdoll"] {
        desk.ok(&format!("bake {pack} -o out/box.png"));
        let normals = desk.picture("out/box_n.png");
        assert_eq!(normals.dimensions(), desk.picture("out/box.png").dimensions());
        assert_eq!([normals[(0, 0)].0, normals[(0, 4)].0], [RIGHTWARD, LEFTWARD]);
        assert_eq!(desk.picture("out/box_e.png")[(3, 7)].0, [0, 90, 0, 255]);
    }
    desk.ok("bake art -o plain/hero.png");
    assert_eq!(desk.path("plain").read_dir().unwrap().count(), 1);
}

#[test]
fn an_atlas_keeps_frames_apart_whose_normals_differ() {
    let desk = lit_square();
    desk.ok("bake lit --layout atlas -o out/box.png");
    let json: Value = serde_json::from_str(&desk.text("out/box.json")).unwrap();
    let normals = desk.picture(&format!("out/{}", json["meta"]["normal_map"].as_str().unwrap()));
    let middle = |at: usize| {
        let [x, y] = ["x", "y"].map(|it| json["frames"][at]["frame"][it].as_u64().unwrap() as u32);
        normals[(x + 2, y + 2)].0
    };
    assert_eq!([middle(0), middle(1)], [RIGHTWARD, LEFTWARD]);
}

#[test]
fn godots_frames_carry_normals_and_can_be_baked_again() {
    let desk = lit_square();
    for (engine, wanted) in
        [("godot4", "normal_texture = ExtResource"), ("godot3", "\"idle_left_normal\"")]
    {
        let bake = format!("bake lit --for {engine} -o {engine}/box.png");
        desk.ok(&bake);
        let first = desk.text(&format!("{engine}/box.tres"));
        desk.ok(&bake);
        assert!(first.contains(wanted) && first.contains("box_n.png"), "{first}");
        assert_eq!(desk.text(&format!("{engine}/box.tres")), first);
        assert!(!desk.path(&format!("{engine}/box.tres.bak")).exists());
    }
}

#[test]
fn a_map_that_is_misnamed_or_of_another_size_is_reported() {
    let desk = lit_square();
    desk.write("lit/pack.toml", MANIFEST.replace("glow/", "glows/"));
    assert!(
        desk.ok("check lit")
            .0
            .contains("`emission_map` is \"glows/{path}.png\", and no art has one")
    );
    desk.write("lit/pack.toml", MANIFEST.replace("{file}_n", "box_n"));
    desk.fails("bake lit -o box.png", &["would be the same file for all art"]);
    desk.write("lit/pack.toml", MANIFEST);
    desk.save("lit/box_n.png", &RgbaImage::new(8, 4));
    desk.fails("bake lit -o box.png", &["box_n.png", "make it 4x4"]);
}
