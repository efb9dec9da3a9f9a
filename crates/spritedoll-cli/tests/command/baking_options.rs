//! Portraits, icons, directions, effects and saves give what the library gives.

use spritedoll_model::{Color, Effects, Figure, Layers, Outline, Pack, Rect};
use spritedoll_render::Renderer;
use spritedoll_resolve::Character;

use super::*;

fn town() -> (Desk, String, Pack, Character) {
    let folder = spritedoll_testkit::repository().join("examples/packs/town");
    let pack = spritedoll_pack::open(&folder).unwrap();
    let scout = Character::from_template(&pack, "scout").unwrap();
    (Desk::new(), quoted(&folder), pack, scout)
}

fn rgba(image: &spritedoll_kernels::Image) -> RgbaImage {
    RgbaImage::from_raw(image.width(), image.height(), image.to_rgba()).unwrap()
}

#[test]
fn a_portrait_and_icons_are_the_renderers() {
    let ((desk, town, pack, scout), mut renderer) = (town(), Renderer::new());
    desk.ok(&format!("bake {town} --template scout --layout portrait -o face.png"));
    let face = rgba(&renderer.portrait(&pack, &scout).unwrap());
    assert_eq!(desk.picture("face.png"), face);
    desk.ok(&format!(
        "bake {town} --template scout --layout portrait --direction left --zoom 3 -o side.png"
    ));
    let side = pack.edit(|def| def.portrait.direction = Some("left".into())).unwrap();
    let side = rgba(&renderer.portrait(&side, &scout).unwrap());
    assert_eq!(
        desk.picture("side.png"),
        image::imageops::resize(&side, 84, 84, image::imageops::Nearest)
    );

    desk.ok(&format!("bake {town} --template scout --layout icons -o icons/item.png"));
    for item in ["spear", "gold-sword", "hair001"] {
        assert_eq!(
            desk.picture(&format!("icons/item-{item}.png")),
            rgba(&renderer.icon(&pack, &scout, item).unwrap())
        );
    }
    assert!(
        ["beard", "hairflat"].iter().all(|it| !desk.path(&format!("icons/item-{it}.png")).exists())
    );
    let one =
        desk.json(&format!("bake {town} --layout icons --item Hood --outline '#000' -o one.png"));
    assert_eq!(one["written"], serde_json::json!(["one-hood.png"]));
    assert_eq!(
        desk.picture("one-hood.png").width(),
        desk.picture("icons/item-hood.png").width() + 2
    );
    desk.fails(&format!("bake {town} --layout icons --item hod -o x.png"), &["\"hood\""]);
    desk.fails(&format!("bake {town} --item hood -o x.png"), &["--wear"]);
    desk.fails(
        &format!("bake {town} --layout icons --direction up -o x.png"),
        &["icons take neither"],
    );
}

#[test]
fn one_direction_is_its_rows_of_the_whole_sheet() {
    let (desk, town, ..) = town();
    desk.ok(&format!("bake {town} --action walk -o all.png"));
    desk.ok(&format!("bake {town} --action walk --direction RIGHT --metadata -o one.png"));
    assert_eq!(desk.picture("one.png"), crop(&desk.picture("all.png"), [0, 128, 512, 64]));
    let sheet: Value = serde_json::from_slice(&desk.read("one.json")).unwrap();
    assert_eq!(
        Vec::from_iter(list(&sheet["meta"]["frameTags"]).iter().map(|it| text(&it["name"]))),
        ["walk_right"]
    );
    desk.fails(&format!("bake {town} --direction rigth -o x.png"), &["\"right\""]);
}

#[test]
fn effects_are_the_renderers() {
    let ((desk, town, pack, scout), mut renderer) = (town(), Renderer::new());
    let (red, none) = (Color::hex(0xFF0000), Effects::NONE);
    let mut layers = Layers::new();
    scout.layers(&pack, &pack.portrait_pose().unwrap(), &mut layers);
    let above = Vec::from_iter(layers.iter().copied().filter(|it| !it.is_ground()));
    for (options, effects) in [
        ("--outline f00 --diagonals", none.with_outline(Outline::new(red).with_diagonals(true))),
        ("--tint f00 --opacity 50%", none.with_tint(red).with_opacity(128)),
        ("--silhouette f00 --opacity 77", none.with_silhouette(red).with_opacity(77)),
        ("--flash f00", none.with_flash(red, 255)),
        ("--flash f00 --flash-amount 0.25", none.with_flash(red, 64)),
    ] {
        let expected =
            renderer.image(&Figure::new(&pack, &above, &effects), Rect::new(-14, -38, 28, 28));
        let expected = rgba(&expected.unwrap());
        desk.ok(&format!("bake {town} --template scout --layout portrait {options} -o face.png"));
        assert_eq!(desk.picture("face.png"), expected, "{options}");
        desk.ok(&format!("bake {town} --template scout --action idle {options} -o sheet.png"));
        let grown = u32::from(effects.outline().is_some());
        assert_eq!(
            crop(&desk.picture("sheet.png"), [18 + grown, 8 + grown, 28, 28]),
            expected,
            "{options}"
        );
    }
    for amount in ["1", "256", "101%", "1.5", "nan", "half"] {
        assert_eq!(
            desk.run(&format!("bake {town} --opacity {amount} -o x.png")).status.code(),
            Some(2)
        );
    }
}

#[test]
fn a_crowds_saves_can_be_edited_and_baked_again() {
    let (desk, town, pack, _) = town();
    desk.ok(&format!("bake {town} --random 11 --seed 5 --action idle --save -o crowd/npc.png"));
    let mut edited = spritedoll_save::from_json(
        &String::from_utf8(desk.read("crowd/npc-03.save.json")).unwrap(),
    )
    .unwrap();
    assert_eq!(edited, Character::random(&pack, 8));
    edited.wear(&pack, "gold-sword").unwrap();
    desk.write("crowd/npc-03.save.json", spritedoll_save::to_json(&pack, &edited));
    desk.ok(&format!("bake {town} --character crowd --action idle -o again/npc.png"));
    for at in 0..11 {
        let [first, second] =
            ["crowd", "again"].map(|it| desk.read(&format!("{it}/npc-{at:02}.png")));
        assert_eq!(first == second, at != 3, "{at}");
    }
    desk.fails(&format!("bake {town} --character again -o x.png"), &["no .save.json files"]);
}

#[test]
fn a_portrait_follows_its_wearer_onto_stilts() {
    let (_, _, pack, scout) = town();
    let lift = |def: &mut spritedoll_model::def::PackDef| {
        def.slots.insert(0, spritedoll_model::def::Slot::new("stand"));
        def.items.push(spritedoll_model::def::Item::new("stilts", "stand"));
        def.items.last_mut().unwrap().lift = 12;
    };
    let (pack, mut tall) = (pack.edit(lift).unwrap(), scout.clone());
    tall.wear(&pack, "stilts").unwrap();
    assert_eq!(tall.outfit(&pack).lift(), 12);
    let mut baker = spritedoll_bake::Baker::new(&pack);
    assert_eq!(baker.portrait(&tall).unwrap(), baker.portrait(&scout).unwrap());
}

#[test]
fn an_expression_is_listed_and_baked_but_not_saved() {
    let (desk, town) =
        (Desk::new(), quoted(&spritedoll_testkit::repository().join("examples/packs/town")));
    let (listed, _) = desk.ok(&format!("list {town} clocks expressions"));
    assert!(listed.contains("blink: eyelids, every 2400 to 5600 ms"), "{listed}");
    assert!(
        listed.contains("talk: mouth, while talking") && listed.contains("happy: eyelids, mouth")
    );
    for layout in ["grid", "portrait --size 50"] {
        let options =
            [("plain", ""), ("happy", "--expression HAPPY"), ("worn", "--wear glad --wear grin")];
        let [plain, happy, worn] = options.map(|(name, more)| {
            desk.ok(&format!(
                "bake {town} --action idle --layout {layout} {more} --save -o {name}.png"
            ));
            desk.picture(&format!("{name}.png"))
        });
        assert!(happy == worn && happy != plain);
        assert_eq!(happy.width(), if layout == "grid" { 5 * 64 } else { 50 });
        assert_eq!(desk.read("happy.save.json"), desk.read("plain.save.json"));
    }
}
