//! Baking again keeps what was added since, and each picture with its own save.

use serde_json::json;
use spritedoll_testkit::{repository, tool};

use super::*;

fn town() -> Desk {
    let desk = Desk::new();
    copy_folder(&repository().join("examples/packs/town"), &desk.path("town"));
    desk
}

#[test]
fn each_picture_stays_with_its_own_save() {
    let desk = Desk::of_input("rebake-renumbers-crowd");
    (0..4)
        .for_each(|at| _ = desk.ok(&format!("bake art --wear h{at} --save -o npcs/npc-{at}.png")));
    desk.ok("bake art --wear h5 --save -o npcs/cook.png");
    let names = ["npc-0", "npc-2", "npc-3", "cook"];
    let before = names.map(|it| desk.read(&format!("npcs/{it}.png")));
    std::fs::remove_file(desk.path("npcs/npc-1.save.json")).unwrap();
    assert_eq!(desk.ok("bake art --character npcs --save -o npcs/npc.png").1, "");
    desk.ok("bake art --character npcs -o out/npc.png");
    for folder in ["npcs", "out"] {
        let now = ["npc-0", "npc-2", "npc-3", "npc-cook"]
            .map(|it| desk.read(&format!("{folder}/{it}.png")));
        assert!(now == before, "{folder}");
    }
    desk.write("last/npc-3.save.json", desk.read("npcs/npc-3.save.json"));
    assert_eq!(
        desk.json("bake art --character last -o last/npc.png")["written"],
        json!(["last/npc-3.png"])
    );
}

#[test]
fn a_save_that_was_edited_is_kept_when_another_takes_its_name() {
    let desk = Desk::of_input("rebake-renumbers-crowd");
    desk.ok("bake art --random 2 --save -o npc.png");
    assert_eq!(desk.ok("bake art --random 2 --save -o npc.png").1, "");
    let mine = r#"{ "version": 1, "bare": ["hat"] }"#;
    desk.write("npc-1.save.json", mine);
    assert!(desk.ok("bake art --random 2 -o npc.png").1.contains("npc-1.save.json"));
    assert!(desk.ok("bake art --random 2 --save -o npc.png").1.contains("npc-1.save.json.bak"));
    assert_eq!(desk.text("npc-1.save.json.bak"), mine);
}

const NODE: &str = "\n[node name=\"Mine\" type=\"Node2D\" parent=\".\" groups=[\"a b\"]]\n\
    editor_description = \"two\n[lines] = \\\"; SubResource(1)\"\n";

#[test]
fn a_scene_keeps_a_node_and_its_uid_whatever_is_baked_over_it() {
    let desk = town();
    let looks = [
        "--template squire",
        "--template scout --layout layers --action walk",
        "--template squire --layout layers",
        "--template scout",
    ];
    for engine in ["godot4", "godot3"] {
        let bake = |look: &str| {
            desk.ok(&format!("bake town {look} --direction down --for {engine} -o {engine}/h.png"))
                .1
        };
        let path = |extension| format!("{engine}/h.{extension}");
        bake(looks[0]);
        for (extension, uid) in [("tscn", "uid://scene"), ("tres", "uid://frames")] {
            let with_uid =
                desk.text(&path(extension)).replacen(']', &format!(" uid=\"{uid}\"]"), 1);
            desk.write(&path(extension), with_uid);
        }
        desk.write(
            &path("tscn"),
            format!("\u{feff}{}{NODE}", desk.text(&path("tscn"))).replace('\n', "\r\n"),
        );
        desk.write(&path("png.import"), "mine");
        for look in looks {
            assert_eq!(bake(look), "", "{look}");
            let scene = desk.text(&path("tscn"));
            assert!(
                scene.contains(NODE) && scene.lines().next().unwrap().contains("uid://scene"),
                "{scene}"
            );
            assert!(desk.text(&path("tres")).lines().next().unwrap().contains("uid://frames"));
            assert_eq!(scene.contains("Layers"), look.contains("layers"), "{scene}");
            let has_attack = scene.contains("resource_name = \"attack_down\"");
            assert_eq!(has_attack, look == looks[2], "{scene}");
            assert_eq!(scene.contains("attack_down"), has_attack || scene.contains("thrust_down"));
            bake(look);
            assert_eq!(desk.text(&path("tscn")), scene, "the same bake changes nothing");
        }
        assert_eq!(desk.text(&path("png.import")), "mine");
    }
}

#[test]
fn baking_the_same_again_gives_the_same_bytes() {
    let desk = Desk::new();
    for options in ["godot4", "godot3", "godot4 --layout layers", "godot3 --layout layers", "tiled"]
    {
        let bake = || {
            let report = desk.json(&format!("bake art --for {options} -o '{options}/h.png'"));
            Vec::from_iter(
                list(&report["written"])
                    .iter()
                    .map(|it| String::from_utf8_lossy(&desk.read(text(it))).into_owned()),
            )
        };
        assert_eq!(bake(), bake());
    }
}

#[test]
fn a_file_that_cannot_be_merged_is_kept_under_another_name() {
    let desk = Desk::new();
    let level = "[gd_scene format=3]\n\n[node name=\"Level\" type=\"Node2D\"]\n";
    for (at, old) in [level, "<<<<<<< HEAD", "[gd_scene format=3", ""].into_iter().enumerate() {
        desk.write(&format!("{at}.tscn"), old);
        assert!(desk.ok(&format!("bake art --for godot4 -o {at}.png")).1.contains(".tscn.bak"));
        assert_eq!(desk.text(&format!("{at}.tscn.bak")), old);
    }
}

#[test]
fn a_baked_script_that_was_changed_is_kept_under_another_name() {
    let desk = Desk::new();
    let bake = || desk.ok("bake art --for godot4 --layout layers -o h.png").1;
    bake();
    let script = desk.text("h.layers.gd");
    desk.write("h.layers.gd", script.replace('\n', "\r\n"));
    assert_eq!(bake(), "", "line endings are no edit");
    let mine = format!("{script}# mine\n");
    desk.write("h.layers.gd", &mine);
    assert!(bake().contains("h.layers.gd.bak"));
    assert_eq!([desk.text("h.layers.gd"), desk.text("h.layers.gd.bak")], [script, mine]);
}

#[test]
fn a_call_or_a_script_that_must_give_way_is_kept_under_another_name() {
    let desk = town();
    let bake = || desk.ok("bake town --action attack --for godot4 --layout layers -o parts.png").1;
    let released = Desk::of_input("godot-released").text("parts.tscn");
    let script = "[ext_resource type=\"Script\" path=\"mine.gd\" id=\"mine\"]\n[ext_resource";
    let scripted = released
        .replacen("[ext_resource", script, 1)
        .replace("y_sort_enabled = true", "script = ExtResource(\"mine\")");
    desk.write("parts.tscn", &scripted);
    assert!(bake().contains("parts.tscn.bak"));
    assert_eq!(desk.text("parts.tscn.bak"), scripted);
    let scene = desk.text("parts.tscn");
    assert!(scene.contains("parts.layers.gd") && !scene.contains("mine.gd"), "{scene}");

    let call = "&\"_report\"\n}, {\n\"args\": [],\n\"method\": &\"mine\"";
    desk.write("parts.tscn", scene.replacen("&\"_report\"", call, 1));
    assert!(bake().contains("parts.tscn.bak2"));
    assert_eq!(desk.text("parts.tscn"), scene);
}

#[test]
fn a_socket_that_is_gone_takes_its_nodes_unless_they_are_in_use() {
    let desk = town();
    let manifest = desk.text("town/pack.toml");
    let bake = |tracks: &str| {
        desk.write("town/pack.toml", format!("{manifest}[tracks]\n{tracks}"));
        assert_eq!(desk.ok("bake town --action idle --for godot4 -o h.png").1, "");
        let scene = desk.text("h.tscn");
        let nodes = scene.lines().filter(|it| it.contains("parent=\"Sockets"));
        let words = nodes.map(|it| Vec::from_iter(it.split('"').skip(1).step_by(2)).join(" "));
        Vec::from_iter(words.filter(|it| !it.contains("reach")))
    };
    bake("hand = [[1, 2]]\nfoot = [[3, 4]]\nguard = [[0, 0, 2, 2]]\nhip = [[5, 6]]");
    let torch = "\n[node name=\"Torch\" type=\"Node2D\" parent=\"Sockets/hand\"]\n";
    desk.write("h.tscn", desk.text("h.tscn") + torch);
    let left = [
        "hand Marker2D Sockets",
        "hip Area2D Sockets",
        "Shape CollisionShape2D Sockets/hip",
        "Torch Node2D Sockets/hand",
    ];
    assert_eq!(bake("hip = [[5, 6, 1, 1]]"), left);
}

#[test]
fn a_tileset_keeps_properties_and_shapes_with_their_animation() {
    let desk = town();
    desk.ok("bake town --action walk --for tiled -o h.png");
    let shape = r#"<objectgroup draworder="index"><object id="1" x="2" y="3" width="4" height="5"/></objectgroup>"#;
    let (speed, own) = (
        r#"<property name="speed" value="3"/>"#,
        r#"<properties><property name="by" value="me"/></properties>"#,
    );
    let edited =
        desk.text("h.tsx").replacen("</properties>", &format!("{speed}</properties>{shape}"), 1);
    desk.write("h.tsx", edited.replace("</tileset>", &format!("{own}</tileset>")));
    for _ in 0..2 {
        assert_eq!(desk.ok("bake town --action idle --action walk --for tiled -o h.png").1, "");
        let tileset = desk.text("h.tsx");
        let walk = tileset.split("<tile ").find(|it| it.contains("\"walk_down\"")).unwrap();
        assert!(walk.contains(shape) && walk.contains(speed), "{tileset}");
        assert_eq!([shape, speed, own].map(|it| tileset.matches(it).count()), [1; 3]);
    }
    assert!(desk.ok("bake town --action idle --for tiled -o h.png").1.contains("h.tsx.bak"));
    if let Some(rasterizer) = tool("tmxrasterizer") {
        let map = r#"<map version="1.8" orientation="orthogonal" width="1" height="1" tilewidth="64" tileheight="64">
            <tileset firstgid="1" source="h.tsx.bak"/><layer width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
        desk.write("map.tmx", map);
        let mut command = Command::new(rasterizer);
        command.env("QT_QPA_PLATFORM", "offscreen").env("HOME", desk.path(""));
        assert!(
            command
                .args(["map.tmx", "map.png"])
                .current_dir(desk.path(""))
                .output()
                .unwrap()
                .status
                .success()
        );
        assert!(desk.picture("map.png").pixels().any(|it| it[3] == 255));
    }
}
