//! Normal and emission maps, from a manifest to a bake.

use image::Rgba;
use serde_json::json;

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
fn lit_square() -> Desk {
    let (desk, square) = (Desk::new(), |color| RgbaImage::from_pixel(4, 4, Rgba(color)));
    desk.write("lit/pack.toml", MANIFEST);
    desk.save("lit/box.png", &square([255; 4]));
    desk.save("lit/box_n.png", &square(RIGHTWARD));
    desk.save("lit/glow/box.png", &square([0, 90, 0, 255]));
    desk
}

/// Each kind of figure stands at the corners of a square of its own, round a light at 64, 64.
const KINDS: [(&str, &str); 4] =
    [("whole", "right"), ("whole", "left"), ("parts", "right"), ("parts", "left")];

/// Top left, top right, bottom left and bottom right.
fn corners(kind: u32) -> [[u32; 2]; 4] {
    let (near, far) = (48 - 8 * kind, 80 + 8 * kind);
    [[near, near], [far, near], [near, far], [far, far]]
}

/// Bakes a square that faces up and right into `game`, and says where an engine is to show it.
pub(crate) fn round_a_light(engine: &str) -> (Desk, Value) {
    let desk = lit_square();
    desk.save("lit/box_n.png", &RgbaImage::from_pixel(4, 4, Rgba([205, 205, 192, 255])));
    desk.ok(&format!("bake lit --for {engine} -o game/whole.png"));
    desk.ok(&format!("bake lit --for {engine} --layout layers -o game/parts.tscn"));
    let figures = (0..).zip(KINDS).flat_map(|(kind, (scene, direction))| {
        let (scene, animation) = (format!("res://{scene}.tscn"), format!("idle_{direction}"));
        corners(kind).map(
            |[x, y]| json!({ "scene": scene, "animation": animation, "x": x, "y": y, "zoom": 1 }),
        )
    });
    (desk, figures.collect())
}

#[track_caller]
pub(crate) fn assert_lit_where_they_face(screen: &RgbaImage) {
    for (kind, (scene, direction)) in (0..).zip(KINDS) {
        let reds = corners(kind).map(|[x, y]| screen[(x, y - 2)][0]);
        let facing_the_light = reds[if direction == "right" { 2 } else { 3 }];
        let dimmer = reds.iter().filter(|&&red| red < facing_the_light / 2).count();
        assert_eq!(dimmer, 3, "{scene} {direction}: {reds:?}");
    }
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
fn frames_for_godot_3_have_a_script_only_while_they_have_normals_and_keep_an_edited_one() {
    let desk = lit_square();
    let bake = |manifest: &str| {
        desk.write("lit/pack.toml", manifest);
        desk.ok("bake lit --for godot3 -o box.png");
        desk.text("box.tres")
    };
    let unlit = MANIFEST.replace("normal_map", "# normal_map");
    let scripts = [&unlit, MANIFEST, &unlit].map(|it| bake(it).matches("script = ").count());
    assert_eq!(scripts, [0, 1, 0]);
    desk.write("box.tres", bake(MANIFEST).replace("func _init", "var mine\nfunc _init"));
    assert!(bake(MANIFEST).contains("var mine"));
}

#[test]
fn an_action_that_godot_3_would_take_for_normals_is_refused() {
    let desk = lit_square();
    let one_way = MANIFEST.replace("directions =", "# directions =");
    desk.write("lit/pack.toml", one_way + "actions.idle_normal = 1");
    desk.ok("bake lit --for godot4 -o four/box.png");
    desk.fails("bake lit --for godot3 -o three/box.png", &["\"idle_normal\"", "rename"]);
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
